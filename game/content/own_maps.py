"""A user's own maps: starting one, finding them again, and noticing that one was saved."""

import json
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import quoteattr

from game.content.map_crews import files_named_by
from game.content.rule_sets import DEFAULT_RULES, RULE_SETS
from game.content.scenarios import Brought, draft_of
from game.content.shipped import ASSETS, MAP_SUFFIXES, MAPS, shipped_maps
from game.content.tiled import TiledMap, read_map
from game.engine.scenario.model import Scenario, TurnSequence
from game.errors import BlacktopError
from game.home import data_folder
from game.text import plain

_KNOWN = "maps.txt"  # a record holds no path, or its hash would depend on the machine
_PROJECT = "blacktop.tiled-project"


class Watch:
    def __init__(self, tiled: TiledMap, sequence: TurnSequence | None, brought: Brought) -> None:
        self.sources = [*tiled.sources, *files_named_by(tiled), *brought.crews.values(), *brought.catalogues]
        self.sequence, self.brought = sequence, brought
        self._seen = self._stamps()

    def has_changed(self) -> bool:
        before, self._seen = self._seen, self._stamps()
        return before != self._seen

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self.sources:
            with suppress(OSError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps


def own_maps() -> list[Path]:
    """Those that have been started or played, newest first, and those in the user's maps folder."""
    found: list[Path] = []
    with suppress(OSError, UnicodeError):
        found += map(Path, reversed((data_folder() / _KNOWN).read_text(encoding="utf-8").splitlines()))
    with suppress(OSError):
        found += sorted(
            each.resolve()
            for each in (data_folder() / "maps").rglob("*")
            if each.suffix.lower() in MAP_SUFFIXES
        )
    shipped = _shipped()
    with suppress(OSError, ValueError):
        return [path for path in dict.fromkeys(found) if path.is_file() and path not in shipped]
    return []


def find_art(scenario: Scenario, beside: Path) -> TiledMap | None:
    """A map of the right name will do only if it still gives the board that is being played."""
    rules = RULE_SETS.get(scenario.rules, RULE_SETS[DEFAULT_RULES])
    shipped = [*shipped_maps(rules.name).values(), rules.first_game]
    for path in [*shipped, *own_maps(), *beside.glob("*.tm[xj]")]:
        if plain(path.stem) == scenario.name:
            with suppress(BlacktopError):
                art = read_map(path)
                if draft_of(art, brought=Brought(rules=rules.name)).scenario.board == scenario.board:
                    return art
    return None


def _shipped() -> set[Path]:
    """The maps of every rule set."""
    scenarios = {path for name in RULE_SETS for path in shipped_maps(name).values()}
    return scenarios | {each.first_game for each in RULE_SETS.values()}


def remember(path: Path) -> None:
    if path.resolve() not in [*_shipped(), *own_maps()]:
        with suppress(OSError, UnicodeError):
            data_folder().mkdir(parents=True, exist_ok=True)
            with (data_folder() / _KNOWN).open("a", encoding="utf-8") as file:
                file.write(f"{path.resolve()}\n")


def start_map(folder: Path) -> Path:
    """A playable map with its own copy of all that it needs. Nothing that is there is replaced."""
    name = folder.resolve().name
    path = folder / f"{name}.tmx"
    try:
        for taken in (
            each
            for each in (path, folder / _PROJECT, folder / "tilesets", folder / "templates")
            if each.exists()
        ):
            raise BlacktopError(f"{taken} already exists, and is left as it is; choose a new folder")
        shutil.copytree(ASSETS / "tilesets", folder / "tilesets", copy_function=shutil.copyfile)
        (folder / "templates").mkdir()
        for template in (MAPS / "templates").glob("*.tx"):
            _write(
                folder / "templates" / template.name,
                template.read_text("utf-8").replace("../../assets/", "../"),
            )
        project = json.loads((MAPS / _PROJECT).read_text("utf-8")) | {"folders": ["."]}
        for command in project["commands"]:  # by this Python, since Tiled may not find `blacktop`
            command |= {"command": sys.executable, "arguments": f"-m game {command['arguments']}"}
        _write(folder / _PROJECT, json.dumps(project, indent=2))
        starter = (ASSETS / "starter.tmx").read_text("utf-8")
        _write(path, starter.replace('"Starter"', quoteattr(name)))
    except OSError as error:
        raise BlacktopError(f"{folder}: cannot start a map there: {error.strerror or error}") from error
    remember(path)
    return path


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")
