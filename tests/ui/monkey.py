"""Random input of every kind. For a long run: python -m tests.ui.monkey INPUTS [SEED [crews]]"""

import os
import sys
from collections import Counter
from random import Random
from tempfile import TemporaryDirectory

import pygame

from game.content.shipped import shipped_maps
from game.home import data_folder
from game.records import read_record, verify
from game.ui.app import App
from game.ui.screens.crew_builder import CrewBuilder
from game.ui.screens.crews import Crews
from game.ui.session.game_session import GameSession
from game.ui.shell.keys import ACTIONS, FIXED
from tests.ui.conftest import run_with
from tests.ui.hands import click, key, move, typing

SIZES = [(1280, 720), (1280, 720), (1366, 768), (1920, 1080), (800, 500), (320, 200), (1280, 5), (700, 1100)]
TEXTS = ["a", "Zoë", "W" * 70, " ", "../", "\u00ad", "漢字", "e\u0301", "\U0001f697"]


def an_input(app, chance):
    width, height = app.window.size
    pixel, zoom = (chance.randrange(width), chance.randrange(height)), app.canvas.zoom
    buttons = [each for each in app.canvas.buttons if each.label != "Quit"]
    roll = chance.random()
    if roll < 0.003:
        size = chance.choice(SIZES * 6 + [(3840, 2160)])
        app.window.system.minimum_size = 1, 1  # as a tiling window manager would have it
        app.window.system.size = size
        return [pygame.Event(pygame.VIDEORESIZE, size=size)]
    if roll < 0.2 and buttons:
        return click(pygame.Vector2(chance.choice(buttons).area.center) * zoom)
    if roll < 0.4:
        return click(pixel, chance.choice([1, 1, 1, 2, 3, 4]))
    if roll < 0.47:
        return [
            pygame.Event(chance.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]), pos=pixel, button=1)
        ]
    if roll < 0.55:
        return move(pixel)
    if roll < 0.6:
        return [pygame.Event(pygame.MOUSEWHEEL, x=0, y=chance.randint(-4, 4))]
    if roll < 0.62:
        return typing(chance.choice(TEXTS))
    if roll < 0.82:
        return key(
            chance.choice([*FIXED, pygame.K_SPACE, pygame.K_BACKSPACE, 0x444, 0]),
            chance.choice([0, 0, pygame.KMOD_SHIFT]),
        )
    names = [name for name, _ in ACTIONS.values() if name != "f11" or chance.random() < 0.1]
    return key(pygame.key.key_code(chance.choice(names)))


def rampage(inputs, seed, screen=None):
    """Returns how many frames each screen had. With a `screen`, it keeps to that and the builder."""
    chance, seen = Random(seed), Counter()

    def script(app):
        for number in range(0, inputs, 5):
            if screen and not isinstance(app.screens[0], screen | CrewBuilder):
                app.show(screen(app))
            elif not screen and number % 400 == 0:  # or it would spend its life in the menus
                app.show(chance.choice([None, GameSession.begin(chance.choice([*shipped_maps()]), number)]))
            seen[type(app.screen).__name__] += 1
            yield [event for _ in range(5) for event in an_input(app, chance)]

    run_with(App(), script, may_quit=False)
    assert all(verify(read_record(path)) is None for path in data_folder().rglob("*.jsonl"))
    return seen


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ |= {"BLACKTOP_HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        print(
            dict(
                rampage(
                    int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1, Crews if sys.argv[3:] else None
                )
            )
        )
