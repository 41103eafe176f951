"""A game written as a case, for `replay --as-case`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

import msgspec

from game.board.geometry import CM
from game.cases.lines import LONGEST_LINE, POINTS, parse_line
from game.cases.packing import pack
from game.cases.running import command_of
from game.engine.commands import Command
from game.engine.match import Match
from game.errors import BlacktopError
from game.records.lines import Json, header_of
from game.records.report import when
from game.records.snapshot import snapshot
from game.text import spelt

_OF_THE_GAME = ("turn", "phase", "pending.unit", "pending.decision", "ended.winner")
_OF_A_CHARACTER = ("position", "hits", "status", "gun.rounds")
_OF_A_VEHICLE = ("position", "heading", "mph", "hits")


def as_case(whole: Match, commands: int) -> str:
    """A case that plays the first so many commands of a game, and expects the table that they left."""
    match = whole.branch_at(whole.steps[: commands + 1])
    title = " ".join(match.scenario.title.split())[:100]
    lines = [
        f"# {title}, rule set {spelt(match.scenario.rules)[:40]}, as far as {when(match.state)}.",
        "start",
    ]
    moment = ""
    table = whole.branch_at([])
    for step in match.steps:
        if step.command:
            if when(table.state) != moment:
                moment = when(table.state)
                lines += ["", f"# {moment}"]
            lines.append(_command_line(step.command))
        table.apply_step(step)
    lines += ["", "# The table at the next decision.", *_expectations(snapshot(match))]
    for step in whole.steps[commands + 1 : commands + 2]:
        if step.command:
            lines += ["", "# The game went on with:", f"# {_command_line(step.command)}"]
    lines += ["", "# The seed, the map, the units and the catalogue.", *pack(header_of(match))]
    return "\n".join(lines) + "\n"


def _command_line(command: Command) -> str:
    """In words if they read back as the same command, and otherwise as JSON."""
    fields = msgspec.to_builtins(command)
    words = [fields["type"]]
    for field in msgspec.structs.fields(command):
        value = getattr(command, field.name)
        if field.required:
            words.append(_text(field.name, value))
        elif value != field.default:
            words.append(f"{field.name}={_text(field.name, value)}")
    text = " ".join(words)
    with suppress(BlacktopError, msgspec.ValidationError):
        line = parse_line(0, text)
        if line and text.isprintable() and command_of(line) == command:
            return text
    return json.dumps(fields)


def _expectations(table: Json) -> Iterator[str]:
    yield f"expect state {_pairs(table, _OF_THE_GAME)}"
    for key, turns in table["triggers"].items():
        if _is_a_word(key):
            yield f"expect state triggers.{key}.0={turns[0]}"
    for kind, trails in (("characters", _OF_A_CHARACTER), ("vehicles", _OF_A_VEHICLE)):
        for key, unit in table[kind].items():
            if _is_a_word(key):
                yield f"expect state {key} {_pairs(unit, trails)}"


def _pairs(thing: Json, trails: tuple[str, ...]) -> str:
    pairs = []
    for trail in trails:
        outer, _, inner = trail.partition(".")
        value = thing[outer]
        if inner and value is not None:
            value = value[inner]
        if value is not None and (not isinstance(value, str) or _is_a_word(value)):
            pairs.append(f"{trail}={_text(trail, value)}")
    return " ".join(pairs)


def _is_a_word(text: str) -> bool:
    return bool(re.fullmatch(r"[\w'-]+", text)) and text == spelt(text) and len(text) < LONGEST_LINE // 10


def _text(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(str(Decimal(each) / CM if name in POINTS else each) for each in value)
    return "none" if value is None else str(value)
