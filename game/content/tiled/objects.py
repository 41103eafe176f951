"""Objects of every shape, with what their templates and tiles give them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from game.content.tiled import files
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
            path = files.resolve(folder, source)
            try:
                under = self._template(path, layer, followed)
            except files.MissingFileError as error:
                number = int(element.attrib["id"]) if "id" in element.attrib else None
                self.tilesets.problems.append(
                    Problem(f"{error}; put it back, or locate it in Tiled", layer, number)
                )
        own, gid = alone(element, self.project), int(element.get("gid", "0"))
        return Instance(
            under.attributes | own.attributes,
            under.properties | own.properties,
            own.kind or under.kind,
            under.outline if own.outline is None else own.outline,
            numbering(gid) if gid else under.tile,
        )

    def _template(self, path: Path, layer: str, followed: tuple[Path, ...]) -> Instance:
        if path in followed or len(followed) > files.MOST_DEPTH:
            raise BlacktopError(f"the template {path} refers to itself")
        if path not in self._read:
            self.tilesets.sources.append(path)
            root = files.parse(path, "template")
            element = root.find("object")
            if element is None:
                raise BlacktopError(f"the template {path} has no object")
            numbering = self.tilesets.numbering(root, path.parent)
            self._read[path] = self.instance(element, path.parent, numbering, layer, (*followed, path))
        return self._read[path]


def alone(element: Element, project: Project) -> Instance:
    outline = next((child for child in element if child.tag in _OUTLINES), None)
    return Instance(dict(element.attrib), project.properties(element), class_of(element), outline)


def map_object(instance: Instance, tile: Tile | None, layer: str = "", shift: Pixel = (0, 0)) -> MapObject:
    """Its properties are its tile's, its template's and then its own."""
    given, outline = instance.attributes, instance.outline
    x, y, width, height, rotation = (
        number(given.get(name, "0")) for name in ("x", "y", "width", "height", "rotation")
    )
    listed = [] if outline is None else [pair.split(",") for pair in outline.get("points", "").split()]
    if len(listed) > MOST_POINTS:
        raise BlacktopError(
            f"layer '{layer}', object {given.get('id')}: it has more than {MOST_POINTS} points"
        )
    properties = (tile.properties if tile else {}) | instance.properties
    visible = given.get("visible", "1") != "0"
    return MapObject(
        layer,
        int(given["id"]) if "id" in given else None,
        plain(given.get("name", "")),
        instance.kind or (tile.kind if tile else ""),
        properties,
        "rectangle" if outline is None else outline.tag,
        (x + shift[0], y + shift[1]),
        (width or tile.size[0], height or tile.size[1]) if tile else (width, height),
        rotation,
        tile,
        tile.anchor if tile else (0, 0),
        tuple((number(across), number(down)) for across, down in listed),
        _text(outline) if outline is not None and outline.tag == "text" else None,
        visible,
        is_played(properties, visible),
        (x, y),
        opacity(given),
    )


def opacity(given: dict[str, str]) -> float:
    return min(1, max(0, number(given.get("opacity", "1"))))


def number(text: str) -> float:
    value = float(text)
    if not abs(value) < FURTHEST:
        raise BlacktopError(f"{text} is not a usable number for a position, a size or a rotation")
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
