import json
import re
import unicodedata
from html.parser import HTMLParser

import pytest
import tomlkit
from msgspec.structs import replace

from game.content import load_scenario
from game.content.catalogue import extended, own_catalogue, shipped_catalogue
from game.content.crews.files import as_toml, legal_crew, read_crew, shipped_crews
from game.content.crews.random_crew import random_crew
from game.content.crews.shelf import CrewFile, restore
from game.errors import BlacktopError
from game.records import read_record, verify
from game.rules.costs import cost_of
from game.rules.crews import Colour, Mounting
from tests.cli.test_commands import run
from tests.crews.shop import PRICES, SHAVE, SHOP, car, crew, member

TYPED = """
NAME = "Les Écorchés"
Budget = "$130,000"

[[Characters]]
Name = "Zoë"
ROLE = "Med Tech"
Action = "D10"
wits = 8
Ego = "1d6"
hits = "12"
Specialisms = { "Close combat" = "+2", DRIVING = 1 }
guns = "h&k mpk-9"
"Melee Weapon" = "none"
Armor = ["Kevlar Vest"]
augmented-reactions = 1

[[vehicles]]
name = 88
chassis = "RENEGADE"
seats = ["ZOË"]
armour = { Sides = 1 }
weapons."Left Wing" = "6mm Machine Gun"
"""
RAILGUN = """
[Firearms."Rail Gun"]
Name = "Canon à rail"
KIND = "Rifle"
grade = "HEAVY"
damage = "2D6 + 3"
magazine = 4
"Range m" = "1,200"
piercing = "Yes"
cost = "$30,000"

[armour."Kevlar Vest"]
SP = 11
"""


def written(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_crew_as_people_type_it(tmp_path, encoding, form):
    path = written(
        tmp_path / "équipe 1.TOML", unicodedata.normalize(form, TYPED).replace("\n", "\r\n"), encoding
    )
    zoe = member(
        "Zoë",
        role="med_tech",
        hits=12,
        specialisms={"close_combat": 2, "driving": 1},
        guns=("mpk_9",),
        armour=("kevlar_vest",),
        augmented_reactions=1,
    )
    ride = car("88", seats=("ZOË",), armour={"side": 1}, weapons={"left_wing": Mounting("machine_gun")})
    assert read_crew(path, SHOP) == replace(crew(zoe, ride, budget=130_000), name="Les Écorchés", rules=None)


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r"), (" = ", "\xa0=\xa0"), ('"RENEGADE"', "\u201c\uff32ENEGADE\u201d")]
)
def test_a_crew_pasted_from_elsewhere(tmp_path, old, new):
    pasted = read_crew(written(tmp_path / "a.toml", TYPED.replace(old, new)), SHOP)
    assert pasted == read_crew(written(tmp_path / "b.toml", TYPED), SHOP)


@pytest.mark.parametrize(
    "text", ['"$30,000"', '"30k"', '"$ 30 000"', "30_000", "3e4", '"$30,000.00"', '"30000 eb"', '"$30.0K"']
)
def test_a_sum_of_dollars(tmp_path, text):
    assert read_crew(written(tmp_path / "a.toml", f"budget = {text}"), SHOP).budget == 30_000


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Budget", "Budgit", "Budgit: unknown field 'Budgit'; did you mean 'budget'"),
        ("$130,000", "$130.000", "budget: '$130.000' is ambiguous, as it may mean 130 or 130000"),
        ("$130,000", "$13,00", "budget: '$13,00' is not a whole number"),
        ('"$130,000"', "true", "budget: 'True' is not a whole number"),
        ('"$130,000"', "$130,000", "line 3, column 10); write it as TOML"),
        ("[[Characters]]", "[[Charcters]]", "did you mean 'characters'"),
        ("hits", "hist", "characters[Zoë].hist: unknown field 'hist'; did you mean 'hits'"),
        ('hits = "12"', "", "characters[Zoë].hits: it is missing"),
        ("wits = 8", "wits = 8\nWits = 8", "'wits' is given twice"),
        ("wits = 8", "wits = 8\nspeed = 24", "speed follows from Running"),
        ("Med Tech", "Medtek", "role: it cannot be 'Medtek'; did you mean 'med_tech'"),
        ("DRIVING", "Drivng", "did you mean 'driving'"),
        ("DRIVING = 1", "DRIVING = 3", "specialisms.driving: it cannot be '3'; choose from: 1, 2"),
        ("mpk-9", "mpk-99", "guns: 'h&k mpk-99' is not in firearms; did you mean 'h&k mpk-9'"),
        ('"6mm Machine Gun"', '{ weapon = "laser", guner = "Zoë" }', "did you mean 'gunner'"),
        ("NAME", "format = 3\nNAME", "needs a newer Blacktop"),
    ],
)
def test_an_error_names_file_field_and_remedy(tmp_path, old, new, message):
    path = written(tmp_path / "mine.toml", TYPED.replace(old, new, 1))
    with pytest.raises(BlacktopError) as caught:
        read_crew(path, SHOP)
    assert str(caught.value).startswith(f"{path}: ")
    assert message in str(caught.value)
    assert "\n" not in str(caught.value)


