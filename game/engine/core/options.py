"""What can be done: a sample of every kind of legal command. It is no part of a record."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar, cast

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.combat.gun_choice import at_station, stations, with_each_gun
from game.engine.core.checks import pending
from game.engine.core.specs import SPECS, InParts
from game.engine.core.state import State
from game.engine.events import Asked, Decision
from game.rules.units import Character

_Thing = TypeVar("_Thing")
_Kind = TypeVar("_Kind", bound=c.Command)


def options(state: State) -> list[c.Command]:
    return [command for kind in kinds(state) for command in dict.fromkeys(offers(state, kind))]


def kinds(state: State) -> tuple[type[c.Command], ...]:
    """The kinds of command that can answer the pending decision. Some may have nothing on offer."""
    return _answering(state.pending.decision, state.figures.orders_stand) if state.pending else ()


def offers(state: State, kind: type[_Kind]) -> Iterator[_Kind]:
    """Legal commands of one kind, each worked out only when it is reached."""
    asked, spec = pending(state), SPECS[kind]
    unit = state.piece(asked.unit)
    if not spec.can_answer(asked.decision, state.figures.orders_stand) or not spec.suits(unit):
        return iter(())
    if isinstance(unit, Character) and unit.aboard and issubclass(kind, c.WithAGun):
        return cast(Iterator[_Kind], with_each_gun(state, unit, spec.offers))
    return cast(Iterator[_Kind], iter(spec.offers(state, unit)))


def one_of(state: State, kind: type[c.Command], roll: Callable[[int], int]) -> c.Command | None:
    """One offer of a kind, by the rolls of a die of any size. The other offers are not all worked out."""
    asked, spec = pending(state), SPECS[kind]
    unit = state.piece(asked.unit)
    if not spec.can_answer(asked.decision, state.figures.orders_stand) or not spec.suits(unit):
        return None
    if not (isinstance(unit, Character) and unit.aboard and issubclass(kind, c.WithAGun)):
        return _drawn(spec.offers(state, unit), roll)
    for station in _shuffled(stations(state, unit), roll):
        there = at_station(state, unit.id, station)
        if command := _drawn(spec.offers(there, there.characters[unit.id]), roll):
            return replace(command, mount=station)
    return None


def default_command(asked: Asked) -> c.Command:
    """The answer that does least."""
    match asked.decision:
        case "drive":
            return c.Drive(asked.unit)
        case "defend":
            return c.Defend(asked.unit, strike_back=False)
        case "declare":
            return c.Declare(asked.unit, 1)
        case "fast_draw":
            return c.FastDraw(asked.unit, on=False)
    return c.Wait(asked.unit)


@cache
def _answering(decision: Decision, orders_stand: bool) -> tuple[type[c.Command], ...]:
    declared = (kind for kind in c.Command.__subclasses__() if kind in SPECS)
    return tuple(kind for kind in declared if SPECS[kind].can_answer(decision, orders_stand))


def _drawn(offered: Iterable[c.Command], roll: Callable[[int], int]) -> c.Command | None:
    parts = (
        map(offered.offers_of, _shuffled(offered.parts, roll)) if isinstance(offered, InParts) else [offered]
    )
    for part in parts:
        if commands := list(part):
            return commands[roll(len(commands)) - 1]
    return None


def _shuffled(things: Iterable[_Thing], roll: Callable[[int], int]) -> Iterator[_Thing]:
    left = list(things)
    while left:
        yield left.pop(roll(len(left)) - 1)
