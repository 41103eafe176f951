"""The van has 90 Hits with increments at 60 and 30, and SP 10 but for 20 in front. Its driver works a
laser ahead (mount 0) and missiles astern (2); its gunner works a turret (1)."""

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine import events as e
from game.errors import BlacktopError
from game.rules.units import Fault
from game.rules.vehicles import Performance, performance
from tests.table import FAR_AWAY, FIGURES, Game, blue, building, cm, one, only, reasons, red

FIRE = c.Fire("a-driver", "b")
TORSO = 3
SOUND = Performance(top_mph=100, acceleration=30, braking=40, handling=3, steering=90)
FRONT = {"body": 1, "wheels": 3, "weapon": 4, "engine": 5, "crew": 6}


def under_fire(heading=12, mph=0, target="van"):
    """The cannon is d8 + 2 - 2 + 2 against 4, for 7d6. With heading 12 the target shows its front."""
    return Game(red("a", "gun_car", 20), blue("b", target, 50, heading=heading, mph=mph), FAR_AWAY).until(
        "a-driver"
    )


def critical(game, *faces):
    return game.play(FIRE, 3 if game["b"].mph else 2, 6, *[1] * 6, *faces)


@pytest.mark.parametrize(("heading", "sp"), [(12, 20), (6, 10), (0, 10), (11, 20), (10, 10)])
def test_armour_is_by_facing(heading, sp):
    assert one(e.Damaged, under_fire(heading).play(FIRE, 2, *[4] * 7)).damage == 28 - sp


def test_from_a_roof_it_is_the_roof_that_is_struck():
    game = Game(red("a", "shave", 21), blue("b", "van", 12), obstacles=[building(20, 40, 40, 60)]).until("a")
    assert game.preview(c.Fire("a", "b")).shot.hit.facing == "roof"


@pytest.mark.parametrize(("damage", "lost"), [(29, 0), (30, 1), (60, 2)])
def test_each_increment_costs_speed_acceleration_and_handling(damage, lost):
    van = replace(under_fire()["b"], damage=damage)
    assert performance(van, FIGURES) == Performance(100 - 10 * lost, 30 - 3 * lost, 40, 3 - lost, 90)


def test_a_vehicle_over_its_new_top_speed_slows_to_it():
    game = Game(red("a", "van", 20, mph=100), FAR_AWAY).change("a", damage=60)
    game.play(c.Drive("a"))
    assert game["a"].mph == 80


def test_only_the_marked_die_makes_a_critical_and_armour_does_not_stop_it():
    assert not only(e.CriticalHit, under_fire().play(FIRE, 2, 5, *[6] * 6))
    events = critical(under_fire(), 5, 2)
    assert (only(e.Damaged, events), one(e.CriticalHit, events).result) == ([], "weak_engine")


@pytest.mark.parametrize(("second", "criticals"), [(3, 0), (4, 1)])
def test_small_arms_must_get_through_to_make_a_critical(second, criticals):
    game = Game(red("a", "shave", 28), blue("b", "van", 20), FAR_AWAY).until("a")
    assert len(only(e.CriticalHit, game.play(c.Fire("a", "b"), 8, 6, second))) == criticals


@pytest.mark.parametrize(
    ("part", "face", "changes"),
    [
        ("engine", 2, {"acceleration": 15}),
        ("engine", 3, {"braking": 5}),
        ("engine", 5, {"acceleration": 0}),
        ("wheels", 1, {"braking": 20}),
        ("wheels", 2, {"steering": 15}),
        ("wheels", 3, {"handling": 2}),
        ("wheels", 4, {"handling": 2}),
        ("wheels", 5, {"handling": 1, "top_mph": 60}),
        ("wheels", 6, {"handling": 1, "top_mph": 60}),
        ("body", 1, {"acceleration": 15}),
        ("body", 4, {"braking": 20}),
    ],
)
def test_criticals_that_cost_performance(part, face, changes):
    game = under_fire()
    assert one(e.CriticalHit, critical(game, FRONT[part], face)).part == part
    assert performance(game["b"], FIGURES) == replace(SOUND, **changes)


def guns_that_fire(game):
    """From the van, at targets ahead and astern."""
    ready = set()
    for who in ("b-driver", "b-crew-1"):
        ready |= {each.mount for each in only(c.Fire, game.woken(who).options())} - {"hand"}
    return ready


