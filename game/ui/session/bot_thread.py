"""A bot's choice, made on a thread of its own so that the window stays alive."""

from concurrent.futures import ThreadPoolExecutor, wait

from game.bots import Bot, Seat
from game.engine.commands import Command
from game.engine.match import Match

_PATIENCE = 0.004  # seconds of a frame; most choices take less
_thread = ThreadPoolExecutor(1, "bot")


class BotThread:
    def __init__(self, bot: Bot, match: Match) -> None:
        self._choice = _thread.submit(bot.choose, Seat(match))

    @property
    def choice(self) -> Command | None:
        """The bot's command, or None while it is still choosing."""
        return self._choice.result() if wait([self._choice], _PATIENCE).done else None
