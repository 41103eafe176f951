"""Playing with no mouse at all."""

import json

import pygame

from game.engine import commands as c
from game.records import read_record, verify
from game.ui.app import App
from game.ui.screens.result import Result
from game.ui.screens.title import Title
from game.ui.shell.settings import Settings, load_settings
from tests.table import FAR_AWAY, cm, red
from tests.ui.hands import key, plain_game, settle, sit, typing

ENTER = key(pygame.K_RETURN)


def tab_to(app, label):
    for _ in range(len(app.canvas.spots) + 1):
        if app.focus and app.focus.label.startswith(label):
            return
        yield key(pygame.K_TAB)
    raise AssertionError(f"Tab never comes to {label}")


def choose(app, label):
    yield from tab_to(app, label)
    yield ENTER


def test_a_whole_game_by_keyboard_from_the_title_to_the_result(drive, home, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 3)

    def script(app):
        yield []
        for label in ("New game", "1.0", "Alley", "Name of the gangers"):
            yield from choose(app, label)
        yield typing("Les Rôdeurs")
        yield ENTER
        app.screen.chosen.seat("gangers", bot=None)
        for label in ("Paint the gangers blue", "Play", "Begin"):
            yield from choose(app, label)
        table = app.screen
        match = table.session.match
        while match.pending:
            decision, before = table.decision, match.commands
            if decision.asked.decision == "walk" and not any(chance > 0.3 for _, chance in decision.shots):
                yield key(pygame.K_t)  # the nearest enemy: charge it, or run up to it
                yield ENTER
                for arrow in [pygame.K_DOWN, pygame.K_DOWN] * (match.commands == before):
                    yield key(arrow)
                yield ENTER * (match.commands == before)
            elif decision.asked.decision == "drive":
                yield from [key(pygame.K_DOWN), key(pygame.K_DOWN), ENTER]
            elif decision.may_act and decision.shots:
                yield key(pygame.K_f)
            yield key(pygame.K_SPACE) * (match.commands == before)
        yield from settle()
        assert isinstance(app.screen, Result)
        yield from choose(app, "Menu")
        assert isinstance(app.screen, Title)

    drive(App(), script)
    (record,) = map(read_record, (home / "records").iterdir())
    given = {type(line.step.command) for line in record.lines}
    assert (verify(record), record.open().pending) == (None, None)
    assert given >= {c.GiveOrder, c.Drive, c.Fire, c.Wait}
    players = json.loads(record.header_text)["players"]
    assert players == {"runners": {"colour": 1}, "gangers": {"name": "Les Rôdeurs", "colour": 0}}


def test_the_arrows_place_a_move_and_pick_a_spoke_and_a_speed(drive, tmp_path):
    def script(app):
        steps = app.screen.session.match.steps
        yield from [[], key(pygame.K_UP), key(pygame.K_LEFT), key(pygame.K_LEFT)]
        assert "mph" in app.canvas.tip.title
        yield ENTER
        yield from [*[key(pygame.K_RIGHT)] * 3, key(pygame.K_UP, pygame.KMOD_SHIFT), ENTER]
        assert [step.command for step in steps[1:]] == [c.Drive("car", -30, 70), c.Walk("a", cm(103, 49.75))]

    drive(
        App(session=sit(tmp_path, red("car", "car", 60, mph=60), red("a", "sprinter", 100), FAR_AWAY)), script
    )


def test_the_focus_is_seen_and_shows_why_a_button_is_greyed(drive):
    def script(app):
        yield []
        before = app.canvas.surface.copy()
        yield from tab_to(app, "Undo")
        edge = app.focus.area.centerx, app.focus.area.top - 4
        assert sum(app.canvas.surface.get_at(edge)[:3]) > 600 > sum(before.get_at(edge)[:3])
        assert app.canvas.tip.note == "There is nothing to undo."

    drive(App(session=plain_game("alley")), script)


def test_a_key_is_rebound_by_swapping_and_the_settings_last(drive):
    def settings(app):
        yield []
        for label in ("Settings", "25%", "Quick", "Keys", "Space"):
            yield from choose(app, label)
        yield key(pygame.K_f)

    def playing(app):
        match = app.screen.session.match
        yield key(pygame.K_SPACE)
        assert match.commands == 0
        yield key(pygame.K_f)
        assert (match.commands, app.sound.volume) == (1, 0.25)

    drive(App(), settings)
    assert load_settings() == (Settings(volume=25, pace=2, keys={"obvious": "f", "fire": "space"}), "")
    drive(App(session=plain_game("alley")), playing)
