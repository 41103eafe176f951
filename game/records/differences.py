"""Where a line of a record and the same step, played again, part."""

import json
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import msgspec

from game.engine.apply import apply
from game.engine.core.state import State
from game.engine.match import Step
from game.records.report import moment


@dataclass(frozen=True)
class Divergence:
    """`expected` is what the file says, and `actual` what the rules give; both are plain JSON values."""

    line: int
    turn: int
    phase: int | None  # a firefight has none
    unit: str | None
    command: Any
    cause: str
    expected: Any
    actual: Any

    @classmethod
    def at(
        cls, line: int, state: State, command: object, cause: str, expected: object, actual: object
    ) -> "Divergence":
        unit = getattr(command, "unit", state.pending.unit if state.pending else None)
        plain = (json.loads(msgspec.json.encode(each)) for each in (command, expected, actual))
        return cls(line, state.turn, phase_of(state), unit, next(plain), cause, *plain)

    def __str__(self) -> str:
        rows = {"unit": self.unit, "command": self.command, "expected": self.expected, "actual": self.actual}
        shown = (f"  {f'{name}:':<10}{_show(value)}" for name, value in rows.items())
        return "\n".join([f"line {self.line} ({moment(self.turn, self.phase)}): {self.cause}", *shown])


def phase_of(state: State) -> int | None:
    """As JSON gives it: 0 before the first turn, and None in a firefight."""
    return None if state.is_firefight else state.phase if state.turn else 0


def difference(line: int, before: State, recorded: Step, actual: Step) -> Divergence | None:
    command = recorded.command
    if recorded == actual:
        return None
    if command != actual.command:
        return Divergence.at(line, before, command, "a game opens without a command", command, None)
    state = before
    for number, (expected, got) in enumerate(zip_longest(recorded.events, actual.events)):
        if expected != got:
            field = _first_unlike(
                msgspec.to_builtins(expected), msgspec.to_builtins(got), f"events[{number}]"
            )
            return Divergence.at(
                line, state, command, f"the record and the rules differ {field}", expected, got
            )
        state = apply(state, got)
    return Divergence.at(line, before, command, "the count of rolls differs", recorded.rolls, actual.rolls)


def _first_unlike(expected: Any, actual: Any, trail: str) -> str:
    if isinstance(expected, dict) and isinstance(actual, dict):
        key = next(key for key in expected | actual if expected.get(key) != actual.get(key))
        return _first_unlike(expected.get(key), actual.get(key), f"{trail}.{key}")
    if isinstance(expected, tuple) and isinstance(actual, tuple):
        for number, (ours, theirs) in enumerate(zip_longest(expected, actual)):
            if ours != theirs:
                return _first_unlike(ours, theirs, f"{trail}[{number}]")
    return f"at {trail}: {_show(expected)} against {_show(actual)}"


def _show(value: object) -> str:
    if value is None or isinstance(value, str):
        return "none" if value is None else value
    return msgspec.json.encode(value).decode()
