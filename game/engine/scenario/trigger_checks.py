"""Refusing triggers that name what is not there, or that could never fire."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from game.board.geometry import Point
from game.engine.scenario.model import Scenario, Trigger

MOST_TRIGGERS = 500


def flaws_of_triggers(scenario: Scenario) -> Iterator[tuple[Point | None, str]]:
    """Each with the middle of the trigger's area, if it has one."""
    triggers = scenario.triggers
    if len(triggers) > MOST_TRIGGERS:
        yield None, f"there are more than {MOST_TRIGGERS} triggers, which is the limit"
        return
    for key, count in Counter(each.id for each in triggers).items():
        if count > 1:
            yield None, f"two triggers have the id '{key}'; rename one"
    for trigger, flaw in flaws_by_trigger(scenario):
        yield trigger.area[0].centre if trigger.area else None, flaw


def flaws_by_trigger(scenario: Scenario) -> Iterator[tuple[Trigger, str]]:
    triggers = {each.id: each for each in scenario.triggers[:MOST_TRIGGERS]}
    for trigger in triggers.values():
        yield from ((trigger, f"the trigger '{trigger.id}' {flaw}") for flaw in _flaws(scenario, trigger))
    try:
        TopologicalSorter({key: each.after for key, each in triggers.items()}).prepare()
    except CycleError as error:
        first, *others = error.args[1][1:]
        if others:
            text = f"the triggers {' and '.join([first, *others])} wait for each other"
        else:
            text = f"the trigger '{first}' waits for itself"
        yield triggers[first], f"{text}; remove an 'after'"


def _flaws(scenario: Scenario, trigger: Trigger) -> Iterator[str]:
    everything = scenario.all
    units = {each.id: each for each in everything.units}
    scenery = {each.id for each in everything.obstacles}
    named: list[tuple[str, Sequence[object], Container[object]]] = [
        ("trigger", (*trigger.after, *trigger.unless), {each.id for each in scenario.triggers}),
        ("side", (trigger.side, trigger.gains), set(scenario.sides)),
        ("unit", (trigger.unit,), {*units, *scenery} if trigger.when == "down" else units),
        ("unit", [each.id for each in trigger.remove.units], units),
        ("door", (*trigger.open, *trigger.lock), {each.id for each in everything.doors}),
        (
            "scenery or vehicle",
            trigger.explode,
            {*_vehicles(scenario), *scenery},
        ),
        (
            "objective",
            (*trigger.show.objectives, *trigger.remove.objectives),
            set(range(len(scenario.objectives))),
        ),
    ]
    for what, keys, known in named:
        yield from (
            f"names the unknown {what} '{key}'; mend the link"
            for key in keys
            if key is not None and key not in known
        )
    for key in (trigger.unit, *(each.id for each in (*trigger.show.units, *trigger.remove.units))):
        if key in units and units[key].hidden:
            yield f"names {units[key].name}, which would give it away; do not hide it"
    if not (trigger.when or trigger.after):
        yield "never fires; give it a 'when' or an 'after'"
    if (trigger.when == "enters" or trigger.blast) and not trigger.area:
        yield "needs an area; draw it as a shape"
    if any(not each.id for each in (*trigger.show.obstacles, *trigger.remove.obstacles)):
        yield "names scenery that has no id"
    is_set_off = trigger.when in ("enters", "scores") and not trigger.delay
    if (trigger.points or trigger.wins) and not (trigger.gains or is_set_off):
        yield "gives points or the win to nobody; name the side"


def _vehicles(scenario: Scenario) -> Iterator[str]:
    return (each.id for each in scenario.all.units if each.profile in scenario.catalogue.vehicles)
