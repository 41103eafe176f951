"""What is seen of a fight, and in what order."""

from functools import partial
from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.board.shapes import circle
from game.bots import BOTS, play_out
from game.content import load_scenario
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.queries import Objective, default_command
from game.ui.app import App
from game.ui.export.replay_images import Offscreen
from game.ui.kit import theme
from game.ui.kit.brush import Brush
from game.ui.kit.cached_panel import CachedPanel
from game.ui.kit.canvas import Canvas
from game.ui.kit.side_styles import SideStyles
from game.ui.panels.dice_tray import Throw, draw_throws
from game.ui.panels.standing import standing
from game.ui.scene.beats import cut, where
from game.ui.scene.camera import Camera
from game.ui.scene.labels import Labels, in_close_combat, tag_of
from game.ui.scene.motion import Leg, Motion
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession
from tests.table import FAR_AWAY, blue, cm, red, scenario
from tests.ui.hands import click, key, move, settle, sit


def watched(match, **settings):
    offscreen = Offscreen(ReplaySession(match, None, None), (1280, 720))
    offscreen.change(**settings)
    offscreen.screen.is_steady = False
    return offscreen


@pytest.fixture(scope="module", params=["duel", "alley"])
def whole_game(request):
    match = Match.start(load_scenario(request.param), 2)
    for _ in play_out(match, dict.fromkeys(match.scenario.sides, BOTS["ganger"](2))):
        pass
    return match


def test_beats_hold_every_event_in_order_and_at_most_one_shot(whole_game):
    for step in whole_game.steps:
        beats = list(cut(step.events))
        assert sum(beats, ()) == step.events
        assert all(sum(isinstance(each, e.Shot) for each in beat) <= 1 for beat in beats)


@pytest.mark.parametrize("reduced", [False, True])
def test_every_hit_lands_in_view_with_its_attacker_before_the_log_tells_it(whole_game, reduced):
    offscreen = watched(whole_game, reduced_motion=reduced)
    screen, landed = offscreen.screen, []
    director, camera, screen.playing = screen.director, screen.camera, True
    while screen.playing or screen.is_staging:
        screen.tick(25)
        beat = director.beat
        if beat and screen.shown is beat.after.view and not any(beat is each for each in landed[-1:]):
            landed.append(beat)
            hits = [each for each in beat.events if isinstance(each, e.Struck | e.Shot)]
            for hit in hits:
                assert camera.view.collidepoint(camera.pixel(where(beat.after.after, hit.unit)))
            assert not hits or director.shown.entries < beat.after.entries
            if len(landed) % 8 == 0:
                offscreen.render()  # a state between two commands can be drawn
    struck = [each for step in whole_game.steps[1:] for each in step.events if isinstance(each, e.Struck)]
    assert struck
    assert [each for beat in landed for each in beat.events if isinstance(each, e.Struck)] == struck


def about_to_fire(match):
    while (match.pending.decision, match.pending.unit) != ("act", "a"):
        match.play(c.Wait(match.pending.unit))
    return match


@pytest.mark.parametrize(("pace", "least", "most"), [(1, 400, 1000), (4, 100, 270)])
def test_an_ordinary_shot_takes_under_a_second_at_the_usual_pace(pace, least, most):
    match = about_to_fire(Match.start(scenario(red("a", "shave", 100), blue("b", "dummy", 108)), seed=2))
    match.play(c.Fire("a", "b"))
    assert not any(isinstance(each, e.Fell) for each in match.steps[-1].events)
    screen, spent = watched(match, pace=pace).screen, 0
    screen.go_to(match.commands - 1)
    screen.skip()
    screen.camera.jump_to(cm(300, 50))
    screen.go_to(match.commands)
    while screen.is_staging:
        screen.tick(4)
        spent += 4
    assert least < spent < most


@pytest.mark.parametrize("gesture", [lambda: key(pygame.K_SPACE), lambda: click((300, 300))])
def test_an_input_skips_ahead_and_answers_no_unseen_question(drive, tmp_path, gesture):
    session = sit(tmp_path, red("a", "shave", 100), blue("b", "dummy", 108), FAR_AWAY)
    about_to_fire(session.match)
    session.history.catch_up()

    def script(app):
        yield []
        app.screen.play(c.Fire("a", "b"))
        commands = session.match.commands
        yield []
        assert app.screen.is_staging
        assert not any(each.label.startswith("Pass") for each in app.canvas.buttons)
        yield gesture()
        assert (app.screen.is_staging, session.match.commands) == (False, commands)
        assert app.screen.shown is app.screen.state

    drive(App(session=session), script, watching=True)


def test_two_moves_run_on_without_a_stop_and_a_turn_is_a_curve():
    car = Match.start(scenario(red("car", "car", 116, 50, mph=80), FAR_AWAY), 1).state.vehicles["car"]
    motion, seen = Motion(), []
    for start in (100, 108):
        motion.add("car", Leg("drive", [cm(start, 50), cm(start + 8, 50)], 0, 0, 400))
    for _ in range(12):
        motion.tick(50)
        seen.append(motion.pose(car).position.x)
    assert seen == pytest.approx([10_100 + 100 * step for step in range(12)])
    # A quarter turn: half way round it points between the two, and is outside the straight line.
    half_way = Leg("drive", [(0, 0), (600, 600)], 0, 90, 400).pose(0.5)
    assert half_way.degrees == pytest.approx(45)
    assert half_way.position.x > half_way.position.y + 100


