import pytest
from msgspec.structs import replace

from game.board.terrain import Ladder
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.errors import BlacktopError
from tests.table import FAR_AWAY, Game, blue, building, cm, door, one, only, reasons, red, scenario, wall

TORSO = 3
HOUSE = building(20, 40, 40, 60)
LADDER = Ladder(wall(19, 49.5, 21, 50.5).shape)


def on_the_house(*units, obstacles=(), ladders=(LADDER,)):
    return Game(*units, FAR_AWAY, obstacles=[HOUSE, *obstacles], ladders=ladders)


@pytest.mark.parametrize(
    ("stairs", "start", "reaches"), [(False, 15.3, True), (False, 15, False), (True, 13.3, True)]
)
def test_a_climb_takes_4_cm_of_a_move_and_stairs_2(stairs, start, reaches):
    game = on_the_house(red("a", "dummy", start), ladders=(replace(LADDER, stairs=stairs),))
    assert (c.Climb("a", 0) in game.options()) == reaches
    if reaches:
        events = game.play(c.Climb("a", 0))
        assert (one(e.Acted, events).action, game.state.on_roof(game["a"])) == ("move", True)
        assert one(e.Moved, events).distance <= 800
        game.until("a", "walk").play(c.Climb("a", 0))
        assert not game.state.on_roof(game["a"])


def test_nobody_walks_onto_or_off_a_roof():
    game = on_the_house(red("a", "dummy", 22), red("low", "dummy", 18, 55))
    game.refuses(c.Walk("a", cm(18, 50)), "the way down is by a ladder")
    game.refuses(c.Walk("a", cm(20.5, 50)), "no room")
    game.until("low", "walk").refuses(c.Walk("low", cm(22, 55)), "the way up is by a ladder")
    game.refuses(c.Climb("low", 1), "no ladder 1")


def test_a_walk_crosses_joined_roofs_and_rounds_their_inner_corner():
    game = on_the_house(red("a", "dummy", 38, 47), obstacles=[building(40, 50, 60, 60)])
    path = one(e.Moved, game.play(c.Walk("a", cm(42, 51.2)))).path
    assert len(path) > 2
    assert all(x <= 3920 or y >= 5080 or (x < 4000 and y > 5000) for x, y in path)


def test_low_cover_is_nothing_to_one_who_stands_higher_and_the_parapet_is_cover():
    game = on_the_house(
        red("a", "shave", 21), blue("b", "shave", 14), obstacles=[wall(15, 48, 15.5, 52, "low")]
    )
    events = game.until("a").play(c.Fire("a", "b"), 2, 1, 1, TORSO, 6)
    assert "cover" not in reasons(one(e.Shot, events).modifiers)
    assert one(e.Wounded, events).damage == 5
    events = game.until("b").play(c.Fire("b", "a"), 8, 6, 6, TORSO)
    assert reasons(one(e.Shot, events).modifiers)["cover"] == -2
    assert reasons(one(e.Struck, events).modifiers)["brick"] == -30


@pytest.mark.parametrize(("x", "seen"), [(23.95, True), (24.05, False)])
def test_the_street_is_seen_only_from_near_the_edge(x, seen):
    game = on_the_house(red("a", "shave", x), blue("b", "shave", 14))
    assert (c.Aim("a", "b") in game.woken("a").options()) == seen
    assert (c.Aim("b", "a") in game.woken("b").options()) == seen


def test_roof_to_roof_only_what_stands_on_a_roof_is_in_the_way():
    between = (
        wall(42, 40, 43, 60),
        building(45, 40, 60, 60),
        replace(wall(47, 48, 48, 52, "low", "wood"), on_roof=True),
    )
    shot = (
        on_the_house(red("a", "shave", 38), blue("b", "dummy", 49), obstacles=between)
        .until("a")
        .preview(c.Fire("a", "b"))
        .shot
    )
    assert (shot.sight.walls, [each.material for each in shot.sight.low_cover]) == ((), ["wood"])


