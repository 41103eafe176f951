"""Saying that an objective can no longer be met, and offering to concede."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine.commands import Command
from game.records.report import objective_words
from game.ui.kit.canvas import Canvas
from game.ui.screens.pause import Conceding
from game.ui.screens.screen import Shell
from game.ui.session.game_session import GameSession


class LostObjectives:
    def __init__(self, shell: Shell, session: GameSession, play: Callable[[Command], None]) -> None:
        self.shell, self.session, self.play = shell, session, play
        self._seen: tuple[int, ...] = ()

    def notices(self) -> list[str]:
        """One for each that has not been put away."""
        state, notices = self.session.state, []
        for number in () if state.ended else state.lost_objectives:
            if number not in self._seen:
                objective = state.scenario.objectives[number]
                offer = "" if objective.side in self.session.bots else " Fight on, or press Concede."
                whose, words = (
                    self.session.styles.name(objective.side),
                    objective_words(objective, state.scenario),
                )
                notices.append(f"{whose} can no longer meet an objective: {words}.{offer}")
        return notices

    def put_away(self) -> None:
        self._seen = self.session.state.lost_objectives

    def draw_button(self, canvas: Canvas, spot: Rect) -> None:
        """Draws it while a side that has lost one is asked."""
        state = self.session.state
        sides = {state.scenario.objectives[each].side for each in state.lost_objectives}
        concession = self.session.concession if sides else None
        if concession and concession.side in sides:
            dialog = Conceding(self.shell, self.session, concession, self.play)
            canvas.floating.append(spot)
            canvas.button("Concede", spot, partial(self.shell.open, dialog), size=13)
