"""Triggers, scenery that breaks and traffic, as Tiled saves them. On the small map a pixel is 1/16 cm."""

import pytest

from game.board.terrain import Blast
from game.content import load_scenario
from game.content.changing_art import ChangingArt
from game.content.shipped import MAPS
from game.content.tiled import read_map
from tests.cli.test_commands import run
from tests.cli.test_map import checked
from tests.content.maps import write_map
from tests.content.test_tiled import listed

BOX = 'x="200" y="150" width="16" height="16"'
TREE = '<property name="height" value="low"/>'


def thing(number, its_class, name="", place=BOX, **properties):
    inside = listed(**properties).replace('value="#', 'type="object" value="')
    return f'<object id="{number}" name="{name}" type="{its_class}" {place}>{inside}</object>'


def trigger(number=10, name="", **properties):
    return thing(number, "trigger", name, **properties)


def guard(number=20, place=BOX, name="Guard"):
    return thing(number, "unit", name, place, side="blue", profile="ganger")


def with_things(folder, *things, layers=""):
    return write_map(folder, ("</map>", f"<objectgroup>{''.join(things)}</objectgroup>{layers}</map>"))


@pytest.mark.parametrize(
    "shown", [{"show": "#20"}, {"show": "guard"}, {"show_layer": "Wave"}, {"show": "ACT TWO"}]
)
def test_what_is_shown_starts_off_the_table_although_it_is_hidden_in_tiled(tmp_path, shown):
    wave = f'<group name="Act two"><objectgroup name="wave" visible="0">{guard()}</objectgroup></group>'
    path = with_things(tmp_path, trigger(when="Turn", turn=2, **shown), layers=wave)
    scenario = load_scenario(path)
    assert [each.id for each in scenario.units] == ["zoë", "bike"]
    assert [(each.turn, each.show.units[0].position) for each in scenario.triggers] == [(2, (1300, 988))]
    assert checked(path)["notes"] == checked(path)["problems"] == []


def test_a_painted_layer_and_its_picture_come_and_go(tmp_path):
    path = with_things(
        tmp_path, trigger(name="In", turn=1, show="floor"), trigger(11, "Out", turn=2, remove="floor, #3")
    )
    scenario, art = load_scenario(path), ChangingArt(read_map(path), "standard")
    assert [each.material for each in scenario.board.obstacles] == ["tree"]
    assert [each.material for each in scenario.triggers[1].remove.obstacles] == ["brick_wall", "tree"]
    floor, tree = art.tiled.layers[0], art.tiled.layers[1].objects[2]
    fired = [{}, {"in": (1,)}, {"in": (1,), "out": (2,)}]
    assert [*map(art.off_the_table, fired)] == [{floor}, set(), {floor, tree}]


@pytest.mark.parametrize(
    ("given", "gains"),
    [
        ({"when": "enters", "side": "blue", "wins": "true"}, "blue"),
        ({"when": "enters", "side": "blue", "wins": "Red"}, "red"),
        ({"when": "enters", "points": 2}, None),
        ({"when": "down", "unit": "#1", "wins": "true"}, "blue"),
        ({"when": "down", "side": "red", "points": -1}, "red"),
    ],
)
def test_who_gains(tmp_path, given, gains):
    assert load_scenario(with_things(tmp_path, trigger(**given))).triggers[0].gains == gains


def test_a_blast_fills_the_area_or_takes_what_is_linked(tmp_path):
    wide = 'x="0" y="0" width="128" height="64"'  # 8 cm across, so 3 m from its middle
    path = with_things(
        tmp_path, trigger(turn=1, explode="true", place=wide), trigger(11, turn=2, explode="#3, #2")
    )
    scenario = load_scenario(path)
    assert scenario.triggers[0].blast == Blast("6d6", 3)
    assert scenario.triggers[1].explode == (scenario.board.obstacles[1].id, "bike")


@pytest.mark.parametrize(
    ("things", "culprit", "words"),
    [
        ([trigger(turn=2, show="#99")], 10, "links object 99, which is not on the map"),
        ([trigger(turn=2, show="thinsg")], 10, "did you mean 'things'"),
        ([trigger(when="entres", say="Hi")], 10, "did you mean 'enters'"),
        ([trigger(turn=2, open="#3")], 10, "names no door"),
        ([trigger(after="#10", say="Hi")], 10, "waits for itself"),
        ([trigger(after="#11"), trigger(11, after="#10")], 11, "wait for each other"),
        ([trigger(when="enters", say="Hi", place='x="9" y="9"')], 10, "needs an area"),
        ([trigger(turn=2, points=1)], 10, "to nobody"),
        ([trigger(turn=2, show="#20"), guard(place='x="176" y="160"')], 20, "is blocked: it stands in cover"),
        ([trigger(turn=2, show="Guard"), guard(), guard(21)], 21, "is blocked: it overlaps Guard"),
    ],
)
def test_the_check_names_the_object_at_fault(tmp_path, things, culprit, words):
    (problem,) = checked(with_things(tmp_path, *things))["problems"]
    assert problem["object"] == culprit
    assert words in problem["message"]