def test_no_blade_reaches_from_the_street_to_a_roof():
    game = on_the_house(red("a", "fencer", 19.15), blue("b", "dummy", 20.85))
    game.refuses(c.Charge("a", "b"), "up on a roof")


@pytest.mark.parametrize(
    ("units", "ladders", "problem"),
    [
        ((red("a", "dummy", 20.3),), (), "hangs over the edge of a roof"),
        ((red("a", "car", 30),), (), "stands in cover"),
        (
            (red("a", "dummy", 5),),
            (Ladder(wall(9, 49, 11, 50).shape),),
            "ladder at 10.0 cm by 49.5 cm needs room",
        ),
    ],
)
def test_what_cannot_be_set_out(units, ladders, problem):
    with pytest.raises(BlacktopError, match=problem):
        on_the_house(*units, ladders=ladders)


def doorway(*units, **more):
    walls = [wall(12, 30, 12.5, 48.5), wall(12, 51.5, 12.5, 70)]
    return Game(*units, FAR_AWAY, obstacles=walls, doors=(door(12, 48.5, 51.5, **more),))


def test_a_shut_door_is_full_cover_and_an_open_one_is_nothing():
    game = doorway(red("a", "shave", 10), blue("b", "dummy", 16))
    game.refuses(c.Walk("a", cm(14, 50)), "way round")
    assert [each.material for each in game.until("a").preview(c.Fire("a", "b")).shot.sight.walls] == ["wood"]
    assert one(e.Acted, game.play(c.UseDoor("a", "door"))).action == "door"
    assert not game.until("a").preview(c.Fire("a", "b")).shot.sight.walls
    game.until("a", "walk").play(c.Walk("a", cm(12.2, 50)))
    game.until("a").refuses(c.UseDoor("a", "door"), "A is in the doorway")


def test_a_door_is_worked_from_within_reach_and_shot_from_close_range():
    game = doorway(red("a", "shave", 4.9)).woken("a")
    game.refuses(c.UseDoor("a", "door"), "not within reach")
    game.refuses(c.ShootDoor("a", "door"), "within 6.2 cm")
    game.refuses(c.UseDoor("a", "dor"), "did you mean 'door'")


def test_close_range_to_a_door_includes_its_last_millimetre():
    # A quarter of the pistol's 25 cm, from the base's edge.
    assert (
        c.ShootDoor("a", "door")
        in doorway(red("a", "shave", 12 - 6.25 - 0.8), lock=7, locked=True).woken("a").options()
    )


def test_a_lock_too_stout_to_force_says_to_shoot_it_and_its_damage_adds_up():
    game = doorway(red("a", "shave", 10), lock=10, locked=True).until("a")
    game.refuses(c.UseDoor("a", "door"), "it takes 10, at best 8; shoot the lock")
    changes = []
    for faces in ((1, 1, 1), (5, 3, 3), (6, 1, 1), (6, 1, 1), (7, 2, 2)):  # 0, 4, 1, 1 and 4 damage
        events = game.woken("a").play(c.ShootDoor("a", "door"), *faces)
        changes.append([each.change for each in only(e.DoorChanged, events)])
    assert changes == [[], [], ["lock_broken"], [], ["destroyed"]]
    game.woken("a").refuses(c.UseDoor("a", "door"), "destroyed")


def test_the_chance_to_break_a_lock():
    plan = doorway(red("a", "gambler", 10), lock=7, locked=True).until("a").preview(c.ShootDoor("a", "door"))
    assert plan.chance == sum(d8 + d6 - 7 >= 5 for d8 in range(1, 9) for d6 in range(1, 7)) / 48


def test_a_vehicle_crashes_into_a_shut_door():
    game = doorway(red("a", "bike", 5, mph=20)).until("a", "drive")
    assert one(e.Crashed, game.play(c.Drive("a"))).material == "wood"


def test_an_endless_ladder_is_refused_and_not_searched_to_its_end():
    endless = Ladder(wall(19, 49.5, 10**15, 50.5).shape)
    with pytest.raises(BlacktopError, match="needs room on a roof"):
        Match.start(scenario(red("a", "dummy", 10), FAR_AWAY, ladders=(endless,)), 1)
