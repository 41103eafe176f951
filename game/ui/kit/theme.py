"""Colours and lettering. Sizes here are the screen's own pixels; `Canvas` scales them."""

from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
import pygame

Colour = tuple[int, int, int]

VOID: Colour = (12, 13, 17)
PANEL: Colour = (24, 26, 32)
RAISED: Colour = (40, 44, 54)
RULE: Colour = (62, 68, 82)
TEXT: Colour = (236, 238, 242)
QUIET: Colour = (156, 164, 178)
GOLD: Colour = (245, 205, 84)
GOOD: Colour = (122, 220, 140)
BAD: Colour = (255, 112, 102)


@lru_cache(maxsize=1024)
def mix(a: Colour, b: Colour, part: float) -> Colour:
    red, green, blue, _ = pygame.Color(a).lerp(b, part)
    return red, green, blue


@cache
def font(size: int, bold: bool = False) -> pygame.Font:
    name = f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return pygame.Font(Path(font_source_sans_pro.font_directory) / name, max(1, size))


@lru_cache(maxsize=2048)
def lettering(
    text: str, size: int, colour: Colour, bold: bool = False, width: int | None = None
) -> pygame.Surface:
    """One line, ending in an ellipsis if it would be wider than `width`."""
    face, text = font(size, bold), " ".join(_drawable(text).split())[:300]
    if width is not None and face.size(text)[0] > width:
        while text and face.size(text + "…")[0] > width:
            text = text[:-1]
        text = text.rstrip() + "…" if text else ""
    return rendered(face, text, colour)


@lru_cache(maxsize=512)
def paragraph(text: str, size: int, colour: Colour, width: int) -> pygame.Surface:
    return rendered(font(size), text[:1000], colour, max(1, width))


def forget_fonts() -> None:
    """Empties the cache of fonts, which `pygame.quit` makes unusable."""
    font.cache_clear()


def _drawable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


def rendered(face: pygame.Font, text: str, colour: Colour, width: int = 0) -> pygame.Surface:
    try:
        return face.render(_drawable(text), True, colour, wraplength=width)
    except pygame.error:  # letters that have no width, such as a lone soft hyphen
        return face.render("", True, colour)
