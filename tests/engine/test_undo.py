import pytest

from game.engine import Match
from game.engine import commands as c
from game.engine.scenario.model import Decoy, Objective
from game.errors import IllegalCommandError
from game.records import Recorder, read_record, verify
from tests.table import FAR_AWAY, blue, cm, red, scenario, wall


def begin(*units, **more):
    return Match.start(scenario(*units, **more), 1, forced={0: 8, 1: 1})


def test_undo_goes_back_command_by_command_to_the_last_roll_and_the_record_holds_it(tmp_path):
    match = begin(red("a", "shave", 10), blue("b", "dummy", 20))
    states = [match.state]
    for command in (c.Walk("a", cm(12, 50)), c.Walk("b", cm(22, 50))):
        match.play(command)
        states.append(match.state)
    assert match.undoable == ["red", "blue"]
    for state in states[1::-1]:
        match.play(c.Undo())
        assert match.state == state
    with pytest.raises(IllegalCommandError, match="nothing to undo"):
        match.play(c.Undo())
    match.play(c.Wait("a"))
    record = read_record(Recorder(match, tmp_path, "game").save())
    assert (verify(record, heavy=True), record.open().state, record.open().undoable) == (
        None,
        match.state,
        ["red"],
    )


def test_undoing_and_trying_again_rolls_the_same():
    shots = []
    for dithers in (0, 3):
        match = begin(red("a", "shave", 10), blue("b", "dummy", 20))
        for command in (*[c.Walk("a", cm(12, 50)), c.Undo()] * dithers, c.Wait("a"), c.Wait("b")):
            match.play(command)
        shots.append(match.play(c.Fire("a", "b")))
        with pytest.raises(IllegalCommandError, match="rolled dice"):
            match.play(c.Undo())
    assert shots[0] == shots[1]


def test_a_marker_that_is_turned_over_stays_so():
    match = begin(red("a", "dummy", 10), FAR_AWAY, decoys=(Decoy("blue", cm(30, 50)),))
    while match.pending.unit != "marker-a":
        match.play(c.Wait(match.pending.unit))
    match.play(c.Reveal("marker-a"))
    with pytest.raises(IllegalCommandError, match="turned a marker over"):
        match.preview(c.Undo())


def test_a_game_that_is_won_stays_won():
    goal = Objective("Goal", "red", wall(14, 40, 20, 60).shape)
    match = begin(red("a", "dummy", 10), FAR_AWAY, objectives=(goal,))
    match.play(c.Walk("a", cm(16, 50)))
    with pytest.raises(IllegalCommandError, match="the game is over"):
        match.play(c.Undo())
