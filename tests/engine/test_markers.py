import pytest
from msgspec.structs import replace

from game.bots.random_bot import RandomBot
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Decoy
from game.errors import BlacktopError
from game.records.report import Reporter
from tests.table import FAR_AWAY, Game, blue, cm, hidden, one, only, reasons, red, scenario

REAL, DECOY = "marker-a", "marker-b"


def ambush(spotter="shave", lurker="sprinter", **more):
    units = red("a", spotter, 10), hidden(blue("b", lurker, 16))
    return Game(*units, decoys=(Decoy("blue", cm(17, 55)),), **more)


def test_markers_move_as_speed_16_and_skill_0_and_roll_no_initiative():
    game = ambush()
    assert [(each.unit, each.speed, each.skill) for each in one(e.PhaseBegan, game.events).order][1:] == [
        (REAL, 16, 0),
        (DECOY, 16, 0),
    ]
    assert [each.unit for each in only(e.InitiativeRolled, game.events)] == ["a"]


def test_a_marker_can_neither_attack_nor_be_attacked():
    game = ambush(lurker="shave")
    game.refuses(c.Charge("a", REAL), "must be spotted first")
    game.until(REAL).refuses(c.Fire(REAL, "a"), "must be turned over first")
    game.until("a").refuses(c.Fire("a", REAL), "must be spotted first")


def test_an_ambush_acts_first_with_5_on_its_first_attack_only():
    game = ambush(lurker="twitchy").until(REAL)
    assert not [each for each in only(e.Asked, game.events) if (each.unit, each.decision) == ("a", "act")]
    assert one(e.Revealed, game.play(c.Reveal(REAL), 1)) == e.Revealed(REAL, "b", "ambush")
    assert (game[REAL].name, game.asked) == ("B", (REAL, "act"))
    shots = [one(e.Shot, game.play(c.Fire(REAL, "a"), 1, 1)) for _ in range(2)]
    assert [reasons(shot.modifiers).get("ambush") for shot in shots] == [5, None]
    game.until("a").default_command()
    assert (game.asked, game.now) == ((DECOY, "act"), (1, 2))
    game.default_command()
    assert game.asked == ("a", "act")  # the ambusher now goes by its initiative of 1


def test_an_ambush_may_be_a_charge_and_is_lost_if_not_used_in_its_phase():
    game = ambush().until(REAL, "walk")
    game.play(c.Reveal(REAL))
    game.play(c.Charge(REAL, "a"))
    assert reasons(game.preview(c.Defend("a", False)).attack.modifiers) == {"ambush": 5}
    game = ambush(lurker="shave").until(REAL)
    game.play(c.Reveal(REAL))
    game.default_command()
    assert "ambush" not in reasons(game.until(REAL).preview(c.Fire(REAL, "a")).shot.roll.modifiers)


def test_a_marker_that_has_moved_has_spent_that_action():
    game = ambush().until(REAL, "walk")
    game.play(c.Walk(REAL, cm(15, 50)))
    assert game.until(REAL).now == (1, 2)


def test_a_decoy_turned_over_is_gone():
    game = ambush().until(DECOY)
    assert one(e.Revealed, game.play(c.Reveal(DECOY))).character is None
    assert DECOY not in [unit.id for unit in game.until_turn(2).state.units]


@pytest.mark.parametrize(("faces", "spotted"), [((3, 4), True), ((1, 4), False)])
def test_spotting_is_an_action_of_wits_and_combat_sense_against_a_d8(faces, spotted):
    game = ambush("solo", "quick").until("a")
    events = game.play(c.Spot("a", REAL), *faces)
    contest = one(e.Contested, events)
    assert (contest.rolled.die, reasons(contest.rolled.modifiers)) == (10, {"Combat Sense": 2})
    assert (contest.against.die, one(e.Acted, events).action) == (8, "spot")
    assert (game[REAL].is_marker, game[REAL].ambush_at) == (not spotted, 0)


def test_a_blast_or_a_car_flushes_a_marker_out():
    events = ambush("bomber").until("a").play(c.Throw("a", "stun", cm(20, 52)), 8)
    assert [(each.character, each.cause) for each in only(e.Revealed, events)] == [
        ("b", "flushed"),
        (None, "flushed"),
    ]
    game = Game(red("a", "car", 6, mph=20), hidden(blue("b", "quick", 16))).until("a", "drive")
    assert one(e.Tested, game.play(c.Drive("a"))).rolled.die == 10


def test_the_hidden_keep_a_side_in_the_game_and_decoys_do_not():
    game = ambush(lurker="frail").until("a")
    assert not game.state.ended
    game.play(c.Spot("a", REAL), 10, 1, 1)
    assert one(e.Ended, game.until("a").play(c.Fire("a", REAL), 8, 6, 6, 3)).winner == "red"


def test_the_deal_puts_the_hidden_under_any_of_their_markers():
    table = replace(ambush().state.scenario, shuffle_markers=True)
    deals = [next(iter(Match.start(table, seed).view("blue").hidden)) for seed in range(200)]
    assert 80 < deals.count(REAL) < 120
    assert deals.count(REAL) + deals.count(DECOY) == 200


def two_tables():
    """Alike to look at, but for which marker is real."""
    for real, decoy in (((20, 46), (22, 55)), ((22, 55), (20, 46))):
        units = (
            red("a", "bomber", 10),
            red("c", "gunner", 10, 55),
            hidden(blue("b", "wired", *real)),
            FAR_AWAY,
        )
        yield scenario(*units, decoys=(Decoy("blue", cm(*decoy)),))


@pytest.mark.parametrize("seed", range(25))
def test_no_view_option_preview_log_line_or_bot_tells_which_is_real(seed):
    matches, bot = [Match.start(table, seed) for table in two_tables()], RandomBot(seed)
    assert matches[0].view("blue").hidden.keys() != matches[1].view("blue").hidden.keys()
    while not any(only(e.Revealed, match.steps[-1].events) for match in matches) and matches[0].pending:
        first, second = (
            (
                match.view("red"),
                match.view(None),
                [(option, match.preview(option)) for option in match.options()],
                list(Reporter(match.scenario).tell(match.steps[-1].events)),
                bot.choose(match),
            )
            for match in matches
        )
        assert first == second
        for match in matches:
            match.play(first[-1])


def test_only_a_side_s_pedestrians_hide():
    with pytest.raises(BlacktopError, match="only a side's pedestrians"):
        Game(red("a", "dummy", 10), hidden(blue("b", "car", 30)))
