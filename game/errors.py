"""The errors that users are meant to read."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

_MOST_TOLD = 5
_MOST_LISTED = 100
_MOST_COMPARED = 250  # on each side of the word in alphabetical order, so that a huge catalogue stays quick
_LONGEST_WORD = 100
_LEAST_LIKENESS = 0.7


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
        text = f"{self.field}: {self.problem}" if self.field else self.problem
        return f"{text}; {self.remedy}" if self.remedy else text


class FlawedFileError(BlacktopError):
    def __init__(self, path: object, flaws: list[Flaw]) -> None:
        super().__init__(path, flaws)
        self.path, self.flaws = path, flaws

    def __str__(self) -> str:
        lines = [str(each) for each in self.flaws[:_MOST_TOLD]]
        if len(self.flaws) > _MOST_TOLD:
            lines.append(f"and {len(self.flaws) - _MOST_TOLD} more")
        return "\n".join(f"{self.path}: {line}" for line in lines)


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the known one that it may be a slip for, or the choices."""
    choices = sorted(known)
    if not choices:
        return "there is none to choose from"
    place = bisect_left(choices, word)
    near = choices[max(0, place - _MOST_COMPARED) : place + _MOST_COMPARED]
    for choice in get_close_matches(word[:_LONGEST_WORD], near):
        if _is_a_slip(word.casefold(), choice.casefold()):
            return f"did you mean '{choice}'?"
    listed = ", ".join(choices[:_MOST_LISTED])
    if len(choices) > _MOST_LISTED:
        listed += f" and {len(choices) - _MOST_LISTED:,} more"
    return f"choose from: {listed}"


def _is_a_slip(word: str, choice: str) -> bool:
    """Whether a word that shares some letters with a choice shares enough to have been meant for it."""
    if word in choice or choice in word or sorted(word) == sorted(choice):
        return True
    if len(word) == len(choice) and sum(a != b for a, b in zip(word, choice, strict=True)) == 1:
        return True
    return SequenceMatcher(None, choice, word[:_LONGEST_WORD]).ratio() >= _LEAST_LIKENESS
