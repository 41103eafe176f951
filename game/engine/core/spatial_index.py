"""Who is where, by squares of the table, so that a rule need look only at what is near."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import CM, Point
from game.board.shapes import Box
from game.rules.units import Unit

_SIDE = 24 * CM

_Member = tuple[int, str]  # its place in the order of deployment, and its id


class SpatialIndex(Struct, frozen=True):
    margin: int  # how far a base can reach from its centre
    squares: Mapping[Point, tuple[_Member, ...]] = {}
    members: int = 0

    @classmethod
    def of(cls, margin: int, units: Collection[Unit]) -> "SpatialIndex":
        squares: dict[Point, list[_Member]] = {}
        for place, unit in enumerate(units):
            squares.setdefault(_square(unit.position), []).append((place, unit.id))
        return cls(margin, {square: tuple(there) for square, there in squares.items()}, len(units))

    def joined(self, key: str, at: Point) -> "SpatialIndex":
        square = _square(at)
        there = (*self.squares.get(square, ()), (self.members, key))
        return replace(self, squares={**self.squares, square: there}, members=self.members + 1)

    def moved(self, key: str, start: Point, end: Point) -> "SpatialIndex":
        old, new = _square(start), _square(end)
        if old == new:
            return self
        (member,) = (each for each in self.squares[old] if each[1] == key)
        left = tuple(each for each in self.squares[old] if each is not member)
        return replace(self, squares={**self.squares, old: left, new: (*self.squares.get(new, ()), member)})

    def near(self, area: Box) -> Iterator[str]:
        """All whose base may meet an area, and some more; in order of deployment."""
        margin, squares = self.margin, self.squares
        columns, rows = (
            range((area[n] - margin) // _SIDE, (area[n + 2] + margin) // _SIDE + 1) for n in (0, 1)
        )
        if len(columns) * len(rows) > len(squares):
            found = [
                each for (x, y), there in squares.items() if x in columns and y in rows for each in there
            ]
        else:
            found = [each for square in product(columns, rows) for each in squares.get(square, ())]
        return (key for _, key in sorted(found))


def _square(point: Point) -> Point:
    return point[0] // _SIDE, point[1] // _SIDE
