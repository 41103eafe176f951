"""The ground, kept in squares at the size that it is seen.

Painting and smoothing are slow, so a frame does what it can afford and shows the rest coarsely.
"""

import math
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import CM
from game.ui.kit.canvas import Canvas
from game.ui.scene.camera import Camera
from game.ui.scene.ground import Ground

_SIDE = 256  # pixels, of the map's own; fewer if that is much of the table
_LONGEST = 24 * CM
_MOST_PAINTED, _MOST_SMALL = 360, 1500  # squares kept
_MOST_AT_ONCE = 600  # squares, which take about a second to paint
_SMALL = 3  # times smaller
_PAINTING, _SMOOTHING = 2.5, 1 / 90_000  # effort for a square, and for a pixel


@dataclass(frozen=True)
class _Square:
    picture: Surface
    until: float = math.inf  # when an animated tile on it changes


class Backdrop:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.side = ground, max(8, min(_SIDE, round(_LONGEST * ground.scale)))
        self._painted: dict[tuple[int, int], _Square] = {}
        self._small: dict[tuple[int, int], _Square] = {}
        self._shown: dict[tuple[int, int], _Square] = {}
        self._whole: tuple[Surface, Surface] | None = None  # all the table, small and at full size
        self._shown_at, self._now = 0.0, 0
        self._to_come: list[tuple[int, int]] | None = None

    def tick(self, milliseconds: int) -> bool:
        """Whether an animated tile in view has changed."""
        self._now += milliseconds
        return any(square.until <= self._now for square in self._shown.values())

    def paint_all(self) -> None:
        """Paints the whole table now, so that no frame has to. Of a large one, only small squares stay."""
        places = self._places(Rect((0, 0), self.ground.board.size))
        squares, size = len(places) * (self.side / _SIDE) ** 2, self.ground.extent.size
        if self.ground.art is None or squares > _MOST_AT_ONCE:
            return
        whole = Surface(size, depth=32) if squares <= _MOST_PAINTED else None
        for place in places:
            square, area = self._paint(place), self._area(place)
            if whole:
                whole.blit(square.picture, area)
                self._painted[place] = _Square(whole.subsurface(area), square.until)
        if whole:
            self._whole = (
                pygame.transform.smoothscale(whole, [max(1, side // _SMALL) for side in size]),
                whole,
            )

    def prepare(self) -> bool:
        """Paints one square that is not in view yet, in idle time. Returns whether more are left."""
        while self._to_come and self._to_come[-1] in self._small:
            self._to_come.pop()
        if self._to_come:
            self._paint(self._to_come.pop())
        return bool(self._to_come)

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        size = camera.scale * canvas.zoom / CM / self.ground.scale  # of one of the map's pixels
        if size != self._shown_at:
            self._shown, self._shown_at = {}, size
        origin = camera.pixel((0, 0)) * canvas.zoom
        if self._whole and self._to_come is not None and not (self._shown or canvas.affords(0)):
            table = Rect(origin, Vector2(self.ground.extent.size) * size)
            _stretch(self._whole[0 if size * _SMALL < 1.3 else 1], canvas.surface, table)
            return
        places = self._places(camera.seen(CM // 8))
        middle = camera.centre * self.ground.scale / self.side - (0.5, 0.5)
        is_first, shown = self._to_come is None, {}
        left, top, side, extent = round(origin.x), round(origin.y), self.side, self.ground.extent
        for place in sorted(places, key=middle.distance_squared_to):
            square, x, y = (
                self._shown.get(place),
                round(place[0] * side * size),
                round(place[1] * side * size),
            )
            if square is None or square.until <= self._now:
                width = round(min(extent.right, (place[0] + 1) * side) * size) - x
                height = round(min(extent.bottom, (place[1] + 1) * side) * size) - y
                square = self._smoothed(canvas, place, (width, height), is_first) or square
                if square is None:
                    _stretch(
                        self._roughly(place, width), canvas.surface, Rect(left + x, top + y, width, height)
                    )
                    continue
            shown[place] = square
            canvas.surface.blit(square.picture, (left + x, top + y))
        self._shown = shown
        if is_first:
            around = self._places(camera.seen(round(16 * self.side / self.ground.scale)))
            self._to_come = sorted(around, key=middle.distance_squared_to)[: _MOST_SMALL // 2][::-1]

    def repaint(self, changed: list[Rect]) -> None:
        """Paints again the squares that some parts of the ground's picture are in."""
        for place in {*self._painted, *self._small} if changed else ():
            if self._area(place).collidelist(changed) >= 0:
                self._forget(place)

    def _forget(self, place: tuple[int, int]) -> None:
        is_seen = self._shown.pop(place, None) is not None
        self._painted.pop(place, None)
        self._small.pop(place, None)
        if is_seen or self._whole:
            square, area = self._paint(place), self._area(place)
            for whole in self._whole or ():
                part = whole.width / self.ground.extent.width
                there = Rect(Vector2(area.topleft) * part, Vector2(area.size) * part + (1, 1))
                whole.blit(
                    pygame.transform.scale(square.picture, there.size if part < 1 else area.size), there
                )

    def _best(self, place: tuple[int, int], width: int) -> _Square | None:
        small = self._small.get(place)
        return small if small and width <= small.picture.width else self._painted.get(place)

    def _smoothed(
        self, canvas: Canvas, place: tuple[int, int], size: tuple[int, int], must: bool
    ) -> _Square | None:
        """A square at the size that it is seen, if the frame can afford it."""
        best = self._best(place, size[0])
        if (best is None or best.until <= self._now) and (must or canvas.affords(_PAINTING)):
            best = self._paint(place)
        if best and (must or canvas.affords(_SMOOTHING * max(size[0] * size[1], best.picture.width**2))):
            return _Square(pygame.transform.smoothscale(best.picture, size), best.until)
        return None

    def _roughly(self, place: tuple[int, int], width: int) -> Surface:
        square = self._best(place, width) or self._small.get(place)
        return square.picture if square else self._from_the_overview(place)

    def _paint(self, place: tuple[int, int]) -> _Square:
        square = _Square(*self.ground.paint(self._area(place), self._now))
        size = [max(1, side // _SMALL) for side in square.picture.size]
        small = _Square(pygame.transform.smoothscale(square.picture, size), square.until)
        for kept, new, most in ((self._painted, square, _MOST_PAINTED), (self._small, small, _MOST_SMALL)):
            kept.pop(place, None)
            kept[place] = new
            if len(kept) * (self.side / _SIDE) ** 2 > most:
                del kept[next(iter(kept))]
        return square

    def _from_the_overview(self, place: tuple[int, int]) -> Surface:
        overview, area = self.ground.overview, self._area(place)
        part = overview.width / self.ground.extent.width
        there = Rect(Vector2(area.topleft) * part, [max(1, side * part) for side in area.size])
        return overview.subsurface(there.clamp(overview.get_rect()).clip(overview.get_rect()))

    def _area(self, place: tuple[int, int]) -> Rect:
        return Rect(place[0] * self.side, place[1] * self.side, self.side, self.side).clip(self.ground.extent)

    def _places(self, table: Rect) -> list[tuple[int, int]]:
        scale, side = self.ground.scale, self.side
        seen = Rect(Vector2(table.topleft) * scale, Vector2(table.size) * scale).clip(self.ground.extent)
        columns, rows = (
            range(seen.left // side, -(-seen.right // side)),
            range(seen.top // side, -(-seen.bottom // side)),
        )
        return [(column, row) for column in columns for row in rows]


def _stretch(picture: Surface, surface: Surface, area: Rect) -> None:
    """Stretches a picture straight onto a surface, which takes a third as long as making a stretched copy."""
    seen = area.clip(surface.get_clip())
    if not seen:
        return
    if seen != area:
        across, down = picture.width / area.width, picture.height / area.height
        corner = round((seen.x - area.x) * across), round((seen.y - area.y) * down)
        part = Rect(corner, (max(1, round(seen.width * across)), max(1, round(seen.height * down))))
        picture = picture.subsurface(part.clamp(picture.get_rect()))
    if picture.get_masks() == surface.get_masks() and picture.get_bytesize() == surface.get_bytesize():
        pygame.transform.scale(picture, seen.size, surface.subsurface(seen))
    else:
        surface.blit(pygame.transform.scale(picture, seen.size), seen)
