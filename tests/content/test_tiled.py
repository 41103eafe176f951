"""Whatever Tiled saves. Each expected figure is worked from the small map, where a pixel is 1/16 cm."""

import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard

from game.board.shapes import circle
from game.content import load_scenario
from game.errors import BlacktopError
from tests.content.maps import CELLS, write_map
from tests.table import wall

GIDS = [*map(int, CELLS.split(","))]
RAW = struct.pack("<60I", *GIDS)
DATA = f'<data encoding="csv">{CELLS}</data>'
LAYER = '<layer id="1" name="floor"'
THINGS = '<objectgroup id="2" name="things"'
TREE = 'x="160" y="144" width="32" height="32"'


def packed(compression, raw):
    return f'<data encoding="base64" compression="{compression}">{base64.b64encode(raw).decode()}</data>'


def listed(**properties):
    inside = "".join(f'<property name="{name}" value="{value}"/>' for name, value in properties.items())
    return f"<properties>{inside}</properties>"


def area(shape):
    points = shape.points
    return (
        abs(sum(x * v - u * y for (x, y), (u, v) in zip(points, (*points[1:], points[0]), strict=True))) / 2
    )


@pytest.mark.parametrize(
    "data",
    [
        packed("", RAW),
        packed("zlib", zlib.compress(RAW)),
        packed("gzip", gzip.compress(RAW, mtime=0)),
        packed("zstd", zstandard.compress(RAW)),
        "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS) + "</data>",
    ],
    ids=["base64", "zlib", "gzip", "zstd", "xml"],
)
def test_every_layer_format(tmp_path, data):
    assert load_scenario(write_map(tmp_path / "other", (DATA, data))) == load_scenario(write_map(tmp_path))


def test_a_json_map_with_a_json_tileset(tmp_path):
    expected = load_scenario(write_map(tmp_path))

    def typed(**given):
        return [{"name": name, "value": value} for name, value in given.items()]

    tiles = [
        {"id": 0, "class": "road"},
        {"id": 1, "type": "cover", "properties": typed(material="brick_wall", height="full")},
        {"id": 2, "type": "unit", "properties": {"profile": "bike"}},
    ]
    cell = {"tilewidth": 32.0, "tileheight": 32}
    sheet = {"name": "set", "image": "art/crate.png", "imagewidth": 64, "imageheight": 64, "columns": 2}
    things = [
        {"id": 1, "name": "Zoë", "type": "unit", "x": 32, "y": 160, "point": True},
        {"id": 2, "name": None, "gid": 3, "x": 96, "y": 32, "width": 64, "height": 32, "rotation": 90},
        {"id": 3, "type": "cover", "x": 160, "y": 144, "width": 32, "height": 32, "ellipse": True},
    ]
    given = (
        typed(side="red", profile="solo"),
        typed(side="blue", speed=40),
        typed(material="tree", height="low"),
    )
    layers = [
        {"type": "tilelayer", "name": "floor", "width": 10, "height": 6, "data": GIDS},
        {
            "type": "objectgroup",
            "objects": [thing | {"properties": each} for thing, each in zip(things, given, strict=True)],
        },
    ]
    whole = {"width": 10, "height": 6, "infinite": False, "properties": typed(title="Café", turn_limit=3)}
    whole |= {
        "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
        "layers": [{"type": "group", "layers": layers}],
    }
    (tmp_path / "set.tsj").write_text(json.dumps(sheet | cell | {"tilecount": 4, "tiles": tiles}))
    (tmp_path / "corner.tmj").write_text(json.dumps(whole | cell), encoding="utf-8-sig")
    assert load_scenario(tmp_path / "corner.tmj") == expected


