import json
import shutil
import stat
import struct
import sys
import zipfile
import zlib

import pytest

from game.content import checking, load_scenario
from game.content.dropped import take_dropped
from game.content.own_maps import find_art, own_maps
from game.content.packs import archive, opening
from game.content.packs.packing import credit, packed
from game.content.packs.unpacking import unpack
from game.content.shipped import ASSETS, MAPS
from game.content.tiled import read_map
from game.errors import BlacktopError
from tests import fuzz
from tests.content.maps import HERO, SVG, write_map, write_zip

TITLE = '<property name="title" value="Café"/>'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKTOP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def report(path):
    found = checking.check(read_map(path))
    return [*map(str, found.problems)], found.digest


def pack_of(path, target, **credits):
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(packed(read_map(path), **credits))
    return target


def files_of(folder):
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*.*")}


def scattered_map(top):
    """A map whose image, catalogue, crew and sprite lie outside its folder."""
    path = write_map(
        top / "maps",
        ("art/crate.png", "../one/crate.png"),
        (TITLE, TITLE + '<property name="catalogue" type="file" value="../one/own.toml"/>'),
        ('name="profile" value="solo"', f'name="character" value="{top}/two/heroes.toml#Vega"'),
    )
    (top / "maps" / "art").rename(top / "one")
    (top / "one" / "own.toml").write_text('[vehicles.bike]  # mine\nhits = 9\nsprite = "../two/vega.svg"\n')
    (top / "two").mkdir()
    (top / "two" / "heroes.toml").write_text(HERO)
    (top / "two" / "vega.svg").write_text(SVG)
    return path


def test_a_pack_brings_along_what_lies_outside_the_map_s_folder(tmp_path):
    path = scattered_map(tmp_path / "work")
    before, pack = report(path), pack_of(path, tmp_path / "a.zip", title="Siege", author="Zoë & co")
    shutil.rmtree(tmp_path / "work")
    assert report(pack) == before == ([], before[1])
    assert credit(read_map(pack)) == "Siege, by Zoë & co"
    assert load_scenario(pack).catalogue.vehicles["bike"].hits == 9
    assert report(unpack(read_map(pack), tmp_path / "out").map) == before
    assert not any(str(tmp_path).encode() in data for data in files_of(tmp_path / "out").values())


def test_a_shipped_map_packs_alike_each_time(tmp_path):
    pack = pack_of(MAPS / "lot.tmx", tmp_path / "a.zip")
    assert report(pack) == report(MAPS / "lot.tmx")
    assert pack.read_bytes() == packed(read_map(MAPS / "lot.tmx"))


def test_a_json_map_packs_with_its_template(tmp_path):
    write_map(tmp_path / "sets")
    unit = {"gid": 3, "properties": [{"name": "driver", "type": "file", "value": "heroes.toml#Vega"}]}
    template = {"type": "template", "tileset": {"firstgid": 1, "source": "set.tsx"}, "object": unit}
    (tmp_path / "sets" / "bike.tj").write_text(json.dumps(template))
    (tmp_path / "sets" / "heroes.toml").write_text(HERO.replace("vega.svg", "body_cop"))
    objects = [
        {
            "id": x,
            "x": x,
            "y": 99,
            "template": "../sets/bike.tj",
            "properties": [{"name": "side", "value": side}],
        }
        for x, side in ((60, "a"), (200, "b"))
    ]
    size = {"width": 10, "height": 6, "tilewidth": 32, "tileheight": 32}
    (path := tmp_path / "maps" / "a.tmj").parent.mkdir()
    path.write_text(json.dumps(size | {"layers": [{"type": "objectgroup", "objects": objects}]}))
    pack = pack_of(path, tmp_path / "a.zip", author="Ann")
    assert (report(pack), credit(read_map(pack))) == (([], report(path)[1]), "a, by Ann")


