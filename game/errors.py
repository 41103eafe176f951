"""The errors that users are meant to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

_MOST_TOLD = 5


class BlacktopError(Exception):
    """Bad input. The message names the file, where there is one, and the cause."""


class IllegalCommandError(BlacktopError):
    """The rules do not allow this command now. Nothing has changed."""


@dataclass(frozen=True)
class Flaw:
    """Something that is wrong in a crew or a catalogue."""

    field: str
    problem: str
    remedy: str
    owner: str = ""  # the character or vehicle, if it is one's

    def __str__(self) -> str:
        return f"{self.field}: " * bool(self.field) + self.problem + f"; {self.remedy}" * bool(self.remedy)


class FlawedFileError(BlacktopError):
    def __init__(self, path: object, flaws: list[Flaw]) -> None:
        super().__init__(path, flaws)
        self.path, self.flaws = path, flaws

    def __str__(self) -> str:
        more = [f"and {len(self.flaws) - _MOST_TOLD} more"] * bool(self.flaws[_MOST_TOLD:])
        return "\n".join(f"{self.path}: {each}" for each in (*self.flaws[:_MOST_TOLD], *more))


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    choices = sorted(known)
    if nearest := get_close_matches(word, choices, n=1):
        return f"did you mean '{nearest[0]}'?"
    return f"choose from: {', '.join(choices)}" if choices else "there is none to choose from"
