"""From a driver's best line to a command: a route, a single move or a stunt."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.board.geometry import CM, distance, offset
from game.board.shapes import gap, hull, overlaps
from game.bots import perils
from game.bots.acting import blow_worth
from game.bots.driving import Driver, Line, Move
from game.bots.goals import Goal
from game.bots.thinking import Thinking, Weighed
from game.bots.worth import is_wanted, part
from game.engine import commands as c
from game.engine.queries import DrivePlan, speeds_offered
from game.plotting.forecast import forecast, order_for
from game.plotting.timetable import Moment, next_move
from game.rules.chart import MOVE
from game.rules.driving import DRIFTS
from game.rules.estimates import WHOLE
from game.rules.units import Vehicle

_ENEMY_NEAR = 64 * CM
_UNPLOTTED = 2  # phases at the end of a line, which only show that the rest is safe
_FETCHING = 10 * CM  # how near a car stops to a thing that someone must get out for


def drive(thinking: Thinking) -> c.Command:
    vehicle, goal = _vehicle_and_goal(thinking)
    if vehicle.reversing:
        return max(_backing(thinking, vehicle, goal), key=lambda each: each[0])[1]
    moment = next_move(thinking.state, vehicle)
    line = Driver(thinking, vehicle, goal, moment).best((vehicle.position, vehicle.heading), vehicle.mph)
    first = _as_drive(vehicle, line.moves[0])
    plan = thinking.plan(first)
    if not isinstance(plan, DrivePlan) or _is_an_accident(thinking, plan):
        return max(_ways_out(thinking, vehicle), key=lambda each: each[0])[1]
    if strike := _strike(thinking, vehicle, first):
        return strike
    if thinking.state.figures.orders_stand and not first.manoeuvre:
        legs = forecast(thinking.state, vehicle, _plotted(thinking, vehicle, line))
        if legs[1:] and _is_an_accident(thinking, legs[-1].plan):
            legs.pop()
        if legs:
            return order_for(vehicle, legs)
    dual = replace(first, and_fire=True)
    with_a_shot = thinking.plan(dual) if plan.begun and thinking.foes else None
    return dual if isinstance(with_a_shot, DrivePlan) and with_a_shot.risk == plan.risk else first


def move_off(thinking: Thinking) -> c.Command:
    vehicle, goal = _vehicle_and_goal(thinking)
    offered = {each.reverse: each for each in thinking.offered(c.MoveOff)}
    if not _is_there(vehicle, goal):
        driver = Driver(thinking, vehicle, goal, next_move(thinking.state, vehicle))
        pose = vehicle.position, vehicle.heading
        going = driver.best(pose, offered[False].mph)
        is_boxed_in = any(move.collides for move in going.moves[:2]) and going.worth < 0
        if is_boxed_in and True in offered and _can_reverse(thinking, vehicle):
            return offered[True]
        standing, is_stuck = driver.best(pose, 0), is_boxed_in and going.moves[0].collides
        if not is_stuck and (going.rank > standing.rank or standing.worth <= 0):
            return offered[False]
    hold = c.GiveOrder(vehicle.id, "hold")
    # One that waits for a passenger, or stands to fire, must look again next turn.
    return hold if goal.holds and _is_there(vehicle, goal) and thinking.plan(hold) else c.Wait(vehicle.id)


def _can_reverse(thinking: Thinking, vehicle: Vehicle) -> bool:
    behind = vehicle.base_at(offset(vehicle.position, vehicle.heading, -MOVE), vehicle.heading)
    ground, state = hull(vehicle.base.points + behind.points), thinking.state
    others = (each for each in state.traffic_in(ground.bounds) if each.id != vehicle.id)
    return state.board.has_room(ground) and not any(overlaps(ground, each.base) for each in others)


def _vehicle_and_goal(thinking: Thinking) -> tuple[Vehicle, Goal]:
    vehicle = thinking.unit
    assert isinstance(vehicle, Vehicle)
    return vehicle, thinking.goal or Goal(vehicle.position, zone=vehicle.base, stays=True)


def _as_drive(vehicle: Vehicle, move: Move) -> c.Drive:
    return c.Drive(vehicle.id, move.turn[0], move.mph, move.turn[1], move.target)


def _plotted(thinking: Thinking, vehicle: Vehicle, line: Line) -> list[c.Drive]:
    """As much of a line as can be foreseen. A stunt, but for a drift, is decided when its moment comes."""
    weights = thinking.weights
    near = [each for each in thinking.foes if distance(vehicle.position, each.position) < _ENEMY_NEAR]
    phases = weights.phases_ahead - _UNPLOTTED
    if near:
        phases = min(phases, weights.phases_plotted)
    # A route is there for all to read, and whoever plots last can aim at it.
    if is_wanted(thinking.state, vehicle) and any(each.kind == "car" for each in near):
        phases = min(phases, weights.phases_hunted)
    moves = [line.moves[0]]
    for move in line.moves[1:]:
        is_late = move.clock >= moves[0].clock + phases and not line.is_over
        if is_late or moves[-1].collides or move.turn[1] not in (None, *DRIFTS):
            break
        moves.append(move)
    return [_as_drive(vehicle, move) for move in moves]


def _is_an_accident(thinking: Thinking, plan: DrivePlan) -> bool:
    way, goal = plan.travel, thinking.goal
    if way.swept.leaves:
        return not (goal and goal.zone and not goal.stays and way.swept.covers(goal.zone))
    return way.crash is not None and perils.crash_worth(thinking, way.crash) < 0


def _ways_out(thinking: Thinking, vehicle: Vehicle) -> Iterator[Weighed]:
    """Every plain move and stunt, by the engine's own account of it, braking where it can."""
    slowest = min(speeds_offered(thinking.state, vehicle), default=vehicle.mph)
    for command in thinking.offered(c.Drive):
        if command.mph is None and not command.and_fire:
            braking = replace(command, mph=slowest) if slowest < vehicle.mph else command
            for tried in (braking, command):
                if isinstance(plan := thinking.plan(tried), DrivePlan):
                    yield _consequences(thinking, plan) - abs(command.steer), tried
                    break


