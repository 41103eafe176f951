"""Tidying a TMX document into the plain form that pytmx reads correctly.

pytmx misreads much without a word. What cannot be tidied is refused, so that a map is never played
differently from how Tiled shows it.
"""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.errors import BlacktopError

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_UNREAD_ON_LAYERS = {
    "offsetx": "an offset",
    "offsety": "an offset",
    "tintcolor": "a tint",
    "parallaxx": "parallax",
    "parallaxy": "parallax",
}


def tidy_map(path: Path) -> Element:
    """The map with its tilesets inline and its visible layers flat, in drawing order."""
    root = _parse(path, "map")
    if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
        raise BlacktopError(f"the map is {orientation}; a table is seen from above, so it must be orthogonal")
    if root.get("infinite") == "1":
        raise BlacktopError("infinite maps cannot be read; untick Infinite in the map's properties")
    tilesets = [_inline(tileset, path.parent) for tileset in root.findall("tileset")]
    root[:] = [*root.findall("properties"), *tilesets, *_visible_layers(root, opacity=1.0)]
    return root


def plain(text: str) -> str:
    """Text spelt one way on every system: macOS parts accents from letters, and Linux allows stray bytes."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()


def word(text: str) -> str:
    """A class, property or catalogue key, whatever its letter case and spacing."""
    return "_".join(plain(text).casefold().replace("-", " ").split())


def take_class(element: Element) -> str:
    """Tiled 1.9 writes `class` where the other versions write `type`."""
    return word(element.attrib.pop("class", "") or element.attrib.pop("type", ""))


def take_properties(element: Element) -> dict[str, str]:
    """Remove an element's properties, some of whose names and types pytmx chokes on, and return them."""
    found = {}
    for holder in element.findall("properties"):
        for each in holder.findall("property"):
            found[word(each.get("name", ""))] = plain(each.get("value") or each.text or "")
        element.remove(holder)
    return found


def _parse(path: Path, tag: str) -> Element:
    try:
        data = path.read_bytes()
        if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            raise BlacktopError(f"{path.name} is JSON; save it from Tiled as XML (.tmx or .tsx)")
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except OSError as error:
        raise BlacktopError(f"cannot read the {tag} {path}: {error.strerror}") from error
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise BlacktopError(f"{path.name} is not a Tiled {tag}: {error}") from error
    if root.tag != tag:
        raise BlacktopError(f"{path.name} is not a Tiled {tag}: it begins with <{root.tag}>")
    return root


def _resolve(folder: Path, source: str) -> Path:
    return (folder / source.replace("\\", "/")).resolve()


def _inline(tileset: Element, folder: Path) -> Element:
    if source := tileset.get("source"):
        path, first = _resolve(folder, source), tileset.get("firstgid", "1")
        tileset, folder = _parse(path, "tileset"), path.parent
        tileset.set("firstgid", first)
    name = f"tileset '{tileset.get('name')}'"
    shift = tileset.find("tileoffset")
    if shift is not None and (shift.get("x", "0"), shift.get("y", "0")) != ("0", "0"):
        raise BlacktopError(f"{name} has a drawing offset, which cannot be read; set it to 0")
    if tileset.get("objectalignment", "unspecified") not in ("unspecified", "bottomleft"):
        raise BlacktopError(f"{name} has an object alignment, which cannot be read; set it to Unspecified")
    if any("width" in tile.attrib for tile in tileset.findall("tile")):
        raise BlacktopError(f"{name} cuts tiles out of larger images, which cannot be read")
    for image in tileset.iter("image"):
        picture = _resolve(folder, image.get("source", ""))
        if not picture.is_file():
            raise BlacktopError(f"the image {picture} of {name} is missing")
        if "width" not in image.attrib or "height" not in image.attrib:
            raise BlacktopError(f"{name} does not state its image's size; open and save it in Tiled")
        image.set("source", str(picture))
    tileset[:] = [child for child in tileset if child.tag in ("image", "tile")]
    return tileset


def _visible_layers(parent: Element, opacity: float) -> Iterator[Element]:
    for layer in parent:
        if layer.tag not in _LAYERS or layer.get("visible") == "0":
            continue
        _refuse_unread(layer)
        take_properties(layer)
        combined = opacity * float(layer.get("opacity", "1"))
        if layer.tag == "group":
            yield from _visible_layers(layer, combined)
            continue
        layer.set("opacity", str(combined))
        layer[:] = [child for child in layer if child.get("visible") != "0"]
        yield layer


def _refuse_unread(layer: Element) -> None:
    name = f"layer '{layer.get('name', '')}'"
    if layer.tag == "imagelayer":
        raise BlacktopError(f"{name} is an image layer, which cannot be read; hide or remove it")
    for attribute, feature in _UNREAD_ON_LAYERS.items():
        if attribute in layer.attrib and layer.attrib.pop(attribute) != "0":
            raise BlacktopError(f"{name} has {feature}, which cannot be read; reset it")
    for data in layer.findall("data"):
        if data.get("encoding") is None or data.get("compression") == "zstd":
            raise BlacktopError(f"{name}: set the map's Tile Layer Format to CSV or Base64 (zlib, gzip)")
    for each in layer.findall("object"):
        if "template" in each.attrib:
            raise BlacktopError(f"{name}, object {each.get('id')}: templates cannot be read; use Detach")
