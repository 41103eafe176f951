"""Finding and parsing Tiled's files, XML or JSON, within limits that no real map comes near."""

import codecs
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from game.content.tiled import from_json
from game.errors import BlacktopError
from game.files import UTF16_MARKS
from game.text import plain

MOST_BYTES = 128 * 2**20
MOST_DEPTH = 64
MOST_ELEMENTS = 5_000_000


class MissingFileError(BlacktopError):
    pass


def resolve(folder: Path, source: str) -> Path:
    """A file as Windows or macOS would find it: with either slash, in any letter case, however accented."""
    path = Path(os.path.normpath(folder / source.replace("\\", "/").replace("\0", "")))
    if os.path.exists(path):  # noqa: PTH110 - never raises
        return path
    found = Path(path.anchor)
    for part in path.parts[bool(path.anchor) :]:
        if not os.path.exists(found / part):  # noqa: PTH110
            with suppress(OSError):
                alike = (each.name for each in sorted(found.iterdir()) if _folded(each.name) == _folded(part))
                part = next(alike, part)
        found /= part
    return found


def parse(path: Path, tag: str) -> Element:
    """A map, a tileset or a template, as XML whichever way it was saved."""
    data = read(path, tag)
    try:
        if data.startswith(b"{"):
            return from_json.element(parse_json(data), tag, MOST_DEPTH)
        if b"<!ENTITY" in data:
            raise ValueError("it defines entities, which Tiled never does")
        parser = XMLParser(target=_Builder())
        parser.feed(data)
        root: Element = parser.close()
    except (ParseError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise BlacktopError(f"{path.name} is not a Tiled {tag}: {error}") from error
    if root.tag != tag:
        raise BlacktopError(f"{path.name} is not a Tiled {tag}: it begins with <{root.tag}>")
    return root


def read(path: Path, what: str) -> bytes:
    try:
        if not path.is_file():
            cause = "it is not a file" if path.exists() else "there is no such file"
            raise MissingFileError(f"cannot read the {what} {path}: {cause}")
        if path.stat().st_size > MOST_BYTES:
            raise BlacktopError(f"{path.name} is over the limit of {MOST_BYTES // 2**20} MB")
        data = path.read_bytes()
    except OSError as error:
        raise BlacktopError(f"cannot read the {what} {path}: {error.strerror}") from error
    if data.startswith(UTF16_MARKS):
        text = data.decode("utf-16", errors="replace").lstrip()
        data = (text.partition("?>")[2] if text.startswith("<?xml") else text).encode()
    return data.removeprefix(codecs.BOM_UTF8).lstrip()


def parse_json(data: bytes) -> dict[str, Any]:
    try:
        found: dict[str, Any] = json.loads(data)
    except RecursionError as error:
        raise ValueError(f"it is nested more than {MOST_DEPTH} deep") from error
    return found


class _Builder(TreeBuilder):
    """Refuses a document as soon as it passes a limit."""

    def __init__(self) -> None:
        super().__init__()
        self.depth = self.count = 0

    def start(self, tag: Any, attrs: Any, /) -> Element:
        self.depth, self.count = self.depth + 1, self.count + 1
        if self.depth > MOST_DEPTH:
            raise ValueError(f"it is nested more than {MOST_DEPTH} deep")
        if self.count > MOST_ELEMENTS:
            raise ValueError(f"it has more than {MOST_ELEMENTS:,} elements")
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def _folded(name: str) -> str:
    return plain(name).casefold()
