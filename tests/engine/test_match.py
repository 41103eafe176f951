import pytest

from game.content import load_scenario
from game.engine import Match
from game.engine import commands as c
from game.errors import BlacktopError, IllegalCommandError
from tests.keen import keen_choice
from tests.table import FAR_AWAY, cm, red, scenario


@pytest.fixture
def match():
    return Match.start(scenario(red("a", "sprinter", 10), red("b", "shave", 13), FAR_AWAY), seed=3)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (c.Walk("a", cm(30, 50)), "too far"),
        (c.Walk("a", cm(13, 51)), "no room"),
        (c.Walk("a", cm(10, 50)), "already there"),
        (c.Walk("a", (1000.5, 5000)), "malformed"),
        (c.Walk("a", object()), "malformed"),
        (c.Walk("b", cm(14, 50)), r"it is for A \('a'\) to move or stay"),
        (c.Walk("fra", cm(14, 50)), "no unit 'fra'; did you mean 'far'"),
        (c.Fire("a", "far"), "to move or stay"),
        (c.Drive("a"), "to move or stay"),
        (c.Defend("a", True), "to move or stay"),
        (c.Charge("a", "b"), "same side"),
        (c.Charge("a", "nobody"), "no unit"),
        (c.PassTurn("blue"), "with the red"),
        (c.Wake("far"), "not one of the red"),
        ("walk", "not a command"),
        (None, "not a command"),
    ],
)
def test_an_illegal_command_says_why_and_changes_nothing(match, command, why):
    before = match.state, list(match.steps)
    for attempt in (match.preview, match.play):
        with pytest.raises(IllegalCommandError, match=why):
            attempt(command)
    assert (match.state, match.steps) == before


def test_any_legal_point_is_taken_and_earlier_states_stay_as_they_were(match):
    walk, before = c.Walk("a", (1234, 4567)), match.view("red")
    assert walk not in match.options()
    match.play(walk)
    assert match.view("red").characters["a"].position == (1234, 4567)
    assert before.characters["a"].position == cm(10, 50)


def test_bad_seeds_and_sides(match):
    for seed in (-1, 1.5, "7", 2**53):
        with pytest.raises(BlacktopError, match="a seed is a whole number"):
            Match.start(match.scenario, seed)
    with pytest.raises(BlacktopError, match="did you mean 'blue'"):
        match.view("blu")


@pytest.mark.parametrize("name", ["highway", "alley", "standoff", "market"])
def test_either_side_can_win_before_the_turn_limit(name):
    shipped, winners = load_scenario(name, rules="1.0"), set()
    for seed in range(30):
        match = Match.start(shipped, seed)
        while match.pending:
            match.play(keen_choice(match))
        if match.ended.reason != "turn_limit":
            winners.add(match.ended.winner)
        if len(winners) == 2:
            break
    assert winners == set(shipped.sides)
