"""Are the prices fair? Veteran bots play crews of one cost on The Lot, changing ends each game.

python tools/balance.py [crews] [fads] [random] [--games N] [--only WORD]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations
from random import Random
from typing import Any

from msgspec.structs import replace

from game.bots import BOTS, play_out
from game.content import load_scenario
from game.content.catalogue import shipped_catalogue
from game.content.crews.files import legal_crew, shipped_crews
from game.content.crews.random_crew import random_crew
from game.engine import Match
from game.engine.scenario.skirmish import skirmish
from game.rules.catalogue import GRADE_VALUE
from game.rules.costs import cost_of
from game.rules.crews import MOST_CHARACTERS, MOST_VEHICLES, USUAL_BUDGET, Crew, Member, Mounting, Ride
from game.rules.limits import PLAYERS_ROLES, broken_limits

SHOP = shipped_catalogue()
CREWS = [legal_crew(path, SHOP) for path in shipped_crews()]
TROOPER = Member(
    "T",
    10,
    8,
    6,
    12,
    "rocker",
    {"smg": 2, "grit": 2, "athletics": 2},
    guns=("minami_10",),
    armour=("kevlar_vest",),
)
DRIVER = replace(TROOPER, specialisms={"driving": 2, "gunnery": 2, "grit": 2}, guns=("streetmaster",))

Fad = tuple[Member, Ride | None]
_lot = cache(lambda: load_scenario("lot"))


def score(game: tuple[Crew, Crew, int]) -> float:
    """The first crew's: 1 for a win, and a half for a draw."""
    seed = game[2]
    sides = _lot().sides[:: -1 if seed % 2 else 1]
    match = Match.start(skirmish(_lot(), dict(zip(sides, game[:2], strict=True)), SHOP), seed)
    for _ in play_out(match, {side: BOTS["veteran"](seed) for side in sides}):
        pass
    winner = match.ended and match.ended.winner
    return (winner == sides[0]) if winner else 0.5


def fads() -> Iterator[tuple[str, Fad]]:
    """One trooper or one car, with one thing changed; and last, the strongest mixtures that we know."""

    def trooper(**changes: Any) -> Fad:
        return replace(TROOPER, **changes), None

    def driven(chassis: str, *guns: str, **more: Any) -> Fad:
        points = SHOP.vehicles[chassis].hard_points
        return DRIVER, Ride(
            "V", chassis, ("T",), dict(zip(points, map(Mounting, guns), strict=False)), **more
        )

    skills = {each.helps: key for key, each in SHOP.specialisms.items()}
    yield "the plain trooper", trooper()
    for key, gun in SHOP.firearms.items():
        if gun.kind != "mounted":
            yield key, trooper(guns=(key,), specialisms={skills[gun.kind]: 2, "grit": 2, "athletics": 2})
    for key, armour in SHOP.armour.items():
        yield key, trooper(armour=(key,) if "torso" in armour.covers else (*TROOPER.armour, key))
    yield from ((key, trooper(cyberware=(key,))) for key in SHOP.cyberware)
    yield from ((key, trooper(grenades=(key, key))) for key in SHOP.grenades)
    yield from ((role, trooper(role=role)) for role in PLAYERS_ROLES)
    blade = max(SHOP.melee_weapons, key=lambda key: GRADE_VALUE[SHOP.melee_weapons[key].grade])
    yield (
        blade,
        trooper(guns=(), melee_weapon=blade, specialisms={"close_combat": 2, "running": 2, "grit": 2}),
    )
    yield from ((f"{hits} Hits", trooper(hits=hits)) for hits in (2, 18))
    yield "Action d6", trooper(action=6, ego=10)
    yield from ((f"Reactions {n}", trooper(augmented_reactions=n)) for n in (1, 6))
    yield from ((key, driven(key, "light_mg" if key == "bike" else "autocannon")) for key in SHOP.vehicles)
    yield from ((key, driven("renegade", key)) for key, gun in SHOP.firearms.items() if gun.kind == "mounted")
    yield "plates", driven("renegade", "autocannon", armour={"front": 3, "side": 3, "rear": 3})
    yield "linked miniguns", driven("renegade", *["minigun"] * 4)
    yield "linked RAGs on a bike", driven("bike", "rag_40mm", "rag_40mm")
    yield "plated bike", driven("bike", "minigun", armour={"front": 4, "side": 4, "rear": 4})
    yield "plated sedan", driven("sedan", "laser", armour={"front": 4, "side": 4})
    rifleman = {"hits": 13, "guns": ("fn_ral",), "specialisms": {"rifle": 2, "grit": 2, "reflexes": 2}}
    yield (
        "Metal Gear and a rifle",
        trooper(**rifleman, armour=("metal_gear",), cyberware=("targeting_scope",)),
    )
    yield (
        "layers and a rifle",
        trooper(
            **rifleman,
            armour=("light_jacket", "flak_pants", "nylon_helmet"),
            cyberware=("targeting_scope", "skinweave"),
        ),
    )
    yield (
        "the cheapest rocketeer",
        trooper(hits=2, armour=(), guns=("militech_rpg",), specialisms={"heavy_weapons": 2, "reflexes": 2}),
    )


def all_of(fad: Fad, chance: Random) -> Crew:
    """As many as the budget buys; what is left over buys a chance of one more."""
    member, ride = fad
    whole, part = divmod(USUAL_BUDGET / sum(cost_of(each, SHOP) for each in fad if each), 1)
    count = min(MOST_VEHICLES if ride else MOST_CHARACTERS, int(whole) + (chance.random() < part))
    members = tuple(replace(member, name=f"T{n}") for n in range(count))
    rides = tuple(replace(ride, name=f"V{n}", seats=(f"T{n}",)) for n in range(count)) if ride else ()
    return Crew("Fad", budget=10**9, characters=members, vehicles=rides)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["crews", "fads", "random"])
    parser.add_argument("--games", type=int, default=60, help="for each pair of crews, and for each fad")
    parser.add_argument("--only", nargs="*", default=[""], help="the fads with one of these in their names")
    asked = parser.parse_args()
    seeds = range(asked.games)
    with ProcessPoolExecutor() as pool:

        def share(games: Sequence[tuple[Crew, Crew, int]]) -> float:
            return sum(pool.map(score, games)) / len(games)

        overall: Counter[str] = Counter()
        for a, b in combinations(CREWS, 2) if "crews" in asked.parts else ():
            won = round(100 * share([(a, b, seed) for seed in seeds]))
            overall.update({a.name: won, b.name: 100 - won})
            print(f"{a.name} against {b.name}: {won}%", flush=True)
        for name, points in overall.items():
            print(f"{name}, overall: {points / (len(CREWS) - 1):.0f}%")
        for name, fad in fads() if "fads" in asked.parts else ():
            if any(each in name for each in asked.only) and not broken_limits(
                all_of(fad, chance := Random(0)), SHOP
            ):
                games = [(all_of(fad, chance), CREWS[seed // 2 % len(CREWS)], seed) for seed in seeds]
                price = sum(cost_of(each, SHOP) for each in fad if each)
                print(f"{name}: {share(games):.0%}, at ${price:,} each", flush=True)
        if "random" in asked.parts:
            games = [
                (random_crew(SHOP, USUAL_BUDGET, seed), CREWS[seed // 2 % len(CREWS)], seed)
                for seed in range(500)
            ]
            print(f"500 random crews against the shipped ones: {share(games):.0%}")


if __name__ == "__main__":
    main()
