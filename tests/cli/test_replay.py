import json
import re
import shutil
import struct
from pathlib import Path
from xml.etree.ElementTree import parse

import pytest
from PIL import Image

from game.records import read_record, verify
from tests.cli.test_commands import ROOT, python, run
from tests.fuzz import chained

CASES = ROOT / "tests" / "cases"


@pytest.fixture
def record(tmp_path):
    run("sim", "alley", "--games", 1, "--seed", 4, "--record", tmp_path / "mes jeux")
    return tmp_path / "mes jeux" / "alley-4.jsonl"


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path


def test_a_torn_last_line_is_reported_and_the_rest_verifies(record):
    lines = lines_of(record)
    record.write_bytes(record.read_bytes()[:-25])
    result = run("replay", record, "--verify", "--json")
    assert (result.exit_code, json.loads(result.stdout)["hash"]) == (0, lines[-2]["hash"])
    assert f"line {len(lines)} was cut short" in result.stderr


def test_a_folder_gives_a_junit_report_with_a_pass_a_failure_and_an_error(record, tmp_path):
    lines = lines_of(record)
    lines[9]["rolls"] += 1
    write(record.with_name("edited.JSONL"), lines)
    (record.parent / "deeper").mkdir()
    (record.parent / "deeper" / "empty.jsonl").touch()
    (record.parent / "notes.txt").write_text("not played")
    result = run("replay", record.parent, "--junit", tmp_path / "out" / "report.xml", "--json")
    suite = parse(tmp_path / "out" / "report.xml").getroot()[0]
    assert (result.exit_code, [suite.get(name) for name in ("tests", "failures", "errors")]) == (
        2,
        ["3", "1", "1"],
    )
    assert {case.get("name"): [each.tag for each in case] for case in suite} == {
        "alley-4.jsonl": [],
        "empty.jsonl": ["error"],
        "edited.JSONL": ["failure"],
    }
    good, empty, edited = map(json.loads, result.stdout.splitlines())
    assert "the file is empty" in empty["error"]
    assert (good["file"], edited["commands"], edited["hash"]) == (str(record), 7, lines[8]["hash"])
    found = edited["divergence"]
    assert (found["line"], found["expected"] - found["actual"], found["command"]) == (
        10,
        1,
        lines[9]["command"],
    )


def test_until_gives_the_table_as_the_phase_begins(record):
    lines = lines_of(record)
    where = {unit["id"]: unit["position"] for unit in lines[0]["scenario"]["units"]}
    for event in (event for line in lines[1:] for event in line["events"]):
        if (event["type"], event.get("turn"), event.get("phase")) == ("phase_began", 2, 4):
            break
        if event["type"] == "moved":
            where[event["unit"]] = event["path"][-1]
        elif event["type"] == "dived":
            where[event["unit"]] = event["to"]
    told = json.loads(run("replay", record, "--until", "2.4").stdout)
    state = told["state"]
    assert (told["turn"], told["phase"], state["turn"], state["phase"], told["ended"]) == (2, 4, 2, 4, False)
    assert {key: state["characters"][key]["position"] for key in ("vega", "tick")} == {
        key: where[state["characters"][key]["aboard"] or key] for key in ("vega", "tick")
    }
    assert told["hash"] == lines[told["commands"] + 1]["hash"]
    assert "goes no further than turn" in run("replay", record, "--until", "99").stderr


def test_pictures_and_films_need_no_display(record, tmp_path):
    png, gif = tmp_path / "a b.png", tmp_path / "é.gif"
    arguments = "replay", record, "--until", "1.3", "--png", png, "--gif", gif, "--size", "640x360"
    assert python("-m", "game", *arguments, SDL_VIDEODRIVER=None, DISPLAY=None).returncode == 0
    with Image.open(png) as picture, Image.open(gif) as film:
        assert picture.size == film.size == (640, 360)
        assert film.n_frames > 5
        assert len(picture.getcolors(10**6)) > 1000


@pytest.mark.parametrize("option", ["--png", "--gif", "--junit"])
def test_a_forgotten_file_name_does_not_cost_a_record(record, option):
    before = record.read_bytes()
    result = run("replay", option, record, record)
    assert (result.exit_code, record.read_bytes()) == (2, before)
    assert "is left as it is" in result.stderr


def test_rerecording_says_what_differs_and_leaves_the_old_record(record):
    true, lines = record.read_bytes(), lines_of(record)
    lines[1]["events"][1]["rolled"]["modifiers"].append({"value": 0, "reason": "an old rule"})
    old = write(record, chained(lines)).read_bytes()
    result = run("replay", record, "--rerecord")
    assert (result.exit_code, record.read_bytes()) == (0, old)
    assert f"1 line of {len(lines) - 1} changed" in result.stdout
    assert "an old rule" in result.stdout
    assert record.with_name("alley-4-new.jsonl").read_bytes() == true


def test_rerecording_stops_at_a_command_that_is_no_longer_legal(record, tmp_path):
    lines = lines_of(record)
    lines[5]["command"] = {"type": "take_wheel", "unit": "vega"}
    result = run("replay", write(record, chained(lines)), "--rerecord", "--into", tmp_path / "new")
    assert result.exit_code == 1
    assert f"loses its last {len(lines) - 5} commands at line 6" in result.stderr
    assert read_record(tmp_path / "new" / record.name).open().commands == 3


def test_a_name_in_a_record_cannot_steer_the_terminal(record):
    lines = lines_of(record)
    lines[0]["scenario"]["title"] = "\x1b]0;owned\x07"
    assert run("replay", write(record, chained(lines)), "--log").stdout.startswith("?]0;owned?, seed 4")


