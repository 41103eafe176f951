import json
import re
from functools import cache
from itertools import cycle

import pytest
from msgspec.structs import replace

from game.board.shapes import circle, contains
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.content.crews.files import as_toml, legal_crew, shipped_crews
from game.content.crews.random_crew import random_crew
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine import events as e
from game.engine.scenario.model import Territory
from game.engine.scenario.skirmish import skirmish
from game.errors import BlacktopError
from game.records import Recorder, read_record, verify
from game.records.report import battle_report
from game.rules.limits import broken_limits
from tests.bots.test_random_games import Audit, events_of, random_game
from tests.cli.test_commands import run
from tests.content.maps import write_map
from tests.crews.shop import SHAVE, car, crew, member

SHOP = shipped_catalogue()
shipped = cache(load_scenario)
ZONE = """<object id="{}" type="zone" x="{}" y="0" width="96" height="192">
<properties><property name="side" value="{}"/></properties></object>"""


@pytest.mark.parametrize("batch", range(10))
def test_500_random_legal_crews_play_without_an_error(batch, tmp_path):
    maps = cycle(
        ["lot", "alley", "standoff", "depot", "highway", "market", "roadblock", "extraction", "flats"]
    )
    seen = set()
    for seed, name in zip(range(batch * 50, batch * 50 + 50, 2), maps, strict=False):
        crews = [
            random_crew(SHOP, (15_000, 60_000, 120_000, 200_000, 450_000)[each % 5], each)
            for each in (seed, seed + 1)
        ]
        assert [broken_limits(each, SHOP) for each in crews] == [[], []]
        table = skirmish(shipped(name), dict(zip(shipped(name).sides, crews, strict=True)), SHOP)
        match = random_game(replace(table, turn_limit=2), seed)
        audit = Audit(table)
        for event in events_of(match):
            audit.check(event)
            seen.add(type(event))
    assert {e.Shot, e.Wounded, e.Damaged, e.Ended} <= seen
    assert battle_report(match)
    assert verify(read_record(Recorder(match, tmp_path, "last").save())) is None


@pytest.mark.parametrize("name", shipped_maps())
def test_every_shipped_crew_sets_out_whole_on_every_side_of_every_map(name):
    crews, before = [legal_crew(path, SHOP) for path in shipped_crews()], shipped(name)
    for first in range(len(crews)):
        brought = dict(zip(before.sides, crews[first:] + crews, strict=False))
        state = Match.start(skirmish(before, brought, SHOP), 1).state
        for side, each in brought.items():
            # Namesakes of another side's units are numbered.
            names = [re.sub(r" \d$", "", one.name) for one in state.characters.values() if one.side == side]
            assert sorted(names) == sorted(one.name for one in each.characters)


def test_a_crew_stands_in_its_zone_and_the_other_side_stays():
    before = shipped("lot")
    many = crew(
        *(member(f"n{number}") for number in range(20)), car(seats=("n0",)), car("Van", "van", ("n1",))
    )
    after = skirmish(before, {"east": many}, SHOP)
    (zone,) = (each.shape for each in after.territories if each.side == "east")
    assert [contains(zone, unit.position) for unit in after.units if unit.side == "east"] == [True] * 20
    assert [unit for unit in after.units if unit.side == "west"] == [
        unit for unit in before.units if unit.side == "west"
    ]


def test_a_crew_too_large_for_its_zone_stands_round_it():
    tiny = replace(shipped("lot"), territories=(Territory("west", circle((1200, 3200), 50)),))
    after = skirmish(tiny, {"west": crew(*(member(f"n{number}") for number in range(5)))}, SHOP)
    spots = [unit.position for unit in Match.start(after, 1).scenario.units if unit.side == "west"]
    assert (len(spots), spots[0]) == (5, (1200, 3200))
    assert all(abs(x - 1200) <= 300 and abs(y - 3200) <= 300 for x, y in spots)


@pytest.mark.parametrize(
    ("brought", "unit"), [(crew(member("A"), member(), car()), "mule"), (crew(member("A"), member()), "a")]
)
def test_an_objective_s_unit_gets_a_stand_in(brought, unit):
    after = skirmish(shipped("highway"), {"agents": brought}, SHOP)
    assert [each.unit for each in after.objectives] == [unit, unit, None]
    assert after.briefing.endswith(f"{unit.title()} stands in for Courier.")


def test_one_crew_can_fight_itself():
    twins = crew(member(), car())
    state = Match.start(skirmish(shipped("lot"), {"west": twins, "east": twins}, SHOP), 1).state
    assert [(each.id, each.side) for each in state.vehicles.values()] == [
        ("mule", "west"),
        ("mule_2", "east"),
    ]


