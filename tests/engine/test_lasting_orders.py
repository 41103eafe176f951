"""Orders that last until there is news, and who is asked where they stand."""

from collections import Counter

import pytest
from msgspec.structs import replace

from game.board.terrain import Ladder
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.apply import updates
from game.engine.scenario.model import Objective
from game.errors import IllegalCommandError
from game.plotting.forecast import forecast, order_for
from tests.table import FAR_AWAY, Game, blue, building, cm, door, one, only, patch, red, scenario, wall

STAND = {"orders_stand": True, "fair_chance_pct": 15, "notice_cm": 80, "may_concede": True}
STRAIGHT = c.PlottedMove()


def table(*units, **more):
    return Game(*units, figures={**STAND, "tells_lost_objectives": True}, **more)


def until_asked(game, unit):
    """Everyone else holds. Returns the events up to that unit's next prompt, or the end."""
    since = len(game.events)
    while game.asked and (game.asked[0] != unit or game.asked[1] == "review"):
        other, decision = game.asked
        holds = decision in ("walk", "act")
        game.play(c.GiveOrder(other, "hold")) if holds else game.default_command()
    return game.events[since:]


def order(game, unit, *words, **more):
    return [*game.play(c.GiveOrder(unit, *words, **more)), *until_asked(game, unit)]


def actions(unit, events):
    return [each.action for each in only(e.Acted, events) if each.unit == unit]


def ending(unit, events):
    return [each.reason for each in only(e.OrderEnded, events) if each.unit == unit][-1]


def test_old_rules_have_none_of_it():
    game = Game(red("a", "shave", 10), blue("b", "dummy", 20))
    game.refuses(c.GiveOrder("a", "engage", "b"), "rules have no order to engage")
    game.refuses(c.Concede("red"), "no conceding")
    game.refuses(c.Fire("a", "b"), "move or stay")


def test_engaging_aims_while_that_pays_and_fires_until_the_target_is_down():
    # It needs 10 with a d8 and +4: 1 face in 8 hits unaimed, 4 after one aim and only 5 after two.
    game = table(red("a", "shave", 10), blue("b", "dummy", 30), FAR_AWAY, turn_limit=30)
    events = order(game, "a", "engage", "b")
    assert actions("a", events)[:2] == ["aim", "fire"]
    assert (ending("a", events), game["b"].is_down) == ("B is out of action", True)


@pytest.mark.parametrize(
    ("profile", "gun", "first"),
    [
        ("shave", {"jammed": True}, ["unjam"]),
        ("shave", {"rounds": 0}, ["reload"] * 6),
        ("gunner", {"rounds": 0}, ["change_gun"]),
    ],
)
def test_it_sees_to_its_gun_by_the_quickest_way(profile, gun, first):
    game = table(red("a", profile, 10), blue("b", "dummy", 15), FAR_AWAY)
    game.state = updates.gun(game.state, "a", **gun)
    done = actions("a", order(game, "a", "engage", "b"))
    assert (done[: len(first)], done[len(first)] in ("aim", "fire")) == (first, True)


def test_being_hit_does_not_end_it():
    game = table(red("a", "guard", 10), blue("b", "gambler", 14), FAR_AWAY)
    game.play(c.GiveOrder("a", "engage", "b"))
    game.state = updates.alarmed(game.state, "a", "hit")
    assert ending("a", until_asked(game, "a")) == "B is out of action"


def test_a_far_better_target_ends_it_unless_the_player_knew_of_it():
    units = red("a", "shave", 10), blue("b", "guard", 34), blue("c", "dummy", 10, 56)
    known = table(*units, turn_limit=1)
    assert only(e.OrderEnded, order(known, "a", "engage", "b")) == []
    new = table(*units[:2], blue("c", "dummy", 10, 95), turn_limit=1)
    new.play(c.GiveOrder("a", "engage", "b"))
    new.change("c", position=cm(10, 56))
    assert ending("a", until_asked(new, "a")) == "C is a far better target"


def test_a_hopeless_target_cannot_be_engaged_and_nobody_is_asked_for_its_sake():
    game = table(red("a", "gambler", 10), blue("b", "dummy", 50))  # a d8 and +4 with all aim, against 14
    game.refuses(c.GiveOrder("a", "engage", "b"), "no fair chance of hurting B")
    game.until_turn(3)
    assert {each.decision for each in only(e.Asked, game.events)} == {"walk"}


