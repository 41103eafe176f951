import json
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

from game.cli import blacktop
from game.content.catalogue import shipped_catalogue


def odds(*arguments):
    return CliRunner().invoke(blacktop, ["odds", *arguments], catch_exceptions=False)


def rows(*arguments):
    return json.loads(odds(*arguments, "--json").stdout)["rows"]


def test_the_chances_are_those_of_a_count_by_hand():
    """A bystander's d6, +2 for the class, +1 for aim and -3 for cover, against 4. 2d6+3 and the margin on
    another's 8 Hits, less 5 for wood on all but head and arms."""
    arguments = "--attacker bystander --target bystander --weapon streetmaster --cover wood_door --aim 1"
    (row,) = rows(*arguments.split(), "--range", "4")
    damages = [
        first + second + 3 + (face - 4) - (0 if place in (1, 5, 6) else 5)
        for face, first, second, place in product(range(4, 7), range(1, 7), range(1, 7), range(1, 11))
    ]
    expected = {
        "hit": 1080,
        "wound": sum(each > 0 for each in damages),
        "kill": sum(each >= 8 for each in damages),
    }
    for name, ways in expected.items():
        assert Fraction(row["exact"][name]) == Fraction(ways, 2160)
        assert row[name] == pytest.approx(ways / 2160)


def test_names_in_any_case_and_a_range_in_any_unit():
    plain = rows("--weapon", "streetmaster", "--cover", "brick_wall", "--range", "8")
    for reach in ("8 cm", "24M"):
        assert rows("--weapon", "dai lung STREETMASTER", "--cover", "Brick Wall", "--range", reach) == plain
    assert rows("--weapon", "streetmaster", "--range", "Medium")[0]["band"] == plain[0]["band"] == "medium"


def test_with_no_range_or_mode_every_band_and_mode_is_listed_and_the_impossible_says_why():
    listed = rows("--attacker", "enforcer")
    assert [row["mode"] for row in listed[::5]] == ["single", "burst", "full_auto", "suppression"]
    assert [row.get("band") for row in listed[:3]] == ["point_blank", "close", "medium"]
    assert (listed[4]["hit"], listed[4]["why_not"][-10:]) == (0, "get closer")


@pytest.mark.parametrize("weapon", [*shipped_catalogue().firearms, *shipped_catalogue().grenades])
@pytest.mark.parametrize("target", ["enforcer", "bike"])
def test_every_weapon_has_a_table(weapon, target):
    lines = odds("--weapon", weapon, "--target", target, "--through", "sheetrock", "--range", "close").stdout
    assert lines.splitlines()[1].split() == ["mode", "range", "hit", "wound", "down", "kill", "roll"]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("--attacker sollo", "--attacker: there is no 'sollo'; did you mean 'solo'?"),
        ("--attacker razor", "has no gun; give one with --weapon"),
        ("--range far", "--range: give 12 (cm), 24m or one of point_blank"),
        ("--mode burst", "--mode: there is no 'burst'; choose from: single"),
        ("--called toe", "--called: there is no 'toe'"),
        ("--cover tree --through tree", "not both"),
    ],
)
def test_bad_input(arguments, problem):
    result = odds(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert problem in result.stderr
