import dataclasses
import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec.structs import asdict, replace

from game.content import load_scenario
from game.content.catalogue import TABLES, shipped_catalogue
from game.content.crews.editing import changed
from game.content.crews.files import as_toml, legal_crew, read_crew, shipped_crews
from game.content.crews.shelf import shelf
from game.content.own_maps import find_art
from game.content.rule_sets import FIRST_RELEASE, RULE_SETS
from game.content.shipped import shipped_maps
from game.errors import BlacktopError
from game.rules.costs import cost_of
from game.rules.limits import broken_limits
from tests.cli.test_commands import run
from tests.content.maps import write_map
from tests.content.test_catalogue import published

OLD_CREW = FIRST_RELEASE.crews / "black-flag.toml"
OLD_COST = cost_of(read_crew(OLD_CREW, shipped_catalogue("1.0")), shipped_catalogue("1.0"))


@pytest.fixture
def retuned(tmp_path, monkeypatch):
    """The standard rules as a later release might have them."""
    folder = shutil.copytree(FIRST_RELEASE.catalogue, tmp_path / "later")
    (folder / "z.toml").write_text(
        """
        figures.walk_cm = 20
        firearms.autocannon = { cost = 160000, damage = "9d6" }
        vehicles.interceptor = { payload = 100, seats = 1, hard_points = { hood = {} } }
        melee_weapons.whip = { name = "Whip", grade = "light" }
        """
    )
    monkeypatch.setitem(RULE_SETS, "standard", dataclasses.replace(RULE_SETS["standard"], catalogue=folder))
    monkeypatch.setitem(RULE_SETS, "book", dataclasses.replace(RULE_SETS["book"], additions=folder))


def test_the_first_release_s_files_are_unchanged():
    root, digest = FIRST_RELEASE.maps.parent, sha256()
    for path in sorted((each for each in root.rglob("[!.]*") if each.is_file()), key=Path.as_posix):
        digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    assert digest.hexdigest() == "172cf98f82ca13298471ed80f70b9b5531fea9abeb0bee8296eac7fa78ca0baf"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_rule_set_drops_an_entry_and_each_plays_its_own_crews_and_the_old_ones(rules):
    shop, old = shipped_catalogue(rules), shipped_catalogue("1.0")
    for table in TABLES:
        assert old.table(table).keys() <= shop.table(table).keys()
    assert len([legal_crew(path, shop) for path in (*shipped_crews(rules), *shipped_crews("1.0"))]) >= 12


@pytest.mark.parametrize(
    ("written", "asked", "played", "unaimed"),
    [
        ('value="BOOK"', None, "book", 0),
        ('type="float" value="1"', None, "1.0", -1),
        ('value="1.0"', " Book", "book", 0),
        ('value="No running in the halls"', "1.0", "1.0", -1),
    ],
)
def test_the_rules_are_those_asked_for_or_else_the_map_s(tmp_path, written, asked, played, unaimed):
    path = write_map(tmp_path, ('name="title" value="Café"', f'name="rules" {written}'))
    scenario = load_scenario(path, rules=asked)
    assert (scenario.rules, scenario.catalogue.figures.unaimed) == (played, unaimed)


def test_the_default_is_standard_and_an_unknown_name_is_refused():
    assert load_scenario("standoff").rules == "standard"
    with pytest.raises(BlacktopError, match="unknown rule set 'bok'; did you mean 'book'"):
        load_scenario("standoff", rules="bok")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_game_finds_the_art_of_its_own_rule_set(rules, tmp_path):
    art = find_art(load_scenario("standoff", rules=rules), tmp_path)
    assert art.path == shipped_maps(rules)["standoff"]
    assert all(FIRST_RELEASE.maps.parent in each.parents for each in art.sources) == (rules == "1.0")


def test_book_takes_new_entries_from_standard_and_nothing_else(retuned):
    book = shipped_catalogue("book")
    assert (book.figures.walk_cm, book.firearms["autocannon"].damage) == (16, "7d6")
    assert "whip" in book.melee_weapons


def test_book_s_figures_differ_from_the_first_release_s_where_the_texts_do():
    book, old = (asdict(shipped_catalogue(name).figures) for name in ("book", "1.0"))
    texts = {"unaimed": 0, "ranges_at_move_scale": True, "full_auto_is_heavy": True}
    texts |= {"reflexes_break_ties": True, "ties_settled_as_round_begins": True}
    assert texts.items() <= book.items()
    assert not texts.items() & old.items()


def dollars(text):
    return round(1000 * float(re.match(r"[\d.]+", text)[0]))


