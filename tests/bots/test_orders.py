"""The bots give the orders that a person would, deploy, and give up only what is hopeless."""

import pytest
from msgspec.structs import replace

from game.board.terrain import Board
from game.bots import BOTS, Seat, play_out
from game.bots.tactics import Veteran, deployed_by
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.engine import Match
from game.engine import commands as c
from game.engine.scenario.model import Objective, Placement, Scenario, Territory
from tests.table import cm, wall

BOTH = pytest.mark.parametrize("bot", ["ganger", "veteran"])
STREET = Board(cm(2, 2), ("r" * 60,) * 30)


def unit(key, side, profile, x, y=30, **more):
    return Placement(key, key.title(), side, profile, cm(x, y), **more)


def table(*units, board=STREET, **more):
    return Scenario("t", "T", ("red", "blue"), 4, board, units, shipped_catalogue(), rules="standard", **more)


def first_choice(bot, scenario, key="a"):
    match = Match.start(scenario, 1)
    while match.pending.unit != key:
        match.play(c.Wait(match.pending.unit))
    return BOTS[bot](1).choose(Seat(match))


@BOTH
def test_it_engages_charges_goes_and_holds(bot):
    far, near = unit("b", "blue", "bystander", 118), unit("b", "blue", "ganger", 13)
    zone = wall(50, 26, 58, 34).shape
    hold = (Objective("Zone", "red", zone, kind="hold", points=1),)
    choices = [
        first_choice(bot, table(unit("a", "red", "solo", 10), near)),
        first_choice(bot, table(unit("a", "red", "razor", 10), far)),
        first_choice(bot, table(unit("a", "red", "solo", 10), far, objectives=hold)),
        first_choice(bot, table(unit("a", "red", "solo", 54), far, objectives=hold)),
    ]
    assert [each.order for each in choices] == ["engage", "charge", "go", "hold"]


def test_one_order_serves_a_whole_crew():
    units = unit("a", "red", "armoured_car", 20, mph=40), unit("b", "blue", "renegade", 50, heading=6)
    match, bot = Match.start(table(*units), 1), Veteran(1)
    while not match.state.engaging:
        match.play(bot.choose(match) if match.pending.side == "red" else c.Wait(match.pending.unit))
    assert (type(match.steps[-1].command), len(match.state.engaging)) == (c.OrderGroup, 2)


def test_it_sends_on_a_unit_that_stands_holding_when_an_objective_appears():
    units = (
        unit("a", "red", "solo", 10),
        unit("other", "red", "solo", 10, 50),
        unit("b", "blue", "bystander", 118),
    )
    match = Match.start(table(*units), 1)
    while match.pending.decision != "review" or match.pending.side != "red":
        asked = match.pending
        match.play(c.Wait(asked.unit) if asked.decision == "review" else c.GiveOrder(asked.unit, "hold"))
    zone = Objective("Zone", "red", wall(4, 2, 16, 8).shape, unit="other")
    match.state = replace(match.state, scenario=replace(match.scenario, objectives=(zone,)))
    for _ in range(2):
        match.play(Veteran(1).choose(match))
    assert match.state.orders["other"].given.to[1] < cm(0, 9)[1]


def test_it_concedes_only_when_nothing_is_left_to_play_for():
    def choice(damage, enemies, objectives=()):
        fallen = unit("fallen", "red", "ganger", 4)
        rivals = [unit(f"b{n}", "blue", "solo", 110, 10 + 10 * n) for n in range(enemies)]
        match = Match.start(
            table(unit("a", "red", "solo", 10, damage=damage), fallen, *rivals, objectives=objectives), 1
        )
        dead = replace(match.state.characters["fallen"], status="dead")
        match.state = replace(match.state, characters={**match.state.characters, "fallen": dead})
        while match.pending.side != "red":
            match.play(c.Wait(match.pending.unit))
        return type(Veteran(1).choose(match))

    assert choice(8, 3) is c.Concede
    assert c.Concede not in (
        choice(2, 3),
        choice(8, 2),
        choice(8, 3, (Objective("Out", "red", wall(0, 0, 4, 4).shape),)),
    )


@BOTH
def test_under_the_first_rules_it_gives_single_commands(bot):
    match = Match.start(load_scenario("alley", rules="1.0"), 1)
    for _ in play_out(match, dict.fromkeys(match.scenario.sides, BOTS[bot](1))):
        pass
    kinds = {type(step.command) for step in match.steps}
    assert kinds >= {c.Walk, c.Drive, c.Fire}
    assert kinds.isdisjoint({c.GiveOrder, c.OrderGroup, c.Concede})


def test_it_deploys_out_of_a_rifle_s_sight_and_moves_nobody_else():
    board = replace(STREET, obstacles=(replace(wall(22, 0, 23, 16), material="brick_wall"),))
    units = unit("a", "red", "ganger", 18), unit("b", "blue", "marksman", 50, 14)
    before = table(*units, board=board, territories=(Territory("red", wall(10, 2, 20, 40).shape),))
    a, b = deployed_by({"red": Veteran(1), "blue": Veteran(1)}, before).units
    assert (a.position[1] < cm(0, 16)[1], b) == (True, units[1])
    assert deployed_by({"red": BOTS["random"](1)}, before) == before