def test_a_map_of_the_first_release_keeps_its_own_classes_and_properties(tmp_path):
    plain = load_scenario(write_map(tmp_path / "a"), rules="1.0")
    own = trigger(script="boom.lua", target="#99", shows="x") + thing(11, "triggers", radius=3)
    extra = '<property name="hit" value="x"/><property name="explodes" value="when shot"/>'
    path = write_map(tmp_path / "b", ("</objectgroup>", f"{own}</objectgroup>"), (TREE, TREE + extra))
    assert load_scenario(path, rules="1.0") == plain
    assert load_scenario(path).board == plain.board


def test_the_shipped_fuel_explodes_only_where_scenery_breaks():
    def fuel(rules):
        obstacles = load_scenario(MAPS / "depot.tmx", rules=rules).board.obstacles
        return {
            (each.material, each.name) for each in obstacles if each.blast or each.material == "fuel_drum"
        }

    assert fuel("standard") == {("fuel_drum", name) for name in ("Barrel", "Fuel barrel", "Tanker")}
    assert fuel("1.0") == set()


def test_painted_barrels_explode_one_by_one(tmp_path):
    wall = '<property name="height" value="full"/>'
    more = '<property name="explodes" value="true"/><property name="blast" value="3D6 + 1"/>'
    obstacles = load_scenario(write_map(tmp_path, (wall, wall + more))).board.obstacles
    assert [each.blast for each in obstacles] == [Blast("3d6+1", 6)] * 4 + [None]


@pytest.mark.parametrize("target", ["#3", "Wreck"])
def test_a_target_that_the_rules_cannot_break_fails_the_check_but_can_be_played(tmp_path, target):
    wreck = thing(20, "unit", "Wreck", 'x="260" y="160"', profile="bike", empty="true")
    path = with_things(
        tmp_path, wreck, thing(21, "objective", "Raid", side="red", kind="destroy", unit=target)
    )
    assert checked(path)["ok"]
    assert "Raid can never be gained" in run("map", "check", path, "--rules", "1.0").stdout
    assert load_scenario(path, rules="1.0").objectives


def test_traffic_needs_only_its_tick(tmp_path):
    car = thing(20, "unit", "", 'x="260" y="160"', profile="bike", traffic="true", side="red")
    unit = load_scenario(with_things(tmp_path, car)).units[-1]
    assert (unit.side, unit.empty, unit.traffic, unit.mph) == ("bystanders", True, True, 40)


def test_a_unit_takes_a_level_but_not_by_the_first_rules(tmp_path):
    path = with_things(tmp_path, thing(20, "unit", side="red", profile="rocker", level=7))
    scenarios = [load_scenario(path, rules=rules) for rules in ("standard", "1.0")]
    assert [each.catalogue.profiles[each.units[-1].profile].level for each in scenarios] == [7, 2]


def test_a_crew_takes_over_a_trigger_and_keeps_its_own_names(tmp_path):
    zone = thing(9, "zone", place='x="0" y="64" width="150" height="128"', side="red")
    path = with_things(tmp_path, zone, trigger(when="down", unit="#1", show="#20"), guard(name="Vega"))
    crew = tmp_path / "mine.toml"
    crew.write_text(
        'name = "A"\n[[characters]]\nname = "Vega"\nrole = "Solo"\naction = 6\nwits = 8\nego = 10\nhits = 10'
    )
    (recast,) = load_scenario(path, crews={"red": crew}).triggers
    assert (recast.unit, recast.side, recast.show.units[0].name) == (None, "red", "Vega 2")


def test_a_record_with_triggers_is_reproduced_by_its_case(tmp_path):
    path = with_things(tmp_path, trigger(name="Wave", turn=1, show="#20", remove="#3", say="Here!"), guard())
    run("sim", path, "--games", 1, "--record", tmp_path)
    case = tmp_path / "made.case"
    case.write_text(run("replay", tmp_path / "corner-1.jsonl", "--until", "1.1", "--as-case").stdout, "utf-8")
    assert "expect state triggers.wave.0=1" in case.read_text("utf-8")
    assert run("replay", case).exit_code == 0
