"""A line of text that is being typed."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Spot
from game.ui.shell.keys import ENTER, name_of

_LEAVING = (*ENTER, pygame.K_ESCAPE)
_MOVING_ON = (*_LEAVING, pygame.K_TAB, pygame.K_UP, pygame.K_DOWN)


class Entry:
    """A line of text being edited. It opens selected, so that typing replaces it."""

    def __init__(self, text: str, longest: int) -> None:
        self.text, self.longest = text[:longest], longest
        self.anchor, self.caret = 0, len(self.text)  # what lies between them is selected

    @property
    def selection(self) -> slice:
        return slice(min(self.anchor, self.caret), max(self.anchor, self.caret))

    def move_to(self, place: int, selecting: bool = False) -> None:
        self.caret = max(0, min(len(self.text), place))
        if not selecting:
            self.anchor = self.caret

    def type(self, event: pygame.Event) -> bool:
        """Whether the event was typing. Keys that move on, such as Enter, are not."""
        if event.type == pygame.TEXTINPUT:
            self._insert(event.text)
        elif event.type != pygame.KEYDOWN or event.key in _MOVING_ON:
            return False
        else:
            self._use_key(event)
        return True

    def _use_key(self, event: pygame.Event) -> None:
        """Moves or deletes. A letter is left alone, since it follows as text."""
        shift, selection = bool(event.mod & pygame.KMOD_SHIFT), self.selection
        step = -1 if event.key in (pygame.K_LEFT, pygame.K_BACKSPACE) else 1
        if event.key in (pygame.K_HOME, pygame.K_END):
            self.move_to(0 if event.key == pygame.K_HOME else len(self.text), shift)
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            if self.text[selection] and not shift:
                self.move_to(selection.start if step < 0 else selection.stop)
            else:
                self.move_to(self.caret + step, shift)
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if not self.text[selection]:
                self.move_to(self.caret + step, selecting=True)
            self._insert("")
        # Windows reports AltGr as Ctrl with Alt.
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT:
            with suppress(pygame.error, UnicodeError):  # there may be no clipboard, or no text on it
                self._use_shortcut(name_of(event))

    def _use_shortcut(self, letter: str) -> None:
        if letter == "a":
            self.anchor, self.caret = 0, len(self.text)
        elif letter == "v" and (pasted := " ".join(pygame.scrap.get_text().split())):
            self._insert(pasted)
        elif letter in ("c", "x") and self.text[self.selection]:
            pygame.scrap.put_text(self.text[self.selection])
            if letter == "x":
                self._insert("")

    def _insert(self, text: str) -> None:
        """Puts as much of a text as fits in place of the selection."""
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        typed = "".join(filter(str.isprintable, text))
        before = unicodedata.normalize("NFC", before + typed)[: self.longest - len(after)]
        self.text = before + after
        self.move_to(len(before))


def draw_entry(canvas: Canvas, label: str, area: Rect, shown: str | Entry, press: Press) -> None:
    edge = theme.QUIET if canvas.points_at(area) else theme.RULE
    canvas.box(area, theme.VOID, theme.GOLD if isinstance(shown, Entry) else edge)
    canvas.spots.append(Spot(label, area, press, True))
    if not isinstance(shown, Entry):
        canvas.text(shown, (area.x + 8, area.centery), 16, bold=True, width=area.width - 16, anchor="midleft")
        return
    caret, anchor = (_width_of(canvas, shown.text[:place]) for place in (shown.caret, shown.anchor))
    left = min(area.x + 8, area.right - 10 - caret)
    canvas.caret = Rect(left + caret, area.centery - 10, 2, 20)
    with canvas.within(area.inflate(-8, -2)):
        selection = Rect(left + min(caret, anchor), area.centery - 10, abs(caret - anchor), 20)
        canvas.box(selection, theme.RULE, radius=0)
        canvas.place(_lettering(canvas, shown.text), (left, area.centery), "midleft")
        canvas.box(canvas.caret, theme.GOLD, radius=0)


def _lettering(canvas: Canvas, text: str) -> pygame.Surface:
    """The text with every space kept, so that the caret can stand between them."""
    return theme.rendered(theme.font(canvas.pixels(16), bold=True), text, theme.TEXT)


def _width_of(canvas: Canvas, text: str) -> int:
    return round(_lettering(canvas, text).width / canvas.zoom)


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
