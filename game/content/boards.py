"""From a map's tiles and objects to the board: its roads and its cover."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import cast, get_args

from msgspec.structs import replace

from game.board.geometry import Point
from game.board.shapes import Shape, circle, hull
from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND, Board, Height, Ladder, Obstacle
from game.content.properties import Properties, misspelling_of
from game.content.tiled import Layer, MapObject, Pixel, Tile, TiledMap
from game.errors import BlacktopError

_GROUNDS = {"road": ROAD, "off_road": OFF_ROAD, "sand": SAND, "debris": DEBRIS}
_CLASSES = ("unit", "decoy", "objective", "cover", "door", "ladder", "stairs", "weapon", "hazard", *_GROUNDS)

_Cover = tuple[str, Height, bool]  # and whether it has a roof


class Survey:
    """Measures a map in table lengths."""

    def __init__(self, tiled: TiledMap, tile_length: int, materials: Collection[str]) -> None:
        self.tiled, self.materials = tiled, materials
        self.scale = tile_length / tiled.tile_size[0]
        self.tile = tile_length, max(1, round(tiled.tile_size[1] * self.scale))

    def point(self, pixel: Pixel) -> Point:
        return round(pixel[0] * self.scale), round(pixel[1] * self.scale)

    def shape(self, thing: MapObject, is_round: bool = False) -> Shape:
        width, height = self.point(thing.size)
        if thing.outline not in ("rectangle", "ellipse") or min(width, height) < 2:
            raise BlacktopError(f"{thing.where}: draw the {thing.kind} as a rectangle, a circle or a tile")
        if not (is_round or thing.outline == "ellipse"):
            return hull(map(self.point, thing.corners))
        if abs(width - height) > width // 20:
            raise BlacktopError(f"{thing.where}: a round {thing.kind} must be as wide as it is high")
        return circle(self.point(thing.at(0.5, 0.5)), width // 2)

    def board(self) -> Board:
        ground = [[OFF_ROAD] * self.tiled.columns for _ in range(self.tiled.rows)]
        obstacles: list[Obstacle] = []
        for layer in self.tiled.layers:
            for y, row in enumerate(layer.cells):
                for x, tile in enumerate(row):
                    if tile and tile.kind in _GROUNDS:
                        ground[y][x] = _GROUNDS[tile.kind]
            obstacles += self._painted_cover(layer)
            obstacles += self._placed_cover(layer)
        street = Board(self.tile, tuple(map("".join, ground)), tuple(obstacles))
        ladders = [
            Ladder(self.shape(thing), stairs=thing.kind == "stairs")
            for layer in self.tiled.layers
            for thing in layer.objects
            if thing.kind in ("ladder", "stairs")
        ]
        raised = [
            replace(each, on_roof=not each.roof and street.roof_under(each.shape.centre) is not None)
            for each in obstacles
        ]
        return replace(street, obstacles=tuple(raised), ladders=tuple(ladders))

    def _placed_cover(self, layer: Layer) -> Iterator[Obstacle]:
        for thing in layer.objects:
            if thing.kind in _GROUNDS:
                raise BlacktopError(f"{thing.where}: paint ground on a tile layer, a tile to a cell")
            if cover := self._cover(thing.where, thing.kind, thing.properties, thing.tile):
                is_round = Properties(thing.where, thing.properties, ()).flag("round")
                yield Obstacle(*cover[:2], self.shape(thing, is_round), cover[2])

    def _painted_cover(self, layer: Layer) -> Iterator[Obstacle]:
        """Runs of like tiles, joined down the rows, so that a building is one box and not a hundred."""
        where = f"a tile of layer '{layer.name}'"
        tiles = dict.fromkeys(tile for row in layer.cells for tile in row if tile)
        covers: dict[Tile | None, _Cover | None] = {
            tile: self._cover(where, tile.kind, tile.properties, tile) for tile in tiles
        }
        growing: dict[tuple[_Cover, int, int], int] = {}  # a run, and the row where it began
        for y, row in enumerate([*layer.cells, []]):
            runs, left = {}, 0
            for cover, cells in groupby(row, key=covers.get):
                right = left + len(list(cells))
                if cover:
                    runs[cover, left, right] = growing.pop((cover, left, right), y)
                left = right
            for (cover, left, right), top in growing.items():
                corners = [
                    (x * self.tile[0], edge * self.tile[1]) for x in (left, right) for edge in (top, y)
                ]
                yield Obstacle(*cover[:2], hull(corners), cover[2])
            growing = runs

    def _cover(self, where: str, kind: str, values: dict[str, str], tile: Tile | None) -> _Cover | None:
        if meant := misspelling_of(kind, _CLASSES):
            raise BlacktopError(f"{where}: unknown class '{kind}'; did you mean '{meant}'?")
        if kind != "cover":
            return None
        properties = Properties(where, values, ("material", "height", "round", "roof"))
        if tile and tile.has_collision_shapes:
            properties.fail("collision shapes cannot be read; remove them, and the whole tile is cover")
        height = cast(Height, properties.choice("height", get_args(Height)))
        if properties.flag("roof") and height != "full":
            properties.fail("only cover of full height can have a roof")
        return properties.choice("material", self.materials), height, properties.flag("roof")
