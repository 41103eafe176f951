"""Whether a line fits its game. Opening does not ask the rules, but must not set out an impossible table."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct

from game.board.geometry import HEADINGS
from game.engine import commands as c
from game.engine import events as e
from game.engine.core.state import State
from game.engine.match import Step
from game.errors import BlacktopError, suggest
from game.rules.units import BYSTANDERS, Character

# The text fields of commands and events that hold a unit's id. A test fails for one that is not classified.
NAMING_FIELDS = ("unit", "target", "opponent", "attacker", "into", "shooter", "caller", "vehicle")
LISTING_FIELDS = (
    "targets",
    "units",
    "order",
    "seen",
    "near",
)  # several ids, or entries that each have a `unit`
SIDE_FIELDS = ("side", "winner")


def unit_of(holder: object) -> str | None:
    """The unit that a command or an event is about, if it has one."""
    return next(_values(holder, ("unit",)), None)


def check_names(state: State, step: Step) -> None:
    """Refuse a step that names a unit or a side which the game does not have."""
    known = {*state.characters, *state.vehicles}
    for each in (step.command, *step.events):
        holder: object = each
        if isinstance(each, e.Arrived):
            holder = each.placement
            known |= {each.placement.id, *(one.id for one in _crew(state, each))}
        meant = each.command if isinstance(each, e.Intended) else each
        of_an_ability = isinstance(meant, e.AbilityUsed | c.UseAbility)
        others = (*state.doors, *state.scenario.catalogue.favours) if of_an_ability else ()
        for name in _units_named(each):
            check_name("unit", name, known if name not in others else others)
        for side in _values(holder, SIDE_FIELDS):
            nobody = [BYSTANDERS] if isinstance(each, e.Arrived) else []
            check_name("side", side, [*state.scenario.sides, *nobody])


def check_name(what: str, name: str | None, known: Collection[str]) -> None:
    if name is not None and name not in known:
        raise BlacktopError(f"there is no {what} '{name}'; {suggest(name, known)}")


def check_table(state: State, step: Step) -> None:
    """Raise ValueError if a step has left an impossible `state`."""
    last = step.events[-1] if step.events else None
    if not isinstance(last, e.Asked | e.Ended):
        raise ValueError("they end in neither a decision nor the end of the game")
    width, height = state.board.size
    for key in dict.fromkeys(map(_subject, step.events)):
        unit = state.unit_of(state.piece(key)) if key else None
        if unit and not (
            0 <= unit.position[0] < width and 0 <= unit.position[1] < height and 0 <= unit.heading < HEADINGS
        ):
            raise ValueError(f"'{unit.id}' is off the table, or faces no heading")
    if state.place < 0:
        raise ValueError("a place in the queue cannot be negative")
    if isinstance(last, e.Asked):
        is_vehicle, is_attacked = last.unit in state.vehicles, last.attacker in state.characters
        if (is_vehicle, is_attacked) != (last.decision in ("drive", "move_off"), last.decision == "defend"):
            raise ValueError(f"'{last.unit}' cannot be asked to {last.decision}")


def _subject(event: e.Event) -> str | None:
    return event.placement.id if isinstance(event, e.Arrived) else unit_of(event)


def _crew(state: State, arrived: e.Arrived) -> list[Character]:
    try:
        return arrived.placement.pieces(state.scenario.catalogue)[0]
    except KeyError as error:
        raise BlacktopError(f"there is no profile {error}") from error


def _units_named(holder: object) -> Iterator[str | None]:
    yield from _values(holder, NAMING_FIELDS)
    for listed in _values(holder, LISTING_FIELDS):
        if isinstance(listed, tuple):  # a command's `order` is a word
            yield from (each if isinstance(each, str) else unit_of(each) for each in listed)
    if isinstance(holder, e.Ordered):
        yield from _units_named(holder.given)
    if isinstance(holder, e.Intended):
        yield from _units_named(holder.command)


def _values(holder: object, fields: tuple[str, ...]) -> Iterator[Any]:
    """The values of those fields that a command or an event has."""
    if isinstance(holder, Struct):
        yield from (getattr(holder, field) for field in holder.__struct_fields__ if field in fields)
