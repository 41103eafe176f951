"""Are the prices fair? Veteran bots play on an open map, a close one and a road, from each end in turn.

python tools/balance.py [crews] [worth] [random] [--games N] [--seed S] [--only WORD ...] [--jobs J]

crews   each pair of shipped crews
worth   the price at which copies of one trooper or one car are a match for a plain squad
random  500 random crews against the shipped ones
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations, cycle, islice
from math import exp
from random import Random
from statistics import geometric_mean, mean
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.bots import BOTS, bot_seed, play_out
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.content.crews.files import legal_crew, shipped_crews
from game.content.crews.random_crew import random_crew
from game.engine import Match
from game.engine.scenario.skirmish import skirmish
from game.rules.costs import cost_of
from game.rules.crews import MOST_CHARACTERS, USUAL_BUDGET, Crew, Member, Mounting, Ride
from game.rules.limits import PLAYERS_ROLES, broken_limits

MAPS = ("lot", "alley", "highway")
SHOP = shipped_catalogue()
CREWS = [legal_crew(path, SHOP) for path in shipped_crews()]
SKILLS = {each.helps: key for key, each in SHOP.specialisms.items()}
TRIAL_BUDGET = USUAL_BUDGET // 2  # for `worth`, whose games are many

_scenario = cache(load_scenario)


class Game(NamedTuple):
    """Any six seeds in a row give each map from each end."""

    first: Crew
    second: Crew
    seed: int

    @property
    def map(self) -> str:
        return MAPS[self.seed // 2 % len(MAPS)]


class Buy(NamedTuple):
    """One character, and what it drives."""

    member: Member
    ride: Ride | None = None

    @property
    def cost(self) -> int:
        return sum(cost_of(each, SHOP) for each in self if each)


def score(game: Game) -> float:
    """The first crew's: 1 for a win, and a half for a draw."""
    scenario = _scenario(game.map)
    sides = scenario.sides[::-1] if game.seed % 2 else scenario.sides
    crews = dict(zip(sides, (game.first, game.second), strict=True))
    match = Match.start(skirmish(scenario, crews, SHOP), game.seed)
    for _ in play_out(match, {side: BOTS["veteran"](bot_seed(game.seed)) for side in sides}):
        pass
    winner = match.ended and match.ended.winner
    return float(winner == sides[0]) if winner else 0.5


def trooper(gun: str = "minami_10", **changes: Any) -> Buy:
    skills: dict[str, Any] = {SKILLS[SHOP.firearms[gun].kind]: 2, "grit": 2, "athletics": 2}
    member = Member("T", 10, 8, 6, 12, "rocker", skills, guns=(gun,), armour=("kevlar_vest",))
    return Buy(replace(member, **changes))


def driven(chassis: str, *guns: str, reactions: int = 0, **more: Any) -> Buy:
    skills = {"driving": 2, "gunnery": 2, "grit": 2}
    driver = trooper("streetmaster", specialisms=skills, augmented_reactions=reactions).member
    weapons = dict(zip(SHOP.vehicles[chassis].hard_points, map(Mounting, guns), strict=False))
    return Buy(driver, Ride("V", chassis, ("T",), weapons, **more))


SQUAD = (trooper(), trooper("akr_20"))


def buys() -> Iterator[tuple[str, Buy]]:
    """One trooper or one car, with one thing changed; and last, the strongest mixtures that we know."""
    for key, gun in SHOP.firearms.items():
        yield key, driven("renegade", key) if gun.kind == "mounted" else trooper(key)
    for key, armour in SHOP.armour.items():
        yield key, trooper(armour=(key,) if "torso" in armour.covers else ("kevlar_vest", key))
    yield from ((key, trooper(cyberware=(key,))) for key in SHOP.cyberware)
    yield from ((key, trooper(grenades=(key, key))) for key in SHOP.grenades)
    yield from ((role, trooper(role=role)) for role in PLAYERS_ROLES)
    brawling = {"close_combat": 2, "running": 2, "grit": 2}
    yield "monokatana", trooper(guns=(), melee_weapon="monokatana", specialisms=brawling)
    yield from ((f"{hits}_hits", trooper(hits=hits)) for hits in (2, 18))
    yield "action_d6", trooper(action=6, ego=10)
    yield "reactions", trooper(augmented_reactions=1)
    yield "bike", driven("bike", "light_mg", "light_mg")
    yield from ((key, driven(key, "autocannon")) for key in SHOP.vehicles if key != "bike")
    yield "plates", driven("renegade", "autocannon", armour={"front": 3, "side": 3, "rear": 3})
    yield "linked_lasers", driven("renegade", "laser", "laser")
    yield "minigun_bike", driven("bike", "minigun", "minigun")
    yield "rag_bike", driven("bike", "rag_40mm", "rag_40mm")
    layers = ("light_jacket", "flak_pants", "nylon_helmet")
    yield "layered_rifleman", trooper("fn_ral", armour=layers, cyberware=("skinweave",))
    yield "cyborg", trooper("fn_ral", armour=("metal_gear",))
    yield "wired_cyborg", trooper("fn_ral", armour=("metal_gear",), augmented_reactions=1)
    yield "gun_car", driven("interceptor", "autocannon", "autocannon")
    yield "wired_gun_car", driven("interceptor", "autocannon", "autocannon", reactions=1)


