"""Following a plotted route. The moves are the order's own; how they were found is no part of a record."""

from math import ceil

from msgspec.structs import replace

from game.board.shapes import hull, overlaps
from game.engine import commands as c
from game.engine.actions.driving import DrivePlan, plan_drive
from game.engine.core.checks import legal, refuse
from game.engine.core.state import Order, State
from game.rules import driving
from game.rules.units import Vehicle

_LOOK_AHEAD = 2  # moves beyond this one, so that there is room to brake for a new wreck
_WORDS = {
    "wall": "a wall",
    "edge": "the table's edge",
    "suppression": "suppressive fire",
    "mines": "a mine",
    "explosive": "something explosive",
}


def as_drive(unit: str, move: c.PlottedMove) -> c.Drive:
    return c.Drive(unit, move.steer, move.mph, move.manoeuvre, move.target)


def as_plotted(state: State, drive: c.Drive, plan: DrivePlan) -> c.PlottedMove:
    """A move, with the dangers that its plan shows."""
    return c.PlottedMove(
        drive.steer, drive.mph, drive.manoeuvre, drive.target, _risk(plan), _met(state, plan)
    )


def answer(state: State, vehicle: Vehicle, order: Order) -> c.Command:
    """The next move. Refused, with the reason, when it is not as it was plotted."""
    if order.is_off_course:
        refuse("it was thrown off its course")
    if not vehicle.mph:
        return c.MoveOff(vehicle.id, driving.move_off_limit(vehicle, False, state.figures))
    move, *later = order.given.moves[order.moves_made :]
    drive = as_drive(vehicle.id, move)
    plan = plan_drive(state, drive)
    if order.begun:
        for thing in _met(state, plan):
            if thing not in move.meets:
                refuse(f"{_name(state, thing)} is in the way")
        if _risk(plan) > move.risk:
            refuse(f"the chance of failing a hazard roll has risen to {_risk(plan)}%")
        _look_ahead(state, plan.travel.swept.arrived(vehicle), later[:_LOOK_AHEAD])
    return _keeping_the_shot(state, drive, plan)


def is_done(order: Order) -> bool:
    return order.moves_made >= len(order.given.moves)


def _risk(plan: DrivePlan) -> int:
    return ceil(100 * (plan.risk.panic + plan.risk.lost))


def _met(state: State, plan: DrivePlan) -> tuple[str, ...]:
    """What a move runs into that its driver would want to know of. An enemy on foot is no danger."""
    way, met = plan.travel, []
    if way.swept.leaves:
        met.append("edge")
    elif way.crash:
        met.append(way.crash.other.id if way.crash.other else "wall")
    if way.smashes:
        met.append("explosive" if any(each.obstacle.blast for each in way.smashes) else "scenery")
    people = (each.pedestrian for each in way.in_the_path)
    met += [one.id for one in people if one.side == way.vehicle.side or one.side not in state.scenario.sides]
    met += [patch.kind for patch in way.patches]
    if way.zone_crossings:
        met.append("suppression")
    return tuple(dict.fromkeys(met))


def _look_ahead(state: State, vehicle: Vehicle, moves: list[c.PlottedMove]) -> None:
    """Refuse if a vehicle has come to a stop where the next few moves lead."""
    for move in moves:
        if move.meets:  # it may never get past that
            return
        poses = driving.poses(vehicle, move.steer, move.manoeuvre)
        ground = hull([*vehicle.base_at(*poses[-2]).points, *vehicle.base_at(*poses[-1]).points])
        for other in state.traffic_in(ground.bounds):
            if other.id != vehicle.id and not other.mph and overlaps(ground, other.base):
                refuse(f"{other.name} has stopped in the way")
        vehicle = replace(vehicle, position=poses[-1][0], heading=poses[-1][1])


def _keeping_the_shot(state: State, drive: c.Drive, plan: DrivePlan) -> c.Drive:
    """Make a change of speed or a drift a dual action, if that adds no risk, so that the driver can fire."""
    if plan.begun and state.gun_of(state.character_of(plan.travel.vehicle)):
        for dual in legal(state, plan_drive, [replace(drive, and_fire=True)]):
            if plan_drive(state, dual).risk == plan.risk:
                return dual
    return drive


def _name(state: State, thing: str) -> str:
    if thing in state.vehicles or thing in state.characters:
        return state.piece(thing).name
    return _WORDS.get(thing, thing)