def test_an_infinite_map_s_table_is_what_is_painted(tmp_path):
    corner = (DATA, DATA.replace(",0</data>", ",1</data>"))
    rows = [[0, 0, *GIDS[row * 10 : row * 10 + 10]] for row in range(6)]
    rows[-1][-1] = 1
    cells = ",".join(str(gid) for row in ([0] * 12, *rows) for gid in row)
    chunk = f'<data encoding="csv"><chunk x="-18" y="-9" width="12" height="7">{cells}</chunk></data>'
    moved = (
        ('infinite="0"', 'infinite="1"'),
        (DATA, chunk),
        (THINGS, f'{THINGS} offsetx="-512" offsety="-256"'),
    )
    assert load_scenario(write_map(tmp_path / "other", *moved)) == load_scenario(write_map(tmp_path, corner))


def test_the_offsets_of_groups_add_up(tmp_path):
    changes = (
        (LAYER, f'<group offsetx="16">{LAYER} offsety="-16"'),
        ("</objectgroup>", "</objectgroup></group>"),
    )
    scenario = load_scenario(write_map(tmp_path, *changes))
    assert scenario.board.obstacles[0] == wall(15, 3, 19, 7, "full", "brick_wall")
    assert scenario.units[0].position == (300, 1000)


def test_a_tile_object_hangs_from_its_tileset_s_alignment(tmp_path):
    path = write_map(tmp_path, ('name="set"', 'name="set" objectalignment="center"'))
    assert load_scenario(path).units[1].position == (600, 200)


@pytest.mark.parametrize(
    ("flips", "box"),
    [(0, (14, 4, 14.5, 5)), (2**31, (15.5, 4, 16, 5)), (2**30, (14, 5, 14.5, 6)), (2**29, (14, 4, 15, 4.5))],
)
def test_a_collision_shape_is_flipped_with_its_tile(tmp_path, flips, box):
    shape = '<objectgroup><object x="0" y="0" width="8" height="16"/></objectgroup>'
    cells = ",".join(map(str, [2 + flips if at == 27 else int(gid == 1) for at, gid in enumerate(GIDS)]))
    path = write_map(
        tmp_path, ('<tile id="1" type="cover">', f'<tile id="1" type="cover">{shape}'), (CELLS, cells)
    )
    assert set(load_scenario(path).board.obstacles[0].shape.points) == set(wall(*box).shape.points)


def test_a_polygon_with_a_dent_keeps_its_area(tmp_path):
    path = write_map(tmp_path, ("<ellipse/>", '<polygon points="0,0 32,0 32,16 16,16 16,32 0,32"/>'))
    assert sum(area(each.shape) for each in load_scenario(path).board.obstacles[1:]) == 3 * 100**2


def test_a_polyline_is_a_wall_half_a_centimetre_thick(tmp_path):
    path = write_map(tmp_path, ("<ellipse/>", '<polyline points="0,0 32,0"/>'))
    assert set(load_scenario(path).board.obstacles[1].shape.points) == {
        (x, y) for x in (975, 1225) for y in (875, 925)
    }


def test_an_ellipse_turns_about_its_corner(tmp_path):
    path = write_map(tmp_path, (TREE, f'{TREE} rotation="90"'))
    assert load_scenario(path).board.obstacles[1].shape == circle((900, 1000), 100)


@pytest.mark.parametrize(("nearest", "mph"), [(1, 10), (2, 20), (3, 30), (4, 40)])
def test_a_property_comes_from_the_class_the_tile_the_template_and_then_the_object(tmp_path, nearest, mph):
    speed = [f'<property name="speed" value="{10 * level}"/>' * (level <= nearest) for level in range(5)]
    path = write_map(
        tmp_path,
        ('value="bike"/>', f'value="bike"/>{speed[2]}'),
        ('gid="3"', 'template="kit/bike.tx"'),
        ('<property name="speed" type="int" value="40"/>', speed[4]),
    )
    unit = {"name": "Unit", "type": "class", "members": [{"name": "speed", "type": "int", "value": 10}]}
    (tmp_path / "mine.tiled-project").write_text(json.dumps({"propertyTypes": [unit]}))
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "bike.tx").write_text(
        '<template><tileset firstgid="11" source="../set.tsx"/>'
        f'<object gid="13"><properties>{speed[3]}</properties></object></template>'
    )
    bike = load_scenario(path).units[1]
    assert (bike.profile, bike.mph) == ("bike", mph)


