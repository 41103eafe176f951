"""`blacktop sim`"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from os.path import isfile
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import click

from game.bots import BOTS, BotError, BotMaker, bot_name, bot_seed, find_bot, play_out
from game.bots.tactics import deployed_by
from game.cli.errors import FAILED, complain
from game.cli.options import catalogue_option, crew_option, parse_brought, rules_option, sequence_option
from game.cli.outputs import check_output, write_output
from game.cli.stopping import stoppable
from game.cli.workers import MOST_JOBS, WorkerError, cores, played
from game.engine.match import MAX_SEED, Match
from game.engine.scenario.model import Scenario, TurnSequence
from game.errors import BlacktopError
from game.home import data_folder
from game.records import Recorder
from game.records.pace import Counts, counts_of, pace_and_action
from game.records.summary import Result, interval, result_of
from game.text import spoken

_T = TypeVar("_T")
_MOST_GAMES = 10_000_000


@click.command()
@click.argument("name", metavar="NAME|MAP")
@click.option(
    "--games", type=click.IntRange(1, _MOST_GAMES), default=10, show_default=True, help="How many to play."
)
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    default=1,
    help="The first game's seed (default 1); each next game's is one more.",
)
@click.option(
    "--bots",
    default="random",
    show_default=True,
    metavar="A,B",
    help="A bot for each side, in order, or one for all: veteran, ganger, random, an installed bot, "
    "FILE.py:Class or module:Class.",
)
@click.option(
    "--jobs",
    type=click.IntRange(0, MOST_JOBS),
    default=0,
    help="Processes to use (default 0: every core). The results are the same.",
)
@click.option(
    "--record", type=click.Path(path_type=Path), metavar="DIR", help="Keep a record of each game here."
)
@click.option(
    "--swap",
    is_flag=True,
    help="Move the bots on by one side each game, and the crews if every side has one; count their wins too.",
)
@click.option("--deploy", is_flag=True, help="Let the veteran and the ganger set out, as in the window.")
@click.option("--heatmap", type=click.Path(path_type=Path), metavar="PNG", help="Draw where units fell.")
@sequence_option
@rules_option
@crew_option
@catalogue_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@stoppable()
def sim(
    name: str,
    games: int,
    seed: int,
    bots: str,
    jobs: int,
    record: Path | None,
    swap: bool,
    deploy: bool,
    heatmap: Path | None,
    sequence: TurnSequence | None,
    rules: str | None,
    crews: tuple[str, ...],
    catalogues: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Let bots play a scenario, with no window."""
    from game.content.scenarios import find_map, scenario_of
    from game.content.tiled import read_map

    check_output(heatmap, "PNG")
    if seed + games - 1 > MAX_SEED:
        raise BlacktopError(f"--seed: the last game's would be over {MAX_SEED}")
    art = read_map(find_map(name, rules))
    brought = parse_brought(crews, catalogues, rules)
    scenario = scenario_of(art, sequence, brought)
    sides, scenarios, rotations = scenario.sides, [scenario], [brought.crews]
    if swap and len(brought.crews) == len(sides):
        rotations = [
            _assigned([brought.crews[side] for side in sides], sides, 0, n) for n in range(len(sides))
        ]
        scenarios += [
            scenario_of(art, sequence, replace(brought, crews=crew_files)) for crew_files in rotations[1:]
        ]
    line_up = _line_up(bots, sides)
    bots_for = partial(_assigned, line_up, sides, seed if swap else None)
    play = partial(_play, scenarios, seed, _makers(line_up), bots_for, record, bool(heatmap), deploy)
    began, seeds = time.perf_counter(), range(seed, seed + games)
    # Unasked, a process is started only if it would have a few games to play.
    jobs = min(jobs, games) if jobs else min(cores(), max(1, games // 6))
    try:
        with played(play, seeds, jobs) as playing:
            finished = list(_with_progress(playing, games))
    except (WorkerError, BotError) as error:
        complain(error)
        if as_json:
            click.echo(json.dumps({"ok": False, "error": str(error)}))
        raise click.exceptions.Exit(FAILED) from error
    results = [result for result, _ in finished]
    summary = _summary(results, scenario.sides) | {
        **pace_and_action([counts for _, counts in finished]),
        "seconds": round(time.perf_counter() - began, 3),
        "rules": scenario.rules,
    }
    if swap:
        winners = [
            bots_for(each).get(result.ended.winner or "") for each, result in zip(seeds, results, strict=True)
        ]
        summary["wins_by_bot"] = {bot: winners.count(bot) for bot in bots_for(seed).values()}
    if rotations[1:]:
        winning_crews = [
            rotations[n % len(rotations)].get(result.ended.winner or "") for n, result in enumerate(results)
        ]
        are_alike = len({path.stem for path in rotations[0].values()}) < len({*rotations[0].values()})
        summary["wins_by_crew"] = {
            str(path) if are_alike else path.stem: winning_crews.count(path) for path in rotations[0].values()
        }
    if heatmap:
        from game.ui.export.map_images import as_png, heat_picture

        write_output(
            heatmap, as_png(heat_picture(art, scenario, [fall for each in results for fall in each.falls]))
        )
    click.echo(json.dumps(summary) if as_json else "\n".join(_told(summary)))


def _with_progress(results: Iterator[_T], games: int) -> Iterable[_T]:
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    console = Console(
        file=sys.__stderr__
    )  # the bar is drawn with escape codes, which sys.stderr would remove
    return track(results, "Playing", games, console=console, transient=True)


def _summary(results: list[Result], sides: tuple[str, ...]) -> dict[str, Any]:
    winners, shots = [each.ended.winner for each in results], sum(each.shots for each in results)
    return {
        "games": len(results),
        "wins": {side: winners.count(side) for side in sides},
        "draws": winners.count(None),
        "intervals": {
            side: [round(end, 3) for end in interval(winners.count(side), len(results))] for side in sides
        },
        "endings": dict(Counter(each.ended.reason for each in results).most_common()),
        "median_turns": median(each.ended.turn for each in results),
        "shots": shots,
        "hit_rate": round(sum(each.hits for each in results) / shots, 3) if shots else None,
        "causes_of_death": dict(sum((each.causes for each in results), Counter[str]()).most_common()),
        "decisions": sum(each.decisions for each in results),
    }


def _told(summary: dict[str, Any]) -> Iterator[str]:
    games = summary["games"]
    by_bot = summary.get("wins_by_bot", {})
    tallies = summary["wins"], by_bot if len(by_bot) > 1 else {}, summary.get("wins_by_crew", {})
    for who, count in (each for tally in tallies for each in tally.items()):
        low, high = interval(count, games)
        yield f"{who} won {count} of {games} ({count / games:.0%}; 95% interval {low:.0%}-{high:.0%})"
    yield "{draws} drawn; median {median_turns} turns; {decisions} decisions in {seconds} s".format(**summary)
    if summary["shots"]:
        yield "{hit_rate:.0%} of {shots} shots hit".format(**summary)
    for title, counts in (
        ("Ended by", summary["endings"]),
        ("Put out of action by", summary["causes_of_death"]),
    ):
        yield f"{title}: {_listed(counts)}"
    yield from _pace_and_action_told(summary["pace"], summary["action"])


def _pace_and_action_told(pace: dict[str, Any], action: dict[str, Any]) -> Iterator[str]:
    if pace["commands_a_turn"]:
        yield (
            "Pace: {commands_a_turn:g} commands a turn and {commands_a_game:g} a game; "
            "{waiting_share:.0%} wait or hold course"
        ).format(**pace)
    if action["median_mph"] is not None:
        yield "Speed: median {median_mph:g} mph; 20 or less {slow_share:.0%} of the time".format(**action)
    yield (
        "In an average game: rams {rams_a_game:g}, stunts {stunts_a_game:g}, "
        "steering hazards {steering_hazards_a_game:g}, blows {blows_a_game:g}"
    ).format(**action)
    if action["kills"]:
        shares = "{driving_kill_share:.0%} by driving, {first_turn_kill_share:.0%} in turn 1".format(**action)
        yield f"Kills and wrecks: {_listed(action['kills'])}; {shares}"
    yield "{objective_share:.0%} of games ended by an objective".format(**action)


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{spoken(what)} {count}" for what, count in counts.items()) or "nothing"


def _line_up(bots: str, sides: tuple[str, ...]) -> list[str]:
    names = [bot_name(typed) for typed in _split(bots)]
    if len(names) not in (1, len(sides)):
        raise BlacktopError(f"--bots: give one name, or one for each of {', '.join(sides)}")
    return (names * len(sides))[: len(sides)]


def _split(bots: str) -> Iterator[str]:
    """Parts a list at its commas, but for those in the path of a file that exists."""
    parts = bots.split(",")
    while parts:
        joined = (",".join(parts[:count]) for count in range(len(parts), 1, -1))
        first = next((each for each in joined if _names_a_file(each)), parts[0])
        yield first
        del parts[: first.count(",") + 1]


def _names_a_file(bot: str) -> bool:
    path, _, class_name = bot.rpartition(":")
    return "," not in class_name and isfile(path.strip())  # noqa: PTH113 - it raises for no name, however long


def _makers(names: list[str]) -> dict[str, BotMaker]:
    try:
        return {name: find_bot(name) for name in dict.fromkeys(names)}
    except BlacktopError as error:
        raise BlacktopError(f"--bots: {error}") from error


def _assigned(names: list[_T], sides: tuple[str, ...], first_seed: int | None, seed: int) -> dict[str, _T]:
    """A name for each side. Given a `first_seed`, they move on by one side with each seed after it."""
    shift = 0 if first_seed is None else seed - first_seed
    return {side: names[(number - shift) % len(names)] for number, side in enumerate(sides)}


def _play(
    scenarios: list[Scenario],
    first_seed: int,
    makers: dict[str, BotMaker],
    bots_for: Callable[[int], dict[str, str]],
    folder: Path | None,
    with_places: bool,
    deploy: bool,
    seed: int,
) -> tuple[Result, Counts]:
    scenario = scenarios[(seed - first_seed) % len(scenarios)]
    if deploy:
        setting_out = {
            side: BOTS[name](bot_seed(seed)) for side, name in bots_for(seed).items() if name in BOTS
        }
        scenario = deployed_by(setting_out, scenario)
    match = Match.start(scenario, seed)
    recorder = Recorder(match, folder, f"{scenario.name}-{seed}") if folder else None
    try:
        bots = {side: makers[name](bot_seed(seed)) for side, name in bots_for(seed).items()}
        # Command by command: a game that is killed, or that breaks the engine, is the one a tester wants.
        for _ in play_out(match, bots):
            if recorder:
                recorder.save(sync=bool(match.ended))
    except BotError as error:
        recorder = recorder or Recorder(match, data_folder() / "reports", f"{scenario.name}-{seed}")
        raise BotError(f"{error}\nIt was the game with seed {seed}. {_kept(recorder)}") from error
    return result_of(match, with_places), counts_of(match)


def _kept(recorder: Recorder) -> str:
    try:
        return f"The record so far is {recorder.save()}"
    except BlacktopError as error:
        return str(error)
