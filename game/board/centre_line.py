"""Places on a road, measured along its centre line and to the right of it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from game.board.geometry import Point, distance, divide, nearest_on_segment, side_of


@lru_cache(maxsize=1024)
def place_on_the_road(line: tuple[Point, ...], point: Point) -> Point:
    """How far along a centre line a point lies, and how far to its right."""
    nearest = ((nearest_on_segment(a, b, point), a, b, start) for a, b, start in _legs(line))
    spot, a, b, before = min(nearest, key=lambda each: distance(each[0], point))
    aside = distance(spot, point)
    return before + distance(a, spot), aside if side_of(a, b, point) >= 0 else -aside


def point_on_the_road(line: tuple[Point, ...], along: int, right: int = 0) -> Point:
    """The point at such a place. A place beyond an end of the line is taken to be at that end."""
    legs = [leg for leg in _legs(line) if leg[0] != leg[1]]
    if not legs:
        return line[0]
    a, b, before = next((leg for leg in reversed(legs) if leg[2] <= along), legs[0])
    length, across, down = distance(a, b), b[0] - a[0], b[1] - a[1]
    ahead = max(0, min(length, along - before))
    return a[0] + divide(across * ahead - down * right, length), a[1] + divide(
        down * ahead + across * right, length
    )


def _legs(line: tuple[Point, ...]) -> Iterator[tuple[Point, Point, int]]:
    """The ends of each, and how far along the line it starts."""
    starts = accumulate((distance(a, b) for a, b in pairwise(line)), initial=0)
    return ((a, b, start) for (a, b), start in zip(pairwise(line), starts, strict=False))