def test_book_has_the_published_prices(shared):
    book = shipped_catalogue("book")
    by_name = {each.name: each.cost for each in (*book.firearms.values(), *book.melee_weapons.values())}
    hand = {name: row for columns in (8, 4) for name, row in published(shared, columns).items()}
    listed = {name: int(row[-1]) for name, row in hand.items() if name in by_name}
    assert (len(listed), {name: by_name[name] for name in listed}) == (29, listed)
    mounted = {
        "chain_gun": "Chain gun H",
        "grenades_40mm": "40mm grenade H",
        "heavy_laser": "Laser H",
        "missile_pod": "Missile pod H",
        "machine_gun": "6mm MG M",
        "autocannon": "Autocannon M",
        "grenades_20mm": "20mm grenade M",
        "laser": "Laser M",
        "light_mg": "4.2mm MG L",
        "light_grenades": "20mm grenade L",
        "light_laser": "Laser L",
        "rag_40mm": "40mm RAG L",
        "minigun": "Minigun L",
    }
    for key, name in mounted.items():
        *_, shots, weight, cost = published(shared, 7)[name]
        gun = book.firearms[key]
        assert (gun.cost, gun.weight) == (dollars(cost), int(weight))
        assert shots in ("1/turn", str(gun.magazine))
    for name in ("Interceptor", "Renegade", "Bike"):
        assert book.vehicles[name.lower()].cost == dollars(published(shared, 10)[name][-1])
    armour = {
        "Heavy leather": ["heavy_leather"],
        "Kevlar vest": ["kevlar_vest"],
        "Light/medium/heavy jacket": ["light_jacket", "medium_jacket", "heavy_jacket"],
        "Steel/nylon helmet": ["steel_helmet", "nylon_helmet"],
        "Door gunner's vest": ["door_gunners_vest"],
        "Metal Gear": ["metal_gear"],
    }
    rows = published(shared, 5)
    for name, keys in armour.items():
        assert "/".join(str(book.armour[key].cost) for key in keys) == rows[name][-1]
    assert {str(book.armour[key].cost) for key in ("flak_vest", "flak_pants")} == {
        rows["Flak vest or pants"][-1]
    }
    assert {book.grenades[key].cost for key in ("frag", "incendiary", "stun", "dazzle")} == {30}
    for kit in book.passives.values():
        assert [kit.fits[kind].cost for kind in ("car", "bike")] == [
            *map(dollars, rows[kit.name][-1].split("/"))
        ]
    rows = published(shared, 4)
    for each in shipped_catalogue("1.0").upgrades:
        assert book.upgrades[each].fits["car"].cost == dollars(rows[book.upgrades[each].name][-1])
    for number, (key, name) in enumerate(
        {"steel": "Steel armour, +1", "plastic": "Plastic armour, +1"}.items()
    ):
        fits = book.plating[key].fits
        wall, floor, roof = map(dollars, rows[name][-1].split("; "))
        assert [each.cost for each in fits["car"].values()] == [wall, wall, wall, roof, floor]
        bike = dollars(rows["Bike armour, +1 a facing"][-1].split("; ")[number])
        assert {each.cost for each in fits["bike"].values()} == {bike}


def test_an_old_crew_passes_with_a_note_of_both_costs(retuned):
    result = run("crew", "check", OLD_CREW, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], report["cost"]) == (0, True, OLD_COST + 100_000)
    assert f"cost ${OLD_COST:,} in release 1.0, and costs ${OLD_COST + 100_000:,}" in report["notes"][0]
    assert "note: it cost" in run("crew", "check", OLD_CREW).stdout
    assert json.loads(run("crew", "check", OLD_CREW, "--rules", "1.0", "--json").stdout)["notes"] == []


def test_an_old_crew_keeps_its_seats_and_its_guns_in_play_and_in_the_lists(retuned, home):
    scenario = load_scenario("lot", crews={"west": OLD_CREW})
    car = scenario.catalogue.vehicles["west/writ"]
    assert [(each.weapon, each.seat) for each in car.mounts] == [("autocannon", 0), ("laser", 1)]
    shutil.copytree(FIRST_RELEASE.crews, home / "crews")
    shop = shipped_catalogue()
    assert [broken_limits(each.crew, shop) for each in shelf(shop) if not each.is_shipped] == [[]] * 6


def test_a_new_crew_and_an_old_one_that_buys_more_pay_today_s_prices(retuned, tmp_path):
    shop = shipped_catalogue()
    crew = read_crew(OLD_CREW, shop)
    first = crew.characters[0]

    def exit_code(written):
        (tmp_path / "a.toml").write_text(as_toml(written), "utf-8")
        return run("crew", "check", tmp_path / "a.toml").exit_code

    assert exit_code(changed(crew, first, replace(first, name="Renamed"))) == 0
    assert exit_code(changed(crew, first, replace(first, melee_weapon="club"))) == 1
    assert exit_code(replace(crew, rules="standard")) == 1
    assert exit_code(replace(crew, budget=OLD_COST - 1)) == 1


def test_a_crew_is_checked_by_the_rules_that_it_names(tmp_path):
    text = run("crew", "random", "--rules", "Book", "--seed", 1).stdout
    assert text.startswith('format = 2\nrules = "book"\n')
    (path := tmp_path / "a.toml").write_text(text, "utf-8")
    assert json.loads(run("crew", "check", path, "--json").stdout)["rules"] == "book"
    assert "bought under the book rules" in run("crew", "check", path, "--rules", "standard").stdout
    path.write_text(text.replace('"book"', "1.0"), "utf-8")
    assert read_crew(path, shipped_catalogue()).rules == "1.0"


def test_a_firearm_needs_what_it_says_or_else_what_it_did_in_the_first_release():
    guns = shipped_catalogue("1.0").firearms
    assert (guns["laser"].uses_power, guns["laser"].uses_fire_control) == (True, False)
    assert (guns["missile_pod"].uses_power, guns["missile_pod"].uses_fire_control) == (False, True)
    odd = replace(guns["laser"], needs_power=False, needs_fire_control=True)
    assert (odd.uses_power, odd.uses_fire_control) == (False, True)
