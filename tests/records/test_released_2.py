"""What release 2.0 stored must open, verify and play on. A failure here is mended in the code."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from game.cases.running import run_case
from game.content import load_scenario
from game.records import Recorder, read_record, verify
from tests.records.released import RELEASED, printed, stored, unpacked


@pytest.fixture
def folder(tmp_path):
    for name, data in unpacked("2.0", "pack-and-season").items():
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return tmp_path


def test_nothing_was_recorded_again():
    files = sorted((each for each in (RELEASED / "2.0").rglob("*") if each.is_file()), key=Path.as_posix)
    contents = b"".join(each.read_bytes() for each in files)
    assert sha256(contents).hexdigest() == "08466f9325bc32fcf2b84539646b80209e4b73b073493015b38aff37d76e4f1a"


@pytest.mark.parametrize("scenario", ["alley", "chase", "highway", "siege"])
def test_an_unfinished_game_plays_on_and_then_verifies_whole(scenario, tmp_path):
    record = read_record(path := stored("2.0", f"{scenario}-ganger-2-unfinished", tmp_path))
    match = record.open()
    for _ in range(10):
        if match.pending:
            match.play(match.options()[0])
    Recorder.carry_on(record, match, tmp_path).save()
    assert (verify(read_record(path)), read_record(path).open().state) == (None, match.state)


@pytest.mark.parametrize("path", sorted((RELEASED / "2.0/cases").rglob("*.case")), ids=lambda path: path.stem)
def test_a_case_passes(path):
    assert run_case(path).failure is None


def test_the_pack_gives_the_same_table(folder):
    (game,) = (folder / "games").iterdir()
    then, now = read_record(game).header.scenario, load_scenario(folder / "pack.zip")
    assert verify(read_record(game)) is None
    assert (now.board, now.objectives, now.triggers) == (then.board, then.objectives, then.triggers)
    assert printed("map", "check", folder / "pack.zip")["problems"] == []


def test_the_season_verifies_and_has_the_same_standings(folder):
    then, now = (
        json.loads((folder / "season.json").read_bytes()),
        printed("season", "show", folder / "season"),
    )
    assert printed("season", "verify", folder / "season") == {"ok": True, "problems": []}
    assert (now["champion"], now["crews"]) == (then["champion"], then["crews"])
    assert [each["winner"] for each in now["games"]] == [each["winner"] for each in then["games"]]
