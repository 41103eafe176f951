"""The table as the rules see it: its edges, its roads and what stands on it."""

from collections.abc import Callable, Hashable, Iterator
from itertools import product
from typing import Annotated, Any, Literal, TypeVar, TypeVarTuple

from msgspec import Meta, Struct

from game.board.geometry import CM, HEADINGS, MM, Point, offset, steps_along
from game.board.shapes import Box, Shape, contains, encloses, overlaps
from game.caching import cached

ROAD, OFF_ROAD, SAND, DEBRIS = "r", ".", "s", "d"
_BUCKET = 16 * CM
_STRIDE = 4 * MM
_MOST_KNOWN = 8192
_MOST_VARIANTS = 16
_UNKNOWN = object()
_T = TypeVar("_T")
_Given = TypeVarTuple("_Given")

Height = Literal["low", "full"]
Steps = tuple[tuple[int, int, int], ...]  # how far across, down and in all
_Positive = Annotated[int, Meta(gt=0)]


class Blast(Struct, frozen=True):
    """What a barrel, a pump or a tanker does when it is broken."""

    damage: Annotated[str, Meta(pattern=r"^[1-9][0-9]?d[1-9][0-9]?([+-][0-9]{1,2})?$")]
    radius_m: Annotated[int, Meta(gt=0, le=100)]


class Obstacle(Struct, frozen=True, cache_hash=True):
    """Something that no base can enter. Low ones are cover; full ones block sight."""

    material: str
    height: Height
    shape: Shape
    roof: bool = False  # it is a building: whatever is over it stands on its roof
    on_roof: bool = False
    id: str = ""  # by which an objective or a trigger names it; the pieces of one object share it
    name: str = ""
    blast: Blast | None = None
    hits: Annotated[int, Meta(ge=0, le=10_000)] = (
        1  # the damage past its points that breaks it; with 0, none does
    )


_Bounded = tuple[int, int, int, int, Obstacle]


class Ladder(Struct, frozen=True):
    """A way between a roof and the street, at the building's edge."""

    shape: Shape
    stairs: bool = False


