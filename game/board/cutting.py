"""Cutting a gap through a wall."""

from collections.abc import Iterable, Sequence

from game.board.geometry import MM, Point, distance, divide, side_of, toward
from game.board.shapes import Shape, hull

_LEAST_PIECE = 5 * MM


def long_side(shape: Shape) -> tuple[Point, Point]:
    return max(shape.edges, key=lambda edge: distance(*edge))


def shared_corners(shape: Shape, ground: Iterable[Shape]) -> list[Point]:
    """The corners of the parts of a polygon that lie under some others."""
    corners: list[Point] = []
    for other in ground:
        part = list(shape.points)
        for start, end in other.edges:
            part = _right_of(part, start, end)
        corners += part
    return corners


def crossing_point(wall: Shape, start: Point, end: Point) -> Point:
    """Where a line crosses the length of a wall; its middle, if the two run side by side."""
    a, b = long_side(wall)
    from_a, from_b = side_of(start, end, a), side_of(start, end, b)
    return _between(a, b, from_a, from_b) if from_a * from_b < 0 else wall.centre


def cut(wall: Shape, at: Sequence[Point], margin: int) -> tuple[Shape, list[Shape]]:
    """The gap, and what stands on either side, when a polygon is cut across where some points lie.

    The gap reaches `margin` beyond the points, and takes with it any end that is too short to stand.
    """
    start, end = long_side(wall)
    length = max(1, distance(start, end))

    def along(point: Point) -> int:
        return (
            (point[0] - start[0]) * (end[0] - start[0]) + (point[1] - start[1]) * (end[1] - start[1])
        ) // length

    gap, remains = list(wall.points), []
    first, last = min(map(along, at)) - margin, max(map(along, at)) + margin
    for place, way in ((first, 1), (last, -1)):
        if max(way * (place - along(corner)) for corner in wall.points) >= _LEAST_PIECE:
            here = toward(start, end, place)
            across = here[0] - way * (end[1] - start[1]), here[1] + way * (end[0] - start[0])
            remains.append(hull(_right_of(wall.points, here, across)))
            gap = _right_of(gap, across, here)
    return hull(gap or wall.points), [each for each in remains if len(each.points) >= 3]


def _right_of(outline: Sequence[Point], start: Point, end: Point) -> list[Point]:
    """The part of a convex outline that is on or to the right of a line."""
    kept: list[Point] = []
    for a, b in zip(outline, (*outline[1:], *outline[:1]), strict=True):
        from_a, from_b = side_of(start, end, a), side_of(start, end, b)
        if from_a >= 0:
            kept.append(a)
        if from_a * from_b < 0:
            kept.append(_between(a, b, from_a, from_b))
    return kept


def _between(a: Point, b: Point, from_a: int, from_b: int) -> Point:
    part, whole = abs(from_a), abs(from_a) + abs(from_b)
    return a[0] + divide((b[0] - a[0]) * part, whole), a[1] + divide((b[1] - a[1]) * part, whole)
