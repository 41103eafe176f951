"""Reading a map: its groups flattened in drawing order, and every number turned into its tile."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from game.collector import collector_paused
from game.content.packs.archive import is_pack
from game.content.packs.opening import opened_map
from game.content.paths import as_in_pack
from game.content.tiled import cells, files, objects
from game.content.tiled.limits import IN_A_MAP, Tally, check_units
from game.content.tiled.model import WHITE, Layer, MapObject, Pixel, Problem, Rgba, Tile, TiledMap, is_played
from game.content.tiled.pictures import MOST_PIXELS
from game.content.tiled.project import Project, class_of
from game.content.tiled.sheets import NUMBER_BITS
from game.content.tiled.tilesets import Tilesets
from game.errors import BlacktopError

MOST_LAYERS = 1000

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError, zlib.error)


def read_map(path: Path) -> TiledMap:
    """Reads a map or a pack. It raises only if nothing can be drawn; lesser faults are in `problems`."""
    if not is_pack(path):
        return _read(path, path)
    tiled = _read(opened_map(path), path)
    return replace(
        tiled,
        path=path,
        unpacked=tiled.path,
        sources=(path, *tiled.sources),
        problems=tuple(replace(each, text=as_in_pack(each.text)) for each in tiled.problems),
    )


@collector_paused()
def _read(file: Path, given: Path) -> TiledMap:
    try:
        return _Reader(file).read()
    except BlacktopError as error:
        raise BlacktopError(f"{given}: {as_in_pack(str(error))}") from error
    except _DAMAGE as error:
        raise BlacktopError(f"{given}: the map is damaged ({error})") from error


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path, self.folder, self.tally = path, path.absolute().parent, Tally("the map", IN_A_MAP)
        self.root = files.parse(path, "map", self.tally)
        if (orientation := self.root.get("orientation", "orthogonal")) != "orthogonal":
            raise BlacktopError(
                f"the map is {orientation}; a table is seen from above, so it must be orthogonal"
            )
        self.cell = int(self.root.attrib["tilewidth"]), int(self.root.attrib["tileheight"])
        if not all(0 < side <= MOST_PIXELS for side in self.cell):
            raise BlacktopError(f"a tile must be 1 to {MOST_PIXELS:,} pixels wide and high")
        self.size = int(self.root.get("width", "0")), int(self.root.get("height", "0"))
        self.is_infinite = self.root.get("infinite") == "1"
        self.project = Project(self.folder, self.tally)
        self.tilesets = Tilesets(self.project, self._collision_shape, self.cell)
        self.flat = list(self._flatten(self.root, Layer("", "", {}, (0, 0), 1, WHITE, True, True)))
        self._check_limits()

    def read(self) -> TiledMap:
        numbering, templates = (
            self.tilesets.numbering(self.root, self.folder),
            objects.Templates(self.project, self.tilesets),
        )
        chunks = [cells.decode(node, *self.size) for node, _ in self.flat]
        placed = [
            [templates.instance(each, self.folder, numbering, layer.name) for each in node.findall("object")]
            for node, layer in self.flat
        ]
        gids = sorted(
            {gid for layer in chunks for chunk in layer for gid in set(chunk.gids) if gid & NUMBER_BITS}
        )
        tiles = self.tilesets.tiles(
            [*map(numbering, gids), *(each.tile for layer in placed for each in layer if each.tile)]
        )
        by_gid = {gid: tiles[numbering(gid)] for gid in gids}
        left, top, right, bottom = self._extent(chunks)
        corner, layers = (left * self.cell[0], top * self.cell[1]), []
        for (node, layer), painted, instances in zip(self.flat, chunks, placed, strict=True):
            shift = layer.offset[0] - corner[0], layer.offset[1] - corner[1]
            things = [
                objects.map_object(
                    each, tiles[each.tile] if each.tile else None, self.tally, layer.name, shift, layer.kind
                )
                for each in instances
            ]
            for each, thing in zip(instances, things, strict=True):
                if each.tile and not thing.tile:
                    self.tilesets.problems.append(
                        thing.problem("its tile is in none of the map's tilesets; replace it")
                    )
            grid = self._grid(layer, painted, by_gid, (left, top, right, bottom)) if painted else []
            layers.append(self._with_image(node, replace(layer, cells=grid, objects=things), shift))
        background = self.root.get("backgroundcolor")
        return TiledMap(
            self.path,
            right - left,
            bottom - top,
            self.cell,
            self.project.defaults(class_of(self.root)) | self.project.properties(self.root),
            layers,
            corner,
            self._margins(),
            self.root.get("renderorder", "right-down"),
            objects.colour(background) if background else None,
            tuple(dict.fromkeys(filter(None, [self.path, self.project.path, *self.tilesets.sources]))),
            tuple(dict.fromkeys(self.tilesets.problems)),
            self.project.classes,
            class_of(self.root),
            tuple(self.tilesets.art_problems),
            self.project.path,
        )

    def _collision_shape(self, element: Element, folder: Path) -> MapObject:
        return objects.map_object(objects.alone(element, self.project, folder), None, self.tally)

    def _flatten(self, parent: Element, above: Layer) -> Iterator[tuple[Element, Layer]]:
        for node in (each for each in parent if each.tag in _LAYERS):
            # A default that is blank or false sets nothing, so it does not hide what a group gives.
            defaults = self.project.defaults(class_of(node))
            own = {name: value for name, value in defaults.items() if value not in ("", "false")}
            written = self.project.properties(node)
            own |= written
            self.tally.add("properties", len(above.properties) + len(own))
            shown = node.get("visible", "1") != "0"
            has_parallax = any(node.get(name, "1") not in ("1", "1.0") for name in ("parallaxx", "parallaxy"))
            x, y = (objects.number(node.get(name, "0")) for name in ("offsetx", "offsety"))
            layer = Layer(
                node.get("name", ""),
                class_of(node) or above.kind,
                above.properties | own,
                (above.offset[0] + x, above.offset[1] + y),
                above.opacity * objects.opacity(node.attrib),
                _tinted(above.tint, objects.colour(node.get("tintcolor", "#ffffff"))),
                above.visible and shown,
                is_played(own, above.played and shown),
                top_down=node.get("draworder", "topdown") == "topdown",
                blend=node.get("mode", above.blend),
                has_parallax=has_parallax or above.has_parallax,
                groups=(*above.groups, above.name),
                written=above.written | written,
            )
            yield from self._flatten(node, layer) if node.tag == "group" else [(node, layer)]

    def _check_limits(self) -> None:
        if not self.is_infinite:
            cells.check_size("the map", *self.size)
        counts = {
            "layers": (len(self.flat), MOST_LAYERS),
            "cells in its layers": (
                sum(
                    across * down
                    for node, _ in self.flat
                    for *_, across, down in cells.pieces(node, *self.size)
                ),
                cells.MOST_CELLS_IN_ALL,
            ),
        }
        check_units(
            sum(_is_plainly_a_unit(each) for node, layer in self.flat if layer.played for each in node)
        )
        for what, (count, most) in counts.items():
            if count > most:
                raise BlacktopError(f"the map has {count:,} {what}; the limit is {most:,}")

    def _extent(self, chunks: list[list[cells.Chunk]]) -> cells.Extent:
        """The table in tiles: the map's size, or for an infinite map the extent of what is painted."""
        painted = (
            cells.painted_extent([chunk for layer in chunks for chunk in layer]) if self.is_infinite else None
        )
        left, top, right, bottom = painted or (0, 0, max(1, self.size[0]), max(1, self.size[1]))
        cells.check_size("what is painted", right - left, bottom - top)
        if (right - left) * (bottom - top) * sum(map(bool, chunks)) > cells.MOST_CELLS_IN_ALL:
            raise BlacktopError(
                f"the map's layers span more than the limit of {cells.MOST_CELLS_IN_ALL:,} cells"
            )
        return left, top, right, bottom

    def _grid(
        self, layer: Layer, chunks: list[cells.Chunk], tiles: dict[int, Tile | None], extent: cells.Extent
    ) -> list[list[Tile | None]]:
        left, top, right, bottom = extent
        grid: list[list[Tile | None]] = [[None] * (right - left) for _ in range(bottom - top)]
        unknown = {gid for gid, tile in tiles.items() if tile is None}
        for chunk in chunks:
            first, last = max(left, chunk.x), min(right, chunk.x + chunk.width)
            for y, row in chunk.rows():
                if top <= y < bottom and first < last:
                    grid[y - top][first - left : last - left] = map(
                        tiles.get, row[first - chunk.x : last - chunk.x]
                    )
                for gid in sorted(unknown.intersection(row)) if unknown else ():
                    unknown.remove(gid)
                    at = (chunk.x + row.index(gid)) * self.cell[0], y * self.cell[1]
                    text = f"it uses tile {gid & NUMBER_BITS}, which no tileset has; paint over it"
                    self.tilesets.problems.append(Problem(text, layer.name, None, at))
        return grid

    def _with_image(self, node: Element, layer: Layer, shift: Pixel) -> Layer:
        image = node.find("image")
        if image is None or not (image.get("source") or len(image)):
            return layer
        picture = self.tilesets.picture(image, self.folder, "an image layer", layer.name)
        tile = Tile(picture.source, (0, 0, *picture.size), picture.clear_colour) if picture.source else None
        return replace(
            layer, offset=shift, image=tile, repeats=(node.get("repeatx") == "1", node.get("repeaty") == "1")
        )

    def _margins(self) -> tuple[int, int, int, int]:
        xs, ys = zip((0, 0), *(layer.offset for _, layer in self.flat), strict=True)
        return math.ceil(-min(xs)), math.ceil(-min(ys)), math.ceil(max(xs)), math.ceil(max(ys))


def _is_plainly_a_unit(element: Element) -> bool:
    """Whether an object is a unit in play by its own words. This refuses a crowd before it is built."""
    if (element.get("class") or element.get("type")) != "unit" or element.get("visible") == "0":
        return False
    if element.tag != "object" or "gid" in element.attrib or "template" in element.attrib:
        return False
    return not any("played" in each.get("name", "").casefold() for each in element.iter("property"))


def _tinted(a: Rgba, b: Rgba) -> Rgba:
    red, green, blue, alpha = (round(first * second / 255) for first, second in zip(a, b, strict=True))
    return red, green, blue, alpha
