"""The menu over a table. Bots and animations wait while it is open."""

from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press
from game.ui.screens.game_view import briefing
from game.ui.screens.loading import Loading
from game.ui.screens.options import Options
from game.ui.screens.saving import Saving
from game.ui.screens.screen import Dialog, Stage
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession


class Pause(Dialog):
    def __init__(self, stage: Stage, sitting: GameSession) -> None:
        super().__init__(stage)
        self.sitting = sitting

    def draw(self, canvas: Canvas) -> None:
        stage, sitting, scenario = self.stage, self.sitting, self.sitting.match.scenario
        room = self.frame(canvas, (760, 408), f"Paused: {scenario.title}", leave="")
        choices: dict[str, Press] = {
            "Resume": self.back,
            "Save as": lambda: stage.open(Saving(stage, sitting)),
            "Load": lambda: stage.open(Loading(stage)),
            "Watch replay": lambda: stage.show(ReplaySession(sitting.match, sitting.art, sitting.players)),
            "Rules": partial(stage.act, "rules"),
            "Settings": lambda: stage.open(Options(stage)),
            "Leave the table": partial(stage.show, None),
        }
        for number, (label, press) in enumerate(choices.items()):
            canvas.button(
                label, Rect(room.x, room.y + 47 * number, 210, 41), press, None if number else theme.GOLD, 16
            )
        text = Rect(room.x + 234, room.y, room.width - 234, room.height - 50)
        with canvas.within(text):
            canvas.paragraph(briefing(scenario, sitting.livery), text.topleft, 15, theme.TEXT, text.width)
        kept = sitting.unsaved or f"Every command is saved as it is played. Seed {sitting.match.seed}."
        y = room.bottom - 6 - canvas.size_of(kept, 14, text.width)[1]
        canvas.paragraph(kept, (text.x, y), 14, theme.BAD if sitting.unsaved else theme.QUIET, text.width)
