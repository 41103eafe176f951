"""What the shipped scenarios promise of their layout."""

from functools import cache

import pytest

from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine.combat.gun_choice import at_station, stations
from game.engine.combat.targets import shot_solutions
from game.engine.commands import Drive, Wait
from game.rules.units import BYSTANDERS

shipped = cache(load_scenario)


def shots_in_sight(state):
    """Who has an enemy in sight, in range and in the arc of one of its guns, however poor the odds."""
    found = set()
    for shooter in (each for each in state.characters.values() if each.side != BYSTANDERS):
        for station in stations(state, shooter):
            there = at_station(state, shooter.id, station)
            shots = shot_solutions(there, there.characters[shooter.id])
            found |= {(shooter.id, shot.target.id) for shot in shots if not shot.sight.walls}
    return found


def after_the_first_move(match):
    """The table once everyone has stayed put or held its course for one phase."""
    while match.state.phase <= 1:
        asked = match.pending
        match.play(Drive(asked.unit) if asked.decision == "drive" else Wait(asked.unit))
    return match.state


@pytest.mark.parametrize("rules", ["standard", "book"])
@pytest.mark.parametrize("name", shipped_maps())
def test_nobody_can_be_shot_before_its_side_has_chosen_to_come_out(name, rules):
    scenario = shipped(name, rules=rules)
    match = Match.start(scenario, 1)
    assert shots_in_sight(match.state) == set()
    if any(unit.mph for unit in scenario.units) and name != "gridlock":  # whose first phase takes seconds
        assert shots_in_sight(after_the_first_move(match)) == set()


def test_the_first_release_s_highway_began_under_fire():
    assert ("jackal-driver", "courier") in shots_in_sight(
        Match.start(shipped("highway", rules="1.0"), 1).state
    )


def test_the_duel_is_the_same_from_either_end():
    duel = shipped("duel")
    width, height = duel.board.size

    def has_a_twin(point, among):
        return any(abs(width - point[0] - x) <= 3 and abs(height - point[1] - y) <= 3 for x, y in among)

    blues, oranges = ([unit for unit in duel.units if unit.side == side] for side in duel.sides)
    assert [duel.catalogue.vehicles[unit.profile].kind for unit in duel.units] == ["car"] * 4
    for blue, orange in zip(blues, oranges, strict=True):
        assert (blue.profile, blue.mph, blue.heading + 12) == (orange.profile, orange.mph, orange.heading)
        assert has_a_twin(blue.position, [orange.position])
    for things in (duel.board.obstacles, duel.patches, duel.territories):
        centres = [each.shape.centre for each in things]
        assert [centre for centre in centres if not has_a_twin(centre, centres)] == []


def test_the_racers_are_alike_and_armed_and_start_abreast():
    race = shipped("race")
    ((profile, _),) = {(unit.profile, unit.mph) for unit in race.units}
    assert race.catalogue.vehicles[profile].mounts
    starts = [unit.position[0] for unit in race.units]
    assert max(starts) - min(starts) <= 200  # 2 cm


@pytest.mark.parametrize("name", [name for name in shipped_maps() if name != "gridlock"])
def test_a_unit_of_a_small_force_has_a_name_of_its_own(name):
    scenario = shipped(name)
    kinds = {
        each.name for each in (*scenario.catalogue.profiles.values(), *scenario.catalogue.vehicles.values())
    }
    names = [unit.name.rstrip(" 0123456789") for unit in scenario.units if not unit.empty]
    assert len({*names} - kinds) == len(names)


def test_the_list_runs_from_the_duel_to_gridlock_but_the_first_release_s_is_by_name():
    first, *_, large, last = shipped_maps()
    assert (first, large, last) == ("duel", "siege", "gridlock")
    assert [*shipped_maps("book")] == [*shipped_maps()]
    assert [*shipped_maps("1.0")] == sorted(shipped_maps("1.0"))
