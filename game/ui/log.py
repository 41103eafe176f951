"""The log: every roll with its modifiers, newest at the bottom."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.records.report import Entry
from game.ui import theme
from game.ui.canvas import Canvas

_INKS = {"heading": theme.GOLD, "quiet": theme.QUIET, "plain": theme.TEXT, "grave": theme.BAD}


def draw_log(canvas: Canvas, area: Rect, entries: Sequence[Entry], back: int, sides: Sequence[str]) -> None:
    """`back` is how many of the newest entries have been scrolled out of sight."""
    canvas.box(area, theme.VOID)
    canvas.surface.set_clip(area.inflate(0, -10))
    y, width = area.bottom - 6, area.width - 26
    for index in range(len(entries) - back - 1, -1, -1):
        entry, bottom = entries[index], y
        lines = [theme.paragraph(entry.text, 14, _INKS[entry.tone], width)]
        lines += [theme.paragraph(entry.dice, 13, theme.QUIET, width)] if entry.dice else []
        for picture in reversed(lines):
            y -= picture.height
            canvas.place(picture, (area.x + (16 if entry.side else 8), y))
        if entry.side:
            stripe = Rect(area.x + 8, y + 3, 3, bottom - y - 5)
            pygame.draw.rect(canvas.surface, theme.side_colour(sides, entry.side), stripe)
        y -= 7 if entry.tone == "heading" else 2
        if y < area.y:
            break
    canvas.surface.set_clip(None)
    if back:
        canvas.badge(f"{back} newer below", (area.centerx, area.bottom - 12), theme.GOLD)
