"""Wood has 5 cover points and brick 30; the gun car weighs 4, the car 3 and the bike 1."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.board.cutting import cut
from game.board.geometry import offset
from game.board.shapes import box, circle, contains, gap
from game.board.terrain import Blast, Obstacle
from game.engine import commands as c
from game.engine import events as e
from game.engine.combat.line_of_sight import look
from game.engine.scenario.model import Objective
from tests.table import FAR_AWAY, Game, blue, building, cm, door, one, only, red, wall

BREAKS = {"scenery_breaks": True}
FENCE = wall(27, 20, 27.5, 80, material="wood")


def barrel(x, y=50, **more):
    return Obstacle("wood", "low", circle(cm(x, y), 50), blast=Blast("4d6", 6), **more)


def drive_at(obstacle, profile, mph, figures=BREAKS, x=20):
    game = Game(red("a", profile, x, mph=mph), FAR_AWAY, obstacles=(obstacle,), figures=figures)
    return game, game.until("a", "drive").play(c.Drive("a"))


@pytest.mark.parametrize(
    ("profile", "mph", "material", "goes_through"),
    [
        ("gun_car", 80, "wood", True),  # 4 x 4 against 5
        ("gun_car", 120, "brick", False),  # over 20 points
        ("car", 40, "wood", True),  # 2 x 3
        ("car", 20, "wood", False),  # 1 x 3
        ("car", 60, "car", False),  # 3 x 3 against 10
        ("car", 80, "car", True),
        ("bike", 80, "wood", False),
        ("bike", 100, "wood", True),
    ],
)
def test_a_vehicle_goes_through_if_fast_and_heavy_enough(profile, mph, material, goes_through):
    _, events = drive_at(replace(FENCE, material=material), profile, mph)
    assert (bool(only(e.Broke, events)), not only(e.Crashed, events)) == (goes_through, goes_through)


def test_it_costs_speed_and_a_blow_and_leaves_a_gap_that_can_be_seen_through():
    units = red("a", "car", 20, mph=60), red("b", "dummy", 10, 50), blue("c", "dummy", 60, 50)
    game = Game(*units, obstacles=(FENCE,), figures=BREAKS)
    assert look(game.state, game["b"], game["c"]) is None
    assert game.preview(c.Drive("a")).mph_after == 50
    events = game.play(c.Drive("a"), 5)
    assert (game["a"].position, game["a"].mph) == (cm(28, 50), 50)
    assert game["a"].damage == 3 * (5 + 1 - 3)  # d6 + 5 // 5 - armour, tripled
    # The car is 3.6 cm wide, and the gap 0.6 more on each side.
    assert sorted(each.shape.bounds[1::2] for each in game.state.terrain.obstacles) == [
        (2000, 4760),
        (5240, 8000),
    ]
    assert game.state.rubble == (one(e.Broke, events).gap,)
    assert look(game.state, game["b"], game["c"])


@pytest.mark.parametrize(
    ("obstacle", "figures"),
    [
        (FENCE, {}),
        (replace(FENCE, hits=0), BREAKS),
        (replace(building(27, 20, 40, 80), material="wood"), BREAKS),
    ],
    ids=["old rules", "made unbreakable", "a building"],
)
def test_some_walls_never_break(obstacle, figures):
    game, events = drive_at(obstacle, "gun_car", 100, figures)
    assert (only(e.Broke, events), game.state.terrain.obstacles) == ([], (obstacle,))
    assert only(e.Crashed, events)


def test_a_car_takes_a_door_off_its_hinges():
    game = Game(red("a", "car", 20, mph=60), FAR_AWAY, doors=(door(27, 45, 55),), figures=BREAKS)
    assert one(e.DoorChanged, game.play(c.Drive("a"))).change == "destroyed"


def test_barrels_set_each_other_off_and_flatten_a_fence_but_not_a_wall():
    # A blast reaches 8 cm and its mean is 14, which passes wood's 5 points twice over.
    things = (
        barrel(20),
        barrel(26),
        barrel(32),
        barrel(60),
        wall(36, 20, 36.5, 80, material="wood"),
        wall(30, 55, 34, 56),
    )
    game = Game(
        red("a", "shave", 10), blue("b", "dummy", 32, 45), FAR_AWAY, obstacles=things, figures=BREAKS
    ).until("a")
    plan = game.preview(c.ShootScenery("a", cm(20, 50)))
    assert (plan.band, plan.roll.bonus) == ("medium", 2 + 2 + 2)  # Handgun, a medium weapon, and it stands
    events = game.play(c.ShootScenery("a", cm(20, 50)), 4, 3, 3)
    assert [each.at for each in only(e.Exploded, events)] == [cm(20, 50), cm(26, 50), cm(32, 50)]
    assert [each.unit for each in only(e.Struck, events)] == ["b"]
    assert [bool(each.remains) for each in only(e.Broke, events)] == [False, False, False, True]
    assert {things[3], things[5]} <= set(game.state.terrain.obstacles)
    assert game["a"].gun.rounds == 11


def test_only_a_heavy_gun_knocks_down_cover():
    def table(profile):
        return Game(red("a", profile, 20), FAR_AWAY, obstacles=(FENCE,), figures=BREAKS).woken("a")

    table("shave").refuses(c.ShootScenery("a", cm(27.2, 50)), "takes a heavy or a mounted gun")
    gap_made = one(e.Broke, table("sniper").play(c.ShootScenery("a", cm(27.2, 50)), 5, 2, 2, 1, 1)).gap
    assert gap_made.bounds[3] - gap_made.bounds[1] == 300


def test_a_heavy_round_that_hits_makes_a_hole_in_the_cover_that_it_passed():
    low = replace(FENCE, height="low")
    game = Game(
        red("a", "sniper", 10), blue("b", "dummy", 30), FAR_AWAY, obstacles=(low,), figures=BREAKS
    ).until("a")
    assert one(e.Broke, game.play(c.Fire("a", "b"), 8)).cause == "shot"


def test_scenery_can_be_what_is_to_be_destroyed_and_take_several_hits():
    tank = barrel(30, id="tank", name="Tank", hits=12)
    goal = Objective("Tank", "red", tank.shape, kind="destroy", scenery="tank")
    game = Game(red("a", "shave", 18), FAR_AWAY, obstacles=(tank,), objectives=(goal,), figures=BREAKS)
    shot = c.ShootScenery("a", cm(30, 50))
    assert shot in game.until("a").options()
    assert one(e.SceneryDamaged, game.play(shot, 5, 4, 4)).damage == 4 + 4 + 3 - 5
    game.until("a").play(shot, 5, 4, 4)
    assert game.state.ended == e.Ended("red", 1, "objective")


@pytest.mark.parametrize("figures", [BREAKS, {}])
def test_an_empty_vehicle_can_be_shot_only_where_scenery_breaks(figures):
    tanker = replace(red("tanker", "bike", 20), side="bystanders", empty=True)
    goal = Objective("Tanker", "red", circle(cm(20, 50), 0), "tanker", "destroy")
    game = Game(red("a", "sniper", 10), tanker, FAR_AWAY, objectives=(goal,), figures=figures).woken("a")
    if figures:
        game.play(c.Fire("a", "tanker"), 8, 10, 10, 10, 10)
        assert game.state.ended.winner == "red"
    else:
        game.refuses(c.Fire("a", "tanker"), "bystander")


@given(st.integers(0, 23), st.integers(-2900, 2900), st.integers(50, 400))
def test_a_cut_wall_is_its_gap_and_its_remains(heading, along, margin):

    shape = box((5000, 5000), heading, 6000, 60)
    at = offset((5000, 5000), heading, along)
    opening, remains = cut(shape, [at], margin)
    assert contains(opening, at)
    assert all(gap(circle(at, 0), each) >= margin - 3 for each in remains)
    for length in range(-2950, 2951, 50):
        point = circle(offset((5000, 5000), heading, length), 0)
        assert min(gap(point, each) for each in (opening, *remains)) <= 2
