"""One frame: what is drawn on it, and what can be pointed at or pressed there."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.kit import theme
from game.ui.kit.brush import Brush, Pixel, emblem_picture
from game.ui.kit.side_styles import SideStyles
from game.ui.kit.theme import Colour

NOWHERE = (-1000, -1000)
_TIP_WIDTH, _TIP_GAP = 290, 28

Press = Callable[[], object]


@dataclass(frozen=True)
class Tip:
    """A note beside the pointer: a heading, a table of (what, how much), and a remark."""

    title: str
    rows: list[tuple[str, str]] = field(default_factory=list)
    note: str = ""
    colour: Colour = theme.TEXT


@dataclass(frozen=True)
class Spot:
    """Somewhere that the keyboard's focus can rest."""

    label: str
    area: Rect
    press: Press | None = None
    is_button: bool = False  # Tab stops at these; the arrow keys find the others too
    is_obvious: bool = False


class Canvas(Brush):
    def __init__(
        self, surface: Surface, pointer: Pixel = NOWHERE, zoom: float = 1, effort: float = math.inf
    ) -> None:
        """`effort` is how much slow work the frame may take on, in about milliseconds."""
        super().__init__(surface, zoom)
        self.pointer, self._effort = pointer, effort
        self.styles = SideStyles()
        self.held: str | None = None  # the label of the button that the mouse is down on
        self.is_as_left = False  # the surface still holds what this screen drew in the last frame
        self.is_rough = False  # some work was put off, so another frame should follow
        self.panels_left = math.inf  # that this frame may draw anew
        self.spots: list[Spot] = []
        self.taken: list[Rect] = []  # by figures and badges, which labels keep clear of
        self.floating: list[Rect] = []  # panels over the table, which no click goes through
        self.caret: Rect | None = None  # where text is being typed
        self.tip: Tip | None = None
        self.actor: Pixel | None = None  # a tip avoids the line from here to the pointer
        self.tip_gap = _TIP_GAP  # to each side of the pointer
        self.tip_room = self.area  # where a tip hides no button or row

    @property
    def buttons(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.press]

    @property
    def is_hurried(self) -> bool:
        """Whether it is a window's frame, which has only so much time."""
        return math.isfinite(self._effort)

    def affords(self, cost: float) -> bool:
        """Whether the frame has effort left for slow work. It is counted, not timed, to be repeatable."""
        if self._effort <= 0:
            self.is_rough = True
            return False
        self._effort -= cost
        return True

    def affords_a_panel(self) -> bool:
        self.panels_left -= 1
        self.is_rough |= self.panels_left < 0
        return self.panels_left >= 0

    def put_off_slow_work(self) -> None:
        """Leaves all work that can wait to a later frame."""
        self._effort = 0 if self.is_hurried else self._effort

    def points_at(self, area: Rect) -> bool:
        return area.collidepoint(self.pointer)

    def spot(self, label: str, area: Rect, press: Press | None = None) -> bool:
        """Adds a place that the focus can rest on. Returns whether the pointer is on it."""
        self.spots.append(Spot(label, area, press))
        return self.points_at(area)

    def cover(self, area: Rect) -> None:
        """Drops the spots under an area that has been drawn over."""
        self.spots = [spot for spot in self.spots if not area.colliderect(spot.area)]

    def button_at(self, pixel: Pixel) -> Spot | None:
        return next((each for each in reversed(self.buttons) if each.area.collidepoint(pixel)), None)

    def button(
        self,
        label: str,
        area: Rect,
        press: Press | None,
        accent: Colour | None = None,
        size: int = 15,
        called: str = "",
    ) -> bool:
        """Draws a button, grey with no `press` and known as `called`. Returns if it is pointed at."""
        hovered = self.points_at(area)
        if not press:
            fill, ink = theme.PANEL, theme.mix(theme.QUIET, theme.PANEL, 0.35)
        elif accent:
            fill, ink = accent, theme.VOID
        else:
            fill, ink = theme.RAISED, theme.TEXT
        lit = theme.mix(fill, theme.TEXT, 0.16) if hovered and press else fill
        self.box(area, lit, None if accent and press else theme.RULE)
        self.text(label, area.center, size, ink, bold=True, width=area.width - 6, anchor="center")
        self.spots.append(
            Spot(called or label, area, press, True, bool(press and accent and accent != theme.TEXT))
        )
        return hovered

    def row(self, label: str, area: Rect, press: Press, chosen: bool = False) -> None:
        """A button whose face the caller draws."""
        lit = chosen or self.points_at(area)
        self.box(area, theme.RAISED if lit else theme.PANEL, theme.GOLD if chosen else theme.RAISED)
        self.spots.append(Spot(label, area, press, True))

    def badge_picture(self, text: str, colour: Colour, size: int = 13, side: str | None = None) -> Surface:
        emblem = self.styles.emblem(side)
        return _badge(text, colour, self.pixels(size), self.pixels(190), emblem, self.styles.colour(side))

    def badge(
        self,
        text: str,
        centre: Pixel,
        colour: Colour,
        size: int = 13,
        within: Rect | None = None,
        side: str | None = None,
    ) -> None:
        picture = self.badge_picture(text, colour, size, side)
        area = Rect(0, 0, picture.width / self.zoom, picture.height / self.zoom).move_to(center=centre)
        self.taken.append(self.place(picture, (area.clamp(within) if within else area).center, "center"))

    def meter(self, area: Rect, part: float, colour: Colour | None = None) -> None:
        self.box(area, theme.VOID, radius=3)
        colour = colour or health_colour(part)
        if part > 0:
            self.box(Rect(area.topleft, (max(2, area.width * min(1, part)), area.height)), colour, radius=3)

    def die(self, centre: Pixel, pips: int, colour: Colour) -> None:
        face = Rect(0, 0, 17, 17).move_to(center=centre)
        self.box(face.inflate(2, 2), theme.VOID, radius=5)
        self.box(face, colour, radius=4)
        corners = [(-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)][: min(6, pips) // 2 * 2]
        middle = [(0, 0)] if min(6, pips) % 2 else []
        for x, y in corners + middle:
            self.disc((face.centerx + 4 * x, face.centery + 4 * y), 2, theme.VOID)

    def show_tip(self) -> None:
        tip = self.tip
        if tip is None:
            return
        inner = _TIP_WIDTH - 20
        if not (tip.rows or tip.note):
            inner = min(inner, self.width_of(tip.title, 16, True))
        note = self.size_of(tip.note, 14, inner)[1] + 4 if tip.note else 0
        area = Rect(0, 0, inner + 20, 36 + 18 * len(tip.rows) + note)
        x, y = round(self.pointer[0]), round(self.pointer[1])
        sides, room = (self.tip_gap, -self.tip_gap - area.w), self.tip_room.inflate(-16, -16)
        corners = [
            area.move(x + dx, y + dy).clamp(room).clamp(self.area)
            for dy in (30, -30 - area.h)
            for dx in sides
        ]
        if all(corner.collidepoint(x, y) for corner in corners):
            corners = [area.move(x + dx, y).clamp(self.area) for dx in (_TIP_GAP, -_TIP_GAP - area.w)]
        corners += [
            corner.move_to(top=panel.bottom + 6).clamp(room)
            for corner in corners
            for panel in self.floating
            if corner.colliderect(panel)
        ]
        area = min(
            corners,
            key=lambda spot: (
                spot.collidepoint(x, y),
                spot.collidelist(self.floating) >= 0,
                self._crowds_the_action(spot),
                spot.top <= y <= spot.bottom,
            ),
        )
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
            self.paragraph(tip.note, (area.x + 10, y + 3), 14, theme.QUIET, inner)

    def _crowds_the_action(self, area: Rect) -> int:
        """From 0, well clear of the line from the deciding unit to the pointer, to 4, over it."""
        if self.actor is None:
            return 0
        return sum(bool(area.inflate(by, by).clipline(self.actor, self.pointer)) for by in (0, 8, 20, 40))


def health_colour(part: float) -> Colour:
    if part > 2 / 3:
        return theme.GOOD
    return theme.GOLD if part > 1 / 3 else theme.BAD


@lru_cache(maxsize=1024)
def _badge(text: str, colour: Colour, size: int, most: int, emblem: str | None, paint: Colour) -> Surface:
    words = theme.lettering(text, size, colour, True, most)
    edge, inset = round(size * 0.42), size if emblem else 0
    picture = Surface((words.width + 2 * edge + inset, words.height), pygame.SRCALPHA)
    pygame.draw.rect(picture, (*theme.VOID, 225), picture.get_rect(), border_radius=words.height // 2)
    picture.blit(words, (edge + inset, 0))
    if emblem:
        mark = emblem_picture(emblem, round(size * 0.33), paint)
        picture.blit(mark, mark.get_rect(center=(edge + inset * 0.36, words.height / 2)))
    return picture