def test_an_action_chosen_in_the_move_step_is_taken_in_the_action_step():
    game = table(red("a", "shave", 10), blue("b", "dummy", 20))
    assert game.preview(c.Fire("a", "b")).chance == 0.5  # a d8 and +2 against 7
    assert only((e.Shot, e.ActionsBegan), game.play(c.Fire("a", "b"))) == []
    events = game.play(c.Walk("b", cm(20, 52)), 2)
    assert [type(each) for each in only((e.Moved, e.ActionsBegan, e.Shot), events)][:3] == [
        e.Moved,
        e.ActionsBegan,
        e.Shot,
    ]


def test_going_opens_a_door_and_climbs_with_no_further_prompt():
    walls = wall(20, 0, 20.5, 47), wall(20, 52, 20.5, 100), building(30, 40, 44, 60)
    more = {"doors": (door(20, 47, 52),), "ladders": (Ladder(wall(29, 49.5, 31, 50.5).shape),)}
    game = table(red("a", "sprinter", 10, 44), FAR_AWAY, obstacles=walls, **more)
    events = order(game, "a", "go", to=cm(40, 50))
    assert (game["a"].position, ending("a", events), game.state.doors["door"].open) == (
        cm(40, 50),
        "it is done",
        True,
    )


def test_it_goes_round_a_locked_door_if_it_can():
    walls = wall(20, 30, 20.5, 47), wall(20, 52, 20.5, 70)
    game = table(
        red("a", "sprinter", 10), FAR_AWAY, obstacles=walls, doors=(door(20, 47, 52, lock=14, locked=True),)
    )
    order(game, "a", "go", to=cm(30, 50))
    assert game["a"].position == cm(30, 50)


@pytest.mark.parametrize(("enemy", "reason"), [("shave", "B could hurt it here"), ("dummy", "it is done")])
def test_only_an_enemy_who_can_really_hurt_it_ends_a_run(enemy, reason):
    game = table(red("a", "sprinter", 10), blue("b", enemy, 70, 58))
    assert ending("a", order(game, "a", "go", to=cm(90, 50))) == reason


def test_a_runner_can_fire_between_its_moves():
    game = table(red("a", "shave", 10), blue("b", "guard", 20, 54), FAR_AWAY, turn_limit=1)
    order(game, "a", "go", to=cm(40, 50))
    assert (game.asked, game.now) == (("a", "act"), (1, 2))
    events = order(game, "a", "engage", "b")
    assert (actions("a", events)[1], "fire" in actions("a", events)) == ("move", True)


def test_a_charge_runs_the_enemy_down_and_fights():
    game = table(red("a", "fencer", 10), blue("b", "dummy", 40), FAR_AWAY, turn_limit=30)
    events = order(game, "a", "charge", "b")
    assert actions("a", events)[:4] == ["move", "move", "move", "fight"]
    assert ending("a", events) == "B is out of action"


def test_holding_lasts_until_there_is_a_new_shot_and_each_side_is_still_asked_each_turn():
    game = table(red("a", "shave", 10), blue("b", "dummy", 100), turn_limit=9)
    game.play(c.GiveOrder("a", "hold"))
    events = game.play(c.GiveOrder("b", "go", to=cm(14, 50)))
    assert (game.asked, game.now) == (("a", "review"), (2, 6))
    events += until_asked(game, "a")
    assert ending("a", events) == "it has a shot at B"


def test_a_side_can_change_any_order_whenever_it_is_asked():
    game = table(red("a", "dummy", 10), red("b", "dummy", 10, 60), FAR_AWAY)
    game.play(c.GiveOrder("b", "go", to=cm(60, 60)))
    assert game.asked == ("a", "walk")
    game.refuses(c.GiveOrder("far", "hold"), "not one of the red")
    game.play(c.CancelOrder("b"))
    game.play(c.Wait("a"))
    assert game.asked == ("b", "walk")


def test_a_group_takes_one_order_and_gathers_without_crowding():
    keys = tuple("abcde")
    game = table(*(red(key, "dummy", 10, 40 + 4 * n) for n, key in enumerate(keys)), FAR_AWAY)
    game.play(c.OrderGroup(keys, "go", to=cm(40, 50)))
    game.until_turn(5)
    assert all(abs(game[key].position[0] - 4000) + abs(game[key].position[1] - 5000) < 700 for key in keys)


