"""A map once it is read. Lengths are pixels, from the top left corner of the table."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from game.text import plain

Pixel = tuple[float, float]
Rgba = tuple[int, int, int, int]

WHITE: Rgba = (255, 255, 255, 255)


BLENDS = ("normal", "add", "multiply")  # those that are drawn as Tiled draws them


def is_played(properties: dict[str, str], otherwise: bool) -> bool:
    said = properties.get("played", "").casefold()
    return said in ("true", "yes", "1") if said else otherwise


@dataclass(frozen=True)
class Problem:
    """A problem or a note. `text` is the cause and then, after a semicolon, the remedy."""

    text: str
    layer: str | None = None
    object: int | None = None
    position: Pixel | None = None  # as Tiled gives it

    def __str__(self) -> str:
        where = [f"layer '{self.layer}'"] if self.layer is not None else []
        where += [f"object {self.object}"] if self.object is not None else []
        at = " (at x {:g}, y {:g})".format(*self.position) if self.position else ""
        return f"{', '.join(where)}: {self.text}{at}" if where else self.text


@dataclass(frozen=True, eq=False)
class Tile:
    image: Path | bytes | None  # bytes if it is embedded, and none if it is missing
    area: tuple[int, int, int, int]
    clear_colour: str | None = None
    flips: tuple[bool, bool, bool] = (False, False, False)  # horizontal, vertical, diagonal
    kind: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    shapes: tuple["MapObject", ...] = ()  # for collisions, in the unflipped picture
    offset: Pixel = (0, 0)
    anchor: Pixel = (0, 1)  # the point of its box that an object hangs by
    fills_cell: bool = False  # it is drawn at the grid's size, not its own
    keeps_aspect: bool = False
    frames: tuple[tuple["Tile", int], ...] = ()  # and how many milliseconds each shows

    @property
    def is_scenery(self) -> bool:
        return not is_played(self.properties, True)

    @cached_property
    def size(self) -> tuple[int, int]:
        width, height = self.area[2:]
        return (height, width) if self.flips[2] else (width, height)

    def flipped(self, pixel: Pixel) -> Pixel:
        """A pixel of the picture, as fractions of the tile's box once it is flipped."""
        across, down = pixel[0] / self.area[2], pixel[1] / self.area[3]
        across, down = (down, across) if self.flips[2] else (across, down)
        return 1 - across if self.flips[0] else across, 1 - down if self.flips[1] else down

    def frame_at(self, milliseconds: int) -> tuple["Tile", float]:
        """What shows then, and until when."""
        into = milliseconds % (sum(lasts for _, lasts in self.frames) or 1)
        for frame, lasts in self.frames:
            if into < lasts:
                return frame, milliseconds + lasts - into
            into -= lasts
        return self, math.inf


@dataclass(frozen=True)
class Text:
    words: str
    size: int
    colour: Rgba
    bold: bool
    wraps: bool
    align: Pixel  # from 0 for left or top to 1 for right or bottom


@dataclass(frozen=True, eq=False)
class MapObject:
    layer: str
    id: int | None  # a painted tile has none
    name: str
    kind: str
    properties: dict[str, str]
    outline: str  # "rectangle", or one of Tiled's other shapes
    origin: Pixel
    size: Pixel
    rotation: float = 0
    tile: Tile | None = None
    anchor: Pixel = (0, 0)
    points: tuple[Pixel, ...] = ()
    text: Text | None = None
    visible: bool = True
    played: bool = True
    position: Pixel | None = None  # as Tiled gives it
    opacity: float = 1
    has_layer_s_class: bool = False  # having none of its own

    def at(self, across: float, down: float) -> Pixel:
        """A point given as fractions of the object's box."""
        x, y = (across - self.anchor[0]) * self.size[0], (down - self.anchor[1]) * self.size[1]
        if self.tile:  # its tileset's drawing offset is scaled with it
            x += self.tile.offset[0] * self.size[0] / self.tile.size[0]
            y += self.tile.offset[1] * self.size[1] / self.tile.size[1]
        return self.placed((x, y))

    def placed(self, pixel: Pixel) -> Pixel:
        """A point given from the object's origin, before it is rotated."""
        # Rounded, because the last digits of a sine differ between platforms.
        cos, sin = (round(ratio(math.radians(self.rotation)), 9) for ratio in (math.cos, math.sin))
        (left, top), (x, y) = self.origin, pixel
        return left + x * cos - y * sin, top + x * sin + y * cos

    @property
    def corners(self) -> list[Pixel]:
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]

    def problem(self, text: str) -> Problem:
        return Problem(text, self.layer, self.id, self.position)


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer, with all that its groups add to it."""

    name: str
    kind: str
    properties: dict[str, str]
    offset: Pixel
    opacity: float
    tint: Rgba
    visible: bool
    played: bool
    cells: list[list[Tile | None]] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)  # in the order of the file
    top_down: bool = False  # objects are drawn by their y
    image: Tile | None = None
    repeats: tuple[bool, bool] = (False, False)
    blend: str = "normal"
    has_parallax: bool = False
    groups: tuple[str, ...] = ()  # the names of those that it is in
    written: dict[str, str] = field(default_factory=dict)  # its properties, less the defaults of any class

    @cached_property
    def tiles(self) -> list[Tile]:
        """Each tile that is painted on it, in the order first met."""
        met: dict[Tile | None, None] = {}
        for row in self.cells:
            met.update(dict.fromkeys(row))
        return [tile for tile in met if tile]


@dataclass(frozen=True, eq=False)
class TiledMap:
    path: Path  # of the map, or of its pack
    columns: int
    rows: int
    tile_size: tuple[int, int]
    properties: dict[str, str]
    layers: list[Layer]
    corner: Pixel = (0, 0)  # of the table, as Tiled gives it; an infinite map's may be anywhere
    margins: tuple[int, int, int, int] = (0, 0, 0, 0)  # of its offset layers: left, top, right, bottom
    render_order: str = "right-down"
    background: Rgba | None = None
    sources: tuple[Path, ...] = ()  # every file that it was read from, or wanted
    problems: tuple[Problem, ...] = ()
    classes: dict[str, dict[str, str]] = field(default_factory=dict)  # the project's defaults
    kind: str = ""
    art_problems: tuple[Problem, ...] = ()  # they spoil the picture, but the map can be played
    project: Path | None = None
    unpacked: Path | None = None  # the map's own file, if it came in a pack

    @property
    def file(self) -> Path:
        return self.unpacked or self.path

    @property
    def folder(self) -> Path:
        """Where the paths in the map start from."""
        return self.file.parent

    @property
    def name(self) -> str:
        return plain(self.file.stem)

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.tile_size[0], self.rows * self.tile_size[1]

    def painted(self, layer: Layer, tile: Tile, column: int, row: int) -> MapObject:
        """A painted tile as the object that would look the same, on its cell's bottom left corner."""
        x, y = column * self.tile_size[0] + layer.offset[0], (row + 1) * self.tile_size[1] + layer.offset[1]
        return MapObject(
            layer.name,
            None,
            "",
            tile.kind or layer.kind,
            tile.properties,
            "rectangle",
            (x, y),
            self.tile_size if tile.fills_cell else tile.size,
            tile=tile,
            anchor=(0, 1),
            position=(x + self.corner[0], y - self.tile_size[1] + self.corner[1]),
        )
