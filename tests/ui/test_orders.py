"""Giving lasting orders by mouse and keys, on tables of the tests' own."""

import pygame
import pytest
from msgspec.structs import replace

from game.engine import Match
from game.engine import commands as c
from game.engine.queries import Objective, as_drive
from game.plotting.forecast import forecast
from game.records import Recorder
from game.ui.app import App
from game.ui.kit import theme
from game.ui.panels.prompt import words_for
from game.ui.screens.result import Result
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession
from game.ui.shell.settings import Settings, save_settings
from tests.table import CATALOGUE, FAR_AWAY, FIGURES, blue, cm, red, scenario, wall
from tests.ui.hands import click, key, labels, move, pixel_of, press, settle, with_shift

SPACE = key(pygame.K_SPACE)
ORDERS = replace(FIGURES, orders_stand=True, may_concede=True, fair_chance_pct=15, tells_lost_objectives=True)


@pytest.fixture
def play(drive, tmp_path):
    """Runs a script from red's first decision. Blue holds whenever it is asked before that."""

    def run(script, *units, **more):
        match = Match.start(
            replace(scenario(*units, **more), catalogue=replace(CATALOGUE, figures=ORDERS)), 2
        )
        while match.pending.side != "red":
            match.play(c.GiveOrder(match.pending.unit, "hold"))

        def from_rest(app):
            yield from settle()
            app.screen._dismiss_notices()
            app.screen.camera.scale = 12
            app.screen.camera.jump_to(app.screen.centre)
            yield []
            yield from script(app, match)

        drive(App(session=GameSession(match, Recorder(match, tmp_path, "test"), None)), from_rest)

    return run


def at(app, x, y):
    return tuple(map(round, app.screen.camera.pixel(cm(x, y))))


def last(match):
    return match.steps[-1].command


def until(app, match, unit):
    for _ in range(30):
        if match.pending.unit == unit and match.pending.decision != "review":
            return
        yield from [SPACE, [], [], []]
    raise AssertionError(f"{unit} is never asked")


def test_pointing_shows_a_route_and_one_click_drives_it_until_the_prompt_says_it_is_over(play):
    def script(app, match):
        yield from [move(at(app, 124, 50)), [], []]
        # Three moves of 8 cm; 60 mph moves in phases 1, 3 and 6.
        assert app.canvas.tip.title == "Route of 3 moves"
        assert ("Ends in", "phase 6") in app.canvas.tip.rows
        yield click(at(app, 124, 50))
        assert last(match) == c.GiveOrder("car", "route", moves=(c.PlottedMove(),) * 3)
        yield from until(app, match, "car")
        assert (match.state.turn, match.state.vehicles["car"].position) == (2, cm(124, 50))
        assert words_for(app.screen.decision)[1] == "End of its route."

    play(script, red("car", "car", 100, mph=60), FAR_AWAY)


def test_a_replay_draws_the_routes_of_both_sides(drive):
    cars = red("car", "car", 100, mph=60), blue("b", "car", 100, 60, mph=40)
    match = Match.start(replace(scenario(*cars), catalogue=replace(CATALOGUE, figures=ORDERS)), 2)
    match.play(c.GiveOrder("car", "route", moves=(c.PlottedMove(),) * 3))

    def script(app):
        app.screen.go_to(1)
        app.screen.skip()
        app.screen.scene.effects.skip()
        yield from settle()
        # It has made one move of 8 cm, and its route ends after two more.
        x, y = app.screen.camera.pixel(cm(124, 50)) * app.canvas.zoom
        red_paint = theme.mix(app.screen.styles.colour("red"), theme.TEXT, 0.3)
        assert app.canvas.surface.get_at((round(x), round(y)))[:3] == red_paint

    drive(App(session=ReplaySession(match, None, {})), script)


