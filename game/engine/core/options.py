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
    if state.pending is None:
        return ()
    unit = state.piece(state.pending.unit)
    return _answering(state.pending.decision, state.figures.orders_stand, bool(unit.aboard))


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
    """One offer of one of the `kinds`, by rolls of a die of any size. The others are not all worked out."""
    asked, spec = pending(state), SPECS[kind]
    unit = state.piece(asked.unit)
    if not spec.suits(unit):
        return None
    if not (unit.aboard and issubclass(kind, c.WithAGun)):
        return _drawn(spec.offers(state, unit), roll)
    for station in _shuffled(stations(state, state.characters[unit.id]), roll):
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
def _answering(decision: Decision, orders_stand: bool, is_aboard: bool) -> tuple[type[c.Command], ...]:
    specs = (SPECS[kind] for kind in c.Command.__subclasses__() if kind in SPECS)
    return tuple(
        spec.command
        for spec in specs
        if spec.can_answer(decision, orders_stand) and spec.aboard in (None, is_aboard)
    )


def _drawn(offered: Iterable[c.Command], roll: Callable[[int], int]) -> c.Command | None:
    if isinstance(offered, InParts):
        for part in _shuffled(offered.parts, roll):
            if command := _drawn(offered.offers_of(part), roll):
                return command
        return None
    commands = list(offered)
    return commands[roll(len(commands)) - 1] if commands else None


def _shuffled(things: Iterable[_Thing], roll: Callable[[int], int]) -> Iterator[_Thing]:
    left = list(things)
    while len(left) > 1:
        yield left.pop(roll(len(left)) - 1)
    yield from left
