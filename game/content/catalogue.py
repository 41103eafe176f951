"""Reading the catalogue: the shipped files, and over them a user's own."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import replace

from game.collector import collector_paused
from game.content.paths import stamp_of
from game.content.rule_sets import FIRST_RELEASE, RuleSet, rule_set
from game.content.sprites import sprite_files, with_sprites_found
from game.content.toml_file import read_toml
from game.content.toml_reader import Index, Names, Reader, field_name
from game.errors import BlacktopError, FlawedFileError, suggest
from game.files import files_in
from game.home import data_folder
from game.rules.shop import Shop
from game.text import spelt

_KINDS = {
    name: kind
    for name, kind in get_type_hints(Shop, include_extras=True).items()
    if name not in ("rules", "first_release")
}
TABLES = tuple(name for name, kind in _KINDS.items() if get_args(kind))  # the others are one entry each

_Files = dict[Path, dict[str, Any]]


def shipped_catalogue(rules: str | None = None) -> Shop:
    """A rule set's catalogue, with nothing of the user's."""
    return _shipped(rule_set(rules))


@cache
def _shipped(rules: RuleSet) -> Shop:
    shop = load_catalogue(rules.catalogue)
    if rules.additions:
        shop = _with_missing_entries(shop, load_catalogue(rules.additions))
    if rules.changes:
        shop = extended(shop, *files_in(rules.changes, ".toml"))
    first_release = None if rules is FIRST_RELEASE else _shipped(FIRST_RELEASE)
    return replace(shop, rules=rules.name, first_release=first_release)


def _with_missing_entries(shop: Shop, lender: Shop) -> Shop:
    tables = {}
    for name in TABLES:
        own = shop.table(name)
        tables[name] = {**own, **{key: each for key, each in lender.table(name).items() if key not in own}}
    return replace(shop, **tables)


def catalogue_folder() -> Path:
    return data_folder() / "catalogue"


def own_catalogue(further: Iterable[Path] = (), rules: str | None = None) -> Shop:
    """A rule set's catalogue, with the files in the user's catalogue folder and then some further ones."""
    paths = tuple(dict.fromkeys((*files_in(catalogue_folder(), ".toml"), *further)))
    stamps = []
    for path in paths:
        with suppress(OSError, ValueError):
            stamps += [(each.resolve(), stamp_of(each)) for each in (path, *sprite_files(path))]
    return _own(rule_set(rules), paths, tuple(stamps))


@lru_cache(maxsize=4)
def _own(rules: RuleSet, paths: tuple[Path, ...], _stamps: object) -> Shop:
    return extended(_shipped(rules), *paths)


def load_catalogue(folder: Path) -> Shop:
    tables = _merged({}, {path: read_toml(path) for path in files_in(folder, ".toml")})
    if "figures" not in tables:
        raise BlacktopError(f"{folder}: no file defines [figures]")
    return Shop(**tables)


def extended(shop: Shop, *paths: Path) -> Shop:
    """The catalogue with some files' figures and entries, each over those before it."""
    files = {path: with_sprites_found(path, read_toml(path)) for path in paths}
    return _extended(shop, files) if files else shop


def _extended(shop: Shop, files: _Files) -> Shop:
    tables = _merged(msgspec.structs.asdict(shop), files)
    if shop.first_release:
        # The user's own prices bound a crew in that release too, unless the files need what came later.
        with suppress(FlawedFileError):
            tables["first_release"] = _extended(shop.first_release, files)
    return Shop(**tables)


def names_in(shop: Shop) -> Names:
    return _Names(msgspec.structs.asdict(shop), {})


def is_a_catalogue(raw: dict[str, Any]) -> bool:
    """Whether a file is a catalogue, and not a crew, which has a name and lists."""
    fields = {field_name(name): value for name, value in raw.items()}
    return not {"name", "characters"} & {*fields} and any(
        isinstance(fields.get(name), dict) for name in _KINDS
    )


@collector_paused()
def _merged(tables: dict[str, Any], files: _Files) -> dict[str, Any]:
    names = _Names(tables, files)
    for path, raw in files.items():
        reader = Reader(names)
        for written, given in raw.items():
            if reader.has_given_up:
                break
            name = field_name(written)
            if name not in _KINDS:
                reader.note("", f"unknown table '{written}'", suggest(name, _KINDS))
            elif not isinstance(given, dict):
                reader.note("", f"'{written}' must be a table", f"write it as [{name}]")
            elif name in TABLES:
                tables[name] = _entries(reader, name, given, tables.get(name, {}))
            else:
                tables[name] = reader.read(given, _KINDS[name], name, over=tables.get(name))
        if reader.flaws:
            raise FlawedFileError(path, reader.flaws)
    return tables


def _entries(reader: Reader, table: str, given: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    """A table with a file's entries. A whole one replaces the old; a partial one changes its fields."""
    (key_kind, kind), entries = get_args(_KINDS[table]), {}
    index = Index({key: each.name for key, each in old.items() if each})
    for written, raw in given.items():
        if reader.has_given_up:
            break
        lacks = ", ".join(_lacking(table, raw))
        is_whole = not lacks
        key = _key(written, is_whole, index)
        key = key if key_kind is str else reader.read(key, key_kind, table)
        if key in entries:
            reader.note(f"{table}.{written}", f"'{key}' is given twice", "keep one")
        elif key not in old and not is_whole and (hint := suggest(str(key), old)).endswith("?"):
            reader.note(
                f"{table}.{written}",
                f"there is no such entry to change, and a new one lacks {lacks}",
                f"add that, or {hint}",
            )
        else:
            entries[key] = reader.read(raw, kind, f"{table}.{key}", over=None if is_whole else old.get(key))
            if entries[key] and not entries[key].name:
                reader.note(f"{table}.{key}.name", "it is blank", "fill it in")
    return old | entries


def _lacking(table: str, raw: object) -> list[str]:
    """The required fields that an entry does not give."""
    return sorted(_required(table) - {*map(field_name, raw if isinstance(raw, dict) else ())})


@cache
def _required(table: str) -> set[str]:
    return {field.name for field in msgspec.structs.fields(get_args(_KINDS[table])[1]) if field.required}


def _key(written: str, is_whole: bool, old: Index) -> str:
    """An entry's key. One that only changes an old entry may call it by its name."""
    if is_whole:
        return spelt(written)
    return old.find(written) or spelt(written)


class _Names(dict[str, dict[str, str]]):
    """The name of every entry, old or new, so that an entry may name one in any of the files.

    A table's are worked out when first asked for, since most tables are never named.
    """

    def __init__(self, tables: dict[str, Any], files: _Files) -> None:
        self._tables, self._files = dict(tables), files

    def __missing__(self, table: str) -> dict[str, str]:
        names = {key: each.name for key, each in self._tables.get(table, {}).items()}
        index = Index(names)
        for written, given in (each for raw in self._files.values() for each in raw.items()):
            if not (isinstance(given, dict) and field_name(written) == table):
                continue
            for key, raw in given.items():
                fields = {field_name(name): raw[name] for name in raw} if isinstance(raw, dict) else {}
                key = _key(key, not _lacking(table, raw), index)
                names[key] = str(fields.get("name", names.get(key, key)))
                index.add(key, names[key])
        self[table] = names
        return names
