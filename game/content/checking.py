"""Everything that is wrong with a map, or worth a designer's notice."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from game.board.geometry import CM, MM
from game.board.reach import can_reach
from game.board.shapes import circle
from game.content.catalogue import catalogue_folder, extended, shipped_catalogue
from game.content.ignored import ignored_in
from game.content.map_crews import catalogues_of, files_named_by
from game.content.new_map import has_unsafe_commands
from game.content.paths import as_in_pack
from game.content.scenarios import NOTHING, Brought, draft_of, rules_of
from game.content.sprites import sprite_flaws
from game.content.story_checks import story_problems, unbreakable_board
from game.content.tiled import Problem, TiledMap
from game.engine.scenario.model import Objective, Scenario
from game.errors import BlacktopError
from game.files import files_in


@dataclass(frozen=True)
class Report:
    problems: list[Problem]
    notes: list[Problem]
    digest: str


def check(tiled: TiledMap, brought: Brought = NOTHING) -> Report:
    draft = draft_of(tiled, brought=brought)
    problems = [*draft.survey.problems, *tiled.art_problems, *_bad_sprites(tiled, brought)]
    notes = [*ignored_in(tiled), *draft.survey.notes, *_unsafe_projects(tiled)]
    problems += story_problems(draft.scenario, draft.survey)
    for objective, reached in _objectives(draft.scenario):
        thing = draft.survey.found_at.get(objective.zone.centre)
        who = f"'{objective.unit}'" if objective.unit else f"the {objective.side}"
        text = f"{objective.name} cannot be reached by {who}; open a way to it, or move it"
        text = text if reached is False else f"the way to {objective.name} is too long to check"
        if not reached:
            (problems if reached is False else notes).append(thing.problem(text) if thing else Problem(text))
    return Report(list(dict.fromkeys(problems)), list(dict.fromkeys(notes)), digest(draft.scenario))


def digest(scenario: Scenario) -> str:
    """A hash that is equal for maps that play alike, whatever their names, words and order of cover."""
    board = replace(
        scenario.board, obstacles=tuple(sorted(scenario.board.obstacles, key=msgspec.json.encode))
    )
    triggers = tuple(replace(each, say="") for each in scenario.triggers)
    bare = replace(scenario, name="", title="", briefing="", rules="", board=board, triggers=triggers)
    return sha256(msgspec.json.encode(bare, order="sorted")).hexdigest()


def needs_own_catalogue(tiled: TiledMap, found: str) -> bool:
    """Whether a map would have another digest than the one `found`, without the user's catalogue folder."""
    if not files_in(catalogue_folder(), ".toml"):
        return False
    with suppress(BlacktopError):
        shop = extended(shipped_catalogue(rules_of(tiled)), *catalogues_of(tiled))
        return digest(draft_of(tiled, brought=Brought(shop=shop)).scenario) != found
    return True


def _bad_sprites(tiled: TiledMap, brought: Brought) -> Iterator[Problem]:
    for path in (*files_named_by(tiled), *brought.crews.values(), *brought.catalogues):
        with suppress(BlacktopError):  # a file that cannot be read has been told of, if it is played
            yield from (Problem(as_in_pack(f"{path}: {flaw}")) for flaw in sprite_flaws(path))


def _unsafe_projects(tiled: TiledMap) -> Iterator[Problem]:
    for path in tiled.sources:
        if path == tiled.project and not tiled.unpacked and has_unsafe_commands(path):
            yield Problem(
                f"the commands in {path.name} would run any game.py that lay beside the map; "
                "play the map once to mend them, or put -P before -m in Tiled's File > Commands"
            )


def _objectives(scenario: Scenario) -> Iterator[tuple[Objective, bool | None]]:
    """Each objective's stops, and whether they can be reached; None if unknown.

    Every door is taken to be open, and whatever can be broken to be gone.
    """
    board = unbreakable_board(scenario)
    for objective in (each for each in scenario.objectives if each.zones):
        units = [
            each
            for each in scenario.all.units
            if each.side == objective.side and objective.unit in (None, each.id)
        ]
        chassis = scenario.catalogue.vehicles.get(units[0].profile) if objective.unit and units else None
        radius = (chassis.width_mm if chassis else scenario.catalogue.figures.pedestrian_mm) * MM // 2
        # Every checkpoint must be reached, and any piece of another zone.
        stops = (
            [[zone] for zone in objective.zones] if objective.kind == "checkpoints" else [[*objective.zones]]
        )
        stops += [[circle(item.position, CM)] for item in scenario.all.items if item.id == objective.item]
        for pieces in stops if units else ():
            starts = [unit.position for unit in units]
            verdicts = [can_reach(board, starts, zone, radius, not chassis) for zone in pieces]
            yield replace(objective, zone=pieces[0]), any(verdicts) or (None if None in verdicts else False)
