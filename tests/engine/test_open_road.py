"""Civilian traffic, and falling behind on an open road."""

import math

from msgspec.structs import replace

from game.board.terrain import Board
from game.engine import Match
from game.engine import events as e
from game.engine.core.options import default_command
from game.engine.goals.objectives import losses
from tests.table import FAR_AWAY, Game, blue, cm, only, red, scenario

LINE = {"centre_line": (cm(0, 50), cm(400, 50)), "left_behind_cm": 60}


def civilian(x, y=50, heading=0, mph=40):
    return replace(red("civ", "car", x, y, heading, mph), side="bystanders", empty=True, traffic=True)


def test_traffic_drives_on_unasked_at_its_own_speed():
    game = Game(red("a", "dummy", 10, 10), civilian(20), FAR_AWAY).until_turn(4)
    assert [each.path[-1] for each in only(e.Moved, game.events)][:6] == [cm(x, 50) for x in range(28, 69, 8)]
    assert (game["civ"].mph, {each.unit for each in only(e.Asked, game.events)}) == (40, {"a", "far"})


def test_it_stops_short_of_someone_in_the_road_and_goes_on_when_they_have_gone():
    game = Game(red("a", "dummy", 60), civilian(20), FAR_AWAY).until_turn(6)
    assert (game["civ"].mph, game["a"].damage, only((e.Crashed, e.Dived), game.events)) == (0, 0, [])
    assert cm(40, 0)[0] <= game["civ"].position[0] <= cm(55.2, 0)[0]
    game.change("a", position=cm(60, 80)).until_turn(9)
    assert game["civ"].position[0] > cm(70, 0)[0]


def test_it_keeps_to_its_lane_round_a_bend():
    """A ring road from 40 to 56 cm out, and a car 4 cm inside its outer edge."""
    rows = (
        "".join("r" if 40 <= math.hypot(x - 59.5, y - 59.5) <= 56 else "." for x in range(120))
        for y in range(120)
    )
    table = scenario(
        red("a", "dummy", 60, 60), blue("b", "dummy", 64, 60), civilian(60, 8, mph=60), turn_limit=12
    )
    match = Match.start(replace(table, board=Board((100, 100), tuple(rows))), 1)
    while match.pending:
        match.play(default_command(match.pending))
    ends = [each.path[-1] for step in match.steps for each in only(e.Moved, step.events)]
    assert len(ends) == 36
    assert all(abs(math.hypot(x - 6000, y - 6000) - 5200) < 250 for x, y in ends)


def test_whoever_falls_too_far_behind_leaves_unharmed_and_so_the_leader_wins():
    game = Game(red("quarry", "car", 60, mph=120), blue("hunter", "car", 20, mph=20), **LINE).until_turn(3)
    # After phase 4 the quarry is at 92 cm and the hunter at 28.
    assert only(e.Departed, game.events) == [e.Departed("hunter", "left_behind")]
    assert (game.now, game.state.ended.winner, losses(game.state, "blue")) == ((1, 4), "red", 0)
