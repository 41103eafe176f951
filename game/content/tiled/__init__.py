"""Whatever Tiled saves, as plain data in pixels. Nothing here knows the game's rules."""

from game.content.tiled.model import Layer, MapObject, Pixel, Problem, Tile, TiledMap
from game.content.tiled.reader import read_map

__all__ = ["Layer", "MapObject", "Pixel", "Problem", "Tile", "TiledMap", "read_map"]
