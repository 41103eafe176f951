"""Saving a game under a name."""

from pathlib import Path

import pygame
from pygame import Rect

from game.errors import BlacktopError
from game.records.folders import save_as, save_called, saves_folder
from game.records.report import when
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.entry import Entry, draw_entry
from game.ui.screens.screen import Dialog, Shell
from game.ui.session.game_session import GameSession
from game.ui.shell.keys import ENTER


class SaveDialog(Dialog):
    def __init__(self, shell: Shell, session: GameSession) -> None:
        super().__init__(shell)
        self.session, self.problem = session, ""
        self.entry = Entry(f"{session.match.scenario.title[:30]}, {when(session.state)}", 60)
        self.taken: Path | None = None  # a save of that name, which is being asked about

    @property
    def question(self) -> object:
        return self.taken

    def intercept(self, event: pygame.Event) -> bool:
        if self.taken:
            return False
        if event.type == pygame.KEYDOWN and event.key in ENTER and not self.shell.has_focus:
            self._ask()
            return True
        return self.entry.type(event)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (600, 250), "Save as", leave="Cancel")
        field, y = Rect(room.x, room.y, room.width, 38), room.bottom - 38
        draw_entry(canvas, "Name", field, self.entry.text if self.taken else self.entry, self._rename)
        said = (
            f"There is already a save called {self.taken.stem}."
            if self.taken
            else f"Saves are kept in {saves_folder()}"
        )
        colour = theme.GOLD if self.taken else theme.QUIET
        if self.problem:
            said, colour = self.problem, theme.BAD
        with canvas.within(Rect(room.x, field.bottom, room.width, y - field.bottom)):
            canvas.paragraph(said, (room.x, field.bottom + 10), 15, colour, room.width)
        if self.taken:
            canvas.button("Keep both", Rect(room.right - 130, y, 130, 38), self._save, theme.GOLD, 16)
            canvas.button(
                "Replace it", Rect(room.right - 268, y, 130, 38), lambda: self._save(self.taken), size=16
            )
        else:
            press = self._ask if self.entry.text.strip() else None
            canvas.button("Save", Rect(room.right - 130, y, 130, 38), press, theme.GOLD, 16)

    def _rename(self) -> None:
        self.taken = None
        self.entry.move_to(len(self.entry.text))
        self.shell.point_by_keys(None)

    def _ask(self) -> None:
        if self.entry.text.strip():
            self.taken = save_called(self.entry.text)
            self.shell.point_by_keys(None)
            if not self.taken:
                self._save()

    def _save(self, over: Path | None = None) -> None:
        try:
            path = save_as(self.session.recorder, self.taken.stem if self.taken else self.entry.text, over)
        except BlacktopError as error:
            self.problem = str(error)
            return
        self.session.notices[:] = [f"Saved as {path.stem}."]
        del self.shell.screens[2:]
        self.back()
