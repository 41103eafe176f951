"""The way to a place that is several moves off, round walls and buildings but through other figures."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, product
from math import isqrt

from game.board.geometry import CM, Point, distance, toward
from game.board.paths import Path
from game.board.shapes import Shape, circle, grown, overlaps
from game.board.terrain import Board, Steps
from game.caching import cached

STEP = CM  # a gap this much wider than the base is always found
NEIGHBOURS = tuple(
    (dx * STEP, dy * STEP, distance((0, 0), (dx * STEP, dy * STEP)))
    for dx in (-1, 0, 1)
    for dy in (-1, 0, 1)
    if dx or dy
)
_MOST_SPOTS = 6000
# A search that grows long looks whether its goal is in a locked room, which would take it far longer to find.
_LONG_SEARCH, _LARGEST_ROOM = 500, 1500


class Level:
    """The street or the roofs, as a round base finds them."""

    def __init__(self, board: Board, radius: int, on_roof: bool, avoiding: tuple[Shape, ...] = ()) -> None:
        """`avoiding` is what stands in the street besides the board's own obstacles."""
        self.board, self.radius, self.on_roof = board, radius, on_roof
        self.avoiding = () if on_roof else avoiding
        self._free, self._steps = board.known_ground.setdefault((radius, on_roof), ({}, {}))

    @cached
    def _taken(self) -> frozenset[Point]:
        return frozenset().union(*(_spots_under(shape, self.radius) for shape in self.avoiding))

    def is_free(self, spot: Point) -> bool:
        """Whether a base can stand on one of the grid's spots. The board remembers the answer."""
        return self._has_room(spot) and spot not in self._taken

    def is_clear(self, start: Point, end: Point) -> bool:
        track = Shape((start, end), self.radius) if start != end else circle(start, self.radius)
        return not any(overlaps(each, track) for each in self.avoiding) and self.board.has_room(
            track, self.on_roof
        )

    def spots_by(self, point: Point) -> list[Point]:
        """The grid's spots that can be stepped to from a point."""
        x, y = point[0] // STEP * STEP, point[1] // STEP * STEP
        near = ((x + dx * STEP, y + dy * STEP) for dx in (-1, 0, 1, 2) for dy in (-1, 0, 1, 2))
        return [spot for spot in near if self.is_free(spot) and self.is_clear(point, spot)]

    def route(self, start: Point, goal: Point) -> Path | None:
        """None if there is no way, or only a very long one."""
        return self.board.remembered(_route, self.radius, self.on_roof, self.avoiding, start, goal)

    def search(self, start: Point, goal: Point) -> Path | None:
        """By A* over the grid, then pulled taut."""
        if self.is_clear(start, goal):
            return start, goal
        ends = set(self.spots_by(goal)) if self.is_clear(goal, goal) else set()
        came_from: dict[Point, Point] = {}
        shortest: dict[Point, int] = {}
        edge = sorted(
            (distance(start, s) + distance(s, goal), distance(start, s), s, start)
            for s in self.spots_by(start)
        )
        (goal_x, goal_y), taken = goal, self._taken
        while ends and edge and len(came_from) < _MOST_SPOTS:
            _, walked, here, before = heappop(edge)
            if here in came_from:
                continue
            came_from[here] = before
            if here in ends:
                way = [goal, here]
                while way[-1] != start:
                    way.append(came_from[way[-1]])
                return self.taut(way[::-1])
            if len(came_from) == _LONG_SEARCH and self._is_shut_off(start, goal):
                return None
            for across, down, length in self._steps.get(here) or self._steps_from(here):
                spot, so_far = (here[0] + across, here[1] + down), walked + length
                if spot not in came_from and so_far <= shortest.get(spot, so_far) and spot not in taken:
                    shortest[spot] = so_far
                    # The guess is stretched by a tenth, which spares most of the search.
                    dx, dy = spot[0] - goal_x, spot[1] - goal_y
                    heappush(edge, (so_far + isqrt(dx * dx + dy * dy) * 11 // 10, so_far, spot, here))
        return None

    def room_round(self, point: Point) -> set[Point] | None:
        """Every spot that can be reached from a point, if they are few."""
        found = set(edge := self.spots_by(point))
        while edge and len(found) < _LARGEST_ROOM:
            here = edge.pop()
            for across, down, _ in self._steps.get(here) or self._steps_from(here):
                if (spot := (here[0] + across, here[1] + down)) not in found and spot not in self._taken:
                    found.add(spot)
                    edge.append(spot)
        return None if edge else found

    def _is_shut_off(self, start: Point, goal: Point) -> bool:
        room = self.board.remembered(_room_round, self.radius, self.on_roof, self.avoiding, goal)
        return room is not None and room.isdisjoint(self.spots_by(start))

    def _steps_from(self, here: Point) -> Steps:
        """The steps to the neighbours that the board itself leaves free."""
        steps = tuple([each for each in NEIGHBOURS if self._has_room((here[0] + each[0], here[1] + each[1]))])
        self._steps[here] = NEIGHBOURS if steps == NEIGHBOURS else steps  # most share one
        return steps

    def _has_room(self, spot: Point) -> bool:
        free = self._free.get(spot)
        if free is None:
            free = self._free[spot] = self.board.has_room(Shape((spot,), self.radius), self.on_roof)
        return free

    def taut(self, way: list[Point]) -> Path:
        corners = [way[0]]
        for before, spot in pairwise(way[1:]):
            if not self.is_clear(corners[-1], spot):
                corners.append(before)
        return *corners, way[-1]


def _route(
    board: Board, radius: int, on_roof: bool, avoiding: tuple[Shape, ...], start: Point, goal: Point
) -> Path | None:
    return Level(board, radius, on_roof, avoiding).search(start, goal)


def _room_round(
    board: Board, radius: int, on_roof: bool, avoiding: tuple[Shape, ...], point: Point
) -> set[Point] | None:
    return Level(board, radius, on_roof, avoiding).room_round(point)


@lru_cache(maxsize=512)
def _spots_under(shape: Shape, radius: int) -> frozenset[Point]:
    left, top, right, bottom = grown(shape.bounds, radius)
    spots = product(range(left // STEP * STEP, right + 1, STEP), range(top // STEP * STEP, bottom + 1, STEP))
    return frozenset(spot for spot in spots if overlaps(shape, Shape((spot,), radius)))


def along(path: Path, length: int) -> Point:
    """The point so far along a path, or its end."""
    for start, end in pairwise(path):
        if length < distance(start, end):
            return toward(start, end, length)
        length -= distance(start, end)
    return path[-1]
