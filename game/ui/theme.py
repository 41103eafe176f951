"""Colours and lettering."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
import pygame

from game.ui.figures import Colour

VOID: Colour = (12, 13, 17)
PANEL: Colour = (24, 26, 32)
RAISED: Colour = (40, 44, 54)
RULE: Colour = (62, 68, 82)
TEXT: Colour = (236, 238, 242)
QUIET: Colour = (156, 164, 178)
GOLD: Colour = (245, 205, 84)
GOOD: Colour = (122, 220, 140)
BAD: Colour = (255, 112, 102)

# Blue and orange first: they stay apart for colour-blind players too.
_SIDES: tuple[Colour, ...] = ((58, 166, 255), (255, 128, 40), (90, 210, 130), (210, 120, 235), (240, 225, 90))
_BYSTANDERS: Colour = (200, 196, 184)


def side_colour(sides: Sequence[str], side: str) -> Colour:
    return _SIDES[sides.index(side) % len(_SIDES)] if side in sides else _BYSTANDERS


def mix(a: Colour, b: Colour, part: float) -> Colour:
    red, green, blue, _ = pygame.Color(a).lerp(b, part)
    return red, green, blue


@cache
def font(size: int, bold: bool = False) -> pygame.Font:
    name = f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return pygame.Font(Path(font_source_sans_pro.font_directory) / name, size)


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, colour: Colour, bold: bool = False, width: int = 0) -> pygame.Surface:
    """One line, ending in an ellipsis if it would be wider than `width`."""
    face, text = font(size, bold), " ".join(text.replace("\0", "").split())[:300]
    if width and face.size(text)[0] > width:
        while text and face.size(text + "…")[0] > width:
            text = text[:-1]
        text += "…"
    return face.render(text, True, colour)


@lru_cache(maxsize=512)
def paragraph(text: str, size: int, colour: Colour, width: int) -> pygame.Surface:
    return font(size).render(text.replace("\0", "")[:1000], True, colour, wraplength=width)


def forget_fonts() -> None:
    """Fonts die with `pygame.quit`."""
    font.cache_clear()
