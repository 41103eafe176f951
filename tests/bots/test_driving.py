"""How the veteran drives: alike in a mirror, down a very long road, and as the rules make it pay."""

import pytest
from msgspec.structs import replace

from game.board.geometry import CM, distance
from game.board.shapes import hull
from game.board.terrain import Board
from game.bots import Seat
from game.bots.roads import roads_of
from game.bots.tactics import Veteran
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.engine import Match
from game.engine import events as e
from game.engine.core.options import default_command
from game.engine.scenario.model import Objective, Placement, Scenario
from tests.table import cm, only, wall

STANDARD = shipped_catalogue()
ROAD = Board(cm(2, 2), ("r" * 120,) * 50)


def car(key, side, x, y=50, heading=0, mph=60, profile="renegade"):
    return Placement(key, key.title(), side, profile, cm(x, y), heading, mph)


def table(*units, board=ROAD, turns=3, objectives=(), **figures):
    catalogue = replace(STANDARD, figures=replace(STANDARD.figures, **figures))
    return Scenario("t", "T", ("red", "blue"), turns, board, units, catalogue, objectives, rules="standard")


def played(scenario, idle=(), until=lambda match: False):
    match, bot = Match.start(scenario, 1), Veteran(1)
    while match.pending and not until(match):
        match.play(default_command(match.pending) if match.pending.side in idle else bot.choose(Seat(match)))
    return match, [event for step in match.steps for event in step.events]


def mirrored(scenario, axis):
    """Turned over from left to right, or with axis 1 from top to bottom."""
    board = scenario.board

    def point(at):
        return (at[0], board.size[1] - at[1]) if axis else (board.size[0] - at[0], at[1])

    def shape(each):
        return hull(map(point, each.points), each.radius)

    ground = board.ground[::-1] if axis else tuple(row[::-1] for row in board.ground)
    obstacles = tuple(replace(each, shape=shape(each.shape)) for each in board.obstacles)
    return point, replace(
        scenario,
        board=Board(board.tile, ground, obstacles),
        units=tuple(
            replace(each, position=point(each.position), heading=((0 if axis else 12) - each.heading) % 24)
            for each in scenario.units
        ),
        objectives=tuple(
            replace(each, zone=shape(each.zone), further=tuple(map(shape, each.further)))
            for each in scenario.objectives
        ),
        patches=tuple(replace(each, shape=shape(each.shape)) for each in scenario.patches),
        territories=(),
    )


@pytest.mark.parametrize(("name", "axis"), [("duel", 1), ("race", 0), ("highway", 1)])
def test_a_mirrored_game_is_driven_alike(name, axis):
    def drives(scenario):
        match, events = played(scenario, until=lambda match: match.state.turn > 2)
        # The dice say left or right for a skid, and the engine for where a crew lands, in any mirror.
        upsets = (
            number for number, each in enumerate(events) if isinstance(each, e.ControlLost | e.BailedOut)
        )
        moves = only(e.Moved, events[: next(upsets, None)])
        return [(each.unit, each.path[-1]) for each in moves if each.unit in match.state.vehicles]

    scenario = load_scenario(name)
    point, other = mirrored(scenario, axis)
    mine, theirs = drives(scenario), drives(other)
    assert len(mine) > 15
    assert [unit for unit, _ in mine] == [unit for unit, _ in theirs]
    assert max(distance(point(a), b) for (_, a), (_, b) in zip(mine, theirs, strict=True)) < CM // 10


def winding_road(legs):
    """Lanes of 4 m by 24 cm, 1 m apart and joined at alternate ends, in sand."""
    rows = []
    for leg in range(legs):
        joint = "r" * 6 + "s" * 94
        rows += ["r" * 100] * 6 + [joint if leg % 2 else joint[::-1]] * 19
    return Board(cm(4, 4), tuple(row + "s" * 150 for row in rows))


