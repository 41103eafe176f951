import sys

from game.ui.app import App
from tests.cli.test_own_bots import installed, nothing_stays_loaded  # noqa: F401
from tests.ui.hands import labels, press, settle


def test_new_game_lists_an_installed_bot_and_loads_it_only_when_picked(drive, installed):  # noqa: F811
    def script(app):
        yield from settle()
        for label in ("New game", "Other bot for the oranges"):
            yield press(app, label)
            yield from settle()
        assert "lazy" in labels(app)
        assert "idle_bot" not in sys.modules
        for label in ("lazy", "Play"):
            yield press(app, label)
            yield from settle()
        assert [bot.name for bot in app.screen.session.bots.values()] == ["lazy"]

    drive(App(), script)
