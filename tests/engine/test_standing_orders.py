from game.engine import commands as c
from game.engine import events as e
from tests.table import FAR_AWAY, Game, blue, building, cm, one, only, red, wall

SCREEN = wall(380, 80, 381, 100), wall(381, 80, 400, 81)  # round the one who is far away


def asked_until_it_ends(game, unit):
    """Everyone else idles. Returns how often the unit was asked, and why its order ended."""
    times = 0
    while not (ended := only(e.OrderEnded, game.events)):
        times += game.asked[0] == unit
        game.default_command()
    return times, ended[0].reason


def test_a_run_goes_round_a_building_over_several_turns_unasked():
    game = Game(
        red("a", "dummy", 10),
        red("b", "dummy", 5, 5),
        FAR_AWAY,
        obstacles=[building(14, 42, 24, 60), *SCREEN],
    )
    command = c.GiveOrder("a", "run", to=cm(28, 50))
    assert min(y for _, y in game.preview(command).route) < 4200 - 75  # by the nearer end, a base clear
    game.play(command)
    assert asked_until_it_ends(game, "a") == (0, "it is done")
    # About 9 + 11 + 9 cm, at 16 a turn.
    assert (game["a"].position, game.state.turn, len(only(e.Moved, game.events))) == (cm(28, 50), 2, 4)


def test_a_run_breaks_off_when_an_enemy_comes_into_sight():
    game = Game(red("a", "dummy", 10), blue("b", "dummy", 20, 30), obstacles=[building(2, 36, 17, 46)])
    game.play(c.GiveOrder("a", "run", to=cm(60, 50)))
    assert asked_until_it_ends(game, "a") == (0, "B is in sight")
    assert (game.asked, game["a"].position[0] < 1900) == (("a", "walk"), True)


def test_there_is_no_running_into_a_closed_yard():
    game = Game(red("a", "dummy", 370, 90), FAR_AWAY, obstacles=SCREEN)
    game.refuses(c.GiveOrder("a", "run", to=cm(390, 90)), "no way there")


def test_a_cruise_ends_with_room_to_brake():
    game = Game(red("a", "car", 20, mph=120), FAR_AWAY, obstacles=[wall(100, 40, 102, 60), *SCREEN])
    game.play(c.GiveOrder("a", "cruise"))
    assert asked_until_it_ends(game, "a") == (0, "the way ends ahead")
    # Its nose is 4 cm ahead of its middle, and it looks three moves of 8 cm on: 76 + 4 + 24 passes the wall.
    assert (game["a"].position, game.asked) == (cm(76, 50), ("a", "drive"))


def test_reloading_takes_one_command_and_six_actions():
    game = Game(red("a", "gambler", 10), blue("b", "dummy", 16), FAR_AWAY).until("a")
    game.play(c.Fire("a", "b"), 2)
    game.until("a").play(c.GiveOrder("a", "reload"))
    assert asked_until_it_ends(game, "a") == (0, "it is done")
    assert [each.actions for each in only(e.Reloaded, game.events)] == [1, 2, 3, 4, 5, 6]


def test_firing_goes_on_until_the_target_is_down():
    game = Game(red("a", "shave", 10), blue("b", "dummy", 15), FAR_AWAY).until("a")
    game.play(c.GiveOrder("a", "fire", "b"), 2, 1, 1, 9)
    while not only(e.OrderEnded, game.events):
        assert game.asked[0] != "a"
        game.default_command()
    assert len(only(e.Shot, game.events)) > 1
    assert game["b"].is_down


def test_waiting_ends_when_shot_at():
    game = Game(red("a", "dummy", 10), blue("b", "shave", 25))
    game.play(c.GiveOrder("a", "watch"))
    game.until("b").play(c.Fire("b", "a"), 2)
    assert asked_until_it_ends(game, "a") == (0, "it was shot at")


def test_sides_that_all_wait_are_asked_again_after_a_whole_turn():
    game = Game(red("a", "dummy", 10), FAR_AWAY, obstacles=SCREEN)
    game.play(c.GiveOrder("a", "watch"))
    events = game.play(c.GiveOrder("far", "watch"))
    assert (one(e.OrderEnded, events).reason, game.state.turn) == ("a whole turn has gone by", 3)


def test_an_order_outlasts_a_pass_and_can_be_cancelled():
    game = Game(red("a", "dummy", 10), red("b", "dummy", 5, 5), FAR_AWAY, obstacles=SCREEN)
    game.play(c.GiveOrder("a", "run", to=cm(90, 50)))
    game.play(c.PassTurn("red"))
    game.until_turn(2)
    assert game["a"].position[0] > cm(25.9, 0)[0]
    game.until("b", "walk").play(c.CancelOrder("a"))
    game.refuses(c.CancelOrder("a"), "has no standing order")


def test_always_striking_back_spares_the_question():
    game = Game(red("a", "dummy", 10), blue("b", "dummy", 11.7), FAR_AWAY)
    game.until("b", "walk").play(c.AlwaysStrikeBack("b"))
    events = game.until("a").play(c.Fight("a", "b"), 2, 5, 3)
    assert (one(e.Wounded, events).unit, one(e.Wounded, events).damage) == ("a", 3)
    assert "defend" not in [each.decision for each in only(e.Asked, game.events)]


def test_passing_a_phase_skips_only_that_phase():
    game = Game(red("a", "shave", 10), red("b", "shave", 10, 55), blue("c", "dummy", 20))
    game.play(c.PassPhase("red"))
    assert game.asked == ("c", "walk")
    game.default_command()
    assert (game.now, game.asked) == ((1, 2), ("a", "act"))
