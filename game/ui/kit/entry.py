"""A line of text that is being typed."""

import unicodedata
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Spot


class Entry:
    """A line of text being edited. It opens selected, so that typing replaces it."""

    def __init__(self, text: str, longest: int) -> None:
        self.text, self.longest, self.selected = text[:longest], longest, True

    def type(self, event: pygame.Event) -> bool:
        """Whether the event was typing. Keys that move on, such as Enter, are not."""
        if event.type == pygame.TEXTINPUT:
            typed = "".join(filter(str.isprintable, event.text))
            kept = "" if self.selected else self.text
            self.text = unicodedata.normalize("NFC", kept + typed)[: self.longest]
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.text = "" if self.selected else self.text[:-1]
        elif event.type != pygame.KEYDOWN or event.key in _MOVING_ON:
            return False
        elif event.key not in (pygame.K_RIGHT, pygame.K_END):
            return True  # its letter follows as text
        self.selected = False
        return True


_LEAVING = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)
_MOVING_ON = (*_LEAVING, pygame.K_TAB, pygame.K_UP, pygame.K_DOWN)


def draw_entry(canvas: Canvas, label: str, area: Rect, shown: str | Entry, press: Press) -> None:
    edge = theme.QUIET if canvas.points_at(area) else theme.RULE
    canvas.box(area, theme.VOID, theme.GOLD if isinstance(shown, Entry) else edge)
    canvas.spots.append(Spot(label, area, press, True))
    if not isinstance(shown, Entry):
        canvas.text(shown, (area.x + 8, area.centery), 16, bold=True, width=area.width - 16, anchor="midleft")
        return
    width = canvas.width_of(shown.text, 16, True) + (4 if shown.text.endswith(" ") else 0)
    left = min(area.x + 8, area.right - 10 - width)
    with canvas.within(area.inflate(-8, -2)):
        if shown.selected:
            canvas.box(Rect(left, area.centery - 10, width, 20), theme.RULE, radius=0)
        canvas.text(shown.text, (left, area.centery), 16, bold=True, anchor="midleft")
        canvas.box(Rect(left + width, area.centery - 10, 2, 20), theme.GOLD, radius=0)


class Entries:
    """A screen's lines of text, of which one at a time is typed in. Leaving it keeps what was typed."""

    def __init__(self) -> None:
        self._open: tuple[str, Entry, Callable[[str], object]] | None = None

    def draw(
        self, canvas: Canvas, label: str, area: Rect, text: str, longest: int, keep: Callable[[str], object]
    ) -> None:
        shown = self._open[1] if self._open and self._open[0] == label else text
        draw_entry(canvas, label, area, shown, partial(self.open, label, text, longest, keep))

    def open(self, label: str, text: str, longest: int, keep: Callable[[str], object]) -> None:
        self._open = label, Entry(text, longest), keep

    def intercept(self, event: pygame.Event) -> bool:
        if self._open is None:
            return False
        _, entry, keep = self._open
        if entry.type(event):
            return True
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.QUIT):
            self._open = None
            keep(entry.text.strip())
        return event.type == pygame.KEYDOWN and event.key in _LEAVING
