"""The buttons above the table: the menu, and those that help."""

from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Tip
from game.ui.screens.game_view import TOP
from game.ui.screens.screen import Shell
from game.ui.shell.keys import ACTIONS

_HELP = {"Hint": "hint", "Tape": "tape", "Ranges": "ranges", "Rules": "rules"}
_FIRST, _STEP = Rect(104, TOP - 28, 60, 24), 64
TOP_BUTTONS_WIDTH = _FIRST.x + _STEP * len(_HELP)


def draw_top_buttons(canvas: Canvas, shell: Shell, pause: Press, has_hint: bool, has_tape: bool) -> None:
    lit = {"hint": has_hint, "tape": has_tape, "ranges": shell.settings.ranges}
    for number, (label, action) in enumerate(_HELP.items()):
        spot, accent = _FIRST.move(_STEP * number, 0), theme.TEXT if lit.get(action) else None
        if action == "hint" and has_hint:
            canvas.button("Do it", spot, partial(shell.act, action), accent, size=13)
        elif canvas.button(label, spot, partial(shell.act, action), accent, size=13):
            canvas.tip = Tip(f"{ACTIONS[action][1]} ({shell.keys.cap(action)})")
    canvas.button("Menu", _FIRST.move_to(x=12, width=80), pause, size=14)
