"""The ground that a move covers. All of it is tested, so that nothing thin is jumped at any speed."""

from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise, repeat

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import MM, Point, distance, toward
from game.board.shapes import Box, Shape, box, circle, grown, hull, overlaps, shifted
from game.board.terrain import Obstacle
from game.engine.core.state import State
from game.rules.driving import Pose
from game.rules.units import Vehicle


class Contact(Struct, frozen=True):
    """What ends a move early: a vehicle, an obstacle, or, with neither, the table's edge."""

    vehicle: Vehicle | None = None
    obstacle: Obstacle | None = None


class Sweep(Struct, frozen=True):
    poses: tuple[Pose, ...]  # as far as it gets
    ground: tuple[Shape, ...]
    contact: Contact | None

    @property
    def leaves(self) -> bool:
        return self.contact == Contact()

    @property
    def bounds(self) -> Box:
        if len(self.ground) == 1:
            return self.ground[0].bounds
        legs = self.ground or [circle(self.poses[0][0], 0)]
        left, top, right, bottom = zip(*[each.bounds for each in legs], strict=True)
        return min(left), min(top), max(right), max(bottom)

    def covers(self, shape: Shape) -> bool:
        return any(map(overlaps, self.ground, repeat(shape)))

    def arrived(self, vehicle: Vehicle) -> Vehicle:
        return replace(vehicle, position=self.poses[-1][0], heading=self.poses[-1][1])


def sweep(state: State, vehicle: Vehicle, poses: list[Pose]) -> Sweep:
    reached = poses[:1]
    ground: list[Shape] = []
    for start, end in pairwise(poses):
        leg = _leg(vehicle, start, end)
        if contact_with(state, vehicle, leg):
            end, contact = _first_contact(state, vehicle, start, end)
            return Sweep((*reached, end), (*ground, _leg(vehicle, start, end)), contact)
        reached.append(end)
        ground.append(leg)
    return Sweep(tuple(reached), tuple(ground), None)


def ground_of(vehicle: Vehicle, poses: list[Pose]) -> list[Shape]:
    """The ground that a move would cover if nothing stopped it."""
    return [_leg(vehicle, start, end) for start, end in pairwise(poses)]


def contact_with(state: State, vehicle: Vehicle, ground: Shape) -> Contact | None:
    for other in state.traffic_in(ground.bounds):
        if other.id != vehicle.id and overlaps(other.base, ground):
            return Contact(vehicle=other)
    if obstacle := state.board.obstacle_under(ground):
        return Contact(obstacle=obstacle)
    return None if state.board.holds(ground) else Contact()


def _first_contact(state: State, vehicle: Vehicle, start: Pose, end: Pose) -> tuple[Pose, Contact | None]:
    """The last free pose on a blocked leg. A blocked step of a turn is not made at all."""
    if start[1] != end[1]:
        return start, contact_with(state, vehicle, _leg(vehicle, start, end))
    full = distance(start[0], end[0])

    def pose(length: int) -> Pose:
        return end if length >= full else (toward(start[0], end[0], length), end[1])

    base = vehicle.base_at(*start)
    area = grown(_leg(vehicle, start, end).bounds, 2)
    solid = [other.base for other in state.traffic_in(area) if other.id != vehicle.id]
    solid += [each.shape for each in state.board.obstacles_in(area) if not each.on_roof]

    def is_blocked(length: int) -> bool:
        (x, y), _ = pose(length)
        there = shifted(base, (x - start[0][0], y - start[0][1]))
        if not (state.board.holds(base) and state.board.holds(there)):
            return True
        return bool(solid) and any(map(overlaps, solid, repeat(hull(base.points + there.points))))

    blocked = bisect_left(range(full), True, lo=1, key=is_blocked)
    return pose(blocked - 1), contact_with(state, vehicle, _leg(vehicle, start, pose(blocked)))


def _leg(vehicle: Vehicle, start: Pose, end: Pose) -> Shape:
    ((x, y), heading), chassis = start, vehicle.chassis
    size, step = (chassis.length_mm * MM, chassis.width_mm * MM), (end[0][0] - x, end[0][1] - y)
    return shifted(_outline(size, heading, step, end[1]), start[0])


@lru_cache(maxsize=4096)
def _outline(size: tuple[int, int], heading: int, step: Point, new_heading: int) -> Shape:
    """Of a leg that starts from the origin. Most legs are one of a few, shifted."""
    return hull(box((0, 0), heading, *size).points + box(step, new_heading, *size).points)
