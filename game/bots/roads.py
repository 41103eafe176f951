"""How far it is to drive from anywhere to a place: round obstacles, and by road where that is quicker."""

from functools import lru_cache
from heapq import heappop, heappush
from math import isqrt

from game.board.geometry import CM, Point, distance
from game.board.routes import Level
from game.board.terrain import DEBRIS, ROAD, SAND, Board

_MOST_SQUARES = 4500  # a larger table gets larger squares, so that the first look at it stays quick
_TOLLS = {ROAD: 10, SAND: 30, DEBRIS: 50}  # for each step; in tenths
_OFF_ROAD, _BLOCKED = 15, 120
_STEPS = [(dx, dy, 141 if dx and dy else 100) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Roads:
    def __init__(self, board: Board, half_width: int) -> None:
        self.board, self.side = board, max(3 * CM, isqrt(board.size[0] * board.size[1] // _MOST_SQUARES))
        self.columns, self.rows = (max(1, each // self.side) for each in board.size)
        level = Level(board, half_width, on_roof=False)
        middles = (self._middle(number) for number in range(self.columns * self.rows))
        self._tolls = [
            _TOLLS.get(board.ground_at(at), _OFF_ROAD) if level.is_clear(at, at) else _BLOCKED
            for at in middles
        ]
        self._field = lru_cache(maxsize=96)(self._spread)

    def left(self, start: Point, goal: Point, roughly: bool = False) -> int:
        """`roughly`, for a goal that moves, shares the work among nearby goals."""
        coarse = 4 * self.side
        there = (
            (goal[0] // coarse * coarse + coarse // 2, goal[1] // coarse * coarse + coarse // 2)
            if roughly
            else goal
        )
        field, column, row = self._field(self._square(there)), start[0] // self.side, start[1] // self.side
        # From the best of the squares around, so that it changes smoothly within one.
        around = (
            self._square(((column + dx) * self.side, (row + dy) * self.side))
            for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
        )
        return min(
            field[each] + distance(start, self._middle(each)) * self._tolls[each] // 10 for each in around
        )

    def _spread(self, goal: int) -> list[int]:
        columns, rows, tolls = self.columns, self.rows, self._tolls
        field, edge = [-1] * len(tolls), [(0, goal)]
        best = {goal: 0}
        while edge:
            so_far, here = heappop(edge)
            if field[here] < 0:
                field[here], (row, column) = so_far, divmod(here, columns)
                for dx, dy, length in _STEPS:
                    if (
                        0 <= column + dx < columns
                        and 0 <= row + dy < rows
                        and field[there := here + dy * columns + dx] < 0
                    ):
                        further = so_far + self.side * length * tolls[there] // 1000
                        if further < best.get(there, further + 1):
                            best[there] = further
                            heappush(edge, (further, there))
        return field

    def _square(self, point: Point) -> int:
        column, row = (
            max(0, min(self.columns - 1, point[0] // self.side)),
            max(0, min(self.rows - 1, point[1] // self.side)),
        )
        return row * self.columns + column

    def _middle(self, square: int) -> Point:
        (row, column), (width, height) = divmod(square, self.columns), self.board.size
        return min(width - 1, column * self.side + self.side // 2), min(
            height - 1, row * self.side + self.side // 2
        )


@lru_cache(maxsize=8)
def roads_of(board: Board, half_width: int) -> Roads:
    return Roads(board, half_width)
