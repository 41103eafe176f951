"""The paths inside a map's files, found and rewritten. A pack gathers and checks only what is found here."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, Literal
from xml.etree.ElementTree import Element, tostring

from game.content.paths import names_a_file
from game.content.sprites import names_a_picture, sprite_fields
from game.content.tiled.files import document_of
from game.content.tiled.limits import Tally
from game.content.toml_file import editable_toml, toml_of
from game.text import word

# A note is a file that only the designer's own property names. The game never reads it.
Kind = Literal["tiled", "toml", "image", "sprite", "note", "pieces"]  # the last is a folder, or a map in it

CREW_PROPERTIES = ("character", "profile", "driver", "crew")
PROJECT_SUFFIX = ".tiled-project"

_TOML_PROPERTIES = ("catalogue", *CREW_PROPERTIES)
_TILED_SUFFIXES = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", PROJECT_SUFFIX)
_XML_PATHS: dict[str, tuple[str, Kind]] = {
    "tileset": ("source", "tiled"),
    "object": ("template", "tiled"),
    "image": ("source", "image"),
}
_JSON_PATHS: dict[str, Kind] = {"source": "tiled", "template": "tiled", "image": "image"}


@dataclass(frozen=True)
class Reference:
    path: str
    kind: Kind  # of the file that it names
    # "either" is from the file that holds it if anything is there, and otherwise from the map.
    start: Literal["holder", "map", "either"] = "holder"


Mend = Callable[[Reference], str]  # gives the path to write in its place
_Place = tuple[dict[str, Any], str, Callable[[str], str]]  # a table, a key, and what mends its text


def kind_of(name: PurePath) -> Kind:
    if name.suffix.lower() in _TILED_SUFFIXES:
        return "tiled"
    return "toml" if name.suffix.lower() == ".toml" else "note"


def mended(name: PurePath, data: bytes, kind: Kind, mend: Mend, tally: Tally) -> bytes:
    """A file with each of its paths as `mend` gives it. If none changes, it stays byte for byte."""
    if kind == "toml":
        return _mended_toml(Path(name), data, mend)
    if kind != "tiled":
        return data
    document = document_of(name.name, data, tally)
    has_changed = False
    for table, key, change in (
        _in_json(document, mend) if isinstance(document, dict) else _in_xml(document, mend)
    ):
        text = change(table[key])
        has_changed |= text != table[key]
        table[key] = text
    return written(document) if has_changed else data


def written(document: Element | dict[str, Any]) -> bytes:
    if isinstance(document, dict):
        return json.dumps(document).encode()
    data: bytes = tostring(document, encoding="UTF-8", xml_declaration=True)
    return data


def _mended_toml(path: Path, data: bytes, mend: Mend) -> bytes:
    named = [entry[key] for _, entry, key in sprite_fields(toml_of(path, data))]
    paths = {text: mend(Reference(text.strip(), "sprite")) for text in named if names_a_picture(text)}
    if all(old == new for old, new in paths.items()):
        return data
    document = editable_toml(path, data)
    for _, entry, key in list(sprite_fields(document)):
        entry[key] = paths.get(entry[key], entry[key])
    return document.as_string().encode()


def _in_xml(root: Element, mend: Mend) -> Iterator[_Place]:
    for element in root.iter():
        if element.tag in _XML_PATHS:
            key, kind = _XML_PATHS[element.tag]
            if element.get(key):
                yield element.attrib, key, _of_a_path(kind, mend)
        elif element.tag == "property":
            for each in (element, *element.findall("item")):
                if not each.get("value") and each.text and names_a_file(each.text):
                    each.set("value", each.text.strip())
                if each.get("value"):
                    yield each.attrib, "value", _of_a_property(element.get("name"), each.get("type"), mend)


def _in_json(root: dict[str, Any], mend: Mend) -> Iterator[_Place]:
    waiting = [root]
    while waiting:
        table = waiting.pop()
        if "value" in table:
            for each in table["value"] if isinstance(table["value"], list) else [table]:
                if isinstance(each, dict) and each.get("value") and isinstance(each["value"], str):
                    yield each, "value", _of_a_property(table.get("name"), each.get("type"), mend)
            continue
        for key, value in table.items():
            if key in _JSON_PATHS and value and isinstance(value, str):
                yield table, key, _of_a_path(_JSON_PATHS[key], mend)
            elif isinstance(value, dict):
                waiting.append(value)
            elif isinstance(value, list) and key != "data":
                waiting += [each for each in value if isinstance(each, dict)]


def _of_a_path(kind: Kind, mend: Mend) -> Callable[[str], str]:
    return lambda text: text if text.startswith("data:") else mend(Reference(text, kind))


def _of_a_property(name: object, declared: object, mend: Mend) -> Callable[[str], str]:
    def of_a_part(text: str) -> str:
        path = text.partition("#")[0].strip()
        if not names_a_file(text):
            return text
        return text.replace(path, mend(Reference(path, "toml", "either" if declared == "file" else "map")), 1)

    def change(text: str) -> str:
        if word(str(name)) == "crew":
            return ",".join(map(of_a_part, text.split(",")))
        if word(str(name)) == "pieces":
            return mend(Reference(text, "pieces", "map"))
        if names_a_file(text) and word(str(name)) in _TOML_PROPERTIES:
            return of_a_part(text)
        return mend(Reference(text, "note")) if declared == "file" else text

    return change
