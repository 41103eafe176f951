"""A laid road as one map, to be drawn like any other."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from game.content.road.folder import pieces_of
from game.content.tiled import Layer, MapObject, Pixel, Tile, TiledMap
from game.engine.scenario.model import LaidPiece, Scenario
from game.engine.scenario.placing import box_on, rows_on, turned

_Flips = tuple[bool, bool, bool]


def maps_laid(start: TiledMap, scenario: Scenario) -> Iterator[tuple[LaidPiece, TiledMap]]:
    by_name = {"": start} | {each.name: each for each in pieces_of(start)}
    return ((laid, by_name[laid.name]) for laid in scenario.laid)


def joined_art(start: TiledMap, scenario: Scenario) -> TiledMap:
    """The art of a scenario whose road was laid from that map's pieces."""
    joiner = _Joiner(start, scenario)
    for laid, tiled in maps_laid(start, scenario):
        joiner.add(laid, tiled)
    return replace(
        start,
        columns=joiner.columns,
        rows=joiner.rows,
        layers=joiner.layers,
        properties={name: value for name, value in start.properties.items() if name != "pieces"},
        corner=(0, 0),
        margins=(0, 0, 0, 0),
    )


class _Joiner:
    """Layers of one name and look become one, so that a road has few more than a piece has."""

    def __init__(self, start: TiledMap, scenario: Scenario) -> None:
        board = scenario.board
        self.start, self.tile = start, board.tile[0]
        self.columns, self.rows = len(board.ground[0]), len(board.ground)
        self.layers: list[Layer] = []
        self._tiles: dict[object, Tile] = {}

    def add(self, laid: LaidPiece, tiled: TiledMap) -> None:
        place = 0
        for layer in tiled.layers:
            if laid.name and not layer.visible:
                continue
            as_cells = _fits_its_cells(tiled, layer)
            looks = [_look(each, bool(each.cells)) for each in self.layers[place:]]
            if _look(layer, as_cells) in looks:
                place += looks.index(_look(layer, as_cells))
            else:
                self.layers.insert(place, self._blank(layer, as_cells))
            if as_cells:
                self._paint(self.layers[place], laid, tiled, layer)
            else:
                self.layers[place].objects.extend(self._moved(laid, each) for each in _things(tiled, layer))
            place += 1

    def _blank(self, like: Layer, has_cells: bool) -> Layer:
        """The lowest is painted all over, like the start's top left corner."""
        cells: list[list[Tile | None]] = []
        if has_cells and not self.layers and (corner := like.cells[0][0]):
            chance = Random(0)
            alike: list[Tile | None] = [each for each in like.cells[0] if each and each.kind == corner.kind]
            cells = [chance.choices(alike, k=self.columns) for _ in range(self.rows)]
        elif has_cells:
            cells = [[None] * self.columns for _ in range(self.rows)]
        return replace(like, cells=cells, objects=[], image=None, offset=(0, 0))

    def _paint(self, whole: Layer, laid: LaidPiece, tiled: TiledMap, layer: Layer) -> None:
        size = tiled.columns * self.tile, tiled.rows * self.tile
        left, top, right, _ = (edge // self.tile for edge in box_on(laid, size))
        tiles: dict[Tile | None, Tile] = {
            each: self._flipped(each, _flips_on(laid, each.flips)) for each in layer.tiles
        }
        for y, row in enumerate(rows_on(laid, layer.cells), start=top):
            whole.cells[y][left:right] = map(tiles.get, row, whole.cells[y][left:right])

    def _moved(self, laid: LaidPiece, thing: MapObject) -> MapObject:
        """Hung by its middle, about which it can be mirrored. Words are turned, but never mirrored."""
        key, name = (None, "") if laid.name else (thing.id, thing.name)  # triggers name only the start's
        rotation = (-thing.rotation if laid.mirrored else thing.rotation) + 90 * laid.quarters
        if thing.points:
            points = tuple((x, -y if laid.mirrored else y) for x, y in thing.points)
            return replace(
                thing,
                id=key,
                name=name,
                origin=self._pixel(laid, thing.origin),
                rotation=rotation,
                points=points,
            )
        tile = thing.tile
        if tile:
            horizontal, vertical, diagonal = tile.flips
            tile = self._flipped(tile, (horizontal, vertical != laid.mirrored, diagonal))
        origin = self._pixel(laid, thing.at(0.5, 0.5))
        return replace(
            thing, id=key, name=name, origin=origin, anchor=(0.5, 0.5), rotation=rotation, tile=tile
        )

    def _flipped(self, tile: Tile, flips: _Flips) -> Tile:
        """Each piece has read its own tiles. Those that look alike become one, whose picture is kept once."""
        looks = tile.image, tile.area, tile.clear_colour, tile.keeps_aspect, tile.fills_cell, tile.frames
        key = *looks, flips, tile.kind, tile.is_scenery
        if key not in self._tiles:
            frames = tuple((self._flipped(frame, flips), lasts) for frame, lasts in tile.frames)
            self._tiles[key] = replace(tile, flips=flips, offset=(0, 0), frames=frames)
        return self._tiles[key]

    def _pixel(self, laid: LaidPiece, pixel: Pixel) -> Pixel:
        (x, y), scale = turned(laid, float(pixel[0]), float(pixel[1])), self.start.tile_size[0] / self.tile
        return laid.origin[0] * scale + x, laid.origin[1] * scale + y


def _look(layer: Layer, has_cells: bool) -> object:
    return layer.name, has_cells, layer.opacity, layer.tint, layer.blend, layer.visible, layer.played


def _fits_its_cells(tiled: TiledMap, layer: Layer) -> bool:
    """Whether it is of tiles that can be turned where they lie. Any others are drawn as objects."""
    fitting = (
        each.offset == (0, 0) and (each.fills_cell or each.size == tiled.tile_size) for each in layer.tiles
    )
    return bool(layer.cells) and layer.offset == (0, 0) and all(fitting)


def _things(tiled: TiledMap, layer: Layer) -> Iterator[MapObject]:
    for y, row in enumerate(layer.cells):
        yield from (tiled.painted(layer, tile, x, y) for x, tile in enumerate(row) if tile)
    yield from layer.objects
    if layer.image:
        yield MapObject(
            layer.name, None, "", "", {}, "rectangle", layer.offset, layer.image.size, tile=layer.image
        )


def _flips_on(laid: LaidPiece, flips: _Flips) -> _Flips:
    """Tiled's flips are done in the order diagonal, horizontal, vertical."""
    horizontal, vertical, diagonal = flips
    vertical = vertical != laid.mirrored
    for _ in range(laid.quarters):
        horizontal, vertical, diagonal = not vertical, horizontal, not diagonal
    return horizontal, vertical, diagonal
