"""A trigger from its properties, which are the same in a map and in a case."""

from collections.abc import Callable, Iterable
from typing import cast, get_args

from msgspec.structs import replace

from game.board.geometry import from_metres
from game.board.shapes import Shape
from game.board.terrain import Blast, Obstacle
from game.content.links import NO, YES
from game.content.map_cover import USUAL_RADIUS_M, blast_of
from game.content.properties import Properties, chosen
from game.engine.scenario.model import Find, Item, Placement, Scenario, Things, Trigger, When
from game.errors import BlacktopError
from game.rules.fixtures import Door, Patch
from game.rules.rolls import HARD
from game.rules.units import BYSTANDERS
from game.text import slug, word

MOST_LETTERS = 2000

# What a property's text names: units, scenery and fixtures; objectives by number; and triggers by id.
LookUp = Callable[[str, str], list[object]]


def with_triggers_set(scenario: Scenario, triggers: Iterable[Trigger], later: Things) -> Scenario:
    """The scenario with triggers, and without the things that start off the table."""
    triggers = tuple(replace(each, show=_with_errands(scenario, each.show)) for each in triggers)
    return _with_locks(_without(replace(scenario, triggers=triggers), _with_errands(scenario, later)))


def _with_errands(scenario: Scenario, shown: Things) -> Things:
    """An objective to carry an item appears with that item."""
    items = {each.id for each in shown.items}
    errands = (number for number, each in enumerate(scenario.objectives) if each.item in items)
    return replace(shown, objectives=tuple(dict.fromkeys((*shown.objectives, *errands))))


def things_among(made: list[object]) -> Things:
    return Things(
        tuple(each for each in made if isinstance(each, Placement)),
        tuple(each for each in made if isinstance(each, Obstacle)),
        tuple(each for each in made if isinstance(each, Door)),
        tuple(each for each in made if isinstance(each, Patch)),
        tuple(each for each in made if isinstance(each, Item)),
        tuple(each for each in made if isinstance(each, Find)),
        tuple(dict.fromkeys(each for each in made if isinstance(each, int))),
    )


def explodes_in_its_area(given: Properties) -> bool:
    return word(given.text("explode", "")) in YES


