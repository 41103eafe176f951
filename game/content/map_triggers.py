"""From a map's objects of class `trigger` to a scenario's triggers."""

from collections.abc import Iterable
from itertools import chain
from typing import cast, get_args

from msgspec.structs import replace

from game.board.geometry import from_metres
from game.board.shapes import Shape, circle
from game.board.terrain import Blast, Obstacle
from game.content.classes import GROUNDS
from game.content.links import NO, YES, Part
from game.content.map_cover import USUAL_RADIUS_M, blast_of
from game.content.properties import Properties, chosen
from game.content.survey import Survey
from game.content.tiled import MapObject
from game.engine.scenario.model import Find, Item, Placement, Scenario, Things, Trigger, When
from game.engine.scenario.trigger_checks import flaws_by_trigger
from game.errors import BlacktopError
from game.rules.fixtures import Door, Patch
from game.rules.rolls import HARD
from game.rules.units import BYSTANDERS
from game.text import numbered, slug, word

MOST_LETTERS = 2000
_FIXED = (*GROUNDS, "ladder", "stairs", "zone", "decoy")


def with_triggers(scenario: Scenario, survey: Survey) -> Scenario:
    """The scenario with its triggers, and without the things that they show."""
    for thing in survey.links.idle:
        text = "this trigger is not played; give it a 'when' or an 'after', and an effect such as 'say'"
        survey.notes.append(thing.problem(text))
    if not survey.links.triggers:
        return scenario
    reader = _Reader(scenario, survey)
    scenario = _without(replace(scenario, triggers=reader.triggers()), reader.things(survey.links.later))
    scenario = _with_locks(scenario)
    survey.blamed.update((text, survey.triggers[each.id]) for each, text in flaws_by_trigger(scenario))
    return scenario


