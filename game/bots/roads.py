"""How far it is to drive from anywhere to a place: round obstacles, and by road where that is quicker.

The grid is laid from the middle of the table, so that a mirrored table is measured alike. Only as much of it
is looked at as is asked for.
"""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import product

from game.board.geometry import CM, MM, Point, distance, offset
from game.board.shapes import Shape, boxes_meet, contains, crosses, grown, overlaps
from game.board.terrain import DEBRIS, ROAD, SAND, Board
from game.rules.units import Kind

Node = tuple[int, int]

CLEAR, COVERED, HIDDEN = range(3)
FAR = 10_000 * CM
MOST_ROOM = 36 * CM
_SIDE, _LARGE_SIDE = 3 * CM, 6 * CM
_MOST_NODES = 6000  # on a table with more, the grid is coarser, and keeps to the roads and their verges
_BY_THE_GOAL = 36 * CM  # this near, it may leave the road even so
_TOLLS = {ROAD: 10, SAND: 25, DEBRIS: 40}  # in tenths of the length
_OFF_ROAD, _BLOCKED = 13, 200
_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SLANTING = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_MOST_KEPT = 20_000


class Roads:
    def __init__(self, board: Board) -> None:
        self.board, (width, height) = board, board.size
        self.is_large = width * height > _MOST_NODES * _SIDE * _SIDE
        self.side = _LARGE_SIDE if self.is_large else _SIDE
        self.middle = width // 2, height // 2
        self.last = self.middle[0] // self.side + 1, self.middle[1] // self.side + 1
        self._tolls: dict[Node, int] = {}
        self._views: dict[tuple[Node, Point], int] = {}
        self.field = lru_cache(maxsize=64)(self._field)

    def point(self, node: Node) -> Point:
        return self.middle[0] + node[0] * self.side, self.middle[1] + node[1] * self.side

    def node(self, point: Point, step: int = 1) -> Node:
        """The nearest of every `step`th node. A tie goes to the one further from the middle."""
        side, x, y = self.side * step, point[0] - self.middle[0], point[1] - self.middle[1]
        column, row = (abs(x) + side // 2) // side * step, (abs(y) + side // 2) // side * step
        return column if x > 0 else -column, row if y > 0 else -row

    def toll(self, node: Node) -> int:
        toll = self._tolls.get(node)
        if toll is None:
            toll = self._tolls[node] = self._toll_at(self.point(node))
        return toll

    def is_by_a_road(self, node: Node) -> bool:
        (column, row), road = node, _TOLLS[ROAD]
        return any(self.toll((column + dx, row + dy)) == road for dx, dy in ((0, 0), *_STRAIGHT))

    def room(self, point: Point, heading: int) -> int:
        """Roughly how far it is clear ahead, up to `MOST_ROOM`."""
        for length in range(2 * _SIDE, MOST_ROOM, self.side):
            if self.toll(self.node(offset(point, heading, length))) == _BLOCKED:
                return length
        return MOST_ROOM

    def view(self, start: Point, end: Point, target: Kind) -> int:
        """Roughly, whether a target is `CLEAR`, `COVERED` or `HIDDEN`."""
        step = 1 if self.is_large else 2
        key = self.node(start, step), end if target == "pedestrian" else self.point(self.node(end, step))
        view = self._views.get(key)
        if view is None:
            start, end, view = self.point(key[0]), key[1], CLEAR
            for each in self.board.obstacles_in(Shape((start, end), MM).bounds):
                if not each.on_roof and crosses(each.shape, start, end) and not contains(each.shape, start):
                    hides = each.height == "full" and not contains(each.shape, end)
                    view = max(view, HIDDEN if hides else COVERED)
            if len(self._views) > _MOST_KEPT:
                self._views.clear()
            self._views[key] = view
        return view

    def _field(self, goal: Shape) -> "Field":
        return Field(self, goal)

    def _toll_at(self, point: Point) -> int:
        board, (x, y) = self.board, point
        if not board.has_room(Shape((point,), self.side // 2 + 3 * MM)):
            return _BLOCKED
        # Four samples, since a node may lie on the edge of a tile.
        return max(_TOLLS.get(board.ground_at((x + dx * MM, y + dy * MM)), _OFF_ROAD) for dx, dy in _SLANTING)


class Field:
    """The lengths to one goal, by Dijkstra's search from it, which goes on whenever more is needed."""

    def __init__(self, roads: Roads, goal: Shape) -> None:
        self.roads, self.goal, self._open_ground = roads, goal, grown(goal.bounds, _BY_THE_GOAL)
        first, last = roads.node(goal.bounds[:2]), roads.node(goal.bounds[2:])
        nodes = list(product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)))
        inside = [each for each in nodes if overlaps(goal, Shape((roads.point(each),), roads.side // 2))]
        self._edge = [(0, each) for each in inside or nodes]
        heapify(self._edge)
        self._best = {node: 0 for _, node in self._edge}
        self._settled: dict[Node, int] = {}
        self._lefts: dict[Point, int] = {}

    def reaches(self, point: Point) -> bool:
        return self._may_enter(self.roads.node(point)) and self.left(point) < FAR

    def left(self, point: Point) -> int:
        """Blended from the four nodes around. `FAR` where the field does not reach."""
        left = self._lefts.get(point)
        if left is None:
            if len(self._lefts) > _MOST_KEPT:
                self._lefts.clear()
            left = self._lefts[point] = self._blended(point)
        return left

    def _blended(self, point: Point) -> int:
        roads, settled = self.roads, self._settled
        side, (width, height) = roads.side, roads.board.size
        column, across = divmod(max(0, min(width, point[0])) - roads.middle[0], side)
        row, down = divmod(max(0, min(height, point[1])) - roads.middle[1], side)
        total = shares = 0
        for node, share in (
            ((column, row), (side - across) * (side - down)),
            ((column + 1, row), across * (side - down)),
            ((column, row + 1), (side - across) * down),
            ((column + 1, row + 1), across * down),
        ):
            if share and (length := settled.get(node) or self._settle(node)) < FAR:
                total, shares = total + share * length, shares + share
        return total // shares if shares else FAR

    def _settle(self, wanted: Node) -> int:
        roads, edge, best, settled = self.roads, self._edge, self._best, self._settled
        if not self._may_enter(wanted):
            return FAR
        toll_of, side = roads.toll, roads.side
        while edge and wanted not in settled:
            so_far, here = heappop(edge)
            if here in settled:
                continue
            settled[here] = so_far
            # The toll is paid on leaving, so that a node that only touches a wall is no worse than the next.
            (column, row), step = here, side * toll_of(here) // 10
            onward = [((column + dx, row + dy), so_far + step) for dx, dy in _STRAIGHT]
            onward += [
                ((column + dx, row + dy), so_far + step * 141 // 100)
                for dx, dy in _SLANTING
                if toll_of((column + dx, row)) < _BLOCKED or toll_of((column, row + dy)) < _BLOCKED
            ]
            for there, further in onward:
                if further < best.get(there, FAR) and self._may_enter(there):
                    best[there] = further
                    heappush(edge, (further, there))
        return settled.get(wanted, FAR)

    def _may_enter(self, node: Node) -> bool:
        roads = self.roads
        if abs(node[0]) > roads.last[0] or abs(node[1]) > roads.last[1]:
            return False
        if not roads.is_large or roads.is_by_a_road(node):
            return True
        point = roads.point(node)
        return boxes_meet(self._open_ground, point + point)


class Beeline:
    """In place of a field, where the straight way will do."""

    def __init__(self, goal: Point) -> None:
        self.goal = goal

    def left(self, point: Point) -> int:
        return distance(point, self.goal)


@lru_cache(maxsize=8)
def roads_of(board: Board) -> Roads:
    return Roads(board)
