"""Points and headings. Integers only, so that every machine measures alike.

x runs east and y south, as in Tiled. Heading 0 is east and each step is 15 degrees clockwise.
"""

from collections.abc import Iterator
from math import isqrt

Point = tuple[int, int]

MM = 10
CM = 100
HEADINGS = 24
DEGREES_PER_HEADING = 15

_ONE = 1_000_000
_QUARTER = (1_000_000, 965_926, 866_025, 707_107, 500_000, 258_819, 0)
_HALF = _QUARTER[:6] + tuple(-cosine for cosine in _QUARTER[:0:-1])
_COSINES = _HALF + tuple(-cosine for cosine in _HALF)
DIRECTIONS: tuple[Point, ...] = tuple((_COSINES[h], _COSINES[h - 6]) for h in range(HEADINGS))
_QUADRANTS = {
    (east, south): [
        (heading, cos, sin)
        for heading, (cos, sin) in enumerate(DIRECTIONS)
        if (cos >= 0 if east else cos <= 0) and (sin >= 0 if south else sin <= 0)
    ]
    for east in (False, True)
    for south in (False, True)
}


def divide(numerator: int, denominator: int) -> int:
    """Divide to the nearest integer."""
    return (2 * numerator + denominator) // (2 * denominator)


def offset(point: Point, heading: int, forward: int, right: int = 0) -> Point:
    """The point that lies `forward` along a heading and `right` across it."""
    cos, sin = DIRECTIONS[heading % HEADINGS]
    return (
        point[0] + (forward * cos - right * sin + _ONE // 2) // _ONE,
        point[1] + (forward * sin + right * cos + _ONE // 2) // _ONE,
    )


def distance(a: Point, b: Point) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return isqrt(dx * dx + dy * dy)


def toward(start: Point, goal: Point, length: int) -> Point:
    """The point `length` from `start` on the line to `goal`."""
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    span = isqrt(dx * dx + dy * dy)
    if span == 0:
        return start
    return start[0] + divide(dx * length, span), start[1] + divide(dy * length, span)


def steps_along(start: Point, end: Point, step: int) -> Iterator[Point]:
    """Points at most `step` apart, both ends included."""
    yield from (toward(start, end, length) for length in range(0, distance(start, end), step))
    yield end


def lead(point: Point, origin: Point, heading: int) -> int:
    """Positive when `point` is ahead of `origin` along a heading; only comparisons are meaningful."""
    cos, sin = DIRECTIONS[heading]
    return (point[0] - origin[0]) * cos + (point[1] - origin[1]) * sin


def along_and_across(origin: Point, heading: int, point: Point) -> Point:
    """How far a point lies ahead of `origin`, and how far to its right."""
    (cos, sin), dx, dy = DIRECTIONS[heading % HEADINGS], point[0] - origin[0], point[1] - origin[1]
    return divide(dx * cos + dy * sin, _ONE), divide(dy * cos - dx * sin, _ONE)


def heading_toward(start: Point, goal: Point) -> int:
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    best, most = 0, 0
    for heading, cos, sin in _QUADRANTS[dx >= 0, dy >= 0]:
        if dx * cos + dy * sin > most:
            best, most = heading, dx * cos + dy * sin
    return best


def degrees_between(a: int, b: int) -> int:
    """The angle between two headings, 0 to 180."""
    steps = (a - b) % HEADINGS
    return min(steps, HEADINGS - steps) * DEGREES_PER_HEADING


def within_angle(origin: Point, a: Point, b: Point, steps: int) -> bool:
    """Whether two points, seen from `origin`, lie at most `steps` (up to 6) of 15 degrees apart."""
    along = (a[0] - origin[0]) * (b[0] - origin[0]) + (a[1] - origin[1]) * (b[1] - origin[1])
    cos, sin = DIRECTIONS[steps]
    return abs(side_of(origin, a, b)) * cos <= along * sin


def side_of(start: Point, end: Point, point: Point) -> int:
    """Positive when `point` is to the right of the line from `start` to `end`, 0 when on it."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def nearest_on_segment(start: Point, end: Point, point: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    if along <= 0:
        return start
    length = dx * dx + dy * dy
    if along >= length:
        return end
    return start[0] + divide(dx * along, length), start[1] + divide(dy * along, length)


def from_metres(metres: int) -> int:
    """At the table's own scale, on which a move of 8 cm is 6 m."""
    return metres * 8 * CM // 6


def centimetres(length: int) -> str:
    """A length as a player reads it off the tape."""
    return f"{length / CM:.1f} cm"
