"""The screens before and after a game, the settings, and the window's own manners."""

from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace

from game.engine.scenario.setup import set_up
from game.records.lines import Player
from game.ui.app import App
from game.ui.kit.brush import Brush
from game.ui.kit.side_styles import PAINTS
from game.ui.screens.reference import chapters
from game.ui.session.game_session import GameSession
from game.ui.shell.settings import Settings, load_settings, save_settings, settings_file
from game.ui.shell.sound import Sound, sounds_of
from game.ui.shell.window import Window
from tests.keen import keen_choice
from tests.table import cm
from tests.ui import monkey
from tests.ui.hands import click, key, labels, plain_game, play, press, seat_people, settle


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_breaks_nothing(seed):
    assert len(monkey.rampage(1200, seed)) >= 4


def test_units_are_deployed_within_their_zone_and_the_game_starts_from_there(drive):
    def script(app):
        yield []
        for label in ("New game", "1.0", "Alley"):
            yield press(app, label)
        yield from [*seat_people(app), press(app, "Deploy")]
        at = app.screen.camera.pixel
        yield click(at(app.screen.state.characters["okoro"].position))
        for refused in (cm(30, 22), app.screen.state.characters["vega"].position):
            yield click(at(refused))
            assert app.screen.lifted
        yield press(app, "Turn right")
        yield click(at(cm(4, 21)))
        yield press(app, "Next side")
        yield from play(app)
        okoro = set_up(app.screen.session.match.scenario).characters["okoro"]
        assert (okoro.position, okoro.heading) == (pytest.approx(cm(4, 21), abs=6), 1)

    drive(App(), script)


def test_every_chapter_of_the_rules_opens_over_the_game(drive):
    def script(app):
        yield from [[], key(pygame.K_F1)]
        for book in ("Rules", "Playing"):
            yield press(app, book)
            for name in chapters(book):
                yield click(next(each.area.center for each in app.canvas.buttons[3:] if each.label == name))
                assert app.screen.chapter == name
        yield key(pygame.K_ESCAPE)
        assert "Pass turn" in labels(app)

    assert "Firing" in chapters("Rules")
    drive(App(session=plain_game("alley")), script)


@pytest.mark.parametrize(
    ("data", "volume"), [(b"{broken", 70), (b"\xff\x00", 70), (b'{"volume": 5, "pace": "fast"}', 5)]
)
def test_damaged_settings_fall_back_with_a_notice_and_are_kept(drive, home, data, volume):
    home.mkdir()
    settings_file().write_bytes(data)
    app = App()
    assert (app.settings, "settings-damaged.json" in app.notices[0]) == (Settings(volume=volume), True)
    drive(app, lambda app: iter([[]]))
    assert ((home / "settings-damaged.json").read_bytes(), load_settings()[1]) == (data, "")


@pytest.mark.parametrize(
    ("size", "scale", "zoom"),
    [
        ((1280, 720), None, 1),
        ((1920, 1080), None, 1.25),
        ((3840, 2160), None, 2.5),
        ((1920, 1080), 1.5, 1.5),
        ((1280, 720), 3, 720 / 648),
    ],
)
def test_the_interface_scales_and_clicks_still_land(drive, size, scale, zoom):
    def script(app):
        yield []
        assert app.canvas.zoom == pytest.approx(zoom)
        yield press(app, "Pass turn")
        assert app.screen.session.match.commands == 1

    save_settings(Settings(scale=scale))
    drive(App(size, plain_game("alley")), script)


def test_long_names_stay_inside_the_window_and_buttons_never_overlap(drive, monkeypatch):
    begun, really = GameSession.begin("highway", 1), Brush.text
    units = tuple(replace(unit, name=f"Ŵ{'Wé' * 30} {unit.name}") for unit in begun.match.scenario.units)
    players = dict.fromkeys(begun.players, Player(name="Ẅ" * 40))
    session = GameSession.start(replace(begun.match.scenario, units=units, title="T" * 200), None, players, 1)

    def text(canvas, *arguments, **more):
        area = really(canvas, *arguments, **more)
        assert canvas.area.inflate(2, 2).contains(area), arguments
        return area

    def script(app):
        table = app.screen
        while session.match.pending:
            table.play(keen_choice(session.match))
            if session.match.commands % 6 == 0:
                yield []
                buttons = [each.area for each in app.canvas.spots if each.is_button]
                assert not any(a.colliderect(b) for a, b in combinations(buttons, 2))
        yield from settle()
        yield press(app, "Watch replay")

    monkeypatch.setattr(Brush, "text", text)
    drive(App((1152, 648), session), script)


def test_an_idle_table_draws_nothing_and_an_animation_holds_back_no_input(drive, monkeypatch):
    flips = []
    monkeypatch.setattr(Window, "flip", lambda _: flips.append(1))

    def script(app):
        table = app.screen
        yield from settle()
        flips.clear()
        yield from settle()
        assert not flips
        while not table.scene.effects.busy:
            yield key(pygame.K_SPACE)
        before = table.session.match.commands
        yield key(pygame.K_n) + key(pygame.K_SPACE)
        assert table.session.match.commands == before + 2
        yield key(pygame.K_x)
        assert not table.scene.effects.busy

    drive(App(session=plain_game("highway")), script)


@pytest.mark.parametrize("reduced", [False, True])
def test_with_reduced_motion_a_figure_is_set_down_at_once(drive, reduced):
    def script(app):
        yield []
        while app.screen.decision.asked.decision != "drive":
            yield key(pygame.K_SPACE)
        yield from settle()
        table, car = app.screen, app.screen.decision.unit.id
        yield key(pygame.K_SPACE)
        moved = table.state.vehicles[car]
        assert (table.scene.effects.motion.pose(moved).position == moved.position) == reduced

    save_settings(Settings(reduced_motion=reduced))
    drive(App(session=plain_game("highway")), script)


@pytest.mark.parametrize(("driver", "heard"), [("dummy", True), ("none such", False)])
def test_a_game_has_its_sounds_and_no_device_is_no_error(monkeypatch, driver, heard):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    session, names = plain_game("highway"), set()
    while session.match.pending:
        before = session.match.state
        names.update(sounds_of(before, session.match.play(keen_choice(session.match))))
    assert {"engine", "dice", "cannon"} <= names
    pygame.mixer.quit()
    for name in names:
        sound = Sound()
        sound.volume = 1
        sound.play([name])
        assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == heard
        pygame.mixer.quit()


# Machado, Oliveira and Fernandes (2009), at full severity.
COLOUR_BLINDNESS = {
    "protan": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deutan": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritan": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_the_first_four_paints_stay_apart_for_colour_blind_players(kind):
    def seen(colour):
        linear = [(part / 255) ** 2.2 for part in colour]
        mixed = (sum(a * b for a, b in zip(row, linear, strict=True)) for row in COLOUR_BLINDNESS[kind])
        return pygame.Vector3([255 * max(0, min(1, part)) ** (1 / 2.2) for part in mixed])

    assert min(seen(a).distance_to(seen(b)) for a, b in combinations([*PAINTS.values()][:4], 2)) > 45


@pytest.mark.parametrize(("desktop", "size"), [((1920, 1080), (1280, 720)), ((3840, 2160), (2560, 1440))])
def test_the_first_window_suits_the_screen(drive, monkeypatch, desktop, size):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])

    def script(app):
        yield []
        assert app.canvas.surface.size == size

    drive(App(), script)
