"""Does a season snowball? Bots play whole seasons between two copies of a shipped crew, taking each in turn.

python tools/seasons.py [--seasons N] [--first SEED] [--jobs N]

If it is interrupted, it reports on the seasons that it has finished.
"""

import argparse
import signal
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from game.bots import play_out
from game.cli.workers import played as in_parallel
from game.content.catalogue import shipped_catalogue
from game.content.crews.files import legal_crew, shipped_crews
from game.content.shipped import shipped_maps
from game.engine import Match
from game.season.facts import AnyFact, Began, Entrant, Header
from game.season.founding import new_header
from game.season.manager import bots_business
from game.season.progress import after, opening
from game.season.reports import played
from game.season.state import Season
from game.season.tactics import bots_for, table_for


@dataclass
class Outcome:
    counts: Counter[str]
    least_value: int


@cache
def header_for(place: int) -> Header:
    shop = shipped_catalogue()
    entrant = Entrant(legal_crew(shipped_crews()[place], shop), is_bot=True)
    return new_header([entrant, entrant], shop, place, shipped_maps().values())


def play_season(seed: int) -> Outcome:
    moments = [opening(replace(header_for(seed % len(shipped_crews())), seed=seed))]
    counts: Counter[str] = Counter()

    def add(*facts: AnyFact) -> Season:
        for fact in facts:
            moments.append(after(moments[-1], fact))
        return moments[-1]

    while not (season := add(*bots_business(moments[-1]))).has_ended:
        if season.is_final:
            count_founders(season, counts)
        season = add(Began())
        match = Match.start(table_for(season), season.game_seed)
        for _ in play_out(match, bots_for(season)):
            pass
        fact = played(season, match, "none.jsonl", "")
        counts.update(["games", f"job {season.job.name}", f"ended {match.ended and match.ended.reason}"])
        if fact.winner == season.picker.name:
            counts.update(["won by the picker", f"picker won {season.job.name}"])
        add(fact)
    count_results(season, counts)
    return Outcome(counts, min(each.value_of(team) for each in moments for team in each.teams.values()))


def count_founders(season: Season, counts: Counter[str]) -> None:
    for team in season.teams.values():
        founders = [each for each in team.careers.values() if each.is_founder]
        grown = sum(each.status == "serving" and each.advances >= 2 for each in founders)
        counts.update({"crews": 1, "founders": len(founders), "grown founders": grown})
        if grown:
            counts["crews with a grown founder"] += 1
        counts["at +5"] += sum(one.level >= 5 for one in team.crew.characters)


def count_results(season: Season, counts: Counter[str]) -> None:
    first, *later = season.games
    if first.winner:
        counts["later games"] += len(later)
        counts["later wins"] += sum(game.winner == first.winner for game in later)
        counts["decided openers"] += 1
        if season.champion and season.champion.name == first.winner:
            counts["opener's winner is champion"] += 1
    deaths = sum(each.status == "dead" for team in season.teams.values() for each in team.careers.values())
    counts["deaths"] += deaths
    if deaths:
        counts["seasons with a death"] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=100)
    parser.add_argument("--first", type=int, default=1, help="the first season's seed")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    given = parser.parse_args()
    seeds, outcomes = range(given.first, given.first + given.seasons), []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), in_parallel(play_season, seeds, given.jobs) as results:
        for outcome in results:
            outcomes.append(outcome)
            print(f"\r{len(outcomes)} of {given.seasons}", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    if not outcomes:
        return
    counts = sum((each.counts for each in outcomes), Counter[str]())

    def share(part: str, whole: str) -> str:
        return f"{counts[part]} of {counts[whole]} ({counts[part] / max(1, counts[whole]):.0%})"

    champions = share("opener's winner is champion", "decided openers")
    print(f"{len(outcomes)} seasons, {counts['games']} games")
    print(f"Later games taken by the winner of round one: {share('later wins', 'later games')}")
    print(f"Seasons taken by the winner of round one: {champions}")
    print(f"Least value of any crew at any moment: ${min(each.least_value for each in outcomes):,}")
    print(f"Deaths: {counts['deaths']}, in {counts['seasons with a death']} seasons")
    print(
        f"Crews with a founder of two advances in the final: {share('crews with a grown founder', 'crews')}"
    )
    print(f"Founders who reach the final with two advances: {share('grown founders', 'founders')}")
    print(f"Characters who reach the final at +5: {counts['at +5']}")
    print(f"Games conceded: {share('ended conceded', 'games')}")
    print(f"Games won by the crew that picked: {share('won by the picker', 'games')}")
    for name in sorted(key.removeprefix("job ") for key in counts if key.startswith("job ")):
        print(f"  {name}: {share(f'picker won {name}', f'job {name}')}")


if __name__ == "__main__":
    main()
