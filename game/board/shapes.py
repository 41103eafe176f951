"""Convex shapes: bases, walls, zones and the ground that a move sweeps."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import isqrt
from typing import Annotated

from msgspec import Meta, Struct

from game.board.geometry import Point, distance, nearest_on_segment, offset, side_of

Box = tuple[int, int, int, int]  # left, top, right, bottom


class Shape(Struct, frozen=True, dict=True):
    """All that lies within `radius` of a convex outline, listed clockwise.

    One point makes a round base, two the track of a round base, four with no radius a box.
    """

    points: Annotated[tuple[Point, ...], Meta(min_length=1)]
    radius: Annotated[int, Meta(ge=0)] = 0

    @cached_property
    def bounds(self) -> Box:
        xs, ys = zip(*self.points, strict=True)
        return min(xs) - self.radius, min(ys) - self.radius, max(xs) + self.radius, max(ys) + self.radius

    @cached_property
    def centre(self) -> Point:
        left, top, right, bottom = self.bounds
        return (left + right) // 2, (top + bottom) // 2

    @cached_property
    def edges(self) -> tuple[tuple[Point, Point], ...]:
        return tuple(zip(self.points, self.points[1:] + self.points[:1], strict=True))


def circle(centre: Point, radius: int) -> Shape:
    return Shape((centre,), radius)


def box(centre: Point, heading: int, length: int, width: int) -> Shape:
    ahead, aside = length // 2, width // 2
    corners = ((ahead, -aside), (ahead, aside), (-ahead, aside), (-ahead, -aside))
    return Shape(tuple(offset(centre, heading, forward, right) for forward, right in corners))


def hull(points: Iterable[Point], radius: int = 0) -> Shape:
    """The smallest convex shape round some points."""
    ordered = sorted(set(points))
    outline: list[Point] = []
    for run in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in run:
            while len(chain) > 1 and side_of(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        outline += chain[:-1]
    return Shape(tuple(outline or ordered), radius)


def box_round(a: Shape, b: Shape) -> Box:
    first, second = a.bounds, b.bounds
    return (
        min(first[0], second[0]),
        min(first[1], second[1]),
        max(first[2], second[2]),
        max(first[3], second[3]),
    )


def boxes_meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def overlaps(a: Shape, b: Shape) -> bool:
    """Whether two shapes share ground. Shapes that only touch do not."""
    if not boxes_meet(a.bounds, b.bounds):
        return False
    if _outlines_cross(a, b):
        return True
    reach = a.radius + b.radius
    return reach > 0 and min(_squared_gaps(a, b)) < reach * reach


def gap(a: Shape, b: Shape) -> int:
    """The distance between the nearest points of two shapes."""
    if boxes_meet(a.bounds, b.bounds) and _outlines_cross(a, b):
        return 0
    return max(0, isqrt(min(_squared_gaps(a, b))) - a.radius - b.radius)


def crosses(shape: Shape, start: Point, end: Point) -> bool:
    """Whether a line meets a shape. Grazing counts, or one could see along the seam of two walls."""
    if shape.radius:
        return overlaps(shape, Shape((start, end)))
    sides = [side_of(start, end, point) for point in shape.points]
    if min(sides) > 0 or max(sides) < 0:
        return False
    return all(side_of(a, b, start) >= 0 or side_of(a, b, end) >= 0 for a, b in shape.edges)


def contains(shape: Shape, point: Point) -> bool:
    """The outline counts, or there would be a crack between two roofs."""
    return boxes_meet(shape.bounds, point + point) and crosses(shape, point, point)


def encloses(shape: Shape, other: Shape) -> bool:
    """True only if it surely does: it holds the whole of the other's bounds."""
    left, top, right, bottom = other.bounds
    return all(contains(shape, (x, y)) for x in (left, right) for y in (top, bottom))


def nearest_on_outline(shape: Shape, point: Point) -> Point:
    return min((nearest_on_segment(a, b, point) for a, b in shape.edges), key=lambda p: distance(p, point))


def _outlines_cross(a: Shape, b: Shape) -> bool:
    return not (_has_parting_edge(a, b) or _has_parting_edge(b, a))


def _has_parting_edge(a: Shape, b: Shape) -> bool:
    """Whether `b` lies wholly outside one edge of `a`."""
    if len(a.points) == 1:
        return len(b.points) == 1
    for (x1, y1), (x2, y2) in a.edges:
        dx, dy = x2 - x1, y2 - y1
        for x, y in b.points:
            if dx * (y - y1) > dy * (x - x1):
                break
        else:
            return True
    return False


def _squared_gaps(a: Shape, b: Shape) -> Iterator[int]:
    """The squared distance from each corner of one outline to each edge of the other."""
    for corners, edges in ((a.points, b.edges), (b.points, a.edges)):
        for (x1, y1), (x2, y2) in edges:
            dx, dy = x2 - x1, y2 - y1
            length = dx * dx + dy * dy
            for x, y in corners:
                px, py = x - x1, y - y1
                along = px * dx + py * dy
                if along <= 0:
                    yield px * px + py * py
                elif along >= length:
                    yield (x - x2) ** 2 + (y - y2) ** 2
                else:
                    yield (dx * py - dy * px) ** 2 // length
