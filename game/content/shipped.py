"""The game's own files."""

from pathlib import Path

from game.content.folders import ASSETS, DOCS, FIRST_GAME, MAPS
from game.content.rule_sets import FIRST_RELEASE, rule_set

__all__ = ["ASSETS", "DOCS", "FIRST_GAME", "MAPS", "MAP_SUFFIXES", "shipped_maps"]

MAP_SUFFIXES = (".tmx", ".tmj")
_SIMPLE_TO_LARGE = (
    *("duel", "standoff", "alley", "race", "highway", "chase", "roadblock"),
    *("flats", "lot", "depot", "extraction", "market", "siege", "gridlock"),
)


def shipped_maps(rules: str | None = None) -> dict[str, Path]:
    """A rule set's scenarios, by name, from simple to large. The first release's are in order of name."""
    chosen = rule_set(rules)
    paths = sorted(chosen.maps.glob("*.tmx"))
    found = {path.stem: path for path in paths if not path.name.startswith(".")}
    if chosen is FIRST_RELEASE:
        return found
    return {name: found[name] for name in _SIMPLE_TO_LARGE if name in found} | found
