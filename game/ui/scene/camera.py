"""Which part of the table the window shows."""

import math
from collections.abc import Callable, Iterable

from pygame import Rect, Vector2

from game.board.geometry import CM, Point
from game.ui.kit.brush import Pixel

_CLOSEST, _FURTHEST, _OPENING = 50.8, 2.0, 12.7  # pixels a centimetre
_STEPS = 3  # to double the scale; few enough that the figures of each can be kept


class Camera:
    def __init__(self, table: Point, view: Rect) -> None:
        self.table, self.view = Vector2(table), view
        self.centre = self.table / 2
        self.scale = min(32, max(_OPENING, *self._scales_that_fit()))
        self.goal: Vector2 | None = None

    def pixel(self, point: Point | Vector2) -> Vector2:
        size, (x, y) = self.scale / CM, self.view.center
        return Vector2(x + (point[0] - self.centre.x) * size, y + (point[1] - self.centre.y) * size)

    def point(self, pixel: Pixel) -> Point:
        point = (Vector2(pixel) - self.view.center) * CM / self.scale + self.centre
        return round(point.x), round(point.y)

    def pixels(self, length: float) -> float:
        return length * self.scale / CM

    def seen(self, margin: int = 0) -> Rect:
        """The part of the table in view, and a length more."""
        near, far = self.point(self.view.topleft), self.point(self.view.bottomright)
        return Rect(near, (far[0] - near[0], far[1] - near[1])).inflate(2 * margin, 2 * margin)

    def pan(self, pixels: Pixel) -> None:
        self.jump_to(self.centre + Vector2(pixels) * CM / self.scale)

    def zoom(self, steps: int, around: Pixel) -> None:
        held = self.point(around)
        least = _stepped(min(_OPENING, max(_FURTHEST, min(self._scales_that_fit()))), math.floor)
        self.scale = _stepped(min(_CLOSEST, max(least, self.scale * 2 ** (steps / _STEPS))), round)
        self.pan(self.pixel(held) - around)

    def resize(self, view: Rect) -> None:
        self.view = view
        self.centre = self._on_table(self.centre)

    def jump_to(self, point: Point | Vector2) -> None:
        self.centre, self.goal = self._on_table(Vector2(point)), None

    def take_in(self, points: Iterable[Point], least: float = _FURTHEST) -> None:
        """Zooms to show all the points, but no further out than the scale `least`."""
        xs, ys = zip(*points, strict=True)
        spans = (max(each) - min(each) + 14 * CM for each in (xs, ys))
        fits = min(side * CM / span for side, span in zip(self.view.size, spans, strict=True))
        self.scale = min(24, max(least, fits, min(self._scales_that_fit())))
        self.jump_to(((min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2))

    def follow(self, point: Point, room: int) -> None:
        """Glide to a point, unless it is already in view with `room` around it."""
        margin = 2 * round(min(self.pixels(room), self.view.height * 0.4))
        if not self.view.inflate(-margin, -margin).collidepoint(self.pixel(point)):
            self.goal = Vector2(point)

    def glide(self, milliseconds: float) -> None:
        if self.goal is not None:
            goal = self._on_table(self.goal)
            self.centre = self.centre.lerp(goal, min(1.0, milliseconds / 110))
            if self.pixels(self.centre.distance_to(goal)) < 1:
                self.centre, self.goal = goal, None

    def _scales_that_fit(self) -> tuple[float, float]:
        return self.view.width * CM / self.table.x, self.view.height * CM / self.table.y

    def _on_table(self, centre: Vector2) -> Vector2:
        held = Vector2()
        for axis in (0, 1):
            half, length = self.view.size[axis] / 2 * CM / self.scale, self.table[axis]
            held[axis] = length / 2 if length <= 2 * half else min(length - half, max(half, centre[axis]))
        return held


def _stepped(scale: float, whole: Callable[[float], int]) -> float:
    return math.pow(2, whole(round(_STEPS * math.log2(scale), 1)) / _STEPS)
