"""The errors that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class BlacktopError(Exception):
    """Bad input. The message names the file, where there is one, and the cause."""


class IllegalCommandError(BlacktopError):
    """The rules do not allow this command now. Nothing has changed."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    choices = sorted(known)
    if nearest := get_close_matches(word, choices, n=1):
        return f"did you mean '{nearest[0]}'?"
    return f"choose from: {', '.join(choices)}" if choices else "there is none to choose from"
