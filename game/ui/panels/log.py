"""The log, newest at the bottom. A line that was rolled for opens to show its dice and modifiers."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import Rect

from game.records.report import Entry
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

_INKS = {"heading": theme.GOLD, "quiet": theme.QUIET, "plain": theme.TEXT, "grave": theme.BAD}


def worth_showing(entries: Sequence[Entry], stop: int) -> Iterator[tuple[int, Entry]]:
    """The entries before `stop`, newest first, without the traffic's moves or phases with nothing in them."""
    is_phase_empty = False
    for index in reversed(range(stop)):
        entry = entries[index]
        if not (entry.is_traffic or (entry.begins_a_phase and is_phase_empty)):
            is_phase_empty = entry.begins_a_phase
            yield index, entry


class Log:
    def __init__(self) -> None:
        self.area = Rect()
        self.back = 0  # how many of the newest entries have been scrolled out of sight
        self.toggled: set[int] = set()
        self._length = 0

    def scroll(self, entries: int) -> None:
        self.back = max(0, min(self._length - 1, self.back + entries))

    def draw(self, canvas: Canvas, area: Rect, entries: Sequence[Entry], fresh: range) -> None:
        """Draws the log. The `fresh` entries are the last command's, and show their rolls."""
        self.area, self._length = area, fresh.stop
        canvas.box(area, theme.VOID)
        inside, y, width = area.inflate(0, -8), area.bottom - 6, area.width - 46
        with canvas.within(inside):
            for index, entry in worth_showing(entries, fresh.stop - self.back):
                is_open = bool(entry.dice) and (index in fresh and entry.tone != "quiet") != (
                    index in self.toggled
                )
                heights = [
                    canvas.size_of(entry.text, 14, width)[1],
                    canvas.size_of(entry.dice, 13, width)[1] if is_open else 0,
                ]
                line = Rect(area.x + 4, y - sum(heights), area.width - 14, sum(heights))
                if entry.dice and line.colliderect(inside):
                    toggle = partial(self.toggled.symmetric_difference_update, [index])
                    if canvas.spot(entry.text, line.clip(inside), toggle):
                        canvas.box(line, theme.PANEL, radius=3)
                    x, top = line.right - 9, line.y + 9
                    arrow = [(-4, -2), (4, -2), (0, 3)] if is_open else [(-2, -4), (3, 0), (-2, 4)]
                    canvas.polygon([(x + dx, top + dy) for dx, dy in arrow], theme.QUIET)
                if entry.side:
                    canvas.emblem(
                        canvas.styles.emblem(entry.side),
                        (area.x + 12, line.y + 10),
                        4,
                        canvas.styles.colour(entry.side),
                    )
                x = area.x + (8 if entry.tone == "heading" and not entry.side else 22)
                canvas.paragraph(entry.text, (x, line.y), 14, _INKS[entry.tone], width)
                if is_open:
                    canvas.paragraph(entry.dice, (x, line.y + heights[0]), 13, theme.QUIET, width)
                y = line.y - (7 if entry.tone == "heading" else 2)
                if y < area.y:
                    break
        if y < area.y or self.back:
            thumb = inside.bottom - 24 - (inside.height - 24) * self.back // max(1, fresh.stop - 1)
            canvas.box(Rect(area.right - 7, thumb, 4, 24), theme.RULE, radius=2)
        if self.back:
            canvas.badge(f"{self.back} newer below", (area.centerx, area.bottom - 12), theme.GOLD)
