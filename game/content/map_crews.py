"""The files beside a map that it names: a catalogue of its own, and crew files with its characters."""

from pathlib import Path

from msgspec.structs import replace

from game.content.crews.files import legal_crew
from game.content.packs.references import CREW_PROPERTIES
from game.content.paths import names_a_file, resolve, told_as
from game.content.tiled import MapObject, Tile, TiledMap
from game.errors import BlacktopError, suggest
from game.rules.crews import Crew
from game.rules.mustering import key_of, mustered
from game.rules.shop import Shop
from game.text import slug

__all__ = ["MapCrews", "catalogues_of", "files_named_by"]


def catalogues_of(tiled: TiledMap) -> list[Path]:
    named = tiled.properties.get("catalogue", "")
    return [_beside(tiled, named)] if names_a_file(named) else []


def files_named_by(tiled: TiledMap) -> list[Path]:
    """The map's catalogue, and the crew files that its objects and painted tiles name."""
    things: list[MapObject | Tile] = []
    for layer in tiled.layers:
        things += [*layer.objects, *layer.tiles]
    texts = dict.fromkeys(thing.properties.get(name, "") for thing in things for name in CREW_PROPERTIES)
    parts = (part for text in texts for part in text.split(",") if names_a_file(part))
    return list(dict.fromkeys([*(_beside(tiled, part) for part in parts), *catalogues_of(tiled)]))


class MapCrews:
    """Adds to a catalogue the characters and vehicles of the crew files that a map names."""

    def __init__(self, tiled: TiledMap, shop: Shop) -> None:
        self.tiled, self.shop = tiled, shop
        self._crews: dict[Path, tuple[str, Crew]] = {}

    def key_for(self, text: str, unit_name: str) -> str:
        """The key in `shop` of whoever `text` names.

        With no `#`, that is the only one in the file, or else the one with the unit's name.
        """
        path, wanted = _beside(self.tiled, text), text.partition("#")[2].strip()
        if path not in self._crews:
            with told_as(""):
                crew = legal_crew(path, self.shop, for_a_map=True)
            prefix = f"{slug(path.stem)}.{len(self._crews) + 1}"
            self.shop, self._crews[path] = mustered(self.shop, crew, prefix), (prefix, crew)
        prefix, crew = self._crews[path]
        one = crew.everyone[0] if len(crew.everyone) == 1 and not wanted else crew.called(wanted or unit_name)
        if one is None:
            names = [each.name for each in crew.everyone]
            remedy = (
                suggest(wanted, names)
                if wanted
                else f"name one, as in {path.name}#{next(iter(names), 'Vega')}"
            )
            raise BlacktopError(f"{path.name} has nobody called '{wanted or unit_name}'; {remedy}")
        return key_of(prefix, one.name)

    def at_level(self, profile: str, level: int) -> str:
        """The key in `shop` of a copy of a profile whose role's ability has that level."""
        key, copy = f"{profile}+{level}", replace(self.shop.profiles[profile], level=level)
        self.shop = replace(self.shop, profiles=self.shop.profiles | {key: copy})
        return key


def _beside(tiled: TiledMap, text: str) -> Path:
    return resolve(tiled.folder, text.partition("#")[0].strip())
