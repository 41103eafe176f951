"""From a map's objects of class `trigger` to a scenario's triggers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from game.board.shapes import Shape, circle
from game.content.classes import GROUNDS
from game.content.links import Part
from game.content.properties import Properties
from game.content.survey import Survey
from game.content.tiled import MapObject
from game.content.triggers import TriggerReader, explodes_in_its_area, things_among, with_triggers_set
from game.engine.scenario.model import Scenario, Things, Trigger
from game.engine.scenario.trigger_checks import flaws_by_trigger
from game.text import numbered, slug

_FIXED = (*GROUNDS, "ladder", "stairs", "zone", "decoy")


def with_triggers(scenario: Scenario, survey: Survey) -> Scenario:
    """The scenario with its triggers, and without the things that they show."""
    links = survey.links
    for thing in links.idle:
        text = "this trigger is not played; give it a 'when' or an 'after', and an effect such as 'say'"
        survey.notes.append(thing.problem(text))
    if not links.triggers:
        return scenario
    for thing in links.triggers:
        names = numbered(thing.name if slug(thing.name) else f"trigger {thing.id}")
        key = next(key for key in map(slug, names) if key not in survey.triggers)
        survey.triggers[key], survey.made[thing] = thing, [key]
    reader = TriggerReader(scenario, lambda name, text: _made_by(survey, links.parts(name, text)))
    triggers = [_read(reader, survey, key, thing) for key, thing in survey.triggers.items()]
    scenario = with_triggers_set(scenario, triggers, things_among(_made_by(survey, links.later)))
    survey.blamed.update((text, survey.triggers[each.id]) for each, text in flaws_by_trigger(scenario))
    return scenario


def _made_by(survey: Survey, parts: Iterable[Part]) -> list[object]:
    return [each for part in parts for each in survey.made.get(part, ())]


def _read(reader: TriggerReader, survey: Survey, key: str, thing: MapObject) -> Trigger:
    trigger = Trigger(key, "end")  # if it cannot be read, so that those that wait for it still can
    with survey.checking(thing):
        given = survey.properties(replace(thing, properties=survey.links.properties(thing)))
        trigger = reader.trigger(key, given, _area(survey, thing, given))
        survey.notes += map(thing.problem, _notes(reader.scenario, survey, thing, trigger))
    return trigger


def _area(survey: Survey, thing: MapObject, given: Properties) -> tuple[Shape, ...]:
    if thing.points or min(thing.size) > 0:
        return tuple(survey.shapes(thing))
    return (circle(survey.spot(thing), 0),) if explodes_in_its_area(given) else ()


def _notes(scenario: Scenario, survey: Survey, thing: MapObject, trigger: Trigger) -> Iterator[str]:
    if trigger.when == "turn" and trigger.turn > scenario.turn_limit:
        yield f"it never fires, since the game ends on turn {scenario.turn_limit}; lower its 'turn'"
    if set(trigger.after) & set(trigger.unless):
        yield "it never fires, since 'after' and 'unless' name the same trigger; remove one"
    moves_things = trigger.show != Things() or trigger.remove != Things()
    if trigger.when == "end" and (moves_things or trigger.open or trigger.lock or trigger.explode):
        yield "at the end only 'say', 'points' and 'wins' have any effect"
    for name in ("show", "remove"):
        kinds = (kind for part in survey.links.found(thing, name) for kind in _kinds_in(part))
        for kind in dict.fromkeys(each for each in kinds if each in _FIXED):
            yield f"a trigger cannot {name} what is of class '{kind}', but only its picture"


def _kinds_in(part: Part) -> list[str]:
    if isinstance(part, MapObject):
        return [part.kind]
    return [tile.kind or part.kind for tile in part.tiles if not tile.is_scenery]
