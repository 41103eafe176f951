"""The game's own files."""

from pathlib import Path

from game.content.folders import ASSETS, DOCS, FIRST_GAME, MAPS
from game.content.rule_sets import rule_set

__all__ = ["ASSETS", "DOCS", "FIRST_GAME", "MAPS", "MAP_SUFFIXES", "shipped_maps"]

MAP_SUFFIXES = (".tmx", ".tmj")


def shipped_maps(rules: str | None = None) -> dict[str, Path]:
    """A rule set's scenarios, by name."""
    paths = sorted(rule_set(rules).maps.glob("*.tmx"))
    return {path.stem: path for path in paths if not path.name.startswith(".")}
