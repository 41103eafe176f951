"""The row of buttons that chooses a rule set."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.content.rule_sets import RULE_SETS
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip

_LABEL, _BUTTON = 48, 88


def draw_rule_switch(canvas: Canvas, row: Rect, chosen: str, choose: Callable[[str], object]) -> None:
    """Draws a button for each rule set, and a line about the chosen one."""
    canvas.text("Rules", row.midleft, 15, theme.QUIET, anchor="midleft")
    x = row.x + _LABEL
    for name, rules in RULE_SETS.items():
        area, accent = Rect(x, row.y, _BUTTON - 4, row.height), theme.TEXT if name == chosen else None
        is_pointed_at = canvas.button(name.capitalize(), area, partial(choose, name), accent, 14)
        if is_pointed_at and name != chosen:
            canvas.tip = Tip(f"{name.capitalize()} rules", note=rules.summary)
        x += _BUTTON
    summary = RULE_SETS[chosen].summary
    canvas.text(summary, (x + 10, row.centery), 15, theme.QUIET, width=row.right - x - 10, anchor="midleft")
