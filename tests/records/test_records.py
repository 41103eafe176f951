import hashlib
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.bots.random_bot import RandomBot
from game.engine import Match
from game.errors import BlacktopError
from game.records import Recorder, read_record, verify
from game.records.report import Reporter
from tests.table import blue, red, scenario


def play(match, commands):
    for _ in range(commands):
        match.play(RandomBot(1).choose(match))
    return match


def begin():
    units = (
        red("zoë", "shave", 10),
        red("car", "gun_car", 60, mph=40),
        blue("b", "guard", 30),
        blue("c", "dummy", 300),
    )
    return Match.start(scenario(*units), seed=5)


@pytest.fixture
def match():
    return play(begin(), 20)


@pytest.fixture
def path(match, tmp_path):
    return Recorder(match, tmp_path / "mes jeux", "game").save()


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def chained(lines):
    """The lines with their hashes worked out from the documentation, by the standard library alone."""
    digest, done = "", []
    for number, line in enumerate(lines):
        bare = {key: value for key, value in line.items() if key != "hash"}
        canonical = json.dumps(bare, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        digest = hashlib.sha256((digest + canonical).encode()).hexdigest()
        done.append(bare | {"hash": digest} if number else bare)
    return done


def rewrite(path, lines, **style):
    path.write_text("".join(json.dumps(line, **style) + "\n" for line in lines), encoding="utf-8")


def test_the_format_is_as_documented(path):
    header, *steps = lines = lines_of(path)
    assert (header["format"], header["seed"], len(steps)) == (1, 5, 21)
    assert all(list(step) == ["command", "events", "rolls", "hash"] for step in steps)
    assert [step["command"] is None for step in steps] == [True] + [False] * 20
    assert lines == chained(lines)


def test_a_record_opens_to_the_same_game_and_verifies(match, path):
    record = read_record(path)
    assert record.open().state == match.state
    assert verify(record) is None


def test_carrying_on_gives_the_record_of_an_unbroken_game(path, tmp_path):
    record = read_record(path)
    resumed = record.open()
    recorder = Recorder.carry_on(record, resumed, tmp_path)
    play(resumed, 10)
    assert recorder.save() == path
    assert path.read_bytes() == Recorder(play(begin(), 30), tmp_path, "whole").save().read_bytes()


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.rstrip(),
        lambda data: data.decode().encode("utf-16"),
        lambda data: b"".join(
            json.dumps(json.loads(line), sort_keys=True).encode() + b"\n" for line in data.splitlines()
        ),
    ],
)
def test_a_record_saved_again_by_another_program_verifies_and_plays_on(path, tmp_path, resave):
    expected = read_record(path).hash
    path.write_bytes(resave(path.read_bytes()))
    record = read_record(path)
    assert (verify(record), record.hash) == (None, expected)
    resumed = record.open()
    recorder = Recorder.carry_on(record, resumed, tmp_path)
    play(resumed, 2)
    longer = read_record(recorder.save())
    assert (verify(longer), len(longer.lines)) == (None, 23)


EDITS = {
    "seed": (lambda lines: lines[0].update(seed=6), 2),
    "title": (lambda lines: lines[0]["scenario"].update(title="Other"), 2),
    "command": (lambda lines: lines[4].update(command={"type": "wait", "unit": "nobody"}), 5),
    "no command": (lambda lines: lines[4].update(command=None), 5),
    "roll": (lambda lines: lines[1]["events"][1]["rolled"].update(roll=99), 2),
    "rolls": (lambda lines: lines[6].update(rolls=999), 7),
    "hash": (lambda lines: lines[-1].update(hash="0" * 64), 22),
    "added field": (lambda lines: lines[3].update(note="hello"), 4),
    "removed line": (lambda lines: lines.pop(8), 9),
    "swapped lines": (lambda lines: lines.insert(8, lines.pop(9)), 9),
}


@pytest.mark.parametrize("edit", EDITS)
def test_any_edit_is_found_at_its_line(path, edit):
    change, line = EDITS[edit]
    lines = lines_of(path)
    change(lines)
    rewrite(path, lines)
    assert verify(read_record(path)).line == line
    with pytest.raises(BlacktopError, match=f"game.jsonl, line {line}: the hash does not match"):
        read_record(path).open()


