"""The veteran shoots scenery when that wins a game or catches the enemy, and not among its friends."""

import pytest

from game.bots import BOTS
from game.cases.running import run_case
from game.engine import commands as c

TABLE = """rules standard
unit red a solo 10,50
unit blue b ganger 190,90
wall 20,49 21,51 material=fuel_drum explodes=yes blast_m=3 id=drum
"""


@pytest.mark.parametrize(
    ("more", "shoots"),
    [
        ("objective red destroy unit=drum", True),
        ("unit blue c ganger 22,50", True),
        ("unit blue c ganger 22,50\nunit red d ganger 20.5,47.5\nunit red e ganger 20.5,52.5", False),
        ("", False),
    ],
)
def test_it_shoots_a_drum_only_for_gain(tmp_path, more, shoots):
    (path := tmp_path / "drum.case").write_text(f"{TABLE}{more}\nuntil a act\n")
    match = run_case(path).match
    assert isinstance(BOTS["veteran"](1).choose(match), c.ShootScenery) == shoots
