"""Gathering what a new season keeps a copy of: its terms, its catalogue, its crews and its jobs."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from game.board.geometry import CM
from game.content.catalogue import names_in
from game.content.folders import ASSETS
from game.content.own_maps import own_maps
from game.content.scenarios import Brought, draft_of
from game.content.shipped import shipped_maps
from game.content.tiled import read_map
from game.content.toml_file import read_toml
from game.content.toml_reader import Reader
from game.engine.queries import Scenario, set_up, sides_with_zones
from game.engine.scenario.joining import for_seed
from game.errors import BlacktopError, FlawedFileError
from game.rules.crews import LONGEST_NAME, Crew, same_name
from game.rules.figures import Entry
from game.rules.shop import Shop
from game.season.facts import LEAST_CREWS, MOST_CREWS, MOST_JOBS, Entrant, Header, Job
from game.season.lineups import with_crews
from game.season.terms import Terms
from game.text import numbered

# A map past any of these is no job: it would not be played in an evening.
MOST_UNITS = 40
LONGEST_SIDE_CM = 2000
MOST_TURNS = 30
MOST_KILOBYTES = 1000

_T = TypeVar("_T")


class _Stories(Entry, frozen=True):
    anywhere: tuple[str, ...]
    scenarios: dict[str, str]


def new_header(
    entrants: Sequence[Entrant], shop: Shop, seed: int, maps: Iterable[Path] | None = None
) -> Header:
    """With no `maps`, the jobs come from the rule set's scenarios and the user's own."""
    if not LEAST_CREWS <= len(entrants) <= MOST_CREWS:
        raise BlacktopError(f"a season takes {LEAST_CREWS} to {MOST_CREWS} crews, not {len(entrants)}")
    shop = replace(shop, first_release=None)
    named: list[Entrant] = []
    for entrant in entrants:
        names = numbered(entrant.crew.name, LONGEST_NAME - 2)
        name = next(each for each in names if not any(same_name(each, other.crew.name) for other in named))
        named.append(replace(entrant, crew=replace(entrant.crew, name=name, rules=shop.rules)))
    paths = [*shipped_maps(shop.rules).values(), *own_maps()] if maps is None else maps
    jobs = _jobs(paths, [each.crew for each in named[:2]], shop, seed)
    return Header(seed=seed, terms=new_terms(shop), entrants=tuple(named), shop=shop, jobs=jobs)


def new_terms(shop: Shop) -> Terms:
    return _read("season.toml", Terms, shop)


def _read(name: str, kind: type[_T], shop: Shop) -> _T:
    path, reader = ASSETS / "season" / name, Reader(names_in(shop))
    value: _T = reader.read(read_toml(path), kind)
    if reader.flaws:
        raise FlawedFileError(path, reader.flaws)
    return value


def _jobs(paths: Iterable[Path], crews: list[Crew], shop: Shop, seed: int) -> tuple[Job, ...]:
    """The maps on which these two crews could play. An open road is laid once, by the season's seed."""
    stories = _read("stories.toml", _Stories, shop)
    anywhere, shipped = cycle(stories.anywhere), shipped_maps(shop.rules).values()
    jobs: list[Job] = []
    for path in paths:
        with suppress(BlacktopError):  # a map that cannot be played is no job; `map check` says why
            draft = draft_of(read_map(path), brought=Brought(rules=shop.rules))
            if draft.scenario.units and draft.survey.problems:
                continue
            scenario = for_seed(draft.scenario, seed)
            if _is_fit(scenario) and all(job.scenario != scenario for job in jobs):
                set_up(with_crews(scenario, dict(zip(scenario.sides, crews, strict=True)), shop))
                story = stories.scenarios.get(scenario.name) if path in shipped else None
                jobs.append(Job(story or next(anywhere), scenario))
        if len(jobs) == MOST_JOBS:
            break
    if not jobs:
        raise BlacktopError("no scenario takes two crews, so a season would have no jobs")
    return tuple(jobs)


def _is_fit(scenario: Scenario) -> bool:
    return (
        len(scenario.sides) == len(sides_with_zones(scenario)) == 2
        and len(scenario.units) <= MOST_UNITS
        and max(scenario.board.size) <= LONGEST_SIDE_CM * CM
        and scenario.turn_limit <= MOST_TURNS
        and len(msgspec.json.encode(scenario)) <= MOST_KILOBYTES * 1000
    )
