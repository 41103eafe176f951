"""One frame: what is drawn on it, and what can be pointed at or clicked there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import pygame
from pygame import Rect, Vector2

from game.ui import theme
from game.ui.figures import Colour

Pixel = tuple[float, float]
Anchor = Literal["topleft", "topright", "midleft", "midright", "midtop", "center"]

_TIP_WIDTH = 290


@dataclass(frozen=True)
class Tip:
    """A note beside the pointer: a heading, a table of (what, how much), and a remark."""

    title: str
    rows: list[tuple[str, str]] = field(default_factory=list)
    note: str = ""
    colour: Colour = theme.TEXT


@dataclass(frozen=True)
class Button:
    label: str
    area: Rect
    press: Callable[[], object]


def fill_shape(
    surface: pygame.Surface, points: list[Vector2], radius: float, colour: tuple[int, ...]
) -> None:
    """A polygon, or a disc drawn out from its first point to its last."""
    if radius:
        for part in range(9):
            pygame.draw.circle(surface, colour, points[0].lerp(points[-1], part / 8), radius)
    elif len(points) > 2:
        pygame.draw.polygon(surface, colour, points)


class Canvas:
    def __init__(self, surface: pygame.Surface, pointer: Pixel, held: str | None = None) -> None:
        self.surface = surface
        self.held = held  # the label of the button that the mouse is down on
        self.pointer = pointer
        self.buttons: list[Button] = []
        self.tip: Tip | None = None
        self.actor: Pixel | None = None  # a tip avoids the line from here to the pointer
        self.tip_gap = 28  # to each side of the pointer
        self.tip_room = surface.get_rect()  # where a tip hides no button or row

    def points_at(self, area: Rect) -> bool:
        return area.collidepoint(self.pointer)

    def button_at(self, pixel: Pixel) -> Button | None:
        return next((each for each in reversed(self.buttons) if each.area.collidepoint(pixel)), None)

    def place(self, picture: pygame.Surface, at: Pixel, anchor: Anchor = "topleft") -> Rect:
        area = picture.get_rect(**{anchor: (round(at[0]), round(at[1]))})
        self.surface.blit(picture, area)
        return area

    def text(
        self,
        text: str,
        at: Pixel,
        size: int = 15,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        width: int = 0,
        anchor: Anchor = "topleft",
    ) -> Rect:
        return self.place(theme.lettering(text, size, colour, bold, width), at, anchor)

    def box(self, area: Rect, fill: Colour, edge: Colour | None = None, radius: int = 6) -> None:
        pygame.draw.rect(self.surface, fill, area, border_radius=radius)
        if edge:
            pygame.draw.rect(self.surface, edge, area, 1, border_radius=radius)

    def badge(
        self, text: str, centre: Pixel, colour: Colour, size: int = 13, within: Rect | None = None
    ) -> None:
        label = theme.lettering(text, size, colour, True, 190)
        area = label.get_rect(center=centre).inflate(10, 0)
        area = area.clamp(within) if within else area
        self.box(area, theme.VOID, radius=area.height // 2)
        self.place(label, area.center, "center")

    def meter(self, area: Rect, part: float) -> None:
        self.box(area, theme.VOID, radius=3)
        colour = theme.GOOD if part > 2 / 3 else theme.GOLD if part > 1 / 3 else theme.BAD
        if part > 0:
            self.box(Rect(area.topleft, (max(2, area.width * part), area.height)), colour, radius=3)

    def button(
        self,
        label: str,
        area: Rect,
        press: Callable[[], object] | None,
        accent: Colour | None = None,
        size: int = 15,
    ) -> bool:
        """Greyed out with nothing to `press`. Returns whether the pointer is on it."""
        hovered = self.points_at(area)
        fill = (accent or theme.RAISED) if press else theme.PANEL
        self.box(
            area,
            theme.mix(fill, theme.TEXT, 0.16) if hovered and press else fill,
            None if accent else theme.RULE,
        )
        ink = theme.mix(theme.QUIET, theme.PANEL, 0.35) if not press else theme.VOID if accent else theme.TEXT
        self.text(label, area.center, size, ink, bold=True, width=area.width - 6, anchor="center")
        if press:
            self.buttons.append(Button(label, area, press))
        return hovered

    def die(self, centre: Pixel, pips: int, colour: Colour) -> None:
        face = Rect(0, 0, 17, 17).move_to(center=centre)
        self.box(face.inflate(2, 2), theme.VOID, radius=5)
        self.box(face, colour, radius=4)
        corners = [(-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)][: min(6, pips) // 2 * 2]
        for x, y in corners + [(0, 0)] * (min(6, pips) % 2):
            pygame.draw.aacircle(self.surface, theme.VOID, (face.centerx + 4 * x, face.centery + 4 * y), 2)

    def _hides_the_action(self, area: Rect) -> bool:
        return self.actor is not None and bool(area.inflate(40, 40).clipline(self.actor, self.pointer))

    def show_tip(self) -> None:
        tip = self.tip
        if tip is None:
            return
        inner = _TIP_WIDTH - 20
        if not (tip.rows or tip.note):
            inner = min(inner, theme.font(16, True).size(tip.title)[0])
        note = theme.paragraph(tip.note, 14, theme.QUIET, inner) if tip.note else None
        area = Rect(0, 0, inner + 20, 36 + 18 * len(tip.rows) + (note.height + 4 if note else 0))
        x, y = map(round, self.pointer)
        sides, room = (self.tip_gap, -self.tip_gap - area.w), self.tip_room.inflate(-16, -16)
        corners = [area.move(x + dx, y + dy).clamp(room) for dy in (30, -30 - area.h) for dx in sides]
        area = min(corners, key=lambda spot: (spot.collidepoint(x, y), self._hides_the_action(spot)))
        self.box(area, theme.VOID, theme.RULE)
        self.text(tip.title, (area.x + 10, area.y + 6), 16, tip.colour, bold=True, width=inner)
        y = area.y + 30
        for what, amount in tip.rows:
            figure = self.text(
                amount, (area.right - 10, y), 14, bold=True, width=inner - 60, anchor="topright"
            )
            self.text(what, (area.x + 10, y), 14, theme.QUIET, width=inner - figure.width - 8)
            y += 18
        if note:
            self.place(note, (area.x + 10, y + 3))
