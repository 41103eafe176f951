"""The system's window."""

import os

import pygame

from game.errors import BlacktopError
from game.ui.kit import theme
from game.ui.scene.figures import figure

_NO_DISPLAY = (
    "there is no display to open a window on ({}). "
    "These need none: blacktop list, blacktop odds, blacktop sim NAME, blacktop replay RECORD"
)


def open_window(size: tuple[int, int], full_screen: bool) -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows would blur it to scale
    try:
        pygame.display.init()
        # With no display SDL falls back, unasked, on drivers that show nothing.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no video driver found one")
        pygame.display.set_icon(figure(("interceptor",), theme.GOLD, 7, 21))
        set_window(size, full_screen)
    except pygame.error as error:
        raise BlacktopError(_NO_DISPLAY.format(error)) from error
    pygame.font.init()


def set_window(size: tuple[int, int], full_screen: bool) -> None:
    if full_screen:
        pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        return
    if pygame.display.get_surface() and pygame.display.is_fullscreen():
        pygame.display.set_mode(size)  # leaving full screen gives back the old size, whatever is asked
    pygame.display.set_mode(size, pygame.RESIZABLE)


def window() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface
    return surface
