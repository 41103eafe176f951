"""Seeded random games on the shipped maps, audited from their events by a reckoning of the test's own."""

import math
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from game.board.shapes import overlaps
from game.bots.random_bot import RandomBot
from game.content import load_scenario
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.records.report import Reporter

shipped = cache(load_scenario)

# The phases that speed factors 1 to 6 move in.
CHART = {1: "1", 2: "13", 3: "136", 4: "1356", 5: "12356", 6: "123456"}
NEEDED = {"point_blank": 2, "close": 4, "medium": 7, "long": 10, "extreme": 14}


def random_game(name, seed, after_each=lambda match: None):
    match, bot = Match.start(shipped(name), seed), RandomBot(seed)
    while match.pending:
        match.play(bot.choose(match))
        after_each(match)
    return match


def events_of(match):
    return [event for step in match.steps for event in step.events]


def audit(events):
    clock, acted, attacks, stunned_until, fallen, owed = 0, set(), Counter(), {}, set(), []
    for event in events:
        match event:
            case e.PhaseBegan():
                clock += 1
                assert divmod(clock - 1, 6) == (event.turn - 1, event.phase - 1)
                acted, attacks = set(), Counter() if event.phase == 1 else attacks
                for slot in event.order:
                    assert slot.factor == math.ceil(slot.speed / (8 if slot.kind == "pedestrian" else 20))
                    assert slot.moves == CHART[slot.factor].count(str(event.phase)) == 1
                ranks = [(-slot.factor, slot.kind == "pedestrian") for slot in event.order]
                assert ranks == sorted(ranks)
                owed = [slot.unit for slot in event.order]
            case e.Moved():
                owed = owed[owed.index(event.unit) + 1 :]
                assert event.distance <= 801
            case e.Acted() | e.StruckBack():
                assert event.unit not in fallen
                assert stunned_until.get(event.unit, 0) < clock
                if isinstance(event, e.Acted):
                    assert event.unit not in acted
                    acted.add(event.unit)
                attacks[event.unit, getattr(event, "action", "fight")] += 1
                assert attacks[event.unit, "fight"] <= (0 if attacks[event.unit, "fire"] else 1)
            case e.Shot():
                assert event.needed == NEEDED[event.band]
                total = event.roll + sum(modifier.value for modifier in event.modifiers)
                assert event.hit == (1 < event.roll <= event.die and total >= event.needed)
            case e.Stunned():
                stunned_until[event.unit] = clock + (3 if event.unit in acted else 2)
            case e.Fell():
                fallen.add(event.unit)
    assert [type(event) for event in events].index(e.Ended) == len(events) - 1


def bases_are_clear(match):
    if not any(isinstance(event, e.Moved) for event in match.steps[-1].events):
        return
    state = match.state
    for unit in state.units:
        assert state.board.holds(unit.base)
        assert not state.board.obstacle_under(unit.base)
    assert not any(overlaps(a.base, b.base) for a, b in combinations(state.units, 2))


@pytest.mark.parametrize("first", range(0, 200, 25))
@pytest.mark.parametrize("name", ["highway", "alley"])
def test_200_random_games_end_within_the_rules(name, first):
    for seed in range(first, first + 25):
        match = random_game(name, seed, bases_are_clear)
        audit(events_of(match))
        assert match.ended.turn <= match.scenario.turn_limit
        assert list(Reporter(match.scenario).tell(events_of(match)))[-1].text.startswith(
            (match.ended.winner or "a draw").capitalize()
        )


@pytest.mark.parametrize("name", ["highway", "alley"])
def test_every_option_is_legal(name):
    def preview_all(match):
        options = match.options()
        assert bool(options) == (match.ended is None)
        assert len(set(options)) == len(options)
        for option in options:
            match.preview(option)  # raises if it is illegal

    for seed in range(3):
        random_game(name, seed, preview_all)


def test_the_bot_reaches_every_command_and_every_event():
    unseen = {*c.Command.__subclasses__(), *e.Event.__subclasses__()}
    for seed in range(150):
        match = random_game(("alley", "highway")[seed % 3 == 0], seed)
        unseen -= {type(step.command) for step in match.steps} | set(map(type, events_of(match)))
        if not unseen:
            break
    assert not unseen
