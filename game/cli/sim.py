"""`blacktop sim`"""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import click

from game.bots import BOTS, play_out
from game.cli.options import sequence_option
from game.engine.events import Ended
from game.engine.match import MAX_SEED, Match
from game.engine.scenario import Scenario, TurnSequence
from game.errors import BlacktopError, suggest
from game.records import Recorder

_Result = tuple[Ended, int]  # and the number of decisions


@click.command()
@click.argument("name", metavar="NAME|MAP")
@click.option("--games", type=click.IntRange(1), default=10, show_default=True, help="How many to play.")
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    default=1,
    help="The first game's seed (default 1); each next game's is one more.",
)
@click.option(
    "--bots", default="random", metavar="A,B", help="In the order of the sides; one name serves all."
)
@click.option(
    "--jobs", type=click.IntRange(1, 60), default=1, help="Processes to use. The results are the same."
)
@click.option(
    "--record", type=click.Path(path_type=Path), metavar="DIR", help="Keep a record of each game here."
)
@sequence_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def sim(
    name: str,
    games: int,
    seed: int,
    bots: str,
    jobs: int,
    record: Path | None,
    sequence: TurnSequence | None,
    as_json: bool,
) -> None:
    """Let bots play a scenario, with no window."""
    from rich.console import Console
    from rich.progress import track

    from game.content import load_scenario

    scenario = load_scenario(name, sequence)
    play = partial(_play, scenario, _line_up(bots, scenario.sides), record)
    console, began = Console(stderr=True), time.perf_counter()
    playing = _play_all(play, range(seed, seed + games), jobs)
    results = list(
        track(playing, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
    )
    winners = [ended.winner for ended, _ in results]
    wins = {side: winners.count(side) for side in scenario.sides}
    summary = {
        "games": games,
        "wins": wins,
        "draws": winners.count(None),
        "median_turns": median(ended.turn for ended, _ in results),
        "decisions": sum(decisions for _, decisions in results),
        "seconds": round(time.perf_counter() - began, 3),
    }
    if as_json:
        click.echo(json.dumps(summary))
        return
    for side, count in wins.items():
        click.echo(f"{side} won {count} of {games} ({count / games:.0%})")
    click.echo(
        "{draws} drawn; median {median_turns} turns; {decisions} decisions in {seconds} s".format(**summary)
    )


def _line_up(bots: str, sides: tuple[str, ...]) -> dict[str, str]:
    names = [name.strip().casefold() for name in bots.split(",")]
    for name in names:
        if name not in BOTS:
            raise BlacktopError(f"--bots: there is no bot '{name}'; {suggest(name, BOTS)}")
    if len(names) not in (1, len(sides)):
        raise BlacktopError(f"--bots: give one name, or one for each of {', '.join(sides)}")
    return dict(zip(sides, names * len(sides), strict=False))


def _play_all(play: "partial[_Result]", seeds: range, jobs: int) -> Iterator[_Result]:
    if jobs == 1:
        yield from map(play, seeds)
        return
    # Spawned everywhere, as Windows must, so that every platform runs the same code.
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        yield from pool.map(play, seeds)


def _play(scenario: Scenario, bots: dict[str, str], folder: Path | None, seed: int) -> _Result:
    match = Match.start(scenario, seed)
    recorder = Recorder(match, folder, f"{scenario.name}-{seed}") if folder else None
    # Command by command: a game that is killed, or that breaks the engine, is the one a tester most wants.
    for _ in play_out(match, {side: BOTS[name](seed) for side, name in bots.items()}):
        if recorder:
            recorder.save(sync=bool(match.ended))
    assert match.ended
    return match.ended, match.commands
