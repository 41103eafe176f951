"""Cutting any simple polygon into the convex shapes that the board is made of.

A map must give the same pieces in every release, since each is one thickness of cover.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from game.board.geometry import Point, side_of
from game.board.shapes import Box, Shape, hull

_Edge = tuple[Point, Point]
_IN_A_LEAF = 8


def convex_pieces(outline: Sequence[Point]) -> list[Shape]:
    """A few convex shapes that cover the polygon exactly. Raises ValueError if there is no such cut."""
    points = _without_straights(list(outline))
    if _crosses_itself(points):
        raise ValueError("its outline crosses itself")
    if len(points) < 3:
        raise ValueError("it has no area")
    if sum(side_of((0, 0), points[at - 1], point) for at, point in enumerate(points)) < 0:
        points.reverse()
    ring, pieces = _Ring(points), []
    while ring.size >= 3:
        pieces.append(hull(ring.cut_off_a_piece()))
    return pieces


def _without_straights(points: list[Point]) -> list[Point]:
    ring = [point for point, after in zip(points, points[1:] + points[:1], strict=True) if point != after]
    return [
        point for at, point in enumerate(ring) if side_of(ring[at - 1], point, ring[(at + 1) % len(ring)])
    ]


def _crosses_itself(points: list[Point]) -> bool:
    if len(points) < 4:
        return False
    runs = _Run(points, 0, len(points))
    edges = list(zip(points, points[1:] + points[:1], strict=True))
    for number, (a, b) in enumerate(edges):
        near = runs.meeting(_box_of((a, b)), ((a, b), (b, a)), number + 2)
        if any(_cross((a, b), edges[other]) for other in near):
            return True
    return False


def _cross(a: _Edge, b: _Edge) -> bool:
    return side_of(*a, b[0]) * side_of(*a, b[1]) < 0 and side_of(*b, a[0]) * side_of(*b, a[1]) < 0


def _box_of(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


class _Run:
    """A run of an outline's edges with the box round it, halved again and again so that a search is quick."""

    def __init__(self, points: list[Point], start: int, stop: int) -> None:
        self.start, self.stop = start, stop
        self.box = _box_of([*points[start:stop], points[stop % len(points)]])
        self.halves: list[_Run] = []
        if stop - start > _IN_A_LEAF:
            middle = (start + stop) // 2
            self.halves = [_Run(points, start, middle), _Run(points, middle, stop)]

    def meeting(self, box: Box, sides: Sequence[_Edge], first: int = 0) -> Iterator[int]:
        """The edges, from number `first`, that may meet the convex shape with this box and these sides."""
        waiting = [self]
        while waiting:
            run = waiting.pop()
            if run.stop > first and run._may_meet(box, sides):
                waiting += run.halves
                if not run.halves:
                    yield from range(max(first, run.start), run.stop)

    def _may_meet(self, box: Box, sides: Sequence[_Edge]) -> bool:
        left, top, right, bottom = self.box
        if left > box[2] or box[0] > right or top > box[3] or box[1] > bottom:
            return False
        for a, b in sides:
            innermost = (left if b[1] > a[1] else right), (bottom if b[0] > a[0] else top)
            if side_of(a, b, innermost) < 0:
                return False
        return True


class _Ring:
    """What is left of a clockwise outline as pieces are cut off it. Corners go by their numbers."""

    def __init__(self, points: list[Point]) -> None:
        self.points, self.size, self.first = points, len(points), 0
        self.after = [*range(1, self.size), 0]
        self.before = [self.size - 1, *range(self.size - 1)]
        self._runs = _Run(points, 0, self.size)
        self._left = Counter(points)
        self._convex = [corner for corner in range(self.size) if self._turn(corner) > 0]
        self._changed = set(range(self.size))  # the corners that may have become straight

    def cut_off_a_piece(self) -> list[Point]:
        """Takes off the first corner that holds no other, and as many after it as leave the piece convex."""
        place = bisect_left(self._convex, self.after[self.first])
        for step in range(len(self._convex)):
            piece = self._piece_at(self._convex[(place + step) % len(self._convex)])
            if len(piece) > 2:
                self.first = piece[0]
                self._remove(piece[1:-1])
                self._remove_straights()
                return [self.points[corner] for corner in piece]
        raise ValueError("its outline touches itself")

    def _piece_at(self, corner: int) -> list[int]:
        points, piece = self.points, [self.before[corner], corner]
        start, second = points[piece[0]], points[corner]
        own = {start, second}
        while len(piece) < self.size:
            previous, last, new = points[piece[-2]], points[piece[-1]], points[self.after[piece[-1]]]
            own.add(new)
            turns = side_of(previous, last, new), side_of(last, new, start), side_of(new, start, second)
            if min(turns) <= 0 or self._holds_a_corner((start, last, new), own):
                break
            piece.append(self.after[piece[-1]])
        return piece

    def _holds_a_corner(self, triangle: tuple[Point, Point, Point], own: set[Point]) -> bool:
        a, b, c = triangle
        sides = (a, b), (b, c), (c, a)
        for corner in self._runs.meeting(_box_of(triangle), sides):
            point = self.points[corner]
            if point not in own and self._left[point] and all(side_of(*each, point) >= 0 for each in sides):
                return True
        return False

    def _remove_straights(self) -> None:
        self._remove([each for each in self._changed if self.points[each] == self.points[self.after[each]]])
        straights = [each for each in self._changed if self._turn(each) == 0]
        self._changed = set()
        self._remove(straights)

    def _remove(self, corners: list[int]) -> None:
        for corner in corners:
            before, after = self.before[corner], self.after[corner]
            self.after[before], self.before[after] = after, before
            self.size -= 1
            self._left[self.points[corner]] -= 1
            if corner == self.first:
                self.first = after
            self._changed.update((before, after))
            self._changed.discard(corner)
            for each in (before, after):
                self._set_convex(each, self._turn(each) > 0)
            self._set_convex(corner, False)

    def _set_convex(self, corner: int, is_convex: bool) -> None:
        place = bisect_left(self._convex, corner)
        is_listed = self._convex[place : place + 1] == [corner]
        if is_listed and not is_convex:
            del self._convex[place]
        elif is_convex and not is_listed:
            insort(self._convex, corner)

    def _turn(self, corner: int) -> int:
        return side_of(self.points[self.before[corner]], self.points[corner], self.points[self.after[corner]])
