"""Reading the properties that a designer typed."""

import math
from collections.abc import Collection
from difflib import get_close_matches
from typing import NoReturn

from game.content.tmx import word
from game.errors import BlacktopError, suggest

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def misspelling_of(name: str, known: Collection[str]) -> str | None:
    """The known name that this one nearly is. Other names are the designer's own, and are left alone."""
    return None if name in known else next(iter(get_close_matches(name, known, n=1, cutoff=0.75)), None)


class Properties:
    def __init__(self, where: str, values: dict[str, str], known: Collection[str]) -> None:
        self.where, self.values = where, values
        for name in values:
            if (meant := misspelling_of(name, known)) and meant not in values:
                self.fail(f"unknown property '{name}'; did you mean '{meant}'?")

    def fail(self, problem: str) -> NoReturn:
        raise BlacktopError(f"{self.where}: {problem}")

    def text(self, name: str, default: str | None = None) -> str:
        value = self.values.get(name) or default
        if value is None:
            self.fail(f"the property '{name}' is missing")
        return value

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = word(self.text(name, default))
        if value not in choices:
            self.fail(f"unknown {name} '{self.text(name)}'; {suggest(value, choices)}")
        return value

    def flag(self, name: str) -> bool:
        return _TRUTH[self.choice(name, _TRUTH, "false")]

    def number(self, name: str, default: float, least: float, most: float) -> float:
        text = self.text(name, str(default))
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            self.fail(f"'{name}' must be a number from {least} to {most}, not '{text}'")
        return value

    def whole_number(self, name: str, default: int, least: int, most: int) -> int:
        value = self.number(name, default, least, most)
        if not value.is_integer():
            self.fail(f"'{name}' must be a whole number, not {value}")
        return int(value)
