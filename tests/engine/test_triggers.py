import pytest
from msgspec.structs import replace

from game.board.terrain import Blast
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Decoy, Objective, Things, Trigger
from game.errors import BlacktopError, IllegalCommandError
from game.records import Recorder, read_record, verify
from game.records.report import battle_report
from tests.table import FAR_AWAY, Game, blue, cm, door, hidden, only, red, scenario, wall

AREA = (wall(14, 40, 30, 60).shape,)
WALKER = red("a", "dummy", 10)
WAVE = Things(units=(blue("wave", "dummy", 100),))


def fired(game):
    turn, found = 0, []
    for event in game.events:
        turn = event.turn if isinstance(event, e.TurnBegan) else turn
        if isinstance(event, e.Triggered):
            found.append((event.trigger, turn))
    return found


def play(*triggers, units=(WALKER, FAR_AWAY), **more):
    return Game(*units, triggers=triggers, **{"turn_limit": 5, **more})


def test_turns_delays_repeats_and_links():
    game = play(
        Trigger("second", "turn", 2),
        Trigger("each", "turn", 4, repeat=True),
        Trigger("then", after=("second",)),
        Trigger("later", after=("second",), delay=1),
        Trigger("never", "turn", 3, unless=("then",)),
        Trigger("last", "end"),
    ).until_turn(9)
    assert fired(game) == [("second", 2), ("then", 2), ("later", 3), ("each", 4), ("each", 5), ("last", 5)]


def test_entering_gives_the_points_and_the_win_to_whoever_came():
    game = play(Trigger("t", "enters", area=AREA, points=3, wins=True))
    game.play(c.Walk("a", cm(16, 50)))
    assert (game.state.points, game.state.ended) == ({"red": 3}, e.Ended("red", 1, "objective"))


@pytest.mark.parametrize("who", [{"side": "blue"}, {"unit": "far"}, {"count": 2}])
def test_only_those_who_are_named_count(who):
    game = play(Trigger("t", "enters", area=AREA, **who))
    game.play(c.Walk("a", cm(16, 50)))
    assert fired(game) == []


def test_one_that_repeats_fires_once_a_turn_however_long_its_condition_holds():
    game = play(Trigger("t", "enters", area=AREA, repeat=True), turn_limit=3)
    game.play(c.Walk("a", cm(16, 50)))
    assert fired(game.until_turn(9)) == [("t", 1), ("t", 2), ("t", 3)]


def test_a_marker_sets_nothing_off_whatever_is_under_it():
    units = hidden(red("a", "dummy", 20)), red("b", "dummy", 80), FAR_AWAY
    game = play(Trigger("t", "enters", area=AREA), units=units, decoys=(Decoy("red", cm(25, 50)),))
    assert fired(game.until_turn(3)) == []


def test_a_side_with_units_to_come_has_not_lost():
    units = red("a", "shave", 10), blue("b", "frail", 12)
    game = play(Trigger("revenge", "down", side="blue", delay=1, show=WAVE), units=units).until("a")
    game.play(c.Fire("a", "b"), 8, 1)
    assert (game["b"].status, game.state.ended) == ("dead", None)
    game.until_turn(2)
    assert (game["wave"].position, "wave" in game.state.action_order) == (cm(100, 50), True)


def test_but_it_has_if_they_are_barred():
    triggers = Trigger("dead", "down", unit="b"), Trigger("help", "turn", 3, unless=("dead",), show=WAVE)
    game = play(*triggers, units=(red("a", "shave", 10), blue("b", "frail", 12))).until("a")
    game.play(c.Fire("a", "b"), 8, 1)
    assert game.state.ended == e.Ended("red", 1, "last_standing")


def test_a_map_can_turn_off_the_win_by_last_side_standing():
    gift = Trigger("gift", "turn", 3, points=1, gains="blue")
    game = play(gift, units=(red("a", "shave", 10), blue("b", "frail", 12)), last_standing=False).until("a")
    game.play(c.Fire("a", "b"), 8, 1)
    assert game.until_turn(9).state.ended == e.Ended("blue", 5, "points")


def test_a_wave_that_repeats_finds_room_and_new_names():
    game = play(Trigger("t", "turn", repeat=True, show=WAVE), turn_limit=3).until_turn(9)
    arrived = [each.placement for each in only(e.Arrived, game.events)]
    assert [each.name for each in arrived] == ["Wave", "Wave 2", "Wave 3"]
    assert len({each.position for each in arrived}) == 3


def test_an_objective_counts_only_once_shown_and_scoring_can_set_more_off():
    goal = Objective("Goal", "red", AREA[0], points=2, dormant=True)
    triggers = Trigger("show", "turn", 2, show=Things(objectives=(0,))), Trigger("done", "scores", side="red")
    game = play(*triggers, objectives=(goal,))
    game.play(c.Walk("a", cm(16, 50)))
    assert game.state.points == {}
    game.until_turn(3)
    assert (game.state.points, fired(game)) == ({"red": 2}, [("show", 2), ("done", 2)])


def test_it_removes_shows_opens_and_explodes():
    old, new, dump = (
        replace(wall(x, 10, x + 1, 20), id=key) for x, key in ((50, "old"), (60, "new"), (70, "dump"))
    )
    trigger = Trigger(
        "t",
        "turn",
        2,
        remove=Things(units=(blue("b", "dummy", 90),), obstacles=(old,)),
        show=Things(obstacles=(new,)),
        open=("door",),
        explode=("dump",),
    )
    units = WALKER, blue("b", "dummy", 90), FAR_AWAY
    game = play(
        trigger, units=units, obstacles=(old, dump), doors=(door(40, 45, 55, lock=7, locked=True),)
    ).until_turn(9)
    assert (game.state.board.obstacles, game["b"].status) == ((new,), "gone")
    assert [each.at for each in only(e.Exploded, game.events)] == [cm(70.5, 15)]
    assert game.state.ended.winner is None  # one who is removed is no loss


def test_it_stops_undo_and_is_in_the_record_and_the_log(tmp_path):
    trigger = Trigger("t", "enters", area=AREA, say="Who <b>goes</b> there?", show=WAVE)
    match = Match.start(scenario(WALKER, FAR_AWAY, triggers=(trigger,)), 1, {0: 8, 1: 2})
    match.play(c.Walk("a", cm(16, 50)))
    with pytest.raises(IllegalCommandError, match="set something off"):
        match.play(c.Undo())
    record = read_record(Recorder(match, tmp_path, "t").save())
    assert (verify(record), record.open().state) == (None, match.state)
    assert "Who <b>goes</b> there?" in battle_report(match)


@pytest.mark.parametrize(
    ("triggers", "why"),
    [
        ([Trigger("a", after=("b",)), Trigger("b", after=("a",))], "wait for each other"),
        ([Trigger("a", "turn", after=("nobody",))], "unknown trigger 'nobody'"),
        ([Trigger("a", "turn", open=("gate",))], "unknown door 'gate'"),
        ([Trigger("a", "enters")], "needs an area"),
        ([Trigger("a", "turn", blast=Blast("2d6", 3))], "needs an area"),
        ([Trigger("a")], "never fires"),
        ([Trigger("a", "turn", wins=True)], "to nobody"),
        ([Trigger("a", "turn", show=Things(units=(hidden(blue("x", "dummy", 50)),)))], "give it away"),
    ],
)
def test_one_that_could_not_work_is_refused(triggers, why):
    with pytest.raises(BlacktopError, match=why):
        play(*triggers)
