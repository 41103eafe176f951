"""A user's own maps: finding them again, and noticing that one was saved."""

from contextlib import suppress
from pathlib import Path

from game.content.map_crews import files_named_by
from game.content.new_map import mend_project_beside
from game.content.rule_sets import DEFAULT_RULES, RULE_SETS
from game.content.scenarios import Brought, draft_of, maps_in
from game.content.shipped import MAP_SUFFIXES, shipped_maps
from game.content.tiled import TiledMap, read_map
from game.engine.scenario.model import Scenario, TurnSequence
from game.errors import BlacktopError
from game.files import decode_text
from game.home import data_folder
from game.text import plain

_KNOWN = "maps.txt"  # a record holds no path, or its hash would depend on the machine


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
    """The maps that the user has started or played, newest first, and those in the maps folder."""
    found: list[Path] = []
    with suppress(OSError):
        found += map(Path, reversed(decode_text((data_folder() / _KNOWN).read_bytes()).splitlines()))
    with suppress(OSError):
        found += sorted(
            each.resolve()
            for each in (data_folder() / "maps").rglob("*")
            if each.suffix.lower() in MAP_SUFFIXES and not each.name.startswith(".")
        )
    shipped = _shipped()
    with suppress(OSError, ValueError):
        return [path for path in dict.fromkeys(found) if path.is_file() and path not in shipped]
    return []


def find_art(scenario: Scenario, beside: Path) -> TiledMap | None:
    """The map that has the scenario's name and still gives its board, if there is one."""
    rules = RULE_SETS.get(scenario.rules, RULE_SETS[DEFAULT_RULES])
    shipped = [*shipped_maps(rules.name).values(), rules.first_game]
    for path in [*shipped, *own_maps(), *maps_in(beside)]:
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
    """Adds a map that is being started or played to the user's own."""
    mend_project_beside(path)
    if path.resolve() not in [*_shipped(), *own_maps()]:
        with suppress(OSError, UnicodeError):
            data_folder().mkdir(parents=True, exist_ok=True)
            with (data_folder() / _KNOWN).open("a", encoding="utf-8") as file:
                file.write(f"{path.resolve()}\n")
