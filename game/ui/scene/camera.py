"""Which part of the table the window shows."""

import math
from collections.abc import Callable, Iterable, Sequence

from pygame import Rect, Vector2

from game.board.geometry import CM, Point
from game.ui.kit.brush import Pixel

_CLOSEST, _FURTHEST, _OPENING = 50.8, 2.0, 12.7  # pixels a centimetre
_ON_FOOT = 20.2  # the opening scale where most are on foot
_QUICK, _GENTLE = 70, 210  # milliseconds in which a glide goes most of its way
_LEFT_ALONE = 1500  # milliseconds for which moves leave the camera where a player has put it
_EDGE = 26  # pixels
_STEPS = 3  # to double the scale; few enough that the figures of each can be kept


class Camera:
    def __init__(self, table: Point, view: Rect, is_close: bool = False) -> None:
        self.table, self.view = Vector2(table), view
        self.centre = self.table / 2
        self.scale = min(32, max(_ON_FOOT if is_close else _OPENING, *self._scales_that_fit()))
        self.chosen = self.scale  # by the player; it draws back from this only to show what must be seen
        self.goal: Vector2 | None = None
        self.shaken = Vector2()  # pixels
        self._goal_scale: float | None = None
        self._ease, self._left_alone = _QUICK, 0.0

    @property
    def is_nearly_there(self) -> bool:
        return self.goal is None or (
            self._goal_scale is None and self.pixels(self.centre.distance_to(self._on_table(self.goal))) < 30
        )

    def pixel(self, point: Point | Vector2) -> Vector2:
        size, (x, y) = self.scale / CM, self.view.center
        (left, top), (across, down) = self.centre, self.shaken
        return Vector2(x + across + (point[0] - left) * size, y + down + (point[1] - top) * size)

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
        self._left_alone = _LEFT_ALONE

    def zoom(self, steps: int, around: Pixel) -> None:
        held = self.point(around)
        least = _stepped(min(_OPENING, max(_FURTHEST, min(self._scales_that_fit()))), math.floor)
        self.scale = _stepped(min(_CLOSEST, max(least, self.scale * 2 ** (steps / _STEPS))), round)
        self.chosen = self.scale
        self.pan(self.pixel(held) - self.shaken - around)

    def resize(self, view: Rect) -> None:
        self.view = view
        self.centre = self._on_table(self.centre)

    def jump_to(self, point: Point | Vector2) -> None:
        self.centre, self.goal, self._goal_scale = self._on_table(Vector2(point)), None, None

    def take_in(self, points: Iterable[Point], least: float = _FURTHEST) -> None:
        """Zooms to show all the points, but no further out than the scale `least`."""
        xs, ys = zip(*points, strict=True)
        spans = (max(each) - min(each) + 14 * CM for each in (xs, ys))
        fits = min(side * CM / span for side, span in zip(self.view.size, spans, strict=True))
        self.scale = min(24, max(least, fits, min(self._scales_that_fit())))
        self.jump_to(((min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2))

    def frame(
        self, points: Sequence[Point], room: int, wanted: Iterable[Point] = (), least: float = 0
    ) -> None:
        """Glides to show some points with `room` around them, unless it does already.

        It shows each of `wanted` too, if that takes it no further out than the scale `least`.
        """
        if not points:
            return
        table = Rect((0, 0), self.table)
        first, *others = (Rect(point, (1, 1)).clamp(table).inflate(2 * room, 2 * room) for point in points)
        box = first.unionall(others).clip(table)
        for point in wanted:
            wider = box.union(Rect(point, (1, 1)).clamp(table).inflate(room, room)).clip(table)
            if self._scale_for(wider) >= min(least, self.chosen):
                box = wider
        fits = self._scale_for(box)
        best = self.chosen if fits >= self.chosen else max(_FURTHEST, _stepped(fits, math.floor))
        best = max(best, min(self.chosen, *self._scales_that_fit()))
        now = self._goal_scale or self.scale
        scale = now if best / 1.3 <= now <= max(best, fits) else best  # a small gain is not worth a zoom
        centre = self._on_table(self.centre if self.goal is None else self.goal, scale)
        seen = Rect((0, 0), Vector2(self.view.size) * CM / scale).move_to(center=centre)
        if scale != now or not seen.inflate(4, 4).contains(box):
            self.goal = Vector2(box.center)
            self._goal_scale = None if scale == self.scale else scale
        self._ease = _QUICK

    def keep_up_with(self, points: Sequence[Point], others: Iterable[Point]) -> None:
        """Drifts after a moving piece, and as many others as fit, unless a player has just moved it."""
        if not self._left_alone:
            self.frame(points, 8 * CM, others, self.chosen / 1.3)
            self._ease = _GENTLE

    def glide(self, milliseconds: float) -> None:
        self._left_alone = max(0, self._left_alone - milliseconds)
        if self.goal is None:
            self._goal_scale = None
            return
        part = 1 - math.exp(-milliseconds / self._ease)
        if self._goal_scale:
            self.scale *= (self._goal_scale / self.scale) ** (1 - math.exp(-milliseconds / _QUICK))
            if abs(self.scale / self._goal_scale - 1) < 0.012:
                self.scale, self._goal_scale = self._goal_scale, None
        goal = self._on_table(self.goal)
        self.centre = self.centre.lerp(goal, part)
        if self.pixels(self.centre.distance_to(goal)) < 1 and not self._goal_scale:
            self.centre, self.goal = goal, None

    def _scale_for(self, box: Rect) -> float:
        return min((self.view.size[axis] - _EDGE) * CM / max(1, box.size[axis]) for axis in (0, 1))

    def _scales_that_fit(self) -> tuple[float, float]:
        return self.view.width * CM / self.table.x, self.view.height * CM / self.table.y

    def _on_table(self, centre: Vector2, scale: float | None = None) -> Vector2:
        held = Vector2()
        for axis in (0, 1):
            half, length = self.view.size[axis] / 2 * CM / (scale or self.scale), self.table[axis]
            held[axis] = length / 2 if length <= 2 * half else min(length - half, max(half, centre[axis]))
        return held


def _stepped(scale: float, whole: Callable[[float], int]) -> float:
    return math.pow(2, whole(round(_STEPS * math.log2(scale), 1)) / _STEPS)
