"""The whole table in small, for when the view shows only a part."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import Point
from game.engine.queries import State, open_objectives
from game.ui.kit import theme
from game.ui.kit.cached_panel import CachedPanel, Same
from game.ui.kit.canvas import Canvas
from game.ui.scene.camera import Camera
from game.ui.scene.ground import Ground

_ROOM, _CLEARANCE = (180, 80), 150
_NEEDED_UNDER = 0.4  # of the table in view


class Minimap:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.area, self._corner = ground, Rect(), 0
        self._picture, self._panel = Surface((0, 0)), CachedPanel()

    def lay_out(self, camera: Camera, clear_of: Sequence[Point]) -> None:
        table = Rect((0, 0), camera.table)
        seen = camera.seen().clip(table)
        if seen.width * seen.height > _NEEDED_UNDER * table.width * table.height:
            self.area = Rect()
            return
        inside, size = camera.view.inflate(-20, -20), table.fit((0, 0), _ROOM).size
        self.area = Rect((0, 0), [max(8, side) for side in size]).move_to(bottomright=inside.bottomright)
        pixels = [camera.pixel(point) for point in clear_of]
        corners = [self.area, self.area.move_to(left=inside.left), self.area.move_to(top=inside.top)]
        free = [
            number
            for number, corner in enumerate(corners)
            if not any(corner.inflate(_CLEARANCE, _CLEARANCE).collidepoint(pixel) for pixel in pixels)
        ]
        if free and self._corner not in free:  # it stays where it is for as long as it can
            self._corner = free[0]
        self.area = corners[self._corner] if free else Rect()

    def beside(self, room: Rect, at_top: bool) -> Rect:
        """The part of `room` in which something that is put at its top, or its foot, leaves this in sight."""
        if not self.area or (self.area.centery < room.centery) != at_top:
            return room
        if self.area.centerx < room.centerx:
            return room.clip(room.move_to(left=self.area.right + 10))
        return room.clip(room.move_to(right=self.area.left - 10))

    def point(self, pixel: tuple[float, float]) -> Vector2:
        size = self.ground.board.size
        return Vector2([(pixel[n] - self.area[n]) * size[n] / max(1, self.area.size[n]) for n in (0, 1)])

    def draw(self, canvas: Canvas, camera: Camera, state: State) -> None:
        if not self.area:
            return
        frame = self.area.inflate(6, 6)
        self._panel.draw(canvas, frame, Same(state), lambda: self._draw_table(canvas, frame, state))
        seen = camera.seen()
        canvas.box(self._box(*seen.topleft, *seen.bottomright).clip(self.area), None, theme.TEXT, 0)

    def _draw_table(self, canvas: Canvas, frame: Rect, state: State) -> None:
        if self._picture.size != (size := canvas.on_screen(self.area).size):
            self._picture = pygame.transform.smoothscale(self.ground.overview, size)
        canvas.box(frame, theme.VOID, theme.RULE, radius=0)
        canvas.place(self._picture, self.area.topleft)
        with canvas.within(self.area):
            for zone in (zone for _, objective in open_objectives(state) for zone in objective.zones):
                canvas.box(self._box(*zone.bounds), None, theme.GOLD, 0)
            for unit in filter(state.in_action, state.units):
                there = self._box(*unit.position, *unit.position).topleft
                canvas.emblem(canvas.styles.emblem(unit.side), there, 3, canvas.styles.colour(unit.side))

    def _box(self, left: int, top: int, right: int, bottom: int) -> Rect:
        across, down = (self.area.size[n] / self.ground.board.size[n] for n in (0, 1))
        return Rect(
            self.area.x + left * across,
            self.area.y + top * down,
            (right - left) * across,
            (bottom - top) * down,
        )
