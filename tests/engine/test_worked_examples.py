"""Every worked example in the three rule texts, with its own dice, and where the rulings depart."""

from game.engine import commands as c
from game.engine import events as e
from game.rules.catalogue import Profile
from game.rules.rolls import Rolled
from tests.table import FAR_AWAY, Game, blue, bystander, door, one, only, reasons, red

HEAD, TORSO = 1, 3


def total(shot):
    return Rolled(shot.die, shot.roll, shot.modifiers).total


def test_shave_is_a_legal_character():
    # Two specialisms at +2, and the third traded for three at +1.
    spread = {"handguns": 2, "financials": 2, "recording": 1, "audio": 1, "arms": 1}
    shave = Profile("Superficial Shave", 8, 10, 6, hits=12, role="fixer", specialisms=spread)
    assert (shave.action, shave.hits) == (8, 12)


def test_the_elevator_door_is_forced_with_5_and_1_for_boosted_arms():
    game = Game(red("a", "boosted", 10), FAR_AWAY, doors=(door(11, 48, 52, lock=4, locked=True),)).until("a")
    test = one(e.Tested, game.play(c.UseDoor("a", "door"), 5))
    assert (test.rolled.total, test.needed, test.passed) == (6, 4, True)
    assert game.state.doors["door"].open


def test_the_lock_takes_6_and_the_door_then_only_has_to_be_opened():
    game = Game(red("a", "shave", 10), FAR_AWAY, doors=(door(11, 48, 52, lock=7, locked=True),)).until("a")
    events = game.play(c.ShootDoor("a", "door"), 3, 3, 4)
    assert one(e.DoorShot, events).damage == 3 + (3 + 4 + 3) - 7 == 6
    assert not only(e.Shot, events)
    assert one(e.DoorChanged, events).change == "lock_broken"
    assert game["a"].gun.rounds == 11
    assert one(e.DoorChanged, game.until("a").play(c.UseDoor("a", "door"))).change == "opened"


def test_6_against_4_costs_2():
    game = Game(red("a", "dummy", 10), blue("b", "dummy", 11.7), FAR_AWAY).until("a")
    game.play(c.Fight("a", "b"))
    game.play(c.Defend("b", True), 6, 4, TORSO)
    assert game["b"].hits == 18 - 2


def test_the_guard_s_burst_totals_8():
    """Departs: a shot that was not aimed takes -2 besides, so the 5 and the 3 make 8 before that."""
    game = Game(red("a", "rifleman", 10), blue("b", "frail", 20), FAR_AWAY).until("a")
    shot = one(e.Shot, game.play(c.Fire("a", "b", burst=True), 5, 1, 3, 3, 3, 3, 3, TORSO))
    assert reasons(shot.modifiers) == {"burst": 3, "unaimed": -2}
    assert shot.roll + reasons(shot.modifiers)["burst"] == 8
    assert game["b"].status == "dead"


def test_the_guard_s_burst_totals_8_outright_once_he_has_steadied_his_aim():
    units = red("a", "rifleman", 10), blue("b", "frail", 20), blue("other", "dummy", 20, 60)
    game = Game(*units).until("a")
    game.play(c.Aim("a", "other"))
    assert total(one(e.Shot, game.until("a").play(c.Fire("a", "b", burst=True), 5))) == 8


def test_the_shot_in_the_park_totals_4_and_hits_a_bystander():
    """Departs: the weapon's class and the lack of aim count too, and cancel. The 1 is a fumble, and it is
    the fumble table's 9 or 10, not the game master, that finds the bystander."""
    game = Game(red("a", "eyed", 10), blue("b", "dummy", 30), bystander("walker", 25, 52)).until("a")
    events = game.play(c.Fire("a", "b"), 1, 9, 1, 1, TORSO)
    shot = one(e.Shot, events)
    assert reasons(shot.modifiers) == {"Cyber eyes": 1, "Handgun": 2, "medium weapon": 2, "unaimed": -2}
    assert (shot.die, total(shot), shot.needed, shot.hit) == (10, 4, 10, False)
    assert one(e.Wounded, events).unit == "walker"


def test_the_dealer_s_2_and_2_make_4():
    """Departs: the example asks 5 of a medium test and so fails; medium is 4, so he finds his edge."""
    game = Game(red("a", "fixer", 10), blue("b", "dummy", 20)).until("a")
    test = one(e.Tested, game.play(c.SeekEdge("a"), 2))
    assert reasons(test.rolled.modifiers) == {"Streetdeal": 2}
    assert (test.rolled.total, test.needed, test.passed) == (4, 4, True)


def test_fast_draw_2_gives_2_on_initiative_and_takes_2_to_hit():
    game = Game(red("a", "drawing", 10), blue("b", "dummy", 15), dice=())
    assert one(e.InitiativeRolled, game.play(c.FastDraw("a", True), 5, 1)[:3]).rolled.total == 7
    assert reasons(one(e.Shot, game.until("a").play(c.Fire("a", "b"), 2)).modifiers)["Fast Draw"] == -2


def test_the_streetmaster_adds_2d6_and_3_to_the_margin():
    game = Game(red("a", "shave", 10), blue("b", "dummy", 15)).until("a")
    assert one(e.Wounded, game.play(c.Fire("a", "b"), 4, 1, 2, TORSO)).damage == 1 + 2 + 3 + (4 + 2 - 4)


def test_a_recharge_of_3_takes_3_phases_however_many_actions_one_has():
    game = Game(red("a", "lasing", 10), blue("b", "guard", 20)).until("a")
    fired = []
    while game.now < (2, 6):
        if c.Fire("a", "b") in game.options():
            fired.append(game.now)
            game.play(c.Fire("a", "b"), 2)
        else:
            game.idle()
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
