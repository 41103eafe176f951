"""Measure the engine beside python-chess and release 1.0. docs/performance.md has the results.

python-chess is GPL, and is needed only here: pip install ".[bench]"
"""

import compileall
import io
import math
import os
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from game.board.geometry import CM
from game.board.shapes import box
from game.board.terrain import Board, Obstacle
from game.bots import BOTS, Seat, play_out
from game.collector import collect_rarely
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine.commands import PassPhase, PassTurn
from game.engine.core.options import default_command
from game.engine.scenario.model import Placement, Scenario
from game.records import Recorder

_ROOT = Path(__file__).resolve().parent.parent
_RELEASE = "b3c3b15762c7e3c0006235127a87b405e503be9e"
_ROUNDS = 5  # the contenders take turns, so that a busy moment slows them alike
_BLOCK = 64 * CM
_CROWD = ("ganger", "agent", "enforcer", "razor", "bike")


def chess_moves() -> Iterator[None]:
    import chess

    chance = Random(1)
    while True:
        board = chess.Board()
        while board.ply() < 200 and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
            yield


def decisions(scenario: Scenario) -> Iterator[None]:
    for seed in range(10**6):
        match, bot = Match.start(scenario, seed), BOTS["random"](seed)
        while match.pending:
            match.play(bot.choose(match))
            yield


def rates(players: dict[str, Iterator[None]], seconds: float) -> dict[str, float]:
    """Steps a second of processor time."""
    steps, spent = dict.fromkeys(players, 0), dict.fromkeys(players, 0.0)
    for _ in range(_ROUNDS):
        for name, player in players.items():
            began = time.process_time()
            while time.process_time() - began < seconds / _ROUNDS:
                for _ in range(10):
                    next(player)
                steps[name] += 10
            spent[name] += time.process_time() - began
    return {name: steps[name] / spent[name] for name in players}


def crowd(units: int) -> Scenario:
    """Blocks of 64 cm square, each with a building, some cover and five units of each side."""
    blocks = units // 10
    across, obstacles, placed = math.ceil(math.sqrt(blocks)), [], []
    across = next(each for each in range(across, blocks + 1) if blocks % each == 0)
    for number in range(blocks):
        x, y = number % across * _BLOCK, number // across * _BLOCK
        obstacles.append(
            Obstacle("brick_wall", "full", box((x + 32 * CM, y + 50 * CM), 0, 40 * CM, 16 * CM), roof=True)
        )
        obstacles += [
            Obstacle("concrete_block", "low", box((x + at * CM, y + 20 * CM), 6, 6 * CM, CM))
            for at in (22, 42)
        ]
        for side, left, heading in (("red", 14, 0), ("blue", 50, 12)):
            for row, profile in enumerate(_CROWD):
                key = f"{side}-{number}-{row}"
                placed.append(
                    Placement(key, key, side, profile, (x + left * CM, y + (6 + 7 * row) * CM), heading)
                )
    board = Board((2 * CM, 2 * CM), ("r" * (32 * across),) * (32 * blocks // across), tuple(obstacles))
    return Scenario("crowd", "Crowd", ("red", "blue"), 2, board, tuple(placed), shipped_catalogue()).trimmed()


def engine() -> None:
    found = rates(
        {
            "python-chess": chess_moves(),
            **{name: decisions(load_scenario(name, rules="1.0")) for name in ("highway", "alley")},
        },
        5,
    )
    for name, rate in found.items():
        print(f"{name}: {rate:,.0f} decisions a second, {rate / found['python-chess']:.3f} x python-chess")


def crowds() -> None:
    """Whole games, set-up included, since early decisions cost more than late ones."""
    costs = {}
    for units, games in ((10, 60), (100, 6), (1000, 1)):
        scenario, count, began = crowd(units), 0, time.process_time()
        for seed in range(games):
            match = Match.start(scenario, seed)
            while match.pending:  # a pass would skip a hundred times as much on the largest table
                command = BOTS["random"](seed + match.commands).choose(match)
                match.play(
                    default_command(match.pending) if isinstance(command, PassTurn | PassPhase) else command
                )
            count += match.commands
        costs[units] = (time.process_time() - began) / count
        print(f"{units} units: {costs[units] * 1000:.2f} ms, {costs[units] / costs[10]:.1f} x that at 10")


def veterans() -> None:
    """Whole games of 1.0's scenarios but the largest, start-up included, beside that release."""
    names = sorted({*shipped_maps("1.0")} - {"gridlock"})
    with TemporaryDirectory() as folder:
        archive = subprocess.run(
            ["git", "archive", _RELEASE], cwd=_ROOT, check=True, capture_output=True
        ).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        contenders = {
            "release 1.0": (Path(folder), []),
            "1.0": (_ROOT, ["--rules", "1.0"]),
            "standard": (_ROOT, []),
        }
        for root, _ in contenders.values():  # as installing does
            compileall.compile_dir(root / "game", quiet=1)
        spent = dict.fromkeys(contenders, 0.0)
        for name in names:
            for who, (root, rules) in contenders.items():
                spent[who] += _sim(root, name, "--games", "4", *rules)[0]
    for who, seconds in spent.items():
        ratio = spent["release 1.0"] / seconds
        print(f"{who}: {seconds / (4 * len(names)):.2f} s a game, {ratio:.1f} x as fast")


def jobs() -> None:
    one, two = (_sim(_ROOT, "highway", "--games", "60", "--jobs", count)[1] for count in "12")
    print(f"one job {one:.1f} s, two {two:.1f} s: {one / two:.2f} x as fast")


def _sim(root: Path, *arguments: str) -> tuple[float, float]:
    """The processor's seconds and the clock's for some veterans' games, by the code in a folder."""
    before, began = os.times(), time.perf_counter()
    command = [sys.executable, "-m", "game", "sim", *arguments, "--bots", "veteran"]
    subprocess.run(
        command, cwd=root, env={**os.environ, "PYTHONPATH": str(root)}, check=True, capture_output=True
    )
    return os.times().children_user - before.children_user, time.perf_counter() - began


def bots() -> None:
    for name in ("ganger", "veteran"):
        times = []
        for scenario in map(load_scenario, shipped_maps()):
            match, bot = Match.start(scenario, 1), BOTS[name](1)
            while match.pending:
                began = time.perf_counter()
                command = bot.choose(Seat(match))
                times.append(time.perf_counter() - began)
                match.play(command)
        print(f"{name}: median {median(times) * 1000:.1f} ms a choice, slowest {max(times) * 1000:.0f} ms")


def replay() -> None:
    match = Match.start(load_scenario("highway"), 1)
    for _ in play_out(match, dict.fromkeys(match.scenario.sides, BOTS["veteran"](1))):
        pass
    with TemporaryDirectory() as folder:
        command, times = (
            [
                sys.executable,
                "-m",
                "game",
                "replay",
                "--verify",
                str(Recorder(match, Path(folder), "usual").save()),
            ],
            [],
        )
        for _ in range(_ROUNDS):
            began = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            times.append(time.perf_counter() - began)
    print(f"verifying {match.commands} commands, start-up included: {median(times):.2f} s")


PARTS: dict[str, Callable[[], None]] = {
    each.__name__: each for each in (engine, crowds, veterans, jobs, bots, replay)
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS]))
def main(parts: tuple[str, ...]) -> None:
    collect_rarely()  # as the command does
    with TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "BLACKTOP_HOME": home}
        for name in parts or PARTS:
            print(f"\n{name}")
            PARTS[name]()


if __name__ == "__main__":
    main()
