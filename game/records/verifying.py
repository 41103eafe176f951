"""Running a record's commands again, to see that the rules and the dice give the same game."""

from dataclasses import dataclass
from itertools import zip_longest

import msgspec

from game.engine.match import Match, Step
from game.errors import IllegalCommandError
from game.records.reading import Line, Record


@dataclass(frozen=True)
class Divergence:
    line: int
    turn: int
    phase: int
    cause: str
    in_rounds: bool = False

    def __str__(self) -> str:
        moment = f"round {self.turn}" if self.in_rounds else f"turn {self.turn}, phase {self.phase}"
        return f"line {self.line} ({moment if self.turn else 'set-up'}): {self.cause}"


def verify(record: Record) -> Divergence | None:
    """The first line that does not come out as recorded, or None when all do."""
    match, broken = record.table(), record.first_broken_link()
    for line in record.lines:
        turn, phase = match.state.turn, match.state.phase
        if line is record.lines[0]:
            match = Match.start(match.scenario, match.seed)
            cause = _difference(line.step, match.steps[0])
        else:
            cause = _play_again(match, line)
        if cause or line is broken:
            return Divergence(line.number, turn, phase, cause or record.blame(line), match.state.is_firefight)
    return None


def _play_again(match: Match, line: Line) -> str | None:
    command = line.step.command
    if command is None:
        return "the line has no command"
    try:
        match.play(command)
    except IllegalCommandError as error:
        return f"{_show(command)} is illegal: {error}"
    difference = _difference(line.step, match.steps[-1])
    return f"after {_show(command)}, {difference}" if difference else None


def _difference(recorded: Step, actual: Step) -> str | None:
    if recorded.command != actual.command:
        return "the game opens without a command, but the record has one"
    for expected, got in zip_longest(recorded.events, actual.events):
        if expected != got:
            return f"the record has {_show(expected)} but the rules give {_show(got)}"
    if recorded.rolls != actual.rolls:
        return f"the record counts {recorded.rolls} rolls but the rules give {actual.rolls}"
    return None


def _show(value: object) -> str:
    return "nothing more" if value is None else msgspec.json.encode(value).decode()
