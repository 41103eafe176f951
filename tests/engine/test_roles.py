"""The roles, who all have Action d8, Wits d10 and Ego d6 here, and the bystanders."""

import pytest
from msgspec.structs import replace

from game.bots import BOTS
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Decoy, Find
from game.engine.scenario.skirmish import skirmish
from game.records import Recorder, read_record, verify
from game.rules.catalogue import Trait
from game.rules.characters import combat_sense, initiative_roll, speed_on_foot
from game.rules.costs import cost_of
from game.rules.crews import Crew, Member
from game.rules.limits import broken_limits
from game.rules.units import loaded_gun
from tests.table import (
    CATALOGUE,
    FAR_AWAY,
    Game,
    blue,
    building,
    bystander,
    cm,
    door,
    hidden,
    one,
    only,
    reasons,
    red,
)

TORSO = 3


def use(ability, target=None, at=None):
    return c.UseAbility("a", ability, target, at)


@pytest.mark.parametrize(("face", "rallied"), [(4, False), (5, True)])
def test_a_rocker_ends_a_friend_s_stun_on_7_once_a_turn(face, rallied):
    game = (
        Game(red("a", "rocker", 10), red("b", "dummy", 20), FAR_AWAY)
        .change("b", stunned_through=3)
        .until("a")
    )
    events = game.play(use("rally", "b"), face)
    assert reasons(one(e.Tested, events).rolled.modifiers) == {"Charismatic Leadership": 2}
    assert (one(e.Acted, events).action, game["b"].stunned_through == 0) == ("ability", rallied)
    game.woken("a").refuses(use("rally", "b"), "has used Charismatic Leadership this turn")


def test_an_ability_needs_its_role_sight_and_24_cm():
    others = blue("near", "dummy", 35.6), blue("beyond", "dummy", 10, 75.7), blue("unseen", "dummy", 10, 35)
    game = Game(red("a", "cop", 10), *others, obstacles=[building(5, 40, 15, 45)]).until("a")
    assert [each.target for each in only(c.UseAbility, game.options())] == ["near"]
    game.refuses(use("freeze", "beyond"), "not within 24.0 cm")
    game.refuses(use("freeze", "unseen"), "out of sight")
    game.refuses(use("film", "near"), "that takes Credibility")


def test_a_rocker_steers_bystanders():
    game = Game(red("a", "rocker", 10), bystander("near", 20), bystander("beyond", 60), FAR_AWAY).woken("a")
    assert one(e.Scattered, game.play(use("steer", at=cm(20, 80)), 5)).path == (cm(20, 50), cm(20, 58))


@pytest.mark.parametrize(
    ("role", "favour", "kind"),
    [("nomad", "biker", "bike"), ("corporate", "guard", "pedestrian"), ("corporate", "car", "car")],
)
def test_a_favour_arrives_at_the_nearest_edge_next_upkeep_once_a_game(role, favour, kind):
    game = Game(red("a", role, 30, 80), FAR_AWAY).until("a")
    game.play(use("call_in", favour), 5)
    assert f"a-{favour}" not in [unit.id for unit in game.state.units]
    arrival = game.until_turn(2)[f"a-{favour}"]
    assert (arrival.kind, arrival.side, arrival.position[0], arrival.heading) == (kind, "red", 3000, 18)
    assert arrival.base.bounds[3] > 9900
    assert game.state.character_of(arrival).id in game.state.action_order
    game.woken("a").refuses(use("call_in", favour), "once a game")


def test_a_favour_that_fails_is_spent():
    game = Game(red("a", "nomad", 30), FAR_AWAY).until("a")
    game.refuses(use("call_in", "car"), "cannot call in 'car'")
    game.play(use("call_in", "biker"), 4)
    game.until_turn(2).woken("a").refuses(use("call_in", "biker"), "once a game")
    assert not game.state.vehicles


@pytest.mark.parametrize("instead", [c.Aim("b", "a"), c.Wait("b")])
def test_an_enemy_on_camera_may_not_attack_with_its_next_action(instead):
    game = Game(red("a", "media", 10), blue("b", "shave", 15)).until("a")
    contest = one(e.Contested, game.play(use("film", "b"), 3, 4))
    assert (contest.rolled.die, contest.rolled.total, contest.against.die) == (10, 5, 6)
    game.until("b").refuses(c.Fire("b", "a"), "on camera")
    game.play(instead)
    assert c.Fire("b", "a") in game.until("b").options()


def test_a_techie_rigs_a_broken_gun_for_a_d6_of_turns_a_level_and_then_it_fails():
    game = Game(
        red("a", "techie", 10), blue("b", "dummy", 16), finds=(Find("pistol", cm(11, 50), broken=True),)
    )
    game.woken("a").play(c.PickUp("a"))
    game.until("a").refuses(c.Fire("a", "b"), "is broken")
    game.play(use("jury_rig", "a"), 5, 1, 2)
    assert c.Fire("a", "b") in game.until_turn(4).until("a").options()
    assert one(e.RigFailed, game.until_turn(5).events).unit == "a"
    game.until("a").refuses(c.Fire("a", "b"), "is broken")