def test_points_are_added_with_shift_and_taken_back_with_esc(play):
    def script(app, match):
        before, start = match.commands, match.state
        yield with_shift(click(at(app, 116, 52)))
        yield with_shift(click(at(app, 124, 44)))
        yield key(pygame.K_ESCAPE)
        assert match.commands == before
        yield click(at(app, 132, 50))
        legs = forecast(start, start.vehicles["car"], [as_drive("car", each) for each in last(match).moves])
        stops = [leg.plan.travel.swept.poses[-1][0] for leg in legs]
        assert len(stops) == 4
        assert [*stops[1], *stops[3]] == pytest.approx([*cm(116, 52), *cm(132, 50)], abs=100)

    play(script, red("car", "car", 100, mph=60), FAR_AWAY)


def test_space_drives_on_for_the_turn_and_does_not_hit_the_wall_ahead(play):
    def script(app, match):
        yield SPACE
        yield from until(app, match, "car")
        car = match.state.vehicles["car"]
        assert (match.state.turn, car.damage, car.position[0] > cm(104, 0)[0]) == (2, 0, True)

    play(script, red("car", "car", 100, mph=60), FAR_AWAY, obstacles=[wall(126, 0, 128, 100)])


def test_a_route_by_keys_from_a_standstill(play):
    def script(app, match):
        yield from [*[key(pygame.K_RIGHT)] * 8, key(pygame.K_RETURN)]
        assert (last(match).order, len(last(match).moves)) == ("route", 2)
        assert match.state.vehicles["car"].mph

    play(script, red("car", "car", 100), FAR_AWAY)


def test_a_click_on_an_enemy_has_the_crew_engage_and_the_driver_is_still_asked(play):
    def script(app, match):
        asked = match.pending
        yield click(pixel_of(app, "b"))
        assert (last(match), match.pending) == (c.OrderGroup(("car",), "engage", "b"), asked)
        yield press(app, "One move")
        assert last(match) == c.Drive("car")

    play(script, red("car", "gun_car", 100, mph=40), blue("b", "dummy", 125))


@pytest.mark.parametrize(
    ("gesture", "expected"),
    [
        (lambda app: click(pixel_of(app, "b")), c.GiveOrder("a", "engage", "b")),
        (lambda app: key(pygame.K_f), c.GiveOrder("a", "engage", "b")),
        (lambda app: with_shift(click(pixel_of(app, "b"))), c.Fire("a", "b")),
        (lambda app: press(app, "Once"), c.Fire("a", "b")),
        (lambda app: click(pixel_of(app, "b"), 3), c.Aim("a", "b")),
        (lambda app: press(app, "Hold (space)"), c.GiveOrder("a", "hold")),
        (lambda app: press(app, "Go prone"), c.ChangeStance("a", prone=True)),
    ],
)
def test_each_thing_at_a_move_takes_one_gesture(play, gesture, expected):
    def script(app, match):
        assert match.pending.decision == "walk"
        yield gesture(app)
        assert last(match) == expected

    play(script, red("a", "shave", 100), blue("b", "dummy", 110))


def test_one_with_no_gun_is_not_told_to_engage_and_charges_from_afar(play):
    def script(app, match):
        assert words_for(app.screen.decision)[2] == "Click the ground to go there, or an enemy to charge it."
        assert not any(label.startswith(("Stay", "Wait", "Once")) for label in labels(app))
        yield click(pixel_of(app, "b"))
        assert last(match) == c.GiveOrder("a", "charge", "b")

    play(script, red("a", "sprinter", 100), blue("b", "dummy", 125))