def test_a_few_kills_lose_no_command():
    result = python("tools/stress_records.py", "kills", "--times", 3)
    assert result.stdout.startswith("3 kills lost no command"), result.stderr


@pytest.mark.parametrize(
    "path", sorted(CASES.rglob("*.case")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_each_case_holds_and_makes_a_record_that_verifies(path, tmp_path):
    result = run("replay", path, "--rerecord", "--into", tmp_path, "--json")
    assert result.exit_code == 0, result.stderr
    told = json.loads(result.stdout)
    record = read_record(told["rerecorded"])
    assert (verify(record), record.hash) == (None, told["hash"])
    assert told["expectations"]


@pytest.fixture
def case(tmp_path):
    """Writes the case of the pistol's damage, with one change."""
    shutil.copy(CASES / "examples.toml", tmp_path)

    def changed(old, new, encoding="utf-8"):
        text = (CASES / "damage.case").read_text("utf-8")
        assert old in text
        (tmp_path / "mine.case").write_bytes(text.replace(old, new).encode(encoding))
        return run("replay", tmp_path / "mine.case")

    return changed


@pytest.mark.parametrize(
    ("old", "new", "code", "message"),
    [
        ("damage=8", "damage=9", 1, "line 9 (turn 1, phase 2): none of 1 wounded events fit"),
        ("expect wounded", "expect no wounded", 1, "1 of 1 wounded events fit"),
        ("expect wounded", "expect 2 wounded", 1, "1 of 1 wounded events fit"),
        ("wounded unit=b damage=8 location=torso", "state b hits=11", 1, '{"hits":10}'),
        ("wounded unit=b damage=8 location=torso", "crashed", 1, "there was no crashed"),
        ("fire a b", "fire b a", 1, "it is for A ('a') to act or wait"),
        ("fire a b", "refuse fire a b", 1, "it is not refused"),
        ("dice 4  1 2  3", "dice 9", 1, "a d8, which cannot show the forced 9"),
        ("dice 4  1 2  3", "dice 4 1 2 3 6 6 6", 1, "left over: 6 6"),
        ("until a act", "until 99", 1, "the game ends first"),
        ("fire a b", "fire a bb", 2, "line 8: there is no unit 'bb'; did you mean 'b'"),
        ("fire a b", "fier a b", 2, "line 8: 'fier' is no word of a case; did you mean 'fire'"),
        ("fire a b", "fire a", 2, "line 8: write it as: fire UNIT TARGET [burst=]"),
        ("fire a b", "fire a b burst=7", 2, "line 8: Expected `bool`"),
        ("expect wounded unit=b", "expect no wounded unit=z", 2, "line 9: there is no unit 'z'"),
        ("expect wounded unit=b damage", "expect no wounded damgae", 2, "did you mean 'damage'"),
        ("location=torso", "location=trunk", 2, "line 9: 'location' cannot be 'trunk'"),
        ("dummy 15,50", "dumy 15,50", 2, "line 4: there is no profile 'dumy'"),
        ("15,50", "10.5,50", 2, "line 4: B, at 10.5 cm by 50.0 cm, overlaps A"),
        ("15,50", "15", 2, "line 4: 'position' is a point in centimetres"),
        ("fire a b", "seed 3", 2, "line 8: 'seed' sets the table, so it must come before line 6"),
        ("examples.toml", "gone.toml", 2, "line 2: there is no catalogue file"),
    ],
)
def test_a_case_that_fails_or_is_miswritten_says_where_and_why(case, old, new, code, message):
    result = case(old, new)
    assert (result.exit_code, message in result.stderr) == (code, True), result.stderr


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n\r\n", "utf-8-sig"),
        ("\n", " \n\t", "utf-16"),
        ("fire a b", "FIRE Unit = A  target = B", "utf-8"),
        ("15,50", "15.0, 50", "utf-8"),
        ("examples.toml", "Examples.TOML", "utf-8"),
    ],
)
def test_a_case_as_people_type_it_gives_the_same_game(case, old, new, encoding):
    plain, typed = case("\n", "\n"), case(old, new, encoding)
    assert (typed.exit_code, typed.stdout) == (0, plain.stdout)


def test_a_case_may_start_from_a_scenario(tmp_path):
    (tmp_path / "a.txt").write_text(
        "scenario Alley\nseed 7\nuntil vega walk\nwalk vega 12,19\nexpect moved distance=2.6cm\n"
    )
    assert run("replay", tmp_path / "a.txt").exit_code == 0


@pytest.mark.parametrize("data", [b"", b"Dear diary", struct.pack("9d", *range(9)), b"\xff\xd8\xff\xe0JFIF"])
@pytest.mark.parametrize("name", ["a.jsonl", "a.case", "a"])
def test_a_foreign_file_is_exit_2_at_line_1(tmp_path, name, data):
    Path(tmp_path / name).write_bytes(data)
    result = run("replay", tmp_path / name, "--verify")
    assert (result.exit_code, result.stdout, f"{name}, line 1: " in result.stderr) == (2, "", True)


def test_the_case_in_the_docs_holds(tmp_path):
    (example,) = re.findall(
        r"```text\n(unit .*?)```", (ROOT / "docs" / "cases.md").read_text("utf-8"), re.DOTALL
    )
    (tmp_path / "example.case").write_text(example)
    result = run("replay", tmp_path / "example.case")
    assert "2 expectations met" in result.stdout, result.stderr
