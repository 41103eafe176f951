"""Reading the properties that a designer typed."""

import math
import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache

from game.errors import BlacktopError, suggest
from game.text import word

_LONGEST_NAME = 40
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@lru_cache(maxsize=4096)
def misspelling_of(name: str, known: tuple[str, ...]) -> str | None:
    """The known name that this one nearly is. Other names are the designer's own, and are left alone."""
    if name in known or len(name) > _LONGEST_NAME:
        return None
    return next(iter(get_close_matches(name, known, n=1, cutoff=0.75)), None)


def chosen(what: str, text: str, choices: Collection[str]) -> str:
    value = word(text)
    found = value if value in choices else next((each for each in choices if word(each) == value), None)
    if found is None:
        raise BlacktopError(f"unknown {what} '{text}'; {suggest(value, choices)}")
    return found


class Properties:
    def __init__(
        self, values: dict[str, str], known: tuple[str, ...], strict: bool = True, newer: Collection[str] = ()
    ) -> None:
        """The `newer` are known too, but a name that is nearly one of them is not refused."""
        self.values, self.known = values, known
        self.unknown = [name for name in values if name not in known and name not in newer]
        if strict:
            self.check_spelling()

    def check_spelling(self) -> None:
        for name in self.unknown:
            if meant := misspelling_of(name, self.known):
                raise BlacktopError(f"unknown property '{name}'; did you mean '{meant}'?")

    def text(self, name: str, default: str | None = None) -> str:
        value = self.values.get(name) or default
        if value is None:
            lack = "blank; fill it in" if name in self.values else "missing; add it"
            raise BlacktopError(f"the property '{name}' is {lack}")
        return value

    def words(self, name: str) -> list[str]:
        return [word(each) for each in self.text(name, "").split(",") if each.strip()]

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        return chosen(name, self.text(name, default), choices)

    def flag(self, name: str) -> bool:
        return _TRUTH[self.choice(name, _TRUTH, "false")]

    def number(self, name: str, default: float, least: float, most: float) -> float:
        text = self.text(name, str(default))
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise BlacktopError(f"'{name}' must be a number from {least} to {most}, not '{text}'; change it")
        return value

    def whole_number(self, name: str, default: int, least: int, most: int) -> int:
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text := self.text(name, "")) and most >= int(
            text.replace(".", "")
        ):
            raise BlacktopError(f"'{name}' is ambiguous as {text}; write it with no point")
        value = self.number(name, default, least, most)
        if not value.is_integer():
            raise BlacktopError(f"'{name}' must be a whole number, not {value}; round it")
        return int(value)