def test_a_long_road_is_searched_along_its_length_and_not_over_the_whole_table():
    board = winding_road(10)
    roads, goal = roads_of(board), wall(0, 900, 8, 924).shape
    left = roads.field(goal).left(cm(12, 12))
    assert 42 * 100 * CM < left < 50 * 100 * CM  # ten lanes of 3.5 to 4 m, and nine joints of 1 m
    assert len(roads._tolls) < board.size[0] * board.size[1] // roads.side**2 // 2


def test_it_keeps_to_a_long_road_at_speed_and_takes_its_corner():
    home = Objective("Home", "red", wall(0, 900, 8, 924).shape)
    units = car("a", "red", 300, 12), Placement("b", "B", "blue", "bystander", cm(900, 900))
    match, events = played(table(*units, board=winding_road(10), turns=6, objectives=(home,)), idle=["blue"])
    assert match.state.vehicles["a"].position[1] > 40 * CM
    assert not only((e.Crashed, e.LeftTheTable, e.Wrecked), events)
    assert max(each.mph for each in only(e.SpeedChanged, events)) >= 70


def test_it_takes_a_way_that_opens_when_the_terrain_changes():
    barrier = replace(wall(60, 0, 62, 80), material="brick_wall")
    home = Objective("Home", "red", wall(100, 10, 110, 30).shape)
    units = car("a", "red", 30, 20), Placement("b", "B", "blue", "bystander", cm(230, 95))
    match = Match.start(table(*units, board=replace(ROAD, obstacles=(barrier,)), objectives=(home,)), 1)
    assert any(move.steer > 0 for move in Veteran(1).choose(match).moves)
    match.state = replace(match.state, terrain=ROAD, board=ROAD)
    assert not any(move.steer for move in Veteran(1).choose(match).moves)


def test_it_rams_where_the_rules_make_that_pay_and_not_where_they_do_not():
    def rams(bonus):
        units = car("a", "red", 40, profile="sedan", mph=80), car("b", "blue", 56, mph=40, profile="sedan")
        _, events = played(table(*units, turns=2, ram_bonus=bonus), idle=["blue"])
        return [each.into for each in only(e.Crashed, events) if each.unit == "a"]

    assert rams(9)[:1] == ["b"]
    assert not rams(-9)


def test_it_weaves_under_fire_only_where_a_stunt_spoils_the_aim():
    def drifts(modifier):
        home = Objective("Home", "red", wall(230, 0, 240, 100).shape)
        units = (
            car("a", "red", 50, mph=80, profile="sedan"),
            car("b", "blue", 30, mph=80, profile="interceptor"),
        )
        _, events = played(table(*units, turns=1, objectives=(home,), after_a_stunt=modifier), idle=["blue"])
        return [each.manoeuvre for each in only(e.Moved, events) if each.manoeuvre]

    assert drifts(-4)
    assert not drifts(0)


def test_it_steers_round_a_vehicle_of_no_side():
    home = Objective("Home", "red", wall(120, 40, 130, 60).shape)
    parked = replace(car("parked", "bystanders", 60, mph=0, profile="sedan"), empty=True)
    units = car("a", "red", 20), parked, Placement("b", "B", "blue", "bystander", cm(230, 95))
    match, events = played(table(*units, turns=5, objectives=(home,)), idle=["blue"])
    assert (match.ended.reason, only(e.Crashed, events)) == ("objective", [])


def test_it_plots_several_moves_with_one_command():
    match, events = played(table(car("a", "red", 20), car("b", "blue", 220, 60, 12), turns=1))
    routes = [step.command for step in match.steps if getattr(step.command, "order", None) == "route"]
    assert len(routes) * 2 <= len(only(e.Moved, events))


@pytest.mark.parametrize(
    ("profile", "is_light", "blows"), [("bike", True, 1), ("bike", False, 4), ("sedan", True, 4)]
)
def test_a_bike_that_rams_a_car_deals_one_blow_under_the_house_rule(profile, is_light, blows):
    units = car("a", "red", 40, mph=80, profile=profile), car("b", "blue", 49, heading=6, mph=20)
    match = Match.start(table(*units, bikes_ram_lightly=is_light), 1)
    crash = match.preview(default_command(match.pending)).travel.crash
    assert (crash.event.kind, crash.outcomes[0].theirs.blows) == ("side", blows)
