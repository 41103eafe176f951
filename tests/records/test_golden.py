"""Games that were recorded once, and must come out the same after every change.

After a rule is changed on purpose: blacktop replay tests/golden --rerecord --into new, and move them over.
"""

from pathlib import Path

import pytest

from game.engine.commands import Command
from game.engine.events import Event
from game.records import Recorder, read_record, verify
from game.records.verifying import play_again
from tests import fuzz

GOLDEN = sorted((Path(__file__).parents[1] / "golden").glob("*.jsonl"))
RELEASED = sorted((Path(__file__).parents[1] / "released").glob("*.jsonl"))


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_it_verifies_and_is_played_again_to_the_same_hash(path, tmp_path):
    record = read_record(path)
    assert verify(record) is None
    assert read_record(Recorder(play_again(record)[0], tmp_path, "again").save()).hash == record.hash


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_record_of_an_earlier_release_opens_verifies_and_takes_more(path, tmp_path):
    """These are never recorded again."""
    lines = path.read_bytes().splitlines(keepends=True)
    assert verify(read_record(path)) is None
    (half := tmp_path / path.name).write_bytes(b"".join(lines[: len(lines) // 2]))
    match = (record := read_record(half)).open()
    match.play(match.options()[0])
    assert Recorder.carry_on(record, match, tmp_path).save() == half
    assert (verify(read_record(half)), read_record(half).open().state) == (None, match.state)


def test_they_hold_every_event_every_command_and_both_sequences():
    records = [*map(read_record, GOLDEN)]
    held = {
        type(each) for r in records for line in r.lines for each in (line.step.command, *line.step.events)
    }
    assert {*Event.__subclasses__(), *Command.__subclasses__()} - held == set(), "run tools/golden.py"
    assert {record.header.scenario.sequence for record in records} == {"phases", "firefight"}


@pytest.mark.parametrize(
    ("reader", "files"), [("record", 60), ("case", 200), ("catalogue", 80), ("crew", 300), ("map", 200)]
)
def test_a_damaged_file_is_read_or_refused_by_name(tmp_path, reader, files):
    refused = [fuzz.try_one(reader, tmp_path, seed) for seed in range(files)]
    assert 0 < sum(refused) < files
