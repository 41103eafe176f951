import base64
import struct
import zlib
from typing import get_args

import pytest

from game.board.shapes import circle
from game.board.terrain import Ladder, Obstacle
from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine.scenario.model import Decoy, Find, Objective, ObjectiveKind, Placement
from game.errors import BlacktopError
from game.rules.fixtures import Door, Patch, PatchKind
from tests.content.maps import CELLS, write_map
from tests.table import wall

PACKED = base64.b64encode(zlib.compress(struct.pack("<60I", *map(int, CELLS.split(","))))).decode()
LAYER = '<layer id="1" name="floor"'


def test_a_map_is_measured_as_tiled_shows_it(tmp_path):
    scenario = load_scenario(write_map(tmp_path))
    assert (scenario.name, scenario.title, scenario.sides, scenario.turn_limit) == (
        "corner",
        "Café",
        ("red", "blue"),
        3,
    )
    assert scenario.board.ground == ("r" * 10,) * 2 + ("." * 10,) * 4
    assert scenario.board.obstacles == (
        wall(14, 4, 18, 8, "full", "brick_wall"),
        Obstacle("tree", "low", circle((1100, 1000), 100)),
    )
    # The bike hangs from (96, 32) by its bottom left corner and is turned a quarter: its middle is (112, 64).
    assert scenario.units == (
        Placement("zoë", "Zoë", "red", "solo", (200, 1000)),
        Placement("bike", "Bike", "blue", "bike", (700, 400), heading=6, mph=40),
    )


def test_a_scenario_carries_only_the_catalogue_entries_it_uses(tmp_path):
    catalogue = load_scenario(write_map(tmp_path)).catalogue
    assert (set(catalogue.vehicles), set(catalogue.profiles)) == ({"bike"}, {"solo", "biker"})
    assert set(catalogue.materials) == {"brick_wall", "tree"}


@pytest.mark.parametrize(
    "changes",
    [
        [("<?xml", "\ufeff<?xml"), ("\n", "\r\n")],
        [('type="unit"', 'class="Unit"'), ('type="cover"', 'class="COVER"')],
        [
            ('"side"', '"Side"'),
            ('"red"', '" RED "'),
            ('"brick_wall"', '"Brick Wall"'),
            ('"turn_limit"', '"Turn limit"'),
        ],
        [("Zoë", "Zoe\N{COMBINING DIAERESIS}"), ("Café", "Cafe\N{COMBINING ACUTE ACCENT}")],
        [("art/crate", "art\\crate")],
        [(f'encoding="csv">{CELLS}', f'encoding="base64" compression="zlib">{PACKED}')],
        [(LAYER, f"<group name='g'>{LAYER}"), ("</objectgroup>", "</objectgroup></group>")],
        [
            (
                "</map>",
                "<group visible='0'><objectgroup><object type='unit'/></objectgroup></group></map>",
            )
        ],
        [
            (
                "</objectgroup>",
                "<object id='9' type='unit' visible='0'/><object id='8' type='note'/></objectgroup>",
            )
        ],
        [
            (
                '<property name="title"',
                '<property name="name" type="class" propertytype="Mine"/><property name="title"',
            )
        ],
        [("</objectgroup>", "<object id='9' type='zone'/><object id='8' type='cone'/></objectgroup>")],
        [("0,2,2,0", f"0,{2 + 2**31},{2 + 2**29},0")],
    ],
)
def test_the_same_map_saved_another_way_plays_the_same(tmp_path, changes):
    assert load_scenario(write_map(tmp_path / "mes cartes é", *changes)) == load_scenario(write_map(tmp_path))


def test_a_map_may_set_the_size_of_a_tile(tmp_path):
    path = write_map(tmp_path, ('name="turn_limit"', 'name="tile_cm"'))
    assert load_scenario(path).board.size == (3000, 1800)


