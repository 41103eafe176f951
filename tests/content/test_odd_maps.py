"""Maps that are littered, damaged, partly ignored or past a limit."""

import base64
import json
import shutil
import subprocess

import pytest
from PIL import Image

from game.board.polygons import convex_pieces
from game.content import load_scenario
from game.content.ignored import ignored_in
from game.content.own_maps import own_maps, remember
from game.content.shipped import shipped_maps
from game.content.tiled import limits, read_map
from game.errors import BlacktopError
from tests.cli.test_commands import run
from tests.cli.test_map import checked
from tests.content.maps import MAP, write_map
from tests.content.test_tiled import LAYER, THINGS, area, listed

BOX = 'x="200" y="10" width="16" height="16"'
HERO = '[[characters]]\nname = "{}"\naction = 6\nwits = 8\nego = 10\nhits = 5'


def layer(attributes, inside):
    return "</map>", f"<objectgroup {attributes}>{inside}</objectgroup></map>"


def project(folder, *types):
    (folder / "a.tiled-project").write_text(json.dumps({"propertyTypes": types}))


def a_class(name, **defaults):
    members = [{"name": key, "type": "string", "value": value} for key, value in defaults.items()]
    return {"name": name, "type": "class", "members": members}


def told(path, kind):
    return "\n".join(each["message"] for each in checked(path)[kind])


def test_macos_litter_is_passed_over(home):
    path = write_map(home / "maps" / "mine")
    for name in ("._corner.tmx", "._a.tiled-project"):
        (path.parent / name).write_bytes(b"\0\5\26\7")
    assert (load_scenario(path.parent).title, own_maps()) == ("Café", [path])


def test_a_folder_of_two_maps_or_none_says_so(tmp_path):
    shutil.copy(write_map(tmp_path), tmp_path / "other.tmx")
    assert "holds 2 maps; give one of them: corner.tmx, other.tmx" in run("map", "check", tmp_path).stderr
    assert "holds no map" in run("map", "check", tmp_path / "art").stderr


@pytest.mark.parametrize(
    ("declared", "codec"), [("UTF-8", "utf-16"), ("UTF-16", "utf-16"), ("ISO-8859-1", "latin-1")]
)
def test_a_map_in_another_encoding(tmp_path, declared, codec):
    (path := write_map(tmp_path)).write_bytes(MAP.replace("UTF-8", declared).encode(codec))
    assert load_scenario(path).title == "Café"


def test_an_object_takes_its_layer_s_class_and_that_class_s_defaults(tmp_path):
    project(
        tmp_path, a_class("cover", material="sheetrock", height="full"), {"name": "Cover", "type": "enum"}
    )
    path = write_map(tmp_path, layer('class="cover"', f'<object id="9" {BOX}/>'))
    wall = load_scenario(path).board.obstacles[-1]
    assert (wall.material, wall.height, wall.shape.bounds) == ("sheetrock", "full", (1250, 62, 1350, 162))


def test_under_the_first_release_s_rules_a_layer_gives_neither_its_class_nor_its_defaults(tmp_path):
    project(tmp_path, a_class("cover", material="sheetrock", height="full"), a_class("kerbs", height="low"))
    without = load_scenario(write_map(tmp_path), rules="1.0").board.obstacles
    path = write_map(
        tmp_path,
        layer('class="cover"', f'<object id="9" {BOX}/>'),
        layer('class="kerbs"', f'<object id="10" type="cover" {BOX}/>'),
        ('name="title" value="Café"', 'name="rules" value="1.0"'),
    )
    old, new = (
        load_scenario(path, rules=each).board.obstacles[len(without) :] for each in (None, "standard")
    )
    assert ([each.height for each in old], [each.height for each in new]) == (["full"], ["full", "low"])
    assert "object 9: under the rule set 1.0 it does not take its layer's class, cover" in told(path, "notes")


