"""Which dice each rule rolls. A forced face alone would not show that a die is of the wrong size."""

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine import events as e
from tests.table import FAR_AWAY, Game, blue, cm, only, patch, red, wall

TORSO = 3


def rolled(game, command, *faces):
    game.play(command, *faces)
    return game.dice.sizes[: len(faces)]


def duel(shooter):
    return Game(red("a", shooter, 10), blue("b", "dummy", 21.6), FAR_AWAY).until("a")


def road(mph, *others, profile="car", **more):
    return Game(red("a", profile, 20, mph=mph), *others, FAR_AWAY, **more).until("a", "drive")


def test_a_fumble_is_a_d10_and_a_shot_in_the_foot_a_d3():
    assert rolled(duel("shave"), c.Fire("a", "b"), 1, 8, 1) == [8, 10, 3]


def test_a_burst_lands_half_a_d6_and_a_location_is_a_d10():
    assert rolled(duel("gunner"), c.Fire("a", "b", burst=True), 4, 1, 1, 1, TORSO) == [8, 6, 6, 6, 10]


def test_a_scatter_is_a_d12_of_the_clock_and_a_d10_of_metres():
    assert rolled(duel("bomber"), c.Throw("a", "smoke", cm(35, 50)), 1, 3, 1) == [8, 12, 10]


def test_one_who_is_run_down_takes_a_d6_for_each_speed_factor():
    game = road(40, blue("b", "dummy", 28))
    assert rolled(game, c.Drive("a"), 1, 1, 1, TORSO) == [8, 6, 6, 10]


def test_spikes_and_the_critical_that_they_make_are_d6s():
    assert rolled(road(21, patches=(patch("spikes", 25, 27),)), c.Drive("a"), 6, 4) == [6, 6]


def test_a_thrown_rider_s_tumble_and_the_bike_s_blows_are_d6s():
    game = road(60, profile="bike", obstacles=[wall(27, 40, 28, 60)])
    assert rolled(game, c.Drive("a"), 1, TORSO, 1, 1, 1) == [6, 10, 6, 6, 6]


def test_a_wreck_s_chance_to_explode_is_on_a_d6():
    game = road(60, obstacles=[wall(27, 40, 28, 60)]).change("a", damage=53)
    assert rolled(game, c.Drive("a"), 1, 1, 1, 2) == [6] * 4
    assert game["a"].wrecked


@pytest.mark.parametrize(("save", "rest"), [(3, (1,)), (4, ())])
def test_a_critical_s_part_its_save_and_its_result_are_d6s(save, rest):
    game = road(20, obstacles=[wall(27, 40, 28, 60)])
    game.change("a", chassis=replace(game["a"].chassis, guarded=("wheels",)))
    assert rolled(game, c.Drive("a"), 6, 3, save, *rest) == [6] * (3 + len(rest))
    assert len(only(e.CriticalHit, game.events)) == len(rest)
