"""Keyboard layouts, text boxes, the system's window, and the settings file."""

import json

import pygame
import pytest

from game.ui.app import App
from game.ui.kit.entry import Entry
from game.ui.session.game_session import GameSession
from game.ui.shell.keys import Keys
from game.ui.shell.settings import Settings, load_settings, save_settings, settings_file
from game.ui.shell.window import Window
from tests.ui.hands import click, key, press, typing

CYRILLIC_U, CYRILLIC_A, GREEK_ZETA = 0x443, 0x430, 0x3B6


@pytest.fixture
def display():
    pygame.display.init()


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(
    ("code", "place", "action"),
    [
        (CYRILLIC_U, pygame.KSCAN_E, "pass_turn"),
        (GREEK_ZETA, pygame.KSCAN_Z, "undo"),
        (pygame.K_z, pygame.KSCAN_W, "undo"),  # AZERTY
        (pygame.K_RIGHTPAREN, pygame.KSCAN_MINUS, "zoom_out"),
        (ord("é"), pygame.KSCAN_2, "tool_2"),
        (pygame.K_SEMICOLON, pygame.KSCAN_Z, None),  # Dvorak
        (pygame.K_KP_3, pygame.KSCAN_KP_3, "tool_3"),
    ],
)
def test_a_key_goes_by_its_latin_letter_or_else_by_its_place(code, place, action):
    assert Keys({}).action(key(code, place=place)[0]) == action


@pytest.mark.usefixtures("display")
def test_a_key_that_was_bound_by_its_cyrillic_letter_still_works():
    assert Keys({"hint": chr(CYRILLIC_A)}).action(key(CYRILLIC_A, place=pygame.KSCAN_F)[0]) == "hint"


@pytest.mark.usefixtures("display")
def test_a_text_box_moves_selects_and_pastes(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "one\r\ntwo three four")
    entry, shift, ctrl = Entry("road", 12), pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL
    for events, text in [
        (key(pygame.K_HOME) + typing("b"), "broad"),
        (key(pygame.K_RIGHT) + key(pygame.K_DELETE), "brad"),
        (key(pygame.K_END) + key(pygame.K_LEFT) + key(pygame.K_BACKSPACE), "brd"),
        (key(pygame.K_HOME, shift) + typing("ol"), "old"),
        (key(pygame.K_a, ctrl | pygame.KMOD_RALT) + typing("ą"), "oląd"),  # AltGr, on Windows
        (key(pygame.K_a, ctrl) + typing("!"), "!"),
        (key(pygame.K_LEFT) + key(pygame.K_v, pygame.KMOD_LGUI), "one two thr!"),
    ]:
        for event in events:
            entry.type(event)
        assert entry.text == text


def test_text_input_is_on_only_in_a_text_box_and_the_screensaver_may_run(drive, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))

    def script(app):
        yield []
        assert (calls, pygame.display.get_allow_screensaver()) == (["off"], True)
        yield key(pygame.K_F5)
        assert calls == ["off", "on"]
        yield key(pygame.K_ESCAPE)
        assert calls == ["off", "on", "off"]

    drive(App(session=GameSession.begin("alley", 1)), script)


def test_a_window_fits_the_desktop_and_outlasts_being_squashed(drive, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768)])
    save_settings(Settings(window=(2560, 1400)))

    def script(app):
        assert (app.window.size, app.window.system.minimum_size) == ((1366, 720), (640, 360))
        app.window.system.minimum_size = 1, 1
        app.window.system.size = 1280, 5
        yield click((600, 2))
        app.window.system.size = 1366, 720
        yield []
        yield press(app, "Pass turn")
        assert app.screen.session.match.commands == 1

    drive(App(session=GameSession.begin("alley", 1)), script)
    assert load_settings()[0].window == (2560, 1400)


def test_a_dense_screen_is_drawn_at_its_own_pixels_and_clicked_in_points(drive, monkeypatch):
    monkeypatch.setattr(Window, "surface", pygame.Surface((2560, 1440), depth=32))
    monkeypatch.setattr(Window, "flip", lambda _: None)

    def script(app):
        yield []
        assert (app.canvas.zoom, app.canvas.area.size) == (2, (1280, 720))
        yield click(next(each.area.center for each in app.canvas.buttons if each.label == "Pass turn"))
        assert app.screen.session.match.commands == 1

    drive(App((1280, 720), GameSession.begin("alley", 1)), script)


def test_an_ignored_setting_gets_a_note_and_is_kept(drive, home):
    home.mkdir()
    given = {"volme": 5, "pace": 2, "keys": {"dance": "j", "fire": "banana"}}
    settings_file().write_text(json.dumps(given), encoding="utf-16")

    def script(app):
        (notice,) = app.notices
        assert "no such setting: volme, keys.dance" in notice
        assert "no usable key for: fire" in notice
        app.change(keys={})
        yield []

    drive(App(), script)
    stored = json.loads(settings_file().read_bytes())
    assert (stored["volme"], stored["pace"], stored["keys"]) == (5, 2, {"dance": "j"})
    assert not list(home.glob("*damaged*"))
