"""The menu over a table. Bots and animations wait while it is open."""

from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press
from game.ui.screens.game_view import briefing
from game.ui.screens.loading import LoadDialog
from game.ui.screens.options import Options
from game.ui.screens.saving import SaveDialog
from game.ui.screens.screen import Dialog, Shell
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession


class Pause(Dialog):
    def __init__(self, shell: Shell, session: GameSession) -> None:
        super().__init__(shell)
        self.session = session

    def draw(self, canvas: Canvas) -> None:
        shell, session, scenario = self.shell, self.session, self.session.match.scenario
        room = self.frame(canvas, (760, 408), f"Paused: {scenario.title}", leave="")
        choices: dict[str, Press] = {
            "Resume": self.back,
            "Save as": lambda: shell.open(SaveDialog(shell, session)),
            "Load": lambda: shell.open(LoadDialog(shell)),
            "Watch replay": lambda: shell.show(ReplaySession(session.match, session.art, session.players)),
            "Rules": partial(shell.act, "rules"),
            "Settings": lambda: shell.open(Options(shell)),
            "Leave the table": partial(shell.show, None),
        }
        for number, (label, press) in enumerate(choices.items()):
            canvas.button(
                label, Rect(room.x, room.y + 47 * number, 210, 41), press, None if number else theme.GOLD, 16
            )
        text = Rect(room.x + 234, room.y + 28, room.width - 234, room.height - 78)
        rules = f"{scenario.rules.capitalize()} rules"
        canvas.text(rules, (text.x, room.y), 17, theme.GOLD, bold=True, width=text.width)
        with canvas.within(text):
            canvas.paragraph(briefing(scenario, session.styles), text.topleft, 15, theme.TEXT, text.width)
        kept = session.unsaved or f"Every command is saved as it is played. Seed {session.match.seed}."
        y = room.bottom - 6 - canvas.size_of(kept, 14, text.width)[1]
        canvas.paragraph(kept, (text.x, y), 14, theme.BAD if session.unsaved else theme.QUIET, text.width)
