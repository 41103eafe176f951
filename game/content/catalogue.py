"""Reading the catalogue from a folder of TOML files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import replace

from game.content.shipped import ASSETS
from game.errors import BlacktopError, suggest
from game.files import as_utf8, read_at_most
from game.rules.catalogue import Catalogue
from game.rules.figures import Figures

MOST_MEGABYTES = 4


@cache
def shipped_catalogue() -> Catalogue:
    return load_catalogue(ASSETS / "catalogue")


def load_catalogue(folder: Path) -> Catalogue:
    tables: dict[str, Any] = {}
    sources: dict[str, Path] = {}
    for path in sorted(folder.glob("*.toml")):
        for name, table in _tables(path).items():
            if name in sources:
                raise BlacktopError(f"{path}: '{name}' is already defined in {sources[name]}")
            tables[name], sources[name] = table, path
    if "figures" not in tables:
        raise BlacktopError(f"{folder}: no file defines [figures]")
    catalogue = Catalogue(**tables)
    for name, problem in catalogue.broken_references():
        raise BlacktopError(f"{sources[name]}: {problem}")
    return catalogue


def extended(catalogue: Catalogue, path: Path) -> Catalogue:
    """With a file's figures and entries. One with a key that is taken replaces the old one."""
    tables = _tables(path, catalogue.figures)
    figures = tables.pop("figures", catalogue.figures)
    merged = {name: {**catalogue.table(name), **entries} for name, entries in tables.items()}
    catalogue = replace(catalogue, figures=figures, **merged)
    for _, problem in catalogue.broken_references():
        raise BlacktopError(f"{path}: {problem}")
    return catalogue


def _tables(path: Path, figures: Figures | None = None) -> dict[str, Any]:
    kinds, tables = get_type_hints(Catalogue), {}
    for name, table in read_toml(path).items():
        if name not in kinds:
            raise BlacktopError(f"{path}: unknown table '{name}'; {suggest(name, kinds)}")
        if not isinstance(table, dict):
            raise BlacktopError(f"{path}: '{name}' must be a table, as in [{name}]")
        if name == "figures":
            tables[name] = _convert(_over(msgspec.to_builtins(figures), table), Figures, path, name)
        else:
            # Entry by entry, because msgspec does not say which key of a table is at fault.
            entry = get_args(kinds[name])[1]
            tables[name] = {key: _convert(raw, entry, path, f"{name}.{key}") for key, raw in table.items()}
    return tables


def _over(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _over(old.get(key), value) for key, value in new.items()}
    return new


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(as_utf8(read_at_most(path, MOST_MEGABYTES)).decode())
    except ValueError as error:
        raise BlacktopError(f"{path}: {error}") from error
    except RecursionError as error:
        raise BlacktopError(f"{path}: it is nested too deeply") from error


def _convert(raw: Any, kind: Any, path: Path, where: str) -> Any:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise BlacktopError(f"{path}: {where}: {str(error).replace('`$.', '`')}") from error
