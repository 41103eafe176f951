"""Where the veteran sends its units."""

from msgspec.structs import replace

from game.board.routes import Level
from game.bots.goals import goal_of, has_time
from game.bots.situation import Situation
from game.bots.weights import VETERAN
from game.engine import Match
from game.engine import commands as c
from game.engine.scenario.model import Item, Objective
from tests.table import FAR_AWAY, blue, board, cm, red, scenario, wall

HOME = wall(130, 40, 140, 70).shape
CASE = {
    "objectives": (Objective("Fetch", "red", HOME, kind="carry", item="case"),),
    "items": (Item("case", "Case", cm(60, 50)),),
}


def test_whoever_was_sent_for_an_item_keeps_the_errand_though_another_is_nearer():
    units = red("far_off", "sprinter", 10), red("near", "sprinter", 50), FAR_AWAY
    match = Match.start(scenario(*units, figures={"orders_stand": True}, **CASE), 1)

    def fetchers():
        state = match.view("red")
        goals = {key: goal_of(state, state.piece(key), VETERAN) for key in ("far_off", "near")}
        return [key for key, goal in goals.items() if goal.at == cm(60, 50)]

    assert fetchers() == ["near"]
    while match.pending.side != "red":
        match.play(c.Wait(match.pending.unit))
    match.play(c.GiveOrder("far_off", "go", to=cm(60, 50)))
    assert fetchers() == ["far_off"]


def test_a_side_that_wins_by_lasting_sits_tight_until_an_item_is_taken():
    lasting = Objective("Time", "blue", HOME, kind="survive")
    table = scenario(red("a", "sprinter", 10), blue("b", "tough", 90), **CASE)
    state = Match.start(replace(table, objectives=(*table.objectives, lasting)), 1).view(None)
    taken = replace(state, items={"case": replace(state.items["case"], holder="a")})
    assert [has_time(state, state.piece(key)) for key in "ab"] == [False, True]
    assert not has_time(taken, taken.piece("b"))


def test_only_a_side_that_races_gives_up_its_care_for_fire():
    course = Objective("Course", "red", HOME, kind="checkpoints")
    units = red("a", "gun_car", 10), blue("b", "gun_car", 90)
    state = Match.start(scenario(*units, objectives=(course,)), 1).view(None)
    racer, other = (Situation(state, key, VETERAN).weights for key in "ab")
    assert other == VETERAN
    assert racer.road_fire < VETERAN.road_fire // 2


def test_a_long_search_finds_a_way_into_a_room_only_if_there_is_one():
    walls = wall(100, 40, 120, 41), wall(100, 59, 120, 60), wall(100, 40, 101, 60)

    def way_in(*more):
        return Level(board(*walls, *more), 80, False, ()).search(cm(90, 50), cm(110, 50))

    assert way_in(wall(119, 40, 120, 52))[-1] == cm(110, 50)
    assert way_in(wall(119, 40, 120, 60)) is None
