"""The window and its event loop."""

import os
import sys

import pygame

from game.errors import BlacktopError
from game.ui import theme
from game.ui.canvas import Button, Canvas
from game.ui.figures import figure
from game.ui.menu import Menu
from game.ui.screen import Screen
from game.ui.sitting import Sitting
from game.ui.table import Table

SMALLEST, USUAL, LARGEST = (320, 200), (1280, 720), (7680, 4320)
_LAYOUT = (1024, 640)  # a smaller window shows this, shrunk
_FRAMES_A_SECOND = 60
_LONGEST_TICK = 100  # milliseconds
_NO_DISPLAY = (
    "there is no display to open a window on ({}). "
    "These need none: blacktop list, blacktop odds, blacktop sim NAME, blacktop replay RECORD"
)


class App:
    def __init__(self, size: tuple[int, int] | None = None, sitting: Sitting | None = None) -> None:
        _open_window(size or USUAL)
        self.pointer = (-1, -1)
        self.canvas = Canvas(_page(), self.pointer)
        self.screen = Screen()
        self._held: Button | None = None
        self.show(sitting)

    def show(self, sitting: Sitting | None) -> None:
        """Go to a table, or with None to the menu."""
        screen = Table(sitting, _page().size, self.show) if sitting else Menu(self.show)
        self._report_record()
        if isinstance(screen, Table) and isinstance(self.screen, Table) and screen.sitting.watch:
            screen.take_over_from(self.screen)
        self.screen = screen
        pygame.display.set_caption(f"Blacktop: {sitting.match.scenario.title}" if sitting else "Blacktop")
        for notice in sitting.notices if sitting else ():
            print(f"blacktop: {notice}", file=sys.stderr)

    def run(self) -> None:
        clock, stale = pygame.time.Clock(), True
        try:
            while True:
                for event in pygame.event.get():
                    if event.type == pygame.QUIT:
                        return
                    self._handle(event)
                    stale = True
                if self.screen.tick(min(_LONGEST_TICK, clock.tick(_FRAMES_A_SECOND))) or stale:
                    self._draw()
                    _present(self.canvas.surface)
                    stale = False
        finally:
            self._report_record()
            theme.forget_fonts()
            pygame.quit()

    def _draw(self) -> None:
        self.canvas = Canvas(_page(), self.pointer, self._held.label if self._held else None)
        self.screen.draw(self.canvas)
        self.canvas.show_tip()

    def _handle(self, event: pygame.Event) -> None:
        """A button is pressed when the mouse goes down and comes up on it; the rest is the screen's."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = round(event.pos[0] * _shrinkage()), round(event.pos[1] * _shrinkage())
        if (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button == pygame.BUTTON_LEFT
        ):
            self._draw()  # an earlier event of this frame may have changed the buttons
            button, held = self.canvas.button_at(self.pointer), self._held
            self._held = button if event.type == pygame.MOUSEBUTTONDOWN else None
            if button and held and (button.label, button.area) == (held.label, held.area) and not self._held:
                button.press()
            if held or self._held:
                return
        self.screen.handle(event, self.pointer)

    def _report_record(self) -> None:
        if isinstance(self.screen, Table) and (
            self.screen.sitting.recorder.path or self.screen.sitting.unsaved
        ):
            sitting = self.screen.sitting
            print(sitting.unsaved or f"The game is recorded in {sitting.recorder.path}", file=sys.stderr)


def _open_window(size: tuple[int, int]) -> None:
    try:
        pygame.display.init()
        # With no display SDL falls back, unasked, on drivers that show nothing.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no video driver found one")
        pygame.display.set_icon(figure(("interceptor",), theme.GOLD, 7, 21))
        pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise BlacktopError(_NO_DISPLAY.format(error)) from error
    pygame.font.init()


def _window() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface
    return surface


def _shrinkage() -> float:
    return max(1.0, _LAYOUT[0] / max(1, _window().width), _LAYOUT[1] / max(1, _window().height))


def _page() -> pygame.Surface:
    """What to draw on: the window itself, unless it is too small for the layout."""
    if _shrinkage() == 1:
        return _window()
    width, height = (round(side * _shrinkage()) for side in _window().size)
    return pygame.Surface((min(width, LARGEST[0]), min(height, LARGEST[1])), depth=32)


def _present(page: pygame.Surface) -> None:
    if page is not _window():
        _window().blit(pygame.transform.smoothscale(page, _window().size), (0, 0))
    pygame.display.flip()
