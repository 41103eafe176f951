import re
import shutil
from typing import get_args

import pytest
from msgspec.structs import asdict

from game.content import load_scenario
from game.content.catalogue import load_catalogue, shipped_catalogue
from game.content.shipped import ASSETS, shipped_maps
from game.errors import BlacktopError
from game.rules.catalogue import Chassis, Firearm, Mount, Role
from game.rules.fixtures import PatchKind
from tests.table import CATALOGUE


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ASSETS / "catalogue", tmp_path / "catálogo mío")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("weapons", '"2d6+3"', '"lots"', r"firearms\.streetmaster\.damage: 'lots' is not dice"),
        (
            "weapons",
            "magazine = 12",
            "magazin = 12",
            r"firearms\.streetmaster\.magazin: .*did you mean 'magazine'",
        ),
        ("weapons", '"Militech Ronin"', '" "', r"firearms\.ronin\.name: it is blank"),
        ("weapons", "range_m = 400", "", r"firearms\.ronin: give one of range_m and range_spaces"),
        ("characters", "wits = 8", "wits = 10", r"profiles\.solo: .*6, 8 and 10, one each"),
        ("characters", "hits = 15", "hits = 19", r"profiles\.solo: .*2 to 18"),
        (
            "characters",
            "close_combat = 2, grit",
            "rifle = 1, close_combat = 2, grit",
            r"profiles\.solo: specialisms are three",
        ),
        ("characters", '"armalite_44"', '"armalite44"', r"profiles\.solo\.gun: .*did you mean 'armalite_44'"),
        ("vehicles", '"operative"', '"oprative"', r"vehicles\.interceptor\.driver: .*'operative'"),
        ("weapons", "rof = 30", "rof = 2", r"firearms\.\w+: .*automatic"),
        ("vehicles", "seats = 5", "seats = 1", r"vehicles\.van: its crew and its mounts must fit"),
        ("figures", "unaimed = -1", "unaimed = -1.5", r"figures\.unaimed: '-1.5' is not a whole"),
        ("armour", "[armour.", "[armur.", "unknown table 'armur'; did you mean 'armour'"),
        ("armour", "sp = 4", "sp = ", r".*line \d+"),
    ],
)
def test_an_error_names_file_and_field(folder, file, old, new, message):
    path = folder / f"{file}.toml"
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(BlacktopError, match=rf"{file}\.toml: {message}"):
        load_catalogue(folder)


def test_files_saved_on_windows_read_the_same(folder):
    for path in folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_catalogue(folder) == load_catalogue(ASSETS / "catalogue")


def published(shared, columns):
    lines = (shared / "FIGURES.md").read_text("utf-8").replace(" (?)", "").splitlines()
    rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return {re.sub(r" \(.*|\*", "", row[0]): row[1:] for row in rows if len(row) == columns}


def test_every_published_firearm_is_shipped_with_its_figures(shared):
    rows = {name: row for name, row in published(shared, 8).items() if row[-1].isdigit()}
    shipped = {gun.name: gun for gun in shipped_catalogue().firearms.values()}
    assert len(rows) == 20
    for name, (_, _, *figures, _) in rows.items():
        gun = shipped[name]
        ours = gun.damage + " AP" * gun.piercing, gun.magazine, gun.rof, gun.range_m
        assert list(map(str, ours)) == figures
        assert gun.automatic == (gun.rof >= 10)


def test_every_published_melee_weapon_is_shipped(shared):
    rows = {
        name: int(row[-1])
        for name, row in published(shared, 4).items()
        if re.match(r"\dd6", row[1]) and row[-1].isdigit()
    }
    shipped = {weapon.name for weapon in shipped_catalogue().melee_weapons.values()}
    assert len(rows) == 9
    assert rows.keys() <= shipped


def test_all_thirteen_materials_have_the_source_s_points_and_stand_on_a_shipped_map(shared):
    text = (shared / "sources" / "usr-cyberpunk.txt").read_text("utf-8")
    listed = re.findall(r" - (\d+)$", text[text.index("Common Cover") : text.index("Remember cover")], re.M)
    materials = shipped_catalogue().materials
    ours = ("chain_link", "fence", "fuel_drum")
    assert sorted(map(int, listed)) == sorted(
        each.points for key, each in materials.items() if key not in ours
    )
    assert {key for name in shipped_maps() for key in load_scenario(name).catalogue.materials} == {*materials}


def test_every_role_is_a_stock_character_on_a_shipped_map():
    roles = {each.role for name in shipped_maps() for each in load_scenario(name).catalogue.profiles.values()}
    assert roles == {None, *get_args(Role)}


def test_dark_future_s_vehicles_and_guns_are_on_our_scale(shared):
    catalogue, rows = shipped_catalogue("book"), published(shared, 10)
    for name in ("Interceptor", "Renegade", "Bike"):
        damage, *figures = rows[name][:6]
        ours = catalogue.vehicles[name.lower()]
        assert [ours.hits, *ours.increments] == [3 * int(each) for each in damage.split("/")]
        assert [ours.sp // 5, ours.top_mph, ours.acceleration, ours.braking, ours.handling] == [
            *map(int, figures)
        ]
    rows = published(shared, 7)
    for key, name in {
        "chain_gun": "Chain gun H",
        "machine_gun": "6mm MG M",
        "grenades_40mm": "40mm grenade H",
        "laser": "Laser M",
    }.items():
        gun, (spaces, _, rating, *_) = catalogue.firearms[key], rows[name]
        assert (gun.range_spaces, gun.damage, bool(gun.blast_m)) == (
            int(spaces),
            f"{4 + int(rating[:2])}d6",
            "HE" in rating,
        )


def test_every_vehicle_and_every_hazard_is_on_a_shipped_map():
    scenarios = [load_scenario(name) for name in shipped_maps()]
    assert {key for each in scenarios for key in each.catalogue.vehicles} == {*shipped_catalogue().vehicles}
    assert {patch.kind for each in scenarios for patch in each.patches} == {*get_args(PatchKind)}


@pytest.mark.parametrize(
    ("last_good", "too_far"),
    [
        ({"crew": ("dummy",) * 2}, {"crew": ("dummy",) * 3}),
        ({"mounts": (Mount("cannon", seat=2),)}, {"mounts": (Mount("cannon", seat=3),)}),
    ],
)
def test_a_chassis_has_a_seat_for_each_of_its_crew_and_gunners(last_good, too_far):
    van = asdict(CATALOGUE.vehicles["van"])
    assert Chassis(**van | last_good).seats == 3
    with pytest.raises(ValueError, match="must fit its 3 seats"):
        Chassis(**van | too_far)


def test_an_automatic_weapon_may_fire_as_few_as_a_burst():
    assert Firearm("Three", "smg", "light", "1d6", 9, range_m=50, rof=3, automatic=True).automatic
