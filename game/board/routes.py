"""The way to a place that is several moves off, round walls and buildings but through other figures."""

from heapq import heappop, heappush
from itertools import pairwise

from game.board.geometry import CM, Point, distance, toward
from game.board.paths import Path
from game.board.shapes import Shape, circle
from game.board.terrain import Board

STEP = CM  # a gap this much wider than the base is always found
NEIGHBOURS = tuple(
    (dx * STEP, dy * STEP, distance((0, 0), (dx * STEP, dy * STEP)))
    for dx in (-1, 0, 1)
    for dy in (-1, 0, 1)
    if dx or dy
)
_MOST_SPOTS = 6000


class Level:
    """The street or the roofs, as a round base finds them."""

    def __init__(self, board: Board, radius: int, on_roof: bool) -> None:
        self.board, self.radius, self.on_roof = board, radius, on_roof
        self._free = board.known_ground.setdefault((radius, on_roof), {})

    def is_free(self, spot: Point) -> bool:
        """Kept, so ask only about the grid's spots."""
        if spot not in self._free:
            self._free[spot] = self.is_clear(spot, spot)
        return self._free[spot]

    def is_clear(self, start: Point, end: Point) -> bool:
        track = Shape((start, end), self.radius) if start != end else circle(start, self.radius)
        return self.board.has_room(track, self.on_roof)

    def spots_by(self, point: Point) -> list[Point]:
        """The grid's spots that can be stepped to from a point."""
        x, y = point[0] // STEP * STEP, point[1] // STEP * STEP
        near = ((x + dx * STEP, y + dy * STEP) for dx in (-1, 0, 1, 2) for dy in (-1, 0, 1, 2))
        return [spot for spot in near if self.is_free(spot) and self.is_clear(point, spot)]

    def route(self, start: Point, goal: Point) -> Path | None:
        """None if there is no way, or only a very long one."""
        return self.board.remembered(
            (self.radius, self.on_roof, start, goal), lambda: self._search(start, goal)
        )

    def _search(self, start: Point, goal: Point) -> Path | None:
        """By A* over the grid, then pulled taut."""
        if self.is_clear(start, goal):
            return start, goal
        ends = set(self.spots_by(goal)) if self.is_clear(goal, goal) else set()
        came_from: dict[Point, Point] = {}
        edge = sorted(
            (distance(start, s) + distance(s, goal), distance(start, s), s, start)
            for s in self.spots_by(start)
        )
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
            for dx, dy, length in NEIGHBOURS:
                if (spot := (here[0] + dx, here[1] + dy)) not in came_from and self.is_free(spot):
                    # The guess is stretched by a tenth, which spares most of the search.
                    guess = walked + length + distance(spot, goal) * 11 // 10
                    heappush(edge, (guess, walked + length, spot, here))
        return None

    def taut(self, way: list[Point]) -> Path:
        corners = [way[0]]
        for before, spot in pairwise(way[1:]):
            if not self.is_clear(corners[-1], spot):
                corners.append(before)
        return *corners, way[-1]


def along(path: Path, length: int) -> Point:
    """The point so far along a path, or its end."""
    for start, end in pairwise(path):
        if length < distance(start, end):
            return toward(start, end, length)
        length -= distance(start, end)
    return path[-1]
