"""What comes of replaying one record or case."""

import dataclasses
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from game import cases
from game.cli.errors import BAD_INPUT, FAILED
from game.engine.events import Ended
from game.engine.match import Match
from game.errors import BlacktopError
from game.files import file_name, write_new
from game.records import Recorder, read_record, verify
from game.records.differences import Divergence
from game.records.lines import SUFFIX, Json, Player, final_hash
from game.records.reading import Record, looks_like_record
from game.records.report import battle_report, verdict, when
from game.records.snapshot import snapshot, until
from game.records.verifying import play_again
from game.text import counted

_MOST_TOLD = 10
_NO_GAME = {"winner": None, "turn": 0, "commands": 0, "hash": None, "ended": False}


@dataclass(frozen=True)
class Asked:
    verify: bool
    heavy: bool
    log: bool
    until: tuple[int, int] | None
    rerecord: bool
    into: Path | None
    strict: bool
    as_case: bool


@dataclass
class Outcome:
    path: Path
    code: int = 0
    problem: str = ""
    notes: list[str] = field(default_factory=list)  # warnings, which --strict fails
    told: list[str] = field(default_factory=list)  # the result in words, and as JSON
    fields: Json = field(default_factory=dict)
    match: Match | None = None
    shown: Match | None = None  # as far as --until
    players: Mapping[str, Player] | None = None
    seconds: float = 0

    def fail(self, divergence: Divergence, how: str) -> None:
        self.code, self.problem = FAILED, f"{self.path} {how} at {divergence}"
        self.fields["divergence"] = dataclasses.asdict(divergence)


def files_of(names: Iterable[Path]) -> list[Path]:
    """The records and cases that are named, or lie in named folders. A folder with none stands for itself."""
    paths = []
    for name in names:
        found = []
        with suppress(OSError):
            found = [each for each in sorted(name.rglob("*")) if _is_played(each)] if name.is_dir() else []
        paths += found or [name]
    return paths


def outcome_of(path: Path, asked: Asked) -> Outcome:
    outcome, began = Outcome(path), time.perf_counter()
    try:
        if os.path.isdir(path):  # noqa: PTH112 - never raises
            raise BlacktopError(f"{path}: the folder holds no {SUFFIX} or {cases.SUFFIX} file")
        if path.suffix.lower() == SUFFIX or looks_like_record(path) or not os.path.isfile(path):  # noqa: PTH113
            _of_a_record(outcome, asked)
        else:
            _of_a_case(outcome, asked)
    except BlacktopError as error:
        outcome = Outcome(path, BAD_INPUT, str(error), outcome.notes, fields={"error": str(error)})
    if asked.strict and outcome.notes and not outcome.code:
        outcome.code, outcome.problem = FAILED, f"{path} fails, since --strict allows no warning"
    outcome.fields = _NO_GAME | outcome.fields
    outcome.seconds = time.perf_counter() - began
    return outcome


def _is_played(path: Path) -> bool:
    return (
        path.suffix.lower() in (SUFFIX, cases.SUFFIX) and not path.name.startswith(".") and not path.is_dir()
    )


def _of_a_record(outcome: Outcome, asked: Asked) -> None:
    record = read_record(outcome.path)
    outcome.players = record.header.players
    if record.torn_line:
        outcome.notes.append(f"{record.path}: {record.torn_notice}")
        outcome.fields["torn_line"] = record.torn_line
    outcome.fields |= {"rules": record.header.scenario.rules, "release": record.header.made_by}
    if lost := record.header.lost_commands:
        outcome.notes.append(
            f"{record.path}: it lost its last {counted(lost, 'command')} when it was rerecorded"
        )
        outcome.fields["lost_commands"] = lost
    if asked.rerecord:
        record = _rerecord(outcome, record, asked)
    if asked.verify and (divergence := verify(record, asked.heavy)):
        outcome.fail(divergence, "diverges")
        # Up to there it is a true game, and the place where it went wrong can be looked at.
        sound = tuple(line for line in record.lines if line.number < divergence.line)
        if not sound:
            return
        record = dataclasses.replace(record, lines=sound)
    checked = "verified" if asked.verify else "replayed"
    if asked.heavy:
        checked += " with reloads"
    _describe(outcome, asked, record.open(), checked, record)


