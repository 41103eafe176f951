"""Reading the catalogue from a folder of TOML files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec

from game.content.shipped import ASSETS
from game.errors import BlacktopError, suggest
from game.rules.catalogue import Catalogue


@cache
def shipped_catalogue() -> Catalogue:
    return load_catalogue(ASSETS / "catalogue")


def load_catalogue(folder: Path) -> Catalogue:
    kinds = get_type_hints(Catalogue)
    tables: dict[str, Any] = {}
    sources: dict[str, Path] = {}
    for path in sorted(folder.glob("*.toml")):
        for name, table in _read(path).items():
            if name not in kinds:
                raise BlacktopError(f"{path}: unknown table '{name}'; {suggest(name, kinds)}")
            if name in sources:
                raise BlacktopError(f"{path}: '{name}' is already defined in {sources[name]}")
            sources[name] = path
            if name == "figures" or not isinstance(table, dict):
                tables[name] = _convert(table, kinds[name], path, name)
            else:
                # Entry by entry, because msgspec does not say which key of a table is at fault.
                entry = get_args(kinds[name])[1]
                tables[name] = {
                    key: _convert(raw, entry, path, f"{name}.{key}") for key, raw in table.items()
                }
    if "figures" not in tables:
        raise BlacktopError(f"{folder}: no file defines [figures]")
    catalogue = Catalogue(**tables)
    for name, problem in catalogue.broken_references():
        raise BlacktopError(f"{sources[name]}: {problem}")
    return catalogue


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise BlacktopError(f"{path}: {error}") from error


def _convert(raw: Any, kind: Any, path: Path, where: str) -> Any:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise BlacktopError(f"{path}: {where}: {str(error).replace('`$.', '`')}") from error