@pytest.mark.parametrize(("properties", "obstacles"), [("", 1), (listed(played="true"), 2)])
def test_a_hidden_layer_is_played_only_if_it_says_so(tmp_path, properties, obstacles):
    path = write_map(tmp_path, (LAYER, f'{LAYER} visible="0"'), (DATA, properties + DATA))
    assert len(load_scenario(path).board.obstacles) == obstacles


@pytest.mark.parametrize(
    "giver",
    [
        (f"{THINGS}>", f"{THINGS}>{listed(side='green')}"),
        (
            " </objectgroup>",
            f'<object id="9" type="zone" x="0" y="128" width="64" height="64">{listed(side="green")}</object>'
            " </objectgroup>",
        ),
    ],
    ids=["layer", "zone"],
)
def test_a_unit_with_no_side_takes_its_layer_s_or_its_zone_s(tmp_path, giver):
    path = write_map(tmp_path, ('<property name="side" value="red"/>', ""), giver)
    assert [each.side for each in load_scenario(path).units] == ["green", "blue"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'width="10" height="6" tilew',
            'width="90000" height="90000" tilew',
            "90,000 x 90,000 tiles; the limit",
        ),
        ("</map>", "<group>" * 70 + "</group>" * 70 + "</map>", "nested more than 64 deep"),
        ("</map>", "<objectgroup/>" * 1000 + "</map>", "1,002 layers; the limit is 1,000"),
        ("<map ", '<!DOCTYPE map [<!ENTITY a "b">]><map ', "defines entities"),
        (DATA, packed("zlib", zlib.compress(bytes(10**7))), "does not hold 10 x 6 tiles"),
        (DATA, packed("zstd", zstandard.compress(bytes(10**7))), "does not hold 10 x 6 tiles"),
        ('<tileset version="1.8"', '<tileset source="set.tsx"', "set.tsx refers to itself"),
        ('gid="3"', 'template="loop.tx"', "loop.tx refers to itself"),
        ('"orthogonal"', '"hexagonal"', "hexagonal; a table is seen from above"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_past_a_limit_is_refused(tmp_path, old, new, message):
    (tmp_path / "loop.tx").write_text('<template><object template="loop.tx"/></template>')
    with pytest.raises(BlacktopError, match=rf"corner\.tmx: .*{message}"):
        load_scenario(write_map(tmp_path, (old, new)))


def test_a_unit_may_be_painted(tmp_path):
    cells = ",".join("3" if at == 48 else "0" for at in range(60))
    layer = f'<layer name="greens">{listed(side="green")}<data encoding="csv">{cells}</data></layer></map>'
    walls_gone = ('<tile id="1" type="cover">', '<tile id="1">')
    painted = load_scenario(write_map(tmp_path, ("</map>", layer), walls_gone)).units[-1]
    assert (painted.side, painted.profile, painted.position) == ("green", "bike", (1700, 900))


@pytest.mark.parametrize(
    ("size", "length"), [('width="64" height="32"', 200), ('width="16" height="32"', 100)]
)
def test_a_capsule_has_round_ends(tmp_path, size, length):
    path = write_map(tmp_path, ("<ellipse/>", "<capsule/>"), (TREE, f'x="160" y="144" {size}'))
    radius = length // 2
    expected = 3.1416 * radius**2 + 2 * radius * length
    assert area(load_scenario(path).board.obstacles[1].shape) == pytest.approx(expected, rel=0.01)


def test_a_painted_tile_may_say_that_it_is_only_scenery(tmp_path):
    height = '<property name="height" value="full"/>'
    path = write_map(tmp_path, (height, f'{height}<property name="played" type="bool" value="false"/>'))
    assert [each.material for each in load_scenario(path).board.obstacles] == ["tree"]


def test_a_blank_property_is_not_called_missing(tmp_path):
    with pytest.raises(BlacktopError, match="'side' is blank; fill it in"):
        load_scenario(write_map(tmp_path, ('value="red"', 'value=""')))
