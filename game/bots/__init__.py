"""Players that pick among a Match's options."""

from collections.abc import Callable, Iterator
from hashlib import sha256

from game.bots.guest import BotError, Guest
from game.bots.loading import entry_points, load_class
from game.bots.random_bot import RandomBot
from game.bots.seat import Bot, Seat
from game.bots.tactics import Ganger, Veteran
from game.engine.match import Match
from game.errors import BlacktopError, suggest

__all__ = [
    "BOTS",
    "USUAL_BOT",
    "Bot",
    "BotError",
    "BotMaker",
    "Seat",
    "bot_choices",
    "bot_name",
    "bot_seed",
    "find_bot",
    "pick_bot",
    "play_out",
]

BotMaker = Callable[[int], Bot]

# The shipped bots, and those that the user has picked. A name from a record is looked up here and nowhere
# else, so that a record never causes code to be loaded.
BOTS: dict[str, BotMaker] = {"veteran": Veteran, "ganger": Ganger, "random": RandomBot}
USUAL_BOT = "veteran"


class _OwnBot:
    """Makes a user's bot. It is sent to another process by its address, and loaded again there."""

    def __init__(self, name: str, address: str) -> None:
        self.name, self.address = name, address
        self._make = load_class(name, address)
        self.__doc__ = (self._make.__doc__ or address).strip().partition("\n")[0]

    def __call__(self, seed: int) -> Bot:
        return Guest(self.name, self._make, seed)

    def __reduce__(self) -> tuple[object, ...]:
        return _OwnBot, (self.name, self.address)


def bot_name(typed: str) -> str:
    """A plain name may be typed in any letter case. A path or a module keeps its own."""
    is_an_address = ":" in typed or typed.strip().casefold().endswith(".py")
    return typed.strip() if is_an_address else typed.strip().casefold()


def bot_choices() -> dict[str, str]:
    """The bots that New game lists, each with a line about it. It imports nothing."""
    choices = {name: make.__doc__ or "" for name, make in BOTS.items()}
    for name, (first, *_) in entry_points().items():
        choices.setdefault(name, f"An installed bot: {first.value}")
    return choices


def find_bot(name: str) -> BotMaker:
    """The bot of a name that the user gave, as `bot_name` spells it. This may run the user's code."""
    if name in BOTS:
        return BOTS[name]
    if ":" in name or name.casefold().endswith(".py"):
        return _OwnBot(name, name)
    installed = entry_points()
    if name not in installed:
        raise BlacktopError(f"there is no bot '{name}'; {suggest(name, {*BOTS, *installed})}")
    addresses = sorted({f"{each.module}:{each.attr or ''}" for each in installed[name]})
    if len(addresses) > 1:
        raise BlacktopError(f"several installed bots are called '{name}'; give {' or '.join(addresses)}")
    return _OwnBot(name, addresses[0])


def pick_bot(name: str) -> None:
    """Adds a bot to BOTS, from which the window seats its players. Only the user's own choice may."""
    BOTS[name] = find_bot(name)


def bot_seed(game_seed: int) -> int:
    """The seed for a game's bots. It follows from the game's, but gives none of the game's dice."""
    return int.from_bytes(sha256(f"bots:{game_seed}".encode()).digest()[:6], "big")


def play_out(match: Match, bots: dict[str, Bot]) -> Iterator[None]:
    """Pauses before each command, and at the end."""
    while match.pending:
        yield
        match.play(bots[match.pending.side].choose(Seat(match)))
    yield
