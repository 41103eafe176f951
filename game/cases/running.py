"""Playing a case through, to its first unmet expectation."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.cases.expecting import Unmet, unmet
from game.cases.lines import AS_JSON, Line, read_lines, value_of
from game.cases.setting import Setting
from game.engine import commands as c
from game.engine.core.checks import legal
from game.engine.core.dispatch import QUESTIONS, plan
from game.engine.core.options import default_command
from game.engine.events import Event
from game.engine.match import Match, Step
from game.errors import BlacktopError, IllegalCommandError, suggest
from game.records.differences import Divergence
from game.records.reading import at_line
from game.records.validation import check_name, check_names
from game.text import spelt

COMMANDS = {c.snake_case(kind.__name__): kind for kind in c.Command.__subclasses__()}
_OF_PLAY = ("dice", "start", "until", "expect", "refuse", AS_JSON)

MOST_IDLE_EVENTS = 50_000  # that the `until` lines of one case may play through


@dataclass(frozen=True)
class Ran:
    match: Match
    expectations: int
    failure: Divergence | None


def run_case(path: Path) -> Ran:
    lines, setting = read_lines(path), Setting(path)
    verbs, played = [*setting.verbs, *_OF_PLAY, *COMMANDS], []
    if packed := [line for line in lines if line.verb == "packed"]:
        with at_line(path, packed[0].number):
            setting.unpack(packed)
    for line in (each for each in lines if each.verb != "packed"):
        with at_line(path, line.number):
            if line.verb not in verbs:
                hint = suggest(line.verb, set(verbs) - {AS_JSON})
                foreign = "neither a record nor a case: " if line is lines[0] else ""
                raise BlacktopError(f"{foreign}'{line.verb[:40]}' is no word of a case; {hint}")
            if line.verb not in setting.verbs:
                played.append(line)
            elif played:
                raise BlacktopError(
                    f"'{line.verb}' sets the table, so it must come before line {played[0].number}"
                )
            else:
                setting.read(line)
    if played and played[-1].verb == "dice":
        raise BlacktopError(f"{path}, line {played[-1].number}: no command follows these dice")
    runner = _Runner(Match(setting.finished(), setting.seed, setting.forced))
    for line in played or [Line(lines[-1].number, "start", (), {}, "start")]:
        with at_line(path, line.number):
            if failure := runner.run(line):
                return Ran(runner.match, runner.expectations, failure)
    return Ran(runner.match, runner.expectations, None)


def command_of(line: Line) -> c.Command:
    if line.verb != AS_JSON:
        check_name("command", line.verb, COMMANDS)
        return line.struct(COMMANDS[line.verb])
    try:
        command: c.Command = msgspec.json.decode(line.text, type=c.AnyCommand)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BlacktopError(f"not a command: {error}") from error
    return command


class _Runner:
    def __init__(self, match: Match) -> None:
        self.match, self.expectations = match, 0
        self.idle_events = 0
        self.faces: list[int] = []
        self.events: list[Event] = []  # of the last line that played

    def run(self, line: Line) -> Divergence | None:
        match = self.match
        if line.verb != "start" and not match.steps and line.verb != "dice":
            match.begin()
            self.events = list(match.steps[0].events)
        before = match.state
        try:
            failed = self._follow(line)
        except IllegalCommandError as error:
            failed = "the command is illegal", str(error)
        if not failed:
            return None
        command = match.steps[-1].command if match.steps and line.verb == "expect" else line.text
        return Divergence.at(line.number, before, command, failed[0], line.text, failed[1])

    def _follow(self, line: Line) -> Unmet:
        if line.verb == "dice":
            faces = [value_of("", each) for text in line.bare for each in text.split(",")]
            if line.named or not faces or not all(type(face) is int and face > 0 for face in faces):
                raise BlacktopError("dice are the faces of the next rolls, as in: dice 5 3 6")
            self.faces += faces
            return None
        if line.verb in ("expect", "refuse"):
            self.expectations += 1
            return (
                unmet(line, self.match, self.events) if line.verb == "expect" else self._refuse(line.rest())
            )
        if line.verb == "start":
            line.given(())
            if self.match.steps:
                raise BlacktopError("the game has started already")
            return self._with_the_dice(self.match.begin)
        if line.verb == "until":
            return self._with_the_dice(lambda: self._until(line))
        command = self._command(line)
        return self._with_the_dice(lambda: self.match.play(command))

    def _with_the_dice(self, play: Callable[[], object]) -> Unmet:
        match, faces, self.faces = self.match, self.faces, []
        steps, rolls = len(match.steps), match.rolls
        match.forced |= dict(enumerate(faces, start=rolls))
        play()
        self.events = [event for step in match.steps[steps:] for event in step.events]
        if left := faces[match.rolls - rolls :]:
            return "some forced dice were not rolled", f"left over: {' '.join(map(str, left))}"
        return None

    def _command(self, line: Line) -> c.Command:
        command = command_of(line)
        check_names(self.match.state, Step(command, (), 0))
        return command

    def _refuse(self, line: Line) -> Unmet:
        named = dict(line.named)
        because = named.pop("because", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        try:
            self.match.preview(self._command(Line(line.number, line.verb, line.bare, named, line.text)))
        except IllegalCommandError as error:
            return (
                None
                if spelt(because) in spelt(str(error))
                else ("it is refused for another reason", str(error))
            )
        return "it is not refused", "the command is legal"

    def _until(self, line: Line) -> None:
        """Play on to a unit's decision, a phase or the end, with everyone doing as little as they can."""
        match, given = self.match, line.given(["unit"], ["decision"])
        state, unit, decision = match.state, spelt(given["unit"]), spelt(given.get("decision", ""))
        time = None if unit in state.characters else re.fullmatch(r"([0-9]{1,5})(?:\.([1-6]))?", unit)
        to_the_end = unit == "end" and unit not in (*state.characters, *state.vehicles)
        if to_the_end and decision:
            raise BlacktopError("write it as: until end")
        if not (time or to_the_end):
            check_name("unit", unit, [*state.characters, *state.vehicles, "end"])
            decision = decision or _usual_decision(match, unit)
            check_name("decision", decision, QUESTIONS)
        while asked := match.pending:
            if time and (match.state.turn, match.state.phase) >= (int(time[1]), int(time[2] or 1)):
                return
            if (asked.unit, asked.decision) == (unit, decision):
                return
            # With nothing to do it would be skipped.
            wake = legal(match.state, plan, [c.Wake(unit)] if decision == "act" else [])
            self.idle_events += len(match.play(next(wake, default_command(asked))))
            if self.idle_events > MOST_IDLE_EVENTS:
                raise BlacktopError(
                    f"`until` is over the limit of {MOST_IDLE_EVENTS:,} events; set a lower turn_limit"
                )
        if not to_the_end:
            raise IllegalCommandError("the game ends first")


def _usual_decision(match: Match, unit: str) -> str:
    if unit in match.state.vehicles:
        return "drive"
    return "count" if match.state.is_firefight else "act"
