"""Giving and cancelling standing orders."""

from collections.abc import Container, Iterator
from functools import reduce
from itertools import islice, repeat

from game.board.geometry import CM, MM, Point
from game.board.paths import Footing, Path
from game.board.shapes import Shape, circle
from game.engine import commands as c
from game.engine.actions.driving import plan_drive
from game.engine.apply import apply
from game.engine.core import dispatch
from game.engine.core.checks import find, legal, own_unit, pending, refuse
from game.engine.core.options import offers
from game.engine.core.plans import FixedPlan, Plan
from game.engine.core.specs import IN_TURN, Spec, declare, if_legal
from game.engine.core.state import State
from game.engine.events import Asked, Duty, Event, OrderEnded, StrikingBackChosen
from game.engine.orders import go, lasting, simple
from game.engine.orders.attacks import fair_attacks, noticed_foes
from game.errors import IllegalCommandError
from game.rules.chart import vehicle_factor
from game.rules.units import Character, Unit, Vehicle

_ELBOW_ROOM = 8 * MM  # between the bases of a group where it arrives
_GATHERING = 16 * CM


class OrderPlan(FixedPlan, frozen=True):
    first: Plan | None  # what the deciding unit does at once, if the order is its own and answers
    route: Path = ()  # on foot, as far as the goal or the first ladder


def plan_order(state: State, command: c.GiveOrder) -> OrderPlan:
    asked = pending(state)
    if lasting.is_lasting(command):
        events = lasting.ordered(state, own_unit(state, command.unit), command)
        after = reduce(apply, events, state)
        first = _first_answer(after, asked) if command.unit == asked.unit else None
        return OrderPlan((*events, asked), first, _way_ahead(after, command))
    if find(state, command.unit).id != asked.unit or asked.decision in ("declare", "review"):
        raise dispatch.out_of_turn(state)
    ordered = simple.ordered(state, command)
    after = apply(state, ordered)
    first = dispatch.plan(after, simple.answer(after, asked, after.orders[command.unit]))
    route = simple.route_of(state, state.characters[command.unit], command.to) if command.to else ()
    return OrderPlan((ordered, asked), first, route)


def plan_group(state: State, command: c.OrderGroup) -> OrderPlan:
    """Those who go to one place are given spots round it, the nearest to the first."""
    members = list(
        {each.id: each for key in command.units for each in _members(state, key, command)}.values()
    )
    if command.to and not state.board.holds(circle(command.to, 1)):
        refuse("that is off the table")
    spots = _spots_round(state, command.to) if command.to else repeat(None)
    events: list[Event] = []
    reason = "name at least one unit"
    for unit, spot in zip(members, spots, strict=False):
        try:
            events += lasting.ordered(state, unit, c.GiveOrder(unit.id, command.order, command.target, spot))
        except IllegalCommandError as error:
            reason = str(error)
    if not events:
        refuse(reason)
    return OrderPlan((*events, pending(state)), None)


def _members(state: State, key: str, command: c.OrderGroup) -> list[Unit]:
    unit = own_unit(state, key)
    if isinstance(unit, Character):
        return [unit]
    return [*state.crew_of(unit)] if command.order == "engage" else [unit, *state.crew_of(unit)]


def _spots_round(state: State, goal: Point) -> Iterator[Point]:
    radius, taken = state.figures.pedestrian_mm * MM // 2, list[Shape]()
    cars, on_roof = [each.base for each in state.traffic], state.board.roof_under(goal) is not None
    for spot in Footing(state.board, circle(goal, radius), _GATHERING, cars, on_roof).free_spots(taken):
        taken.append(circle(spot, radius + _ELBOW_ROOM))
        yield spot


def _first_answer(state: State, asked: Asked) -> Plan | None:
    command = None if asked.decision == "review" else lasting.answer(state, asked)
    return dispatch.plan(state, command) if command else None


def _way_ahead(state: State, command: c.GiveOrder) -> Path:
    if command.order not in ("go", "charge"):
        return ()
    return go.way_of(state, state.characters[command.unit], state.orders[command.unit]).path


def plan_cancel(state: State, command: c.CancelOrder) -> FixedPlan:
    unit = own_unit(state, command.unit)
    duties: dict[Duty, Container[str]] = {
        "order": state.orders,
        "engage": state.engaging,
        "intent": state.intents,
    }
    ended = [OrderEnded(unit.id, "it is cancelled", duty) for duty, held in duties.items() if unit.id in held]
    if not ended:
        refuse(f"{unit.name} has no standing order")
    return FixedPlan((*ended, pending(state)))


def plan_striking_back(state: State, command: c.AlwaysStrikeBack) -> FixedPlan:
    one = state.character_of(own_unit(state, command.unit))
    if (one.id in state.striking_back) == command.on:
        refuse(f"that is already {one.name}'s choice")
    return FixedPlan((StrikingBackChosen(one.id, command.on), pending(state)))


def _orders(state: State, unit: Unit) -> Iterator[c.GiveOrder]:
    if state.figures.orders_stand:
        return legal(state, plan_order, _lasting_orders(state, unit))
    return iter(()) if pending(state).decision == "declare" else _simple_orders(state, unit)


def _lasting_orders(state: State, unit: Unit) -> Iterator[c.GiveOrder]:
    """For the deciding unit: to engage each fair target, and one of each other kind."""
    me, decision = unit.id, pending(state).decision
    if decision == "review":
        return
    if isinstance(unit, Vehicle):
        yield c.GiveOrder(me, "route", moves=(c.PlottedMove(),) * max(1, vehicle_factor(unit.mph)))
    else:
        yield from (c.GiveOrder(me, "engage", each.shot.target.id) for each in fair_attacks(state, unit))
        for foe in () if unit.aboard or decision == "act" else islice(noticed_foes(state, unit), 1):
            yield c.GiveOrder(me, "charge", foe.id)
        yield from (c.GiveOrder(me, "go", to=walk.to) for walk in islice(offers(state, c.Walk), 1))
    yield c.GiveOrder(me, "hold")


def _groups(state: State, unit: Unit) -> Iterator[c.OrderGroup]:
    """For a vehicle's crew to engage the nearest enemy."""
    if state.figures.orders_stand and isinstance(unit, Vehicle):
        for foe in islice(noticed_foes(state, unit), 1):
            if not any(key in state.engaging for key in unit.crew):
                yield c.OrderGroup((unit.id,), "engage", foe.id)


def _simple_orders(state: State, unit: Unit) -> Iterator[c.GiveOrder]:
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
    ordered = (state.piece(key) for key in {**state.orders, **state.engaging})
    return [c.CancelOrder(each.id) for each in ordered if each.side == unit.side and state.is_standing(each)]


def _striking_back(state: State, unit: Unit) -> list[c.AlwaysStrikeBack]:
    return [c.AlwaysStrikeBack(unit.id)] if pending(state).decision == "defend" else []


declare(
    Spec(c.GiveOrder, plan_order, _orders, answers=IN_TURN, for_any_unit=True),
    Spec(c.OrderGroup, plan_group, if_legal(plan_group, _groups), answers=IN_TURN, for_any_unit=True),
    Spec(c.CancelOrder, plan_cancel, _cancellations, answers=IN_TURN, for_any_unit=True),
    Spec(
        c.AlwaysStrikeBack,
        plan_striking_back,
        _striking_back,
        answers=("defend", *IN_TURN),
        for_any_unit=True,
    ),
)
