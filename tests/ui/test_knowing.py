"""What the table shows before a player commits."""

from itertools import product
from threading import Event

import pygame
import pytest

from game.board.geometry import distance
from game.engine import commands as c
from game.engine.actions.walking import footing
from game.records.statistics import tallies
from game.ui.app import App
from game.ui.kit.canvas import Canvas, Tip
from game.ui.scene.reach import Reach
from game.ui.session.game_session import GameSession
from tests.table import FAR_AWAY, Game, blue, building, cm, red, wall
from tests.ui.hands import click, key, move, pixel_of, press, settle, sit


def over(app, x, y):
    return move(app.screen.camera.pixel(cm(x, y)))


def spot(app, label):
    return next(each.area.center for each in app.canvas.spots if each.label.startswith(label))


def test_the_reach_that_is_drawn_is_where_a_path_leads():
    obstacles = [wall(12, 47, 13, 52), building(4, 54, 14, 60)]
    game = Game(red("a", "dummy", 10), red("b", "dummy", 8, 46), FAR_AWAY, obstacles=obstacles)
    ground = footing(game.state, game["a"])
    points = [
        point
        for point in product(range(150, 1900, 70), range(4150, 5900, 70))
        if distance(point, ground.start) < 790
    ]
    reach, truth = Reach(ground), {point: bool(ground.path_to(point)) for point in points}
    assert 0.4 < sum(truth.values()) / len(points) < 0.7
    assert sum(reach.holds(point) == truth[point] for point in points) / len(points) > 0.97


def test_a_move_shows_who_could_shoot_there(drive, tmp_path):
    def script(app):
        yield from settle()
        yield over(app, 104, 50)
        # d8 + 2 + 2 - 2 unaimed - 1 for the move, against 7 at 9.4 cm.
        assert app.canvas.tip.rows == [("B could hit you", "38%")]
        yield over(app, 100, 56)
        assert (app.canvas.tip.rows, "nobody has a shot" in app.canvas.tip.note) == ([], True)

    units = red("a", "sprinter", 100), blue("b", "shave", 115)
    drive(App(session=sit(tmp_path, *units, obstacles=[building(102, 52, 110, 62)])), script)


def test_the_tape_measures_from_base_to_base_and_plays_nothing(drive, tmp_path):
    def script(app):
        yield from [*settle(), key(pygame.K_m), move(pixel_of(app, "b"))]
        assert app.canvas.tip.title == "3.4 cm, base to base"
        yield click(pixel_of(app, "b"))
        yield over(app, 104, 44)
        assert float(app.canvas.tip.title.split()[0]) == pytest.approx(9, abs=0.1)
        assert app.screen.session.match.commands == 0

    drive(App(session=sit(tmp_path, red("a", "sprinter", 100), blue("b", "dummy", 104, 53))), script)


def test_the_strip_says_why_one_goes_before_another(drive, tmp_path):
    def script(app):
        yield []
        yield move(spot(app, "Second"))
        assert (
            app.canvas.tip.note == "After First: it is in front.\nBefore A: vehicles go before pedestrians."
        )

    units = red("second", "car", 20, mph=40), red("first", "car", 40, mph=40), blue("a", "dummy", 99)
    drive(App(session=sit(tmp_path, *units)), script)


def test_an_action_that_cannot_be_taken_says_why_and_a_wound_shows_where_it_is(drive, tmp_path):
    def script(app):
        match = app.screen.session.match
        while match.pending.decision != "act":
            yield key(pygame.K_SPACE)
        yield press(app, "More")
        yield move(spot(app, "Reload"))
        assert app.canvas.tip.note == "The Pistol is full."
        match.forced = dict(enumerate([2, 1, 1, 7, 6], start=match.rolls))
        app.screen.play(c.Fire("a", "b"))
        yield from [*settle(), click(pixel_of(app, "b"), 2), move(pixel_of(app, "b"))]
        app.screen.pinned = "b"
        yield move(spot(app, "right_leg"))
        assert app.canvas.tip.rows == [("Armour, SP", "4"), ("Damage taken", "1")]
        tally = tallies(match)["red"]
        assert (tally.shots, tally.hits, tally.hits_expected, tallies(match)["blue"].damage_taken) == (
            1,
            1,
            7 / 8,
            1,
        )

    drive(App(session=sit(tmp_path, red("a", "shave", 100), blue("b", "vested", 105))), script)


def test_a_line_of_the_log_opens_to_show_its_roll(drive, tmp_path):
    def script(app):
        yield []
        line = next(each for each in app.canvas.spots if each.label.startswith("A: initiative"))
        yield click(line.area.center)
        opened = next(each for each in app.canvas.spots if each.label == line.label)
        assert opened.area.height > 1.5 * line.area.height

    drive(App(session=sit(tmp_path, red("a", "shave", 100), FAR_AWAY)), script)


def test_the_minimap_takes_the_camera_down_a_long_road(drive, tmp_path):
    def script(app):
        yield from settle()
        area = app.screen.scene.minimap.area
        yield click((area.x + area.width * 3 / 4, area.centery))
        assert tuple(app.screen.camera.centre) == pytest.approx(cm(300, 50), abs=200)
        assert app.screen.session.match.commands == 0

    drive(App(session=sit(tmp_path, red("a", "sprinter", 100), FAR_AWAY)), script)


def test_a_hint_is_shown_before_it_is_played(drive, tmp_path):
    def script(app):
        table = app.screen
        while table.decision.asked.decision != "act":
            yield key(pygame.K_SPACE)
        before = table.session.match.commands
        yield press(app, "Hint")
        while not table.hint:
            yield []
        yield move((5, 400))
        assert (table.hint, table.session.match.commands) == (c.Fire("a", "b"), before)
        assert "Fire at B" in app.canvas.tip.title
        yield press(app, "Do it")
        assert table.session.match.steps[-1].command == c.Fire("a", "b")

    drive(App(session=sit(tmp_path, red("a", "shave", 100), blue("b", "dummy", 105))), script)


def test_a_tip_leaves_a_notice_in_sight():
    pygame.font.init()
    canvas, notice = Canvas(pygame.Surface((1280, 720)), (134, 64)), pygame.Rect(200, 90, 260, 30)
    canvas.surface.fill("white")
    canvas.floating, canvas.tip_room = [notice], pygame.Rect(0, 80, 968, 520)
    canvas.tip = Tip("Go there", [("Distance", "20 cm")])
    canvas.show_tip()
    assert pygame.transform.average_color(canvas.surface, notice)[:3] == (255, 255, 255)
    assert pygame.transform.average_color(canvas.surface, notice.move(0, 40))[:3] < (128, 128, 128)


def test_the_window_goes_on_while_a_bot_thinks(drive):
    class Slow:
        def choose(self, seat):
            may_answer.wait(20)
            return seat.options()[0]

    def script(app):
        scale = app.screen.camera.scale
        yield from [*settle(), key(pygame.K_MINUS)]
        assert (app.screen.camera.scale < scale, session.match.commands) == (True, 0)
        may_answer.set()
        while not session.match.commands:
            yield []

    may_answer, session = Event(), GameSession.begin("highway", 1, ["all"])
    session.bots = dict.fromkeys(session.bots, Slow())
    drive(App(session=session), script)