def crew_of(bought: Sequence[Buy]) -> Crew:
    members = tuple(replace(each.member, name=f"T{n}") for n, each in enumerate(bought))
    rides = tuple(
        replace(each.ride, name=f"V{n}", seats=(f"T{n}",)) for n, each in enumerate(bought) if each.ride
    )
    return Crew("Trial", budget=10**9, characters=members, vehicles=rides)


def squad_for(dollars: float, chance: Random) -> Crew:
    """Troopers and riflemen by turns. What is left over buys a chance of one more."""
    count = int(dollars / mean(each.cost for each in SQUAD) + chance.random())
    first = chance.randrange(len(SQUAD))
    return crew_of([*islice(cycle(SQUAD), first, first + min(max(1, count), MOST_CHARACTERS))])


def worth_of(buy: Buy, seeds: range) -> float:
    """In dollars. The squad's budget rises after each win and falls after each loss, by less and less."""
    count = min(6, max(1, round(TRIAL_BUDGET / buy.cost)))
    chance, guesses = Random(seeds.start), [float(buy.cost)]
    for played, seed in enumerate(seeds):
        won = score(Game(crew_of([buy] * count), squad_for(count * guesses[-1], chance), seed))
        guesses.append(guesses[-1] * exp((won - 0.5) * 3 / (played + 6)))
    return geometric_mean(guesses[len(guesses) // 2 :])


def report_crews(pool: Executor, seeds: range, words: Sequence[str]) -> None:
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for first, second in combinations(CREWS, 2):
        title = f"{first.name} against {second.name}"
        if words and not any(word.casefold() in title.casefold() for word in words):
            continue
        games = [Game(first, second, seed) for seed in seeds]
        by_map = defaultdict(list)
        for game, won in zip(games, pool.map(score, games), strict=True):
            by_map[game.map].append(won)
            scores[first.name][game.map].append(won)
            scores[second.name][game.map].append(1 - won)
        print(f"{title}: {_shares(by_map)}", flush=True)
    for name, results in scores.items():
        print(f"{name}, overall: {_shares(results)}")


def _shares(by_map: dict[str, list[float]]) -> str:
    every = [won for results in by_map.values() for won in results]
    each = ", ".join(f"{name} {mean(by_map[name]):.0%}" for name in MAPS if name in by_map)
    return f"{mean(every):.0%} of {len(every)} ({each})"


def report_worth(pool: Executor, seeds: range, names: Sequence[str]) -> None:
    chosen = {
        name: buy
        for name, buy in buys()
        if (name in names or not names) and not broken_limits(crew_of([buy]), SHOP)
    }
    worths = pool.map(partial(worth_of, seeds=seeds), chosen.values())
    for (name, buy), worth in zip(chosen.items(), worths, strict=True):
        print(f"{name}: costs ${buy.cost:,}, is worth ${round(worth, -3):,.0f}", flush=True)


def report_random(pool: Executor) -> None:
    games = [
        Game(random_crew(SHOP, USUAL_BUDGET, seed), CREWS[seed // 6 % len(CREWS)], seed)
        for seed in range(500)
    ]
    print(f"500 random crews against the shipped ones: {mean(pool.map(score, games)):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="+", choices=["crews", "worth", "random"])
    parser.add_argument("--games", type=int, default=60, help="for each pair or thing; best a multiple of 6")
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--only", nargs="+", default=[], help="words from crews' names, or things' keys")
    parser.add_argument("--jobs", type=int, help="processes; without it, one for each core")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.games)
    with ProcessPoolExecutor(asked.jobs) as pool:
        if "crews" in asked.parts:
            report_crews(pool, seeds, asked.only)
        if "worth" in asked.parts:
            report_worth(pool, seeds, asked.only)
        if "random" in asked.parts:
            report_random(pool)


if __name__ == "__main__":
    main()
