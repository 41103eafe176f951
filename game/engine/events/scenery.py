"""Scenery that breaks."""

from typing import Literal

from game.board.geometry import Point
from game.board.shapes import Shape
from game.board.terrain import Obstacle
from game.engine.events.base import Event
from game.rules.firing import Band
from game.rules.rolls import Rolled

Breaker = Literal["vehicle", "blast", "shot", "trigger"]


class SceneryShot(Event, frozen=True):
    """`faces` are the damage dice, if it hit."""

    unit: str
    at: Point
    weapon: str
    band: Band
    rolled: Rolled
    needed: int
    hit: bool
    faces: tuple[int, ...]


class SceneryDamaged(Event, frozen=True):
    obstacle: Obstacle
    damage: int


class Broke(Event, frozen=True):
    """The `obstacle` is gone but for its `remains`, and there is rubble in the `gap`."""

    obstacle: Obstacle
    cause: Breaker
    gap: Shape
    remains: tuple[Shape, ...] = ()
