"""Finding and parsing Tiled's files, XML or JSON."""

import json
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from game.content.paths import resolve
from game.content.tiled import from_json
from game.content.tiled.limits import IN_A_FILE, MOST_DEPTH, MOST_MEGABYTES, Tally
from game.errors import BlacktopError
from game.files import decode_text

__all__ = ["MissingFileError", "document_of", "parse", "parse_project", "resolve"]

_COUNTED_TAGS = {
    "object": "objects",
    "tileset": "tilesets",
    "frame": "animation frames",
    "chunk": "chunks",
    **dict.fromkeys(("property", "item"), "properties"),
    **dict.fromkeys(("layer", "objectgroup", "imagelayer", "group"), "layers and groups"),
}


class MissingFileError(BlacktopError):
    pass


def parse(path: Path, tag: str, whole_map: Tally) -> Element:
    """A map, a tileset or a template, as XML whichever way it was saved."""
    try:
        root = _document(path.name, _bytes_of(path, tag), whole_map)
        if isinstance(root, dict):
            return from_json.element(root, tag)
    except (ParseError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise BlacktopError(f"{path.name} is not a Tiled {tag}: {error}") from error
    if root.tag != tag:
        raise BlacktopError(f"{path.name} is not a Tiled {tag}: it begins with <{root.tag}>")
    return root


def parse_project(path: Path, whole_map: Tally) -> dict[str, Any]:
    source, _, tally = _counted(path.name, _bytes_of(path, "project"), whole_map)
    return _loaded(source, tally)


def document_of(name: str, data: bytes, whole_map: Tally) -> Element | dict[str, Any]:
    """Any of Tiled's files, as the XML or the JSON that it was saved in."""
    try:
        return _document(name, data, whole_map)
    except (ParseError, ValueError, LookupError) as error:
        raise BlacktopError(f"{name} is not one of Tiled's files: {error}") from error


def _document(name: str, data: bytes, whole_map: Tally) -> Element | dict[str, Any]:
    source, is_json, tally = _counted(name, data, whole_map)
    if is_json:
        return _loaded(source, tally)
    parser = XMLParser(target=_Builder(tally))
    for start in range(0, len(source), 2**24):  # a parser that has been stopped still scans its input
        parser.feed(source[start : start + 2**24])
    root: Element = parser.close()
    return root


def _counted(name: str, data: bytes, whole_map: Tally) -> tuple[str | bytes, bool, Tally]:
    """What to parse, whether it is JSON, and the count of what it holds so far."""
    whole_map.add("bytes in its files", len(data))
    text, tally = decode_text(data).lstrip(), Tally(name, IN_A_FILE)
    is_json = text.startswith("{")
    if not is_json and "<!ENTITY" in text:
        raise ValueError("it defines entities, which Tiled never does")
    # Counting marks is quick, and bounds the memory that parsing can take.
    elements = text.count("{") + text.count("[") if is_json else text.count("<") - text.count("</")
    tally.add("elements", elements)
    tally.add("names and values", (text.count('"') + text.count("'")) // 2)
    whole_map.add("elements", elements)
    # What is not Unicode goes to the parser as it is, since XML may declare another encoding.
    return data.lstrip() if "\N{REPLACEMENT CHARACTER}" in text else text, is_json, tally


def _bytes_of(path: Path, what: str) -> bytes:
    try:
        if not path.is_file():
            cause = "it is not a file" if path.exists() else "there is no such file"
            raise MissingFileError(f"cannot read the {what} {path}: {cause}")
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise BlacktopError(f"{path.name} is over the limit of {MOST_MEGABYTES} MB")
        return path.read_bytes()
    except OSError as error:
        raise BlacktopError(f"cannot read the {what} {path}: {error.strerror}") from error


def _loaded(source: str | bytes, tally: Tally) -> dict[str, Any]:
    try:
        found: dict[str, Any] = json.loads(source)
    except RecursionError as error:
        raise ValueError(f"it is nested more than {MOST_DEPTH} deep") from error
    from_json.count(found, tally)
    return found


class _Builder(TreeBuilder):
    """Refuses a document as soon as it passes a limit."""

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self.tally, self.depth = tally, 0

    def start(self, tag: Any, attrs: Any, /) -> Element:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise ValueError(f"it is nested more than {MOST_DEPTH} deep")
        if tag in _COUNTED_TAGS:
            self.tally.add(_COUNTED_TAGS[tag])
        elif "id" in attrs and tag == "tile":
            self.tally.add("tile definitions")
        elif "points" in attrs:
            self.tally.add("points", attrs["points"].count(","))
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)