def test_a_mirrored_unit_faces_the_other_way(tmp_path):
    assert load_scenario(write_map(tmp_path, ('gid="3"', f'gid="{3 + 2**31}"'))).units[1].heading == 18


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"solo"', '"sollo"', "layer 'things', object 1: unknown profile 'sollo'; did you mean 'solo'"),
        ('name="side" value="red"', 'name="team" value="red"', "object 1: the property 'side' is missing"),
        ('"speed"', '"sped"', "object 2: unknown property 'sped'; did you mean 'speed'"),
        ('value="40"', 'value="400"', "object 2: 'speed' must be a number from 0 to 110"),
        ('value="3"', 'value="soon"', "map properties: 'turn_limit' must be a number"),
        ('type="unit" x', 'type="unti" x', "object 1: unknown class 'unti'; did you mean 'unit'"),
        ('type="unit" x', "x", "object 1: it has a profile but no class; set its class to 'unit'"),
        ('"tree"', '"jelly"', "object 3: unknown material 'jelly'; choose from"),
        ('"blue"', '"red"', "at least two sides"),
        ('x="32" y="160"', 'x="256" y="96"', r"Zoë, at 16.0 cm by 6.0 cm, stands in cover \(brick wall\)"),
        ('x="32" y="160"', 'x="112" y="64"', "overlaps Bike"),
        ('x="32" y="160"', 'x="2" y="160"', "is off the table"),
        ('x="32" y="160"', 'x="nan" y="160"', "not a usable number"),
        ("<ellipse/>", '<polygon points="0,0 20,20 20,0 0,30"/>', "object 3: .*a simple polygon"),
        ('"orthogonal"', '"isometric"', "the map is isometric"),
        ('<object id="3"', '<object template="tree.tx" id="3"', "object 3: cannot read the template"),
        ('encoding="csv"', 'encoding="base64" compression="zstd"', "the map is damaged"),
        ("set.tsx", "gone.tsx", r"cannot read the tileset .*gone\.tsx"),
        ("crate.png", "gone.png", r"the image .*gone\.png of tileset 'set' is missing"),
        ("0,2,2,0", "0,2,99,0", "uses tile 99"),
        ("0,2,2,0", "0,2,0", "does not hold 10 x 6 tiles"),
        ("0,2,2,0", "0,x,2,0", "the map is damaged"),
        ("</map>", "", "is not a Tiled map"),
    ],
)
def test_a_bad_map_is_refused_with_its_name_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(BlacktopError, match=rf"corner\.tmx: .*{message}"):
        load_scenario(write_map(tmp_path, (old, new)))


@pytest.mark.parametrize(
    ("unit", "x", "message"),
    [("zoë", 200, None), ("Zoe", 200, "did you mean 'zoë'"), ("ZOË", 16, "start inside their objective")],
)
def test_an_objective(tmp_path, unit, x, message):
    properties = f'<property name="side" value="Red"/><property name="unit" value="{unit}"/>'
    zone = f'<object id="7" name="Exit" type="objective" x="{x}" y="144" width="32" height="48">'
    path = write_map(
        tmp_path, ("</objectgroup>", f"{zone}<properties>{properties}</properties></object></objectgroup>")
    )
    if message:
        with pytest.raises(BlacktopError, match=message):
            load_scenario(path)
    else:
        assert load_scenario(path).objectives == (
            Objective("Exit", "red", wall(12.5, 9, 14.5, 12).shape, "zoë"),
        )


def test_other_peoples_maps_are_refused_in_words(shared):
    paths = sorted((shared / "tiled" / "public").rglob("*.tm[xj]"))
    assert len(paths) == 27
    for path in paths:
        with pytest.raises(BlacktopError, match=path.name) as refusal:
            load_scenario(path)
        assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "kinds"), [("highway", {"car", "bike", "pedestrian"}), ("alley", {"bike", "pedestrian"})]
)
def test_the_shipped_scenarios(name, kinds):
    scenario = load_scenario(name.upper())
    vehicles = scenario.catalogue.vehicles
    assert {
        vehicles[unit.profile].kind if unit.profile in vehicles else "pedestrian" for unit in scenario.units
    } == kinds
    assert len(scenario.sides) == 2
    assert {obstacle.height for obstacle in scenario.board.obstacles} == {"low", "full"}


def thing(kind, properties, box='x="64" y="128" width="8" height="48"', name=""):
    """The change that adds one object to the map."""
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    element = f'<object id="9" name="{name}" type="{kind}" {box}><properties>{listed}</properties></object>'
    return " </objectgroup>", f"{element} </objectgroup>"


ROOFED = (
    '<property name="height" value="full"/>',
    '<property name="height" value="full"/><property name="Roof" value="true"/>',
)