class TriggerReader:
    def __init__(self, scenario: Scenario, look_up: LookUp) -> None:
        self.scenario, self._look_up = scenario, look_up

    def trigger(self, key: str, given: Properties, area: tuple[Shape, ...]) -> Trigger:
        turn, when = given.whole_number("turn", 0, 0, 1000), None
        if given.text("when", "") or turn:
            when = cast(When, given.choice("when", get_args(When), "turn"))
        if len(given.text("say", "")) > MOST_LETTERS:
            raise BlacktopError(f"'say' has more than {MOST_LETTERS} letters; shorten it")
        explodes = explodes_in_its_area(given)
        if explodes and not area:
            raise BlacktopError("'explode' is true, but there is no area; give it one, or name what explodes")
        trigger = Trigger(
            key,
            when,
            turn or 1,
            area if when == "enters" or explodes else (),
            side=self._side(given.text("side", "")),
            unit=self._unit(given, when),
            count=given.whole_number("count", 0, 0, 1000) or 1,
            after=self._others(given, "after"),
            unless=self._others(given, "unless"),
            delay=given.whole_number("delay", 0, 0, 1000),
            repeat=given.flag("repeat"),
            say=given.text("say", ""),
            show=things_among(self._named(given, "show") or []),
            remove=things_among(self._named(given, "remove") or []),
            open=self._doors(given, "open"),
            lock=self._doors(given, "lock"),
            explode=() if explodes else self._explosives(given),
            blast=_blast_in(area, given) if explodes else None,
            points=given.whole_number("points", 0, -10_000, 10_000),
            wins=word(given.text("wins", "")) not in NO,
        )
        return replace(trigger, gains=self._gains(trigger, given.text("wins", "")))

    def _side(self, text: str) -> str | None:
        if word(text) in ("", "all", "any") and word(text) not in self.scenario.sides:
            return None
        return chosen("side", text, self.scenario.sides)

    def _named(self, given: Properties, name: str) -> list[object] | None:
        """None if the property is blank."""
        text = given.text(name, "")
        return None if word(text) in NO else self._look_up(name, text)

    def _unit(self, given: Properties, when: When | None) -> str | None:
        key = slug(given.text("unit", ""))
        if any(each.id == key for each in self.scenario.units):  # such as 'Ganger 2', for the second
            return key
        if (named := self._named(given, "unit")) is None:
            return None
        things = things_among(named)
        keys = {each.id for each in things.units} or {each.id for each in things.obstacles if when == "down"}
        if len(keys) != 1:
            raise BlacktopError(
                f"'unit' names {len(keys) or 'no'} units; name one, or use 'side' and 'count'"
            )
        return keys.pop()

    def _others(self, given: Properties, name: str) -> tuple[str, ...]:
        named = self._named(given, name)
        keys = tuple(each for each in named or () if isinstance(each, str))
        if named is not None and not keys:
            raise BlacktopError(f"'{name}' names no trigger that is played; name one")
        return keys

    def _doors(self, given: Properties, name: str) -> tuple[str, ...]:
        named = self._named(given, name)
        doors = things_among(named or []).doors
        if named is not None and not doors:
            raise BlacktopError(f"'{name}' names no door that is played; name one")
        return tuple(each.id for each in doors)

    def _explosives(self, given: Properties) -> tuple[str, ...]:
        named = self._named(given, "explode")
        things, vehicles = things_among(named or []), self.scenario.catalogue.vehicles
        keys = [each.id for each in things.obstacles if not each.roof]
        keys += [each.id for each in things.units if each.profile in vehicles]
        if named is not None and not keys:
            raise BlacktopError(
                "'explode' names no vehicle, and no cover but buildings; name one, or say true"
            )
        return tuple(dict.fromkeys(keys))

    def _gains(self, trigger: Trigger, wins: str) -> str | None:
        """The side that `wins` names, or else the trigger's own; but a loss is the other side's gain."""
        if word(wins) not in (*YES, "1", *NO):
            return chosen("winner", wins, self.scenario.sides)
        if not (trigger.points or trigger.wins):
            return None
        owners = (each.side for each in self.scenario.units if each.id == trigger.unit)
        owner = next((side for side in owners if side != BYSTANDERS), None)
        is_a_loss = trigger.when == "down" and (owner or not trigger.unit)
        if not is_a_loss or trigger.points < 0:
            return trigger.side or owner
        others = [each for each in self.scenario.sides if each != (owner or trigger.side)]
        return others[0] if len(others) == 1 else None


def _blast_in(area: tuple[Shape, ...], given: Properties) -> Blast:
    """One that reaches the ends of the area, unless the trigger gives its size."""
    left, top, right, bottom = area[0].bounds
    radius_m = round(max(right - left, bottom - top) / 2 / from_metres(1))
    return blast_of(given, min(100, radius_m) or USUAL_RADIUS_M)


def _without(scenario: Scenario, later: Things) -> Scenario:
    obstacles, units = set(later.obstacles), set(later.units)
    standing = tuple(each for each in scenario.board.obstacles if each not in obstacles)
    return replace(
        scenario,
        board=replace(scenario.board, obstacles=standing),
        units=tuple(each for each in scenario.units if each not in units),
        doors=tuple(each for each in scenario.doors if each not in later.doors),
        patches=tuple(each for each in scenario.patches if each not in later.patches),
        items=tuple(each for each in scenario.items if each not in later.items),
        finds=tuple(each for each in scenario.finds if each not in later.finds),
        objectives=tuple(
            replace(each, dormant=number in later.objectives)
            for number, each in enumerate(scenario.objectives)
        ),
    )


def _with_locks(scenario: Scenario) -> Scenario:
    """A door that a trigger locks needs a lock to be picked."""
    locked = {key for trigger in scenario.triggers for key in trigger.lock}
    doors = (replace(each, lock=each.lock or HARD) if each.id in locked else each for each in scenario.doors)
    return replace(scenario, doors=tuple(doors))
