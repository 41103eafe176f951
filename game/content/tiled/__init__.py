"""Whatever Tiled saves, as plain data in pixels. Nothing here knows the game's rules."""

from game.content.tiled.model import Layer, MapObject, Pixel, Problem, Tile, TiledMap
from game.content.tiled.reader import read_map
from game.content.tiled.words import plain, word

__all__ = ["Layer", "MapObject", "Pixel", "Problem", "Tile", "TiledMap", "plain", "read_map", "word"]
