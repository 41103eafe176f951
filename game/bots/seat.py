"""All that a bot is given: what a person at that side of the table could know, and nothing of the dice."""

from copy import copy
from typing import Protocol

from game.engine.commands import Command
from game.engine.match import Match
from game.engine.queries import Plan, State


class Seat:
    """It keeps to the moment at which it was made, so a bot may think while the game is undone."""

    def __init__(self, match: Match) -> None:
        assert match.pending
        self.pending, self.commands, self._match = match.pending, match.commands, copy(match)

    def options(self) -> list[Command]:
        return self._match.options()

    def preview(self, command: Command) -> Plan:
        return self._match.preview(command)

    def view(self, side: str | None) -> State:
        if side not in (None, self.pending.side):
            raise PermissionError(f"the {self.pending.side} may not look under the markers of the {side}")
        return self._match.view(side)


class Bot(Protocol):
    def choose(self, match: Match | Seat) -> Command: ...
