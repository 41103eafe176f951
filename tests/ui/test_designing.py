"""The window, as a designer uses it."""

import pygame

from game.content.checking import check
from game.content.tiled import read_map
from game.ui.app import App
from game.ui.scene.map_art import MapArt
from game.ui.session.game_session import GameSession
from tests.content.maps import write_map
from tests.ui.hands import key, labels, press, settle


def test_a_save_restarts_the_game_and_a_broken_one_keeps_the_last_good_map(drive, tmp_path, home):
    def script(app):
        yield from settle()
        first = app.screen.session
        write_map(tmp_path, ('"solo"', '"sollo"'))
        yield from settle()
        assert app.screen.session is first
        assert "did you mean 'solo'" in first.broken_save
        write_map(tmp_path, ('value="40"', 'value="20"'))
        yield from settle()
        fresh = app.screen.session
        assert (fresh.match.scenario.units[1].mph, fresh.match.seed, fresh.broken_save) == (20, 7, None)

    drive(App(session=GameSession.begin(write_map(tmp_path), 7, reload=True)), script)
    assert not list(home.rglob("*.jsonl"))


def test_b_shows_the_board_as_the_rules_see_it(drive, tmp_path):
    def script(app):
        blues = []
        for _ in range(3):
            yield from settle()
            road = app.screen.camera.pixel((1900, 390))
            blues.append(app.window.surface.get_at(road).b)
            yield [pygame.Event(pygame.KEYDOWN, key=pygame.K_b, mod=0, unicode="b")]
        assert blues[1] > blues[0] == blues[2]

    drive(App(session=GameSession.begin(write_map(tmp_path), 7)), script)


def test_the_menu_offers_the_user_s_maps_and_explains_a_broken_one(drive, home):
    for folder, changes in (("a", []), ("b", []), ("c", [("</map>", "")]), ("d", [("Café", "Mine")])):
        path = write_map(home / "maps" / folder, *changes)
        path.rename(path.with_stem(f"map {folder}"))

    def script(app):
        yield []
        yield press(app, "New game")
        yield from [key(pygame.K_PAGEDOWN)] * 2
        yield press(app, "map c")
        assert "Play" not in labels(app)
        assert "is not a Tiled map" in app.screen.chosen.problem
        yield press(app, "map d")
        yield press(app, "Play")
        assert app.screen.session.match.scenario.title == "Mine"

    drive(App(), script)


def test_an_animated_tile_shows_each_frame_for_its_time(tmp_path):
    frames = '<animation><frame tileid="0" duration="100"/><frame tileid="3" duration="50"/></animation>'
    path = write_map(tmp_path, ('<tile id="0" type="road"/>', f'<tile id="0" type="road">{frames}</tile>'))
    sheet = pygame.Surface((64, 64))
    sheet.fill("red")
    sheet.fill("blue", (32, 32, 32, 32))
    pygame.image.save(sheet, tmp_path / "art" / "crate.png")
    art, seen = MapArt(read_map(path)), []
    for milliseconds in (0, 120, 160):
        until = art.paint(sheet, pygame.Rect(0, 0, 32, 32), milliseconds)
        seen.append((sheet.get_at((5, 5)), until))
    assert seen == [(pygame.Color("red"), 100), (pygame.Color("blue"), 150), (pygame.Color("red"), 250)]


def test_a_unit_that_is_not_played_stays_as_scenery(tmp_path):
    def middle_of_the_bike(*changes):
        path = write_map(tmp_path, *changes)
        sheet, table = pygame.Surface((64, 64)), pygame.Surface((320, 192))
        sheet.fill("red", (0, 32, 32, 32))
        pygame.image.save(sheet, tmp_path / "art" / "crate.png")
        MapArt(read_map(path), ["unit"]).paint(table, table.get_rect())
        assert check(read_map(path)).notes == []
        return table.get_at((112, 70))

    assert middle_of_the_bike() == pygame.Color("black")
    assert middle_of_the_bike(
        ('name="speed" type="int" value="40"', 'name="played" value="false"')
    ) == pygame.Color("red")