@pytest.mark.parametrize(
    "rename",
    [
        str,
        "Top/{}".format,
        lambda name: "top\\" + name.replace("/", "\\"),
        lambda name: name.replace("art", "ART"),
    ],
)
def test_a_zip_made_by_hand_is_a_pack(tmp_path, rename):
    path = write_map(tmp_path / "map")
    files = {rename(name): data for name, data in files_of(path.parent).items()}
    pack = write_zip(tmp_path / "a.zip", files | {"__MACOSX/._corner.tmx": b"\0", ".DS_Store": b""})
    assert report(pack) == report(path)
    folder = unpack(read_map(pack), tmp_path / "out").map.parent
    source = (folder / "set.tsx").read_text().split('source="')[1].split('"')[0]
    assert source in files_of(folder)  # as Tiled on Linux needs it


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_names_without_the_utf8_flag(tmp_path, encoding):
    path = write_map(tmp_path / "map", ("set.tsx", "é.tsx"))
    name = "é.tsx".encode(encoding)
    files = files_of(path.parent)
    files["Q" * len(name)] = files.pop("set.tsx")
    pack = write_zip(tmp_path / "a.zip", files)
    pack.write_bytes(pack.read_bytes().replace(b"Q" * len(name), name))
    assert report(pack)[0] == []


@pytest.mark.parametrize(("checked_name", "is_found"), [("Łódź.tsx", True), ("before.tsx", False)])
def test_a_name_in_another_code_page_is_read_from_its_unicode_field(tmp_path, checked_name, is_found):
    path = write_map(tmp_path / "map", ("set.tsx", "Łódź.tsx"))
    field = struct.pack("<BL", 1, zlib.crc32(checked_name.encode("cp852"))) + "Łódź.tsx".encode()
    entry, files = zipfile.ZipInfo("QQQQ.tsx"), files_of(path.parent)
    entry.extra = struct.pack("<HHBHH", 0x5455, 1, 0, 0x7075, len(field)) + field
    files[entry] = files.pop("set.tsx")
    pack = write_zip(tmp_path / "a.zip", files)
    pack.write_bytes(pack.read_bytes().replace(b"QQQQ.tsx", "Łódź.tsx".encode("cp852")))
    assert (read_map(pack).problems == ()) == is_found


@pytest.mark.parametrize("attributes", [0x10, stat.S_IFDIR << 16])
def test_a_folder_is_known_by_its_attributes_too(tmp_path, attributes):
    path, folder = write_map(tmp_path / "map"), zipfile.ZipInfo("art")
    folder.external_attr = attributes
    assert report(write_zip(tmp_path / "a.zip", {folder: ""} | files_of(path.parent))) == report(path)


def link():
    entry = zipfile.ZipInfo("link")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"../x.png": ""}, "leads out"),
        ({"a\\..\\..\\x.png": ""}, "leads out"),
        ({"/x.png": ""}, "leads out"),
        ({"C:/x.png": ""}, "leads out"),
        ({link(): "set.tsx"}, "is a link"),
        ({"SET.tsx": ""}, "would be one file"),
        ({"Art": ""}, "both a file and a folder"),
        ({"nul.txt": ""}, "not every system"),
        ({"other.tmx": ""}, "holds 2 maps"),
        ({"big.txt": bytes(2**20)}, "over the limit"),
        ({f"{number}.txt": "" for number in range(20)}, "more than 20 files"),
        ({"set.tsx": '<tileset><image source="../map/art/crate.png"/></tileset>'}, "set.tsx: the path"),
        ({"set.tsx": '<tileset source="a.b"/>', "a.b": '{"image": "/x.png"}'}, "a.b: the path"),
        ({"a.tx": '<template><property name="crew" value="solo, ../a.toml#B"/></template>'}, "leads out"),
        ({"a.toml": HERO.replace("vega", "../vega")}, "leads out"),
    ],
)
def test_a_bad_pack_is_refused_before_anything_is_written(tmp_path, monkeypatch, home, more, cause):
    monkeypatch.setattr(archive, "MOST_UNPACKED_MEGABYTES", 1)
    monkeypatch.setattr(archive, "MOST_FILES", 20)
    monkeypatch.setattr(opening, "mkdtemp", lambda **_: pytest.fail("it was written"))
    pack = write_zip(tmp_path / "a.zip", files_of(write_map(tmp_path / "map").parent) | more)
    with pytest.raises(BlacktopError, match=rf"a\.zip: .*{cause}"):
        take_dropped(pack)
    assert not home.exists()


