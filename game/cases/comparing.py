"""Comparisons and ranges in an `expect` line: `hits<5`, `damage=3..7`."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from game.cases.lines import Line, value_of
from game.errors import BlacktopError
from game.text import spelt

_ORDERS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_RANGE = re.compile(r"((?:[+-]?[0-9][0-9.]*?(?:cm)?)?)\.\.((?:[+-]?[0-9][0-9.]*(?:cm)?)?)", re.IGNORECASE)


@dataclass(frozen=True)
class Condition:
    """What one field must be."""

    trail: str
    sign: str
    text: str

    @property
    def needs_a_number(self) -> bool:
        return self.sign in _ORDERS

    def holds(self, actual: object) -> bool:
        if not self.needs_a_number:
            return self._equals(actual) == (self.sign == "=")
        if actual is None:
            return False
        if type(actual) is not int:
            raise BlacktopError(f"'{self.trail}' is no number, so it cannot be compared with {self.sign}")
        return _ORDERS[self.sign](actual, _number(self.text))

    def _equals(self, actual: object) -> bool:
        wanted = value_of(self.trail.rpartition(".")[2], self.text)
        if isinstance(actual, str):
            return spelt(actual) == spelt(self.text)
        if not isinstance(actual, list | tuple):
            return type(actual) is type(wanted) and actual == wanted
        listed = [spelt(each) if isinstance(each, str) else each for each in actual]
        if wanted is None:
            return not listed
        return listed == (wanted if isinstance(wanted, list) else [wanted])


def conditions(given: dict[str, str], line: Line) -> list[Condition]:
    """Those of some `name=value` pairs and of the line's comparisons. A range is two comparisons."""
    found = [
        each
        for trail, text in given.items()
        for each in in_range(trail, text) or [Condition(trail, "=", text)]
    ]
    for trail, sign, text in line.compared:
        if sign in _ORDERS:
            _number(text)
        elif _RANGE.fullmatch(text):
            raise BlacktopError(f"a range goes with =, not with {sign}")
        found.append(Condition(trail, sign, text))
    return found


def in_range(trail: str, text: str) -> list[Condition]:
    """The conditions that `3..7`, `3..` or `..7` stands for. Any other text has none."""
    found = _RANGE.fullmatch(text)
    if not found:
        return []
    least, most = found.groups()
    if least and most and _number(least) > _number(most):
        raise BlacktopError(f"the range {text} holds nothing; put the lower end first")
    return [Condition(trail, sign, end) for sign, end in ((">=", least), ("<=", most)) if end]


def _number(text: str) -> int:
    number = value_of("", text)
    if type(number) is not int:
        raise BlacktopError(f"compare with a whole number, or a length such as 8cm, not '{text}'")
    return number
