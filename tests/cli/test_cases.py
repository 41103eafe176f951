"""What a case can say, and verdicts that must not pass in silence."""

import json
import re
import shutil

import pytest

from game.content.rule_sets import RULE_SETS
from game.records import read_record
from tests.cli.test_commands import run
from tests.cli.test_replay import CASES, lines_of, write
from tests.fuzz import chained
from tests.records.released import stored

TWO = "unit red a solo 10,50\nunit blue b ganger 20,50\n"
SHOT = TWO + "until a act\ndice 2\nfire a b\n"  # 2, +2 for Handgun, +3 for a heavy gun, -1 unaimed


@pytest.fixture
def case(tmp_path):
    def replayed(text, *options):
        (tmp_path / "a.case").write_text(text, "utf-8")
        return run("replay", tmp_path / "a.case", *options)

    return replayed


@pytest.mark.parametrize(
    ("line", "code"),
    [
        *((f"shot total{test}", 0) for test in ("<7", ">5", "<=6", " >= 6", "!=7", "=6..9", "=..6", "=6..")),
        *((f"shot total{test}", 1) for test in ("<6", ">6", "<=5", ">=7", "!=6", "=7..9", "=..5")),
        ("shot total>5 total<6", 1),
        ("shot distance=8.3cm..8.5cm", 0),
        ("shot modifiers.cover<0", 1),
        ("1..2 shot", 0),
        ("2.. shot", 1),
        ("state a hits>14 gun.rounds<8 position.0<11cm", 0),
        ("state a hits>15", 1),
        ("shot modifiers.unaimed=\N{MINUS SIGN}1", 0),
        ("shot\N{NO-BREAK SPACE}modifiers.unaimed=\N{EN DASH}1", 0),
        *(
            (f"no shot {test}", 2)
            for test in ("totl<3", "band<3", "total<x", "total=9..6", "total<", "unit!=z")
        ),
        ("state a status>1", 2),
    ],
)
def test_comparisons_and_ranges(case, line, code):
    result = case(f"{SHOT}expect {line}\n")
    assert result.exit_code == code, result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "unit red a solo 10,50 wounds=4 rounds=2 gun=ronin\nunit blue b ganger 20,50 gun=none\n"
        'expect state a hits=11 gun.rounds=2 gun.name="Militech Ronin"\nexpect state b gun=none',
        "unit red a interceptor 10,50 damage=7 rounds=1 gun=minigun\nunit blue b ganger 40,50\n"
        "expect state a damage=7 guns.0.rounds=1 guns.0.name=minigun",
        "rules book\nunit red guard people.toml 10,50\n"
        "unit blue b bike 30,50 driver=people.toml#Solo # rides\n"
        "expect state guard gun.rounds=35\nexpect state b-driver hits=15",
        TWO + "objective red reach 14,48 18,52\nuntil a walk\n"
        "walk a 15,50\nexpect ended winner=red reason=objective",
        TWO + "objective blue survive points=3\nexpect state points.blue=0\n"
        "until end\nexpect state points.blue=3",
        TWO + "item box 12,50\nobjective red carry 1,1 4,4 item=box\nuntil a walk\n"
        "walk a 12,50\nexpect item_taken",
        TWO + "objective red checkpoints 14,48 18,52\ncheckpoint 1,1 4,4\n"
        "until a walk\nwalk a 15,50\n"
        "expect scored progress=1\nexpect no ended",
        TWO + "until end\nexpect ended winner=none turn=9",
    ],
)
def test_a_case_with_these_words_holds_and_can_be_recorded(case, tmp_path, text):
    shutil.copy(CASES / "book" / "people.toml", tmp_path)
    result = case(text, "--strict", "--rerecord")
    assert result.exit_code == 0, result.stderr
    assert run("replay", tmp_path / "a-new.jsonl", "--verify").exit_code == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO + "rules book", "must come before"),
        ("rules boook\n" + TWO, "did you mean 'book'"),
        (TWO + "unit red c solo 30,50 gun=minigun", "does not suit"),
        (TWO + "objective red reach", "objective SIDE reach X,Y X,Y"),
        (TWO + "wall 0,0 999999,999999", "over the limit"),
        (TWO + "set turn_limit=10000\nuntil end", "over the limit"),
        ("packed abc", "`packed` lines"),
    ],
)
def test_a_miswritten_case_is_bad_input(case, monkeypatch, text, message):
    monkeypatch.setattr("game.cases.running.MOST_IDLE_EVENTS", 500)
    result = case(text)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize(
    ("line", "rules"), [("", "1.0"), ("rules BOOK\n", "book"), ("rules standard\n", "standard")]
)
@pytest.mark.parametrize("table", [TWO, "scenario alley\n"])
def test_a_case_is_played_by_the_rules_that_it_names_or_else_by_the_first(case, line, rules, table):
    told = json.loads(case(line + table, "--json", "--log").stdout)
    assert (told["rules"], told["log"][0].endswith(f"rule set {rules}")) == (rules, True)


