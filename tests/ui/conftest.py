from unittest.mock import patch

import pygame
import pytest


class HastyClock:
    def tick(self, _):
        return 100


def run_with(app, script, may_quit=True):
    """Runs an app's own loop; each frame it posts what the script yields next, and at its end quits."""
    really_get, steps = pygame.event.get, script(app)

    def post_then_get():
        if not may_quit:
            pygame.event.clear(pygame.QUIT)
        for event in next(steps, [pygame.Event(pygame.QUIT)]):
            pygame.event.post(event)
        return really_get()

    with patch.object(pygame.time, "Clock", HastyClock), patch.object(pygame.event, "get", post_then_get):
        app.run()
    assert next(steps, None) is None, "the window closed early"


@pytest.fixture
def drive():
    return run_with
