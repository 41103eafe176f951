"""Civilian traffic. It belongs to nobody, keeps to its lane, and brakes for what is ahead."""

from msgspec.structs import replace

from game.board.geometry import CM, MM, Point, offset
from game.board.shapes import overlaps
from game.board.terrain import Board
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import RanOn, SpeedChanged
from game.engine.road.sweep import ground_of
from game.engine.road.travel import travel
from game.rules import driving
from game.rules.chart import MOVE
from game.rules.driving import Pose
from game.rules.units import BYSTANDERS, Lane, Vehicle, mph_of
from game.rules.vehicles import performance

_STEERS = (0, -15, 15, -30, 30, -45, 45)
_LOOKS_ASIDE, _STRIDE = 14 * CM, 5 * MM
_OFF_THE_ROAD = 40 * CM  # as bad as being this far from its lane
_MOVES_SEEN = 3
_HORIZON = 100 * CM  # further than this from every player's unit, it waits to be met


def is_in_the_game(state: State, vehicle: Vehicle) -> bool:
    return any(each.side != BYSTANDERS for each in state.units_near(vehicle, _HORIZON))


def drive_on(referee: Referee, vehicle: Vehicle, place: int) -> None:
    """Make one move. It brakes before the move if that is what it takes to stop short."""
    state, able = referee.state, performance(vehicle, referee.state.figures)
    referee.emit(RanOn(vehicle.id, place, driven=True))
    steers = _steers(state, vehicle)
    free, ahead_mph = _clear_moves(state, vehicle, steers)
    if not free and vehicle.mph <= 2 * able.braking:
        referee.emit(SpeedChanged(vehicle.id, 0, "driver"))
        return
    way = travel(state, vehicle, driving.poses(vehicle, steers[0]))
    replace(way, hazards=()).run(referee, way.moved())
    after = referee.state.vehicles[vehicle.id]
    if after.mph and after.lane and not after.out_of_control:
        wanted = (
            after.lane.mph if free == len(steers) else min(after.lane.mph, max(ahead_mph, 20 * (free - 1)))
        )
        reach = driving.speed_range(after, state.figures)
        held = driving.speed_held(after, True, state.figures)
        mph = held if held < after.mph else min(reach[-1], max(reach[0], wanted))
        if mph != after.mph:
            referee.emit(SpeedChanged(after.id, mph, "driver"))


def move_off(referee: Referee) -> None:
    """At upkeep, stopped traffic sets off again if its way has cleared."""
    state = referee.state
    for vehicle in state.traffic:
        if vehicle.lane and not (vehicle.mph or vehicle.wrecked or state.is_firefight):
            mph = min(vehicle.lane.mph, driving.move_off_limit(vehicle, False, state.figures))
            if mph and _clear_moves(state, vehicle, _steers(state, vehicle))[0]:
                referee.emit(SpeedChanged(vehicle.id, mph, "driver"))


def _steers(state: State, vehicle: Vehicle) -> list[int]:
    """For the next few moves, each the one that best keeps to its lane over that move and the next."""
    assert vehicle.lane
    side, wanted = _kerb(state.terrain, vehicle.lane)
    most, steers = performance(vehicle, state.figures).steering, []
    angles = [steer for steer in _STEERS if abs(steer) <= most]

    def cost(steer: int, car: Vehicle, further: bool) -> int:
        position, heading = driving.poses(car, steer)[-1]
        own = _astray(state.terrain, (position, heading), side, wanted) + 4 * abs(steer)
        there = replace(car, position=position, heading=heading)
        return own + min(cost(each, there, False) for each in angles[:5]) if further else own

    for _ in range(_MOVES_SEEN):
        is_true = cost(0, vehicle, False) <= _STRIDE and _is_road(
            state.terrain, offset(vehicle.position, vehicle.heading, 2 * MOVE)
        )
        steers.append(0 if is_true else min(angles, key=lambda steer: cost(steer, vehicle, True)))
        position, heading = driving.poses(vehicle, steers[-1])[-1]
        vehicle = replace(vehicle, position=position, heading=heading)
    return steers


def _kerb(board: Board, lane: Lane) -> tuple[int, int | None]:
    """The side on which the road's edge was nearer where it set out (1 is the right), and how far it was."""
    right, left = (_to_the_edge(board, (lane.position, lane.heading), side) for side in (1, -1))
    return (-1, left) if left is not None and (right is None or left < right) else (1, right)


def _astray(board: Board, pose: Pose, side: int, wanted: int | None) -> int:
    if wanted == 0:  # it set out off the road, so it has no lane to keep to
        return 0
    if not _is_road(board, pose[0]):
        return _OFF_THE_ROAD
    found = _to_the_edge(board, pose, side)
    return 0 if wanted is None or found is None else abs(found - wanted)


def _to_the_edge(board: Board, pose: Pose, side: int) -> int | None:
    """None at a junction, or wherever else the edge is far off."""
    lengths = range(0, _LOOKS_ASIDE, _STRIDE)
    return next((each for each in lengths if not _is_road(board, offset(*pose, 0, side * each))), None)


def _is_road(board: Board, point: Point) -> bool:
    """The road goes on beyond the table's edge."""
    width, depth = board.size
    return board.on_road((min(max(point[0], 0), width - 1), min(max(point[1], 0), depth - 1)))


def _clear_moves(state: State, vehicle: Vehicle, steers: list[int]) -> tuple[int, int]:
    """How many of some moves meet nothing, and the speed along its way of what the next one meets."""
    for number, steer in enumerate(steers):
        poses = driving.poses(vehicle, steer)
        for ground in ground_of(vehicle, poses):
            for other in state.units_in(ground.bounds):
                if other.id != vehicle.id and overlaps(ground, other.base) and not state.on_roof(other):
                    return number, mph_of(other) if other.heading == vehicle.heading else 0
            if state.board.obstacle_under(ground):
                return number, 0
        vehicle = replace(vehicle, position=poses[-1][0], heading=poses[-1][1])
    return len(steers), 0
