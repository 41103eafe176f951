"""The files beside a map that it names: a catalogue of its own, and crew files with its characters."""

from pathlib import Path

from game.content.crews.files import legal_crew
from game.content.tiled import TiledMap
from game.content.tiled.files import resolve
from game.errors import BlacktopError, suggest
from game.rules.crews import Crew
from game.rules.mustering import key_of, mustered
from game.rules.shop import Shop
from game.text import slug

_NAMING = ("character", "profile", "driver", "crew")


def names_a_file(text: str) -> bool:
    """Whether a property's value names a TOML file, as `heroes.toml#Vega` does."""
    return text.partition("#")[0].strip().casefold().endswith(".toml")


def catalogues_of(tiled: TiledMap) -> list[Path]:
    named = tiled.properties.get("catalogue", "")
    return [_beside(tiled, named)] if names_a_file(named) else []


def files_named_by(tiled: TiledMap) -> list[Path]:
    things = (thing for layer in tiled.layers for thing in layer.objects)
    texts = [
        part for thing in things for name in _NAMING for part in thing.properties.get(name, "").split(",")
    ]
    return [_beside(tiled, text) for text in dict.fromkeys(texts) if names_a_file(text)] + catalogues_of(
        tiled
    )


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
            crew, prefix = (
                legal_crew(path, self.shop, for_a_map=True),
                f"{slug(path.stem)}.{len(self._crews) + 1}",
            )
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


def _beside(tiled: TiledMap, text: str) -> Path:
    return resolve(tiled.path.parent, text.partition("#")[0].strip())