def test_what_is_written_is_read_back(tmp_path):
    odd = member('a "b" \\ \t é 漢', colour=(Colour("it's", 1, "ego"),), notes="two\nlines\x7f")
    for each in [crew(odd), crew(), *(random_crew(SHOP, 300_000, seed) for seed in range(20))]:
        assert read_crew(written(tmp_path / "a.toml", as_toml(each)), SHOP) == each


def test_a_catalogue_as_people_type_it(tmp_path):
    shop = extended(SHOP, written(tmp_path / "guns.toml", RAILGUN.replace("\n", "\r\n"), "utf-8-sig"))
    gun = shop.firearms["rail_gun"]
    assert (gun.name, gun.kind, gun.damage, gun.range_m, gun.piercing, gun.cost) == (
        "Canon à rail",
        "rifle",
        "2d6+3",
        1200,
        True,
        30_000,
    )
    assert shop.armour["kevlar_vest"] == replace(SHOP.armour["kevlar_vest"], sp=11)


def test_a_whole_entry_replaces_the_old_one(tmp_path):
    text = RAILGUN.replace('"Rail Gun"', "ronin")
    assert not extended(SHOP, written(tmp_path / "guns.toml", text)).firearms["ronin"].automatic


def test_a_change_to_a_misspelt_entry_is_an_error(tmp_path):
    with pytest.raises(BlacktopError, match=r"guns\.toml: .*did you mean 'kevlar_vest'"):
        extended(SHOP, written(tmp_path / "guns.toml", RAILGUN.replace("Kevlar", "Kevler")))


def test_a_record_carries_the_user_s_own_entries_and_outlives_their_files(tmp_path, home):
    guns = written(home / "catalogue" / "Guns.TOML", RAILGUN)
    written(home / "catalogue" / "._Guns.toml", "\0litter")
    mine = written(tmp_path / "mine.toml", TYPED.replace("h&k mpk-9", "canon À rail").replace("130,", "900,"))
    assert run("sim", "lot", "--games", 1, "--crew", f"West={mine}", "--record", tmp_path).exit_code == 0
    guns.unlink()
    mine.unlink()
    assert own_catalogue() == shipped_catalogue()
    record = read_record(tmp_path / "lot-1.jsonl")
    assert verify(record) is None
    zoe = record.table().state.characters["88-driver"]
    assert (zoe.name, zoe.gun.name, zoe.sheet.armour[0].sp) == ("Zoë", "Canon à rail", 11)


def test_check_tells_every_problem_and_exits_by_the_worst(tmp_path):
    broken = written(tmp_path / "b.toml", as_toml(crew(member(hits=19), car(seats=()))))
    result = run("crew", "check", SHAVE, broken, PRICES, "--catalogue", PRICES, "--json")
    fine, flawed, catalogue = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, fine["ok"], fine["cost"]) == (1, True, 10_000 + 1000 + 4 * 500 + 250)
    assert [each["field"] for each in flawed["problems"]] == ["characters[Vega].hits", "vehicles[Mule].seats"]
    assert catalogue["ok"]
    assert f"{broken}: vehicles[Mule].seats: it has no driver; seat" in run("crew", "check", broken).stdout
    assert run("crew", "check", SHAVE).exit_code == 0
    assert run("crew", "check", SHAVE, tmp_path / "none.toml").exit_code == 2
    assert run("sim", "lot", "--crew", f"west={broken}").exit_code == 2


def test_a_random_crew_from_the_command_line_is_legal(tmp_path):
    path = written(tmp_path / "r.toml", run("crew", "random", "--budget", "80k", "--seed", 2).stdout)
    assert legal_crew(path, shipped_catalogue()).budget == 80_000
    assert "at least $10,000" in run("crew", "random", "--budget", 9999).stderr


def test_six_crews_are_shipped_at_nearly_one_cost():
    costs = [cost_of(legal_crew(path, shipped_catalogue()), shipped_catalogue()) for path in shipped_crews()]
    assert len(costs) == len(json.loads(run("crew", "list", "--json").stdout)) == 6
    assert min(costs) >= 0.97 * max(costs)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, attrs))

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text_on_a_sheet(tmp_path):
    def page(text):
        one = member(f"a{text}", notes=text, colour=(Colour(text, 1, "ego"),), guns=("ronin",))
        ride = car(
            f"b{text}",
            seats=(one.name,),
            notes=text,
            weapons={"hood": Mounting("laser", None, one.name), text: Mounting("laser")},
        )
        path = written(tmp_path / "a.toml", as_toml(replace(crew(one, ride), name=text, notes=text)))
        guns = written(tmp_path / "guns.toml", f"firearms.ronin.name = {json.dumps(text)}")
        return Page(run("crew", "sheet", path, "--catalogue", guns, "-o", "-").stdout)

    markup = '</title><script>"&amp;{{7*7}}é</script>'
    harmless, hostile = page("harmless"), page(markup)
    assert hostile.tags == harmless.tags
    assert hostile.text.count(markup) == harmless.text.count("harmless") > 10


