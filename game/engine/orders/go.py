"""The orders to go to a place and to charge an enemy. Both open doors and climb."""

from game.board.geometry import CM, Point, distance
from game.board.shapes import gap
from game.engine import commands as c
from game.engine.actions.climbing import plan_climb
from game.engine.actions.doors import plan_use_door
from game.engine.actions.fighting import enemies_within, plan_fight
from game.engine.actions.walking import plan_charge, plan_walk
from game.engine.combat.line_of_sight import within_reach
from game.engine.core.checks import legal, on_foot, refuse
from game.engine.core.state import Order, State
from game.engine.orders.news import threats_to
from game.engine.orders.ways import Way, door_ahead, steps_onward, way_to
from game.errors import IllegalCommandError
from game.rules.actions import why_not_spend
from game.rules.units import Character

_AS_GOOD_AS_THERE = 3 * CM
_AT_A_DOOR = 4 * CM


def way_of(state: State, runner: Character, order: Order) -> Way:
    given = order.given
    way = way_to(state, runner, _goal(state, given), None if given.target else order.start)
    if way is None:
        raise IllegalCommandError("there is no way there")
    return way


def action(state: State, order: Order) -> c.Command | None:
    """What the order needs of an action that is no move: a blow, or a door opened."""
    runner, given = on_foot(state, order.given.unit), order.given
    _check_the_target(state, runner, given)
    if given.target and (blow := next(legal(state, plan_fight, [c.Fight(runner.id, given.target)]), None)):
        return blow
    if not any(not door.open and within_reach(state, runner, door.shape) for door in state.doors.values()):
        return None
    door = door_ahead(state, runner, way_of(state, runner, order), _AT_A_DOOR)
    if (
        door is None
        or not within_reach(state, runner, door.shape)
        or why_not_spend(runner, "door", state.clock)
    ):
        return None
    if opening := next(legal(state, plan_use_door, [c.UseDoor(runner.id, door.id)]), None):
        return opening
    if door.locked:
        refuse(f"{door.name} is locked")
    return None


def move(state: State, order: Order) -> c.Command:
    """The next move, or a wait. Refused, with the reason, when the order is over."""
    runner, given, wait = on_foot(state, order.given.unit), order.given, c.Wait(order.given.unit)
    _check_the_target(state, runner, given)
    if order.begun and not runner.is_marker:
        for foe in threats_to(state, runner, but=order.seen):
            refuse(f"{foe.name} could hurt it here")
    if why_not_spend(runner, "move", state.clock):
        return wait
    if given.target:
        if state.character_of(state.piece(given.target)) in enemies_within(state, runner, 0):
            return wait
        if charge := next(legal(state, plan_charge, [c.Charge(runner.id, given.target)]), None):
            return charge
    way = way_of(state, runner, order)
    if way.ladder is not None and (
        climb := next(legal(state, plan_climb, [c.Climb(runner.id, way.ladder)]), None)
    ):
        return climb
    door = door_ahead(state, runner, way, _AT_A_DOOR)
    if door and within_reach(state, runner, door.shape):
        return wait
    return _walk_on(state, runner, order, way) or wait


def has_arrived(state: State, order: Order) -> bool:
    return state.characters[order.given.unit].position == order.given.to


def _walk_on(state: State, runner: Character, order: Order, way: Way) -> c.Walk | None:
    if spot := next(steps_onward(state, runner, way), None):
        walk = c.Walk(runner.id, spot)
        if any(each.zone.shooter not in order.near for each in plan_walk(state, walk).zone_crossings):
            refuse("the way is under fire")
        return walk
    if way.ladder is None and distance(runner.position, way.path[-1]) <= _AS_GOOD_AS_THERE:
        if order.given.target:
            return None
        refuse("it has arrived")
    if not _is_behind_a_runner(state, runner):
        refuse("the way is blocked")
    return None


def _is_behind_a_runner(state: State, runner: Character) -> bool:
    """Whether a friend close by is on its way too, and so will soon make room."""
    for other in state.units_near(runner, _AT_A_DOOR):
        order = state.orders.get(other.id)
        is_running = order is not None and order.given.order in ("go", "charge")
        if is_running and other is not runner and gap(runner.base, other.base) <= _AT_A_DOOR:
            return True
    return False


def _goal(state: State, given: c.GiveOrder) -> Point:
    return given.to or state.unit_of(state.piece(given.target or "")).position


def _check_the_target(state: State, runner: Character, given: c.GiveOrder) -> None:
    if given.target:
        target = state.piece(given.target)
        if not (state.is_standing(target) and state.is_foe(runner, target)):
            refuse(f"{target.name} is out of action")
        if state.unit_of(target).kind == "car":
            refuse(f"{target.name} is out of a blade's reach")
