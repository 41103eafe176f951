"""The events that a player's hands would post."""

from functools import cache

import pygame

from game.content import load_scenario
from game.engine import Match
from game.records import Recorder
from game.ui.session.game_session import GameSession
from tests.table import scenario


def key(code, mod=0, place=0):
    return [pygame.Event(kind, key=code, mod=mod, scancode=place) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def typing(text):
    return [pygame.Event(pygame.TEXTINPUT, text=text)]


def move(pixel):
    return [pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))]


def click_again(pixel, button=1):
    """A click with the mouse where it is."""
    ends = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [pygame.Event(kind, pos=pixel, button=button) for kind in ends]


def click(pixel, button=1):
    """A gesture of its own: the mouse comes from elsewhere."""
    return move((-20, -20)) + move(pixel) + click_again(pixel, button)


def with_shift(events):
    down = pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, scancode=0)
    return [down, *events, pygame.Event(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0, scancode=0)]


def labels(app):
    return [button.label for button in app.canvas.buttons]


def press(app, label):
    x, y = next(each.area.center for each in app.canvas.buttons if each.label.startswith(label))
    return click((x * app.canvas.zoom, y * app.canvas.zoom))


def play(app):
    """Presses Play, and puts the briefing away."""
    yield press(app, "Play")
    yield press(app, "Begin")


def seat_people(app):
    """Gives every side in New game to a person."""
    zoom, spots = app.canvas.zoom, [each.area for each in app.canvas.buttons if each.label == "Person"]
    return [click((each.centerx * zoom, each.centery * zoom)) for each in spots]


def pixel_of(app, unit):
    return tuple(map(round, app.screen.camera.pixel(app.screen.session.state.piece(unit).position)))


def settle():
    return [[]] * 25


def sit(tmp_path, *units, **more):
    match = Match.start(scenario(*units, **more), seed=2)
    return GameSession(match, Recorder(match, tmp_path, "test"), None)


@cache
def first_release(name):
    """A scenario of the 1.0 rules, whose layout never changes."""
    return load_scenario(name, rules="1.0")


def plain_game(name, seed=1):
    """Such a game without its art, which is slow to paint."""
    return GameSession.start(first_release(name), None, {}, seed)
