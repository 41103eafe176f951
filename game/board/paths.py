"""Where a round base can stand, and how a tape runs there round what is in the way."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain, pairwise

from game.board.geometry import HEADINGS, MM, Point, distance, offset, toward
from game.board.shapes import (
    Shape,
    boxes_meet,
    circle,
    contains,
    crosses,
    gap,
    grown,
    hull,
    nearest_on_outline,
    overlaps,
)
from game.board.terrain import Board, Ladder
from game.caching import cached

Path = tuple[Point, ...]

STEP_OFF = 15 * MM  # how far from a ladder its landing may be
_CLEARANCE = 3  # more than rounding can take away


def path_length(path: Path) -> int:
    return sum(distance(a, b) for a, b in pairwise(path))


class Footing:
    """The street or the roofs within `reach` of a round base, among the obstacles and the other `bases`."""

    def __init__(
        self, board: Board, walker: Shape, reach: int, bases: Iterable[Shape], on_roof: bool = False
    ) -> None:
        self.board, self.start, self.radius, self.reach = board, walker.centre, walker.radius, reach
        area = grown(self.start + self.start, reach + self.radius)
        near = board.obstacles_in(area)
        self.on_roof = on_roof
        self.roofs = [obstacle.shape for obstacle in near if obstacle.roof] if on_roof else []
        self.walls = [obstacle.shape for obstacle in near if obstacle.on_roof == on_roof]
        self.blocks = self.walls + [base for base in bases if boxes_meet(base.bounds, area)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Footing) and self._outline == other._outline

    def __hash__(self) -> int:
        return hash(self._outline)

    @cached
    def _outline(self) -> tuple[object, ...]:
        """All that tells one footing from another on the same board."""
        return self.start, self.radius, self.reach, self.on_roof, *self.blocks

    def is_free(self, spot: Point) -> bool:
        return self._fits(circle(spot, self.radius))

    def is_clear(self, start: Point, end: Point) -> bool:
        return self._fits(Shape((start, end), self.radius))

    def path_to(self, goal: Point) -> Path | None:
        """The shortest path that is within reach."""
        if distance(self.start, goal) > self.reach or not self.is_free(goal):
            return None
        if self.is_clear(self.start, goal):
            return self.start, goal
        # A walk is planned several times: to be chosen, to be ordered and to be made.
        return self.board.remembered(_path_round, self, goal)

    def search(self, goal: Point) -> Path | None:
        """By A* over the corners of what is in the way."""
        ahead = [(spot, distance(spot, goal)) for spot in (goal, *self._corners(goal))]
        reached: set[Point] = set()
        paths: list[tuple[int, int, Path]] = [(0, 0, (self.start,))]
        while paths:
            _, walked, path = heappop(paths)
            here = path[-1]
            # Legs are tested only when their turn comes, as most never are.
            if here in reached or (len(path) > 1 and not self.is_clear(path[-2], here)):
                continue
            if here == goal:
                return path
            reached.add(here)
            for spot, left in ahead:
                if spot not in reached and (so_far := walked + distance(here, spot)) + left <= self.reach:
                    heappush(paths, (so_far + left, so_far, (*path, spot)))
        return None

    def turning_points(self) -> list[tuple[Point, int]]:
        """The start and each corner within reach, with how far one can still go from there."""
        ahead = [
            corner
            for ring in self.rings()
            for corner in ring.points
            if distance(self.start, corner) < self.reach
        ]
        ahead = [corner for corner in ahead if self.is_free(corner)]
        left: dict[Point, int] = {}
        legs = [(0, self.start, self.start)]
        while legs:
            walked, here, before = heappop(legs)
            if here not in left and (here == before or self.is_clear(before, here)):
                left[here] = self.reach - walked
                for spot in ahead:
                    if spot not in left and distance(here, spot) < left[here]:
                        heappush(legs, (walked + distance(here, spot), spot, here))
        return list(left.items())

    def rings(self) -> Iterator[Shape]:
        """Round each thing in the way, as near as a base's centre can pass."""
        for block in self.blocks + [circle(corner, 0) for roof in self.roofs for corner in roof.points]:
            yield _ring(block, self.radius)

    def path_to_touch(self, base: Shape) -> Path | None:
        """A path that ends against another base, as near as can be."""
        touching = base.radius + self.radius + _CLEARANCE
        head_on = toward(nearest_on_outline(base, self.start), self.start, touching)
        around = [offset(corner, h, touching) for corner in base.points for h in range(0, HEADINGS, 2)]
        spots = [head_on, *sorted(around, key=lambda spot: distance(self.start, spot))]
        return next(filter(None, map(self.path_to, spots)), None)

    def nearest_free_spot(self, avoiding: Sequence[Shape] = (), through_walls: bool = False) -> Point | None:
        return next(self.free_spots(avoiding, through_walls), None)

    def free_spots(self, avoiding: Sequence[Shape] = (), through_walls: bool = False) -> Iterator[Point]:
        """The spots where a base could stand, nearest first."""
        in_the_way = None
        for spot in self._outward():
            # Spots that follow each other mostly lie under the same thing.
            if in_the_way and self.radius and contains(in_the_way, spot):
                continue
            base = Shape((spot,), self.radius)
            in_the_way = next((each for each in chain(avoiding, self.blocks) if overlaps(base, each)), None)
            if in_the_way or not self._fits(base):
                continue
            if through_walls or not any(crosses(wall, self.start, spot) for wall in self.walls):
                yield spot

    def _outward(self) -> Iterator[Point]:
        x, y = self.start
        yield x, y
        for length in range(2 * MM, self.reach + 1, 2 * MM):
            for dx, dy in _round(length):
                yield x + dx, y + dy

    def _corners(self, goal: Point) -> Iterator[Point]:
        for ring in self.rings():
            for corner in ring.points:
                if distance(self.start, corner) + distance(corner, goal) <= self.reach:
                    yield corner

    def _fits(self, shape: Shape) -> bool:
        if not self.board.holds(shape):
            return False
        left, top, right, bottom = shape.bounds
        for block in self.blocks:
            area = block.bounds
            if (
                area[0] <= right
                and left <= area[2]
                and area[1] <= bottom
                and top <= area[3]
                and overlaps(block, shape)
            ):
                return False
        return not self.on_roof or self.board.roofs_hold(shape)


