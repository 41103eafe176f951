"""Taking in a file that was dropped on the window."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from game.content.catalogue import is_a_catalogue, own_catalogue
from game.content.crews.files import crews_folder, read_crew, rules_named_by
from game.content.own_maps import maps_folder
from game.content.packs import archive
from game.content.packs.references import Reference, mended
from game.content.paths import resolve
from game.content.scenarios import find_map, maps_in
from game.content.shipped import MAP_SUFFIXES
from game.content.sprite_files import MOST_MEGABYTES as MOST_SPRITE_MEGABYTES
from game.content.sprites import sprite_files
from game.content.tiled import read_map
from game.content.tiled.limits import IN_A_MAP, Tally
from game.content.toml_file import MOST_MEGABYTES, read_toml
from game.errors import BlacktopError
from game.files import decode_text, file_name, files_in, read_at_most, write_new

Kind = Literal["pack", "map", "crew", "catalogue", "record"]


@dataclass(frozen=True)
class Dropped:
    kind: Kind | None  # none if it is nothing that the game reads
    path: Path  # where it is now


def take_dropped(path: Path) -> Dropped:
    """Says what a file is, and copies a pack or a crew into the data folder. Nothing there is replaced.

    A pack or a TOML file that cannot be read raises BlacktopError, and is not copied.
    """
    try:
        if os.path.isdir(path) and maps_in(path):  # noqa: PTH112 - never raises
            return Dropped("map", find_map(path.absolute()))
        if not os.path.isfile(path):  # noqa: PTH113
            return Dropped(None, path)
        if path.suffix.lower() == archive.SUFFIX or (archive.is_pack(path) and archive.holds_a_map(path)):
            read_map(path)
            data = read_at_most(path, archive.MOST_MEGABYTES)
            return Dropped("pack", _added(maps_folder(), path.stem, archive.SUFFIX, data))
        if path.suffix.lower() in MAP_SUFFIXES:
            return Dropped("map", path)
        if path.suffix.lower() == ".toml":
            return _take_toml(path)
        return Dropped("record" if _is_a_record(path) else None, path)
    except OSError as error:
        raise BlacktopError(f"{path}: cannot add it: {error.strerror}") from error


def _is_a_record(path: Path) -> bool:
    with path.open("rb") as file:
        start = decode_text(file.read(200)).lstrip()
    return path.suffix.lower() == ".jsonl" or (start.startswith("{") and '"format"' in start)


def _take_toml(path: Path) -> Dropped:
    raw = read_toml(path)
    if is_a_catalogue(raw):
        return Dropped("catalogue", path)
    read_crew(path, own_catalogue(rules=rules_named_by(path, raw)))
    if path.resolve().parent == crews_folder().resolve():
        return Dropped("crew", path)
    pictures = {each for each in sprite_files(path) if os.path.isfile(each)}  # noqa: PTH113

    def brought_along(reference: Reference) -> str:
        picture = resolve(path.parent, reference.path)
        if picture not in pictures or picture.stat().st_size > MOST_SPRITE_MEGABYTES * 2**20:
            return reference.path
        copy = _added(crews_folder() / "art", picture.stem, picture.suffix.lower(), picture.read_bytes())
        return f"art/{copy.name}"

    data = mended(path, read_at_most(path, MOST_MEGABYTES), "toml", brought_along, Tally("it", IN_A_MAP))
    return Dropped("crew", _added(crews_folder(), path.stem, ".toml", data))


def _added(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """The file in the folder that holds this data. It is written if there is none yet."""
    for path in files_in(folder, suffix):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return path
    return write_new(folder, file_name(stem), suffix, data)
