"""The lessons, played by a pupil who does only what the green marks say."""

import pygame
import pytest

from game.bots.random_bot import RandomBot
from game.engine import commands as c
from game.ui.app import App
from game.ui.input.clicks import command_at
from game.ui.input.ordering import Ordering
from game.ui.screens.lesson import LessonResult
from game.ui.screens.picker import Picker
from game.ui.session.lessons import LESSONS, LessonSession
from game.ui.session.saved_game import last_unfinished
from game.ui.shell.progress import load_progress
from tests.ui.hands import click, key, move, press, settle

BY_NAME = {each.name: each for each in LESSONS}


def highlighted(app):
    return [each.label for each in app.canvas.buttons if each.is_obvious]


def follow_the_marks(app):
    table = app.screen
    for _ in range(200):
        if isinstance(app.screen, LessonResult):
            return
        table.camera.glide(10_000)
        yield move((-20, -20))
        if app.screen is not table or not (advice := table.advice) or table.camera.goal is not None:
            continue
        if advice.button:
            yield press(app, advice.button)
            continue
        pixel, covers = table.camera.pixel(advice.spot), [*app.canvas.floating, table.scene.minimap.area]
        assert table.camera.view.collidepoint(pixel)
        assert not any(each.collidepoint(pixel) for each in covers)
        yield click(tuple(pixel))
    raise AssertionError(f"{table.session.lesson.title} never ended")


def test_a_newcomer_is_led_through_every_lesson_to_a_duel_with_the_easier_bot(drive):
    def script(app):
        yield []
        assert highlighted(app) == ["Learn in five minutes"]
        yield key(pygame.K_RETURN)
        for lesson in LESSONS:
            assert app.screen.session.lesson is lesson
            yield from follow_the_marks(app)
            assert app.screen.session.is_passed, lesson.title
            yield []
            yield press(app, "Play a duel" if lesson is LESSONS[-1] else "Next")
        assert isinstance(app.screen, Picker)
        card = app.screen.chosen
        assert (card.path.stem, [each.bot for each in card.players.values()]) == ("duel", ["ganger"])
        yield press(app, "Back")
        assert highlighted(app) == ["New game"]

    drive(App((1280, 720)), script)
    assert load_progress().lessons == set(BY_NAME)


def played_out(session, choose):
    match = session.match
    while match.pending:
        bot = session.bot_to_play
        match.play(bot.choose(match) if bot else choose(Ordering(match, match.pending)))
    return session


@pytest.mark.parametrize("name", BY_NAME)
def test_a_lesson_is_passed_whatever_the_dice(name):
    def as_advised(decision):
        while (advice := session.advice(decision)).button.isdigit():
            decision.mph = int(advice.button)
        if advice.button:
            return decision.default
        pointed = next((each for each in decision.state.units if each.position == advice.spot), None)
        return command_at(decision, advice.spot, pointed)

    for seed in range(5):
        session = LessonSession(BY_NAME[name], seed)
        assert played_out(session, as_advised).is_passed, seed


@pytest.mark.parametrize("name", BY_NAME)
def test_there_is_advice_for_a_pupil_who_does_anything_at_all(name):
    def at_random(decision):
        assert session.advice(decision).text
        return pupil.choose(session.match)

    for seed in range(2):
        session, pupil = LessonSession(BY_NAME[name], seed), RandomBot(seed)
        played_out(session, at_random)


def test_dawdling_fails_the_lesson_on_speed_and_it_is_offered_again(drive):
    def script(app):
        yield from settle()
        yield press(app, "Try again")
        assert (app.screen.session.lesson.name, app.screen.session.match.ended) == ("speed", None)

    session = played_out(LessonSession(BY_NAME["speed"]), lambda decision: c.PassTurn(decision.asked.side))
    session.history.catch_up()
    drive(App(session=session), script)
    assert not load_progress().lessons


def test_a_lesson_that_was_left_is_not_a_game_to_continue():
    session = LessonSession(BY_NAME["plot"])
    session.play(c.PassPhase(session.match.pending.side))
    assert session.recorder.path.is_file()
    assert last_unfinished() is None
