"""A Tiled map as plain data, in pixels. The only user of pytmx."""

import math
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import pytmx

from game.content.tmx import plain, take_class, take_properties, tidy_map
from game.errors import BlacktopError

Pixel = tuple[float, float]

_PLACED = (
    "unit",
    "decoy",
    "door",
    "ladder",
    "stairs",
    "weapon",
    "hazard",
)  # painted, each is still a thing of its own
_OUTLINES = ("ellipse", "point", "polygon", "polyline", "text", "capsule")


@dataclass(frozen=True, eq=False)
class Tile:
    image: Path
    area: tuple[int, int, int, int]
    clear_colour: str | None
    flips: tuple[bool, bool, bool]  # horizontal, vertical, diagonal
    kind: str
    properties: dict[str, str]
    has_collision_shapes: bool

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.area[2:]
        return (height, width) if self.flips[2] else (width, height)


@dataclass(frozen=True, eq=False)
class MapObject:
    where: str  # for messages
    name: str
    kind: str
    properties: dict[str, str]
    outline: str  # "rectangle", or one of Tiled's other shapes
    origin: Pixel
    size: Pixel
    rotation: float
    tile: Tile | None

    def at(self, across: float, down: float) -> Pixel:
        """A point given as fractions of the object's box. Tiled hangs a tile by its bottom left corner."""
        x, y = across * self.size[0], (down - 1 if self.tile else down) * self.size[1]
        # Rounded, because the last digits of a sine differ between platforms.
        cos, sin = (round(ratio(math.radians(self.rotation)), 9) for ratio in (math.cos, math.sin))
        return self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos

    @property
    def corners(self) -> list[Pixel]:
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]


@dataclass(frozen=True)
class Layer:
    name: str
    opacity: float
    cells: list[list[Tile | None]]
    objects: list[MapObject]  # with any painted tile that is not the size of a cell
    top_down: bool = False  # objects are drawn by their y, not in their order


@dataclass(frozen=True)
class TiledMap:
    path: Path
    columns: int
    rows: int
    tile_size: tuple[int, int]
    properties: dict[str, str]
    layers: list[Layer]

    @property
    def name(self) -> str:
        return plain(self.path.stem)


def read_map(path: Path) -> TiledMap:
    try:
        return _Reader(path).read()
    except BlacktopError as error:
        raise BlacktopError(f"{path}: {error}") from error
    except (ValueError, TypeError, LookupError, AttributeError, OSError, EOFError, zlib.error) as error:
        raise BlacktopError(f"{path}: the map is damaged ({error})") from error


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.root = tidy_map(path)
        self.properties = take_properties(self.root)
        self.tile_facts = {
            int(tileset.attrib["firstgid"]) + int(tile.attrib["id"]): _tile_facts(tile)
            for tileset in self.root.findall("tileset")
            for tile in tileset.findall("tile")
        }
        self.object_facts = {
            each: (take_class(each), take_properties(each)) for each in self.root.iter("object")
        }
        self.tmx = pytmx.TiledMap(image_loader=_locate)
        self.tmx.filename = str(path)
        self.tmx.parse_xml(self.root)
        self.tile_size = self.tmx.tilewidth, self.tmx.tileheight
        self.tiles: dict[int, Tile] = {}

    def read(self) -> TiledMap:
        if min(self.tmx.width, self.tmx.height, *self.tile_size) <= 0:
            raise BlacktopError("the map and its tiles need a width and a height")
        # pytmx sorts layers by kind; the document has their order.
        tile_layers = (layer for layer in self.tmx.layers if isinstance(layer, pytmx.TiledTileLayer))
        object_layers = iter(self.tmx.objectgroups)
        layers = [
            self._painted(next(tile_layers))
            if node.tag == "layer"
            else self._placed(next(object_layers), node)
            for node in self.root
            if node.tag != "tileset"
        ]
        return TiledMap(self.path, self.tmx.width, self.tmx.height, self.tile_size, self.properties, layers)

    def _painted(self, layer: Any) -> Layer:
        where = f"layer '{layer.name}'"
        if [len(row) for row in layer.data] != [self.tmx.width] * self.tmx.height:
            raise BlacktopError(f"{where} does not hold {self.tmx.width} x {self.tmx.height} tiles")
        cells = [[self._tile(gid, where) for gid in row] for row in layer.data]
        odd_sized = []
        for y, row in enumerate(cells):
            for x, tile in enumerate(row):
                if tile and (
                    tile.size != self.tile_size or tile.kind in _PLACED or "round" in tile.properties
                ):
                    row[x] = None
                    origin = x * self.tile_size[0], (y + 1) * self.tile_size[1]
                    at = f"{where}, tile {x}, {y}"
                    odd_sized.append(
                        MapObject(at, "", tile.kind, tile.properties, "rectangle", origin, tile.size, 0, tile)
                    )
        return Layer(layer.name, layer.opacity, cells, odd_sized)

    def _placed(self, layer: Any, node: Element) -> Layer:
        objects = []
        for each, element in zip(layer, node.findall("object"), strict=True):
            where = f"layer '{layer.name}', object {each.id}"
            kind, properties = self.object_facts[element]
            outline = next((child.tag for child in element if child.tag in _OUTLINES), "rectangle")
            origin, size = (each.x, each.y), (each.width, each.height)
            if not all(abs(number) < 1e9 for number in (*origin, *size, each.rotation)):
                raise BlacktopError(f"{where}: its position, size or rotation is not a usable number")
            if tile := self._tile(each.gid, where):
                kind, properties = kind or tile.kind, tile.properties | properties
                origin = each.x, each.y + each.height  # pytmx moves it to the top, even when rotated
                size = each.width or tile.size[0], each.height or tile.size[1]
            name = plain(each.name or "")
            objects.append(
                MapObject(where, name, kind, properties, outline, origin, size, each.rotation, tile)
            )
        return Layer(layer.name, layer.opacity, [], objects, node.get("draworder", "topdown") == "topdown")

    def _tile(self, gid: int, where: str) -> Tile | None:
        if gid and gid not in self.tiles:
            number = self.tmx.tiledgidmap[gid]
            if self.tmx.images[gid] is None:
                raise BlacktopError(f"{where} uses tile {number}, which is in none of the map's tilesets")
            image, area, clear_colour = self.tmx.images[gid]
            if area is None:
                size = self.tmx.tile_properties[gid]
                area = 0, 0, int(size["width"]), int(size["height"])
            flips = next(flags for each, flags in self.tmx.gidmap[number] if each == gid)
            facts = self.tile_facts.get(number, ("", {}, False))
            self.tiles[gid] = Tile(Path(image), area, clear_colour, tuple(flips), *facts)
        return self.tiles.get(gid)


def _tile_facts(tile: Element) -> tuple[str, dict[str, str], bool]:
    """Collision shapes are taken out, or pytmx would list them among the map's own objects."""
    shapes = tile.findall("objectgroup/object")
    tile[:] = [child for child in tile if child.tag in ("image", "properties")]
    return take_class(tile), take_properties(tile), bool(shapes)


def _locate(image: str, clear_colour: str | None, **_: Any) -> Any:
    """An image loader for pytmx that only says where each tile is; the window loads the pixels."""
    return lambda area=None, _flips=None: (image, area, clear_colour)
