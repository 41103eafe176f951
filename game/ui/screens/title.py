"""The first screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.content.shipped import shipped_maps
from game.errors import BlacktopError
from game.rules.chart import PHASES
from game.text import counted
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press
from game.ui.screens.bad_catalogue import after_checking_the_catalogue
from game.ui.screens.crews import Crews
from game.ui.screens.lesson import first_lesson_left
from game.ui.screens.loading import LoadDialog
from game.ui.screens.options import Options
from game.ui.screens.picker import Picker
from game.ui.screens.scenario_card import ScenarioCard
from game.ui.screens.screen import Screen, Shell, draw_notices
from game.ui.season.start import NewSeason, unfinished_season
from game.ui.session.game_session import GameSession
from game.ui.session.lessons import LESSONS, LessonSession
from game.ui.session.saved_game import has_played_a_game, last_unfinished
from game.ui.shell.failures import reading
from game.ui.shell.progress import load_progress

_LEFT, _WIDTH = 72, 320


def _resumed(path: Path) -> GameSession:
    with reading(path):
        return GameSession.resume(path)


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.unfinished, self.problem = last_unfinished(), ""
        self.season = unfinished_season(self.unfinished.changed.timestamp() if self.unfinished else 0)
        self.progress = load_progress()
        self._has_played = bool(self.progress.wins) or has_played_a_game()
        self._card, self._background = ScenarioCard(shipped_maps()["alley"], True), Surface((0, 0))

    def draw(self, canvas: Canvas) -> None:
        shell, top = self.shell, canvas.area.centery - 286
        if self._background.size != canvas.surface.size:
            self._background = self._paint(canvas)
        canvas.place(self._background, (0, 0))
        title = canvas.text("BLACKTOP", (_LEFT - 4, top), 76, bold=True)
        for phase in range(PHASES):
            dash = Rect(_LEFT + phase * title.width // PHASES, title.bottom - 8, title.width // 9, 5)
            canvas.box(dash, theme.GOLD, radius=0)
        canvas.text("Cars, bikes and gunfire, on one table.", (_LEFT, title.bottom + 8), 19, theme.QUIET)
        resume_label, resume = self._to_continue()
        passed, learn = self.progress.lessons, "Learn in five minutes"
        left = sum(each.name not in passed for each in LESSONS)
        if 0 < left < len(LESSONS):
            learn = f"Learn: {counted(left, 'lesson')} to go"
        choices: dict[str, Press | None] = {
            resume_label: resume,
            learn: partial(self._open, partial(LessonSession, first_lesson_left(passed))),
            "New game": partial(self._open, partial(Picker, shell)),
            "Season": partial(self._open, partial(NewSeason, shell)),
            "Crews": partial(self._open, partial(Crews, shell)),
            "Load or watch": partial(
                after_checking_the_catalogue, shell, lambda: shell.open(LoadDialog(shell))
            ),
            "Rules": partial(shell.act, "rules"),
            "Settings": lambda: shell.open(Options(shell)),
            "Quit": partial(pygame.event.post, pygame.Event(pygame.QUIT)),
        }
        obvious = learn if left and not self._has_played else "New game"
        if resume:
            obvious = resume_label
        for number, (label, press) in enumerate(choices.items()):
            accent = theme.GOLD if label == obvious else None
            canvas.button(label, Rect(_LEFT, top + 152 + 45 * number, _WIDTH, 39), press, accent, 17)
        canvas.text("An unofficial fan work", (_LEFT, canvas.area.bottom - 34), 13, theme.QUIET)
        room = Rect(_LEFT + _WIDTH + 40, 20, canvas.area.width - _LEFT - _WIDTH - 60, canvas.area.height - 40)
        draw_notices(canvas, room, [*shell.notices, *filter(None, [self.problem])], at_top=False)

    def _to_continue(self) -> tuple[str, Press | None]:
        """The season or the game that was last played."""
        if self.season:
            press = partial(self._open, partial(self.season.screen, self.shell))
            return f"Continue the season, {self.season.status}", press
        if game := self.unfinished:
            return f"Continue {game.title}, {game.status}", partial(self._open, partial(_resumed, game.path))
        return "Continue", None

    def _paint(self, canvas: Canvas) -> Surface:
        picture = Surface(canvas.surface.size, depth=32)
        with suppress(BlacktopError), reading(self._card.path):
            picture = self._card.picture(canvas.surface.size, canvas.zoom, close=True).copy()
        shade = Surface((64, 1), pygame.SRCALPHA)
        for x in range(64):
            shade.set_at((x, 0), (*theme.VOID, round(244 * min(1, (63 - x) / 28) ** 1.5)))
        picture.blit(pygame.transform.smoothscale(shade, (canvas.pixels(760), picture.height)))
        return picture

    def _open(self, opened: Callable[[], GameSession | Screen]) -> None:
        after_checking_the_catalogue(self.shell, partial(self._show, opened))

    def _show(self, opened: Callable[[], GameSession | Screen]) -> None:
        try:
            self.shell.show(opened())
        except BlacktopError as error:
            self.problem = str(error)
