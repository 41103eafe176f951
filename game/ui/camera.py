"""Which part of the table the window shows."""

from pygame import Rect, Vector2

from game.board.geometry import CM, Point
from game.ui.canvas import Pixel

_CLOSEST, _FURTHEST, _OPENING = 48.0, 3.0, 13.0  # pixels a centimetre
_ZOOM_STEP = 1.25


class Camera:
    def __init__(self, table: Point, view: Rect) -> None:
        self.table, self.view = Vector2(table), view
        self.centre = self.table / 2
        self.scale = min(_CLOSEST * 2 / 3, max(_OPENING, *self._scales_that_fit()))
        self.goal: Vector2 | None = None

    def pixel(self, point: Point | Vector2) -> Vector2:
        # The origin is rounded once, so that tiles and figures never slide against each other.
        origin = Vector2(self.view.center) - self.centre * self.scale / CM
        return Vector2(round(origin.x), round(origin.y)) + Vector2(point) * self.scale / CM

    def point(self, pixel: Pixel) -> Point:
        point = (Vector2(pixel) - self.pixel((0, 0))) * CM / self.scale
        return round(point.x), round(point.y)

    def pixels(self, length: float) -> float:
        return length * self.scale / CM

    def pan(self, pixels: Pixel) -> None:
        self.goal = None
        self.centre = self._on_table(self.centre + Vector2(pixels) * CM / self.scale)

    def zoom(self, steps: float, around: Pixel) -> None:
        held = self.point(around)
        least = min(_OPENING, max(_FURTHEST, min(self._scales_that_fit())))
        self.scale = min(_CLOSEST, max(least, self.scale * _ZOOM_STEP**steps))
        shift = self.pixel(held) - around
        self.pan((shift.x, shift.y))

    def resize(self, view: Rect) -> None:
        self.view = view
        self.centre = self._on_table(self.centre)

    def jump_to(self, point: Point) -> None:
        self.centre, self.goal = self._on_table(Vector2(point)), None

    def follow(self, point: Point, room: int) -> None:
        """Glide to a point, unless it is already in view with `room` around it."""
        margin = 2 * round(self.pixels(room))
        if not self.view.inflate(-margin, -margin).collidepoint(self.pixel(point)):
            self.goal = Vector2(point)

    def glide(self, milliseconds: int) -> None:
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
