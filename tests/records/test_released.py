"""What earlier releases stored must open, verify and play on. A failure here is mended in the code."""

import json
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from game.cases.running import run_case
from game.content import load_scenario
from game.content.rule_sets import FIRST_RELEASE
from game.records import Recorder, read_record, verify
from game.records.snapshot import snapshot
from game.ui.shell.settings import load_settings
from tests.records.released import RELEASED, printed, states, stored, unpacked
from tools.printed_state import digest_of, only

SCENARIOS = (
    *("alley", "depot", "extraction", "flats", "gridlock", "highway", "lot", "market", "race"),
    *("roadblock", "standoff"),
)


@pytest.fixture
def data_folder(home):
    for name, data in unpacked("1.0", "data-folder").items():
        (path := home.parent / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    for name, digest in json.loads(unpacked("1.0", "data-folder")["pictures.json"]).items():
        picture = (FIRST_RELEASE.catalogue.parent / "tilesets" / name).read_bytes()
        assert sha256(picture).hexdigest() == digest
        (path := home / "maps/mine/tilesets" / name).parent.mkdir(exist_ok=True)
        path.write_bytes(picture)
    return home


def test_nothing_was_recorded_again():
    files = [*RELEASED.glob("*.jsonl"), *(each for each in (RELEASED / "1.0").rglob("*") if each.is_file())]
    contents = b"".join(each.read_bytes() for each in sorted(files, key=Path.as_posix))
    assert sha256(contents).hexdigest() == "c5dc169c29b5df726e4a7c14670326fae983c670041a05150439c7676ab13df7"


def test_every_command_and_event_of_the_release_occurs():
    records = (data for name, data in unpacked("1.0", "records").items() if name.endswith(".jsonl"))
    lines = [json.loads(line) for data in records for line in data.splitlines()[1:]]
    assert len({line["command"]["type"] for line in lines if line["command"]}) == 38
    assert len({event["type"] for line in lines for event in line["events"]}) == 103


@pytest.mark.parametrize(
    ("version", "name"), [(each, name) for each in ("1.0", "2.0") for name in states(each)["digests"]]
)
def test_a_record_verifies_and_opens_to_the_same_states(version, name, tmp_path):
    record = read_record(stored(version, name, tmp_path))
    assert verify(record) is None
    match = record.table()
    for line, digest in zip(record.lines, states(version)["digests"][name], strict=True):
        match.apply_step(line.step)
        state = json.loads(msgspec.json.encode(snapshot(match)))
        assert digest_of(only(state, states(version)["fields"])) == digest, f"line {line.number}"


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_unfinished_game_plays_on_and_then_verifies_whole(scenario, tmp_path):
    record = read_record(path := stored("1.0", f"{scenario}-ganger-2-unfinished", tmp_path))
    before, match = path.read_bytes(), record.open()
    for _ in range(20):
        if match.pending:
            match.play(match.options()[0])
    assert Recorder.carry_on(record, match, tmp_path).save() == path
    assert path.read_bytes().startswith(before)
    assert (verify(read_record(path)), read_record(path).open().state) == (None, match.state)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_record_from_before_the_release_verifies(path):
    assert verify(read_record(path)) is None


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_is_as_it_was_released(name, tmp_path):
    assert (
        load_scenario(name, rules="1.0")
        == read_record(stored("1.0", f"{name}-veteran-1", tmp_path)).header.scenario
    )


@pytest.mark.parametrize("path", sorted((RELEASED / "1.0/cases").glob("*.case")), ids=lambda path: path.stem)
def test_a_case_passes_and_plays_the_same_game(path, tmp_path):
    ran = run_case(path)
    assert ran.failure is None
    assert ran.match.steps == [
        line.step for line in read_record(stored("1.0", f"case-{path.stem}", tmp_path)).lines
    ]


def test_crews_stay_legal_and_under_their_own_rules_cost_what_they_did(data_folder):
    for line in unpacked("1.0", "data-folder")["crews.jsonl"].splitlines():
        then = json.loads(line)
        same = printed("crew", "check", data_folder.parent / then["file"], "--rules", "1.0")
        assert (same["ok"], same["name"], same["costs"]) == (True, then["name"], then["costs"])
        now = printed("crew", "check", data_folder.parent / then["file"])
        assert (now["ok"], now["name"]) == (True, then["name"])
        both = f"it cost ${then['cost']:,} in release 1.0, and costs ${now['cost']:,} under standard"
        assert now["cost"] == then["cost"] or both in now["notes"][0]


def test_a_map_and_a_catalogue_give_the_same_scenario(data_folder):
    then = read_record(data_folder / "games/mine-1.jsonl").header.scenario
    assert load_scenario(data_folder / "maps/mine/mine.tmx", rules="1.0") == then
    assert printed("map", "check", data_folder / "maps/mine/mine.tmx")["problems"] == []


def test_settings_are_all_kept(data_folder):
    then = json.loads((data_folder / "settings.json").read_bytes())
    settings, notice = load_settings()
    now = json.loads(msgspec.json.encode(settings))
    assert (notice, {name: now[name] for name in then}) == ("", then)
