"""Giving and cancelling standing orders."""

from collections.abc import Iterator

from game.board.paths import Path
from game.engine import commands as c
from game.engine.actions.driving import plan_drive
from game.engine.apply import apply
from game.engine.core import dispatch
from game.engine.core.checks import own_unit, pending, refuse
from game.engine.core.options import offers
from game.engine.core.plans import FixedPlan, Plan
from game.engine.core.specs import ACTING, IN_TURN, Spec, declare
from game.engine.core.state import State
from game.engine.events import OrderEnded, StrikingBackChosen
from game.engine.orders import simple
from game.rules.units import Unit


class OrderPlan(FixedPlan, frozen=True):
    first: Plan  # what it does at once
    route: Path = ()


def plan_order(state: State, command: c.GiveOrder) -> OrderPlan:
    asked, ordered = pending(state), simple.ordered(state, command)
    after = apply(state, ordered)
    first = dispatch.plan(after, simple.answer(after, asked, after.orders[command.unit]))
    route = simple.route_of(state, state.characters[command.unit], command.to) if command.to else ()
    return OrderPlan((ordered, asked), first, route)


def plan_cancel(state: State, command: c.CancelOrder) -> FixedPlan:
    unit = own_unit(state, command.unit)
    if unit.id not in state.orders:
        refuse(f"{unit.name} has no standing order")
    return FixedPlan((OrderEnded(unit.id, "it is cancelled"), pending(state)))


def plan_striking_back(state: State, command: c.AlwaysStrikeBack) -> FixedPlan:
    one = state.character_of(own_unit(state, command.unit))
    if (one.id in state.striking_back) == command.on:
        refuse(f"that is already {one.name}'s choice")
    return FixedPlan((StrikingBackChosen(one.id, command.on), pending(state)))


def _orders(state: State, unit: Unit) -> Iterator[c.GiveOrder]:
    """One of each kind, made of the plain commands that are on offer."""
    me = unit.id
    if pending(state).decision == "drive":
        if plan_drive(state, c.Drive(me)).is_clear:
            yield c.GiveOrder(me, "cruise")
        return
    if isinstance(walk := next(offers(state, c.Walk), None), c.Walk) and not state.zones:
        yield c.GiveOrder(me, "run", to=walk.to)
    if isinstance(fire := next(offers(state, c.Fire), None), c.Fire):
        yield c.GiveOrder(me, "fire", fire.target, burst=fire.burst, mount=fire.mount)
    if isinstance(reload := next(offers(state, c.Reload), None), c.Reload):
        yield c.GiveOrder(me, "reload", mount=reload.mount)
    yield c.GiveOrder(me, "watch")


def _cancellations(state: State, unit: Unit) -> list[c.CancelOrder]:
    return [c.CancelOrder(key) for key in state.orders if state.piece(key).side == unit.side]


def _striking_back(state: State, unit: Unit) -> list[c.AlwaysStrikeBack]:
    return [c.AlwaysStrikeBack(unit.id)] if pending(state).decision == "defend" else []


declare(
    Spec(c.GiveOrder, plan_order, _orders, answers=("move_off", "drive", "walk", *ACTING), for_markers=True),
    Spec(c.CancelOrder, plan_cancel, _cancellations, answers=IN_TURN, for_any_unit=True),
    Spec(
        c.AlwaysStrikeBack,
        plan_striking_back,
        _striking_back,
        answers=("defend", *IN_TURN),
        for_any_unit=True,
    ),
)
