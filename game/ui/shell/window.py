"""The system's window."""

import os

import pygame

from game.errors import BlacktopError
from game.ui.kit import theme
from game.ui.scene.sprites import figure

_FINE, _FINE_AT = 1400, 1080  # from this height the usual window grows, to look as it does at that one
_NO_DISPLAY = (
    "there is no display to open a window on ({}). "
    "These need none: blacktop list, blacktop odds, blacktop sim NAME, blacktop replay RECORD"
)


def open_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows would blur it to scale
    try:
        pygame.display.init()
        # With no display SDL falls back, unasked, on drivers that show nothing.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no video driver found one")
        pygame.display.set_icon(figure(("interceptor",), theme.GOLD, 7, 21))
    except pygame.error as error:
        raise BlacktopError(_NO_DISPLAY.format(error)) from error
    pygame.font.init()


def usual_size(size: tuple[int, int]) -> tuple[int, int]:
    """It would be tiny on a fine screen."""
    height = pygame.display.get_desktop_sizes()[0][1]
    return (size[0] * height // _FINE_AT, size[1] * height // _FINE_AT) if height >= _FINE else size


def set_window(size: tuple[int, int], full_screen: bool) -> None:
    try:
        if full_screen:
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
            return
        if pygame.display.get_surface() and pygame.display.is_fullscreen():
            pygame.display.set_mode(size)  # leaving full screen gives back the old size, whatever is asked
        pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise BlacktopError(_NO_DISPLAY.format(error)) from error


def window() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface
    return surface
