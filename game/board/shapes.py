"""Convex shapes: bases, walls, zones and the ground that a move sweeps."""

from collections.abc import Iterable
from functools import lru_cache
from math import isqrt
from typing import Annotated

from msgspec import Meta, Struct

from game.board.geometry import Point, distance, nearest_on_segment, offset, side_of
from game.caching import cached

Box = tuple[int, int, int, int]  # left, top, right, bottom
_MOST_KEPT = 8192


class Shape(Struct, frozen=True, dict=True, cache_hash=True):
    """All that lies within `radius` of a convex outline, listed clockwise.

    One point makes a round base, two the track of a round base, four with no radius a box.
    """

    points: Annotated[tuple[Point, ...], Meta(min_length=1)]
    radius: Annotated[int, Meta(ge=0)] = 0

    @cached
    def bounds(self) -> Box:
        radius, (left, top) = self.radius, self.points[0]
        right, bottom = left, top
        for x, y in self.points:  # quicker than min and max, for so few
            if x < left:
                left = x
            elif x > right:
                right = x
            if y < top:
                top = y
            elif y > bottom:
                bottom = y
        return left - radius, top - radius, right + radius, bottom + radius

    @cached
    def centre(self) -> Point:
        left, top, right, bottom = self.bounds
        return (left + right) // 2, (top + bottom) // 2

    @cached
    def edges(self) -> tuple[tuple[Point, Point], ...]:
        return tuple(zip(self.points, self.points[1:] + self.points[:1], strict=True))


@lru_cache(maxsize=_MOST_KEPT)  # so that a base keeps its bounds while its owner changes
def circle(centre: Point, radius: int) -> Shape:
    return Shape((centre,), radius)


@lru_cache(maxsize=_MOST_KEPT)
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


def grown(area: Box, length: int) -> Box:
    return area[0] - length, area[1] - length, area[2] + length, area[3] + length


def boxes_meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def overlaps(a: Shape, b: Shape) -> bool:
    """Whether two shapes share ground. Shapes that only touch do not."""
    (left, top, right, bottom), other = a.bounds, b.bounds
    if left > other[2] or other[0] > right or top > other[3] or other[1] > bottom:
        return False
    if _outlines_cross(a, b):
        return True
    reach = a.radius + b.radius
    return reach > 0 and _squared_gap(a, b) < reach * reach


@lru_cache(maxsize=_MOST_KEPT)
def gap(a: Shape, b: Shape) -> int:
    """The distance between the nearest points of two shapes."""
    if boxes_meet(a.bounds, b.bounds) and _outlines_cross(a, b):
        return 0
    return max(0, isqrt(_squared_gap(a, b)) - a.radius - b.radius)


def crosses(shape: Shape, start: Point, end: Point) -> bool:
    """Whether a line meets a shape. Grazing counts, or one could see along the seam of two walls."""
    if shape.radius:
        return overlaps(shape, Shape((start, end)))
    (x1, y1), (x2, y2) = start, end
    sides = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in shape.points]
    if min(sides) > 0 or max(sides) < 0:
        return False
    return all(side_of(a, b, start) >= 0 or side_of(a, b, end) >= 0 for a, b in shape.edges)


def contains(shape: Shape, point: Point) -> bool:
    """Whether a point is in a shape. The outline counts, or there would be a crack between two roofs."""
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


def _squared_gap(a: Shape, b: Shape) -> int:
    """The least squared distance from a corner of one outline to an edge of the other."""
    least = (a.points[0][0] - b.points[0][0]) ** 2 + (a.points[0][1] - b.points[0][1]) ** 2
    for corners, other in ((a.points, b), (b.points, a)):
        for (x1, y1), (x2, y2) in other.edges if len(other.points) > 1 else ():
            dx, dy = x2 - x1, y2 - y1
            length = dx * dx + dy * dy
            for x, y in corners:
                px, py = x - x1, y - y1
                along = px * dx + py * dy
                if along <= 0:
                    squared = px * px + py * py
                elif along >= length:
                    squared = (x - x2) ** 2 + (y - y2) ** 2
                else:
                    squared = (dx * py - dy * px) ** 2 // length
                if squared < least:
                    least = squared
    return least