def ward(x=11.7, **how):
    return Game(red("a", "medic", 10), red("b", "dummy", x), FAR_AWAY).change("b", untreated=1, **how)


@pytest.mark.parametrize(("face", "left"), [(1, 5), (3, 3), (10, 0)])
def test_a_med_tech_heals_the_margin_never_above_the_start_and_once_a_wound(face, left):
    game = ward(damage=5).until("a")
    test = one(e.Tested, game.play(use("treat", "b"), face))
    assert (reasons(test.rolled.modifiers), test.needed) == ({"Medical Technician": 2, "kit": 1}, 4)
    assert game["b"].hits == 18 - left
    game.until_turn(2).woken("a").refuses(use("treat", "b"), "no wound left to treat")


def test_treatment_needs_touch_and_the_way_there_is_offered():
    game = ward(15, damage=5)
    game.woken("a").refuses(use("treat", "b"), "not touching")
    walks = only(c.Walk, game.until("a", "walk").options())
    game.play(walks[0])
    assert use("treat", "b") in game.until("a").options()


@pytest.mark.parametrize(("face", "status"), [(1, "stable"), (4, "active")])
def test_the_dying_are_stabilised_and_get_up_if_the_wound_is_no_longer_mortal(face, status):
    game = ward(damage=15, status="dying").until("a")
    game.play(use("treat", "b"), face)
    assert (game.until_turn(3)["b"].status, game["b"].prone) == (status, status == "active")
    assert [each.purpose for each in only(e.Tested, game.events)] == ["ability"]


def test_a_cop_s_freeze_costs_the_next_move_and_stops_no_vehicle():
    game = Game(red("a", "cop", 10), blue("b", "sprinter", 15), blue("car", "car", 20, 60)).until("a")
    game.refuses(use("freeze", "car"), "no order stops a vehicle")
    contest = one(e.Contested, game.play(use("freeze", "b"), 3, 4))
    assert reasons(contest.rolled.modifiers) == {"Authority": 2}
    assert game.until("b", "walk").now == (1, 6)
    assert one(e.MoveLost, game.events).unit == "b"


def test_authority_adds_to_saves():
    game = Game(red("a", "shave", 10), blue("b", "cop", 15)).until("a")
    test = one(e.Tested, game.play(c.Fire("a", "b"), 2, 1, 1, TORSO, 2))
    assert (test.rolled.total, test.passed) == (4, True)


def test_a_fixer_exposes_the_markers_or_finds_a_stash_but_not_both():
    def deal():
        return Game(
            red("a", "fixer", 10), hidden(blue("b", "dummy", 200)), decoys=(Decoy("blue", cm(300, 5)),)
        ).until("a")

    game = deal()
    assert [each.character for each in only(e.Revealed, game.play(use("tip_off"), 5))] == ["b", None]
    game = deal()
    game.play(use("call_in", "stash"), 5)
    assert game["a"].grenades == ("frag",)
    game.until_turn(2).woken("a").refuses(use("tip_off"), "once a game")


def test_a_netrunner_locks_and_opens_doors_from_afar():
    game = Game(red("a", "netrunner", 10), FAR_AWAY, doors=(door(30, 48, 52, lock=10, open=True),)).until("a")
    game.play(use("lock", "door"), 5)
    assert (game.state.doors["door"].locked, game.state.doors["door"].open) == (True, False)
    game.until_turn(2).until("a").play(use("unlock", "door"), 5)
    assert (game.state.doors["door"].locked, game.state.doors["door"].open) == (False, True)


def test_bystanders_run_from_gunfire_that_is_near_and_leave_by_the_edge():
    crowd = bystander("near", 10, 60), bystander("calm", 10, 81), bystander("edge", 3, 50)
    game = Game(red("a", "shave", 10), blue("b", "dummy", 20), *crowd).until("a")
    game.refuses(c.Fire("a", "near"), "is a bystander")
    assert not only(e.Scattered, game.play(c.Wait("a")))
    events = game.until("a").play(c.Fire("a", "b"), 2)
    assert one(e.Scattered, events).path == (cm(10, 60), cm(10, 64))
    assert one(e.Fled, events).unit == "edge"
    assert {each.side for each in only(e.Asked, game.until_turn(2).events)} == {"red", "blue"}
    assert {slot.unit for began in only(e.PhaseBegan, game.events) for slot in began.order} == {"a", "b"}


def test_a_bystander_in_the_line_hides_the_target_and_keeps_no_game_going():
    game = Game(red("a", "shave", 10), blue("b", "frail", 16), bystander("between", 13)).until("a")
    events = game.play(c.Fire("a", "b"), 8, 6, 6, TORSO)
    assert reasons(one(e.Shot, events).modifiers)["cover"] == -2
    assert one(e.Ended, events).winner == "red"


