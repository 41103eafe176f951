"""Picking one thing from a list that says what each does."""

from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Tip
from game.ui.screens.screen import Dialog, Shell

_ROW, _ROWS, _COLUMN = 45, 11, 526


@dataclass(frozen=True)
class Choice:
    label: str
    about: str
    press: Press | None
    aside: str = ""
    warning: str = ""
    chosen: bool = False


class ChoiceDialog(Dialog):
    def __init__(self, shell: Shell, title: str, choices: list[Choice], hint: str = "") -> None:
        super().__init__(shell)
        self.title, self.choices, self.hint = title, choices, hint

    def draw(self, canvas: Canvas) -> None:
        columns = 2 if len(self.choices) > _ROWS else 1
        rows, width = -(-len(self.choices) // columns), _COLUMN if columns > 1 else 640
        footer = 30 if self.hint or rows > _ROWS else 0
        size = columns * width + 42, 76 + _ROW * min(_ROWS, rows) + footer
        room = self.frame(canvas, size, self.title, leave="Cancel")
        for number, choice in enumerate(self.choices):
            column, row = divmod(number, rows)
            if 0 <= (row := row - self.scroll.first) < _ROWS:
                self._draw_row(
                    canvas, Rect(room.x + column * width, room.y + row * _ROW, width - 6, _ROW - 4), choice
                )
        canvas.text(self.hint, (room.x, room.bottom - 16), 14, theme.QUIET, width=room.width - 170)
        self.scroll.draw(canvas, Rect(room.right - 160, room.bottom - 20, 160, 28), rows, _ROWS)

    def _draw_row(self, canvas: Canvas, row: Rect, choice: Choice) -> None:
        if choice.press:
            canvas.row(choice.label, row, partial(self._pick, choice.press), choice.chosen)
        else:
            canvas.spot(choice.label, row)
        ink = theme.BAD if choice.warning else theme.GOLD
        aside = canvas.text(choice.aside, (row.right - 10, row.y + 2), 15, ink, bold=True, anchor="topright")
        ink = theme.TEXT if choice.press else theme.QUIET
        canvas.text(choice.label, (row.x + 10, row.y), 16, ink, bold=True, width=aside.left - row.x - 18)
        canvas.text(choice.about, (row.x + 10, row.y + 20), 14, theme.QUIET, width=row.width - 20)
        if canvas.points_at(row) and (choice.warning or canvas.width_of(choice.about, 14) > row.width - 20):
            canvas.tip = Tip(
                choice.label,
                note=choice.warning or choice.about,
                colour=theme.BAD if choice.warning else theme.TEXT,
            )

    def _pick(self, press: Press) -> None:
        self.shell.close()
        press()
