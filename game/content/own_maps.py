"""A user's own maps: finding them again, and noticing that one was saved."""

from contextlib import suppress
from pathlib import Path

from game.content.catalogue import catalogue_folder
from game.content.crews.files import crews_folder
from game.content.finding_art import map_of
from game.content.map_crews import files_named_by
from game.content.new_map import mend_project_beside
from game.content.packs import archive
from game.content.paths import stamp_of
from game.content.road.folder import files_of_pieces
from game.content.rule_sets import DEFAULT_RULES, RULE_SETS
from game.content.scenarios import Brought, maps_in
from game.content.shipped import MAP_SUFFIXES, shipped_maps
from game.content.sprites import find_sprites, keep_sprites, sprite_files
from game.content.tiled import TiledMap
from game.engine.scenario.model import Scenario, TurnSequence
from game.files import decode_text, files_in
from game.home import data_folder

_KNOWN = "maps.txt"  # a record holds no path, or its hash would depend on the machine


class Watch:
    def __init__(self, tiled: TiledMap, sequence: TurnSequence | None, brought: Brought) -> None:
        named = [*files_named_by(tiled), *brought.crews.values(), *brought.catalogues]
        self.sources = [*tiled.sources, *named, *(each for path in named for each in sprite_files(path))]
        self.sources += files_of_pieces(tiled)
        self.sequence, self.brought = sequence, brought
        self._seen = self._stamps()

    def has_changed(self) -> bool:
        before, self._seen = self._seen, self._stamps()
        return before != self._seen

    def _stamps(self) -> list[tuple[int, int] | None]:
        return [stamp_of(path) for path in self.sources]


def maps_folder() -> Path:
    return data_folder() / "maps"


def own_maps() -> list[Path]:
    """The maps and packs that the user has started or played, newest first, and those in the maps folder."""
    found: list[Path] = []
    with suppress(OSError):
        found += map(Path, reversed(decode_text((data_folder() / _KNOWN).read_bytes()).splitlines()))
    with suppress(OSError):
        found += sorted(
            each.resolve()
            for each in maps_folder().rglob("*")
            if each.suffix.lower() in (*MAP_SUFFIXES, archive.SUFFIX) and not each.name.startswith(".")
        )
    shipped = _shipped()
    with suppress(OSError, ValueError):
        return [path for path in dict.fromkeys(found) if path.is_file() and path not in shipped]
    return []


def find_art(scenario: Scenario, beside: Path) -> TiledMap | None:
    """The map or pack that a record was played on, if it is found. It looks for the record's sprites too."""
    rules = RULE_SETS.get(scenario.rules, RULE_SETS[DEFAULT_RULES])
    shipped = [*shipped_maps(rules.name).values(), rules.first_game]
    paths = [*shipped, *own_maps(), *maps_in(beside), *files_in(beside, archive.SUFFIX)]
    art = map_of(scenario, paths, rules.name)
    find_sprites(scenario.catalogue, [crews_folder(), catalogue_folder(), beside])
    return art


def _shipped() -> set[Path]:
    """The maps of every rule set."""
    scenarios = {path for name in RULE_SETS for path in shipped_maps(name).values()}
    return scenarios | {each.first_game for each in RULE_SETS.values()}


def remember(path: Path) -> None:
    """Adds a map that is being started or played to the user's own, and keeps the sprites in use."""
    keep_sprites()
    mend_project_beside(path)
    if path.resolve() not in [*_shipped(), *own_maps()]:
        with suppress(OSError, UnicodeError):
            data_folder().mkdir(parents=True, exist_ok=True)
            with (data_folder() / _KNOWN).open("a", encoding="utf-8") as file:
                file.write(f"{path.resolve()}\n")
