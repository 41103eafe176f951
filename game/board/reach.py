"""Whether there is any way at all from one place to another, however long."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush

from game.board.geometry import MM, Point, distance
from game.board.paths import landings
from game.board.shapes import Shape, circle, overlaps
from game.board.terrain import Board

_STEP = 4 * MM  # a gap this much wider than the base is always found
_MOST_STEPS = 60_000


def can_reach(board: Board, starts: Sequence[Point], goal: Shape, radius: int, climbs: bool) -> bool | None:
    """Whether a round base can get from any start to the goal, or None if the search was too long.

    It searches from both ends, so as to end soon if either is shut in.
    """
    ground = _Ground(board, radius, climbs)
    left, top, right, bottom = goal.bounds
    stride = _STEP * max(1, max(right - left, bottom - top) // (60 * _STEP))
    inside = (
        _snapped((x, y))
        for x in range(left - radius, right + radius, stride)
        for y in range(top - radius, bottom + radius, stride)
    )
    outward = _Flood(ground, (spot for start in starts for spot in _around(_snapped(start))), goal.centre)
    inward = _Flood(ground, (spot for spot in inside if overlaps(circle(spot, radius), goal)), starts[0])
    for _ in range(_MOST_STEPS):
        for flood, other in ((outward, inward), (inward, outward)):
            spot = flood.spread()
            if (
                spot is None
                or spot in other.reached
                or (flood is outward and overlaps(circle(spot, radius), goal))
            ):
                return spot is not None
    return None


class _Ground:
    def __init__(self, board: Board, radius: int, climbs: bool) -> None:
        self.board, self.radius, self.climbs = board, radius, climbs
        self.ways: dict[Point, list[Point]] = {}  # up and down ladders
        for ladder in board.ladders if climbs else ():
            ends = [[*map(_snapped, landings(board, ladder, radius, on_roof))] for on_roof in (False, True)]
            for here, there in (ends, ends[::-1]):
                self.ways.update(dict.fromkeys(here, there))

    def is_free(self, spot: Point) -> bool:
        base = circle(spot, self.radius)
        on_roof = self.climbs and self.board.roof_under(spot) is not None
        fits = self.board.holds(base) and not self.board.obstacle_under(base, on_roof)
        return fits and (not on_roof or self.board.roofs_hold(base))


class _Flood:
    def __init__(self, ground: _Ground, sources: Iterable[Point], toward: Point) -> None:
        self.ground, self.toward = ground, toward
        self.tried = set(sources)
        self.reached = {spot for spot in self.tried if ground.is_free(spot)}
        self.edge = [(distance(spot, toward), spot) for spot in self.reached]
        heapify(self.edge)

    def spread(self) -> Point | None:
        if not self.edge:
            return None
        _, spot = heappop(self.edge)
        for near in (*_around(spot), *self.ground.ways.get(spot, ())):
            if near not in self.tried:
                self.tried.add(near)
                if self.ground.is_free(near):
                    self.reached.add(near)
                    heappush(self.edge, (distance(near, self.toward), near))
        return spot


def _snapped(point: Point) -> Point:
    return point[0] // _STEP * _STEP, point[1] // _STEP * _STEP


def _around(spot: Point) -> Iterator[Point]:
    return ((spot[0] + dx, spot[1] + dy) for dx in (-_STEP, 0, _STEP) for dy in (-_STEP, 0, _STEP))
