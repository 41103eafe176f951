"""The real event loop, fed with posted events."""

import json

import pygame
import pytest
from click.testing import CliRunner

from game.bots.random_bot import RandomBot
from game.cli import blacktop
from game.content.scenarios import Brought
from game.engine import commands as c
from game.records import read_record, verify
from game.ui.app import App
from game.ui.screens.title import Title
from game.ui.session.game_session import GameSession
from tests.content.maps import write_map
from tests.keen import keen_choice
from tests.table import FAR_AWAY, blue, red
from tests.ui.hands import click, labels, move, pixel_of, plain_game, play, press, seat_people, settle, sit
from tests.ui.mouse import clicks_for


@pytest.mark.parametrize("title", ["Highway", "Standoff"])
def test_a_whole_game_by_mouse_from_the_menu_to_its_end_and_its_record_verifies(
    drive, home, monkeypatch, title
):
    monkeypatch.setattr("secrets.randbelow", lambda _: 3)
    played = []

    def script(app):
        yield []
        yield press(app, "New game")
        yield press(app, "1.0")
        yield press(app, title)
        yield from seat_people(app)
        yield from play(app)
        match = app.screen.session.match
        played.append(match)
        while match.pending:
            command, before = keen_choice(match), match.commands
            for pixel, button in clicks_for(app, command):
                yield click(pixel, button)
            assert match.commands == before + 1, command
            assert match.steps[-1].command == command or isinstance(command, c.Walk)
        yield from settle()
        assert labels(app)[1].startswith("Next: ")
        assert [labels(app)[0], *labels(app)[2:]] == ["Rematch", "Watch replay", "See the table", "Menu"]
        yield press(app, "See the table")
        yield press(app, "See the result")
        yield press(app, "Menu")
        assert isinstance(app.screen, Title)

    drive(App(), script)
    (match,), (record,) = played, (home / "records").iterdir()
    result = CliRunner().invoke(blacktop, ["replay", str(record), "--verify", "--json"])
    assert result.exit_code == 0
    outcome = json.loads(result.stdout)
    assert match.ended is not None
    assert (outcome["winner"], outcome["commands"]) == (match.ended.winner, match.commands)


def test_a_game_is_on_disk_after_each_command_and_continues_from_the_menu(drive, home):
    def script(app):
        yield []
        for commands in (1, 2):
            yield press(app, "Pass turn")
            (record,) = (home / "records").iterdir()
            assert read_record(record).open().commands == commands
        state = app.screen.session.state
        yield press(app, "Menu")
        yield press(app, "Leave the table")
        assert labels(app)[0].startswith("Continue Alley, turn 2")
        yield press(app, "Continue")
        assert app.screen.session.state == state
        assert app.screen.session.art is not None
        yield press(app, "Pass turn")
        assert read_record(record).open().commands == 3

    drive(App(session=GameSession.begin("alley", 1, brought=Brought(rules="1.0"))), script)


def test_bots_play_a_resumed_game_to_its_end_even_with_the_map_gone(drive, tmp_path):
    path = write_map(tmp_path / "mine")
    begun = GameSession.begin(path, 1)
    begun.open_record()
    begun.play(RandomBot(1).choose(begun.match))
    assert GameSession.resume(begun.recorder.path).art.path == path
    path.unlink()
    resumed = GameSession.resume(begun.recorder.path, ["all"])
    assert "drawn plainly" in resumed.notices[0]

    def script(app):
        while "Rematch" not in labels(app):
            yield []

    drive(App(session=resumed), script)
    record = read_record(begun.recorder.path)
    assert (verify(record), record.open().ended) == (None, resumed.match.ended)


def test_hovering_shows_the_odds_and_changes_nothing(drive, tmp_path):
    def script(app):
        yield []
        while app.screen.decision.asked.decision != "act":
            yield [pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE)]
        yield from settle()
        state = app.screen.session.state
        yield move(pixel_of(app, "b"))
        # d8 + 2 + 2 - 2 against 7 at medium range.
        assert app.canvas.tip.title.split() == ["50%", "Fire", "at", "B"]
        assert ("· unaimed", "-2") in app.canvas.tip.rows
        assert ("Wounds", "50%") in app.canvas.tip.rows
        assert app.screen.session.state is state

    drive(App(session=sit(tmp_path, red("a", "shave", 10), blue("b", "dummy", 20))), script)


def test_charging_defending_and_waking_by_mouse(drive, tmp_path):
    def script(app):
        match = app.screen.session.match
        yield from settle()
        yield click(pixel_of(app, "idle"))
        yield press(app, "Wake")
        yield click(pixel_of(app, "b"))
        yield press(app, "Only defend")
        assert [step.command for step in match.steps[1:]] == [
            c.Wake("idle"),
            c.Charge("a", "b"),
            c.Defend("b", False),
        ]

    units = red("a", "sprinter", 10), red("idle", "dummy", 10, 55), blue("b", "dummy", 17)
    drive(App(session=sit(tmp_path, *units)), script)


def test_dragging_pans_and_the_wheel_zooms_about_the_pointer_and_neither_plays(drive, tmp_path):
    def script(app):
        camera = app.screen.camera
        yield from settle()
        x, y = pixel_of(app, "a")
        yield [pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x + 50, y), button=1), *move((x + 20, y + 40))]
        yield [pygame.Event(pygame.MOUSEBUTTONUP, pos=(x + 20, y + 40), button=1)]
        assert pixel_of(app, "a") == pytest.approx((x - 30, y + 40), abs=1)
        scale = camera.scale
        yield [*move((x - 30, y + 40)), pygame.Event(pygame.MOUSEWHEEL, x=0, y=1)]
        assert camera.scale > scale
        assert pixel_of(app, "a") == pytest.approx((x - 30, y + 40), abs=2)
        assert app.screen.session.match.commands == 0

    drive(App(session=sit(tmp_path, red("a", "sprinter", 200), FAR_AWAY)), script)


def test_play_goes_on_when_the_record_cannot_be_written(drive, home):
    home.write_text("a file where the folder should be")

    def script(app):
        yield []
        yield press(app, "Pass turn")
        assert app.screen.session.match.commands == 1
        assert "cannot write the record" in app.screen.session.unsaved

    drive(App(session=plain_game("alley")), script)