def test_unpacking_trusts_no_command_or_script(tmp_path):
    classes = [
        {"name": "unit", "type": "class", "members": [{"name": "hidden", "type": "bool", "value": False}]}
    ]
    theirs = {"commands": [{"command": "theirs"}], "extensionsPath": "art", "propertyTypes": classes}
    more = {"a.tiled-project": json.dumps(theirs), "extensions/a.js": "", "game.py": "", "notes.txt": "hi"}
    pack = write_zip(tmp_path / "a.zip", files_of(write_map(tmp_path / "map").parent) | more)
    project = json.loads(unpack(read_map(pack), tmp_path / "out").project.read_text())
    assert {each["command"] for each in project["commands"]} == {sys.executable}
    assert (project["propertyTypes"], project["extensionsPath"]) == (classes, "")
    kept = {"corner.tmx", "set.tsx", "art/crate.png", "notes.txt", "blacktop.tiled-project"}
    assert set(files_of(tmp_path / "out")) == kept
    with pytest.raises(BlacktopError, match="already exists"):
        unpack(read_map(pack), tmp_path / "out")


def test_a_bad_catalogue_is_told_with_the_map_and_the_property(tmp_path):
    path = write_map(tmp_path / "map", (TITLE, '<property name="catalogue" value="own.toml"/>'))
    with pytest.raises(BlacktopError, match=r"corner.tmx: map property 'catalogue': .*own.toml: No such"):
        load_scenario(path)
    pack = write_zip(tmp_path / "a.zip", files_of(path.parent) | {"own.toml": "[gnus]"})
    with pytest.raises(
        BlacktopError, match=r"a.zip: map property 'catalogue': a.zip.own.toml: unknown table"
    ):
        load_scenario(pack)


def test_a_record_finds_its_own_map_under_any_name(tmp_path, home):
    path = write_map(tmp_path / "map")
    scenario, pack = load_scenario(path), pack_of(path, tmp_path / "renamed.zip")
    write_map(path.parent, ('x="160"', 'x="192"'))  # its cover moves
    assert find_art(scenario, path.parent) is None
    write_map(path.parent, ('x="32"', 'x="48"'))  # only a unit moves, so its art is still true
    assert find_art(scenario, path.parent).path == path
    kept = take_dropped(pack).path
    assert find_art(scenario, path.parent).path == kept == home / "maps" / "renamed.zip"


def test_a_game_between_crews_finds_its_renamed_map(tmp_path):
    pack = pack_of(MAPS / "lot.tmx", tmp_path / "a.zip")
    path = unpack(read_map(pack), tmp_path / "out").map
    path.write_text(
        path.read_text().replace('name="turn_limit" type="int" value="', r'name="turn_limit" value="1')
    )
    scenario = load_scenario(path, "firefight", {"west": "gutter-kings"})
    assert find_art(scenario, path.parent).path == path
    renamed = path.rename(path.with_stem("yard"))
    assert find_art(scenario, path.parent).path == renamed


def test_dropped_files(tmp_path, home):
    path = scattered_map(tmp_path)
    first, second = (pack_of(path, tmp_path / name / "a.zip", title=name) for name in "xy")
    added = [take_dropped(each).path for each in (first, second, first)]
    assert [each.name for each in added] == ["a.zip", "a-2.zip", "a.zip"]
    assert set(own_maps()) == set(added)
    crew = take_dropped(tmp_path / "two" / "heroes.toml")
    assert (crew.kind, crew.path.read_text()) == ("crew", HERO.replace("vega.svg", "art/vega.svg"))
    assert (home / "crews" / "art" / "vega.svg").read_text() == SVG
    (tmp_path / "game.txt").write_text('{"format": 2}')
    others = [
        path,
        path.parent,
        tmp_path / "one" / "own.toml",
        tmp_path / "game.txt",
        ASSETS / "sprites" / "van.svg",
    ]
    assert [take_dropped(each).kind for each in others] == ["map", "map", "catalogue", "record", None]


def test_a_damaged_pack_is_read_or_refused_by_name(tmp_path):
    assert {fuzz.try_one("pack", tmp_path, seed) for seed in range(40)} == {True, False}