def test_a_map_with_only_zones_is_played_with_crews(tmp_path):
    zones = ZONE.format(8, 0, "red") + ZONE.format(9, 128, "blue")
    path = write_map(tmp_path, ('type="unit"', 'type="note"'), (" </objectgroup>", f"{zones}</objectgroup>"))
    with pytest.raises(BlacktopError, match="or play it with crews"):
        load_scenario(path)
    assert load_scenario(path, crews={"red": SHAVE, "blue": SHAVE}).sides == ("red", "blue")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("west", "give SIDE=FILE"),
        ("wets=arclight", "did you mean 'west'"),
        ("west=arclite", "did you mean 'arclight'"),
        ("west=nowhere.toml", "nowhere.toml: no such file"),
    ],
)
@pytest.mark.parametrize("command", ["sim", "play"])
def test_a_bad_crew_option_is_bad_input(command, option, message):
    result = run(command, "lot", "--crew", option)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_side_needs_a_zone(tmp_path):
    assert "the red have no zone" in run("sim", write_map(tmp_path), "--crew", f"red={SHAVE}").stderr


def test_swap_moves_the_crews_and_counts_their_wins(tmp_path):
    crews = "--crew", f"west={SHAVE}", "--crew", "east=Chrome Choir"
    summary = json.loads(
        run("sim", "lot", "--games", 4, "--bots", "veteran", "--swap", *crews, "--json").stdout
    )
    assert (summary["wins"], summary["wins_by_crew"]) == (
        {"west": 2, "east": 2},
        {"shave": 0, "chrome-choir": 4},
    )


def naming(folder, text, name="character"):
    return write_map(
        folder, ('<property name="profile" value="solo"/>', f'<property name="{name}" value="{text}"/>')
    )


@pytest.fixture
def cast(tmp_path):
    heroes = crew(member("Zoë", role=None, hits=17), member("Glitch", role="netrunner", hits=3), budget=0)
    (tmp_path / "Héros.toml").write_text(as_toml(heroes), "utf-8")
    return tmp_path


@pytest.mark.parametrize(
    ("text", "name", "hits"),
    [
        ("héros.TOML", "character", 17),
        ("Héros.toml#glitch", "character", 3),
        ("Héros.toml # Glitch", "profile", 3),
    ],
)
def test_a_map_s_unit_names_a_character_beside_it(cast, text, name, hits):
    assert Match.start(load_scenario(naming(cast, text, name)), 1).state.characters["zoë"].hits == hits


@pytest.mark.parametrize(
    ("text", "message"), [("Héros.toml#Glich", "did you mean 'Glitch'"), ("gone.toml", "gone.toml: No such")]
)
def test_map_check_names_the_unit_whose_character_is_missing(cast, text, message):
    (problem, *_) = json.loads(run("map", "check", naming(cast, text), "--json").stdout)["problems"]
    assert (problem["object"], message in problem["message"]) == (1, True)


def test_a_designer_s_own_character_property_is_left_alone(tmp_path):
    path = write_map(
        tmp_path,
        (
            '<property name="side" value="red"/>',
            '<property name="side" value="red"/><property name="character" value="moody"/>',
        ),
    )
    assert load_scenario(path).units[0].profile == "solo"


def test_a_map_s_own_catalogue_and_cast_reach_a_case(cast):
    (cast / "house.toml").write_text("vehicles.bike.hits = 5\nvehicles.bike.increments = []")
    path = naming(cast, "Héros.toml")
    path.write_text(
        path.read_text("utf-8").replace(
            "<properties>", '<properties><property name="catalogue" type="file" value="house.toml"/>', 1
        ),
        "utf-8",
    )
    (cast / "a.case").write_text(
        "scenario corner.tmx\nstart\nexpect state bike hits=5\nexpect state zoë hits=17", "utf-8"
    )
    assert run("replay", cast / "a.case").exit_code == 0


def test_a_new_map_takes_crews(tmp_path):
    path = run("map", "new", tmp_path / "canyon").stdout.strip()
    assert (
        run("sim", path, "--games", 1, "--crew", "blues=dust-devils", "--crew", "oranges=arclight").exit_code
        == 0
    )


def test_the_lot_is_the_same_from_both_ends():
    lot = shipped("lot")
    width, height = lot.board.size

    def turned(left, top, right, bottom):
        return pytest.approx((width - right, height - bottom, width - left, height - top), abs=3)

    for each in lot.board.obstacles:
        alike = (
            other
            for other in lot.board.obstacles
            if (other.material, other.height) == (each.material, each.height)
        )
        assert turned(*each.shape.bounds) in [other.shape.bounds for other in alike]
    assert [row[::-1] for row in reversed(lot.board.ground)] == [*lot.board.ground]
    west, east = (zone.shape.bounds for zone in lot.territories)
    assert east == turned(*west)
