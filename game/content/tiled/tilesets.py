"""A map's tilesets, its templates' too, and the tiles that their numbers stand for."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from game.content.tiled import files, pictures, sheets
from game.content.tiled.limits import MOST_DEPTH
from game.content.tiled.model import MapObject, Problem, Tile
from game.content.tiled.pictures import MOST_PIXELS
from game.content.tiled.project import Project, class_of
from game.errors import BlacktopError

MOST_TILESETS = 250
MOST_TILES = 1 << 20  # in one tileset

Key = tuple[int, int, int]  # the tileset, the tile's id in it, and its flip bits

_ANCHORS = {"topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0), "left": (0, 0.5), "center": (0.5, 0.5)}
_ANCHORS |= {"right": (1, 0.5), "bottom": (0.5, 1), "bottomright": (1, 1)}


@dataclass(frozen=True)
class Picture:
    source: Path | bytes | None  # none if it cannot be read
    size: tuple[int, int]
    clear_colour: str | None


class Tilesets:
    def __init__(
        self, project: Project, shape_of: Callable[[Element, Path], MapObject], cell: tuple[int, int]
    ) -> None:
        self.project, self._shape_of, self._cell = project, shape_of, cell
        self.sources: list[Path] = []
        self.problems: list[Problem] = []
        self.art_problems: list[Problem] = []
        self._folders: list[Path] = []
        self._recut: dict[int, tuple[int, Problem]] = {}  # by tileset, its first tile that has moved
        self._counted: set[Path | bytes] = set()
        self._sets: list[Element | None] = []  # none if its file is missing
        self._by_path: dict[Path, int] = {}
        self._details: list[dict[int, Element]] = []
        self._plain: list[Element] = []
        self._pictures: dict[str, Picture] = {}

    def numbering(self, holder: Element, folder: Path) -> Callable[[int], Key]:
        """What the numbers in a map or a template mean."""
        listed = sorted(
            (int(each.get("firstgid", "1")), self._add(each, folder)) for each in holder.findall("tileset")
        )
        firsts = [first for first, _ in listed]

        def key(gid: int) -> Key:
            number = gid & sheets.NUMBER_BITS
            place = bisect_right(firsts, number) - 1
            first, tileset = listed[place] if place >= 0 else (0, -1)
            return tileset, number - first, gid & sheets.FLIP_BITS

        return key

    def tiles(self, keys: Iterable[Key]) -> dict[Key, Tile | None]:
        """The tile for each key, or None where its tileset does not have it."""
        wanted = list(dict.fromkeys(keys))
        frames = [
            (tileset, int(frame.attrib["tileid"]), flips)
            for tileset, tile, flips in wanted
            for frame in self._frames(tileset, tile)
        ]
        known = [key for key in dict.fromkeys([*wanted, *frames]) if key[0] >= 0 and 0 <= key[1] < MOST_TILES]
        gids = [1 + tileset * MOST_TILES + tile | flips for tileset, tile, flips in known]
        still = {
            key: self._tile(key, cut)
            for key, cut in zip(known, sheets.cut(self._plain, gids) if gids else [], strict=True)
        }
        for tileset, number, _ in known:
            if tileset in self._recut and number >= self._recut[tileset][0]:
                self.art_problems.append(self._recut.pop(tileset)[1])
        found = {}
        for tileset, number, flips in wanted:
            shown = [
                (still.get((tileset, int(each.attrib["tileid"]), flips)), int(each.attrib["duration"]))
                for each in self._frames(tileset, number)
            ]
            # An animation need have no picture of its own.
            tile = still.get((tileset, number, flips)) or next((frame for frame, _ in shown), None)
            found[tileset, number, flips] = tile and replace(
                tile, frames=tuple((a, b) for a, b in shown if a and b > 0)
            )
        return found

    def picture(self, image: Element, folder: Path, owner: str, layer: str | None = None) -> Picture:
        """An image with its real size. One that cannot be read is a problem, and has its declared size."""
        self.project.tally.add("images")
        declared = int(image.get("width", "0")), int(image.get("height", "0"))
        source = pictures.embedded_in(image) or files.resolve(folder, image.get("source", ""))
        name = f"the embedded image of {owner}"
        if isinstance(source, Path):
            self.sources.append(source)
            name = f"the image {source} of {owner}"
        try:
            size = self._size_of(source, declared, name)
        except pictures.UnreadableImageError as error:
            self.problems.append(Problem(f"{name} {error}; put it back, or choose another in Tiled", layer))
            return Picture(None, pictures.check_size(declared, name), image.get("trans"))
        return Picture(source, size, image.get("trans"))

    def _size_of(self, source: Path | bytes, declared: tuple[int, int], name: str) -> tuple[int, int]:
        width, height = pictures.size_of(source, declared, name)
        if source not in self._counted:
            self._counted.add(source)
            self.project.tally.add("pixels in its images", max(0, width * height))
        return width, height

    def _add(self, tileset: Element, folder: Path, followed: tuple[Path, ...] = ()) -> int:
        source = tileset.get("source")
        if not source:
            return self._enrol(tileset, folder)
        path = files.resolve(folder, source)
        if path in followed or len(followed) > MOST_DEPTH:
            raise BlacktopError(f"the tileset {path} refers to itself")
        if path not in self._by_path:
            self.sources.append(path)
            try:
                self._by_path[path] = self._add(
                    files.parse(path, "tileset", self.project.tally), path.parent, (*followed, path)
                )
            except files.MissingFileError as error:
                self.problems.append(Problem(f"{error}; put it back, or locate it in Tiled"))
                self._by_path[path] = self._enrol(None, folder)
        return self._by_path[path]

    def _enrol(self, tileset: Element | None, folder: Path) -> int:
        number = len(self._sets)
        if number >= MOST_TILESETS:
            raise BlacktopError(f"the map has more than {MOST_TILESETS} tilesets")
        self._sets.append(tileset)
        self._folders.append(folder)
        self._details.append(
            {int(tile.attrib["id"]): tile for tile in ([] if tileset is None else tileset.findall("tile"))}
        )
        if tileset is not None:
            self._plain.append(self._for_pytmx(number, tileset, folder))
        return number

    def _for_pytmx(self, number: int, tileset: Element, folder: Path) -> Element:
        owner = f"tileset '{tileset.get('name', '')}'"
        grid = {
            name: int(tileset.get(name, "0")) for name in ("tilewidth", "tileheight", "margin", "spacing")
        }
        plain = Element(
            "tileset",
            {name: str(value) for name, value in grid.items()},
            firstgid=str(1 + number * MOST_TILES),
            name=str(number),
        )

        def add_image(parent: Element, image: Element, less: int = 0) -> tuple[int, int]:
            picture = self._pictures[name := str(len(self._pictures))] = self.picture(image, folder, owner)
            SubElement(
                parent,
                "image",
                source=name,
                width=str(picture.size[0] - less),
                height=str(picture.size[1] - less),
            )
            return picture.size

        if (sheet := tileset.find("image")) is not None:
            # pytmx counts the margin a second time, and would find a column too many.
            width, height = add_image(plain, sheet, less=grid["margin"])
            if min(grid["tilewidth"], grid["tileheight"]) <= 0 or min(grid.values()) < 0:
                raise BlacktopError(f"{owner} needs tiles with a width and a height")
            if (width // grid["tilewidth"]) * (height // grid["tileheight"]) > MOST_TILES:
                raise BlacktopError(f"{owner} has more than {MOST_TILES:,} tiles")
            self.project.tally.add(
                "tiles in its tilesets",
                max(0, width // grid["tilewidth"]) * max(0, height // grid["tileheight"]),
            )
            self._check_columns(number, tileset, sheet, width, grid)
        for key, tile in self._details[number].items():
            if sheet is None and (image := tile.find("image")) is not None and 0 <= key < MOST_TILES:
                add_image(SubElement(plain, "tile", id=str(key)), image)
        return plain

    def _check_columns(
        self, number: int, tileset: Element, sheet: Element, width: int, grid: dict[str, int]
    ) -> None:
        """Notices a sheet whose width has changed, so that its tiles' numbers stand for other pictures."""

        def columns(pixels: int) -> int:
            return (pixels - grid["margin"] + grid["spacing"]) // (grid["tilewidth"] + grid["spacing"])

        then, now = int(tileset.get("columns", "0")) or columns(int(sheet.get("width", "0"))), columns(width)
        if then > 0 and then != now:
            text = (
                f"the image of tileset '{tileset.get('name', '')}' has {now} columns of tiles, and had "
                f"{then} when the tileset was saved, so the wrong tiles are drawn; put the old image back, "
                "or open the map and the tileset in Tiled, let it adjust the tiles, and save both"
            )
            self._recut[number] = min(then, now), Problem(text)

    def _frames(self, tileset: int, tile: int) -> list[Element]:
        details = self._details[tileset].get(tile) if tileset >= 0 else None
        return [] if details is None else details.findall("animation/frame")

    def _tile(self, key: Key, cut: sheets.Cut | None) -> Tile | None:
        tileset, details = self._sets[key[0]], self._details[key[0]].get(key[1], Element("tile"))
        if tileset is None:
            return Tile(None, (0, 0, *self._cell))
        if cut is None:
            return None
        picture, shift, kind = self._pictures[cut[0]], tileset.find("tileoffset"), class_of(details)
        x, y, width, height = cut[1] or (
            *(int(details.get(name, "0")) for name in "xy"),
            *(
                int(details.get(name, side))
                for name, side in zip(("width", "height"), picture.size, strict=True)
            ),
        )
        folder = self._folders[key[0]]
        return Tile(
            picture.source,
            (x, y, min(MOST_PIXELS, max(1, width)), min(MOST_PIXELS, max(1, height))),
            picture.clear_colour,
            cut[2],
            kind,
            self.project.properties(details, folder),
            tuple(self._shape_of(each, folder) for each in details.findall("objectgroup/object")),
            (0, 0) if shift is None else (int(shift.get("x", "0")), int(shift.get("y", "0"))),
            _ANCHORS.get(tileset.get("objectalignment", ""), (0, 1)),
            tileset.get("tilerendersize") == "grid",
            tileset.get("fillmode") == "preserve-aspect-fit",
        )
