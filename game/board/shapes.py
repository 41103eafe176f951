"""Convex shapes: bases, walls, zones and the ground that a move sweeps."""

from collections.abc import Iterable
from functools import lru_cache
from math import isqrt
from typing import Annotated

from msgspec import Meta, Struct

from game.board.geometry import Point, distance, nearest_on_segment, offset
from game.caching import cached

Box = tuple[int, int, int, int]  # left, top, right, bottom
_MOST_KEPT = 8192
_CROSSING, _APART, _WELL_APART = range(3)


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

    @cached
    def sides(self) -> list[tuple[int, int, int, int, int]]:
        """Each edge as its start, how far it runs across and down, and its squared length."""
        if len(self.points) == 1:
            return []
        sides, (x1, y1) = [], self.points[-1]
        for x2, y2 in self.points:
            dx, dy = x2 - x1, y2 - y1
            sides.append((x1, y1, dx, dy, dx * dx + dy * dy))
            x1, y1 = x2, y2
        return sides


@lru_cache(maxsize=_MOST_KEPT)  # so that a base keeps its bounds while its owner changes
def circle(centre: Point, radius: int) -> Shape:
    return Shape((centre,), radius)


@lru_cache(maxsize=_MOST_KEPT)
def box(centre: Point, heading: int, length: int, width: int) -> Shape:
    return shifted(_box_at_the_origin(heading, length // 2, width // 2), centre)


def shifted(shape: Shape, by: Point) -> Shape:
    """Its bounds are shifted with it, which is quicker than measuring them again."""
    (dx, dy), (left, top, right, bottom) = by, shape.bounds
    moved = Shape(tuple([(x + dx, y + dy) for x, y in shape.points]), shape.radius)
    moved.__dict__["bounds"] = left + dx, top + dy, right + dx, bottom + dy
    return moved


@lru_cache(maxsize=1024)
def _box_at_the_origin(heading: int, ahead: int, aside: int) -> Shape:
    corners = ((ahead, -aside), (ahead, aside), (-ahead, aside), (-ahead, -aside))
    return Shape(tuple(offset((0, 0), heading, forward, right) for forward, right in corners))


def hull(points: Iterable[Point], radius: int = 0) -> Shape:
    """The smallest convex shape round some points."""
    ordered = sorted(set(points))
    outline: list[Point] = []
    for run in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in run:
            while len(chain) > 1:
                (x1, y1), (x2, y2) = chain[-2], chain[-1]
                if (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1):  # it turns right
                    break
                chain.pop()
            chain.append((x, y))
        outline += chain[:-1]
    return Shape(tuple(outline or ordered), radius)


def box_round(a: Shape, b: Shape) -> Box:
    (left, top, right, bottom), (x1, y1, x2, y2) = a.bounds, b.bounds
    return (
        left if left < x1 else x1,
        top if top < y1 else y1,
        right if right > x2 else x2,
        bottom if bottom > y2 else y2,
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
    reach = a.radius + b.radius
    if (one_way := _parting(a, b, reach)) == _WELL_APART or (
        other_way := _parting(b, a, reach)
    ) == _WELL_APART:
        return False
    return one_way == other_way == _CROSSING or _squared_gap(a, b) < reach * reach


def is_within(a: Shape, b: Shape, length: int) -> bool:
    """Whether the `gap` is at most a length. Shapes that are far apart are told by their bounds."""
    (left, top, right, bottom), (x1, y1, x2, y2), most = a.bounds, b.bounds, length + 2
    is_near = left - x2 <= most and x1 - right <= most and top - y2 <= most and y1 - bottom <= most
    return is_near and gap(a, b) <= length


@lru_cache(maxsize=_MOST_KEPT)
def gap(a: Shape, b: Shape) -> int:
    """The distance between the nearest points of two shapes."""
    if boxes_meet(a.bounds, b.bounds) and _parting(a, b, 0) == _parting(b, a, 0) == _CROSSING:
        return 0
    return max(0, isqrt(_squared_gap(a, b)) - a.radius - b.radius)


def crosses(shape: Shape, start: Point, end: Point) -> bool:
    """Whether a line meets a shape. Grazing counts, or one could see along the seam of two walls."""
    if shape.radius:
        return overlaps(shape, Shape((start, end)))
    (x1, y1), (x2, y2) = start, end
    across, down, is_left, is_right = x2 - x1, y2 - y1, True, True
    for x, y in shape.points:
        side = across * (y - y1) - down * (x - x1)
        if side >= 0:
            is_left = False
        if side <= 0:
            is_right = False
    if is_left or is_right:
        return False
    for x, y, dx, dy, _ in shape.sides:
        if dx * (y1 - y) < dy * (x1 - x) and dx * (y2 - y) < dy * (x2 - x):
            return False
    return True


def contains(shape: Shape, point: Point) -> bool:
    """Whether a point is in a shape. The outline counts, or there would be a crack between two roofs."""
    (left, top, right, bottom), (px, py) = shape.bounds, point
    if px < left or px > right or py < top or py > bottom:
        return False
    if shape.radius:
        return crosses(shape, point, point)
    for x, y, dx, dy, _ in shape.sides:  # noqa: SIM110 - `all` takes twice as long
        if dx * (py - y) < dy * (px - x):
            return False
    return True


def encloses(shape: Shape, other: Shape) -> bool:
    """True only if it surely does: it holds the whole of the other's bounds."""
    left, top, right, bottom = other.bounds
    return all(contains(shape, (x, y)) for x in (left, right) for y in (top, bottom))


def nearest_on_outline(shape: Shape, point: Point) -> Point:
    return min((nearest_on_segment(a, b, point) for a, b in shape.edges), key=lambda p: distance(p, point))


def _parting(a: Shape, b: Shape, reach: int) -> int:
    """Whether `b`'s outline lies wholly outside one edge of `a`'s, and if so whether by `reach` or more."""
    if len(a.points) == 1:
        return _APART if len(b.points) == 1 else _CROSSING
    found = _CROSSING
    for x1, y1, dx, dy, length in a.sides:
        least = None
        for x, y in b.points:
            outside = dy * (x - x1) - dx * (y - y1)
            if outside < 0:
                break
            if least is None or outside < least:
                least = outside
        else:
            if least is not None and length and least * least >= reach * reach * length:
                return _WELL_APART
            found = _APART
    return found


def _squared_gap(a: Shape, b: Shape) -> int:
    """The least squared distance from a corner of one outline to an edge of the other."""
    least = (a.points[0][0] - b.points[0][0]) ** 2 + (a.points[0][1] - b.points[0][1]) ** 2
    for corners, other in ((a.points, b), (b.points, a)):
        for x1, y1, dx, dy, length in other.sides:
            for x, y in corners:
                px, py = x - x1, y - y1
                along = px * dx + py * dy
                if along <= 0:
                    squared = px * px + py * py
                elif along < length:
                    across = dx * py - dy * px
                    squared = across * across // length
                else:
                    squared = (px - dx) * (px - dx) + (py - dy) * (py - dy)
                if squared < least:
                    least = squared
    return least
