"""A season's folder: kills, two writers, forgeries and bad files; and the commands."""

import json
import shutil
from functools import reduce
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.content.crews.editing import joined
from game.content.own_maps import maps_folder
from game.content.shipped import shipped_maps
from game.errors import BlacktopError
from game.records import read_record
from game.season.facts import Benched, Settled, Shopped
from game.season.folder import SeasonFolder
from game.season.games import begin, faults_in, resume
from game.season.progress import after, opening
from tests import fuzz
from tests.cli.test_commands import run
from tests.season.league import chained, concede, header, person, pick

SMALL = {"rounds": 1, "first_limit": 71_000, "limit_rise": 0}


@pytest.fixture
def folder(tmp_path):
    """One game has been played, and the Reds have hired Di."""
    folder = SeasonFolder.create(tmp_path / "Zoë's season", header())
    concede(folder)
    folder.add(Settled("Reds"), Settled("Blues"))
    folder.add(Shopped("Reds", joined(folder.season.teams["Reds"].crew, person("Di"))))
    return folder


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A bots' season of two short games."""
    usual = header(bots=True, **SMALL)
    jobs = tuple(replace(job, scenario=replace(job.scenario, turn_limit=1)) for job in usual.jobs)
    folder = SeasonFolder.create(tmp_path_factory.mktemp("season"), replace(usual, jobs=jobs))
    played = run("season", "play", folder.path)
    assert (played.exit_code, played.stderr.count("The Lot"), "Champion" in played.stdout) == (0, 2, True)
    return SeasonFolder(folder.path)


