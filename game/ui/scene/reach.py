"""The ground that a pedestrian can get to in one move, round whatever is in the way."""

import pygame
from pygame import Surface, Vector2

from game.board.geometry import CM, side_of
from game.board.paths import Footing
from game.board.shapes import Shape
from game.ui.kit import theme
from game.ui.kit.brush import fill_shape
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera

_FINE = 24 / CM  # pixels to a length
_ON, _OFF = (255, 255, 255), (0, 0, 0)


class Reach:
    def __init__(self, footing: Footing) -> None:
        self.footing, side = footing, 2 * round(footing.reach * _FINE) + 8
        self._corner = Vector2(footing.start) - Vector2(side / 2 / _FINE)
        self.mask = self._lit(side)
        self._flat: Surface | None = None
        self._picture, self._is_fine = Surface((0, 0)), False

    def holds(self, point: tuple[int, int]) -> bool:
        x, y = self._pixel(point)
        return self.mask.get_rect().collidepoint(x, y) and bool(self.mask.get_at((int(x), int(y))))

    def draw(self, canvas: Canvas, camera: Camera, colour: Colour) -> None:
        side = canvas.pixels(camera.pixels(self.mask.get_size()[0] / _FINE))
        self._flat = self._flat or self._coloured(colour)
        if self._picture.width != side or not self._is_fine:
            self._is_fine = canvas.affords(side * side / 150_000)
            if self._is_fine or self._picture.width != side:
                resize = pygame.transform.smoothscale if self._is_fine else pygame.transform.scale
                self._picture = resize(self._flat, (side, side))
        canvas.place(self._picture, camera.pixel(self.footing.start), "center")

    def _coloured(self, colour: Colour) -> Surface:
        flat, inner, rim = (
            self.mask.to_surface(setcolor=(*colour, 58), unsetcolor=(*colour, 0)),
            self.mask,
            self.mask.copy(),
        )
        for shift in ((3, 0), (-3, 0), (0, 3), (0, -3)):
            inner = inner.overlap_mask(self.mask, shift)
        rim.erase(inner, (0, 0))
        return rim.to_surface(flat, setcolor=(*theme.mix(colour, theme.TEXT, 0.35), 255), unsetcolor=None)

    def _lit(self, side: int) -> pygame.Mask:
        """The mask of the ground in reach: what each turning point sees, as far as the move left."""
        footing, rings = self.footing, list(self.footing.rings())
        whole, lamp = Surface((side, side), depth=32), Surface((side, side), depth=32)
        for here, left in footing.turning_points():
            centre = self._pixel(here)
            lit = pygame.draw.circle(lamp, _ON, centre, left * _FINE)
            lamp.set_clip(lit)
            for ring in rings:
                for a, b in (edge for edge in ring.edges if side_of(*edge, here) > 0):  # its far side
                    near = [self._pixel(a), self._pixel(b)]
                    ways = [near[1], near[0].lerp(near[1], 0.5), near[0]]
                    pygame.draw.polygon(
                        lamp, _OFF, [*near, *(each.move_towards(centre, -2 * side) for each in ways)]
                    )
            whole.blit(lamp, lit, lit, pygame.BLEND_RGB_MAX)
            lamp.fill(_OFF)
            lamp.set_clip(None)
        for ring in rings:
            fill_shape(whole, [*map(self._pixel, ring.points)], 0, _OFF)
        inset, (width, height) = footing.radius, footing.board.size
        table = [
            (inset, inset),
            (width - inset, inset),
            (width - inset, height - inset),
            (inset, height - inset),
        ]
        for shape in footing.roofs if footing.on_roof else [Shape(tuple(table))]:
            fill_shape(lamp, [*map(self._pixel, shape.points)], shape.radius * _FINE, _ON)
        whole.blit(lamp, special_flags=pygame.BLEND_RGB_MIN)
        return pygame.mask.from_threshold(whole, _ON, (2, 2, 2))

    def _pixel(self, point: tuple[int, int]) -> Vector2:
        return (Vector2(point) - self._corner) * _FINE
