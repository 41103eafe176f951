import json
import os
from io import FileIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.bots.random_bot import RandomBot
from game.engine import Match
from game.engine.events import Moved
from game.engine.match import Step
from game.errors import BlacktopError
from game.records import Recorder, read_record, verify
from game.records import lines as lines_module
from game.records.folders import save_as, save_called
from game.records.reading import Record
from tests.fuzz import chained, slots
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


def rewrite(path, lines, **style):
    path.write_text("".join(json.dumps(line, **style) + "\n" for line in lines), encoding="utf-8")


def test_the_format_is_as_documented(path):
    header, *steps = lines = lines_of(path)
    assert (header["format"], header["seed"], len(steps)) == (2, 5, 21)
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
    "command": (lambda lines: lines[4].update(command={"type": "reload", "unit": "c"}), 5),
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
        (lambda data: data[:-30] + b"\n", "line 22: not a line of a record"),
        (lambda data: data + b"rubbish", "line 23: not a line of a record"),
        (lambda data: data + b'{"a":' * 33 + b"1" + b"}" * 33, "line 23: .* nested more than 32 deep"),
        (lambda data: data + b"rubbish\n", "line 23: not a line of a record"),
        (lambda data: data.replace(b'"format":2', b'"format":3'), "needs a newer Blacktop"),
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


def test_a_torn_last_line_is_named_and_play_goes_on_from_the_line_before(path, tmp_path):
    whole = path.read_bytes()
    last = len(whole.splitlines(True)[-1])
    for kept in (1, 2, 30, last - 2):
        path.write_bytes(whole[: len(whole) - last + kept])
        record = read_record(path)
        resumed = record.open()
        assert (record.torn_line, resumed.commands, verify(record)) == (22, 19, None)
        recorder = Recorder.carry_on(record, resumed, tmp_path)
        play(resumed, 1)
        assert (recorder.save(), path.read_bytes()) == (path, whole)


def test_each_command_is_forced_to_the_disk(match, tmp_path, monkeypatch):
    recorder, synced = Recorder(match, tmp_path, "game"), []
    path = recorder.save()
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.fstat(handle).st_size))
    play(match, 1)
    recorder.save()
    assert synced == [path.stat().st_size]


def test_a_full_disk_leaves_no_stub_of_a_new_record_and_does_not_harm_a_save(match, home, monkeypatch):
    recorder = Recorder(match, home / "records", "game")
    saved = save_as(recorder, "Mine")
    before = saved.read_bytes()
    play(match, 1)

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    for attempt in (recorder.save, lambda: save_as(recorder, "Mine", over=saved)):
        with pytest.raises(BlacktopError, match="No space left"):
            attempt()
    assert {path: path.read_bytes() for path in home.rglob("*.*")} == {saved: before}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("Zoë's game", "Zoë's game"), ("../up", "___up"), ("a:b?", "a_b_"), ("CON", "CON_"), ("  ", "_")],
)
def test_any_name_makes_a_save_inside_the_folder(match, home, typed, kept):
    path = save_as(Recorder(match, home, "game"), typed)
    assert path == home / "saves" / f"{kept}.jsonl" == save_called(typed.upper())


def test_a_divergence_names_the_unit_the_command_and_both_values(path):
    lines = lines_of(path)
    number, line = next((n, each) for n, each in enumerate(lines) if "moved" in str(each.get("events")))
    place, moved = next((n, each) for n, each in enumerate(line["events"]) if each["type"] == "moved")
    true = dict(moved)
    moved["distance"] += 1
    rewrite(path, chained(lines))
    found = verify(read_record(path))
    assert (found.line, found.turn, found.phase, found.unit) == (number + 1, 1, 1, line["command"]["unit"])
    assert (found.command, found.expected, found.actual) == (line["command"], moved, true)
    assert f"events[{place}].distance: {true['distance'] + 1} against {true['distance']}" in str(found)


def test_an_edit_to_any_one_value_of_a_line_is_caught(path):
    original = lines_of(path)[:6]
    for number in range(1, len(original)):
        for place in range(len(slots(original[number]))):
            lines = [original[0], *json.loads(json.dumps(original[1:]))]
            holder, key = slots(lines[number])[place]
            if type(holder[key]) in (int, bool):
                holder[key] = (not holder[key]) if type(holder[key]) is bool else holder[key] - 1
                rewrite(path, lines)
                assert verify(read_record(path)).line == number + 1


def test_an_unknown_unit_is_bad_input_whether_verifying_or_opening(path):
    lines = lines_of(path)
    lines[4]["command"] = {"type": "wait", "unit": "cra"}
    rewrite(path, lines)
    for use in (verify, Record.open):
        with pytest.raises(BlacktopError, match="line 5: there is no unit 'cra'; did you mean 'car'"):
            use(read_record(path))


def test_only_a_heavy_check_finds_what_saving_loses(path, monkeypatch):
    """As if a field had been left out of what is written."""
    really = lines_module.encode

    def forgetful(line, previous):
        if isinstance(line, Step):
            events = (replace(e, distance=0) if isinstance(e, Moved) else e for e in line.events)
            line = replace(line, events=tuple(events))
        return really(line, previous)

    assert verify(read_record(path), heavy=True) is None
    monkeypatch.setattr("game.records.writing.encode", forgetful)
    assert verify(read_record(path)) is None
    assert "reloading changes the game's characters" in verify(read_record(path), heavy=True).cause


def test_a_record_over_the_limit_is_not_read(path, monkeypatch):
    monkeypatch.setattr("game.records.limits.MOST_MEGABYTES", 1)
    path.write_bytes(path.read_bytes() + b"\n" * 2**20)
    with pytest.raises(BlacktopError, match="over the limit of 1 MB"):
        read_record(path)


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
    before = recorder.save().read_bytes()

    class FillingUp(FileIO):
        def write(self, data):
            super().write(data[:6])
            raise OSError(28, "No space left on device")

    def half_write(path, mode, buffering):
        return FillingUp(path, mode)

    play(match, 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", half_write)
        with pytest.raises(BlacktopError, match=r"game\.jsonl: cannot write the record: No space"):
            recorder.save()
    assert recorder.path.read_bytes() == before
    play(match, 1)
    assert read_record(recorder.save()).open().state == match.state
