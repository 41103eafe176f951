"""The list of named saves and of recent games."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.errors import BlacktopError
from game.records.folders import records_folder, saves_folder
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.screens.screen import Dialog, Shell
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession
from game.ui.session.saved_game import SavedGame, saved_games_in
from game.ui.shell.failures import reading

_ROWS, _ROW = 7, 58


class LoadDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.lists = {
            "Saves": saved_games_in(saves_folder()),
            "Recent games": saved_games_in(records_folder()),
        }
        self.shown = "Saves" if self.lists["Saves"] else "Recent games"
        self.problem = ""

    def draw(self, canvas: Canvas) -> None:
        room, games = self.frame(canvas, (760, 570), "Load"), self.lists[self.shown]
        for number, name in enumerate(self.lists):
            accent = theme.TEXT if name == self.shown else None
            canvas.button(
                name, Rect(room.x + 136 * number, room.y, 130, 30), partial(self._select, name), accent
            )
        for number, game in enumerate(games[self.scroll.first :][:_ROWS]):
            self._draw_row(canvas, Rect(room.x, room.y + 42 + number * _ROW, room.width, _ROW - 6), game)
        if not games:
            empty = "Nothing here yet. Save as, in a game's menu, keeps a game under a name."
            canvas.text(
                empty if self.shown == "Saves" else "No game has been played yet.",
                (room.x, room.y + 56),
                16,
                theme.QUIET,
            )
        self.scroll.draw(canvas, Rect(room.right - 160, room.bottom - 30, 160, 30), len(games), _ROWS)
        canvas.text(self.problem, (room.x, room.bottom - 24), 14, theme.BAD, width=room.width - 170)

    def _select(self, name: str) -> None:
        self.shown, self.scroll.first = name, 0

    def _draw_row(self, canvas: Canvas, row: Rect, game: SavedGame) -> None:
        status = game.status
        canvas.box(row, theme.RAISED)
        is_named = self.shown == "Saves"
        canvas.text(
            game.path.stem if is_named else game.title,
            (row.x + 12, row.y + 3),
            18,
            bold=True,
            width=row.width - 210,
        )
        if game.is_broken:
            about = status
        elif is_named:
            about = f"{game.title}, {status}"
        else:
            about = status[:1].upper() + status[1:]
        if not game.is_broken:
            about += f"  \N{MIDDLE DOT}  {game.rules} rules"
        colour = theme.BAD if game.is_broken else theme.QUIET
        canvas.text(
            f"{game.changed:%Y-%m-%d %H:%M}  \N{MIDDLE DOT}  {about}",
            (row.x + 12, row.y + 28),
            14,
            colour,
            width=row.width - 210,
        )
        if game.is_broken:
            if canvas.spot(game.path.name, row):
                canvas.tip = Tip(game.path.name, note=status, colour=theme.BAD)
            return
        resume = partial(self._open, game, partial(GameSession.resume, game.path)) if game.is_open else None
        canvas.button("Play on", Rect(row.right - 184, row.y + 9, 88, 34), resume, theme.GOLD)
        canvas.button(
            "Watch", Rect(row.right - 90, row.y + 9, 80, 34), partial(self._open, game, game.replay)
        )

    def _open(self, game: SavedGame, opened: Callable[[], GameSession | ReplaySession]) -> None:
        try:
            with reading(game.path):
                self.shell.show(opened())
        except BlacktopError as error:
            self.problem = str(error)
