"""A road as a picture needs it: laid, with its art."""

from game.content.paths import told_as
from game.content.road.art import joined_art
from game.content.scenarios import Brought, draft_of
from game.content.tiled import TiledMap
from game.engine.scenario.joining import for_seed
from game.engine.scenario.model import Scenario


def table_of(tiled: TiledMap, seed: int, rules: str | None) -> tuple[TiledMap, Scenario]:
    """As much of a table as a map gives, with that seed's road if it has pieces."""
    drafted = draft_of(tiled, brought=Brought(rules=rules)).scenario
    with told_as(f"{tiled.path}: "):
        scenario = for_seed(drafted, seed)
    return joined_art(tiled, scenario) if scenario.laid else tiled, scenario