def with_profile(game, key, **changes):
    sheet = game[key].sheet
    return game.change(key, sheet=replace(sheet, profile=replace(sheet.profile, **changes)))


def test_each_level_adds_to_the_ability_s_roll():
    game = with_profile(Game(red("a", "cop", 10), blue("b", "dummy", 20)), "a", level=6).until("a")
    assert reasons(one(e.Contested, game.play(use("freeze", "b"), 1, 6)).rolled.modifiers) == {"Authority": 6}
    solo = with_profile(Game(red("a", "solo", 10), FAR_AWAY), "a", level=4)
    assert (combat_sense(solo["a"]), reasons(initiative_roll(solo["a"], solo.state.figures).modifiers)) == (
        4,
        {"Combat Sense": 4},
    )


def test_jury_rig_lasts_a_d6_turns_a_level():
    game = with_profile(Game(red("a", "techie", 10), FAR_AWAY), "a", level=4)
    game.change("a", gun=replace(loaded_gun(CATALOGUE, "pistol"), broken=True)).woken("a")
    assert one(e.Rigged, game.play(use("jury_rig", "a"), 3, 1, 2, 3, 4)).through == (1 + 10) * 6


@pytest.mark.parametrize(
    ("level", "filmed"), [(2, []), (3, ["far"]), (5, ["far", "beside"]), (9, ["far", "beside", "apart"])]
)
def test_a_media_s_rungs_reach_further_and_film_more(level, filmed):
    others = blue("far", "dummy", 50), blue("beside", "dummy", 50, 60), blue("apart", "dummy", 10, 90)
    game = Game(red("a", "media", 10), *others, blue("beyond", "dummy", 70))
    with_profile(game, "a", level=level).woken("a")
    if filmed:
        assert [each.unit for each in only(e.Filmed, game.play(use("film", "far"), 10, 1))] == filmed
    else:
        game.refuses(use("film", "far"), "not within 24.0 cm")


@pytest.mark.parametrize(("level", "rallied"), [(4, ["b"]), (5, ["b", "c"])])
def test_a_rocker_at_5_rallies_every_friend_in_reach(level, rallied):
    game = Game(red("a", "rocker", 10), red("b", "dummy", 20), red("c", "dummy", 50), FAR_AWAY)
    with_profile(game, "a", level=level).change("b", stunned_through=3).change("c", stunned_through=3).woken(
        "a"
    )
    assert [each.unit for each in only(e.Rallied, game.play(use("rally", "b"), 6))] == rallied


def test_a_rocker_at_9_freezes_every_enemy_on_foot_in_reach():
    game = Game(
        red("a", "rocker", 10), blue("b", "dummy", 20), blue("c", "dummy", 50), blue("d", "dummy", 70)
    )
    with_profile(game, "a", level=8).woken("a").refuses(use("freeze", "b"), "that takes Authority")
    assert use("freeze", "b") in with_profile(game, "a", level=9).options()
    assert [each.unit for each in only(e.Frozen, game.play(use("freeze", "b"), 1, 6))] == ["b", "c"]


def test_a_scar_comes_off_its_rolls_and_off_speed():
    scars = Trait("Bad eye", ("handgun",), -1), Trait("Bad knee", ("running",), -1)
    game = with_profile(Game(red("a", "fixer", 10), blue("b", "dummy", 20)), "a", traits=scars).until("a")
    assert reasons(one(e.Shot, game.play(c.Fire("a", "b"))).modifiers)["Bad eye"] == -1
    assert speed_on_foot(game["a"], game.state.figures) == 16 - 4


@pytest.mark.parametrize(
    ("role", "level", "least"),
    [("nomad", 5, 3), ("nomad", 9, 6), ("corporate", 9, 2), ("fixer", 5, 2), ("fixer", 9, 5)],
)
def test_a_bot_calls_in_several_at_the_higher_rungs_and_a_record_carries_it(tmp_path, role, level, least):
    shop, caller = shipped_catalogue(), Member("Boss", 8, 10, 6, 12, role, level=level)
    assert cost_of(caller, shop) > cost_of(replace(caller, level=level - 1), shop) + shop.prices.level
    crews = {"west": Crew("A", characters=(caller,)), "east": Crew("B", characters=(caller.as_recruited,))}
    match, bot = Match.start(skirmish(load_scenario("lot"), crews, shop), 1), BOTS["veteran"](1)
    while match.state.turn < 2:
        match.play(bot.choose(match))
    arrived = only(e.Arrived, [event for step in match.steps for event in step.events])
    assert len([each for each in arrived if each.placement.side == "west"]) >= least
    assert verify(read_record(Recorder(match, tmp_path, "game").save())) is None


def test_only_a_map_s_own_or_a_season_s_may_have_a_level():
    crew = Crew("A", characters=(Member("Boss", 8, 10, 6, 12, "nomad", level=9),))
    assert [flaw.field for flaw in broken_limits(crew, shipped_catalogue())] == ["characters[Boss].level"]
    assert broken_limits(crew, shipped_catalogue(), for_a_map=True) == []
