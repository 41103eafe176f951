"""Tiled's JSON files, rewritten as the XML that says the same."""

from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.content.tiled.limits import MOST_DEPTH, Tally

Json = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


_COUNTED_KEYS = {
    "objects": "objects",
    "layers": "layers and groups",
    "tilesets": "tilesets",
    "tiles": "tile definitions",
    "animation": "animation frames",
    "chunks": "chunks",
    "data": "cells in its layers",
    **dict.fromkeys(("polygon", "polyline"), "points"),
    **dict.fromkeys(("properties", "value", "propertyTypes", "members", "values"), "properties"),
}


def count(data: Json, tally: Tally) -> None:
    """Adds what a file holds to its tally, each list before anything in it is looked at."""
    waiting = [data]
    while waiting:
        for key, value in waiting.pop().items():
            if isinstance(value, list | dict) and key in _COUNTED_KEYS:
                tally.add(_COUNTED_KEYS[key], len(value))
            if isinstance(value, dict):
                waiting.append(value)
            elif isinstance(value, list) and key != "data":
                waiting += [each for each in value if each and isinstance(each, dict)]


def element(data: Json, tag: str, depth: int = MOST_DEPTH) -> Element:
    """The root of the XML. `depth` is how much deeper groups and class values may nest."""
    if data.get("type", tag) != tag or (tag == "map" and "layers" not in data):
        raise ValueError(f"it is JSON, but not of a {tag}")
    if tag == "tileset":
        return _tileset(data, depth)
    root = _node(tag, data, depth, but=("type",))
    root.extend(
        _tileset(each, depth) for each in data.get("tilesets", [data["tileset"]] if "tileset" in data else [])
    )
    root.extend(_layer(each, depth) for each in data.get("layers", ()))
    root.extend([_object(data["object"], depth)] if tag == "template" else [])
    return root


def text_of(value: Any) -> str:
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _attribute(value: Any) -> str:
    """A value as XML has it. Other programs write 64.0 where Tiled writes 64."""
    is_whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
    return str(int(value) if is_whole else value)


def _node(tag: str, data: Json, depth: int, but: Iterable[str] = ()) -> Element:
    """An element with the plain fields as its attributes, and with the custom properties."""
    if depth <= 0:
        raise ValueError(f"it is nested more than {MOST_DEPTH} deep")
    fields = {
        key: value
        for key, value in data.items()
        if key not in but and not isinstance(value, list | dict | None)
    }
    node = Element(
        tag,
        {key: _attribute(value) for key, value in fields.items()},
    )
    listed = data.get("properties", ())
    if isinstance(listed, dict):  # a class value's members
        listed = [{"name": name, "value": value} for name, value in listed.items()]
    if listed:
        SubElement(node, "properties").extend(_property("property", each, depth) for each in listed)
    return node


def _property(tag: str, data: Json, depth: int) -> Element:
    value = data.get("value")
    fields: Json = {key: data[key] for key in ("name", "type", "propertytype") if key in data}
    if isinstance(value, dict):
        return _node(tag, fields | {"type": "class", "properties": value}, depth - 1)
    node = _node(tag, fields, depth - 1)
    if isinstance(value, list):
        node.extend(_property("item", each, depth - 1) for each in value)
    else:
        node.set("value", text_of(value))
    return node


def _image(node: Element, data: Json) -> None:
    if data.get("image"):
        names = {
            "image": "source",
            "imagewidth": "width",
            "imageheight": "height",
            "transparentcolor": "trans",
        }
        SubElement(
            node, "image", {ours: str(data[theirs]) for theirs, ours in names.items() if theirs in data}
        )


def _tileset(data: Json, depth: int) -> Element:
    node = _node("tileset", data, depth, but=("type", "image"))
    _image(node, data)
    if "tileoffset" in data:
        node.append(_node("tileoffset", data["tileoffset"], depth))
    for each in data.get("tiles", ()):
        tile = _node("tile", each, depth)
        _image(tile, each)
        if "objectgroup" in each:
            tile.append(_layer(each["objectgroup"] | {"type": "objectgroup"}, depth))
        if "animation" in each:
            SubElement(tile, "animation").extend(_node("frame", frame, depth) for frame in each["animation"])
        node.append(tile)
    return node


def _layer(data: Json, depth: int) -> Element:
    node = _node(_LAYER_TAGS[data["type"]], data, depth, but=("type", "data"))
    _image(node, data)
    node.extend(_layer(each, depth - 1) for each in data.get("layers", ()))
    node.extend(_object(each, depth) for each in data.get("objects", ()))
    if node.tag == "layer":
        coding = {"encoding": data.get("encoding", "csv"), "compression": data.get("compression", "")}
        cells = SubElement(node, "data", coding)
        cells.text = _cells(data.get("data", ""))
        for each in data.get("chunks", ()):
            chunk = _node("chunk", each, depth, but=("data",))
            chunk.text = _cells(each["data"])
            cells.append(chunk)
    return node


def _cells(data: str | list[int]) -> str:
    if isinstance(data, str):
        return data
    return ",".join(",".join(map(str, data[start : start + 65536])) for start in range(0, len(data), 65536))


def _object(data: Json, depth: int) -> Element:
    node = _node("object", data, depth)
    for shape in ("ellipse", "point", "capsule"):
        if data.get(shape):
            SubElement(node, shape)
    for shape in ("polygon", "polyline"):
        if shape in data:
            SubElement(node, shape, points=" ".join(f"{each['x']},{each['y']}" for each in data[shape]))
    if "text" in data:
        text = _node("text", data["text"], depth, but=("text",))
        text.text = data["text"].get("text", "")
        node.append(text)
    return node