@pytest.mark.parametrize("how", ["box", "shift", "key"])
def test_several_are_selected_and_sent_to_one_place(play, how):
    def script(app, match):
        if how == "box":
            down = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at(app, 97, 47), button=1)
            up = pygame.Event(pygame.MOUSEBUTTONUP, pos=at(app, 104, 57), button=1)
            yield with_shift([down, *move(up.pos), up])
        elif how == "shift":
            yield with_shift(click(pixel_of(app, "second" if match.pending.unit == "a" else "a")))
        else:
            yield key(pygame.K_v)
        yield click(at(app, 122, 50))
        assert (set(last(match).units), last(match).order) == ({"a", "second"}, "go")
        assert last(match).to == pytest.approx(cm(122, 50), abs=15)

    play(script, red("a", "sprinter", 100), red("second", "sprinter", 100, 54), FAR_AWAY)


def test_at_a_review_an_order_is_cancelled_and_a_stray_click_orders_nobody(play):
    def script(app, match):
        for _ in range(10):
            if (match.pending.side, match.pending.decision) != ("red", "review"):
                yield from [SPACE, [], [], []]
        yield from settle()
        before = match.commands
        assert "Click any of your units" in words_for(app.screen.decision)[2]
        yield click(at(app, 110, 50))
        assert match.commands == before
        yield click(pixel_of(app, "a"))
        yield press(app, "Cancel orders")
        assert (last(match), "a" in match.state.orders) == (c.CancelOrder("a"), False)

    play(script, red("a", "sprinter", 100), FAR_AWAY)


def test_with_the_setting_a_click_is_one_shot_and_the_game_is_told(play):
    def script(app, match):
        yield click(pixel_of(app, "b"))
        assert [step.command for step in match.steps[-2:]] == [c.AskAlways("red"), c.Fire("a", "b")]

    save_settings(Settings(ask_always=True))
    play(script, red("a", "shave", 100), blue("b", "dummy", 110))


def test_conceding_is_confirmed_first(play):
    def script(app, match):
        for label in ("Menu", "Concede", "Play on"):
            yield press(app, label)
        assert match.ended is None
        for label in ("Menu", "Concede", "Concede"):
            yield press(app, label)
        yield from settle()
        assert (match.ended.winner, match.ended.reason, type(app.screen)) == ("blue", "conceded", Result)

    play(script, red("a", "shave", 100), FAR_AWAY)


def test_a_lost_objective_is_announced_with_conceding_on_offer(play):
    def script(app, match):
        assert "Concede" not in labels(app)
        yield press(app, "One move")
        yield from until(app, match, "a")
        yield from settle()
        assert match.state.lost_objectives == (0,)
        assert {"Concede", "Dismiss the notice"} <= set(labels(app))

    goal = Objective("Home", "red", wall(10, 40, 20, 60).shape, "car")
    play(
        script,
        red("car", "car", 393, mph=40),
        red("a", "shave", 100),
        blue("b", "dummy", 200),
        objectives=(goal,),
    )


def test_pointing_at_an_enemys_course_sets_up_a_ram(play):
    def script(app, match):
        yield from [move(at(app, 124, 50)), [], [], [], []]
        assert app.canvas.tip.title == "Shunt Prey"
        yield click(at(app, 124, 50))
        assert last(match).moves[-1].meets == ("prey",)

    play(script, red("car", "car", 100, mph=60), blue("prey", "car", 116, mph=20))


def test_a_crash_is_previewed_as_a_range_of_damage(play):
    def script(app, match):
        yield move(next(each.area.center for each in app.canvas.buttons if each.label == "One move"))
        # At 40 mph, two blows of d6 + 2, each less 3 for SP 15, and all times 3.
        assert ("Your front takes", "0 to 30 of 54 Hits") in app.canvas.tip.rows

    play(script, red("car", "car", 100, mph=40), FAR_AWAY, obstacles=[wall(108, 0, 110, 100)])


def test_a_defence_says_whose_chance_it_shows(play):
    def script(app, match):
        app.screen.play(c.Charge("a", "b"))
        yield from settle()
        yield move(next(each.area.center for each in app.canvas.buttons if each.label == "Only defend"))
        assert app.canvas.tip.title.endswith("B wins")

    play(script, red("a", "sprinter", 100), blue("b", "dummy", 107))