def test_a_record_made_under_other_rules_opens_but_does_not_verify(path):
    lines = lines_of(path)
    lines[1]["events"][1]["rolled"]["modifiers"].append({"value": 1, "reason": "an old rule"})
    rewrite(path, chained(lines))
    assert read_record(path).open().commands == 20
    assert "an old rule" in verify(read_record(path)).cause


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "the file is empty"),
        (lambda data: b"\x89PNG\x00\xff\n" * 9, "line 1: not a line of a record"),
        (lambda data: b'{"hello": 1}\n', "line 1: not the header of a record"),
        (lambda data: b"[" * 100_000, "line 1: not a line of a record"),
        (lambda data: data[:500], "line 1: not a line of a record"),
        (lambda data: data.splitlines(True)[0], "stops after its header"),
        (lambda data: data[:-30], "line 22: the line is cut short"),
        (lambda data: data + b"rubbish\n", "line 23: not a line of a record"),
        (lambda data: data.replace(b'"format":1', b'"format":2'), "needs a newer Blacktop"),
        (
            lambda data: data.replace(b'"turn":1', b'"turn":"one"'),
            r"line 2: Expected `int`.*events\[0\]\.turn",
        ),
        (lambda data: data.replace(b'"hash"', b'"hush"'), "line 2: the line has no hash"),
    ],
)
def test_a_damaged_record_is_named_with_line_and_cause_and_left_alone(path, damage, message):
    data = damage(path.read_bytes())
    path.write_bytes(data)
    with pytest.raises(BlacktopError, match=rf"game\.jsonl.*{message}"):
        read_record(path)
    assert path.read_bytes() == data


def leaves(value, trail=()):
    if not isinstance(value, dict | list):
        return [trail]
    keys = value if isinstance(value, dict) else range(len(value))
    return [leaf for key in keys if key != "ground" for leaf in leaves(value[key], (*trail, key))]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10**6), st.sampled_from([None, -1, 0, 10**9, "", "car", "zoë", [], {}, 1.5]))
def test_a_forged_record_opens_or_is_refused_in_words(path, pick, value):
    lines = lines_of(path)
    trails = leaves(lines)
    *trail, last = trails[pick % len(trails)]
    holder = lines
    for key in trail:
        holder = holder[key]
    holder[last] = value
    forged = path.with_name("forged.jsonl")
    rewrite(forged, chained(lines))
    try:
        record = read_record(forged)
        verify(record)
        opened = record.open()
        told = list(Reporter(opened.scenario).tell(event for step in opened.steps for event in step.events))
    except BlacktopError as error:
        told = str(error).startswith(str(forged))
    assert told


def test_a_torn_record_carries_on_in_a_copy(path, tmp_path):
    torn = path.read_bytes()[:-30]
    path.write_bytes(torn)
    record = read_record(path, allow_torn=True)
    resumed = record.open()
    recorder = Recorder.carry_on(record, resumed, tmp_path)
    assert (record.torn_line, resumed.commands) == (22, 19)
    play(resumed, 3)
    assert verify(read_record(recorder.save())) is None
    assert path.read_bytes() == torn


def test_an_existing_file_is_never_replaced(path):
    before = path.read_bytes()
    assert Recorder(begin(), path.parent, "game").save().name == "game-2.jsonl"
    assert path.read_bytes() == before


def test_a_scenarios_name_cannot_lead_a_record_out_of_its_folder(match, tmp_path):
    assert Recorder(match, tmp_path / "records", "../elsewhere").save().parent == tmp_path / "records"


def test_two_windows_on_one_record_do_not_mix_their_games(path):
    recorders = [Recorder.carry_on(record := read_record(path), record.open(), path.parent) for _ in range(2)]
    for commands, recorder in enumerate(recorders, start=1):
        play(recorder.match, commands)
    records = [read_record(recorder.save()) for recorder in recorders]
    assert [(verify(record), len(record.lines)) for record in records] == [(None, 22), (None, 23)]


def test_after_a_full_disk_the_record_is_whole_and_catches_up(match, tmp_path, monkeypatch):
    recorder = Recorder(match, tmp_path, "game")
    before, really_open = recorder.save().read_bytes(), Path.open

    def half_write(path, mode):
        with really_open(path, mode) as file:
            file.write(b'{"comm')
        raise OSError(28, "No space left on device")

    play(match, 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", half_write)
        with pytest.raises(BlacktopError, match=r"game\.jsonl: cannot write the record: No space"):
            recorder.save()
    assert recorder.path.read_bytes() == before
    play(match, 1)
    assert read_record(recorder.save()).open().state == match.state
