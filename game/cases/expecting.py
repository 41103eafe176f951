"""`expect` lines: about the events that have just happened, or about the table."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from game.cases.lines import Line, value_of
from game.engine.commands import snake_case
from game.engine.events import Event
from game.engine.match import Match
from game.errors import BlacktopError
from game.records.snapshot import snapshot
from game.records.validation import NAMING_FIELDS, check_name
from game.rules.rolls import Modifier
from game.text import spelt

EVENTS = {snake_case(kind.__name__): kind for kind in Event.__subclasses__()}

Unmet = tuple[str, object] | None  # why, and what there is instead


def unmet(line: Line, match: Match, events: Sequence[Event]) -> Unmet:
    line = line.rest()
    if line.verb == "state":
        return _of_the_table(line, match)
    count = 0 if line.verb == "no" else value_of("", line.verb)
    if type(count) is int:
        return _of_events(line.rest(), match, events, count)
    return _of_events(line, match, events, None)


def _of_events(line: Line, match: Match, events: Sequence[Event], count: int | None) -> Unmet:
    """With no `count`, one or more."""
    check_name("event", line.verb, EVENTS)
    kind = EVENTS[line.verb]
    fields = {field.name: field.type for field in msgspec.structs.fields(kind)}
    given = line.given((), [*fields, *["total"] * hasattr(kind, "total"), *_trails(line, fields)])
    state = match.state
    for name, text in given.items():  # or a misspelling would make `expect no` pass
        if name in NAMING_FIELDS:
            known = [*state.characters, *state.vehicles, *state.doors, *state.scenario.catalogue.favours]
            check_name("unit", value_of(name, text) and spelt(text), known)
        elif name in fields and not _is_a_list(fields[name]):
            try:
                msgspec.convert(value_of(name, text), fields[name])
            except msgspec.ValidationError as error:
                raise BlacktopError(f"'{name}' cannot be '{text}': {error}") from error
    alike = [event for event in events if isinstance(event, kind)]
    found = sum(all(_holds(event, trail, text) for trail, text in given.items()) for event in alike)
    if found == count or (found and count is None):
        return None
    if not alike:
        return f"there was no {line.verb}", ", ".join(snake_case(type(event).__name__) for event in events)
    shown = [{trail: _reach(event, trail) for trail in given} or event for event in alike]
    return f"{found or 'none'} of {len(alike)} {line.verb} events fit", shown


def _of_the_table(line: Line, match: Match) -> Unmet:
    thing = snapshot(match)
    if len(line.bare) > 1 or not line.named:
        raise BlacktopError("write it as: expect state [UNIT] NAME=VALUE...")
    if line.bare:
        pieces = thing["characters"] | thing["vehicles"] | thing["doors"]
        check_name("unit", spelt(line.bare[0]), pieces)
        thing = pieces[spelt(line.bare[0])]
    wrong = {
        trail: _reach(thing, trail) for trail, text in line.named.items() if not _holds(thing, trail, text)
    }
    return ("the table is otherwise", wrong) if wrong else None


def _trails(line: Line, fields: Mapping[str, object]) -> list[str]:
    return [name for name in line.named if "." in name and name.partition(".")[0] in fields]


def _is_a_list(kind: Any) -> bool:
    return isinstance(msgspec.inspect.type_info(kind), msgspec.inspect.VarTupleType)


def _holds(thing: object, trail: str, text: str) -> bool:
    actual, wanted = _reach(thing, trail), value_of(trail.rpartition(".")[2], text)
    if isinstance(actual, str):
        return spelt(actual) == spelt(text)
    if isinstance(actual, list | tuple):
        listed = [spelt(each) if isinstance(each, str) else each for each in actual]
        return listed == (wanted if isinstance(wanted, list) else [] if wanted is None else [wanted])
    return type(actual) is type(wanted) and actual == wanted


def _reach(thing: Any, trail: str) -> Any:
    """`rolled.total`, `order.0.unit`, or `modifiers.unaimed`, which is none if there is no such modifier."""
    before = ""
    for name in trail.split("."):
        if thing is None:
            return None
        if isinstance(thing, msgspec.Struct):
            check_name("field", name, [*thing.__struct_fields__, *["total"] * hasattr(thing, "total")])
            thing = getattr(thing, name)
        elif isinstance(thing, dict):
            check_name("field", name, thing)
            thing = thing[name]
        elif before == "modifiers":
            named: list[Modifier] = [each for each in thing if spelt(each.reason) == name]
            thing = sum(each.value for each in named) if named else None
        elif isinstance(thing, list | tuple) and type(place := value_of("", name)) is int:
            thing = thing[place] if -len(thing) <= place < len(thing) else None
        else:
            raise BlacktopError(f"'{before}' has no '{name}'")
        before = name
    return thing
