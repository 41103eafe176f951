"""What designers write: the catalogue, from TOML, and scenarios, from Tiled maps."""

from game.content.scenarios import load_scenario

__all__ = ["load_scenario"]
