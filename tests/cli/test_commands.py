import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli import blacktop

ROOT = Path(__file__).resolve().parents[2]


def run(*arguments):
    return CliRunner().invoke(blacktop, list(map(str, arguments)), catch_exceptions=False)


def python(*arguments, **variables):
    environment = {name: value for name, value in (os.environ | variables).items() if value is not None}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120)


@pytest.fixture
def record(tmp_path):
    run("sim", "alley", "--games", 1, "--seed", 4, "--bots", "ganger", "--record", tmp_path)
    return tmp_path / "alley-4.jsonl"


def test_list_prints_json_and_nothing_else():
    listed = json.loads(python("-m", "game", "list", "--json", PYGAME_HIDE_SUPPORT_PROMPT=None).stdout)
    assert [(each["name"], each["sides"], each["sequence"]) for each in listed] == [
        ("duel", ["blues", "oranges"], "phases"),
        ("standoff", ["edgerunners", "gangers"], "firefight"),
        ("alley", ["runners", "gangers"], "phases"),
        ("race", ["jackals", "vipers", "saints", "dingoes"], "phases"),
        ("highway", ["agents", "renegades"], "phases"),
        ("chase", ["runners", "hunters"], "phases"),
        ("roadblock", ["smugglers", "law"], "phases"),
        ("flats", ["convoy", "wreckers"], "phases"),
        ("lot", ["west", "east"], "phases"),
        ("depot", ["raiders", "security"], "phases"),
        ("extraction", ["thieves", "corporation"], "phases"),
        ("market", ["crew", "gangers"], "phases"),
        ("siege", ["settlers", "raiders"], "phases"),
        ("gridlock", ["west_side", "east_side"], "phases"),
    ]
    assert all(Path(each["path"]).is_file() for each in listed)


def test_sim_adds_up_to_its_records(tmp_path):
    summary = json.loads(
        run("sim", "highway", "--games", 5, "--bots", "random,Random", "--record", tmp_path, "--json").stdout
    )
    replayed = run("replay", "--verify", "--json", *tmp_path.iterdir())
    games = [json.loads(line) for line in replayed.stdout.splitlines()]
    winners = [game["winner"] for game in games]
    assert replayed.exit_code == 0
    assert summary.pop("seconds") > 0
    counted = {
        "games": 5,
        "wins": {"agents": winners.count("agents"), "renegades": winners.count("renegades")},
        "draws": winners.count(None),
        "median_turns": sorted(game["turn"] for game in games)[2],
        "decisions": sum(len(path.read_bytes().splitlines()) - 2 for path in tmp_path.iterdir()),
    }
    assert {key: summary[key] for key in counted} == counted
    assert sum(game["commands"] for game in games) == summary["decisions"]
    assert len({game["hash"] for game in games}) == 5


@pytest.mark.parametrize("name", ["highway", "alley"])
def test_the_same_seed_gives_the_same_hash_whatever_the_hash_seed_and_the_jobs(tmp_path, name):
    hashes = []
    for hash_seed, jobs in (("0", 1), ("1", 1), ("4242", 2)):
        folder = tmp_path / hash_seed
        python(
            "-m",
            "game",
            "sim",
            name,
            "--games",
            3,
            "--jobs",
            jobs,
            "--record",
            folder,
            PYTHONHASHSEED=hash_seed,
        )
        hashes.append(
            [json.loads(path.read_bytes().splitlines()[-1])["hash"] for path in sorted(folder.iterdir())]
        )
    assert len(hashes[0]) == 3
    assert hashes[0] == hashes[1] == hashes[2]


def test_a_replay_loads_neither_pygame_nor_pytmx(record):
    result = python("-X", "importtime", "-m", "game", "replay", record, "--verify", "--log")
    assert result.returncode == 0
    assert "game.records" in result.stderr
    assert not re.search("pygame|pytmx", result.stderr)


def test_the_log_shows_each_shot_with_its_roll_and_modifiers(record):
    log = run("replay", record, "--log").stdout
    lines = map(json.loads, record.read_bytes().splitlines()[1:])
    shots = [event for line in lines for event in line["events"] if event["type"] == "shot"]
    told = [
        line
        for line in log.splitlines()
        if re.search(" fires (a burst |full auto )?at (?!the scenery)", line)
    ]
    assert len(told) == len(shots) > 0
    for shot, line in zip(shots, told, strict=True):
        assert f"d{shot['die']} rolls {shot['roll']}" in line
        assert f"needs {shot['needed']}" in line
        assert all(f"{each['value']:+d} {each['reason']}" in line for each in shot["modifiers"])
    assert json.loads(run("replay", record, "--log", "--json").stdout)["log"] == log.splitlines()[:-1]


def test_a_divergence_is_exit_1_and_the_other_records_are_still_checked(record):
    edited = record.with_name("edited.jsonl")
    edited.write_bytes(record.read_bytes().replace(b'"seed":4', b'"seed":5'))
    result = run("replay", edited, record, "--verify", "--json")
    assert result.exit_code == 1
    assert "edited.jsonl diverges at line 2" in result.stderr
    assert [json.loads(line)["ended"] for line in result.stdout.splitlines()] == [False, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sim higway", "no such file or scenario; did you mean 'highway'"),
        ("sim nowhere/gone.tmx", "gone.tmx: no such file"),
        ("sim .", "holds no map"),
        ("sim alley --bots clever", "there is no bot 'clever'"),
        ("sim alley --bots random,random,random", "one for each of runners, gangers"),
        ("sim alley --games 0", "--games"),
        ("sim alley --games 1 --record broken.jsonl", "broken.jsonl: cannot write the record"),
        ("replay gone.jsonl", "gone.jsonl: No such file"),
        ("replay broken.jsonl --verify", "broken.jsonl, line 1"),
        ("replay broken.jsonl --until 2.7", "--until: give a turn and a phase"),
        ("replay broken.jsonl broken.jsonl --watch", "take one file"),
        ("play gone.tmx", "gone.tmx: no such file"),
        ("play broken.jsonl", "broken.jsonl, line 1"),
        ("play broken.jsonl --seed 1", "a record has its own seed"),
        ("play alley --bot runers", "did you mean 'runners'"),
        ("play alley --size big", "--size: give WxH"),
    ],
)
def test_bad_input_is_exit_2_with_a_reason_and_writes_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("broken.jsonl").write_text("{broken", "utf-8")
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("broken.jsonl", "{broken")]


@pytest.mark.skipif(sys.platform != "linux" or Path("/dev/dri").exists(), reason="SDL may find a screen here")
@pytest.mark.parametrize("arguments", [[], ["play", "alley"]])
def test_with_no_display_the_headless_commands_are_named(home, arguments):
    blind = dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"])
    result = python("-m", "game", *arguments, **blind)
    assert (result.returncode, result.stdout) == (2, "")
    assert re.search(
        "no display.*blacktop list, blacktop odds, blacktop sim NAME, blacktop replay RECORD", result.stderr
    )
    assert not home.exists()


def test_the_example_in_the_docs_runs(tmp_path, monkeypatch, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert re.fullmatch(r"(runners|gangers|None) None\n", capsys.readouterr().out)
