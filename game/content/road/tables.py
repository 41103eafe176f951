"""A road as a picture needs it: laid, with its art and with places on it."""

from collections.abc import Sequence

from game.board.centre_line import point_on_the_road
from game.board.geometry import Point
from game.content.paths import told_as
from game.content.road.art import joined_art
from game.content.scenarios import Brought, draft_of
from game.content.tiled import Problem, TiledMap
from game.engine.scenario.joining import for_seed
from game.engine.scenario.model import Scenario
from game.engine.scenario.pieces import RoadScenario


def table_of(tiled: TiledMap, seed: int, rules: str | None) -> tuple[TiledMap, Scenario]:
    """As much of a table as a map gives, with that seed's road if it has pieces."""
    drafted = draft_of(tiled, brought=Brought(rules=rules)).scenario
    with told_as(f"{tiled.path}: "):
        scenario = for_seed(drafted, seed)
    return joined_art(tiled, scenario) if scenario.laid else tiled, scenario


def problems_of_pieces(tiled: TiledMap, rules: str | None) -> list[Problem]:
    """The problems of a map that names pieces, since they may keep some out of its road."""
    if not tiled.properties.get("pieces"):
        return []
    found = draft_of(tiled, brought=Brought(rules=rules)).survey.problems
    return [each for each in found if each not in tiled.problems]


def on_one_road(
    tiled: TiledMap, scenario: Scenario, places: Sequence[Point]
) -> tuple[TiledMap, Scenario, list[Point]]:
    """Games on many roads give places along and beside them, which are all put on the road of seed 1."""
    if not isinstance(scenario, RoadScenario):
        return tiled, scenario, list(places)
    laid = for_seed(scenario, 1)
    return joined_art(tiled, laid), laid, [point_on_the_road(laid.centre_line, *place) for place in places]
