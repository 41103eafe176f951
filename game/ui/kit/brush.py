"""Drawing in the layout's own units, which `zoom` turns into the screen's pixels."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface, Vector2, gfxdraw

from game.ui.kit import theme
from game.ui.kit.side_styles import EMBLEMS
from game.ui.kit.theme import Colour

Pixel = tuple[float, float] | Vector2
Anchor = Literal["topleft", "topright", "midleft", "midright", "midtop", "center"]

_ANCHORS: dict[Anchor, tuple[float, float]] = {
    "topleft": (0, 0),
    "topright": (1, 0),
    "midleft": (0, 0.5),
    "midright": (1, 0.5),
    "midtop": (0.5, 0),
    "center": (0.5, 0.5),
}


def fill_shape(surface: Surface, points: list[Vector2], radius: float, colour: tuple[int, ...]) -> None:
    """A polygon, or a disc drawn out from its first point to its last."""
    if radius:
        for part in range(9 if len(points) > 1 else 1):
            pygame.draw.circle(surface, colour, points[0].lerp(points[-1], part / 8), radius)
    elif len(points) > 2:
        pygame.draw.polygon(surface, colour, points)


class Brush:
    def __init__(self, surface: Surface, zoom: float = 1) -> None:
        self.surface, self.zoom = surface, zoom
        self.area = Rect(0, 0, round(surface.width / zoom), round(surface.height / zoom))

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.zoom))

    def on_screen(self, area: Rect) -> Rect:
        left, top, right, bottom = (round(edge * self.zoom) for edge in (*area.topleft, *area.bottomright))
        return Rect(left, top, right - left, bottom - top)

    @contextmanager
    def within(self, area: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.on_screen(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def place(self, picture: Surface, at: Pixel, anchor: Anchor = "topleft", flags: int = 0) -> Rect:
        """Draws a picture that is already in the screen's pixels. Returns the area that it takes."""
        zoom, (across, down), (width, height) = self.zoom, _ANCHORS[anchor], picture.size
        x, y = round(at[0] * zoom - width * across), round(at[1] * zoom - height * down)
        self.surface.blit(picture, (x, y), special_flags=flags)
        return Rect(round(x / zoom), round(y / zoom), round(width / zoom), round(height / zoom))

    def text(
        self,
        text: str,
        at: Pixel,
        size: int = 15,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        width: float | None = None,
        anchor: Anchor = "topleft",
    ) -> Rect:
        most = None if width is None else self.pixels(width)
        return self.place(theme.lettering(text, self.pixels(size), colour, bold, most), at, anchor)

    def width_of(self, text: str, size: int = 15, bold: bool = False) -> int:
        return round(theme.lettering(text, self.pixels(size), theme.TEXT, bold).width / self.zoom) + 1

    def paragraph(self, text: str, at: Pixel, size: int, colour: Colour, width: int) -> Rect:
        return self.place(theme.paragraph(text, self.pixels(size), colour, self.pixels(width)), at)

    def size_of(self, text: str, size: int, width: int) -> tuple[int, int]:
        """The width and height that a paragraph would take."""
        picture = theme.paragraph(text, self.pixels(size), theme.QUIET, self.pixels(width))
        return round(picture.width / self.zoom), round(picture.height / self.zoom)

    def box(
        self, area: Rect, fill: Colour | None, edge: Colour | None = None, radius: int = 6, width: int = 1
    ) -> None:
        there, corner = self.on_screen(area), round(radius * self.zoom)
        if fill and not corner:
            self.surface.fill(fill, there.clip(self.surface.get_clip()))
        elif fill:
            pygame.draw.rect(self.surface, fill, there, border_radius=corner)
        if edge:
            pygame.draw.rect(self.surface, edge, there, self.pixels(width), border_radius=corner)

    def line(self, start: Pixel, end: Pixel, colour: Colour, width: float = 1) -> None:
        zoom, clip = self.zoom, self.surface.get_clip()
        near, far = (start[0] * zoom, start[1] * zoom), (end[0] * zoom, end[1] * zoom)
        if not (clip.collidepoint(near) and clip.collidepoint(far)):
            if not (seen := clip.inflate(20, 20).clipline(near, far)):
                return
            near, far = seen[0], seen[-1]
        pygame.draw.aaline(self.surface, colour, near, far, self.pixels(width))

    def lines(self, points: Sequence[Pixel], colour: Colour, width: float = 1, closed: bool = False) -> None:
        for number in range(0 if closed else 1, len(points)):
            self.line(points[number - 1], points[number], colour, width)

    def streak(self, start: Pixel, end: Pixel, width: float, colour: Colour, alpha: int) -> None:
        """Draws a translucent line that tapers from `width` to a point."""
        seen = self.area.inflate(200, 200).clipline(start, end)
        if seen and seen[0] != seen[-1]:
            near, far = Vector2(seen[0]) * self.zoom, Vector2(seen[-1]) * self.zoom
            across = (far - near).normalize().rotate(90) * width * self.zoom / 2
            gfxdraw.filled_polygon(self.surface, [near + across, far, near - across], (*colour, alpha))

    def outlined(self, text: str, size: int, colour: Colour) -> Surface:
        """The picture of bold words with a dark edge, which can be read on any ground."""
        return _outlined(text, self.pixels(size), colour)

    def dashes(self, start: Pixel, end: Pixel, colour: Colour, width: float = 1) -> None:
        seen = self.surface.get_clip().clipline(Vector2(start) * self.zoom, Vector2(end) * self.zoom)
        if seen and seen[0] != seen[1]:
            at, whole, thickness = Vector2(seen[0]), Vector2(seen[1]) - seen[0], self.pixels(width)
            dash, step = whole.normalize() * 7 * self.zoom, whole.normalize() * 12 * self.zoom
            for _ in range(round(whole.length() / step.length())):
                pygame.draw.aaline(self.surface, colour, at, at + dash, thickness)
                at += step

    def disc(self, centre: Pixel, radius: float, colour: Colour, width: float = 0) -> None:
        """Draws a disc or, with a `width`, a ring."""
        there = centre[0] * self.zoom, centre[1] * self.zoom
        pygame.draw.aacircle(
            self.surface, colour, there, radius * self.zoom, self.pixels(width) if width else 0
        )

    def polygon(self, points: Iterable[Pixel], colour: Colour, edge: Colour | None = None) -> None:
        there = [Vector2(point) * self.zoom for point in points]
        pygame.draw.polygon(self.surface, colour, there)
        pygame.draw.aalines(self.surface, edge or colour, True, there)

    def wash(self, points: Iterable[Pixel], radius: float, colour: Colour, alpha: int) -> None:
        """Fills a shape with a translucent colour."""
        there, reach = [Vector2(point) * self.zoom for point in points], radius * self.zoom + 1
        clip = self.surface.get_clip()
        left, top = (max(clip[axis], min(p[axis] for p in there) - reach) for axis in (0, 1))
        right, bottom = (min(clip.bottomright[axis], max(p[axis] for p in there) + reach) for axis in (0, 1))
        if left < right and top < bottom:
            area = Rect(left, top, right - left + 1, bottom - top + 1)
            sheet = Surface(area.size, pygame.SRCALPHA)
            fill_shape(sheet, [point - area.topleft for point in there], radius * self.zoom, (*colour, alpha))
            self.surface.blit(sheet, area)

    def darken(self, area: Rect, alpha: int) -> None:
        shade = Surface(self.on_screen(area).size, 0, self.surface)
        shade.fill(theme.VOID)
        shade.set_alpha(alpha)
        self.place(shade, area.topleft)

    def emblem(self, shape: str | None, centre: Pixel, radius: float, colour: Colour) -> None:
        self.place(emblem_picture(shape or "round", self.pixels(radius), colour), centre, "center")


@lru_cache(maxsize=256)
def _outlined(text: str, size: int, colour: Colour) -> Surface:
    dark, edge = theme.lettering(text, size, theme.VOID, True), max(1, round(size / 9))
    picture = Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.blits([(dark, Vector2(edge + 0.5) + Vector2(edge, 0).rotate(30 * n)) for n in range(12)])
    picture.blit(theme.lettering(text, size, colour, True), (edge, edge))
    return picture


@lru_cache(maxsize=128)
def emblem_picture(shape: str, radius: int, colour: Colour) -> Surface:
    large = Surface((12 * radius + 16,) * 2, pygame.SRCALPHA)
    middle = Vector2(large.size) / 2
    for reach, ink in ((4 * radius + 5, theme.VOID), (4 * radius, colour)):
        pygame.draw.polygon(large, ink, [middle + point * reach for point in EMBLEMS[shape]])
    return pygame.transform.smoothscale_by(large, 0.25)
