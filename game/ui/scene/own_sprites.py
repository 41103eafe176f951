"""A user's own picture as a miniature: cut out, fitted to its base, and painted in a side's colour."""

import io
from functools import lru_cache

import pygame
from PIL import Image, ImageChops

from game.content.sprites import own_sprite
from game.ui.kit.theme import Colour

_LARGEST = 4096  # pixels along a side
_KEPT_SIDE = 512
_OFF_MAGENTA = 24  # the most that red and blue may differ by
_LEAST_PAINT = 0.02  # of the picture; with less, its side would not show


def can_draw(digest: str) -> bool:
    return _cut_out(digest) is not None


def layer_name(digest: str, length_mm: int, width_mm: int, needs_base: bool = False) -> str:
    """What stands for the picture among the names of a figure's sprites."""
    return f"{digest} {length_mm} {width_mm} {'base' if needs_base and not _has_paint(digest) else 'bare'}"


def layer(name: str, paint: Colour, scale: float) -> pygame.Surface:
    """The picture of a `layer_name`, in its own proportions, at `scale` pixels a centimetre."""
    digest, length, width, base = name.split()
    pixels_a_mm = min(scale / 10, _LARGEST / max(int(length), int(width)))
    whole = pygame.Surface(
        [max(4, round(int(side) * pixels_a_mm)) for side in (length, width)], pygame.SRCALPHA
    )
    room = whole.get_rect()
    if base == "base":
        rim = max(1, round(1.5 * pixels_a_mm))
        pygame.draw.rect(whole, "#23252b", room, border_radius=3 * rim)
        pygame.draw.rect(whole, paint, room, rim, border_radius=3 * rim)
        room = room.inflate(-2 * rim, -2 * rim)
    image = _painted(digest, paint)
    fitted = pygame.Rect((0, 0), image.size).fit(room)
    image = image.resize((max(1, fitted.width), max(1, fitted.height)))
    whole.blit(pygame.image.frombytes(image.tobytes(), image.size, "RGBA"), fitted)
    return whole


@lru_cache(maxsize=64)
def _painted(digest: str, paint: Colour) -> Image.Image:
    """The picture with the paint for its magenta, as dark or as pale as that was."""
    image = _cut_out(digest)
    assert image
    magenta, (*colours, alpha) = _magenta_in(image), image.split()
    colours[0], colours[2] = (ImageChops.subtract(colours[band], magenta) for band in (0, 2))
    coats = [magenta.point([level * each // 255 for level in range(256)]) for each in pygame.Color(paint)[:3]]
    return Image.merge("RGBA", [*map(ImageChops.add, colours, coats), alpha])


def _magenta_in(image: Image.Image) -> Image.Image:
    red, green, blue, _ = image.split()
    is_even = ImageChops.difference(red, blue).point(lambda gap: 255 if gap <= _OFF_MAGENTA else 0)
    return ImageChops.darker(is_even, ImageChops.subtract(ImageChops.darker(red, blue), green))


@lru_cache(maxsize=256)
def _has_paint(digest: str) -> bool:
    image = _cut_out(digest)
    assert image
    seen = ImageChops.darker(_magenta_in(image), image.getchannel("A"))
    return sum(seen.histogram()[64:]) >= _LEAST_PAINT * image.width * image.height


def _cut_out(digest: str) -> Image.Image | None:
    """The picture without its clear margins. One that has not been found may yet be."""
    sprite = own_sprite(digest)
    return _decoded(sprite.file, sprite.svg) if sprite else None


@lru_cache(maxsize=256)
def _decoded(file: bytes, svg: bytes | None) -> Image.Image | None:
    if svg is None:
        image = Image.open(io.BytesIO(file)).convert("RGBA")
    else:
        try:
            drawn = pygame.image.load(io.BytesIO(svg), "sprite.svg")
        except pygame.error:
            return None
        image = Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA"))
    used = image.getbbox()
    if used is None:
        return None
    image = image.crop(used)
    image.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    return image
