"""Games that were recorded once, and must come out the same after every change.

A record that diverges stands for players' saves that would. Do not record it again: put the change behind a
figure or a switch whose default is the old rule.
"""

from pathlib import Path

import pytest
from msgspec.structs import replace

from game.engine.combat.flushing import turn_over
from game.engine.commands import Command
from game.engine.core.referee import Referee
from game.engine.events import Event
from game.records import read_record, verify
from game.rules.dice import Dice
from tests import fuzz
from tests.table import Game, blue, hidden, red

GOLDEN = sorted((Path(__file__).parents[1] / "golden").glob("*.jsonl"))


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_it_verifies(path):
    assert verify(read_record(path)) is None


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


def test_a_record_whose_acting_order_lists_one_who_never_rolled_plays_on():
    game = Game(red("a", "dummy", 10), hidden(blue("b", "dummy", 60)), hidden(blue("c", "dummy", 90)))
    marker, other = game.state.hidden
    referee = Referee(replace(game.state, action_order=("a", other)), Dice(1))
    turn_over(referee, referee.state.piece(marker), "ambush")
    assert set(referee.state.action_order) == {"a", marker}
