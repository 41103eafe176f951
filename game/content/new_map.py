"""Starting a map in a new folder, with a Tiled project that can play it."""

import json
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.sax.saxutils import quoteattr

from game.content.shipped import ASSETS, MAPS
from game.errors import BlacktopError
from game.files import files_in, write_over

PROJECT = "blacktop.tiled-project"

# Without -P, Python would run any game.py in the map's folder in place of the game.
_ARGUMENTS = "-P -m game"
_UNSAFE_ARGUMENTS = re.compile(rb'("arguments"\s*:\s*")-m game ')


def start_map(folder: Path) -> Path:
    """Writes a playable map with its own copy of all that it needs, whole or not at all.

    Nothing that is there is replaced.
    """
    folders: list[Path] = []
    made: list[Path] = []
    try:
        name = folder.resolve().name
        parts = ["tilesets", "templates", PROJECT, f"{name}.tmx"]
        for part in reversed(parts):
            if (folder / part).exists():
                raise BlacktopError(
                    f"{folder / part} already exists, and is left as it is; choose a new folder"
                )
        for each in reversed((folder, *folder.parents)):
            if not each.exists():
                each.mkdir()
                folders.append(each)
        with TemporaryDirectory(prefix=".", dir=folder, ignore_cleanup_errors=True) as draft:
            _write_parts(Path(draft), name)
            for part in parts:
                made.append((Path(draft) / part).rename(folder / part))
        made, folders = [], []
    except (OSError, ValueError, RuntimeError) as error:  # the last for a loop of links
        cause = error.strerror if isinstance(error, OSError) else None
        raise BlacktopError(f"{folder}: cannot start a map there: {cause or error}") from error
    finally:
        _remove(made, folders)
    return folder / parts[-1]


def project_for_this_machine() -> dict[str, Any]:
    """The game's Tiled project, for the folder that it is put in."""
    project: dict[str, Any] = json.loads((MAPS / PROJECT).read_text("utf-8")) | {"folders": ["."]}
    for command in project["commands"]:
        command["command"] = sys.executable  # Tiled may not find `blacktop`
        if not hasattr(sys, "frozen"):  # the bundle's program is Blacktop itself, and not a Python
            command["arguments"] = f"{_ARGUMENTS} {command['arguments']}"
    return project


def has_unsafe_commands(project: Path) -> bool:
    """Whether a project's commands would run a `game.py` beside the map, as release 1.0's did."""
    with suppress(OSError):
        return bool(_UNSAFE_ARGUMENTS.search(project.read_bytes()))
    return False


def mend_project_beside(path: Path) -> None:
    """Makes the commands safe in the project that was written with this map, and changes nothing else."""
    project = path.parent / PROJECT
    if project.is_file() and has_unsafe_commands(project):
        with suppress(OSError):
            write_over(project, _UNSAFE_ARGUMENTS.sub(rf"\1{_ARGUMENTS} ".encode(), project.read_bytes()))


def _write_parts(folder: Path, name: str) -> None:
    for source in (each for each in (ASSETS / "tilesets").rglob("[!.]*") if each.is_file()):
        copy = folder / source.relative_to(ASSETS)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    (folder / "templates").mkdir()
    for template in files_in(MAPS / "templates", ".tx"):
        _write(
            folder / "templates" / template.name, template.read_text("utf-8").replace("../../assets/", "../")
        )
    _write(folder / PROJECT, json.dumps(project_for_this_machine(), indent=2))
    title = re.sub("[\x00-\x1f\ufffe\uffff]", "?", name)  # XML has no way to write these
    starter = (ASSETS / "starter.tmx").read_text("utf-8")
    _write(folder / f"{name}.tmx", starter.replace('"Starter"', quoteattr(title)))


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def _remove(parts: list[Path], empty_folders: list[Path]) -> None:
    for path in parts:
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    for folder in reversed(empty_folders):
        with suppress(OSError):
            folder.rmdir()
