"""One gesture answers one question, and only what was meant for the table reaches it."""

import pygame
import pytest

from game.content.crews.files import own_crews
from game.ui.app import App
from game.ui.screens.table import Table
from game.ui.session.game_session import GameSession
from tests.ui.hands import click, click_again, key, move, plain_game, press


def alley():
    return App(session=plain_game("alley"))


def place_of(app, label):
    return next(each.area.center for each in app.canvas.buttons if each.label.startswith(label))


@pytest.mark.parametrize(
    ("label", "frames", "commands"), [("Pass turn", 0, 1), ("Stay (", 2, 1), ("Pass turn", 5, 2)]
)
def test_a_double_click_plays_once_and_two_clicks_twice(drive, label, frames, commands):
    def script(app):
        yield []
        place = place_of(app, label)
        yield click(place) + ([] if frames else click_again(place))
        if frames:
            yield from [[]] * (frames - 1)
            yield click_again((place[0] + 2, place[1]))
        assert app.screen.session.match.commands == commands

    drive(alley(), script)


def test_quick_clicks_in_different_places_all_count(drive):
    def script(app):
        yield []
        yield click(place_of(app, "Pass phase"))
        yield move(place_of(app, "Pass turn")) + click_again(place_of(app, "Pass turn"))
        assert app.screen.session.match.commands == 2

    drive(alley(), script)


def test_a_press_on_one_decision_is_not_released_on_the_next(drive):
    def script(app):
        yield []
        down, up = click_again(place_of(app, "Pass turn"))
        yield from [[down], key(pygame.K_SPACE), [up]]
        assert app.screen.session.match.commands == 1

    drive(alley(), script)


def test_the_rest_of_a_double_click_does_not_land_behind_a_dialog_or_delete_a_second_crew(drive):
    def script(app):
        match = app.screen.session.match
        yield from [[], key(pygame.K_ESCAPE)]
        place = place_of(app, "Resume")
        yield from [click(place), click_again(place)]
        assert (type(app.screen), match.commands) == (Table, 0)
        app.show(None)
        yield []
        for label in ("Crews", "Copy", "Copy"):
            yield press(app, label)
        place = place_of(app, "Delete")
        yield from [click(place), click_again(place)]
        assert len(own_crews()) == 1

    drive(alley(), script)


def test_a_double_tap_does_not_pass_for_the_opponent(drive):
    def script(app):
        match = app.screen.session.match
        yield from [[], key(pygame.K_e), key(pygame.K_e)]
        assert match.commands == 1
        yield from [[], [], key(pygame.K_e)]
        assert match.commands == 2

    drive(alley(), script)


def test_keys_held_with_ctrl_alt_or_super_play_nothing_and_the_locks_do_not_matter(drive):
    def script(app):
        match = app.screen.session.match
        for mod in (
            pygame.KMOD_LCTRL,
            pygame.KMOD_LALT,
            pygame.KMOD_RALT,
            pygame.KMOD_LGUI,
            pygame.KMOD_MODE,
        ):
            yield key(pygame.K_n, mod) + key(pygame.K_SPACE, mod) + key(pygame.K_e, mod)
        assert match.commands == 0
        yield key(pygame.K_e, pygame.KMOD_CAPS | pygame.KMOD_NUM)
        assert match.commands == 1

    drive(alley(), script)


def test_the_briefing_leaves_the_minimap_in_sight(drive):
    def script(app):
        yield []
        minimap, briefing = app.screen.scene.minimap.area, app.canvas.floating[-1]
        assert minimap
        assert not briefing.colliderect(minimap)

    drive(App(session=GameSession.begin("duel", 1, [])), script)


def test_no_click_goes_through_the_lesson_or_the_banner_and_a_notice_is_put_away(drive):
    def banner(app):
        yield []
        *_, band, briefing = app.canvas.floating
        yield from [click(band.move(0, 10).center), click(briefing.center)]
        assert app.screen.session.match.commands == 0
        assert briefing not in app.canvas.floating

    drive(alley(), banner)
