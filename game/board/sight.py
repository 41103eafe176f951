"""Sight lines between bases."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from game.board.geometry import Point, side_of, toward
from game.board.shapes import Shape, crosses, gap, hull
from game.board.terrain import Board, Obstacle


class Sight(Struct, frozen=True):
    start: Point
    end: Point
    low_cover: tuple[Obstacle, ...]  # what a low round would pass through
    corner: Obstacle | None  # the full cover that hides all but the target's flank


def sight_line(
    board: Board, viewer: Shape, target: Shape, vehicles: Sequence[Obstacle], over: int
) -> Sight | None:
    """The best line from one base to another, or None when full cover blocks them all.

    The viewer looks from its centre, or leans to a flank; failing that it may see the target's flank.
    It looks over low cover that is within `over` of it and nearer to it than to the target.
    """
    near = [*board.obstacles_in(hull(viewer.points + target.points, viewer.radius + target.radius).bounds)]
    near += vehicles
    walls = [obstacle for obstacle in near if obstacle.height == "full"]
    first_wall = None
    for start, end in _lines(viewer, target):
        wall = next((wall for wall in walls if crosses(wall.shape, start, end)), None)
        if wall:
            first_wall = first_wall or wall
            continue
        low_cover = tuple(
            low
            for low in near
            if low.height == "low"
            and crosses(low.shape, start, end)
            and not _looks_over(low.shape, viewer, target, over)
        )
        return Sight(start, end, low_cover, None if end == target.centre else first_wall)
    return None


def _looks_over(cover: Shape, viewer: Shape, target: Shape, over: int) -> bool:
    behind = gap(viewer, cover)
    return behind <= over and behind < gap(target, cover)


def _lines(viewer: Shape, target: Shape) -> Iterator[tuple[Point, Point]]:
    yield viewer.centre, target.centre
    for flank in _flanks(viewer, target.centre):
        yield flank, target.centre
    for flank in _flanks(target, viewer.centre):
        yield viewer.centre, flank


def _flanks(base: Shape, seen_from: Point) -> tuple[Point, Point]:
    """The leftmost and rightmost points of a base."""
    x, y = base.centre
    if base.radius:
        dx, dy = seen_from[0] - x, seen_from[1] - y
        return toward((x, y), (x - dy, y + dx), base.radius), toward((x, y), (x + dy, y - dx), base.radius)
    across = sorted(base.points, key=lambda corner: side_of(seen_from, (x, y), corner))
    return across[0], across[-1]
