"""The orders that last until there is news: route, engage, go, charge and hold."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.board.shapes import circle
from game.engine import commands as c
from game.engine.actions.fighting import opponent_of
from game.engine.actions.shooting import find_target
from game.engine.apply import apply
from game.engine.core import dispatch
from game.engine.core.checks import on_foot, refuse
from game.engine.core.state import Order, State
from game.engine.events import Asked, Duty, Event, Noted, Ordered
from game.engine.orders import engage, go, route
from game.engine.orders.news import chances_of, news_for, threats_to
from game.errors import IllegalCommandError
from game.rules.firefight import most_actions
from game.rules.units import Character, Unit, Vehicle

_TAKES = {"route": "moves", "engage": "target", "charge": "target", "go": "to", "hold": None}


class OrderOverError(IllegalCommandError):
    """One of a unit's orders cannot go on."""

    def __init__(self, duty: Duty, reason: str) -> None:
        super().__init__(reason)
        self.duty = duty


def is_lasting(given: c.GiveOrder) -> bool:
    return given.order in _TAKES


def ordered(state: State, unit: Unit, given: c.GiveOrder) -> list[Event]:
    """The events that give an order, with what its unit knows now. Refused if the order is impossible."""
    _check(state, unit, given)
    suppressing = tuple(zone.shooter for zone in state.zones)
    if given.order == "route":
        return [Ordered(unit.id, given)]
    if given.order == "engage" and isinstance(unit, Character):
        known = engage.better_targets(state, unit, given)
    else:
        known = threats_to(state, unit)
    event = Ordered(unit.id, given, tuple(each.id for each in known), suppressing)
    if isinstance(unit, Character) and given.order in ("engage", "hold"):
        return [event, Noted(unit.id, chances_of(apply(state, event), unit))]
    return [event]


def answer(state: State, asked: Asked) -> c.Command | None:
    """What a unit's orders say to a question, or None if they leave it open. Raises OrderOverError."""
    unit = state.piece(asked.unit)
    order, engaging = state.orders.get(unit.id), state.engaging.get(unit.id)
    may_move, may_act = asked.decision != "act", asked.decision in ("act", "count")
    if isinstance(unit, Vehicle):
        with _ending("order"):
            return _checked(state, _drive(state, unit, order)) if order else None
    if asked.decision == "declare":
        return _declaration(state, unit, order, engaging)
    if may_act and unit.id in state.intents:
        with _ending("intent"):
            return _checked(state, state.intents[unit.id])
    with _ending("order"):
        if order and order.given.order == "hold":
            return _hold(state, unit, order, may_move)
        if order and may_act and (action := go.action(state, order)):
            return _checked(state, action)
        if order and may_move:
            return _checked(state, go.move(state, order))
        if order and order.given.order == "charge":
            return c.Wait(unit.id)
    if engaging:
        with _ending("engage"):
            return _checked(state, engage.answer(state, unit, engaging, may_move, may_act))
    return None


def is_done(state: State, order: Order) -> bool:
    if order.given.order == "route":
        return route.is_done(order)
    return order.given.order == "go" and go.has_arrived(state, order)


def _check(state: State, unit: Unit, given: c.GiveOrder) -> None:
    kind = given.order
    if not state.figures.orders_stand:
        refuse(f"this game's rules have no order to {kind}")
    has = {"moves": bool(given.moves), "target": given.target is not None, "to": given.to is not None}
    if any(is_given != (field == _TAKES[kind]) for field, is_given in has.items()):
        refuse(f"an order to {kind} takes {_TAKES[kind] or 'nothing'}, and nothing else")
    if not state.is_standing(unit):
        refuse(f"{unit.name} is out of action")
    if unit.is_marker and given.target:
        refuse(f"{unit.name} must be turned over first")
    if isinstance(unit, Vehicle):
        _check_for_a_vehicle(state, unit, given)
    elif kind == "route":
        refuse("only a vehicle follows a route")
    elif kind == "engage":
        _check_engaging(state, unit, given)
    elif kind != "hold":
        on_foot(state, unit.id)
        if given.to and not state.board.holds(circle(given.to, 1)):
            refuse("that is off the table")
        if given.to == unit.position:
            refuse(f"{unit.name} is already there")
        if given.target:
            opponent_of(state, unit, given.target, at_once=False)
        go.way_of(state, unit, Order(given, (), (), start=unit.position))


def _check_for_a_vehicle(state: State, vehicle: Vehicle, given: c.GiveOrder) -> None:
    if given.order not in ("route", "hold"):
        refuse(f"a vehicle cannot be told to {given.order}; plot a route, or tell its crew")
    if given.order == "hold" and vehicle.mph:
        refuse("a moving vehicle cannot hold; plot a route")
    if given.order == "route" and (state.is_firefight or vehicle.reversing):
        refuse(f"{vehicle.name} is {'reversing' if vehicle.reversing else 'parked'}, and cannot take a route")
    for move in given.moves:
        if abs(move.steer) > 90 or move.steer % 15:
            refuse(f"{vehicle.name} steers in steps of 15 degrees, up to 90 either way")


def _check_engaging(state: State, one: Character, given: c.GiveOrder) -> None:
    """One who is aboard or running may yet get a shot. One who stands still must have something to do."""
    target = find_target(state, one, given.target or "")
    if state.unit_of(target) is not target:
        refuse(f"{target.name} is aboard; engage the vehicle, or take one called shot")
    if not engage.has_a_weapon(state, one):
        refuse(f"{one.name} has nothing to attack with")
    order = state.orders.get(one.id)
    is_running = order is not None and order.given.order == "go"
    if not (one.aboard or is_running or engage.can_attack(state, one, target, given)):
        refuse(engage.why_no_attack(state, one, target))


def _drive(state: State, vehicle: Vehicle, order: Order) -> c.Command:
    if order.given.order == "route":
        return route.answer(state, vehicle, order)
    if vehicle.mph:
        refuse("it is moving")
    return _hold(state, vehicle, order, may_move=True)


def _hold(state: State, unit: Unit, order: Order, may_move: bool) -> c.Wait:
    """It is asked when it has a new chance to act; or, when it could move, if it is in new danger."""
    if unit.id not in state.units_asked:
        if may_move and order.alarm in ("attacked", "hit"):
            refuse(f"it was {order.alarm}")
        for foe in threats_to(state, unit, but=order.seen) if may_move and not unit.is_marker else ():
            refuse(f"{foe.name} could hurt it here")
        if isinstance(unit, Character):
            refuse(news_for(state, unit))
    return c.Wait(unit.id)


def _declaration(
    state: State, one: Character, order: Order | None, engaging: Order | None
) -> c.Declare | None:
    if order and order.given.order == "go":
        return c.Declare(one.id, most_actions(state.initiative[one.id]))
    if order:
        return c.Declare(one.id, 1)
    if engaging:
        with _ending("engage"):
            engage.answer(state, one, engaging, may_move=True, may_act=False)
        return c.Declare(one.id, engage.actions_to_declare(state, one, engaging))
    return None


def _checked(state: State, command: c.Command) -> c.Command:
    if not isinstance(command, c.Wait):
        dispatch.plan(state, command)
    return command


@contextmanager
def _ending(duty: Duty) -> Iterator[None]:
    try:
        yield
    except IllegalCommandError as error:
        raise OrderOverError(duty, str(error)) from error