def test_doors_decoys_weapons_and_ladders(tmp_path):
    changes = [
        ROOFED,
        thing("Door", {"Locked": "yes", "material": "Steel Door"}, name="Back door"),
        thing("decoy", {"side": "RED"}, 'x="16" y="96"'),
        thing("weapon", {"weapon": "ronin", "broken": "true"}, 'x="32" y="96"'),
        thing("stairs", {}, 'x="208" y="88" width="32" height="16"'),
        thing("cover", {"material": "tree", "height": "low"}, 'x="270" y="70" width="8" height="8"'),
        ('value="solo"/>', 'value="solo"/><property name="hidden" value="true"/>'),
    ]
    scenario = load_scenario(write_map(tmp_path, *changes))
    assert scenario.doors == (
        Door("back_door", "Back door", "steel_door", wall(4, 8, 4.5, 11).shape, 7, True),
    )
    assert (scenario.decoys, scenario.finds) == (
        (Decoy("red", (100, 600)),),
        (Find("ronin", (200, 600), True),),
    )
    assert scenario.board.ladders == (Ladder(wall(13, 5.5, 15, 6.5).shape, stairs=True),)
    assert [(each.roof, each.on_roof) for each in scenario.board.obstacles] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    assert scenario.units[0].hidden


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (thing("door", {"lock": "hard"}), "object 9: 'lock' must be a number from 0 to 14"),
        (thing("door", {"locked": "true", "open": "true"}), "is locked, so it needs a lock and must be shut"),
        (thing("decoy", {"side": "rde"}), "object 9: unknown side 'rde'; did you mean 'red'"),
        (thing("weapon", {"weapon": "ronnin"}), "did you mean 'ronin'"),
        (thing("weapon", {"weapon": "knife", "broken": "true"}), "only a firearm can be broken"),
        (thing("ladder", {}), "needs room on a roof"),
        (thing("laddder", {}), "did you mean 'ladder'"),
        (thing("cover", {"material": "tree", "height": "low", "roof": "true"}), "only cover of full height"),
    ],
)
def test_a_misplaced_fixture_is_named(tmp_path, change, problem):
    with pytest.raises(BlacktopError, match=f"corner.tmx: .*{problem}"):
        load_scenario(write_map(tmp_path, change))


def test_the_sequence_is_the_map_s_unless_another_is_asked_for(tmp_path):
    path = write_map(tmp_path, ('name="title" value="Café"', 'name="sequence" value="Firefight"'))
    assert [load_scenario(path, asked).sequence for asked in (None, "phases")] == ["firefight", "phases"]
    with pytest.raises(BlacktopError, match="did you mean 'phases'"):
        load_scenario(path, "phase")


def test_hazards_crews_and_empty_vehicles(tmp_path):
    changes = [
        thing("hazard", {"kind": "Oil"}),
        thing("unit", {"profile": "sedan", "empty": "true"}, 'x="256" y="160"'),
        ('value="40"/>', 'value="40"/><property name="crew" value="Techie"/>'),
        ('<tile id="0" type="road"/>', '<tile id="0" type="sand"/>'),
    ]
    scenario = load_scenario(write_map(tmp_path, *changes))
    assert scenario.patches == (Patch("oil", wall(4, 8, 4.5, 11).shape),)
    assert [(each.side, each.crew, each.empty) for each in scenario.units[1:]] == [
        ("blue", ("techie",), False),
        ("bystanders", None, True),
    ]
    assert scenario.board.ground[0] == "s" * 10
    for crew, problem in (("techy", "did you mean 'techie'"), ("solo, solo", "its crew does not fit")):
        with pytest.raises(BlacktopError, match=problem):
            load_scenario(
                write_map(tmp_path, ('value="40"/>', f'value="40"/><property name="crew" value="{crew}"/>'))
            )


def test_objectives_for_all_sides_and_checkpoints_in_their_order(tmp_path):
    def flag(number, x, order):
        given = {"side": "All", "kind": "Checkpoints", "order": order, "points": 2}
        properties = "".join(f'<property name="{name}" value="{value}"/>' for name, value in given.items())
        place = f'x="{x}" y="0" width="16" height="16"'
        opening = f'<object id="{number}" name="Lap" type="objective" {place}>'
        return f"{opening}<properties>{properties}</properties></object>"

    path = write_map(tmp_path, ("</objectgroup>", flag(71, 288, 2) + flag(72, 256, 1) + "</objectgroup>"))
    courses = load_scenario(path).objectives
    assert [(each.side, each.kind, each.points) for each in courses] == [
        (side, "checkpoints", 2) for side in ("red", "blue")
    ]
    assert [zone.bounds[0] for zone in courses[0].zones] == [1600, 1800]


def test_the_shipped_scenarios_show_every_objective_hazard_and_way_of_firing():
    scenarios = [*map(load_scenario, shipped_maps())]
    guns = [gun for each in scenarios for gun in each.catalogue.firearms.values()]
    assert all(each.objectives and each.briefing for each in scenarios)
    assert {goal.kind for each in scenarios for goal in each.objectives} == {*get_args(ObjectiveKind)}
    assert {patch.kind for each in scenarios for patch in each.patches} == {*get_args(PatchKind)}
    assert all(
        any(getattr(gun, way) for gun in guns) for way in ("automatic", "patterns", "blast_m", "recharge")
    )
