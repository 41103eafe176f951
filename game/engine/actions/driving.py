"""A vehicle's move: the ground it sweeps, what it meets there, and its speed afterwards."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from game.board.geometry import distance, toward
from game.board.shapes import Shape, hull, overlaps
from game.engine.actions import suppression
from game.engine.actions.markers import turn_over
from game.engine.commands import Drive, MoveOff
from game.engine.events import Acted, Crashed, Dived, Moved, MovedOff, SpeedChanged
from game.engine.harm import free_spot, roll_location, strike
from game.engine.referee import Plan, Referee, Routine, refuse
from game.engine.state import State
from game.rules import driving
from game.rules.actions import is_able, why_not_spend
from game.rules.armour import armour_class
from game.rules.characters import attribute_roll
from game.rules.chart import vehicle_factor
from game.rules.driving import Pose
from game.rules.pieces import Character, Vehicle
from game.rules.rolls import Modifier, Roll

_MPH_SAMPLE = 10


class Crash(Struct, frozen=True):
    event: Crashed
    blows: int  # each vehicle takes this many of d6 + rating - armour
    rating: int


class InThePath(Struct, frozen=True):
    pedestrian: Character
    dive: Roll | None  # the stunned cannot
    needed: int


class DrivePlan(Plan, frozen=True):
    vehicle: Vehicle
    poses: tuple[Pose, ...]  # as far as it gets
    swept: tuple[Shape, ...]
    crash: Crash | None
    in_the_path: tuple[InThePath, ...]
    new_mph: int | None  # declared by the driver
    gauntlets: tuple[suppression.Gauntlet, ...]

    @property
    def is_clear(self) -> bool:
        return not (self.crash or self.in_the_path or self.gauntlets)

    @property
    def move(self) -> Moved:
        straight = sum(distance(a, b) for (a, was), (b, now) in pairwise(self.poses) if was == now)
        return Moved(
            self.vehicle.id, tuple(position for position, _ in self.poses), self.poses[-1][1], straight
        )

    def carry_out(self, referee: Referee) -> None:
        vehicle = self.vehicle
        if self.new_mph is not None:
            referee.note(Acted(vehicle.driver, "drive"))
        for each in self.in_the_path:
            self._bear_down(referee, each)
        referee.note(self.move)
        if self.crash:
            self._collide(referee, self.crash)
        elif vehicle.reversing:
            referee.note(SpeedChanged(vehicle.id, 0, "reversed"))
        elif self.new_mph is not None:
            referee.note(SpeedChanged(vehicle.id, self.new_mph, "driver"))
        elif not is_driven(referee.state, vehicle):
            slower = max(0, vehicle.mph - referee.state.figures.coasting_mph)
            referee.note(SpeedChanged(vehicle.id, slower, "coasting"))
        suppression.run(referee, vehicle.id, self.gauntlets)

    def _bear_down(self, referee: Referee, each: InThePath) -> None:
        pedestrian = turn_over(referee, each.pedestrian)
        if not isinstance(pedestrian, Character):
            return
        each = _in_the_path(referee.state, self.vehicle, pedestrian)
        clear = each.dive is not None and referee.test(pedestrian.id, "dive", each.dive, each.needed)
        referee.note(
            Dived(pedestrian.id, free_spot(referee.state, pedestrian, pedestrian.position, self.swept))
        )
        if not clear:
            faces = referee.dice.roll_many(vehicle_factor(self.vehicle.mph), 6)
            armour = Modifier(-armour_class(pedestrian), "armour")
            strike(referee, pedestrian.id, "run_down", roll_location(referee), faces, armour)

    def _collide(self, referee: Referee, crash: Crash) -> None:
        event = crash.event
        referee.note(event)
        referee.note(SpeedChanged(event.unit, 0, "crash"))
        if event.into and event.kind == "head_on":
            referee.note(SpeedChanged(event.into, 0, "crash"))
        for unit in filter(None, (event.unit, event.into)):
            vehicle = referee.state.vehicles[unit]
            if crash.blows and not vehicle.wrecked:
                faces = referee.dice.roll_many(crash.blows, 6)
                terms = driving.crash_terms(faces, crash.rating, vehicle, referee.state.figures)
                strike(referee, unit, "crash", None, faces, *terms)


def is_driven(state: State, vehicle: Vehicle) -> bool:
    return state.in_action(vehicle) and is_able(state.driver_of(vehicle), state.clock)


def plan_drive(state: State, command: Drive) -> DrivePlan:
    vehicle = state.vehicles[command.unit]
    if command.steer not in driving.steering_angles(state.figures):
        refuse(f"steering goes in steps of 15 degrees, up to {state.figures.steer_degrees} either way")
    new_mph = None if command.mph == vehicle.mph else command.mph
    if new_mph is not None:
        refuse(why_not_spend(state.driver_of(vehicle), "drive", state.clock))
        speeds = driving.speed_range(vehicle)
        if new_mph not in speeds:
            refuse(f"from {vehicle.mph} mph, {vehicle.name} can reach {speeds[0]} to {speeds[-1]} mph")
    poses, swept, crash = _sweep(state, vehicle, driving.poses(vehicle, command.steer))
    in_the_path = tuple(
        _in_the_path(state, vehicle, pedestrian)
        for pedestrian in state.pedestrians
        if any(overlaps(shape, pedestrian.base) for shape in swept)
    )
    gauntlets = suppression.gauntlets(state, vehicle, [position for position, _ in poses])
    return DrivePlan(vehicle, tuple(poses), tuple(swept), crash, in_the_path, new_mph, gauntlets)


def _in_the_path(state: State, vehicle: Vehicle, pedestrian: Character) -> InThePath:
    dive = attribute_roll(pedestrian, "action", "dodge", state.figures)
    needed = driving.dive_needed(vehicle, state.figures)
    return InThePath(pedestrian, dive if is_able(pedestrian, state.clock) else None, needed)


def plan_move_off(state: State, command: MoveOff) -> Routine:
    limit = driving.move_off_limit(state.vehicles[command.unit], command.reverse)
    if not 0 < command.mph <= limit:
        refuse(f"a vehicle {'reverses' if command.reverse else 'moves off'} at 1 to {limit} mph")
    return Routine((MovedOff(command.unit, command.mph, command.reverse),))


def driving_options(state: State, vehicle: Vehicle) -> Iterator[Drive]:
    """Every angle, at the same speed and at a sample of new ones."""
    speeds: list[int | None] = [None]
    if not why_not_spend(state.driver_of(vehicle), "drive", state.clock):
        reach = driving.speed_range(vehicle)
        sample = {reach[0], reach[-1], *(mph for mph in reach if mph % _MPH_SAMPLE == 0)}
        speeds += sorted(sample - {vehicle.mph})
    for mph in speeds:
        yield from (Drive(vehicle.id, steer, mph) for steer in driving.steering_angles(state.figures))


def move_off_options(vehicle: Vehicle) -> Iterator[MoveOff]:
    for reverse in (False, True):
        yield MoveOff(vehicle.id, driving.move_off_limit(vehicle, reverse), reverse)


def _sweep(state: State, vehicle: Vehicle, poses: list[Pose]) -> tuple[list[Pose], list[Shape], Crash | None]:
    """Follow a move leg by leg, testing all the ground covered, so that nothing thin is jumped."""
    reached = poses[:1]
    swept: list[Shape] = []
    for start, end in pairwise(poses):
        leg = _leg(vehicle, start, end)
        if _crash(state, vehicle, leg):
            end, crash = _first_contact(state, vehicle, start, end)
            return [*reached, end], [*swept, _leg(vehicle, start, end)], crash
        reached.append(end)
        swept.append(leg)
    return reached, swept, None


def _first_contact(state: State, vehicle: Vehicle, start: Pose, end: Pose) -> tuple[Pose, Crash | None]:
    """The last free pose on a blocked leg. A blocked pivot is not made at all."""
    if start[1] != end[1]:
        return start, _crash(state, vehicle, _leg(vehicle, start, end))
    full = distance(start[0], end[0])

    def pose(length: int) -> Pose:
        return toward(start[0], end[0], length), end[1]

    def crash_by(length: int) -> Crash | None:
        return _crash(state, vehicle, _leg(vehicle, start, pose(length)))

    blocked = bisect_left(range(full), True, lo=1, key=lambda length: crash_by(length) is not None)
    return pose(blocked - 1), crash_by(blocked)


def _leg(vehicle: Vehicle, start: Pose, end: Pose) -> Shape:
    return hull(vehicle.base_at(*start).points + vehicle.base_at(*end).points)


def _crash(state: State, vehicle: Vehicle, ground: Shape) -> Crash | None:
    others = (other for other in state.vehicles.values() if other.id != vehicle.id)
    struck = next((other for other in others if overlaps(other.base, ground)), None)
    obstacle = None if struck else state.board.obstacle_under(ground)
    if not (struck or obstacle) and state.board.holds(ground):
        return None
    kind, blows, rating = driving.crash_blows(vehicle, struck)
    event = Crashed(vehicle.id, kind, struck.id if struck else None, obstacle.material if obstacle else None)
    return Crash(event, blows, rating)
