"""What the log, the strip and the card say, and what they leave out."""

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.board.shapes import circle
from game.engine import Match
from game.engine import events as e
from game.records.report import Reporter, verdict
from game.rules.units import BYSTANDERS
from game.ui.kit.canvas import Canvas
from game.ui.kit.side_styles import SideStyles
from game.ui.panels.card import CARD_HEIGHT, draw_card
from game.ui.panels.log import worth_showing
from game.ui.panels.strip import Strip
from game.ui.session.history import History
from tests.table import FAR_AWAY, cm, red, scenario


def traffic(key, x):
    return replace(red(key, "car", x, 70, mph=40), side=BYSTANDERS, empty=True, traffic=True)


def opening(*units):
    match = Match.start(scenario(*units), 2)
    return History(match, SideStyles(match.scenario.sides)).snapshots[-1]


def test_the_log_gives_widths_and_scatter_in_centimetres():
    # A move is 8 cm, and 6 m.
    events = e.Suppressed("a", circle(cm(50, 50), 100), 3, 10, 5, 2), e.Deviated(cm(50, 50), 4, 6)
    laid, scattered = Reporter(scenario(red("a", "dummy", 20), FAR_AWAY)).tell(events)
    assert laid.dice == "10 rounds over 4.0 cm"
    assert scattered.text == "It scatters up to 8.0 cm toward 4 o'clock"


@pytest.mark.parametrize(("name", "told"), [("Red", "Red win"), ("Ann", "Ann wins"), ("Owls", "Owls win")])
def test_a_side_with_one_persons_name_wins_in_the_singular(name, told):
    ended = e.Ended(winner="red", turn=1, reason="points")
    assert verdict(ended, scenario(red("a", "dummy", 20), FAR_AWAY), lambda _: name)[0] == told


def test_the_log_leaves_out_the_traffic_and_the_phases_that_had_nothing_else():
    reporter = Reporter(scenario(red("car", "car", 20, mph=40), traffic("van", 40), FAR_AWAY))
    begun = next(
        each
        for each in opening(red("car", "car", 20, mph=40), FAR_AWAY).step.events
        if type(each) is e.PhaseBegan
    )
    events = [
        replace(begun, phase=1),
        e.SpeedChanged("car", 60, "driver"),
        replace(begun, phase=2),
        e.SpeedChanged("van", 20, "driver"),
        replace(begun, phase=3),
    ]
    entries = [*reporter.tell(events)]
    assert len(entries) == 5
    assert [index for index, _ in worth_showing(entries, 5)] == [4, 1, 0]


def test_the_strip_lists_only_the_traffic_that_is_near():
    strip = Strip(
        opening(red("car", "car", 20, mph=60), traffic("near", 35), traffic("distant", 90), FAR_AWAY)
    )
    listed = {slot.unit for order, _ in strip.orders.values() for slot in order}
    assert listed & {"car", "near", "distant"} == {"car", "near"}


def test_the_card_shows_a_long_status_in_whole_words(monkeypatch):
    pygame.font.init()
    snapshot = opening(red("a", "dummy", 20), FAR_AWAY)
    hurt = replace(
        snapshot.view.characters["a"], damage=5, prone=True, fired=True, awake=True, drew_fast=True
    )
    canvas, lines = Canvas(Surface((296, CARD_HEIGHT), depth=32)), []
    write = canvas.text
    monkeypatch.setattr(
        canvas, "text", lambda text, *at, **how: lines.append(text) or write(text, *at, **how)
    )
    draw_card(canvas, Rect(0, 0, 296, CARD_HEIGHT), snapshot, hurt)
    assert all(canvas.width_of(line, 14) <= 276 for line in lines[-2:])
    assert ", ".join(lines[-2:]).startswith("serious wound, prone, Fast Draw, has fired, awake, initiative")
