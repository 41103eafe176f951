"""A scenario's triggers, once players' crews have taken the place of some of its units."""

from msgspec.structs import replace

from game.engine.scenario.model import Placement, Scenario, Things, Trigger
from game.text import numbered, slug


def with_triggers_recast(before: Scenario, crewed: Scenario) -> Scenario:
    """A trigger that named a unit which is gone waits for its stand-in, or else for anyone of its side."""
    gone = {each.id: each for each in before.units if each not in crewed.units}
    stand_ins = {old.unit: new.unit for old, new in zip(before.objectives, crewed.objectives, strict=True)}
    renamed = _namesakes(crewed)

    def key_of(key: str) -> str:
        return renamed[key].id if key in renamed else key

    def things(old: Things) -> Things:
        return replace(
            old, units=tuple(renamed.get(each.id, each) for each in old.units if each.id not in gone)
        )

    def recast(old: Trigger) -> Trigger:
        explode = tuple(key_of(key) for key in old.explode if key not in gone)
        new = replace(old, show=things(old.show), remove=things(old.remove), explode=explode)
        if old.unit in gone:
            return replace(new, unit=stand_ins.get(old.unit), side=gone[old.unit].side)
        return replace(new, unit=old.unit and key_of(old.unit))

    objectives = (
        replace(new, unit=renamed[old.unit].id) if old.unit in renamed else new
        for old, new in zip(before.objectives, crewed.objectives, strict=True)
    )
    return replace(crewed, triggers=tuple(map(recast, crewed.triggers)), objectives=tuple(objectives))


def _namesakes(crewed: Scenario) -> dict[str, Placement]:
    """Each unit to come whose id a crew has taken, with a new name."""
    on_the_table, taken = {each.id for each in crewed.units}, {each.id for each in crewed.all.units}
    renamed = {}
    for unit in dict.fromkeys(crewed.all.units[len(crewed.units) :]):
        if unit.id in on_the_table:
            name = next(each for each in numbered(unit.name) if slug(each) and slug(each) not in taken)
            renamed[unit.id] = replace(unit, id=slug(name), name=name)
            taken.add(slug(name))
    return renamed
