"""What a season reads from a game, and how its bots play one."""

from msgspec.structs import replace

from game.engine import Match
from game.engine import commands as c
from game.engine.scenario.model import Objective
from game.season.folder import SeasonFolder
from game.season.games import begin
from game.season.reports import Deeds
from game.season.tactics import bots_for, is_lost
from tests.season.league import header, pick
from tests.table import FAR_AWAY, Game, blue, red, scenario, wall


def test_a_downing_is_credited_to_the_shooter_and_held_ground_to_those_on_it():
    ground = Objective("Yard", "red", wall(5, 45, 12, 55).shape, kind="hold", points=1)
    units = red("a", "rifleman", 10), red("idle", "dummy", 10, 90), blue("b", "frail", 13), FAR_AWAY
    match = Match.start(scenario(*units, objectives=(ground,)), 3)
    while match.state.turn < 3:
        shots = [each for each in match.options() if isinstance(each, c.Fire) and each.target == "b"]
        match.play(shots[0] if shots else c.Wait(match.pending.unit))
    deeds = Deeds(match)
    assert (deeds.downed, deeds.scorers) == ({"a": [match.state.characters["b"].name]}, {"a"})


def test_a_game_is_lost_for_a_side_that_has_had_losses_and_is_far_the_weaker():
    game = Game(red("a", "frail", 10), red("b", "frail", 20), blue("c", "dummy", 80))  # 5 and 5 Hits to 18
    assert not is_lost(game.state, "red", 90)
    game.change("b", status="dead")
    assert [is_lost(game.state, "red", percent) for percent in (27, 28)] == [False, True]
    assert not is_lost(replace(game.state, points={"red": 1}), "red", 80)


def test_a_bot_concedes_a_lost_game_but_not_the_final(tmp_path):
    folder = SeasonFolder.create(tmp_path, header(bots=True, concede_below_percent=90))
    folder.add(pick(folder.season))
    match = begin(folder).match
    side = match.pending.side
    others = [
        one for one in match.state.characters.values() if one.side == side and one.id != match.pending.unit
    ]
    fallen = {one.id: replace(one, status="dead") for one in others if not one.aboard}
    match.state = replace(match.state, characters={**match.state.characters, **fallen})
    assert bots_for(folder.season)[side].choose(match) == c.Concede(side)
    final = replace(folder.season, round=6)
    assert not isinstance(bots_for(final)[side].choose(match), c.Concede)