class _Reader:
    def __init__(self, scenario: Scenario, survey: Survey) -> None:
        self.scenario, self.survey = scenario, survey
        for thing in survey.links.triggers:
            names = numbered(thing.name if slug(thing.name) else f"trigger {thing.id}")
            survey.triggers[next(key for key in map(slug, names) if key not in survey.triggers)] = thing
        self.keys: dict[Part, str] = {thing: key for key, thing in survey.triggers.items()}

    def triggers(self) -> tuple[Trigger, ...]:
        found = []
        for key, thing in self.survey.triggers.items():
            trigger = Trigger(key, "end")  # if it cannot be read, so that those that wait for it still can
            with self.survey.checking(thing):
                trigger = self._trigger(key, thing)
            found.append(trigger)
        return tuple(found)

    def things(self, parts: Iterable[Part]) -> Things:
        """What some objects and layers put on the table."""
        made = [each for part in parts for each in self.survey.made.get(part, ())]
        return Things(
            tuple(each for each in made if isinstance(each, Placement)),
            tuple(each for each in made if isinstance(each, Obstacle)),
            tuple(each for each in made if isinstance(each, Door)),
            tuple(each for each in made if isinstance(each, Patch)),
            tuple(each for each in made if isinstance(each, Item)),
            tuple(each for each in made if isinstance(each, Find)),
            tuple(dict.fromkeys(each for each in made if isinstance(each, int))),
        )

    def _trigger(self, key: str, thing: MapObject) -> Trigger:
        given = self.survey.properties(self.survey.with_defaults(thing))
        turn, when = given.whole_number("turn", 0, 0, 1000), None
        if given.text("when", "") or turn:
            when = cast(When, given.choice("when", get_args(When), "turn"))
        explodes = word(given.text("explode", "")) in YES
        area = self._area(thing) if when == "enters" or explodes else ()
        if explodes and not area:
            area = (circle(self.survey.spot(thing), 0),)
        if len(given.text("say", "")) > MOST_LETTERS:
            raise BlacktopError(f"'say' has more than {MOST_LETTERS} letters; shorten it")
        trigger = Trigger(
            key,
            when,
            turn or 1,
            area,
            side=self._side(given.text("side", "")),
            unit=self._unit(given, when),
            count=given.whole_number("count", 0, 0, 1000) or 1,
            after=self._others(given, "after"),
            unless=self._others(given, "unless"),
            delay=given.whole_number("delay", 0, 0, 1000),
            repeat=given.flag("repeat"),
            say=given.text("say", ""),
            show=self._moved(thing, given, "show"),
            remove=self._moved(thing, given, "remove"),
            open=self._doors(given, "open"),
            lock=self._doors(given, "lock"),
            explode=() if explodes else self._explosives(given),
            blast=_blast_in(area, given) if explodes else None,
            points=given.whole_number("points", 0, -10_000, 10_000),
            wins=word(given.text("wins", "")) not in NO,
        )
        if when == "turn" and turn > self.scenario.turn_limit:
            text = f"it never fires, since the game ends on turn {self.scenario.turn_limit}; lower its 'turn'"
            self.survey.notes.append(thing.problem(text))
        return replace(trigger, gains=self._gains(trigger, given.text("wins", "")))

    def _area(self, thing: MapObject) -> tuple[Shape, ...]:
        return tuple(self.survey.shapes(thing)) if thing.points or min(thing.size) > 0 else ()

    def _side(self, text: str) -> str | None:
        if word(text) in ("", "all", "any") and word(text) not in self.scenario.sides:
            return None
        return chosen("side", text, self.scenario.sides)

    def _parts(self, given: Properties, name: str) -> list[Part]:
        text = given.text(name, "")
        return [] if word(text) in NO else self.survey.links.parts(name, text)

    def _unit(self, given: Properties, when: When | None) -> str | None:
        text = given.text("unit", "")
        if any(each.id == slug(text) for each in self.scenario.units):  # such as 'Ganger 2', for the second
            return slug(text)
        if not (parts := self._parts(given, "unit")):
            return None
        things = self.things(parts)
        keys = {each.id for each in things.units} or {each.id for each in things.obstacles if when == "down"}
        if len(keys) != 1:
            raise BlacktopError(
                f"'unit' names {len(keys) or 'no'} units; link one, or use 'side' and 'count'"
            )
        return keys.pop()

    def _others(self, given: Properties, name: str) -> tuple[str, ...]:
        parts = self._parts(given, name)
        keys = tuple(self.keys[each] for each in parts if each in self.keys)
        if parts and not keys:
            raise BlacktopError(f"'{name}' names no trigger that is played; link one")
        return keys

    def _doors(self, given: Properties, name: str) -> tuple[str, ...]:
        parts = self._parts(given, name)
        doors = self.things(parts).doors
        if parts and not doors:
            raise BlacktopError(f"'{name}' names no door that is played; link one")
        return tuple(each.id for each in doors)

    def _explosives(self, given: Properties) -> tuple[str, ...]:
        parts = self._parts(given, "explode")
        things, vehicles = self.things(parts), self.scenario.catalogue.vehicles
        keys = [each.id for each in things.obstacles if not each.roof]
        keys += [each.id for each in things.units if each.profile in vehicles]
        if parts and not keys:
            raise BlacktopError(
                "'explode' names no vehicle, and no cover but buildings; link one, or say true"
            )
        return tuple(dict.fromkeys(keys))

    def _moved(self, thing: MapObject, given: Properties, name: str) -> Things:
        parts = self._parts(given, name)
        for kind in dict.fromkeys(chain.from_iterable(map(_kinds_in, parts))):
            if kind in _FIXED:
                text = f"a trigger cannot {name} what is of class '{kind}', but only its picture"
                self.survey.notes.append(thing.problem(text))
        return self.things(parts)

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


def _kinds_in(part: Part) -> list[str]:
    if isinstance(part, MapObject):
        return [part.kind]
    return [tile.kind or part.kind for tile in part.tiles if not tile.is_scenery]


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
