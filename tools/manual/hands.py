"""The real window, worked by a script at its own pace."""

from concurrent.futures import wait

import pygame
from pygame import Surface

from game.board.geometry import CM
from game.ui.app import App
from game.ui.screens.game_view import GameView
from game.ui.screens.table import Table
from game.ui.session.bot_thread import THREAD

Pixel = tuple[float, float]

_FRAME, _LONGEST = 100, 600  # milliseconds, and frames


class Hands(App):
    @property
    def table(self) -> Table:
        assert isinstance(self.screens[0], Table)
        return self.screens[0]

    def settle(self) -> None:
        """Lets the bots play and the camera come to rest, until a person is asked."""
        still = 0
        for _ in range(_LONGEST):
            wait([THREAD.submit(int)])
            self._tick(_FRAME)
            if not self.canvas.buttons or still % 10 == 0:
                self._draw()
            still = 0 if isinstance(self.screen, GameView) and self.screen.is_staging else still + 1
            if still > 25:
                break
        self._draw()

    def pixel(self, x_cm: float, y_cm: float) -> Pixel:
        x, y = self.table.camera.pixel((round(x_cm * CM), round(y_cm * CM)))
        return x * self.canvas.zoom, y * self.canvas.zoom

    def pixel_of(self, unit: str) -> Pixel:
        x, y = self.table.state.piece(unit).position
        return self.pixel(x / CM, y / CM)

    def point(self, pixel: Pixel) -> None:
        self._handle(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)))
        self.settle()

    def click(self, pixel: Pixel) -> None:
        self.point(pixel)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._handle(pygame.Event(kind, pos=pixel, button=pygame.BUTTON_LEFT))
        self.point((-20, -20))

    def press(self, label: str) -> None:
        x, y = next(each.area.center for each in self.canvas.buttons if each.label.startswith(label))
        self.click((x * self.canvas.zoom, y * self.canvas.zoom))

    def picture(self) -> Surface:
        for _ in range(_LONGEST):
            self._draw()
            if not self.canvas.is_rough:
                break
        return self.window.surface.copy()
