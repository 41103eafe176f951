"""Users' own pictures of vehicles and characters. Outside its file, a picture is known only by its digest."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import Any

from game.content import toml_file
from game.content.folders import ASSETS
from game.content.paths import resolve, stamp_of
from game.content.sprite_files import MOST_MEGABYTES, SUFFIXES, Sprite, sprite_from
from game.content.toml_file import read_toml
from game.content.toml_reader import MOST_FLAWS, field_name
from game.errors import BlacktopError, Flaw, suggest
from game.files import decode_text, files_in, read_at_most, write_over
from game.home import data_folder
from game.rules.catalogue import OWN_SPRITE, Catalogue
from game.text import spelt

MOST_SPRITES = 200  # that one file names

_TABLES = ("vehicles", "profiles", "characters")
_DIGEST = re.compile(f"{OWN_SPRITE}[0-9a-f]{{64}}")

_known: dict[str, Sprite] = {}  # all that this run has read, by digest


def sprite_fields(raw: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each `sprite` in a catalogue's or a crew's TOML: its place in words, its entry, and its key there."""
    for table, given in raw.items():
        if not isinstance(given, dict | list) or field_name(table) not in _TABLES:
            continue
        for label, entry in given.items() if isinstance(given, dict) else enumerate(given, start=1):
            for key in entry if isinstance(entry, dict) else ():
                if key.strip().casefold() == "sprite" and isinstance(entry[key], str) and entry[key].strip():
                    name = f".{label}" if isinstance(given, dict) else f"[{entry.get('name', label)}]"
                    yield f"{field_name(table)}{name}.sprite", entry, key


def names_a_picture(text: str) -> bool:
    return text.strip().casefold().endswith(SUFFIXES)


def with_sprites_found(path: Path, raw: dict[str, Any], keeps_paths: bool = False) -> dict[str, Any]:
    """A file's TOML with each picture's digest in place of its path, or after it if `keeps_paths`."""
    found = {text: _found(path, text, number, keeps_paths) for number, text in enumerate(_named_in(raw))}
    if all(old == new for old, new in found.items()):
        return raw
    raw = deepcopy(raw)
    for _, entry, key in list(sprite_fields(raw)):
        entry[key] = found[entry[key]]
    return raw


def _named_in(raw: dict[str, Any]) -> list[str]:
    return list(dict.fromkeys(entry[key] for _, entry, key in sprite_fields(raw)))


def _found(path: Path, text: str, number: int, keeps_paths: bool) -> str:
    if spelt(text) in _shipped():
        return spelt(text)
    if number < MOST_SPRITES and names_a_picture(text):
        with suppress(BlacktopError):
            digest = _digest_of(path, text)
            return f"{text}#{digest}" if keeps_paths else digest
    return text if keeps_paths else PureWindowsPath(text).name


def sprite_flaws(path: Path) -> list[Flaw]:
    """The sprites in a catalogue or a crew that cannot be drawn. Play goes on with a stand-in."""
    raw, flaws = read_toml(path), []
    if len(_named_in(raw)) > MOST_SPRITES:
        return [Flaw("", f"it names more than {MOST_SPRITES} sprites, which is the limit", "split it")]
    for where, entry, key in sprite_fields(raw):
        try:
            if spelt(entry[key]) not in _shipped():
                _digest_of(path, entry[key])
        except BlacktopError as error:
            problem, _, remedy = str(error).rpartition("; ")
            flaws.append(Flaw(where, problem, remedy))
        if len(flaws) >= MOST_FLAWS:
            break
    return flaws


def sprite_files(path: Path) -> list[Path]:
    """The pictures that a catalogue or a crew names, whether or not they are there."""
    return _sprite_files(path, stamp_of(path))


@lru_cache(maxsize=64)
def _sprite_files(path: Path, _stamp: object) -> list[Path]:
    with suppress(BlacktopError):
        if "sprite" not in decode_text(read_at_most(path, toml_file.MOST_MEGABYTES)).casefold():
            return []
        named = _named_in(read_toml(path))[:MOST_SPRITES]
        return [resolve(path.parent, text.strip()) for text in named if names_a_picture(text)]
    return []


def _digest_of(holder: Path, text: str) -> str:
    if not names_a_picture(text):
        hint = suggest(spelt(text), _shipped())
        remedy = hint if hint.endswith("?") else "name an SVG or a PNG beside this file, or a shipped sprite"
        raise BlacktopError(f"there is no sprite '{text[:60]}'; {remedy}")
    path = resolve(holder.parent, text.strip())
    if stamp_of(path) is None or not path.is_file():
        raise BlacktopError(f"there is no picture '{text}'; put it beside {holder.name}, or mend its name")
    try:
        return _read(path, stamp_of(path))
    except BlacktopError as error:
        raise BlacktopError(f"'{text}' cannot be drawn: {error}") from error


@lru_cache(maxsize=1024)
def _read(path: Path, _stamp: object) -> str:
    try:
        data = read_at_most(path, MOST_MEGABYTES)
    except BlacktopError as error:
        raise BlacktopError(f"{str(error).removeprefix(f'{path}: ')}; choose another") from error
    digest = _digest(data)
    if digest not in _known:
        _known[digest] = sprite_from(data)
    return digest


def _digest(data: bytes) -> str:
    # Git and editors change an SVG's line ends.
    return OWN_SPRITE + sha256(data.replace(b"\r\n", b"\n")).hexdigest()


@cache
def _shipped() -> frozenset[str]:
    return frozenset(path.stem for path in files_in(ASSETS / "sprites", ".svg"))


def own_sprite(digest: str) -> Sprite | None:
    """The picture with this digest, if it has been read."""
    return _known.get(digest)


def missing_sprites(catalogue: Catalogue) -> set[str]:
    """The digests in a catalogue whose pictures have not been read."""
    named = [each.sprite for each in catalogue.vehicles.values()]
    named += [each.sprite for each in catalogue.profiles.values() if isinstance(each.sprite, str)]
    return {each for each in named if _DIGEST.fullmatch(each) and each not in _known}


def find_sprites(catalogue: Catalogue, folders: Iterable[Path]) -> None:
    """Reads the pictures that a record names: those kept, or in some folders, or named by files there."""
    for digest in missing_sprites(catalogue):
        with suppress(BlacktopError):
            _read(_kept(digest), stamp_of(_kept(digest)))
    wanted = missing_sprites(catalogue)
    for folder in folders:
        if not wanted:
            return
        paths = [each for path in files_in(folder, ".toml") for each in sprite_files(path)]
        for path in paths + [each for suffix in SUFFIXES for each in files_in(folder, suffix)]:
            with suppress(BlacktopError, OSError):
                if wanted and path.is_file() and _digest(read_at_most(path, MOST_MEGABYTES)) in wanted:
                    wanted.discard(_read(path, stamp_of(path)))


def keep_sprites() -> None:
    """Copies the pictures that have been read into the data folder, where a record finds them again."""
    for digest, sprite in list(_known.items()):
        with suppress(OSError):
            if not _kept(digest).exists():
                _kept(digest).parent.mkdir(parents=True, exist_ok=True)
                write_over(_kept(digest), sprite.file)


def _kept(digest: str) -> Path:
    return data_folder() / "sprites" / digest.removeprefix(OWN_SPRITE)
