"""The ground that a vehicle's move would cover, measured once for each heading and then only shifted."""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import Point
from game.board.shapes import Box, Shape, hull, overlaps
from game.board.terrain import ROAD, Board
from game.bots.roads import roads_of
from game.rules.driving import Manoeuvre, Pose, poses
from game.rules.units import Vehicle

# The steering, or else the manoeuvre.
Turn = tuple[int, Manoeuvre | None]
_MOST_KEPT = 40_000


class _Outline(Struct, frozen=True):
    """A move from the origin."""

    end: Pose
    legs: tuple[Shape, ...]
    bounds: Box
    samples: tuple[Point, ...]  # of the ground under its centre


class Track(Struct, frozen=True, gc=False):
    turn: Turn
    start: Point
    end: Pose
    bounds: Box
    legs: tuple[Shape, ...]  # from the origin
    leaves: bool = False  # the table
    is_walled: bool = False
    ground: str = ""  # the letter of each kind but road
    room: int = 0  # ahead, from its end

    def covers(self, shape: Shape) -> bool:
        (left, top, right, bottom), other = self.bounds, shape.bounds
        if left > other[2] or other[0] > right or top > other[3] or other[1] > bottom:
            return False
        x, y = self.start
        shifted = Shape(tuple([(px - x, py - y) for px, py in shape.points]), shape.radius)
        return any(overlaps(leg, shifted) for leg in reversed(self.legs))


class Tracks:
    """For one size of vehicle on one board."""

    def __init__(self, board: Board, outlines: dict[tuple[int, Turn], _Outline]) -> None:
        self.board, self.roads, self._outlines = board, roads_of(board), outlines
        self._tracks: dict[tuple[Pose, Turn], Track] = {}

    def track(self, vehicle: Vehicle, pose: Pose, turn: Turn) -> Track:
        track = self._tracks.get((pose, turn))
        if track is None:
            if len(self._tracks) > _MOST_KEPT:
                self._tracks.clear()
            track = self._tracks[pose, turn] = self._measured(vehicle, pose, turn)
        return track

    def _measured(self, vehicle: Vehicle, pose: Pose, turn: Turn) -> Track:
        board, ((x, y), heading) = self.board, pose
        outline = self._outlines.get((heading, turn))
        if outline is None:
            outline = self._outlines[heading, turn] = _outline_of(vehicle, heading, turn)
        ((dx, dy), turned), (left, top, right, bottom) = outline.end, outline.bounds
        bounds, end = (x + left, y + top, x + right, y + bottom), (x + dx, y + dy)
        track, near = Track(turn, (x, y), (end, turned), bounds, outline.legs), board.obstacles_in(bounds)
        if near and any(track.covers(each.shape) for each in near if not each.on_roof):
            return replace(track, is_walled=True)
        if bounds[0] < 0 or bounds[1] < 0 or bounds[2] > board.size[0] or bounds[3] > board.size[1]:
            return replace(track, leaves=True)
        ground = {board.ground_at((x + px, y + py)) for px, py in outline.samples} - {ROAD}
        return replace(track, ground="".join(sorted(ground)), room=self.roads.room(end, turned))


def tracks_of(board: Board, vehicle: Vehicle) -> Tracks:
    chassis = vehicle.chassis
    return _tracks_of(board, (chassis.length_mm, chassis.width_mm, chassis.axle_mm))


@lru_cache(maxsize=12)
def _tracks_of(board: Board, size: tuple[int, int, int]) -> Tracks:
    return Tracks(board, _outlines_of(size))


@lru_cache(maxsize=32)
def _outlines_of(size: tuple[int, int, int]) -> dict[tuple[int, Turn], _Outline]:
    """Filled as they are needed, and kept when the board changes."""
    return {}


def _outline_of(vehicle: Vehicle, heading: int, turn: Turn) -> _Outline:
    model = replace(vehicle, position=(0, 0), heading=heading, mph=1, reversing=False, sliding=None)
    way = poses(model, *turn)
    legs = tuple(hull(model.base_at(*a).points + model.base_at(*b).points) for a, b in pairwise(way))
    bounds = Shape(tuple(point for leg in legs for point in leg.points)).bounds
    x, y = way[-1][0]
    return _Outline(way[-1], legs, bounds, ((x // 8, y // 8), (x // 2, y // 2), (x, y)))
