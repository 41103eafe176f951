"""The settings, and the keys."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.screen import Dialog, Shell
from game.ui.shell.keys import ACTIONS, FIXED, is_a_chord, name_of

_YES_OR_NO = {"Off": False, "On": True}
_CHOICES: dict[str, tuple[str, Mapping[str, Any]]] = {
    "volume": ("Volume", {f"{each}%": each for each in (10, 25, 40, 55, 70, 85, 100)}),
    "muted": ("Sound", {"On": False, "Muted": True}),
    "pace": ("Animations and bots", {"Slow": 0.5, "Usual": 1, "Quick": 2, "Quicker": 4, "Quickest": 8}),
    "reduced_motion": ("Reduced motion", _YES_OR_NO),
    "scale": (
        "Interface scale",
        {"Auto": None} | {f"{each:.0%}": each for each in (0.9, 1, 1.1, 1.25, 1.5, 2, 2.5, 3)},
    ),
    "full_screen": ("Full screen", _YES_OR_NO),
    "ranges": ("Range bands", _YES_OR_NO),
    "ask_always": ("Ask me", {"For news": False, "Every time": True}),
}
_KEY_ROWS = 14


class Options(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.page = "General"
        self.choosing: str | None = None  # the action that the next key is for

    def intercept(self, event: pygame.Event) -> bool:
        if not self.choosing or event.type != pygame.KEYDOWN:
            return False
        if event.key not in FIXED and name_of(event) and not is_a_chord(event):
            self.shell.change(keys=self.shell.keys.rebound(self.choosing, name_of(event)))
        self.choosing = None
        return True

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (920, 560), "Settings")
        for number, name in enumerate(("General", "Keys")):
            accent = theme.TEXT if name == self.page else None
            canvas.button(
                name,
                Rect(room.x + 106 * number, room.y, 100, 30),
                partial(setattr, self, "page", name),
                accent,
            )
        page = Rect(room.x, room.y + 48, room.width, room.height - 48)
        hint = (self._draw_keys if self.page == "Keys" else self._draw_general)(canvas, page)
        said = self.shell.notices[-1] if self.shell.notices else hint
        canvas.text(
            said,
            (room.x, room.bottom - 22),
            14,
            theme.GOLD if self.shell.notices else theme.QUIET,
            width=room.width - 150,
        )

    def _draw_general(self, canvas: Canvas, page: Rect) -> str:
        for row, (name, (title, choices)) in enumerate(_CHOICES.items()):
            y, width = page.y + 49 * row, min(96, (page.width - 200) // len(choices))
            canvas.text(title, (page.x, y + 17), 17, anchor="midleft")
            for number, (label, value) in enumerate(choices.items()):
                accent = theme.TEXT if getattr(self.shell.settings, name) == value else None
                canvas.button(
                    label,
                    Rect(page.x + 200 + width * number, y, width - 5, 34),
                    partial(self._set, name, value),
                    accent,
                )
        about = "Every time: you are asked at each move and action, and a click is one move or shot."
        canvas.text(about, (page.x + 400, y + 17), 13, theme.QUIET, width=page.width - 400, anchor="midleft")
        held_back = (self.shell.settings.scale or 0) > canvas.zoom + 0.005
        return f"The interface is at {canvas.zoom:.0%}" + (
            ", the most that this window has room for." if held_back else "."
        )

    def _set(self, name: str, value: object) -> None:
        self.shell.change(**{name: value})
        if name in ("volume", "muted"):
            self.shell.sound.play(["dice"])

    def _draw_keys(self, canvas: Canvas, page: Rect) -> str:
        width = page.width // 3
        for number, (action, (_, words)) in enumerate(ACTIONS.items()):
            column, row = divmod(number, _KEY_ROWS)
            cell = Rect(page.x + column * width, page.y + 29 * row, width - 18, 26)
            canvas.text(words, cell.midleft, 15, width=cell.width - 96, anchor="midleft")
            label, accent = (
                ("Press a key", theme.GOLD)
                if action == self.choosing
                else (self.shell.keys.cap(action), None)
            )
            canvas.button(
                label,
                Rect(cell.right - 90, cell.y, 90, 26),
                partial(setattr, self, "choosing", action),
                accent,
                14,
            )
        reset = partial(self.shell.change, keys={}) if self.shell.settings.keys else None
        canvas.button("Usual keys", Rect(page.right - 128, page.bottom - 30, 110, 30), reset, size=14)
        return "Tab and the arrows move, Enter presses or clicks, Esc goes back. Those keys are fixed."
