"""Tune the veteran's weights (game/bots/weights.py) by self-play.

    tune.py try caution=40,holders=2 caution=80    each set of changes against the veteran as it is
    tune.py climb caution hunt_cm holders          move these weights uphill, and print where they end

Every game is played twice from one seed, with the bots changing sides, so that neither the map nor the first
dice favour one of them. To climb, each pair of games sets two players against each other whose weights are
nudged opposite ways at random, and the weights move a little toward the winner's (Spall's SPSA).
"""

import argparse
import random
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from statistics import mean, stdev

from msgspec.structs import asdict, replace

from game.bots import play_out
from game.bots.tactics import Tactician
from game.bots.weights import GANGER, VETERAN, Weights
from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine.queries import losses

RIVALS = {"veteran": VETERAN, "ganger": GANGER}
_NUDGE = 1.5  # a weight is multiplied or divided by this
_STEP = 0.08  # of a nudge, for a pair of games won outright
_A_LOSS = 0.05  # what each unit more that the enemy lost adds to a game's score

scenario_named = cache(load_scenario)


def pair_of_games(name: str, seed: int, mine: Weights, theirs: Weights) -> tuple[float, float]:
    """The share of the two that `mine` won, and a finer score from -1 to 1 that also counts the losses."""
    scenario, won, score = scenario_named(name), 0.0, 0.0
    for first in (0, 1):
        own = scenario.sides[first::2]
        match = Match.start(scenario, seed)
        for _ in play_out(match, {s: Tactician(seed, mine if s in own else theirs) for s in scenario.sides}):
            pass
        assert match.ended
        result = 0.5 if match.ended.winner is None else float(match.ended.winner in own)
        lead = sum(losses(match.state, side) * (-1 if side in own else 1) for side in scenario.sides)
        won += result / 2
        score += (1.4 * (result - 0.5) + max(-0.3, min(0.3, lead * _A_LOSS))) / 2
    return won, score


def changed(changes: str) -> Weights:
    """From text such as `caution=40,holders=2`."""
    pairs = (each.split("=") for each in changes.split(",") if each)
    return replace(VETERAN, **{name: int(value) for name, value in pairs})


def tried(changes: str, rival: Weights, names: list[str], seeds: range) -> str:
    results = {name: [pair_of_games(name, seed, changed(changes), rival) for seed in seeds] for name in names}
    every = [each for pairs in results.values() for each in pairs]
    scores = [score for _, score in every]
    error = stdev(scores) / len(scores) ** 0.5 if scores[1:] else 0
    each = ", ".join(f"{name} {mean(won for won, _ in pairs):.0%}" for name, pairs in results.items())
    won = mean(won for won, _ in every)
    return f"{changes or 'as it is'}: won {won:.0%}, score {mean(scores):+.2f} ± {error:.2f} ({each})"


def climbed(fields: list[str], names: list[str], seeds: range) -> Iterator[Weights]:
    """The weights after each pair of games."""
    start, place = asdict(VETERAN), dict.fromkeys(fields, 0.0)

    def at(nudges: dict[str, float]) -> Weights:
        return replace(VETERAN, **{key: round(start[key] * _NUDGE ** nudges[key]) for key in fields})

    for seed, name in zip(seeds, cycle(names), strict=False):
        chance = random.Random(seed)
        ways = {key: chance.choice((-1, 1)) for key in fields}
        up, down = (at({key: place[key] + sign * ways[key] for key in fields}) for sign in (1, -1))
        _, score = pair_of_games(name, seed, up, down)
        place = {key: place[key] + _STEP * score * ways[key] for key in fields}
        yield at(place)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=("try", "climb"))
    parser.add_argument("weights", nargs="+")
    parser.add_argument(
        "--scenarios", default=",".join(each for each in shipped_maps() if each != "gridlock")
    )
    parser.add_argument(
        "--pairs", type=int, default=10, help="of games: for each scenario, or in a whole climb"
    )
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--against", choices=RIVALS, default="veteran", help="for `try`")
    args = parser.parse_args()
    names, seeds = args.scenarios.split(","), range(args.seed, args.seed + args.pairs)
    if args.job == "try":
        for changes in args.weights:
            print(tried(changes, RIVALS[args.against], names, seeds), flush=True)
        return
    for number, weights in enumerate(climbed(args.weights, names, seeds), 1):
        if number % 50 == 0 or number == len(seeds):
            print(number, ",".join(f"{key}={asdict(weights)[key]}" for key in args.weights), flush=True)


if __name__ == "__main__":
    main()
