"""Sight lines between bases, in the street and on the roofs."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import Point, distance, side_of, toward
from game.board.shapes import Shape, box_round, crosses, gap
from game.board.terrain import Board, Height, Obstacle
from game.caching import cached


class Sight(Struct, frozen=True):
    start: Point
    end: Point
    low_cover: tuple[Obstacle, ...] = ()  # what a low round would pass through
    corner: Obstacle | None = None  # the full cover that hides all but the target's flank
    walls: tuple[Obstacle, ...] = ()  # what every round would pass through; the line is blind


class Outlook:
    """What lies between two bases.

    The viewer looks over low cover that is within `over` of it and nearer to it than to the target.
    A line between a roof and the street clears whatever stands in the street for `brink` from its high end.
    """

    def __init__(
        self, board: Board, viewer: Shape, target: Shape, vehicles: Sequence[Obstacle], over: int, brink: int
    ) -> None:
        self.viewer, self.target, self.over, self.brink = viewer, target, over, brink
        self.viewers_roof = board.roof_under(viewer.centre)
        self.targets_roof = board.roof_under(target.centre)
        self.near: dict[Height, list[Obstacle]] = {"low": [], "full": []}
        for each in (*board.obstacles_in(box_round(viewer, target)), *vehicles):
            self.near[each.height].append(each)

    @cached
    def clear_line(self) -> Sight | None:
        """From the viewer's centre, or leaning to a flank; failing that, to the target's flank."""
        first_wall = None
        for start, end in _lines(self.viewer, self.target):
            if self.near["full"] and (wall := next(self._crossed("full", start, end), None)):
                first_wall = first_wall or wall
                continue
            corner = None if end == self.target.centre else first_wall
            return Sight(start, end, self._low_cover(start, end), corner)
        return None

    @cached
    def straight_line(self) -> Sight | None:
        """Centre to centre, through any walls. Nothing passes through a building."""
        start, end = self.viewer.centre, self.target.centre
        walls = tuple(self._crossed("full", start, end))
        if any(wall.roof for wall in walls):
            return None
        return Sight(start, end, self._low_cover(start, end), walls=walls)

    def _low_cover(self, start: Point, end: Point) -> tuple[Obstacle, ...]:
        if not self.targets_roof and (self.viewers_roof or not self.near["low"]):
            return ()
        crossed = tuple([low for low in self._crossed("low", start, end) if not self._looks_over(low.shape)])
        if self.targets_roof and not self.viewers_roof:
            parapet = replace(self.targets_roof, height="low")
            return parapet, *(low for low in crossed if low.on_roof)
        return crossed

    def _crossed(self, height: Height, start: Point, end: Point) -> Iterator[Obstacle]:
        if bool(self.viewers_roof) == bool(self.targets_roof):
            stretches = {bool(self.viewers_roof): (start, end)}
        else:
            high, low = (start, end) if self.viewers_roof else (end, start)
            edge = toward(high, low, min(self.brink, distance(high, low)))
            stretches = {True: (high, edge), False: (edge, low)}
        for obstacle in self.near[height]:
            stretch = stretches.get(obstacle.on_roof)
            if stretch and crosses(obstacle.shape, stretch[0], stretch[1]):
                yield obstacle

    def _looks_over(self, cover: Shape) -> bool:
        behind = gap(self.viewer, cover)
        return behind <= self.over and behind < gap(self.target, cover)


def outlook_on(
    board: Board, viewer: Shape, target: Shape, vehicles: tuple[Obstacle, ...], over: int, brink: int
) -> Outlook:
    """Kept, since most figures stand still from one decision to the next."""
    return board.remembered(Outlook, viewer, target, vehicles, over, brink)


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
