import io

import msgspec
import pytest
from PIL import Image

from game.content import catalogue, checking, load_scenario, sprites
from game.content.catalogue import shipped_catalogue
from game.content.crews.files import as_toml, read_crew
from game.content.own_maps import find_art, remember
from game.content.tiled import read_map
from game.ui.scene.sprites import figure_picture
from tests.content.maps import HERO, SVG, write_map

PAINT = (20, 120, 220)


@pytest.fixture(autouse=True)
def _a_new_run(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKTOP_HOME", str(tmp_path / "home"))
    forget()


def forget():
    sprites._known.clear()
    sprites._read.cache_clear()


def png(colour, size=(40, 20)):
    data = io.BytesIO()
    Image.new("RGBA", size, colour).save(data, "PNG")
    return data.getvalue()


def map_with(folder, sprite, data=None):
    """A map whose bike and whose pedestrian both have this sprite."""
    path = write_map(
        folder,
        ('name="title" value="Café"', 'name="catalogue" value="own.toml"'),
        ('name="profile" value="solo"', 'name="character" value="heroes.toml"'),
    )
    (folder / "own.toml").write_text(f"[vehicles.bike]\nsprite = '{sprite}'")
    (folder / "heroes.toml").write_text(HERO.replace('"vega.svg"', f"'{sprite}'"))
    if data is not None:
        (folder / sprite).write_bytes(data)
    return path


def colours(scenario, key):
    picture = figure_picture(scenario.catalogue, key, PAINT, 40)
    return {tuple(picture.get_at((x, picture.height // 2)))[:3] for x in range(picture.width)}


def has(seen, colour):
    return any(max(abs(a - b) for a, b in zip(each, colour, strict=True)) < 6 for each in seen)


@pytest.mark.parametrize(("name", "data"), [("a.svg", SVG.encode()), ("a.png", png("lime"))])
@pytest.mark.parametrize("key", ["bike", "heroes.1/vega"])
def test_a_picture_is_drawn_with_its_side_s_paint_or_base(tmp_path, name, data, key):
    seen = colours(load_scenario(map_with(tmp_path, name, data)), key)
    assert (has(seen, (0, 255, 0)), has(seen, PAINT), has(seen, (255, 0, 255))) == (True, True, False)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("sedna", None, "did you mean 'sedan'"),
        ("/home/ann/a.svg", None, "there is no picture"),
        ("a.png", png("lime")[:50], "nor a whole PNG"),
        ("a.png", png("lime", (2049, 1)), "2,048 pixels"),
        ("a.png", png((0, 0, 0, 0)), "wholly clear"),
        ("a.svg", SVG.encode()[:-3], "not a whole SVG"),
        ("a.svg", b'<svg viewBox="0 0 9 9"><image href="b.png"/></svg>', "has <image>"),
        ("a.svg", b'<!DOCTYPE svg [<!ENTITY a "b">]><svg/>', "entities"),
        ("a.svg", b'<svg><rect width="9" height="9"/></svg>', "viewBox"),
    ],
)
def test_a_bad_sprite_is_a_problem_and_plays_with_a_stand_in(tmp_path, name, data, cause):
    path = map_with(tmp_path, name, data)
    assert [cause in each.text for each in checking.check(read_map(path)).problems] == [True, True]
    scenario = load_scenario(path)
    assert b"/ann" not in msgspec.json.encode(scenario)
    assert figure_picture(scenario.catalogue, "bike", PAINT, 9).get_bounding_rect()


def test_a_record_holds_a_digest_and_finds_the_picture_by_it(tmp_path):
    path = map_with(tmp_path / "map", "a.svg", SVG.encode())
    scenario = load_scenario(path)
    assert b"a.svg" not in msgspec.json.encode(scenario)
    (path.parent / "a.svg").rename(tmp_path / "b.svg")
    forget()
    assert not has(colours(scenario, "bike"), (0, 255, 0))
    find_art(scenario, tmp_path)  # beside the record
    assert has(colours(scenario, "bike"), (0, 255, 0))
    remember(path)
    forget()
    find_art(scenario, path.parent)  # kept from when it was played
    assert not sprites.missing_sprites(scenario.catalogue)


def test_a_map_that_differs_only_in_its_sprites_is_not_taken_for_the_record_s(tmp_path):
    remember(map_with(tmp_path / "plain", "bike"))
    path = map_with(tmp_path / "own", "a.svg", SVG.encode())
    scenario = load_scenario(path)
    forget()
    catalogue._own.cache_clear()
    assert find_art(scenario, path.parent).path == path


def test_a_crew_is_saved_with_its_sprite_as_it_was_written(tmp_path):
    map_with(tmp_path, "a.svg", SVG.encode())
    assert 'sprite = "a.svg"\n' in as_toml(read_crew(tmp_path / "heroes.toml", shipped_catalogue()))
