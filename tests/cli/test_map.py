import json
import shutil

import pytest
from PIL import Image

from game.content import load_scenario
from game.content.own_maps import own_maps
from game.content.shipped import shipped_maps
from game.content.tiled import read_map
from tests.cli.test_commands import run
from tests.content.maps import write_map
from tests.content.test_maps import thing


def checked(path):
    result = run("map", "check", path, "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == (0 if report["ok"] else 1)
    return report


@pytest.mark.parametrize("name", shipped_maps())
def test_the_shipped_maps_have_no_problems(name):
    assert checked(name)["problems"] == []


def test_a_new_map_is_played_wherever_its_folder_is_moved(tmp_path):
    path = tmp_path / "Rue & café" / "Rue & café.tmx"
    assert run("map", "new", path.parent).stdout == f"{path}\n"
    assert (load_scenario(path).title, own_maps()) == ("Rue & café", [path])
    moved = shutil.move(path.parent, tmp_path / "moved")
    assert checked(moved)["problems"] == []
    assert json.loads(run("sim", moved, "--games", 1, "--json").stdout)["games"] == 1


def test_every_template_of_a_new_map_has_its_class_and_its_tiles(tmp_path):
    run("map", "new", tmp_path / "a")
    path, templates = tmp_path / "a" / "a.tmx", sorted((tmp_path / "a" / "templates").iterdir())
    placed = "".join(f'<object template="templates/{each.name}"/>' for each in templates)
    path.write_text(path.read_text().replace("</map>", f"<objectgroup>{placed}</objectgroup></map>"))
    tiled = read_map(path)
    assert tiled.problems == ()
    kinds = {each.kind for each in tiled.layers[-1].objects}
    of_a_table = {"unit", "decoy", "zone", "objective", "item", "door", "ladder", "cover", "trigger"}
    assert kinds == {*of_a_table, "entry", "exit"}


def test_a_new_map_replaces_nothing(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "a.tmx").write_text("mine")
    assert "a.tmx already exists" in run("map", "new", tmp_path / "a").stderr
    assert [each.read_text() for each in (tmp_path / "a").iterdir()] == ["mine"]


def test_check_lists_every_problem_with_its_place_and_remedy(tmp_path):
    changes = ('"solo"', '"sollo"'), ('"tree"', '"tre"'), ("crate.png", "gone.png")
    image, *others = checked(write_map(tmp_path, *changes))["problems"]
    assert "gone.png" in image["problem"]
    assert sorted((each["layer"], each["object"], each["position"], each["remedy"]) for each in others) == [
        ("things", 1, [32, 160], "did you mean 'solo'?"),
        ("things", 3, [160, 144], "did you mean 'tree'?"),
    ]


@pytest.mark.parametrize(("wall_ends", "problems"), [(192, 1), (144, 0)])
def test_check_finds_an_objective_that_is_walled_off(tmp_path, wall_ends, problems):
    wall = thing(
        "cover", {"material": "tree", "height": "full"}, f'x="200" y="0" width="8" height="{wall_ends}"'
    )
    exit_ = thing("objective", {"side": "red"}, 'x="288" y="144" width="32" height="48"', "Exit")
    moved = ('x="160" y="144"', 'x="100" y="120"')
    found = [each["problem"] for each in checked(write_map(tmp_path, wall, exit_, moved))["problems"]]
    assert found == ["Exit cannot be reached by the red"] * problems


def test_check_names_a_side_with_no_units(tmp_path):
    path = write_map(tmp_path, ('name="title" value="Café"', 'name="sides" value="red, blue, green"'))
    assert ["green" in each["problem"] for each in checked(path)["problems"]] == [True]


def test_check_mentions_a_hidden_layer_and_the_digest_follows_the_play(tmp_path):
    usual, retitled, hidden = (
        checked(write_map(tmp_path, *changes))
        for changes in ([], [("Café", "Bar")], [('name="floor"', 'name="floor" visible="0"')])
    )
    assert usual["digest"] == retitled["digest"] != hidden["digest"]
    assert [(each["layer"], each["problem"]) for each in hidden["notes"]] == [
        ("floor", "it is hidden, so it is not played")
    ]


def test_render_draws_a_map_that_cannot_be_played_with_the_overlays_asked_for(tmp_path):
    path, out = write_map(tmp_path, ('"solo"', '"sollo"')), tmp_path / "out.png"

    def road_and_wall(*options):
        assert run("map", "render", path, "-o", out, *options).exit_code == 0
        with Image.open(out) as picture:
            assert picture.size == (320, 192)
            return [picture.convert("RGB").getpixel(at) for at in ((30, 30), (254, 126))]

    road, wall = road_and_wall("--plain")
    ground, cover = road_and_wall("--overlay", "ground"), road_and_wall("--overlay", "cover")
    assert ground[0][2] > road[2]  # bluer
    assert cover[1][0] > ground[1][0]  # redder
    assert wall != cover[1]


def test_render_never_overwrites_the_map_s_own_art(tmp_path):
    path, art = write_map(tmp_path), tmp_path / "art" / "crate.png"
    before = art.read_bytes()
    assert "that the map itself does not use" in run("map", "render", path, "-o", art).stderr
    assert art.read_bytes() == before


@pytest.mark.parametrize(
    ("layer", "thing", "expected"),
    [
        ("", 'opacity="0.5"', (150, 75, 125)),
        ('mode="add"', "", (255, 150, 250)),
        ('mode="multiply"', "", (78, 20, 39)),
        ('mode="multiply" opacity="0.5"', "", (89, 35, 120)),
    ],
)
def test_an_object_s_opacity_and_a_layer_s_blend_mode_are_drawn(tmp_path, layer, thing, expected):
    tile = 'firstgid="{0}" tilewidth="8" tileheight="8"><image source="{0}.png" width="8" height="8"/>'
    for number, colour in ((1, (100, 50, 200)), (2, (200, 100, 50))):
        Image.new("RGB", (8, 8), colour).save(tmp_path / f"{number}.png")
    (tmp_path / "a.tmx").write_text(
        f"""<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset {tile.format(1)}</tileset><tileset {tile.format(2)}</tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer>
        <objectgroup {layer}><object id="1" gid="2" x="0" y="8" {thing}/></objectgroup></map>"""
    )
    run("map", "render", tmp_path / "a.tmx", "-o", tmp_path / "out.png", "--plain")
    with Image.open(tmp_path / "out.png") as picture:
        assert picture.convert("RGB").getpixel((4, 4)) == pytest.approx(expected, abs=2)


def test_a_blend_mode_that_is_not_drawn_is_noted(tmp_path):
    path = write_map(tmp_path, ('name="floor"', 'name="floor" mode="overlay"'))
    assert "overlay is drawn as normal" in run("map", "check", path).stdout


def test_a_pack_is_taken_wherever_a_map_is(tmp_path):
    path, pack = write_map(tmp_path / "map"), tmp_path / "a.zip"
    assert run("map", "pack", path.parent, "-o", pack, "--author", "Ann").stdout == f"{pack}\n"
    assert checked(pack) == checked(path)
    assert run("sim", pack, "--games", "1", "--jobs", "1").exit_code == 0
    for each in (path, pack):
        run("map", "render", each, "-o", tmp_path / f"{each.stem}.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "corner.png").read_bytes()
    unpacked = run("map", "unpack", pack, tmp_path / "out")
    assert (unpacked.stdout, "Café, by Ann" in unpacked.stderr) == (
        f"{tmp_path / 'out' / 'corner.tmx'}\n",
        True,
    )


def test_a_pack_replaces_no_other_file(tmp_path):
    (other := tmp_path / "a.zip").write_text("mine")
    assert (run("map", "pack", "lot", "-o", other).exit_code, other.read_text()) == (2, "mine")
