"""`expect` lines: about the events that have just happened, or about the table."""

from collections.abc import Sequence
from typing import Any

import msgspec

from game.cases.comparing import Condition, conditions, in_range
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
    """Why an `expect` line does not hold, and what there is instead. None if it holds."""
    line = line.rest()
    if line.verb == "state":
        return _of_the_table(line, match)
    if line.verb == "no":
        return _of_events(line.rest(), match, events, [Condition("count", "=", "0")])
    if type(value_of("", line.verb)) is int:
        return _of_events(line.rest(), match, events, [Condition("count", "=", line.verb)])
    if how_many := in_range("count", line.verb):
        return _of_events(line.rest(), match, events, how_many)
    return _of_events(line, match, events, [Condition("count", ">", "0")])


def _of_events(line: Line, match: Match, events: Sequence[Event], how_many: list[Condition]) -> Unmet:
    check_name("event", line.verb, EVENTS)
    kind = EVENTS[line.verb]
    names = _names_of(kind)
    trails = [name for name in line.named if "." in name and name.partition(".")[0] in names]
    wanted = conditions(line.given((), [*names, *trails]), line)
    for each in wanted:
        _check(each, kind, match)
    alike = [event for event in events if isinstance(event, kind)]
    found = sum(all(each.holds(_reach(event, each.trail)) for each in wanted) for event in alike)
    if all(each.holds(found) for each in how_many):
        return None
    if not alike:
        return f"there was no {line.verb}", ", ".join(snake_case(type(event).__name__) for event in events)
    shown = [{each.trail: _reach(event, each.trail) for each in wanted} or event for event in alike]
    return f"{found or 'none'} of {len(alike)} {line.verb} events fit", shown


def _check(condition: Condition, kind: type[Event], match: Match) -> None:
    """Refuse a condition that no such event could meet, or a misspelling would make `expect no` pass."""
    name, text, state = condition.trail, condition.text, match.state
    fields = {field.name: field.type for field in msgspec.structs.fields(kind)}
    check_name("field", name.partition(".")[0], _names_of(kind))
    if name in NAMING_FIELDS:
        known = [*state.characters, *state.vehicles, *state.doors, *state.scenario.catalogue.favours]
        known += [each.id for group in (state.scenario.all.units, state.scenario.all.doors) for each in group]
        check_name("unit", value_of(name, text) and spelt(text), known)
    elif name == "trigger":
        check_name("trigger", spelt(text), [each.id for each in state.scenario.triggers])
    elif name in fields and not _is_a_list(fields[name]):
        try:
            msgspec.convert(value_of(name, text), fields[name])
        except msgspec.ValidationError as error:
            raise BlacktopError(f"'{name}' cannot be '{text}': {error}") from error


def _of_the_table(line: Line, match: Match) -> Unmet:
    thing, wanted = snapshot(match), conditions(line.named, line)
    if len(line.bare) > 1 or not wanted:
        raise BlacktopError("write it as: expect state [UNIT] NAME=VALUE...")
    if line.bare:
        pieces = thing["characters"] | thing["vehicles"] | thing["doors"]
        check_name("unit", spelt(line.bare[0]), pieces)
        thing = pieces[spelt(line.bare[0])]
    else:  # a side that has not scored is not listed
        thing["points"] = dict.fromkeys(match.scenario.sides, 0) | thing["points"]
        thing["triggers"] = dict.fromkeys(each.id for each in match.scenario.triggers) | thing["triggers"]
    actual = {each.trail: _reach(thing, each.trail) for each in wanted}
    wrong = {each.trail: actual[each.trail] for each in wanted if not each.holds(actual[each.trail])}
    return ("the table is otherwise", wrong) if wrong else None


def _names_of(kind: type[msgspec.Struct]) -> list[str]:
    """A struct's fields, and the `total` of one that has a roll."""
    names = list(kind.__struct_fields__)
    if hasattr(kind, "total"):
        names.append("total")
    return names


def _is_a_list(kind: Any) -> bool:
    return isinstance(msgspec.inspect.type_info(kind), msgspec.inspect.VarTupleType)


def _reach(thing: Any, trail: str) -> Any:
    """The value at a trail such as `rolled.total` or `order.0.unit`. A modifier that is lacking is None."""
    before = ""
    for name in trail.split("."):
        if thing is None:
            return None
        if isinstance(thing, msgspec.Struct):
            check_name("field", name, _names_of(type(thing)))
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