def test_a_layer_hands_down_the_defaults_of_a_class_of_the_designer_s_own(tmp_path):
    project(tmp_path, a_class("team", side="green"))
    path = write_map(
        tmp_path, (THINGS, f'{THINGS} class="team"'), ('<property name="side" value="red"/>', "")
    )
    assert (load_scenario(path).sides, checked(path)["notes"]) == (("green", "blue"), [])


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (('name="title"', 'name="turns"'), "map properties: the property 'turns' is not one of the game's"),
        (('name="title"', 'name="rules"'), "'rules' names no rule set"),
        (('name="title"', 'name="catalogue"'), "the catalogue 'Café' is ignored"),
        (("<map ", '<map class="level" '), "the class 'level' is not one"),
        (layer("", f'<object id="9" type="wall" {BOX}/>'), "object 9: the class 'wall' is not one"),
        (layer("", f'<object id="9" type="land" {BOX}/>'), "ignored; did you mean 'sand'?"),
        (layer("", f'<object id="9" type="decor" {BOX}/>'), "the class 'decor' is not one"),
        (('type="road"', 'type="land"'), "on a painted tile, the class 'land'"),
        (layer("", f'<object id="9" {BOX}>{listed(height="low")}</object>'), "no class of the game's"),
        (layer("", f'<object type="sand" {BOX}>{listed(depth=2)}</object>'), "the property 'depth'"),
        (layer('class="cover"', f"<object {BOX}/>"), "not played as its layer's class, cover: the property"),
        (layer('class="unit"', f"<object {BOX}/>"), "not played as its layer's class, unit"),
        (layer('class="trees"', ""), "the class 'trees' is not one"),
        (layer("", listed(speed=20)), "the property 'speed' is ignored; a layer hands down"),
        ((LAYER, f'{LAYER} parallaxx="0.5"'), "its parallax is ignored"),
        (('value="solo"/>', 'value="solo"/><property name="speed" value="9"/>'), "only a vehicle has it"),
    ],
)
def test_what_is_ignored_is_a_note_and_stops_nothing(tmp_path, change, note):
    report = checked(write_map(tmp_path, change))
    assert (report["problems"], [note in each["message"] for each in report["notes"]]) == ([], [True])


@pytest.mark.parametrize("name", shipped_maps())
def test_a_shipped_map_has_nothing_that_is_ignored(name):
    assert [*ignored_in(read_map(shipped_maps()[name]))] == []


