import pygame
import pytest


class HastyClock:
    def tick(self, _):
        return 100


@pytest.fixture
def drive(monkeypatch):
    """Runs an app's own loop; each frame it posts what the script yields next, and at its end quits."""

    def drive(app, script):
        really_get, steps = pygame.event.get, script(app)

        def post_then_get():
            for event in next(steps, [pygame.Event(pygame.QUIT)]):
                pygame.event.post(event)
            return really_get()

        with monkeypatch.context() as patch:
            patch.setattr(pygame.time, "Clock", HastyClock)
            patch.setattr(pygame.event, "get", post_then_get)
            app.run()
        assert next(steps, None) is None, "the window closed early"

    return drive
