"""How a line of a record differs from the same step, played again."""

import json
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import msgspec

from game.engine.apply import apply
from game.engine.core.state import State
from game.engine.events import Asked, Event
from game.engine.match import Step
from game.records.report import moment
from game.records.validation import unit_of
from game.text import spoken


@dataclass(frozen=True)
class Divergence:
    """Where a file and the rules differ. `expected` is the file's value and `actual` the rules', as JSON."""

    line: int
    turn: int
    phase: int | None  # a firefight has none
    unit: str | None
    command: Any
    cause: str
    expected: Any
    actual: Any
    release: str | None = None  # that made the record; a case has none

    @classmethod
    def at(
        cls, line: int, state: State, command: object, cause: str, expected: object, actual: object
    ) -> "Divergence":
        unit = unit_of(command)
        if unit is None and state.pending:
            unit = state.pending.unit
        plain = (json.loads(msgspec.json.encode(each)) for each in (command, expected, actual))
        return cls(line, state.turn, phase_of(state), unit, next(plain), cause, *plain)

    def __str__(self) -> str:
        rows = {"unit": self.unit, "command": self.command, "expected": self.expected, "actual": self.actual}
        if self.release:
            rows["made by"] = f"Blacktop {self.release}"
        shown = (f"  {f'{name}:':<10}{_show(value)}" for name, value in rows.items())
        return "\n".join([f"line {self.line} ({moment(self.turn, self.phase)}): {self.cause}", *shown])


def phase_of(state: State) -> int | None:
    """The phase as JSON gives it: 0 before the first turn, and None in a firefight."""
    if state.is_firefight:
        return None
    return state.phase if state.turn else 0


def difference(line: int, before: State, recorded: Step, actual: Step) -> Divergence | None:
    command = recorded.command
    if recorded == actual:
        return None
    if command != actual.command:
        return Divergence.at(line, before, command, "a game opens without a command", command, None)
    state = before
    for number, (expected, got) in enumerate(zip_longest(recorded.events, actual.events)):
        if expected != got:
            return Divergence.at(line, state, command, _cause(expected, got, number), expected, got)
        state = apply(state, got)
    return Divergence.at(line, before, command, "the count of rolls differs", recorded.rolls, actual.rolls)


def _cause(expected: Event | None, actual: Event | None, number: int) -> str:
    if _question(expected) != _question(actual):
        return (
            "the record and the rules differ in who is asked: "
            f"the record asks {_question(expected)}, and the rules ask {_question(actual)}"
        )
    field = _first_unlike(msgspec.to_builtins(expected), msgspec.to_builtins(actual), f"events[{number}]")
    return f"the record and the rules differ {field}"


def _question(event: Event | None) -> str:
    if isinstance(event, Asked):
        return f"'{event.unit}' of the {spoken(event.side)} to {spoken(event.decision)}"
    return "nobody at that point"


def _first_unlike(expected: Any, actual: Any, trail: str) -> str:
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected | actual:
            if expected.get(key) != actual.get(key):
                return _first_unlike(expected.get(key), actual.get(key), f"{trail}.{key}")
    if isinstance(expected, tuple) and isinstance(actual, tuple):
        for number, (ours, theirs) in enumerate(zip_longest(expected, actual)):
            if ours != theirs:
                return _first_unlike(ours, theirs, f"{trail}[{number}]")
    return f"at {trail}: {_show(expected)} against {_show(actual)}"


def _show(value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, str):
        return value
    return msgspec.json.encode(value).decode()
