"""Finding the map that a record was played on. A record holds no path, so the map is known by its digest."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.content.checking import digest
from game.content.packs.archive import holds_a_map, is_pack
from game.content.scenarios import Brought, draft_of
from game.content.sprites import missing_sprites
from game.content.tiled import TiledMap, read_map
from game.engine.scenario.joining import board_of
from game.engine.scenario.model import Scenario, Trigger
from game.engine.scenario.pieces import RoadScenario
from game.errors import BlacktopError
from game.files import decode_text, read_at_most
from game.rules.catalogue import Catalogue
from game.rules.figures import Figures
from game.text import plain

_MOST_MEGABYTES = 16  # of a road's start
_SIZE = re.compile(rb'<map [^>]*\bwidth="(\d{1,9})" height="(\d{1,9})"[^>]*\binfinite="0"')


def map_of(scenario: Scenario, paths: Iterable[Path], rules: str) -> TiledMap | None:
    """The map or pack, of any name, that has the scenario's layout.

    Of several, it is the first that also has its title and its sprites.
    Failing any, it is one of the same name that still gives the same board, so its art is still true.
    """
    in_order = sorted(dict.fromkeys(paths), key=lambda path: plain(path.stem) != scenario.name)
    if scenario.laid:
        return next(filter(None, (_start_of(scenario, path, rules) for path in in_order)), None)
    figures, namesake = scenario.catalogue.figures, None
    wanted, alike = _layout(scenario, figures), []
    for path in in_order:
        with suppress(BlacktopError, OSError):
            if not _may_fit(path, scenario):
                continue
            art = read_map(path)
            if (art.columns, art.rows) != _tiles(scenario):
                continue
            found = draft_of(art, brought=Brought(rules=rules)).scenario
            if _layout(found, figures) == wanted:
                if found.title == scenario.title and not missing_sprites(scenario.catalogue):
                    return art
                alike.append(art)
            if namesake is None and art.name == scenario.name and found.board == scenario.board:
                namesake = art
    return alike[0] if alike else namesake


def _start_of(scenario: Scenario, path: Path, rules: str) -> TiledMap | None:
    """The map, if it and its pieces still give the board of a laid road. It may have gained other pieces."""
    with suppress(BlacktopError, OSError):
        if not (holds_a_map(path) if is_pack(path) else _names_pieces(path)):
            return None
        art = read_map(path)
        found = draft_of(art, brought=Brought(rules=rules)).scenario
        if (
            isinstance(found, RoadScenario)
            and board_of(found, scenario.laid, scenario.board.size) == scenario.board
        ):
            return art
    return None


def _names_pieces(path: Path) -> bool:
    return "pieces" in decode_text(read_at_most(path, _MOST_MEGABYTES)).casefold()


def _layout(scenario: Scenario, figures: Figures) -> str:
    """The digest of a scenario without what players choose: rules, sequence, crews and deployment."""
    free = {zone.side for zone in scenario.territories}
    return digest(
        replace(
            scenario,
            catalogue=Catalogue(figures),
            sequence="phases",
            units=tuple(each for each in scenario.units if each.side not in free),
            decoys=tuple(each for each in scenario.decoys if each.side not in free),
            triggers=tuple(Trigger(each.id, each.when, each.turn, each.area) for each in scenario.triggers),
            objectives=tuple(replace(each, unit=None) for each in scenario.objectives),
        )
    )


def _tiles(scenario: Scenario) -> tuple[int, int]:
    return len(scenario.board.ground[0]), len(scenario.board.ground)


def _may_fit(path: Path, scenario: Scenario) -> bool:
    """A glance at a file, which saves reading most of those that are not the map."""
    if is_pack(path):
        return holds_a_map(path)
    with path.open("rb") as file:
        size = _SIZE.search(file.read(1000))
    return size is None or (int(size[1]), int(size[2])) == _tiles(scenario)