@pytest.mark.parametrize(
    ("faces", "ready"),
    [
        ((FRONT["engine"], 4), {2}),  # no lasers or turret
        ((FRONT["body"], 2), {0}),  # no turret or missiles
        ((FRONT["body"], 5, 1), {1, 2}),
        ((FRONT["weapon"], 3, 2), {0, 2}),  # jammed
        ((FRONT["weapon"], 4, 3), {0, 1}),
        ((FRONT["weapon"], 6, 1), {1, 2}),
        ((FRONT["weapon"], 1, 1), {0, 1, 2}),
    ],
)
def test_criticals_that_silence_guns(faces, ready):
    game = Game(red("a", "gun_car", 20), blue("b", "van", 50, heading=12), red("astern", "car", 80)).until(
        "a-driver"
    )
    critical(game, *faces)
    assert guns_that_fire(game) == ready


@pytest.mark.parametrize(
    ("faces", "modifier"),
    [((FRONT["weapon"], 2, 1), {"gun askew": -2}), ((FRONT["body"], 6), {"screen": -1})],
)
def test_criticals_that_spoil_the_aim(faces, modifier):
    game = under_fire()
    critical(game, *faces)
    roll = game.until("b-driver").preview(c.Fire("b-driver", "a", mount=0)).shot.roll
    assert modifier.items() <= reasons(roll.modifiers).items()


@pytest.mark.parametrize(
    ("faces", "hazard", "safe"),
    [((FRONT["wheels"], 5), "burst tyre", 20), ((FRONT["body"], 6), "screen", 30)],
)
def test_criticals_that_are_hazards(faces, hazard, safe):
    rolled = only(e.HazardRolled, critical(under_fire(mph=40), *faces, 1))[0]
    assert (rolled.hazard, rolled.safe_mph) == (hazard, safe)


@pytest.mark.parametrize(
    ("heading", "faces"), [(12, (FRONT["engine"], 1)), (12, (FRONT["body"], 3)), (0, (2, 3))]
)
@pytest.mark.parametrize("roll", [1, 2])
def test_a_faltering_engine_or_a_leak_stalls_on_a_1_at_upkeep(heading, faces, roll):
    game = under_fire(heading)
    critical(game, *faces)
    game.play(c.PassTurn(game.state.pending.side))
    assert one(e.StallRolled, game.play(c.PassTurn(game.state.pending.side), roll)).stalled == (roll == 1)
    assert (performance(game["b"], FIGURES).acceleration == 0) == (roll == 1)


@pytest.mark.parametrize(
    ("heading", "faces", "dice", "sp"), [(12, (FRONT["engine"], 6), 6, 20), (6, (2, 4), 12, 10)]
)
def test_an_engine_or_a_tank_that_blows_up(heading, faces, dice, sp):
    game = under_fire(heading)
    assert only(e.Struck, critical(game, *faces, *[4] * dice))[-1].damage == 4 * dice - sp
    assert game["b"].faults == (Fault("dead_engine"),)


def test_a_dead_engine_slows_the_vehicle_and_it_cannot_move_off():
    game = Game(red("a", "car", 20, mph=30), FAR_AWAY).change("a", faults=(Fault("dead_engine"),))
    game.refuses(c.Drive("a", mph=40), "can reach 0 to 30")
    game.until_turn(4)
    assert [each.mph for each in only(e.SpeedChanged, game.events)] == [20, 10, 0]
    assert not [each for each in only(e.Asked, game.events) if each.decision == "move_off"]


def test_a_critical_on_the_crew_is_the_round_through_that_facing_s_armour():
    events = critical(under_fire(6), FRONT["crew"], 2, *[2] * 7, TORSO, 6)
    assert one(e.Wounded, events) == e.Wounded("b-crew-1", 14 - 10, "torso")


def test_a_collision_s_marked_die_makes_a_critical_too():
    game = Game(red("a", "car", 20, mph=20), FAR_AWAY, obstacles=[building(26, 40, 40, 60)]).until(
        "a", "drive"
    )
    assert one(e.Wounded, game.play(c.Drive("a"), 6, FRONT["crew"], 1, 2, TORSO)).damage == 3


@pytest.mark.parametrize(("target", "cover"), [("van", -10), ("bike", None)])
def test_a_called_shot_at_the_crew_has_the_facing_as_cover_and_a_rider_has_none(target, cover):
    events = under_fire(0, target=target).play(c.Fire("a-driver", "b-driver"), 7, *[1] * 7, TORSO)
    assert reasons(one(e.Shot, events).modifiers) == {"medium weapon": 2, "unaimed": -2, "called shot": -3}
    assert reasons(one(e.Struck, events).modifiers).get("rear armour") == cover
    under_fire().refuses(c.Fire("a-driver", "b-driver", location="head"), "no location can be called besides")


