"""A bot's choice, made on a thread of its own so that the window stays alive."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from game.bots import Bot, Seat
from game.engine.commands import Command
from game.engine.match import Match

THREAD = ThreadPoolExecutor(1, "bot")
_between_frames = Event()
_between_frames.set()


@contextmanager
def making_a_frame() -> Iterator[None]:
    """No bot begins to think meanwhile, since it would slow the frame. Most choices fit between two."""
    _between_frames.clear()
    try:
        yield
    finally:
        _between_frames.set()


def _choose(bot: Bot, seat: Seat) -> Command:
    _between_frames.wait()
    return bot.choose(seat)


class BotThread:
    def __init__(self, bot: Bot, match: Match) -> None:
        self._choice = THREAD.submit(_choose, bot, Seat(match))

    @property
    def choice(self) -> Command | None:
        """The bot's command, or None while it is still choosing."""
        return self._choice.result() if self._choice.done() else None
