"""The manual's pictures of the game itself. Each function gives some, by name."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pygame
from pygame import Surface

from game.bots import BOTS, play_out
from game.cli import blacktop
from game.content import load_scenario
from game.engine import Match
from game.records import Recorder
from game.ui.kit import theme
from game.ui.kit.brush import Brush
from game.ui.session.game_session import GameSession
from manual.hands import Hands

Pictures = Iterator[tuple[str, Surface]]

_SIZE = (1280, 720)
# The parts of the window, as playing.md numbers them.
_PARTS = ((590, 28), (880, 66), (930, 130), (1240, 52), (1240, 400), (640, 628))


def duel(_: Path) -> Pictures:
    """The first turn that playing.md walks through."""
    hands = Hands(_SIZE, GameSession.begin("duel", 1, ["oranges"]))
    hands.settle()
    hands.press("Dismiss the notice")
    yield "duel-start", _numbered(hands.picture())
    hands.point(hands.pixel(56, 72))
    yield "duel-route", hands.picture()
    hands.click(hands.pixel(56, 72))
    hands.click(hands.pixel(62, 46))
    hands.point(hands.pixel_of("jackal"))
    yield "duel-shot", hands.picture()


def replay(folder: Path) -> Pictures:
    match = Match.start(load_scenario("duel"), 1)
    for _ in play_out(match, dict.fromkeys(match.scenario.sides, BOTS["veteran"](1))):
        if match.state.turn > 2:
            break
    record = Recorder(match, folder, "duel").save()
    _run("replay", record, "--until", "2.3", "--png", folder / "replay.png")
    yield "replay", pygame.image.load(folder / "replay.png")


def menus(_: Path) -> Pictures:
    hands = Hands(_SIZE)
    hands.settle()
    hands.press("Season")
    yield "season", hands.picture()
    hands.press("Back")
    for label in ("Crews", "Dust Devils", "Edit"):
        hands.press(label)
    yield "builder", hands.picture()


def _run(*words: str | Path) -> None:
    blacktop.main([str(each) for each in words], standalone_mode=False)


def _numbered(picture: Surface) -> Surface:
    brush = Brush(picture)
    for number, at in enumerate(_PARTS, 1):
        brush.disc(at, 19, theme.VOID)
        brush.disc(at, 16, theme.GOLD)
        brush.text(str(number), at, 22, theme.VOID, bold=True, anchor="center")
    return picture


SCREENS: dict[str, Callable[[Path], Pictures]] = {
    "duel": duel,
    "replay": replay,
    "menus": menus,
}
