"""What can be done: a sample of every kind of legal command. It is no part of a record."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar, cast

from game.engine import commands as c
from game.engine.combat.gun_choice import with_each_gun
from game.engine.core.checks import pending
from game.engine.core.specs import SPECS
from game.engine.core.state import State
from game.engine.events import Asked, Decision
from game.rules.units import Character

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