@pytest.mark.parametrize(("written", "name"), [("hero.toml", "Near"), ("other.toml", "Far")])
def test_a_template_s_file_is_beside_the_template_or_else_beside_the_map(tmp_path, written, name):
    path = write_map(tmp_path, layer("", '<object id="9" template="kit/a.tx" x="280" y="20"/>'))
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "hero.toml").write_text(HERO.format("Near"))
    (tmp_path / "other.toml").write_text(HERO.format("Far"))
    given = f'<property name="side" value="red"/><property name="character" type="file" value="{written}"/>'
    (tmp_path / "kit" / "a.tx").write_text(
        f'<template><object type="unit"><properties>{given}</properties></object></template>'
    )
    assert load_scenario(path).units[-1].name == name


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_a_half_copied_image_is_a_problem(tmp_path, suffix):
    path, art = write_map(tmp_path, ("crate.png", f"a.{suffix}")), tmp_path / "art" / f"a.{suffix}"
    Image.effect_noise((64, 64), 50).save(art)
    assert checked(path)["ok"]
    art.write_bytes(art.read_bytes()[: art.stat().st_size // 2])
    assert "only partly copied" in told(path, "problems")


def test_a_widened_sheet_fails_the_check_only_if_a_tile_has_moved(tmp_path):
    path = write_map(tmp_path)
    Image.new("RGB", (64, 96)).save(tmp_path / "art" / "crate.png")
    assert checked(path)["ok"]
    Image.new("RGB", (96, 64)).save(tmp_path / "art" / "crate.png")
    assert "has 3 columns of tiles, and had 2" in told(path, "problems")
    assert len(load_scenario(path).units) == 2


def test_an_embedded_image_is_drawn(tmp_path):
    Image.new("RGB", (64, 64), (10, 200, 30)).save(tmp_path / "a.png")
    data = base64.b64encode((tmp_path / "a.png").read_bytes()).decode()
    inside = f'<image format="png"><data encoding="base64">{data}</data></image>'
    path = write_map(tmp_path, ('<image source="art/crate.png" width="64" height="64"/>', inside))
    assert checked(path)["ok"]
    run("map", "render", path, "--plain", "-o", tmp_path / "out.png")
    with Image.open(tmp_path / "out.png") as picture:
        assert [picture.getpixel(at) for at in ((5, 5), (5, 150))] == [(10, 200, 30, 255), (0, 0, 0, 0)]


@pytest.mark.parametrize(
    ("size", "message"), [(b"14000 14000", "has too many pixels"), (b"16385 1", "at 16,385 x 1 pixels")]
)
def test_an_image_is_refused_by_the_limit_that_it_passes(tmp_path, size, message):
    path = write_map(tmp_path, ("crate.png", "a.pbm"))
    (tmp_path / "art" / "a.pbm").write_bytes(b"P4 " + size + b" ")
    with pytest.raises(BlacktopError, match=f"{message}; .* 16,384 pixels a side and 178 million in all"):
        read_map(path)


@pytest.mark.parametrize(
    ("what", "in_xml", "in_json"),
    [
        ("objects", "<object/>" * 4, {"objects": [{}] * 4}),
        ("properties", listed(a=1, b=1, c=1, d=1), {"properties": [{"name": "a"}] * 4}),
        ("layers and groups", "<group/>" * 3, {"layers": [{"type": "group"}] * 3}),
        (
            "points",
            '<object><polygon points="0,0 1,1 2,2 3,3"/></object>',
            {"objects": [{"polygon": [{"x": 0, "y": 0}] * 4}]},
        ),
    ],
)
def test_xml_and_json_have_the_same_limits(tmp_path, monkeypatch, what, in_xml, in_json):
    size = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}
    attributes = " ".join(f'{name}="{value}"' for name, value in size.items())
    (tmp_path / "a.tmx").write_text(f"<map {attributes}><objectgroup>{in_xml}</objectgroup></map>")
    (tmp_path / "a.tmj").write_text(json.dumps(size | {"layers": [{"type": "objectgroup"} | in_json]}))
    for name in ("a.tmx", "a.tmj"):
        monkeypatch.setitem(limits.IN_A_FILE, what, 4)
        assert read_map(tmp_path / name).columns == 1
        monkeypatch.setitem(limits.IN_A_FILE, what, 3)
        with pytest.raises(BlacktopError, match=f"{name} has more than 3 {what}, which is the limit"):
            read_map(tmp_path / name)


def test_a_scale_that_is_no_number_is_refused(tmp_path):
    result = run("map", "render", "standoff", "-o", tmp_path / "a.png", "--scale", "nan")
    assert (result.exit_code, "--scale: give a number" in result.stderr) == (2, True)


def test_a_comb_of_many_points_keeps_its_area():
    teeth = [(100 * at, 1000 * (at % 2)) for at in range(201)]
    pieces = convex_pieces([*teeth, (20_000, 5000), (0, 5000)])
    assert sum(map(area, pieces)) == 20_000 * 4500


@pytest.mark.parametrize("was_there", [False, True])
def test_a_new_map_that_runs_out_of_room_leaves_nothing(tmp_path, monkeypatch, was_there):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    folder = tmp_path / "deep" / "mine"
    if was_there:
        folder.mkdir(parents=True)
    before = [*tmp_path.rglob("*")]
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.write_text", full)
        assert "No space left" in run("map", "new", folder).stderr
    assert [*tmp_path.rglob("*")] == before
    assert run("map", "new", folder).exit_code == 0


def test_tiled_s_commands_do_not_run_a_game_py_beside_the_map(tmp_path):
    run("map", "new", tmp_path / "a")
    path, file = tmp_path / "a" / "a.tmx", tmp_path / "a" / "blacktop.tiled-project"
    safe = file.read_text()
    file.write_text(safe.replace("-P -m", "-m"))
    assert "would run any game.py" in told(path, "notes")
    remember(path)
    assert (file.read_text(), checked(path)["notes"]) == (safe, [])
    (path.parent / "game.py").write_text("print('the stray file')")
    command = json.loads(safe)["commands"][1]
    words = [each.replace("%mapfile", str(path)) for each in command["arguments"].split()]
    output = subprocess.run([command["command"], *words], cwd=path.parent, capture_output=True, text=True)
    assert "no problems" in output.stdout
