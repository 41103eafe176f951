"""The long checks of records, which are too slow for CI. docs/performance.md has their results."""

import os
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
from msgspec.structs import replace

from game.bots import BOTS, play_out
from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine.core.options import default_command
from game.records import Recorder, read_record, verify

scenario_called = cache(load_scenario)


@click.group()
def main() -> None:
    """Each exits with an error if its check fails."""


@main.command(hidden=True)
@click.argument("name")
def player(name: str) -> None:
    """Plays as the window does, saying how far it has got after each command, until it is killed."""
    from game.ui.session.game_session import GameSession

    session = (
        GameSession.resume(Path(name), ["all"])
        if name.endswith(".jsonl")
        else GameSession.begin(name, None, ["all"])
    )
    session.open_record()
    while True:
        if session.recorder.path:
            print(session.match.commands, session.recorder.hash, session.recorder.path, flush=True)
        if not session.match.pending:
            session = session.rematch()
            session.open_record()
        else:
            session.play(BOTS["random"](session.match.seed).choose(session.match))


def kill_and_resume(times: int, home: Path) -> int:
    """Returns how many kills came between a command's reaching the disk and its being reported."""
    chance, name, ahead = Random(1), "alley", 0
    for _ in range(times):
        command = [sys.executable, __file__, "player", name]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"BLACKTOP_HOME": str(home)}
        ) as child:
            assert child.stdout
            said = [child.stdout.readline()]
            time.sleep(chance.uniform(0, 0.12))
            child.kill()
            said += [line for line in child.stdout if line.endswith("\n")]
        count, digest, path = said[-1].strip().split(" ", 2)
        record = read_record(path)
        assert record.lines[int(count)].hash == digest, f"{path} has lost a command"
        assert verify(record) is None
        ahead += len(record.lines) > int(count) + 1
        name = path if record.open().pending else chance.choice([*shipped_maps()])
    for each in (home / "records").glob("*.jsonl"):
        assert verify(read_record(each)) is None
    return ahead


@main.command()
@click.option("--times", default=200)
def kills(times: int) -> None:
    """Kill a game at random moments, and resume it each time."""
    with TemporaryDirectory() as home:
        ahead = kill_and_resume(times, Path(home))
    print(f"{times} kills lost no command; {ahead} fell between a write and its report")


def verifies(seed: int) -> bool:
    names = sorted({*shipped_maps()} - {"gridlock"})  # one game of which takes as long as thirty others
    match = Match.start(scenario_called("gridlock" if seed % 100 == 99 else names[seed % len(names)]), seed)
    for _ in play_out(match, dict.fromkeys(match.scenario.sides, BOTS["random"](seed))):
        pass
    with TemporaryDirectory() as folder:
        return verify(read_record(Recorder(match, Path(folder), "game").save()), heavy=seed < 50) is None


@main.command()
@click.option("--count", default=1000)
def games(count: int) -> None:
    """Verify random games of every scenario, the first 50 with reloads."""
    with ProcessPoolExecutor() as pool:
        failed = [seed for seed, fine in enumerate(pool.map(verifies, range(count))) if not fine]
    if failed:
        raise SystemExit(f"seeds {failed} diverge")
    print(f"{count} games verify, {min(50, count)} of them with reloads")


@main.command()
def scale() -> None:
    """Time and memory for a record of the usual length, and for one ten times as long."""
    figures = []
    for commands in (250, 2500):
        match = Match.start(replace(load_scenario("alley"), turn_limit=1000), 1)
        while match.pending and match.commands < commands:
            match.play(default_command(match.pending))
        with TemporaryDirectory() as folder:
            path = Recorder(match, Path(folder), "long").save()
            seconds = []
            for _ in range(3):
                began = time.perf_counter()
                verify(read_record(path))
                seconds.append(time.perf_counter() - began)
            tracemalloc.start()
            verify(read_record(path))
            figures.append((min(seconds), tracemalloc.get_traced_memory()[1] / 2**20))
            tracemalloc.stop()
        print(f"{match.commands} commands: {figures[-1][0]:.2f} s, {figures[-1][1]:.1f} MB")
    print(
        "ten times the length: {:.1f} times the time, {:.1f} times the memory".format(
            *(b / a for a, b in zip(*figures, strict=True))
        )
    )


if __name__ == "__main__":
    main()