def test_a_driver_sees_further_ahead_at_speed():
    def seen_ahead(mph):
        match = Match.start(scenario(red("car", "car", 100, mph=mph), FAR_AWAY), 1)
        while match.pending.decision != "drive":
            match.play(default_command(match.pending))
        screen = watched(match).screen
        screen.go_to(match.commands)
        screen.skip()
        screen.camera.jump_to(cm(100, 50))
        screen.look_at_the_decision()
        screen.skip()
        assert screen.camera.view.collidepoint(screen.camera.pixel(cm(100, 50)))
        return screen.camera.seen().right - cm(100, 50)[0]

    assert seen_ahead(100) > max(seen_ahead(20), 40 * 100)


def test_in_a_crowd_no_tag_covers_a_figure_or_another_tag():
    crowd = [red(f"r{n}", "dummy", 100 + 2.6 * (n % 4), 48 + 3.4 * (n // 4)) for n in range(12)]
    state = Match.start(scenario(*crowd, FAR_AWAY), 1).state
    canvas = Canvas(Surface((900, 500), depth=32))
    pygame.font.init()
    camera = Camera(state.board.size, canvas.area, is_close=True)
    camera.jump_to(cm(104, 50))
    Labels().draw(canvas, camera, state, Motion())
    bodies, tags = canvas.taken[:12], [each.inflate(-2, -2) for each in canvas.taken[12:]]
    assert len(tags) >= 6
    assert all(tag.collidelist(bodies) < 0 for tag in tags)
    assert not any(a.colliderect(b) for a, b in combinations(tags, 2))
    assert all(tag.width * tag.height < bodies[0].width * bodies[0].height for tag in tags)


def test_a_jammed_gun_and_close_combat_are_marked():
    units = red("a", "shave", 100), blue("b", "dummy", 101.7), blue("far", "dummy", 110)
    state = Match.start(scenario(*units), 1).state
    one = state.characters["a"]
    assert tag_of(state, one, theme.TEXT).marks == ()
    assert tag_of(state, replace(one, gun=replace(one.gun, jammed=True)), theme.TEXT).marks == (
        "mark_jammed",
    )
    assert [(a.id, b.id) for a, b in in_close_combat(state)] == [("a", "b")]


@pytest.mark.parametrize(("count", "shown"), [(7, ["2"] * 7), (30, ["30 dice roll 60"])])
def test_the_tray_shows_every_die_or_says_how_many_and_never_a_plus(monkeypatch, count, shown):
    pygame.font.init()
    written, really = [], Brush.text
    monkeypatch.setattr(
        Brush,
        "text",
        lambda self, text, *at, **how: (written.append(text), really(self, text, *at, **how))[1],
    )
    throw = Throw("", 0, (2,) * count, "Courier", "4 damage", theme.BAD)
    draw_throws(Canvas(Surface((400, 100), depth=32)), Rect(0, 0, 320, 42), [throw], 1000)
    assert written == [*shown, "Courier", "4 damage"]


@pytest.mark.parametrize(
    ("red_at", "blue_at", "told"), [(80, 130, "empty"), (99, 130, "held by Red"), (98, 102, "contested")]
)
def test_the_line_of_objectives_says_who_holds_the_middle(red_at, blue_at, told):
    middle = Objective("The middle", "red", circle(cm(100, 50), 400), kind="hold", points=1)
    table = scenario(red("a", "dummy", red_at), blue("b", "dummy", blue_at), objectives=(middle,))
    phrases = list(standing(Match(table, 1).state, SideStyles(table.sides)))
    assert phrases == [(None, f"The middle: {told}"), ("red", "0 pts"), ("blue", "0 pts")]


def test_the_rough_frame_of_a_zoom_shows_the_same_ground_as_the_fine_one(drive):
    def small(app):
        table = app.canvas.surface.subsurface(app.screen.camera.view)
        return pygame.image.tobytes(pygame.transform.smoothscale(table, (24, 13)), "RGB")

    def script(app):
        yield from settle()
        yield [*move((400, 300)), pygame.Event(pygame.MOUSEWHEEL, x=0, y=1), *move((1200, 5))]
        rough = small(app)
        assert app.canvas.is_rough
        yield from settle()
        assert not app.canvas.is_rough
        assert sum(abs(a - b) for a, b in zip(rough, small(app), strict=True)) / len(rough) < 3

    drive(App(session=GameSession.begin("standoff", 1)), script)


def test_a_changed_panel_waits_its_turn_but_never_more_than_a_tenth_of_a_second():
    panel, drawn = CachedPanel(), []
    for frame in range(15):
        canvas = Canvas(pygame.Surface((20, 20)))
        canvas.panels_left = 0
        panel.draw(canvas, canvas.area, frame, partial(drawn.append, frame))
    assert drawn == [0, 7, 14]


def test_panels_that_are_left_alone_show_what_a_fresh_frame_would(drive):
    def script(app):
        compared = 0
        for _ in range(200):
            yield []
            if app.screen.is_staging and app.canvas.is_as_left and app.canvas.panels_left >= 0:
                side = Rect(app.screen.camera.view.right, 0, 300, 720)
                left = pygame.image.tobytes(app.canvas.surface.subsurface(side), "RGB")
                fresh = Canvas(app.canvas.surface.copy())
                fresh.styles = app.screen.styles
                app.screen.draw(fresh)
                compared += 1
                assert pygame.image.tobytes(fresh.surface.subsurface(side), "RGB") == left
            if compared == 15:
                break
        assert compared == 15

    drive(App(session=GameSession.begin("standoff", 1, ["all"])), script, watching=True)
