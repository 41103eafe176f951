"""Picking one thing from a list that says what each does."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Tip
from game.ui.screens.screen import Dialog, Shell

_ROW, _ROWS, _COLUMN = 45, 11, 526
_TABS, _PICTURE = 62, 70  # the height of the one, and the width of the other

Picture = Callable[[Canvas, Rect], None]


@dataclass(frozen=True)
class Group:
    """Choices that share a tab."""

    title: str
    about: str
    is_apt: bool = False  # the list opens on it


@dataclass(frozen=True)
class Choice:
    label: str
    about: str
    press: Press | None
    aside: str = ""
    warning: str = ""
    chosen: bool = False
    picture: Picture | None = None
    group: Group | None = None


class ChoiceDialog(Dialog):
    def __init__(self, shell: Shell, title: str, choices: list[Choice], hint: str = "") -> None:
        super().__init__(shell)
        self.title, self.choices, self.hint = title, choices, hint
        self.styles = shell.screens[-1].styles
        self.groups = [*dict.fromkeys(each.group for each in choices if each.group)]
        likeliest = max(
            choices, key=lambda each: (each.chosen, bool(each.group and each.group.is_apt)), default=None
        )
        self.group = likeliest.group if likeliest else None

    def draw(self, canvas: Canvas) -> None:
        choices = [each for each in self.choices if each.group == self.group]
        longest = max(Counter(each.group for each in self.choices).values(), default=1)
        tabs, page = (_TABS, _ROWS - 1) if self.groups else (0, _ROWS)
        columns = 2 if longest > page else 1
        rows, width = -(-longest // columns), _COLUMN if columns > 1 else 640
        footer = 30 if self.hint or rows > page else 0
        size = columns * width + 42, 76 + tabs + _ROW * min(page, rows) + footer
        room = self.frame(canvas, size, self.title, leave="Cancel")
        if self.group:
            self._draw_tabs(canvas, room)
            canvas.text(self.group.about, (room.x, room.y + 35), 15, theme.GOLD, width=room.width)
            room = room.move_to(y=room.y + tabs, height=room.height - tabs)
        for number, choice in enumerate(choices):
            column, row = divmod(number, rows)
            if 0 <= (row := row - self.scroll.first) < page:
                self._draw_row(
                    canvas, Rect(room.x + column * width, room.y + row * _ROW, width - 6, _ROW - 4), choice
                )
        canvas.text(self.hint, (room.x, room.bottom - 16), 14, theme.QUIET, width=room.width - 170)
        self.scroll.draw(canvas, Rect(room.right - 160, room.bottom - 20, 160, 28), rows, page)

    def _draw_tabs(self, canvas: Canvas, room: Rect) -> None:
        width = (room.width + 4) // len(self.groups)
        for number, group in enumerate(self.groups):
            spot, accent = Rect(room.x + number * width, room.y, width - 4, 30), theme.TEXT
            press = partial(setattr, self, "group", group)
            canvas.button(group.title, spot, press, accent if group == self.group else None, 14)

    def _draw_row(self, canvas: Canvas, row: Rect, choice: Choice) -> None:
        if choice.press:
            canvas.row(choice.label, row, partial(self._pick, choice.press), choice.chosen)
        else:
            canvas.spot(choice.label, row)
        is_pointed_at = canvas.points_at(row)
        if choice.picture:
            choice.picture(canvas, row.move_to(x=row.x + 4, width=_PICTURE))
            row = row.move_to(x=row.x + _PICTURE, width=row.width - _PICTURE)
        ink = theme.BAD if choice.warning else theme.GOLD
        aside = canvas.text(choice.aside, (row.right - 10, row.y + 2), 15, ink, bold=True, anchor="topright")
        ink = theme.TEXT if choice.press else theme.QUIET
        canvas.text(choice.label, (row.x + 10, row.y), 16, ink, bold=True, width=aside.left - row.x - 18)
        canvas.text(choice.about, (row.x + 10, row.y + 20), 14, theme.QUIET, width=row.width - 20)
        if is_pointed_at and (choice.warning or canvas.width_of(choice.about, 14) > row.width - 20):
            canvas.tip = Tip(
                choice.label,
                note=choice.warning or choice.about,
                colour=theme.BAD if choice.warning else theme.TEXT,
            )

    def _pick(self, press: Press) -> None:
        self.shell.close()
        press()