def cuts(data, first):
    """At, just before and just after the end of each line, and in its middle."""
    ends = [place + 1 for place, byte in enumerate(data) if byte == 10][first - 1 :]
    inside = [(a + 1, (a + b) // 2, b - 1) for a, b in pairwise(ends)]
    return sorted({*ends, *(place for each in inside for place in each)})


def forge(folder, change):
    """Changes the lines, and gives them true hashes."""
    lines = [json.loads(line) for line in folder.file.read_bytes().splitlines()]
    change(lines)
    folder.file.write_text("".join(json.dumps(line) + "\n" for line in chained(lines)))


def test_facts_cut_at_any_point_keep_every_whole_line(finished, tmp_path):
    data, copy = finished.file.read_bytes(), tmp_path / "season.facts"
    for cut in cuts(data, 1):
        copy.write_bytes(data[:cut])
        kept = data[: cut + 1].count(b"\n") - 1
        folder = SeasonFolder(tmp_path)
        assert folder.season == reduce(after, finished.facts[:kept], opening(finished.season.header))
        folder.add(*finished.facts[kept:])
        assert copy.read_bytes().rstrip() == data.rstrip()


def test_a_season_that_is_killed_after_any_fact_plays_on_to_the_same_end(finished, tmp_path):
    lines = finished.file.read_bytes().splitlines(True)
    shutil.copytree(finished.games, tmp_path / "games")
    for kept in range(1, len(lines), 2):
        (tmp_path / "season.facts").write_bytes(b"".join(lines[:kept]) + lines[kept][:9])
        assert run("season", "play", tmp_path).exit_code == 0
        assert (tmp_path / "season.facts").read_bytes() == b"".join(lines)


def test_a_record_cut_at_any_point_keeps_every_whole_command(finished, tmp_path):
    lines, record = finished.file.read_bytes().splitlines(True), finished.games / "round-1-game-1.jsonl"
    began = next(number for number, line in enumerate(lines) if b'"fact":"began"' in line)
    (tmp_path / "season.facts").write_bytes(b"".join(lines[: began + 1]))
    folder, data = SeasonFolder(tmp_path), record.read_bytes()
    folder.games.mkdir()
    for cut in cuts(data, 2)[:40]:
        (folder.games / record.name).write_bytes(data[:cut])
        assert resume(folder).match.commands == data[: cut + 1].count(b"\n") - 2
    (folder.games / record.name).write_bytes(data[: cuts(data, 3)[2]])  # in the middle of the second command
    assert run("season", "play", tmp_path).exit_code == 0
    assert (folder.games / record.name).read_bytes() == data


@pytest.mark.parametrize("left", [None, b"", b'{"format":2,"se'])
def test_a_game_whose_record_was_never_written_begins_again(folder, left):
    folder.add(pick(folder.season))
    path = begin(folder).recorder.path
    path.unlink() if left is None else path.write_bytes(left)
    concede(SeasonFolder(folder.path))
    assert list(faults_in(SeasonFolder(folder.path))) == []


def test_the_second_of_two_writers_is_refused_and_catches_up(folder):
    other = SeasonFolder(folder.path)
    folder.add(Benched("Reds", ("Di",)))
    with pytest.raises(BlacktopError, match="another program"):
        other.add(Benched("Blues", ("Bo",)))
    other.add(Benched("Blues", ("Cy",)))
    assert [team.benched for team in SeasonFolder(folder.path).season.teams.values()] == [("Di",), ("Cy",)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_plays_on(folder, encoding):
    folder.file.write_bytes(folder.file.read_text("utf-8").replace("\n", "\r\n").rstrip().encode(encoding))
    SeasonFolder(folder.path).add(Benched("Reds", ("Di",)))
    assert SeasonFolder(folder.path).facts == [*folder.facts, Benched("Reds", ("Di",))]


def _other_winner(lines):
    lines[3]["winner"] = "Reds" if lines[3]["winner"] == "Blues" else "Blues"


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        (lambda lines: None, 0, "1 game and 6 facts verified"),
        (_other_winner, 1, "another game"),
        (lambda lines: lines[3]["reports"]["Reds"]["characters"][0].update(scored=True), 1, "another game"),
        (lambda lines: lines[3]["rolls"]["Reds"].update(Ann=6), 1, "line 4: those are not the rolls"),
        (lambda lines: lines[6]["roster"]["characters"][3].update(guns=["ronin"] * 3), 1, "cannot pay"),
        (lambda lines: lines[0]["entrants"][0]["crew"]["characters"][0].update(notes="x"), 0, "verified"),
        (lambda lines: lines[0]["shop"]["firearms"]["minami_10"].update(damage="9d6"), 1, "not the season's"),
        (lambda lines: lines[3].update(record="../other.jsonl"), 2, "line 4"),
        (lambda lines: lines[0].update(format=2), 2, "newer Blacktop"),
        (lambda lines: lines[1].update(fact="bribed"), 2, "season.facts, line 2"),
    ],
)
def test_verify_finds_a_forgery(folder, change, code, words):
    forge(folder, change)
    result = run("season", "verify", folder.path)
    assert (result.exit_code, words in result.output) == (code, True), result.output


def test_verify_finds_a_changed_line_and_a_cut_or_missing_record(folder):
    (record,) = folder.games.iterdir()
    record.write_bytes(b"".join(record.read_bytes().splitlines(True)[:2]))
    assert "stops before the end" in run("season", "verify", folder.path).stdout
    record.unlink()
    assert json.loads(run("season", "verify", folder.path, "--json").stdout)["ok"] is False
    folder.file.write_bytes(folder.file.read_bytes().replace(b'"Di"', b'"Do"'))
    assert "line 7: the hash does not match" in run("season", "verify", folder.path).stdout


def test_show_prints_the_standings_and_the_games(finished):
    shown = json.loads(run("season", "show", finished.path, "--json").stdout)
    assert (shown["round"], shown["ended"], shown["champion"]) == (2, True, shown["crews"][0]["name"])
    assert [*shown["crews"][0]] == ["name", "points", "money", "value"]
    for game in shown["games"]:
        record = read_record(game["record"])
        winner = record.open().ended.winner
        assert (game["scenario"], game["winner"]) == ("lot", winner and record.header.players[winner].name)


def test_new_takes_the_player_s_own_maps_and_needs_no_other_file_afterwards(tmp_path, monkeypatch):
    maps_folder().mkdir(parents=True)
    (maps_folder() / "broken.tmx").write_text("<map")
    lot = shipped_maps()["lot"]
    own = (
        lot.read_text("utf-8")
        .replace("The Lot", "My Yard")
        .replace('="../', f'="{lot.parents[1].as_posix()}/')
    )
    (maps_folder() / "yard.tmx").write_text(own, "utf-8")
    few = {name: shipped_maps()[name] for name in ("race", "gridlock")}
    monkeypatch.setattr("game.season.founding.shipped_maps", lambda rules: few)
    arguments = "season", "new", tmp_path / "a" / "b", "--crew", "black-flag", "--crew", "Black Flag"
    assert run(*arguments, "--bot", "black flag 2", "--seed", 5).exit_code == 0
    shutil.rmtree(maps_folder())
    folder = SeasonFolder(tmp_path / "a" / "b")
    assert [job.scenario.title for job in folder.season.header.jobs] == ["My Yard"]
    assert [team.is_bot for team in folder.season.teams.values()] == [False, True]
    concede(folder)
    assert run("season", "verify", folder.path).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["new", "{new}", "--crew", "arclight"], "2 to 4 crews"),
        (["new", "{new}", "--crew", "arclight", "--crew", "nobody"], "no such file or crew"),
        (["show", "{new}"], "no season here"),
    ],
)
def test_bad_input_is_refused_and_makes_no_folder(tmp_path, arguments, words):
    result = run("season", *(each.format(new=tmp_path / "new") for each in arguments))
    assert (result.exit_code, words in result.stderr, (tmp_path / "new").exists()) == (2, True, False)


def test_the_chase_is_a_job_with_its_road(tmp_path):
    folder = SeasonFolder.create(tmp_path, header(maps=("chase",)))
    concede(folder)
    assert read_record(next(folder.games.iterdir())).header.scenario.laid[1:]
    assert list(faults_in(SeasonFolder(tmp_path))) == []


def test_a_damaged_season_is_read_or_refused_by_name(tmp_path):
    assert 0 < sum(fuzz.try_one("season", tmp_path, seed) for seed in range(40)) < 40


def test_a_season_is_never_written_over(folder):
    with pytest.raises(BlacktopError, match="already"):
        SeasonFolder.create(folder.path, header(seed=2))
    assert SeasonFolder(folder.path).season == folder.season


def test_a_crew_over_the_first_limit_cannot_enter(tmp_path):
    with pytest.raises(BlacktopError, match=r"Reds costs \$71,000, and a season starts with \$70,000"):
        SeasonFolder.create(tmp_path, header(first_limit=70_000))