@pytest.mark.parametrize(
    ("dice", "hazards"),
    [((1, 1), []), ((1, 6), [("driver hurt", 40)]), ((2, 2), [("driver injured", 20)])],
)
def test_a_wound_to_the_driver_is_a_hazard(dice, hazards):
    game = under_fire(0, 50)
    game.until("a-driver").play(c.Aim("a-driver", "b-driver"))
    game.change("b", position=cm(50, 50)).until("a-driver")
    faces = [dice[0]] * 6 + [dice[1]]
    events = game.play(c.Fire("a-driver", "b-driver"), 6, *faces, TORSO, *[6] * len(hazards))
    assert [(each.hazard, each.safe_mph) for each in only(e.HazardRolled, events)][:1] == hazards


def test_a_wreck_explodes_on_a_1_over_its_crew():
    game = under_fire().change("b", damage=89)
    events = game.play(FIRE, 2, *[3] * 7, 1, 1, 1, 1, TORSO, 1, 1, 1, TORSO)
    assert [(each.unit, each.damage) for each in only(e.Wounded, events)] == [
        ("b-driver", 3),
        ("b-crew-1", 3),
    ]


@pytest.mark.parametrize(("y", "caught"), [(57.4, True), (57.6, False)])
def test_a_wreck_s_fireball_reaches_5_m(y, caught):
    # 5 m is 6.66 cm, from the van's centre to the edge of a base.
    units = red("a", "gun_car", 20), blue("b", "van", 50, heading=12), blue("near", "dummy", 50, y)
    events = Game(*units).until("a-driver").change("b", damage=89).play(FIRE, 2, *[3] * 7, 1)
    assert ("near" in [each.unit for each in only(e.Struck, events)]) == caught


@pytest.mark.parametrize(("mph", "rolls"), [(50, []), (51, [("explosion", 50)])])
def test_an_explosion_is_a_hazard_over_50_mph(mph, rolls):
    game = Game(red("a", "bomber", 40, 60), blue("b", "van", 32, mph=mph), FAR_AWAY).until("a")
    events = game.play(c.Throw("a", "frag", game["b"].position), 8, 1, 1)
    assert [(each.hazard, each.safe_mph) for each in only(e.HazardRolled, events)] == rolls


def test_a_vehicle_holds_its_driver_and_one_fewer_than_its_seats():
    assert len(Game(replace(red("a", "van", 50), crew=("dummy",) * 2), FAR_AWAY)["a"].crew) == 3
    with pytest.raises(BlacktopError, match="seats"):
        Game(replace(red("a", "van", 50), crew=("dummy",) * 3), FAR_AWAY)


def van(*others, mph=0, **more):
    return Game(red("a", "van", 50, mph=mph), *others, FAR_AWAY, **more)


def test_each_seat_works_its_own_guns_and_each_gun_has_its_arc():
    game = van(blue("ahead", "car", 80), blue("astern", "car", 20), blue("beside", "dummy", 50, 58))
    shots = {
        (each.mount, each.target)
        for each in only(c.Fire, game.until("a-driver").options())
        if "-" not in each.target
    }
    assert shots == {(0, "ahead"), (2, "astern"), ("hand", "beside")}
    game.refuses(c.Fire("a-driver", "beside", mount=1), "does not work a mount 1")
    game.refuses(c.Fire("a-driver", "ahead", mount="hand"), "side windows")
    game.default_command()
    assert {each.target for each in only(c.Fire, game.options()) if each.mount == 1} >= {
        "ahead",
        "astern",
        "beside",
    }


def test_driver_and_gunner_each_have_their_own_action_and_magazine():
    game = van(blue("b", "car", 50, 58)).until("a-driver")
    game.play(c.Fire("a-driver", "b", mount="hand"), 1, 1)
    game.play(c.Fire("a-crew-1", "b"), 1, 1)
    assert (game["a-driver"].gun.rounds, [gun.rounds for gun in game["a"].guns]) == (11, [99, 7, 6])
    assert {each.unit for each in only(e.Acted, game.events)} == {"a-driver", "a-crew-1"}


def test_a_laser_fires_once_a_turn():
    game = van(blue("b", "car", 80)).until("a-driver")
    game.play(c.Fire("a-driver", "b"), 1, 1)
    while c.Fire("a-driver", "b", mount=0) not in game.options():
        game.default_command()
    assert game.now == (2, 1)


def test_a_missile_needs_two_spaces_and_its_explosion_is_a_hazard():
    van(blue("b", "car", 27)).woken("a-driver").refuses(c.Fire("a-driver", "b", mount=2), "too near")
    game = van(blue("b", "car", 30, heading=12, mph=40)).until("a-driver")
    rolled = one(e.HazardRolled, game.play(c.Fire("a-driver", "b", mount=2), 2, *[1] * 9, 1))
    assert (rolled.hazard, rolled.safe_mph) == ("explosion", 30)