def test_nobody_on_foot_is_asked_twice_in_a_phase():
    game = table(
        red("a", "shave", 10), red("b", "gunner", 10, 54), blue("c", "guard", 28), blue("d", "guard", 28, 54)
    )
    game.until_turn(4)
    asked, phase = Counter(), None
    for event in game.events:
        phase = event if isinstance(event, e.PhaseBegan) else phase
        if isinstance(event, e.Asked):
            asked[phase, event.unit] += 1
    assert set(asked.values()) == {1}


def test_a_side_may_choose_to_be_asked_at_every_move_and_action():
    game = table(red("a", "shave", 10), blue("b", "dummy", 20), turn_limit=1)
    game.play(c.AskAlways("red"))
    game.until_turn(2)
    assert [each.decision for each in only(e.Asked, game.events) if each.unit == "a"].count("act") == 6


def test_a_route_is_driven_by_the_chart_and_ends_where_it_was_foreseen():
    game = table(red("car", "car", 20, mph=40), FAR_AWAY)
    drives = [
        c.Drive("car", mph=70),
        c.Drive("car", 15),
        c.Drive("car", manoeuvre="drift_left"),
        c.Drive("car"),
    ]
    legs = forecast(game.state, game["car"], drives)
    assert [leg.moment.phase for leg in legs] == [1, 3, 5, 6]  # speed factor 4 from the second phase on
    events = [*game.play(order_for(game["car"], legs)), *until_asked(game, "car")]
    assert [each.path[-1] for each in only(e.Moved, events)] == [leg.plan.move.path[-1] for leg in legs]
    assert (ending("car", events), game.now) == ("it is done", (2, 1))


@pytest.mark.parametrize(
    ("more", "move", "reason"),
    [
        ({"patches": (patch("mines", 34, 36),)}, STRAIGHT, "a mine is in the way"),
        ({"obstacles": (wall(36, 40, 37, 60),)}, STRAIGHT, "a wall is in the way"),
        (
            {},
            c.PlottedMove(45),
            "the chance of failing a hazard roll has risen to 84%",
        ),  # a d6 + 3 - 4 of 1 or more
    ],
)
def test_the_driver_is_asked_before_a_move_with_a_danger_that_was_not_accepted(more, move, reason):
    game = table(red("car", "car", 20, mph=60), FAR_AWAY, **more)
    assert ending("car", order(game, "car", "route", moves=(STRAIGHT, move, STRAIGHT))) == reason
    assert game["car"].position == cm(28, 50)


def test_but_not_before_a_ram_that_was_plotted():
    game = table(red("car", "car", 20, mph=60), blue("b", "car", 41, heading=6))
    legs = forecast(game.until("car", "drive").state, game["car"], [c.Drive("car")] * 3)
    assert [leg.move.meets for leg in legs] == [(), ("b",)]
    events = [*game.play(order_for(game["car"], legs)), *until_asked(game, "car")]
    assert one(e.Crashed, events).into == "b"


def test_conceding_ends_the_game_or_takes_the_side_off_the_table():
    game = table(red("a", "dummy", 10), FAR_AWAY)
    game.refuses(c.Concede("blue"), "decision is with the red")
    game.play(c.Concede("red"))
    assert (game.state.ended, game["a"].status) == (e.Ended("blue", 1, "conceded"), "active")
    three = scenario(
        red("a", "dummy", 10), FAR_AWAY, replace(red("g", "dummy", 200), side="green"), figures=STAND
    )
    match = Match.start(replace(three, sides=("red", "blue", "green")), 1, {0: 8, 1: 5, 2: 2})
    match.play(c.Concede("red"))
    assert (match.ended, match.state.characters["a"].status, match.pending.side) == (None, "gone", "blue")
    with pytest.raises(IllegalCommandError):
        match.play(c.GiveOrder("a", "hold"))


def test_a_side_is_told_when_its_objective_can_no_longer_be_met():
    goal = Objective("Home", "blue", wall(0, 0, 5, 5).shape, "b")
    game = table(red("a", "shave", 10), blue("b", "frail", 12), FAR_AWAY, objectives=(goal,))
    assert only(e.ObjectiveLost, order(game, "a", "engage", "b")) == [e.ObjectiveLost("blue", 0)]