def test_a_map_of_ones_own_may_name_the_rules_of_a_case(case, tmp_path):
    run("map", "new", tmp_path / "mine")
    path = tmp_path / "mine" / "mine.tmx"
    text = re.sub(r'<property name="rules"[^>]*>', "", path.read_text("utf-8"))
    path.write_text(
        text.replace("<properties>", '<properties><property name="rules" value="book"/>', 1), "utf-8"
    )
    for line, rules in (("", "book"), ("rules standard\n", "standard")):
        assert json.loads(case(f"{line}scenario mine/mine.tmx", "--json").stdout)["rules"] == rules


def test_commands_take_a_rule_set():
    assert f"[{'|'.join(RULE_SETS)}]" in run("play", "--help").stdout
    assert (
        json.loads(run("sim", "alley", "--games", 1, "--rules", "Book", "--json").stdout)["rules"] == "book"
    )
    for rules, cm in (("book", 10), ("1.0", 2.5)):  # 0.75 m and 3 m to the centimetre
        told = json.loads(run("odds", "--range", "7.5m", "--rules", rules, "--json").stdout)
        assert told["rows"][0]["range_cm"] == cm
    assert "1.0" in json.loads(run("list", "--rules", "1.0", "--json").stdout)[0]["path"]


def test_a_case_that_expects_nothing_warns_and_fails_if_strict(case):
    assert (
        case(SHOT).exit_code,
        "checks nothing" in case(SHOT).stderr,
        case(SHOT, "--strict").exit_code,
    ) == (0, True, 1)


def test_a_record_that_rerecording_cut_short_is_known_later(tmp_path):
    lines = lines_of(path := stored("1.0", "alley-veteran-1", tmp_path))
    lines[5]["command"] = {"type": "take_wheel", "unit": "vega"}
    run("replay", write(path, chained(lines)), "--rerecord")
    short = tmp_path / "alley-veteran-1-new.jsonl"
    told = json.loads(run("replay", short, "--verify", "--json").stdout)
    assert (told["ok"], told["lost_commands"], told["rules"]) == (True, len(lines) - 5, "1.0")
    assert run("replay", short, "--verify", "--strict").exit_code == 1
    run("replay", short, "--rerecord")
    assert read_record(tmp_path / "alley-veteran-1-new-new.jsonl").header.lost_commands == len(lines) - 5


@pytest.mark.parametrize("command", ["sim", "map check", "odds --catalogue"])
def test_any_commands_json_tells_of_a_file_that_it_cannot_read(command, tmp_path):
    result = run(*command.split(), tmp_path / "gone.tmx", "--json")
    assert (result.exit_code, json.loads(result.stdout)["ok"], "gone.tmx" in result.stdout) == (
        2,
        False,
        True,
    )


def test_json_has_a_line_for_each_name_that_cannot_be_read(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "._litter.jsonl").write_bytes(b"\0\5\26\7")
    names = [tmp_path / "folder", tmp_path / "gone.jsonl", tmp_path / ("long" * 100)]
    result = run("replay", *names, "--json")
    told = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["file"], each["ok"], bool(each["error"])) for each in told] == [
        (str(name), False, True) for name in names
    ]


@pytest.mark.parametrize(
    ("name", "moment"), [("highway-veteran-1", "2.3"), ("standoff-veteran-1", "1"), ("case-undo", "1.2")]
)
def test_a_record_as_a_case_reproduces_the_moment(case, tmp_path, name, moment):
    record = stored("1.0", name, tmp_path)
    made = run("replay", record, "--until", moment, "--as-case")
    then = json.loads(run("replay", record, "--until", moment).stdout)
    record.unlink()
    again = case(made.stdout, "--until", moment, "--strict")
    assert (made.stderr, again.exit_code, json.loads(again.stdout)["state"]) == ("", 0, then["state"])
    assert case(made.stdout.replace("hits=", "hits=1")).exit_code == 1


def test_a_command_that_words_cannot_hold_is_written_as_json(case, tmp_path):
    case('unit red "a#1" solo 10,50\nunit blue b ganger 20,50\nuntil "a#1" act\nfire "a#1" b', "--rerecord")
    run("replay", tmp_path / "a-new.jsonl", "--as-case", "--into", tmp_path / "out")
    assert '{"type": "fire", "unit": "a#1"' in (tmp_path / "out" / "a-new.case").read_text()
    assert run("replay", tmp_path / "out", "--strict").exit_code == 0
