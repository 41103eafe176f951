import re

import pytest

from game.rules.chart import chart_row, pedestrian_factor, vehicle_factor

MOVES = """
    100000 101000 101001 101011 111011 111111
    211111 212111 212112 212122 222122 222222
    322222 323222 323223 323233 333233 333333
"""


@pytest.mark.parametrize(("factor", "row"), list(enumerate(MOVES.split(), start=1)))
def test_each_row(factor, row):
    assert chart_row(factor) == tuple(map(int, row))


def test_all_18_rows_against_the_source(shared):
    text = (shared / "sources" / "six-phase-turn.txt").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+)-(\d+) \| (\d+) \|(.*)\|$", text, re.MULTILINE)
    assert len(rows) == 18
    for slowest, fastest, factor, cells in rows:
        marks = [len(cell.strip()) for cell in cells.split("|")]
        for mph in range(int(slowest), int(fastest) + 1):
            assert vehicle_factor(mph) == int(factor)
            assert list(chart_row(vehicle_factor(mph))) == marks + [0] * (6 - len(marks))


def test_a_stopped_vehicle_never_moves():
    assert chart_row(vehicle_factor(0)) == (0,) * 6


def test_a_pedestrians_factor_is_at_least_one():
    assert [pedestrian_factor(speed) for speed in (0, 8, 9, 16, 17, 24)] == [1, 1, 2, 2, 3, 3]