class Board(Struct, frozen=True, dict=True, cache_hash=True):
    tile: tuple[_Positive, _Positive]
    ground: Annotated[tuple[Annotated[str, Meta(min_length=1)], ...], Meta(min_length=1)]  # a letter a tile
    obstacles: tuple[Obstacle, ...] = ()
    ladders: tuple[Ladder, ...] = ()

    def __post_init__(self) -> None:
        if len({len(row) for row in self.ground}) != 1:
            raise ValueError("the rows of ground differ in length")

    @cached
    def size(self) -> Point:
        return len(self.ground[0]) * self.tile[0], len(self.ground) * self.tile[1]

    @cached
    def targets(self) -> list[Obstacle]:
        """The obstacles that explode or have a name."""
        return [each for each in self.obstacles if each.blast or each.name]

    def holds(self, shape: Shape) -> bool:
        """Whether a shape lies wholly on the table."""
        left, top, right, bottom = shape.bounds
        width, depth = self.size
        return left >= 0 and top >= 0 and right <= width and bottom <= depth

    def has_room(self, shape: Shape, on_roof: bool = False) -> bool:
        """Whether a base, or the track of one, fits on the table: in the street, or on the roofs."""
        if not self.holds(shape) or self.obstacle_under(shape, on_roof):
            return False
        return not on_roof or self.roofs_hold(shape)

    def with_obstacles(self, more: tuple[Obstacle, ...]) -> "Board":
        """The same board is returned for the same obstacles, with all that it has remembered."""
        if not more:
            return self
        if more not in self._variants:
            if len(self._variants) >= _MOST_VARIANTS:
                self._variants.clear()
            self._variants[more] = Board(self.tile, self.ground, self.obstacles + more, self.ladders)
        return self._variants[more]

    def on_road(self, point: Point) -> bool:
        return self.ground_at(point) == ROAD

    def ground_at(self, point: Point) -> str:
        return self.ground[point[1] // self.tile[1]][point[0] // self.tile[0]]

    def ground_in(self, area: Box) -> set[str]:
        """The kinds of ground that lie in an area of the table."""
        (left, top, right, bottom), (width, depth) = area, self.tile
        rows = self.ground[max(0, top // depth) : bottom // depth + 1]
        return set().union(*[row[max(0, left // width) : right // width + 1] for row in rows])

    def obstacles_in(self, area: Box) -> list[Obstacle]:
        """The obstacles whose bounds meet an area, in the map's order."""
        left, top, right, bottom = area
        buckets = left // _BUCKET, top // _BUCKET, right // _BUCKET, bottom // _BUCKET
        near = self._known_near.get(buckets)
        if near is None:
            near = self._gather(area)
            if len(self._known_near) >= _MOST_KNOWN:
                self._known_near.clear()
            self._known_near[buckets] = near
        return [
            each for x1, y1, x2, y2, each in near if x1 <= right and left <= x2 and y1 <= bottom and top <= y2
        ]

    def obstacle_under(self, shape: Shape, on_roof: bool = False) -> Obstacle | None:
        for each in self.obstacles_in(shape.bounds):
            if each.on_roof == on_roof and overlaps(each.shape, shape):
                return each
        return None

    def roof_under(self, point: Point) -> Obstacle | None:
        for each in self._roofs.get((point[0] // _BUCKET, point[1] // _BUCKET), ()):
            if contains(each.shape, point):
                return each
        return None

    def roofs_hold(self, track: Shape) -> bool:
        """Whether a round base stays on the roofs, from the first point of its track to the last."""
        roof = self.roof_under(track.points[0])
        if roof is None or encloses(roof.shape, track):
            return roof is not None
        return all(
            self.roof_under(offset(point, heading, track.radius))
            for point in (track.points[-1], *steps_along(track.points[0], track.points[-1], _STRIDE))
            for heading in range(0, HEADINGS, 3)
        )

    @cached
    def known_landings(self) -> dict[tuple[Ladder, int, bool], tuple[Point, ...]]:
        """Searching for them is slow, and they never change."""
        return {}

    @cached
    def known_ground(
        self,
    ) -> dict[tuple[int, bool], tuple[dict[Point, bool], dict[Point, Steps]]]:
        """For each size of base and each level: the spots where it fits, and the steps from each."""
        return {}

    @cached
    def _variants(self) -> dict[tuple[Obstacle, ...], "Board"]:
        return {}

    def remembered(self, work_out: Callable[["Board", *_Given], _T], *given: *_Given) -> _T:
        """What a function makes of this board and some other values, worked out only once."""
        known, key = self._known, (work_out, given)
        found: _T = known.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            if len(known) >= _MOST_KNOWN:
                known.clear()
            found = known[key] = work_out(self, *given)
        return found

    @cached
    def _known(self) -> dict[Hashable, Any]:
        return {}

    @cached
    def _index(self) -> dict[Point, list[int]]:
        index: dict[Point, list[int]] = {}
        for number, obstacle in enumerate(self.obstacles):
            for bucket in self._buckets_under(obstacle.shape.bounds):
                index.setdefault(bucket, []).append(number)
        return index

    @cached
    def _roofs(self) -> dict[Point, list[Obstacle]]:
        return {
            bucket: [self.obstacles[number] for number in numbers if self.obstacles[number].roof]
            for bucket, numbers in self._index.items()
        }

    @cached
    def _known_near(self) -> dict[Box, list[_Bounded]]:
        return {}

    def _gather(self, area: Box) -> list[_Bounded]:
        found = {number for bucket in self._buckets_under(area) for number in self._index.get(bucket, ())}
        return [(*self.obstacles[number].shape.bounds, self.obstacles[number]) for number in sorted(found)]

    def _buckets_under(self, area: Box) -> Iterator[Point]:
        left, top, right, bottom = area
        columns = range(max(left, 0) // _BUCKET, min(right, self.size[0]) // _BUCKET + 1)
        rows = range(max(top, 0) // _BUCKET, min(bottom, self.size[1]) // _BUCKET + 1)
        return product(columns, rows)
