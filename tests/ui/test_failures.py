"""A bad file is shown as bad, whatever reading it raises, and an unexpected error costs no game."""

import pygame
import pytest

from game.bots import BOTS, USUAL_BOT
from game.content.crews import shelf
from game.records import read_record, verify
from game.ui.app import App
from game.ui.screens import scenario_card
from game.ui.screens.failure import FailureDialog
from game.ui.screens.table import Table
from game.ui.session import game_session, saved_game
from game.ui.session.game_session import GameSession
from tests.content.maps import write_map
from tests.ui.hands import key, labels, press, settle


def fail(*_):
    raise ZeroDivisionError("by design")


def spoil(monkeypatch, module, name):
    """A reader then fails on a file called `bad`."""
    really = getattr(module, name)
    monkeypatch.setattr(
        module, name, lambda path, *more: (fail if path.stem == "bad" else really)(path, *more)
    )


def test_each_list_shows_a_bad_file_as_bad_and_the_others_work(drive, home, monkeypatch):
    GameSession.begin("alley", 1).open_record()
    for path in ("maps/bad.tmx", "crews/bad.toml", "records/bad.jsonl"):
        (home / path).parent.mkdir(exist_ok=True)
        (home / path).touch()
        (home / path).with_stem("._bad").touch()
    spoil(monkeypatch, scenario_card, "read_map")
    spoil(monkeypatch, shelf, "read_crew")
    spoil(monkeypatch, saved_game, "read_record")

    def script(app):
        yield []
        yield press(app, "Crews")
        assert "by design" in app.screen.chosen.problem
        yield press(app, "Back")
        yield press(app, "New game")
        yield press(app, "Crew of the")
        assert [each.label for each in app.screen.choices if not each.press] == ["bad"]
        yield from [key(pygame.K_ESCAPE), key(pygame.K_PAGEDOWN), key(pygame.K_PAGEDOWN)]
        assert [card.path.name for card in app.screen.cards if not card.is_shipped] == ["bad.tmx"]
        yield press(app, "bad")
        assert "by design" in app.screen.chosen.problem
        yield press(app, "Back")
        yield press(app, "Load")
        assert sorted(game.is_broken for game in app.screen.lists["Recent games"]) == [False, True]
        yield press(app, "Play on")
        assert isinstance(app.screen, Table)

    drive(App(), script)


def test_a_reload_outlasts_any_error_and_keeps_the_rule_set(drive, tmp_path, monkeypatch):
    def script(app):
        first = app.screen.session
        with monkeypatch.context() as patch:
            patch.setattr(game_session, "scenario_of", fail)
            write_map(tmp_path, ('value="40"', 'value="100"'))
            yield from [[]] * 5
        assert "by design" in first.broken_save
        write_map(tmp_path, ('value="40"', 'value="20"'))
        yield from [[]] * 5
        assert app.screen.session is not first
        assert app.screen.session.match.scenario.rules == "book"

    brought = game_session.Brought(rules="book")
    drive(App(session=GameSession.begin(write_map(tmp_path), 7, reload=True, brought=brought)), script)


@pytest.mark.parametrize(("owner", "method"), [(Table, "draw"), (BOTS[USUAL_BOT], "choose")])
def test_an_unexpected_error_keeps_the_game_and_says_where_the_report_is(
    drive, home, monkeypatch, capsys, owner, method
):
    session = GameSession.begin("alley", 1)

    def script(app):
        yield from [[], key(pygame.K_e)]
        with monkeypatch.context() as patch:
            patch.setattr(owner, method, fail)
            yield key(pygame.K_h)
            yield from settle()
        (report,) = (home / "reports").iterdir()
        assert "ZeroDivisionError: by design" in report.read_text("utf-8")
        assert isinstance(app.screen, FailureDialog)
        for told in (" ".join(app.screen.paragraphs), capsys.readouterr().err):
            assert str(report) in told
            assert str(session.recorder.path) in told
        yield press(app, "Close")
        yield press(app, "Continue")
        assert "Pass turn" in labels(app)
        assert app.screen.session.match.commands == 1

    drive(App(session=session), script, may_fail=True)
    assert verify(read_record(session.recorder.path)) is None
