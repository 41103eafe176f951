"""Players that pick among a Match's options."""

from collections.abc import Callable, Iterator
from typing import Protocol

from game.bots.random_bot import RandomBot
from game.engine.commands import Command
from game.engine.match import Match


class Bot(Protocol):
    def choose(self, match: Match) -> Command: ...


BOTS: dict[str, Callable[[int], Bot]] = {"random": RandomBot}
USUAL_BOT = "random"


def play_out(match: Match, bots: dict[str, Bot]) -> Iterator[None]:
    """Pauses before each command, and at the end."""
    while match.pending:
        yield
        match.play(bots[match.pending.side].choose(match))
    yield
