"""The menu over a table. Bots and animations wait while it is open."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine.commands import Command, Concede
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Tip
from game.ui.screens.game_view import briefing
from game.ui.screens.loading import LoadDialog
from game.ui.screens.options import Options
from game.ui.screens.saving import SaveDialog
from game.ui.screens.screen import Dialog, Shell
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession


class Pause(Dialog):
    def __init__(self, shell: Shell, session: GameSession, play: Callable[[Command], None]) -> None:
        super().__init__(shell)
        self.session, self.play = session, play

    def draw(self, canvas: Canvas) -> None:
        shell, session, scenario = self.shell, self.session, self.session.match.scenario
        may_concede = scenario.catalogue.figures.may_concede
        room = self.frame(canvas, (760, 455 if may_concede else 408), f"Paused: {scenario.title}", leave="")
        choices: dict[str, Press | None] = {
            "Resume": self.back,
            "Save as": lambda: shell.open(SaveDialog(shell, session)),
            "Load": lambda: shell.open(LoadDialog(shell)),
            "Watch replay": lambda: shell.show(ReplaySession(session.match, session.art, session.players)),
            "Rules": partial(shell.act, "rules"),
            "Settings": lambda: shell.open(Options(shell)),
        }
        if may_concede:
            choices["Concede"] = self._concede if session.concession else None
        choices["Leave the table"] = partial(shell.show, None)
        for number, (label, press) in enumerate(choices.items()):
            spot = Rect(room.x, room.y + 47 * number, 210, 41)
            if canvas.button(label, spot, press, None if number else theme.GOLD, 16) and not press:
                canvas.tip = Tip(
                    "Cannot concede now", note="A side concedes when it is asked to move or act."
                )
        text = Rect(room.x + 234, room.y + 28, room.width - 234, room.height - 78)
        rules = f"{scenario.rules.capitalize()} rules"
        canvas.text(rules, (text.x, room.y), 17, theme.GOLD, bold=True, width=text.width)
        with canvas.within(text):
            canvas.paragraph(briefing(scenario, session.styles), text.topleft, 15, theme.TEXT, text.width)
        kept = session.unsaved or f"Every command is saved as it is played. Seed {session.match.seed}."
        y = room.bottom - 6 - canvas.size_of(kept, 14, text.width)[1]
        canvas.paragraph(kept, (text.x, y), 14, theme.BAD if session.unsaved else theme.QUIET, text.width)

    def _concede(self) -> None:
        self.shell.close()
        if concession := self.session.concession:
            self.shell.open(Conceding(self.shell, self.session, concession, self.play))


class Conceding(Dialog):
    """Asks before a side gives up, since that cannot be undone."""

    def __init__(
        self, shell: Shell, session: GameSession, command: Concede, play: Callable[[Command], None]
    ) -> None:
        super().__init__(shell)
        self.command, self.play, self.styles = command, play, session.styles
        self.has_two_sides = len(session.match.scenario.sides) - len(session.state.conceded) <= 2

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (520, 190), f"Concede for {self.styles.name(self.command.side)}?", leave="")
        what = "The other side wins at once." if self.has_two_sides else "All your units leave the table."
        canvas.paragraph(what, room.topleft, 16, theme.TEXT, room.width)
        canvas.button("Play on", Rect(room.x, room.bottom - 42, 230, 42), self.back, theme.GOLD, 16)
        canvas.button("Concede", Rect(room.right - 230, room.bottom - 42, 230, 42), self._concede, size=16)

    def _concede(self) -> None:
        self.shell.close()
        self.play(self.command)
