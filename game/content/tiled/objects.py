"""Objects of every shape, with what their templates and tiles give them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from game.content.tiled import files
from game.content.tiled.limits import MOST_DEPTH, Tally
from game.content.tiled.model import WHITE, MapObject, Pixel, Problem, Rgba, Text, Tile, is_played
from game.content.tiled.project import Project, class_of
from game.content.tiled.tilesets import Key, Tilesets
from game.errors import BlacktopError
from game.text import plain

MOST_POINTS = 1000  # of one polygon
FURTHEST = 1e7  # pixels

_OUTLINES = ("ellipse", "point", "polygon", "polyline", "text", "capsule")
_ALIGNS = {"center": 0.5, "right": 1.0, "bottom": 1.0}


@dataclass(frozen=True)
class Instance:
    """An object's element with its template's laid under it."""

    attributes: dict[str, str]
    properties: dict[str, str]
    kind: str = ""
    outline: Element | None = None
    tile: Key | None = None


class Templates:
    def __init__(self, project: Project, tilesets: Tilesets) -> None:
        self.project, self.tilesets = project, tilesets
        self._read: dict[Path, Instance] = {}
        self._paths: dict[tuple[Path, str], Path] = {}

    def instance(
        self,
        element: Element,
        folder: Path,
        numbering: Callable[[int], Key],
        layer: str,
        followed: tuple[Path, ...] = (),
    ) -> Instance:
        under = Instance({}, {})
        if source := element.get("template"):
            path = self._path(folder, source)
            try:
                under = self._template(path, layer, followed)
            except files.MissingFileError as error:
                number = int(element.attrib["id"]) if "id" in element.attrib else None
                self.tilesets.problems.append(
                    Problem(f"{error}; put it back, or locate it in Tiled", layer, number)
                )
        own, gid = alone(element, self.project, folder if followed else None), int(element.get("gid", "0"))
        self.project.tally.add("properties", len(under.attributes) + len(under.properties))
        return Instance(
            under.attributes | own.attributes,
            under.properties | own.properties,
            own.kind or under.kind,
            under.outline if own.outline is None else own.outline,
            numbering(gid) if gid else under.tile,
        )

    def _path(self, folder: Path, source: str) -> Path:
        if (folder, source) not in self._paths:
            self.project.tally.add("templates")
            self._paths[folder, source] = files.resolve(folder, source)
        return self._paths[folder, source]

    def _template(self, path: Path, layer: str, followed: tuple[Path, ...]) -> Instance:
        if path in followed or len(followed) > MOST_DEPTH:
            raise BlacktopError(f"the template {path} refers to itself")
        if path not in self._read:
            self.tilesets.sources.append(path)
            root = files.parse(path, "template", self.project.tally)
            element = root.find("object")
            if element is None:
                raise BlacktopError(f"the template {path} has no object")
            numbering = self.tilesets.numbering(root, path.parent)
            self._read[path] = self.instance(element, path.parent, numbering, layer, (*followed, path))
        return self._read[path]


def alone(element: Element, project: Project, folder: Path | None = None) -> Instance:
    outline = next((child for child in element if child.tag in _OUTLINES), None)
    return Instance(dict(element.attrib), project.properties(element, folder), class_of(element), outline)


def map_object(
    instance: Instance,
    tile: Tile | None,
    tally: Tally,
    layer: str = "",
    shift: Pixel = (0, 0),
    layer_s_class: str = "",
) -> MapObject:
    """The object, whose properties are its tile's, its template's and then its own."""
    given, outline = instance.attributes, instance.outline
    x, y, width, height, rotation = (
        number(given.get(name, "0")) for name in ("x", "y", "width", "height", "rotation")
    )
    pairs = [] if outline is None else outline.get("points", "").split(maxsplit=MOST_POINTS)
    listed = [pair.split(",", 2) for pair in pairs]
    if len(listed) > MOST_POINTS:
        raise BlacktopError(
            f"layer '{layer}', object {given.get('id')}: it has more than {MOST_POINTS} points"
        )
    properties = (tile.properties if tile else {}) | instance.properties
    tally.add("points", len(listed))
    tally.add("properties", len(tile.properties) if tile else 0)
    text = _text(outline) if outline is not None and outline.tag == "text" else None
    kind = instance.kind or (tile.kind if tile else "")
    has_layer_s_class = bool(layer_s_class) and not (kind or text)
    visible = given.get("visible", "1") != "0"
    return MapObject(
        layer,
        int(given["id"]) if "id" in given else None,
        plain(given.get("name", "")),
        layer_s_class if has_layer_s_class else kind,
        properties,
        "rectangle" if outline is None else outline.tag,
        (x + shift[0], y + shift[1]),
        (width or tile.size[0], height or tile.size[1]) if tile else (width, height),
        rotation,
        tile,
        tile.anchor if tile else (0, 0),
        tuple((number(across), number(down)) for across, down in listed),
        text,
        visible,
        is_played(properties, visible),
        (x, y),
        opacity(given),
        has_layer_s_class,
    )


def opacity(given: dict[str, str]) -> float:
    return min(1, max(0, number(given.get("opacity", "1"))))


def number(text: str) -> float:
    value = float(text)
    if not abs(value) < FURTHEST:
        raise BlacktopError(f"{text[:40]} is not a usable number for a position, a size or a rotation")
    return value


def colour(text: str) -> Rgba:
    """#AARRGGBB or #RRGGBB. Tiled ignores anything else, which comes to the same as white."""
    if not re.fullmatch("#([0-9a-fA-F]{2}){3,4}", text):
        return WHITE
    alpha, red, green, blue = bytes.fromhex(text[1:].rjust(8, "f"))
    return red, green, blue, alpha


def _text(element: Element) -> Text:
    return Text(
        element.text or "",
        int(element.get("pixelsize", "16")),
        colour(element.get("color", "#000000")),
        element.get("bold") == "1",
        element.get("wrap") == "1",
        (_ALIGNS.get(element.get("halign", ""), 0), _ALIGNS.get(element.get("valign", ""), 0)),
    )
