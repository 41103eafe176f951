"""Do speed, bikes and blades pay? Three trials on a bare table, and a player who only parks and shoots.

python tools/duels.py [speed] [bikes] [blades] [parking] [--games N] [--rules NAME]
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from game.board.geometry import CM, HEADINGS, MM, Point
from game.board.terrain import ROAD, Board
from game.bots import Bot, Seat, play_out
from game.bots.seat import seat_at
from game.bots.tactics import Veteran
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.engine import Match
from game.engine import commands as c
from game.engine.queries import Placement, Scenario, best_attack, noticed_foes, speeds_offered
from game.errors import IllegalCommandError
from game.rules.catalogue import Catalogue

SIDES = ("bold", "other")
PARKED_IN = ("duel", "highway", "alley")
_TABLE = Board((2 * CM, 2 * CM), (ROAD * 100,) * 70)
_MIDDLE, _WEST = (100 * CM, 70 * CM), HEADINGS // 2
_TURNS = 10


class Parker:
    """Brakes to a stop and stays there, fighting as the veteran does. On foot it never moves."""

    def __init__(self, seed: int) -> None:
        self.veteran = Veteran(seed)

    def choose(self, match: Match | Seat) -> c.Command:
        seat = seat_at(match)
        asked, state = seat.pending, seat.view(seat.side)
        if asked.decision == "drive":
            vehicle = state.vehicles[asked.unit]
            return c.Drive(vehicle.id, mph=min(speeds_offered(state, vehicle), default=None))
        if asked.decision in ("walk", "act"):
            one = state.characters[asked.unit]
            attacks = filter(None, (best_attack(state, one, foe) for foe in noticed_foes(state, one)))
            attack = max(attacks, key=lambda each: each.worth, default=None)
            if attack and _is_legal(seat, order := c.GiveOrder(one.id, "engage", attack.shot.target.id)):
                return order
            if attack and _is_legal(seat, attack.command):
                return attack.command
        if asked.decision in ("walk", "move_off", "review"):
            return c.Wait(asked.unit)
        return self.veteran.choose(seat)


def _is_legal(seat: Seat, command: c.Command) -> bool:
    try:
        seat.preview(command)
    except IllegalCommandError:
        return False
    return True


def bare_table(catalogue: Catalogue, bold: list[tuple[str, Point, int]], other: str, mph: int) -> Scenario:
    """The other stands in the middle, facing west. Each of the bold has a place from there, and a speed."""
    units = [
        Placement(f"bold-{n}", f"Bold {n}", "bold", profile, (_MIDDLE[0] + x, _MIDDLE[1] + y), 0, speed)
        for n, (profile, (x, y), speed) in enumerate(bold)
    ]
    units.append(Placement("other", "Other", "other", other, _MIDDLE, _WEST, mph))
    return Scenario("bare", "Bare table", SIDES, _TURNS, _TABLE, tuple(units), catalogue)


def winner(scenario: Scenario, seed: int, bots: dict[str, Bot]) -> str | None:
    match = Match.start(scenario, seed)
    for _ in play_out(match, bots):
        pass
    assert match.ended
    return match.ended.winner


def trial(name: str, catalogue: Catalogue, seed: int) -> str | None:
    """Vehicles start 60 to 90 cm apart and up to 20 cm to one side, by the seed."""
    chance = Random(seed)
    x, y = -chance.randint(60, 90) * CM, chance.randint(-20, 20) * CM
    if name == "speed":
        scenario = bare_table(catalogue, [("renegade", (x, y), 60)], "renegade", 0)
        return winner(scenario, seed, {"bold": Veteran(seed), "other": Parker(seed)})
    if name == "bikes":
        scenario = bare_table(
            catalogue, [("bike", (x, y + n * 8 * CM), 60) for n in (-1, 0, 1)], "renegade", 60
        )
    else:
        apart = 20 * CM + catalogue.figures.pedestrian_mm * MM
        scenario = bare_table(catalogue, [("razor", (-apart, 0), 0)], "ganger", 0)
    return winner(scenario, seed, {"bold": Veteran(seed), "other": Veteran(seed)})


def tally(title: str, side: str, play: Callable[[int], str | None], seeds: range) -> str:
    winners = [play(seed) for seed in seeds]
    won, drawn = winners.count(side), winners.count(None)
    return f"{title}: won {won}, lost {len(seeds) - won - drawn}, drew {drawn} ({won / len(seeds):.0%})"


def parking(rules: str | None, seeds: range) -> Iterator[str]:
    for name in PARKED_IN:
        scenario = load_scenario(name, rules=rules)
        for parked in scenario.sides:

            def play(seed: int, scenario: Scenario = scenario, parked: str = parked) -> str | None:
                bots: dict[str, Bot] = {side: Veteran(seed) for side in scenario.sides}
                return winner(scenario, seed, bots | {parked: Parker(seed)})

            yield tally(f"parking as the {parked} in {name}", parked, play, seeds)


TRIALS = {
    "speed": "a Renegade that moves, against one that stands",
    "bikes": "three bikes, against a Renegade",
    "blades": "a Razor, 20 cm from a Ganger",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("trials", nargs="*", help="all of them, unless some are named")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules")
    args = parser.parse_args()
    if unknown := set(args.trials) - {*TRIALS, "parking"}:
        parser.error(f"there is no trial '{min(unknown)}'")
    seeds, catalogue = range(args.seed, args.seed + args.games), shipped_catalogue(args.rules)
    for name in args.trials or [*TRIALS, "parking"]:
        if name == "parking":
            for line in parking(args.rules, seeds):
                print(line, flush=True)
        else:
            print(tally(TRIALS[name], "bold", partial(trial, name, catalogue), seeds), flush=True)


if __name__ == "__main__":
    main()