@lru_cache(maxsize=256)
def _round(length: int) -> tuple[Point, ...]:
    return tuple(offset((0, 0), heading, length) for heading in range(HEADINGS))


def _path_round(_: Board, ground: Footing, goal: Point) -> Path | None:
    return ground.search(goal)


@lru_cache(maxsize=2048)
def _ring(block: Shape, radius: int) -> Shape:
    # The corners of an octagon lie 8.3% further out than its sides.
    out = (block.radius + radius) * 1083 // 1000 + _CLEARANCE
    return hull(offset(point, h, out) for point in block.points for h in range(0, HEADINGS, 3))


def landings(board: Board, ladder: Ladder, radius: int, on_roof: bool) -> tuple[Point, ...]:
    """Where a round base can stand at the top of a ladder, or at its foot; nearest first."""
    key = ladder, radius, on_roof
    if key not in board.known_landings:
        left, top, right, bottom = ladder.shape.bounds
        # The search is bounded, or a forged record's endless ladder would hang whoever opens it.
        reach = min(distance((left, top), (right, bottom)) // 2, 1000 * MM) + radius + STEP_OFF
        spots = Footing(board, circle(ladder.shape.centre, radius), reach, (), on_roof).free_spots((), True)
        board.known_landings[key] = tuple(
            each for each in spots if gap(circle(each, radius), ladder.shape) <= STEP_OFF
        )
    return board.known_landings[key]
