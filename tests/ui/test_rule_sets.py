"""Choosing a rule set in the window."""

import pygame
import pytest

from game.content.rule_sets import RULE_SETS
from game.records import read_record, verify
from game.ui.app import App
from game.ui.session.game_session import GameSession
from game.ui.session.saved_game import last_unfinished
from tests.ui.hands import key, move, play, press, seat_people


@pytest.mark.parametrize(("rules", "metres"), [("standard", 3), ("book", 0.75), ("1.0", 3)])
def test_a_game_is_played_saved_and_measured_by_the_chosen_rules(drive, rules, metres):
    def script(app):
        yield []
        yield press(app, "New game")
        if rules != "standard":
            yield press(app, rules.capitalize())
        yield from seat_people(app)
        yield from play(app)
        table, session = app.screen, app.screen.session
        yield from [key(pygame.K_SPACE), key(pygame.K_m)]
        yield move(table.camera.view.center)
        centimetres = float(app.canvas.tip.title.split()[0])
        listed = dict(app.canvas.tip.rows)["As a listed range"]
        assert float(listed.split()[0]) == pytest.approx(metres * centimetres, abs=0.7)
        assert centimetres > 4
        resumed = GameSession.resume(session.recorder.path)
        assert resumed.art.path.parent == RULE_SETS[rules].maps
        assert {resumed.rematch().match.scenario.rules, last_unfinished().rules} == {rules}
        assert verify(read_record(session.recorder.path)) is None

    drive(App(), script)


def test_crews_follow_the_rule_set_to_the_table(drive):
    def script(app):
        yield []
        for label in ("Crews", "1.0"):
            yield press(app, label)
        crew = app.screen.chosen.path
        assert crew.parent == RULE_SETS["1.0"].crews
        yield press(app, "Play")
        assert app.screen.chosen.scenario.rules == "1.0"
        yield press(app, "Book")
        card = app.screen.chosen
        assert (card.path.stem, card.scenario.rules) == ("lot", "book")
        assert card.crews[card.scenario.sides[0]] == RULE_SETS["book"].crews / crew.name

    drive(App(), script)
