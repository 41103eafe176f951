"""Players that pick among a Match's options."""

from collections.abc import Callable, Iterator
from hashlib import sha256

from game.bots.random_bot import RandomBot
from game.bots.seat import Bot, Seat
from game.bots.tactics import Ganger, Veteran
from game.engine.match import Match

__all__ = ["BOTS", "USUAL_BOT", "Bot", "Seat", "bot_seed", "play_out"]

BOTS: dict[str, Callable[[int], Bot]] = {"veteran": Veteran, "ganger": Ganger, "random": RandomBot}
USUAL_BOT = "veteran"


def bot_seed(game_seed: int) -> int:
    """The seed for a game's bots. It follows from the game's, but gives none of the game's dice."""
    return int.from_bytes(sha256(f"bots:{game_seed}".encode()).digest()[:6], "big")


def play_out(match: Match, bots: dict[str, Bot]) -> Iterator[None]:
    """Pauses before each command, and at the end."""
    while match.pending:
        yield
        match.play(bots[match.pending.side].choose(Seat(match)))
    yield
