"""The veteran shoots scenery when that wins a game or catches the enemy, and not among its friends."""

import pytest

from game.bots import BOTS, play_out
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


def test_it_walks_round_a_wall_to_what_it_must_destroy_though_the_enemy_is_the_other_way(tmp_path):
    table = "rules standard\nunit red a solo 40,50\nunit blue b ganger 190,90\nwall 30,44 31,56\n"
    drum = "wall 14,49 15,51 material=fuel_drum explodes=yes blast_m=3 id=drum\n"
    (path := tmp_path / "drum.case").write_text(f"{table}{drum}objective red destroy unit=drum\n")
    match = run_case(path).match
    for _ in play_out(match, {side: BOTS["veteran"](1) for side in ("red", "blue")}):
        pass
    assert (match.ended.winner, match.ended.reason) == ("red", "objective")