def test_a_sheet_has_what_play_needs_and_replaces_only_a_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [run("crew", "sheet", SHAVE).stdout for _ in range(2)] == ["shave.html\n"] * 2
    text = re.sub(r"\s+", " ", Page((tmp_path / "shave.html").read_text("utf-8")).text)
    assert all(
        each in text
        for each in ("Streetdeal +2", "Boosted Arms (+1 Action)", "Hits 12 LLLSSSCCCCCC ", "16 cm")
    )
    mine = written(tmp_path / "mine.html", "<html>mine")
    assert (run("crew", "sheet", SHAVE, "-o", mine).exit_code, mine.read_text()) == (2, "<html>mine")


def contents(folder):
    return {
        str(each.relative_to(folder).as_posix()): each.read_text("utf-8") for each in folder.rglob("*.toml")
    }


def test_a_typed_file_is_kept_in_the_bin_when_the_builder_writes_over_it(home):
    kept = CrewFile.read(written(home / "crews" / "mine.toml", f"# my notes\n{TYPED}"), SHOP)
    for budget in (1, 2):
        kept = kept.saved(replace(kept.crew, budget=budget))
    assert contents(home / "crews") == {
        "mine.toml": as_toml(kept.crew),
        "bin/mine.toml": f"# my notes\n{TYPED}",
    }


def test_no_save_or_rename_takes_the_place_of_another_crew(home):
    first, second = CrewFile.new(crew(member("A"))), CrewFile.new(replace(crew(member("B")), name="../Other"))
    stale = CrewFile.read(first.path, SHOP)
    first.saved(crew(member("C")))
    stale.saved(crew(member("D")))
    second.saved(crew(member("E")))
    found = {path.name: read_crew(path, SHOP).characters[0].name for path in home.rglob("*.toml")}
    assert found == {"Test.toml": "C", "Test-2.toml": "D", "Test-3.toml": "E"}


def test_a_deleted_crew_comes_back_even_if_its_name_was_taken(home):
    binned = CrewFile.new(crew(member("A"))).deleted()
    CrewFile.new(crew(member("B")))
    assert read_crew(restore(binned), SHOP) == crew(member("A"))
    assert [*sorted(contents(home / "crews"))] == ["Test-2.toml", "Test.toml"]


def test_a_failed_write_leaves_the_old_file(home, monkeypatch):
    kept = CrewFile.new(crew(member()))
    before = contents(home)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    for attempt in (kept.deleted, lambda: kept.saved(replace(crew(), name="Other"))):
        with pytest.raises(BlacktopError, match="No space"):
            attempt()
    assert contents(home) == before


def test_the_api_takes_crews_and_catalogues(tmp_path):
    scenario = load_scenario("lot", crews={"East": SHAVE}, catalogues=[written(tmp_path / "a.toml", RAILGUN)])
    assert [unit.name for unit in scenario.units if unit.side == "east"] == ["Superficial Shave"]
    assert scenario.catalogue.armour["kevlar_vest"].sp == 11


@pytest.mark.parametrize(
    ("field", "most", "written"),
    [
        ("guns", 5, lambda count: ["ronin"] * count),
        ("grenades", 12, lambda count: ["frag"] * count),
        ("armour", 8, lambda count: ["kevlar_vest"] * count),
        ("medical_kit", 3, int),
        ("name", 40, lambda count: "x" * count),
    ],
)
def test_a_file_holds_as_much_as_the_manual_says(tmp_path, field, most, written):
    def read(count):
        one = {"name": "A", "action": 6, "wits": 8, "ego": 10, "hits": 5, field: written(count)}
        (path := tmp_path / "crew.toml").write_text(tomlkit.dumps({"characters": [one]}), "utf-8")
        return read_crew(path, SHOP)

    held = getattr(read(most).characters[0], field)
    assert (held if isinstance(held, int) else len(held)) == most
    with pytest.raises(BlacktopError, match=rf"\.{field}: .*\b{most}\b"):
        read(most + 1)


@pytest.mark.parametrize(
    ("table", "most", "one"),
    [
        ("characters", 20, {"name": "A", "action": 6, "wits": 8, "ego": 10, "hits": 5}),
        ("vehicles", 8, {"name": "V", "chassis": "bike"}),
    ],
)
def test_a_crew_is_as_large_as_the_manual_says(tmp_path, table, most, one):
    (path := tmp_path / "crew.toml").write_text(tomlkit.dumps({table: [one] * (most + 1)}), "utf-8")
    with pytest.raises(BlacktopError, match=f"{table}: it lists {most + 1}; give at most {most}$"):
        read_crew(path, SHOP)
