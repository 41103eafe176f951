from concurrent.futures import wait
from unittest.mock import patch

import pygame
import pytest

from game.ui.scene.backdrop import Backdrop
from game.ui.screens.game_view import GameView
from game.ui.session.bot_thread import THREAD


class HastyClock:
    def tick(self, _):
        return 100


def _raise(error, session):
    raise error


def run_with(app, script, may_quit=True, may_fail=False, watching=False):
    """Runs an app's own loop; each frame it posts what the script yields next, and at its end quits.

    Unless it is `watching`, whatever is staged is skipped, so that the next question is up at once.
    """
    really_get, steps = pygame.event.get, script(app)
    if not may_fail:  # or the last resort would hide an error from the test
        app._recover = _raise

    def tick_and_skip(milliseconds):
        really_tick(milliseconds)
        if isinstance(app.screen, GameView) and app.screen.is_staging:
            app.screen.director.skip()

    if not watching:
        really_tick, app._tick = app._tick, tick_and_skip

    def post_then_get():
        wait([THREAD.submit(int)], 0.02)  # for a bot, which a real clock would leave time to think
        if not may_quit:
            pygame.event.clear(pygame.QUIT)
        for event in next(steps, [pygame.Event(pygame.QUIT)]):
            pygame.event.post(event)
        return really_get()

    with patch.object(pygame.time, "Clock", HastyClock), patch.object(pygame.event, "get", post_then_get):
        app.run()
    assert next(steps, None) is None, "the window closed early"


@pytest.fixture(autouse=True)
def desktop(monkeypatch):
    """The dummy driver's is too small for the usual window."""
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])


@pytest.fixture(autouse=True)
def ground_painted_as_needed(request, monkeypatch):
    """Painting a whole table first takes up to a second, which only the tests of staging spend."""
    if request.path.stem != "test_staging":
        monkeypatch.setattr(Backdrop, "paint_all", lambda _: None)


@pytest.fixture
def drive():
    return run_with
