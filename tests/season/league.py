"""Small seasons, with figures and prices of their own so that the sums can be worked out by hand."""

import hashlib
import json
from functools import cache, reduce

from msgspec.structs import replace

from game.content.catalogue import shipped_catalogue
from game.content.shipped import shipped_maps
from game.engine.commands import Concede
from game.rules.crews import Crew, Member, Mounting, Ride
from game.rules.shop import Prices
from game.season.aftermath import rolls_for
from game.season.facts import Began, Entrant, Picked, Played, Report, Settled, Showing
from game.season.founding import new_header
from game.season.games import begin
from game.season.lineups import line_up
from game.season.progress import after, opening

TERMS = {
    "rounds": 5,
    "first_limit": 100_000,
    "limit_rise": 20_000,
    "pay": 40_000,
    "winners_bonus": 10_000,
    "clinic_price": 15_000,
    "clinic_beds": 1,
    "replacement_price": 5000,
    "limb_price": 2000,
    "loses_fitting_on": 1,
    "dearest_loss": 15_000,
    "dearest_salvage": 12_000,
    "experience_for_a_game": 2,
    "experience_for_a_downing": 1,
    "experience_for_scoring": 1,
    "experience_for_an_advance": 5,
}


def person(name, role="solo", **more):
    """$10,000, and $2,000 for the gun."""
    return Member(name, 10, 8, 6, 8, role, **{"guns": ("minami_10",), **more})


def crew(name):
    """$36,000 of people, a $30,000 car and its $5,000 gun: $71,000."""
    car = Ride("Mule", "renegade", ("Ann",), {"hood": Mounting("machine_gun")})
    return Crew(
        name, characters=(person("Ann"), person("Bo", "nomad"), person("Cy", "med_tech")), vehicles=(car,)
    )


@cache
def shop():
    usual = shipped_catalogue()
    guns = {"minami_10": 2000, "machine_gun": 5000, "ronin": 30_000}
    return replace(
        usual,
        prices=Prices(hit=300, level=1500, learned=1500),
        firearms=usual.firearms
        | {key: replace(usual.firearms[key], cost=cost) for key, cost in guns.items()},
        vehicles=usual.vehicles | {"renegade": replace(usual.vehicles["renegade"], cost=30_000)},
    )


@cache
def _header(crews, maps):
    entrants = [Entrant(crew(name)) for name in ("Reds", "Blues", "Greens", "Pinks")[:crews]]
    return new_header(entrants, shop(), 0, [shipped_maps()[name] for name in maps])


def header(seed=1, crews=2, bots=False, maps=("lot",), **terms):
    usual = _header(crews, maps)
    return replace(
        usual,
        seed=seed,
        entrants=tuple(replace(each, is_bot=bots) for each in usual.entrants),
        terms=replace(usual.terms, **{**TERMS, "hired_guns": (person("Hired gun"),), **terms}),
    )


def start(**more):
    return opening(header(**more))


def pick(season):
    job = season.offered[0]
    return Picked(season.picker.name, job, season.header.jobs[job].scenario.sides[0])


def result(season, winner, *showings, wrecks=(), has_med_tech=False):
    """The facts of a game. The showings, wrecks and Med Tech are the Reds'; others are unhurt."""
    reports = {}
    for name in season.fixtures[0]:
        given = {each.name: each for each in showings if name == "Reds"}
        fielded = line_up(season, season.teams[name]).crew.characters
        people = tuple(given.get(one.name, Showing(one.name)) for one in fielded)
        reports[name] = Report(people, wrecks, has_med_tech) if name == "Reds" else Report(people)
    return [pick(season), Began(), Played("none.jsonl", "", winner, reports, rolls_for(season, reports))]


def play(season, winner, *showings, **more):
    return reduce(after, result(season, winner, *showings, **more), season)


def settle(season):
    return reduce(after, [Settled(team.name) for team in season.unsettled], season)


def rolling(faces, **more):
    """A season in whose first game the Reds' fallen and wrecks will roll these faces, by name."""
    reports = {"Reds": Report(wrecks=tuple(faces))}
    first = start(**more)
    seasons = (replace(first, header=replace(first.header, seed=seed)) for seed in range(10_000))
    return next(each for each in seasons if rolls_for(each, reports)["Reds"] == faces)


def chained(lines):
    """The lines with their hashes worked out as docs/season.md says."""
    digest = ""
    for line in lines:
        line.pop("hash", None)
        text = json.dumps(line, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        digest = hashlib.sha256((digest + text).encode()).hexdigest()
        yield line | {"hash": digest}


def concede(folder):
    """Plays a real game, which whoever is asked first gives up."""
    if not folder.season.picked:
        folder.add(pick(folder.season))
    game = begin(folder)
    game.match.play(Concede(game.match.pending.side))
    game.finish()
