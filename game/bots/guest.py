"""Running a user's own bot, so that whatever goes wrong in it is told under its name."""

import os
import reprlib
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from typing import Any

from game.bots.seat import Seat, seat_at
from game.engine.commands import Command
from game.engine.match import Match
from game.errors import BlacktopError, IllegalCommandError

# How often a bot may be asked one question: enough to give each of its characters a few orders.
_MOST_ANSWERS, _MORE_FOR_EACH = 100, 5
_LONGEST_CAUSE = 500
# Blacktop's own code and the standard library. Frozen modules, as in the bundle, have no full path.
_NOT_THE_BOTS = (f"{Path(__file__).parents[1]}{os.sep}", f"{Path(traceback.__file__).parent}{os.sep}")


class BotError(BlacktopError):
    """A bot cannot play on. The game stands as it was before the bot was asked."""


class Guest:
    """A user's bot. Its `choose` gives a legal command or raises BotError."""

    def __init__(self, name: str, make: Callable[[int], Any], seed: int) -> None:
        self.name = name
        self._bot = self._call("could not be made", lambda: make(seed))
        self._asked: Counter[object] = Counter()

    def choose(self, match: Match | Seat) -> Command:
        seat = seat_at(match)
        self._count_the_question(seat)
        command = self._call("failed", lambda: self._bot.choose(seat))
        if not isinstance(command, Command):
            raise BotError(f"the bot '{self.name}' returned {reprlib.repr(command)}, which is no command")
        try:
            seat.preview(command)
        except IllegalCommandError as error:
            raise BotError(f"the bot '{self.name}' played an illegal command, {command}: {error}") from error
        return command

    def _call(self, failure: str, its_code: Callable[[], Any]) -> Any:
        try:
            with printing_aside():
                return its_code()
        except (Exception, SystemExit) as error:
            raise BotError(f"the bot '{self.name}' {failure}: {cause_of(error)}") from error

    def _count_the_question(self, seat: Seat) -> None:
        characters = sum(one.side == seat.side for one in seat.view(None).characters.values())
        most = _MOST_ANSWERS + _MORE_FOR_EACH * characters
        self._asked[seat.question] += 1
        if self._asked[seat.question] > most:
            raise BotError(
                f"the bot '{self.name}' makes no progress: {most} commands have left the same decision open"
            )


def printing_aside() -> AbstractContextManager[object]:
    """Within this, what a bot prints goes to standard error, since standard output holds only the result."""
    return redirect_stdout(sys.stderr)


def cause_of(error: BaseException) -> str:
    """The error in a line, with the last place in the user's own code that it passed through."""
    if isinstance(error, SystemExit):
        cause = f"it called exit({error.code!r})"
    else:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_CAUSE]
    frames = traceback.extract_tb(error.__traceback__)
    in_files = [each for each in frames if Path(each.filename).is_absolute()]
    theirs = [each for each in in_files if not each.filename.startswith(_NOT_THE_BOTS)]
    if not theirs:
        return cause
    return f"{cause} ({theirs[-1].filename}, line {theirs[-1].lineno})"
