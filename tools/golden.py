"""Add records to tests/golden until every event, command and turn sequence is in one. None is replaced."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from game.bots import BOTS, play_out
from game.cases.running import run_case
from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine.commands import Command
from game.engine.events import Event
from game.records import Recorder, read_record

TESTS = Path(__file__).resolve().parent.parent / "tests"
_SEEDS_AT_ONCE, _MOST_COMMANDS = 12, 600


def kinds_in(match: Match) -> set[type]:
    return {type(each) for step in match.steps for each in (step.command, *step.events)}


def candidates(round_number: int) -> Iterator[tuple[str, Match]]:
    """The cases in round 0, and bots' games with other seeds in each later round."""
    if not round_number:
        for path in sorted((TESTS / "cases").rglob("*.case")):
            yield path.stem, run_case(path).match
        return
    for name in sorted({*shipped_maps()} - {"gridlock"}):  # whose record would be too large to keep
        scenario = load_scenario(name)
        for seed in range((round_number - 1) * _SEEDS_AT_ONCE, round_number * _SEEDS_AT_ONCE):
            match = Match.start(scenario, seed)
            for _ in zip(
                range(_MOST_COMMANDS),
                play_out(
                    match, dict.fromkeys(scenario.sides, BOTS["random" if seed % 4 else "veteran"](seed))
                ),
                strict=False,
            ):
                pass
            yield f"{name}-{seed}", match


if __name__ == "__main__":
    wanted: set[type] = {*Event.__subclasses__(), *Command.__subclasses__()}
    for path in (TESTS / "golden").glob("*.jsonl"):
        wanted -= kinds_in(read_record(path).open())
    for round_number in count():
        if not wanted:
            break
        if round_number == 6:
            raise SystemExit(
                f"No game reaches {sorted(kind.__name__ for kind in wanted)}; write a case that does."
            )
        games = {name: (match, kinds_in(match)) for name, match in candidates(round_number)}
        while (
            best := max(games, key=lambda name: (len(games[name][1] & wanted), -games[name][0].commands))
        ) and games[best][1] & wanted:
            print(Recorder(games[best][0], TESTS / "golden", best).save())
            wanted -= games[best][1]
