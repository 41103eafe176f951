"""Running a record's commands again, to see that the rules and the dice give the same game."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from game.engine.core.state import State
from game.engine.match import Match
from game.errors import IllegalCommandError
from game.records.differences import Divergence, difference
from game.records.reading import Line, Record, read_record
from game.records.validation import check_names
from game.records.writing import Recorder


def verify(record: Record, heavy: bool = False) -> Divergence | None:
    """The first line that does not come out as recorded, or None when all do.

    `heavy` also saves after each command and reloads, and has the reloaded game play the next one.
    """
    divergence = _first_divergence(record)
    if heavy and not divergence:
        divergence = next(_changed_by_reloading(record), None)
    return divergence and replace(divergence, release=record.header.made_by)


def _first_divergence(record: Record) -> Divergence | None:
    match = record.table()
    for line in record.lines:
        before = match.state
        divergence = _play_again(match, line)
        if not divergence and line.hash != line.due_hash:
            command, blame = line.step.command, record.blame(line)
            divergence = Divergence.at(line.number, before, command, blame, line.hash, line.due_hash)
        if divergence:
            with record.at(line.number):
                check_names(before, line.step)
            return divergence
    return None


def play_again(record: Record) -> tuple[Match, list[Divergence]]:
    """What today's rules make of the commands, as far as they are legal, and each line that differs."""
    match, divergences = record.table(), []
    for line in record.lines:
        steps = len(match.steps)
        if divergence := _play_again(match, line):
            divergences.append(replace(divergence, release=record.header.made_by))
        if len(match.steps) == steps:
            break
    return match, divergences


def _play_again(match: Match, line: Line) -> Divergence | None:
    before, command = match.state, line.step.command
    try:
        if not match.steps:
            match.begin()
        elif command is None:
            raise IllegalCommandError("the line has none")
        else:
            match.play(command)
    except IllegalCommandError as error:
        recorded = line.step.events[0] if line.step.events else None
        return Divergence.at(line.number, before, command, "the command is illegal", recorded, str(error))
    return difference(line.number, before, line.step, match.steps[-1])


def _changed_by_reloading(record: Record) -> Iterator[Divergence]:
    with TemporaryDirectory() as folder:
        unbroken, reloaded = record.table(), record.table()
        recorder = Recorder.with_header_of(record, reloaded, Path(folder))
        for line in record.lines:
            before = unbroken.state
            _play_again(unbroken, line)
            if divergence := _play_again(reloaded, line):
                yield replace(divergence, cause=f"after a reload, {divergence.cause}")
            saved = read_record(recorder.save(sync=False))
            reloaded = saved.open()
            recorder = Recorder.carry_on(saved, reloaded, Path(folder))
            for part, kept, loaded in _parts(unbroken, reloaded):
                if kept != loaded:
                    cause = f"saving and reloading changes the game's {part}"
                    yield Divergence.at(
                        line.number, before, line.step.command, cause, repr(kept), repr(loaded)
                    )


def _parts(kept: Match, loaded: Match) -> Iterator[tuple[str, object, object]]:
    for field in State.__struct_fields__:
        yield field, getattr(kept.state, field), getattr(loaded.state, field)
    yield "rolls", kept.rolls, loaded.rolls
    yield "undoable commands", kept.undoable, loaded.undoable
    yield "options", kept.options(), loaded.options()
