"""The result, laid over the table."""

from collections.abc import Callable

import pygame
from pygame import Rect

from game.engine.victory import losses, still_fighting
from game.records.report import side_name, verdict
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.sitting import Sitting


def draw_victory(
    canvas: Canvas, area: Rect, sitting: Sitting, choices: dict[str, Callable[[], object]]
) -> None:
    state, sides = sitting.match.state, sitting.match.scenario.sides
    assert state.ended
    canvas.surface.fill((110, 110, 120), area, special_flags=pygame.BLEND_RGB_MULT)
    colour = theme.side_colour(sides, state.ended.winner) if state.ended.winner else theme.TEXT
    panel = Rect(0, 0, 520, 236 + 28 * len(sides))
    panel.center = area.center
    canvas.box(panel, theme.PANEL, colour, radius=10)
    result, cause = verdict(state.ended, state.scenario)
    canvas.text(
        result.upper(), (panel.centerx, panel.y + 18), 46, colour, bold=True, width=490, anchor="midtop"
    )
    canvas.text(cause, (panel.centerx, panel.y + 80), 18, anchor="midtop")
    y = panel.y + 122
    for side in sides:
        standing = sum(one.side == side for one in still_fighting(state))
        canvas.text(
            side_name(side), (panel.x + 90, y), 17, theme.side_colour(sides, side), bold=True, width=150
        )
        score = f"{standing} in action, {losses(state, side)} lost"
        canvas.text(score, (panel.right - 90, y), 17, anchor="topright")
        y += 28
    if sitting.recorder.path and not sitting.unsaved:
        record = f"Recorded as {sitting.recorder.path.name}"
        canvas.text(record, (panel.centerx, y + 8), 14, theme.QUIET, width=490, anchor="midtop")
    width = (panel.width - 30) // len(choices)
    for number, (label, press) in enumerate(choices.items()):
        spot = Rect(panel.x + 20 + number * width, panel.bottom - 62, width - 10, 42)
        canvas.button(label, spot, press, colour if number == 0 else None, size=16)