def _of_a_case(outcome: Outcome, asked: Asked) -> None:
    from game.cases.running import run_case

    ran = run_case(outcome.path)
    failure, outcome.fields["expectations"] = ran.failure, ran.expectations
    outcome.fields["rules"] = ran.match.scenario.rules
    if not (ran.expectations or failure):
        outcome.notes.append(
            f"{outcome.path}: the case has no `expect` or `refuse` line, so it checks nothing"
        )
    if asked.heavy and not failure:
        with TemporaryDirectory() as folder:
            failure = verify(read_record(Recorder(ran.match, Path(folder), "case").save()), heavy=True)
    if failure:
        outcome.fail(failure, "fails")
    elif asked.rerecord:
        _write_anew(outcome, ran.match, asked)
    if ran.match.steps:
        _describe(outcome, asked, ran.match, f"played and {counted(ran.expectations, 'expectation')} met")


def _rerecord(outcome: Outcome, old: Record, asked: Asked) -> Record:
    match, divergences = play_again(old)
    if not match.steps:
        raise BlacktopError(f"{old.path} cannot be played again: {divergences[0]}")
    lost = len(old.lines) - len(match.steps)
    new = read_record(_write_anew(outcome, match, asked, old.header.lost_commands + lost))
    outcome.fields["differences"] = [*map(dataclasses.asdict, divergences)]
    outcome.told += [f"{old.path}: {counted(len(divergences), 'line')} of {len(old.lines)} changed"]
    outcome.told += [str(each).partition("\n")[0] for each in divergences[:_MOST_TOLD]]
    if len(divergences) > _MOST_TOLD:
        outcome.told.append(f"and {len(divergences) - _MOST_TOLD} more")
    was = old.lines[-1].step.events[-1:]
    if was and isinstance(was[0], Ended) and was[0] != match.ended:
        outcome.told.append(f"It used to end: {'. '.join(verdict(was[0], match.scenario))}")
    if lost:
        outcome.fail(divergences[-1], f"loses its last {counted(lost, 'command')}")
    return new


def _write_anew(outcome: Outcome, match: Match, asked: Asked, lost_commands: int = 0) -> Path:
    name = outcome.path.stem if asked.into else f"{outcome.path.stem}-new"
    path = Recorder(
        match, asked.into or outcome.path.parent, name, outcome.players, lost_commands=lost_commands
    ).save()
    outcome.fields["rerecorded"] = str(path)
    outcome.told.append(f"Wrote {path}")
    return path


def _describe(
    outcome: Outcome, asked: Asked, match: Match, checked: str, record: Record | None = None
) -> None:
    shown: Match | None = match
    if asked.until:
        if match.state.is_firefight and asked.until[1] > 1:
            raise BlacktopError(f"{outcome.path}: a firefight has no phases; give --until a round")
        if not (shown := until(match, *asked.until)):
            outcome.notes.append(f"{outcome.path}: the game goes no further than {when(match.state)}")
    outcome.match, outcome.shown = match, (shown := shown or match)
    state, log = shown.state, battle_report(shown) if asked.log else []
    digest = record.lines[shown.commands].hash if record else final_hash(match, shown.commands)
    winner = state.ended.winner if state.ended else None
    fields = {"winner": winner, "turn": state.turn, "commands": shown.commands, "hash": digest}
    outcome.fields = fields | {"ended": bool(state.ended)} | outcome.fields | ({"log": log} if log else {})
    if asked.until:
        table = snapshot(shown)
        outcome.fields |= {"phase": table["phase"], "state": table}
    result = (
        ". ".join(verdict(state.ended, match.scenario)) if state.ended else f"Unfinished, in {when(state)}"
    )
    summary = f"{outcome.path}: {result}; {counted(shown.commands, 'command')} {checked}, hash {digest}"
    outcome.told += log
    if asked.as_case:
        _as_a_case(outcome, asked, match, shown.commands)
    elif not outcome.code:
        outcome.told.append(summary)


def _as_a_case(outcome: Outcome, asked: Asked, match: Match, commands: int) -> None:
    from game.cases.running import run_case
    from game.cases.writing import as_case

    text = as_case(match, commands)
    name = outcome.path.stem
    if asked.until:
        name += "-{}-{}".format(*asked.until)
    try:
        with TemporaryDirectory() as folder:
            failure = run_case(write_new(Path(folder), "case", cases.SUFFIX, text.encode())).failure
        if asked.into:
            path = write_new(asked.into, file_name(name), cases.SUFFIX, text.encode())
            outcome.fields["case_file"] = str(path)
            outcome.told.append(f"Wrote {path}")
        else:
            outcome.fields["case"] = text
    except OSError as error:
        raise BlacktopError(
            f"{asked.into or outcome.path}: cannot write the case: {error.strerror}"
        ) from error
    except BlacktopError as error:
        raise BlacktopError(f"{outcome.path}: it cannot be made into a case: {error}") from error
    if failure:
        outcome.notes.append(
            f"{outcome.path}: today's rules play it otherwise, so its case fails at line {failure.line}"
        )