def test_a_rider_fires_all_round_but_not_with_two_hands():
    for driver, may in (("shave", True), ("tough", False)):
        game = Game(red("a", "bike", 20, mph=20, driver=driver), blue("b", "dummy", 21, 53)).woken("a-driver")
        assert (c.Fire("a-driver", "b", mount="hand") in game.options()) == may


@pytest.mark.parametrize("passive", ["oil", "smoke", "spikes", "mines"])
def test_what_is_laid_lies_behind_and_stays(passive):
    game = van().woken("a-driver")
    assert one(e.Acted, game.play(c.Lay("a-driver", passive))).action == "lay"
    (laid,) = game.until_turn(5).state.patches + game.state.clouds
    assert laid.shape.bounds == (*cm(41.9, 48), *cm(45.9, 52))
    if passive != "oil":
        game.woken("a-driver").refuses(c.Lay("a-driver", passive), f"no {passive} left")
    game.woken("a-crew-1").refuses(c.Lay("a-crew-1", "oil"), "the driver's")


def test_a_driver_is_asked_when_there_is_someone_to_lay_a_trail_for():
    game = Game(red("a", "van", 50, mph=40), blue("b", "bike", 40, mph=40)).change(
        "a", faults=(Fault("no_turret"),)
    )
    assert c.Lay("a-driver", "oil") in game.until("a-driver").options()


def test_getting_in_and_out():
    game = van(red("b", "dummy", 50, 53), red("c", "dummy", 50, 47)).until("b")
    game.play(c.GetIn("b", "a"))
    assert (game["a"].seats, "b" in [unit.id for unit in game.state.units]) == (
        ("a-driver", "a-crew-1", "b"),
        False,
    )
    game.woken("c").refuses(c.GetIn("c", "a"), "no free seat")
    assert one(e.BailedOut, game.until("b").play(c.GetOut("b"))).how == "climbs"
    van(red("b", "dummy", 58, 53), mph=20).woken("b").refuses(c.GetIn("b", "a"), "must be stopped")
    van(blue("b", "shave", 50, 53)).until("b").refuses(c.GetIn("b", "a"), "held by the red")


def test_jumping_out_at_speed_is_a_tumble_and_the_vehicle_runs_on():
    game = Game(red("a", "car", 20, mph=60), FAR_AWAY).woken("a-driver")
    assert one(e.Wounded, game.play(c.GetOut("a-driver"), 1, TORSO)).damage == 2
    assert (game.until_turn(4)["a"].mph, game["a"].position, game["a-driver"].damage) == (0, cm(52, 50), 2)


def test_an_empty_vehicle_is_taken_by_anyone_and_the_enemy_s_dead_are_dragged_out():
    game = Game(
        replace(red("a", "gun_car", 50), side="bystanders", empty=True),
        red("r", "dummy", 10),
        blue("b", "dummy", 50, 53),
    )
    game.until("b").play(c.GetIn("b", "a"))
    assert (game["a"].side, game["b"].mount, game.until_turn(2).asked) == ("blue", 0, ("a", "move_off"))
    game = (
        van(blue("b", "dummy", 50, 53), red("r", "dummy", 10))
        .change("a-driver", status="dead")
        .change("a-crew-1", status="dying")
    )
    assert [each.how for each in only(e.BailedOut, game.until("b").play(c.GetIn("b", "a")))] == [
        "dragged"
    ] * 2


@pytest.mark.parametrize("how", [{"status": "dead"}, {"stunned_through": 4}])
def test_a_passenger_takes_the_wheel_from_a_driver_who_cannot_drive(how):
    game = van(mph=60)
    game.play(c.Drive("a"))
    game.woken("a-crew-1").refuses(c.TakeWheel("a-crew-1"), "has a driver")
    game.change("a-driver", **how).play(c.TakeWheel("a-crew-1"))
    assert (game["a"].seats, game["a-crew-1"].mount) == (("a-crew-1", "a-driver", None), 0)
    assert game.until("a", "drive")["a"].mph == 60


def test_a_techie_rigs_the_worst_broken_part_until_it_fails():
    game = Game(replace(red("a", "van", 50), crew=("techie",)), FAR_AWAY)
    game.change("a", faults=(Fault("weak_brakes"), Fault("dead_engine"))).until("a-crew-1")
    assert (
        one(e.PartRigged, game.play(c.UseAbility("a-crew-1", "jury_rig", "a"), 5, 1, 1)).fault
        == "dead_engine"
    )
    assert performance(game.until_turn(3)["a"], FIGURES) == replace(SOUND, braking=20)
    assert one(e.PartFailed, game.until_turn(4).events).fault == "dead_engine"
    assert performance(game["a"], FIGURES).acceleration == 0
