"""The whole table in small, for when the view shows only a part."""

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import Point
from game.engine.queries import State
from game.ui.kit import theme
from game.ui.kit.cached_panel import CachedPanel
from game.ui.kit.canvas import Canvas
from game.ui.scene.camera import Camera
from game.ui.scene.ground import Ground

_ROOM = 230, 104
_NEEDED_UNDER = 0.55  # of the table in view


class Minimap:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.area = ground, Rect()
        self._picture, self._panel = Surface((0, 0)), CachedPanel()

    def lay_out(self, camera: Camera, clear_of: Point | None) -> None:
        table = Rect((0, 0), camera.table)
        seen = camera.seen().clip(table)
        if seen.width * seen.height > _NEEDED_UNDER * table.width * table.height:
            self.area = Rect()
            return
        inside, size = camera.view.inflate(-20, -20), table.fit((0, 0), _ROOM).size
        self.area = Rect((0, 0), [max(8, side) for side in size]).move_to(bottomright=inside.bottomright)
        if clear_of and self.area.inflate(120, 120).collidepoint(camera.pixel(clear_of)):
            self.area.left = inside.left

    def point(self, pixel: tuple[float, float]) -> Vector2:
        size = self.ground.board.size
        return Vector2([(pixel[n] - self.area[n]) * size[n] / max(1, self.area.size[n]) for n in (0, 1)])

    def draw(self, canvas: Canvas, camera: Camera, state: State) -> None:
        if not self.area:
            return
        frame = self.area.inflate(6, 6)
        self._panel.draw(canvas, frame, state, lambda: self._draw_table(canvas, frame, state))
        seen = camera.seen()
        canvas.box(self._box(*seen.topleft, *seen.bottomright).clip(self.area), None, theme.TEXT, 0)

    def _draw_table(self, canvas: Canvas, frame: Rect, state: State) -> None:
        if self._picture.size != (size := canvas.on_screen(self.area).size):
            self._picture = pygame.transform.smoothscale(self.ground.overview, size)
        canvas.box(frame, theme.VOID, theme.RULE, radius=0)
        canvas.place(self._picture, self.area.topleft)
        with canvas.within(self.area):
            for zone in (zone for objective in state.scenario.objectives for zone in objective.zones):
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
