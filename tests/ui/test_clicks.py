"""How many clicks or keys each common thing takes."""

import pygame
import pytest

from game.engine import commands as c
from game.ui.app import App
from tests.table import blue, cm, red
from tests.ui.hands import click, key, pixel_of, press, settle, sit


def ground(x, y):
    return lambda app: click(app.screen.camera.pixel(cm(x, y)))


def button(label):
    return lambda app: press(app, label)


def tap(code):
    return lambda app: key(code)


def enemy(app):
    return click(pixel_of(app, "b"))


def spoke(app):
    return click(app.screen.camera.pixel(app.screen.decision.fan()[app.screen.decision.drive(15)][0]))


@pytest.mark.parametrize(
    ("decision", "inputs", "expected"),
    [
        ("drive", [button("Hold course")], c.Drive("car")),
        ("drive", [tap(pygame.K_SPACE)], c.Drive("car")),
        ("drive", [spoke], c.Drive("car", 15)),
        ("drive", [button("60"), spoke], c.Drive("car", 15, 60)),
        ("drive", [button("Cruise")], c.GiveOrder("car", "cruise")),
        ("drive", [tap(pygame.K_o)], c.GiveOrder("car", "cruise")),
        ("walk", [ground(104, 52)], c.Walk),
        ("walk", [ground(85, 55)], c.GiveOrder),
        ("walk", [button("Wait for an enemy")], c.GiveOrder("a", "watch")),
        ("walk", [button("Pass phase")], c.PassPhase("red")),
        ("walk", [tap(pygame.K_e)], c.PassTurn("red")),
        ("act", [enemy], c.Fire("a", "b")),
        ("act", [tap(pygame.K_f)], c.Fire("a", "b")),
        ("act", [button("Burst"), enemy], c.Fire("a", "b", burst=True)),
        ("act", [button("Repeat")], c.GiveOrder("a", "fire", "b")),
    ],
)
def test_it_takes_at_most_two(drive, tmp_path, decision, inputs, expected):
    def script(app):
        match = app.screen.session.match
        while (match.pending.decision, match.pending.side) != (decision, "red"):
            yield key(pygame.K_SPACE)
        yield from settle()
        before = match.commands
        for each in inputs:
            assert match.commands == before
            yield each(app)
        given = match.steps[before + 1].command
        assert expected in (given, type(given))

    units = red("car", "car", 100, 40, mph=40), red("a", "gunner", 100), blue("b", "dummy", 112)
    drive(App(session=sit(tmp_path, *units)), script)
