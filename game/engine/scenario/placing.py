"""Moving what is on a piece to where the piece lies on the table."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.board.geometry import HEADINGS, Point
from game.board.shapes import Box, Shape
from game.engine.scenario.model import LaidPiece
from game.engine.scenario.pieces import Joint

_T = TypeVar("_T")
_Number = TypeVar("_Number", int, float)


def turned(laid: LaidPiece, x: _Number, y: _Number) -> tuple[_Number, _Number]:
    """A point mirrored and turned about the piece's own top left corner."""
    if laid.mirrored:
        y = -y
    for _ in range(laid.quarters):
        x, y = -y, x
    return x, y


def point_on(laid: LaidPiece, point: Point) -> Point:
    x, y = turned(laid, *point)
    return laid.origin[0] + x, laid.origin[1] + y


def box_on(laid: LaidPiece, size: Point) -> Box:
    """The ground that a piece of that size covers."""
    (x1, y1), (x2, y2) = laid.origin, point_on(laid, size)
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def joint_on(laid: LaidPiece, joint: Joint) -> Joint:
    way = -joint.way if laid.mirrored else joint.way
    return Joint(point_on(laid, joint.position), (way + laid.quarters) % 4, joint.width)


def shape_on(laid: LaidPiece, shape: Shape) -> Shape:
    points = tuple(point_on(laid, point) for point in shape.points)
    return Shape(points[::-1] if laid.mirrored else points, shape.radius)


def rows_on(laid: LaidPiece, rows: Sequence[Sequence[_T]]) -> Sequence[Sequence[_T]]:
    """A piece's rows of cells, from the top left corner of its place on the table."""
    if laid.mirrored:
        rows = rows[::-1]
    for _ in range(laid.quarters):
        rows = list(zip(*rows[::-1], strict=True))
    return rows


def moved(laid: LaidPiece, thing: _T) -> _T:
    """Any part of a scenario, with each shape, `position` and `heading` in it moved."""
    changed: Any = thing
    if isinstance(thing, Shape):
        changed = shape_on(laid, thing)
    elif isinstance(thing, tuple):
        changed = tuple(moved(laid, each) for each in thing)
    elif isinstance(thing, Struct):
        changed = replace(thing, **{name: _field(laid, name, value) for name, value in asdict(thing).items()})
    found: _T = changed
    return found


def _field(laid: LaidPiece, name: str, value: Any) -> Any:
    if name == "position":
        return point_on(laid, value)
    if name == "heading":
        return ((-value if laid.mirrored else value) + laid.quarters * HEADINGS // 4) % HEADINGS
    return moved(laid, value)