def _strike(thinking: Thinking, vehicle: Vehicle, otherwise: c.Drive) -> c.Drive | None:
    """A rider's blow in passing, if the move was to be straight anyway."""
    if vehicle.kind != "bike" or otherwise != c.Drive(vehicle.id):
        return None
    for foe in thinking.foes:
        if foe.kind != "car" and gap(vehicle.base, foe.base) < 2 * MOVE:
            plan = thinking.plan(strike := c.Drive(vehicle.id, manoeuvre="strike", target=foe.id))
            if isinstance(plan, DrivePlan) and plan.strike and blow_worth(thinking, plan.strike) > WHOLE // 5:
                return strike
    return None


def _is_there(vehicle: Vehicle, goal: Goal) -> bool:
    slack = _FETCHING if goal.zone and goal.zone.radius == CM else 0
    return goal.stays and goal.zone is not None and gap(vehicle.base, goal.zone) <= slack


def _backing(thinking: Thinking, vehicle: Vehicle, goal: Goal) -> Iterator[Weighed]:
    """Each way of reversing is worth the best line from where it ends."""
    state = thinking.state
    ahead = replace(vehicle, reversing=False)
    driver = Driver(thinking, ahead, goal, Moment(state.turn * 6 + 1, 0, may_act=True))
    yield -10 * WHOLE * WHOLE, c.Drive(vehicle.id)
    for steer in (0, 45, -45, 90, -90) if driver.hand >= 0 else (0, -45, 45, -90, 90):
        if isinstance(plan := thinking.plan(command := c.Drive(vehicle.id, steer)), DrivePlan):
            yield _consequences(thinking, plan) + driver.best(plan.travel.swept.poses[-1], 20).rank, command


def _consequences(thinking: Thinking, plan: DrivePlan) -> int:
    way, risk = plan.travel, plan.risk
    prize = thinking.prize(way.vehicle)
    if way.swept.leaves:
        return -2 * WHOLE * prize // 100
    worth = -part(risk.lost, perils.loss_of_control(way.grip, way.vehicle.mph)) * prize // 100
    worth -= part(risk.panic, thinking.weights.panic)
    worth -= (
        WHOLE // 2 * sum(not thinking.state.is_foe(way.vehicle, each.pedestrian) for each in way.in_the_path)
    )
    return worth + (perils.crash_worth(thinking, way.crash) if way.crash else 0)
