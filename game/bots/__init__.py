"""Players that pick among a Match's options."""

from collections.abc import Callable, Iterator

from game.bots.random_bot import RandomBot
from game.bots.seat import Bot, Seat
from game.bots.tactics import Ganger, Veteran
from game.engine.match import Match

__all__ = ["BOTS", "USUAL_BOT", "Bot", "Seat", "play_out"]

BOTS: dict[str, Callable[[int], Bot]] = {"veteran": Veteran, "ganger": Ganger, "random": RandomBot}
USUAL_BOT = "veteran"


def play_out(match: Match, bots: dict[str, Bot]) -> Iterator[None]:
    """Pauses before each command, and at the end."""
    while match.pending:
        yield
        match.play(bots[match.pending.side].choose(Seat(match)))
    yield
