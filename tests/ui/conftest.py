from unittest.mock import patch

import pygame
import pytest


class HastyClock:
    def tick(self, _):
        return 100


def _raise(error, session):
    raise error


def run_with(app, script, may_quit=True, may_fail=False):
    """Runs an app's own loop; each frame it posts what the script yields next, and at its end quits."""
    really_get, steps = pygame.event.get, script(app)
    if not may_fail:  # or the last resort would hide an error from the test
        app._recover = _raise

    def post_then_get():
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


@pytest.fixture
def drive():
    return run_with
