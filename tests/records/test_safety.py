"""Formats, two writers, limits and the files round a record."""

import json
import os
import sys
import threading
import time
from importlib.metadata import version

import pytest
from filelock import lock_descriptor

from game import files
from game.errors import BlacktopError
from game.records import Recorder, read_record, verify
from game.records.folders import newest_first, save_as
from tests.fuzz import chained
from tests.records.released import stored
from tests.records.test_records import begin, lines_of, play, rewrite


@pytest.fixture
def path(tmp_path):
    return Recorder(play(begin(), 6), tmp_path / "games", "game").save()


def resumed(path, commands, **more):
    record = read_record(path)
    recorder = Recorder.carry_on(record, record.open(), path.parent, **more)
    play(recorder.match, commands)
    return recorder


def test_the_header_and_a_divergence_name_the_release(path, tmp_path):
    header = lines_of(path)[0]
    assert (header["release"], header["rules"]) == (version("blacktop"), header["scenario"]["rules"])
    for each, release in ((path, version("blacktop")), (stored("1.0", "alley-veteran-1", tmp_path), "1.0")):
        lines = lines_of(each)
        lines[3]["rolls"] += 1
        rewrite(each, lines)
        found = verify(read_record(each))
        assert (found.release, str(found).endswith(f"Blacktop {release}")) == (release, True)


def test_a_format_1_record_keeps_its_header_in_copies_and_saves(tmp_path):
    old = stored("1.0", "alley-ganger-2-unfinished", tmp_path)
    before, recorder = old.read_bytes(), resumed(old, 2, in_a_copy=True)
    for copy in (recorder.save(), save_as(recorder, "Mine")):
        assert (copy != old, copy.read_bytes().startswith(before), verify(read_record(copy))) == (
            True,
            True,
            None,
        )


def test_a_difference_in_who_is_asked_says_so(path):
    lines = lines_of(path)
    asked = lines[1]["events"][-1]
    true = asked["unit"]
    asked |= {"unit": "c", "side": "blue", "decision": "act"}
    rewrite(path, chained(lines))
    assert (
        f"who is asked: the record asks 'c' of the blue to act, and the rules ask '{true}'"
        in verify(read_record(path)).cause
    )


def test_a_writer_that_finds_the_record_locked_goes_on_in_a_copy(path):
    before, recorder = path.read_bytes(), resumed(path, 1)
    with path.open("r+b") as other:
        lock_descriptor(other.fileno())
        copy = recorder.save()
    assert (path.read_bytes(), len(read_record(copy).lines)) == (before, 8)
    assert sorted(each.name for each in path.parent.iterdir()) == ["game-2.jsonl", "game.jsonl"]


def test_two_writers_at_one_instant_each_keep_their_game(path):
    start = path.read_bytes()

    def save(recorder, barrier):
        barrier.wait()
        recorder.save()

    for _ in range(10):
        path.write_bytes(start)
        recorders, barrier = [resumed(path, 1), resumed(path, 2)], threading.Barrier(2)
        threads = [threading.Thread(target=save, args=(each, barrier)) for each in recorders]
        for step in (threading.Thread.start, threading.Thread.join):
            for thread in threads:
                step(thread)
        assert [read_record(each.path).open().commands for each in recorders] == [7, 8]


def test_a_line_as_long_as_the_torn_one_is_not_written_over(path):
    whole = resumed(path, 1).contents()
    path.write_bytes(path.read_bytes().ljust(len(whole), b"\0"))
    first, second = resumed(path, 1), resumed(path, 2)
    assert (first.save(), second.save() == path, path.read_bytes()) == (path, False, whole)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no tzset")
def test_saves_are_in_order_when_the_clocks_go_back_and_litter_is_left_out(tmp_path, monkeypatch):
    change = 1_792_890_000  # 25 October 2026, 01:00 UTC, when 03:00 becomes 02:00 in central Europe
    for name, when in (("earlier", change - 600), ("later", change + 600), ("._later", change)):
        (tmp_path / f"{name}.jsonl").touch()
        os.utime(tmp_path / f"{name}.jsonl", (when, when))
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        found = newest_first(tmp_path)
    time.tzset()
    assert [(path.stem, f"{when:%H:%M}") for path, when in found.items()] == [
        ("later", "02:10"),
        ("earlier", "02:50"),
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are Unix's")
def test_writing_over_a_link_changes_its_target_and_keeps_the_mode(tmp_path):
    target, link = tmp_path / "real", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    files.write_over(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda *arguments: asked.append(arguments))
    files.force_to_disk(7)
    assert asked == [(7, 51)]


@pytest.mark.parametrize("name", ["เกมที่หนึ่ง", "मेरी बाज़ी", "விளையாட்டு"])
def test_vowel_marks_stay_in_a_files_name(name):
    assert files.file_name(name) == name


def wall(*points):
    return {"material": "brick_wall", "height": "full", "shape": {"points": points}}


@pytest.mark.parametrize(
    "forge",
    [
        lambda scenario: scenario["units"].extend(scenario["units"] * 2000),
        lambda scenario: scenario["board"].update(tile=[10**12, 200]),
        lambda scenario: scenario["catalogue"]["figures"].update(unaimed=10**400),
        lambda scenario: scenario["board"].update(obstacles=[wall([0, 0], [10**7, 0], [10**7, 10**7])]),
    ],
)
def test_a_forged_header_is_refused_by_its_limit(path, forge):
    lines = lines_of(path)
    forge(lines[0]["scenario"])
    rewrite(path, chained(lines))
    with pytest.raises(BlacktopError, match=r"line 1: .*over the limit"):
        read_record(path)


@pytest.mark.parametrize(("piece", "times"), [(b"{}\n", 300_001), (b"{},", 2_000_001), (b"[", 8_000_001)])
def test_too_many_lines_or_objects_are_refused(path, piece, times):
    path.write_bytes(path.read_bytes() + piece * times + b"\n")
    with pytest.raises(BlacktopError, match="over the limit"):
        read_record(path)


def test_a_number_that_would_overflow_in_an_event_is_refused(path):
    lines = lines_of(path)
    lines[1]["events"][1]["rolled"]["roll"] = 10**400
    rewrite(path, chained(lines))
    with pytest.raises(BlacktopError, match="line 2: a number in 'roll' is over the limit"):
        read_record(path)


def test_brackets_in_a_text_do_not_count_as_depth(path):
    lines = lines_of(path)
    lines[0]["scenario"]["title"] = title = '\\"' + "[" * 50 + "\\"
    path.write_text("".join(json.dumps(line) + "\n" for line in chained(lines)))
    assert read_record(path).header.scenario.title == title
