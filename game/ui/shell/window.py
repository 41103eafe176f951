"""The system's window."""

import os

import pygame
from pygame import Rect

from game.content.folders import ASSETS
from game.errors import BlacktopError

LEAST_SIZE = 640, 360

_FINE, _FINE_AT = 1400, 1080  # from this height the usual window grows, to look as it does at that one
_TITLE_BAR = 48  # room for it, or for a task bar
_NO_DISPLAY = (
    "there is no display to open a window on ({}). "
    "These need none: blacktop list, blacktop odds, blacktop sim NAME, blacktop replay RECORD"
)


def open_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows would blur it to scale
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or an input method's list of candidates stays hidden
    try:
        pygame.display.init()
        # With no display SDL falls back, unasked, on drivers that show nothing.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no video driver found one")
    except pygame.error as error:
        raise BlacktopError(_NO_DISPLAY.format(error)) from error
    pygame.display.set_allow_screensaver(True)
    pygame.font.init()


def usual_size(size: tuple[int, int]) -> tuple[int, int]:
    """The size of a first window, enlarged on a screen so fine that it would be tiny."""
    height = pygame.display.get_desktop_sizes()[0][1]
    return (size[0] * height // _FINE_AT, size[1] * height // _FINE_AT) if height >= _FINE else size


def fitted_to_desktop(size: tuple[int, int]) -> tuple[int, int]:
    """A size, cut down to the desktop that a new window opens on."""
    width, height = pygame.display.get_desktop_sizes()[0]
    return min(size[0], width), min(size[1], height - _TITLE_BAR)


class Window:
    """Its size and the mouse's place are in the system's points; its surface may have more pixels."""

    def __init__(self, size: tuple[int, int]) -> None:
        size = max(size[0], LEAST_SIZE[0]), max(size[1], LEAST_SIZE[1])
        try:
            self.system = pygame.Window("Blacktop", size, resizable=True, allow_high_dpi=True)
            self.system.minimum_size = LEAST_SIZE
            self.system.set_icon(pygame.image.load_sized_svg(ASSETS / "icon.svg", (64, 64)))
            self.system.get_surface()
        except pygame.error as error:
            raise BlacktopError(_NO_DISPLAY.format(error)) from error
        self.is_full = False
        self._caret: Rect | None = None
        pygame.key.stop_text_input()

    @property
    def surface(self) -> pygame.Surface:
        return self.system.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        return self.system.size

    @property
    def density(self) -> float:
        """Pixels to a point."""
        return self.surface.width / self.size[0]

    def set_title(self, title: str) -> None:
        self.system.title = "".join(filter(str.isprintable, title))

    def set_full(self, is_full: bool) -> None:
        """Fills the monitor that the window is on, or goes back to the size that it had."""
        if is_full and not self.is_full:
            self.system.set_fullscreen(desktop=True)
        elif self.is_full and not is_full:
            self.system.set_windowed()
        self.is_full = is_full

    def take_text_at(self, caret: Rect | None) -> None:
        """Turns text input on at a caret, in points. With None it is off, so no input method takes keys."""
        if caret == self._caret:
            return
        if caret is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect(caret)
            if self._caret is None:
                pygame.key.start_text_input()
        self._caret = caret

    def flip(self) -> None:
        self.system.flip()

    def close(self) -> None:
        self.system.destroy()
