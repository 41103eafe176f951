"""The rule texts' worked examples that need a loop or a sum. tests/cases/book has each as it is told."""

from game.engine import commands as c
from game.engine import events as e
from game.rules.catalogue import Profile
from tests.table import FAR_AWAY, Game, blue, one, only, reasons, red

HEAD, TORSO = 1, 3


def test_shave_is_a_legal_character():
    # Two specialisms at +2, and the third traded for three at +1.
    spread = {"handguns": 2, "financials": 2, "recording": 1, "audio": 1, "arms": 1}
    shave = Profile("Superficial Shave", 8, 10, 6, hits=12, role="fixer", specialisms=spread)
    assert (shave.action, shave.hits) == (8, 12)


def test_a_recharge_of_3_takes_3_phases_however_many_actions_one_has():
    game = Game(red("a", "lasing", 10), blue("b", "guard", 20)).until("a")
    fired = []
    while game.now < (2, 6):
        if c.Fire("a", "b") in game.options():
            fired.append(game.now)
            game.play(c.Fire("a", "b"), 2)
        else:
            game.default_command()
    assert fired == [(1, 1), (1, 5), (2, 3)]


def test_the_counts_run_22_16_15_13_12_9_5_2():
    """Departs: the example's Solo takes -6 and yet hits; here all shots miss, so that every count is taken.
    Its gangers may take two actions and choose one, as they do here."""
    crew = red("solo", "gun_solo", 10), red("fixer", "fixer", 10, 54)
    gang = blue("one", "shave", 14), blue("two", "shave", 14, 54), blue("three", "shave", 14, 46)
    # A Wits roll, then an Action roll, each; the Solo adds Combat Sense and a booster.
    game = Game(*crew, *gang, sequence="firefight", dice=(8, 10, 8, 7, 8, 8, 7, 6, 5, 4))
    began = one(e.RoundBegan, game.events)
    assert {each.initiative: each.most_actions for each in began.order} == {22: 3, 16: 2, 15: 2, 13: 2, 9: 1}
    declared, targets = {"solo": 3, "fixer": 2}, {"solo": "one", "fixer": "two"}
    while game.state.turn == 1:
        unit, decision = game.asked
        if decision == "declare":
            game.play(c.Declare(unit, declared.get(unit, 1)))
        else:
            game.play(c.Fire(unit, targets.get(unit, "solo")), 1, 1)
    reached = only(e.CountReached, game.events)[:8]
    assert [each.count for each in reached] == [22, 16, 15, 13, 12, 9, 5, 2]
    assert " ".join(each.unit for each in reached) == "solo one fixer two solo three fixer solo"
    penalties = [
        sum(value for reason, value in reasons(shot.modifiers).items() if reason.endswith("actions"))
        for shot in only(e.Shot, game.events)
    ]
    assert penalties == [-6, 0, -3, 0, -6, 0, -3, -6]
    assert not only(e.PhaseBegan, game.events)


def test_ten_points_to_the_head_kill_and_ten_to_the_torso_do_not():
    fates = []
    for location in (HEAD, TORSO):
        game = Game(red("a", "shave", 10), blue("b", "dummy", 15), FAR_AWAY).until("a")
        assert one(e.Wounded, game.play(c.Fire("a", "b"), 2, 3, 4, location)).damage == 10
        fates.append(game["b"].status)
    assert fates == ["dead", "active"]
