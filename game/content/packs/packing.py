"""Gathering a map and all that it uses into a pack."""

import json
import os
from collections.abc import Mapping
from functools import cache
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from xml.etree.ElementTree import Element, SubElement

from game.content.new_map import PROJECT
from game.content.packs import archive
from game.content.packs.archive import Files
from game.content.packs.opening import path_between
from game.content.packs.references import Kind, Reference, mended, written
from game.content.paths import folded, resolve, told_as
from game.content.road.folder import folder_named, piece_files
from game.content.shipped import MAP_SUFFIXES
from game.content.tiled import TiledMap
from game.content.tiled.files import document_of
from game.content.tiled.limits import IN_A_MAP, Tally
from game.errors import BlacktopError
from game.files import decode_text, file_name, read_at_most
from game.text import plain, slug, word

_TOP = PurePosixPath()
_ELSEWHERE = "shared"  # the pack's folder for files from outside the map's


def packed(tiled: TiledMap, title: str | None = None, author: str | None = None) -> bytes:
    """A map's pack. A title or an author that is given takes the place of the map's own."""
    given = {name: _printable(text) for name, text in (("title", title), ("author", author)) if text}
    with told_as(f"{tiled.path}: "):
        gatherer = Gatherer(tiled.folder)
        name = gatherer.add(tiled.file, "tiled", _TOP / _map_s_name(tiled.file))
        if tiled.project:
            gatherer.add(tiled.project, "tiled", _TOP / PROJECT)
        files = gatherer.gathered()
        if given:
            files[name] = _with_properties(name, files[name], given)
        return archive.zipped(files, f"A Blacktop map: {credit(tiled, given)}")


def credit(tiled: TiledMap, given: Mapping[str, str] | None = None) -> str:
    """A map's title, and its author if it has one."""
    properties = {**tiled.properties, **(given or {})}
    title, author = properties.get("title") or tiled.name, properties.get("author")
    return _printable(f"{title}, by {author}" if author else title)


class Gatherer:
    """Gives each file that is added, and each that those name, its place in a pack.

    What lies in the map's folder keeps its place, and the rest goes under `shared`.
    """

    def __init__(self, map_folder: Path) -> None:
        self._map_folder = _absolute(map_folder)
        self._names: dict[Path, PurePosixPath] = {}
        self._taken: set[str] = set()
        self._waiting: list[tuple[Path, Kind]] = []

    def add(self, path: Path, kind: Kind, name: PurePosixPath | None = None) -> PurePosixPath:
        path = _absolute(path)
        if path not in self._names:
            self._names[path] = name or self._free_name(path)
            self._taken.add(folded(str(self._names[path])))
            self._waiting.append((path, kind))
        return self._names[path]

    def gathered(self) -> Files:
        files, tally, size = {}, Tally("the map", IN_A_MAP), 0
        for path, kind in self._waiting:
            data = read_at_most(path, archive.MOST_MEGABYTES)
            archive.check_size([size := size + len(data)])
            if self._names[path] == _TOP / PROJECT:
                data = _classes_alone(data)
            mend = cache(lambda reference, holder=path: self._moved(reference, holder))
            files[self._names[path]] = mended(path, data, kind, mend, tally)
        return files

    def _moved(self, reference: Reference, holder: Path) -> str:
        """Adds the file that a reference names, and gives the path to it in the pack."""
        own, map_s = (holder.parent, self._names[holder].parent), (self._map_folder, _TOP)
        starts = {"holder": [own], "map": [map_s], "either": [own, map_s]}[reference.start]
        if reference.kind == "pieces":
            return self._moved_pieces(reference.path)
        for folder, _ in starts if reference.kind != "note" else ():
            path = resolve(folder, reference.path)
            if os.path.isfile(path):  # noqa: PTH113 - never raises
                return path_between(starts[0][1], self.add(path, reference.kind))
        if reference.kind in ("tiled", "image"):
            raise BlacktopError(f"{holder.name} needs '{reference.path}', which is missing; put it back")
        return PureWindowsPath(reference.path).name.strip(".")  # it stays behind, and so does its path

    def _moved_pieces(self, named: str) -> str:
        """Adds a folder of a road's pieces, which must stay together, and apart from any other maps."""
        paths = piece_files(folder_named(self._map_folder, named))
        if not paths:
            return PureWindowsPath(named).name.strip(".")
        folder = self.add(paths[0], "tiled").parent
        for path in paths[1:]:
            if (
                folded(str(name := folder / _usable_name(path))) in self._taken
                and _absolute(path) not in self._names
            ):
                raise BlacktopError(f"two pieces would both be {name.name} in a pack; rename one")
            self.add(path, "tiled", name)
        return str(folder)

    def _free_name(self, path: Path) -> PurePosixPath:
        if path.is_relative_to(self._map_folder):
            name = PurePosixPath(*map(plain, path.relative_to(self._map_folder).parts))
            is_fit = len(name.parts) <= archive.MOST_DEPTH and all(map(_is_usable, name.parts))
            if is_fit and folded(str(name)) not in self._taken:
                return name
        folder, own_name = file_name(slug(path.parent.name)), _usable_name(path)
        folders = (folder if number == 1 else f"{folder}-{number}" for number in count(1))
        names = (PurePosixPath(_ELSEWHERE, each, own_name) for each in folders)
        return next(name for name in names if folded(str(name)) not in self._taken)


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _is_usable(name: str) -> bool:
    return archive.is_fit(name) and not archive.is_litter(name)


def _usable_name(path: Path) -> str:
    if _is_usable(plain(path.name)):
        return plain(path.name)
    return f"{file_name(path.stem)}.{file_name(path.suffix[1:])}"


def _map_s_name(path: Path) -> str:
    """The map's name, with an ending by which it is known as the pack's map."""
    if path.suffix.lower() not in MAP_SUFFIXES:
        path = path.with_suffix(".tmj" if path.suffix.lower() == ".json" else ".tmx")
    return _usable_name(path)


def _classes_alone(project: bytes) -> bytes:
    """A project without its commands and folders, which are of one machine."""
    return json.dumps({"propertyTypes": json.loads(decode_text(project)).get("propertyTypes", [])}).encode()


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in plain(text))


def _with_properties(name: PurePosixPath, data: bytes, given: Mapping[str, str]) -> bytes:
    document = document_of(name.name, data, Tally("the map", IN_A_MAP))
    if isinstance(document, dict):
        old = document.get("properties") or []
        if isinstance(old, dict):
            old = [{"name": key, "value": value} for key, value in old.items()]
        new = [{"name": key, "type": "string", "value": text} for key, text in given.items()]
        document["properties"] = [each for each in old if word(str(each.get("name"))) not in given] + new
        return written(document)
    if (properties := document.find("properties")) is None:
        document.insert(0, properties := Element("properties"))
    properties[:] = [each for each in properties if word(each.get("name", "")) not in given]
    for key, text in given.items():
        SubElement(properties, "property", name=key, value=text)
    return written(document)
