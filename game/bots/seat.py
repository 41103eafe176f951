"""All that a bot is given: what a person at that side of the table could know, and nothing of the dice."""

from typing import Protocol, TypeVar

from game.engine import queries
from game.engine.commands import Command, Undo
from game.engine.match import Match
from game.engine.queries import Plan, State
from game.errors import IllegalCommandError

_Kind = TypeVar("_Kind", bound=Command)


class Seat:
    """One side's view of one decision. It shares nothing with the match, which may go on or be undone."""

    def __init__(self, match: Match) -> None:
        assert match.pending
        self.pending, self.side, self.commands = match.pending, match.pending.side, match.commands
        self._own, self._public = match.view(self.side), match.view(None)

    def options(self) -> list[Command]:
        return queries.options(self._public)

    def kinds(self) -> tuple[type[Command], ...]:
        """The kinds of command that can answer the decision. Some may have nothing on offer."""
        return queries.kinds(self._public)

    def offers(self, kind: type[_Kind]) -> list[_Kind]:
        """The options of one kind, which are far quicker to list than all of them."""
        return list(dict.fromkeys(queries.offers(self._public, kind)))

    def preview(self, command: Command) -> Plan:
        if isinstance(command, Undo):
            raise IllegalCommandError("a bot cannot undo")
        return queries.plan(self._public, queries.well_formed(command))

    def view(self, side: str | None) -> State:
        if side not in (None, self.side):
            raise PermissionError(f"the {self.side} may not look under the markers of the {side}")
        return self._own if side else self._public


def seat_at(match: Match | Seat) -> Seat:
    return match if isinstance(match, Seat) else Seat(match)


class Bot(Protocol):
    def choose(self, match: Match | Seat) -> Command: ...
