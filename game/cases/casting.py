"""A unit that the catalogue lacks: one from a crew file, or a stock one with another gun."""

from pathlib import Path

from msgspec.structs import replace

from game.content.crews.files import legal_crew
from game.content.tiled.files import resolve
from game.errors import BlacktopError, suggest
from game.records.validation import check_name
from game.rules.crews import Crew
from game.rules.mustering import key_of, mustered
from game.rules.shop import Shop
from game.text import slug

MOST_CREWS = 20


class CrewFiles:
    """The crew files that a case has named. Each is read once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[Path, tuple[str, Crew]] = {}

    def cast(self, shop: Shop, text: str, unit: str) -> tuple[Shop, str]:
        """The catalogue with the crew of `heroes.toml#Vega` in it, and Vega's key there.

        With no `#`, it is the file's only one, or the unit's namesake.
        """
        name, _, wanted = text.partition("#")
        path = resolve(self.folder, name.strip())
        if path not in self._read:
            if len(self._read) == MOST_CREWS:
                raise BlacktopError(f"a case may name up to {MOST_CREWS} crew files")
            crew = legal_crew(path, shop, for_a_map=True)
            prefix = f"{slug(path.stem)}.case.{len(self._read) + 1}"
            self._read[path] = prefix, crew
            shop = mustered(shop, crew, prefix)
        prefix, crew = self._read[path]
        one = crew.everyone[0] if len(crew.everyone) == 1 and not wanted else crew.called(wanted or unit)
        if one is None:
            remedy = suggest(wanted or unit, [each.name for each in crew.everyone])
            raise BlacktopError(f"{path.name} has nobody called '{wanted or unit}'; {remedy}")
        return shop, key_of(prefix, one.name)


def with_gun(shop: Shop, profile: str, gun: str | None) -> tuple[Shop, str]:
    """The catalogue with a copy of a profile that has `gun` in hand or on its first mount, and its key."""
    key = f"{profile}+{gun or 'none'}"
    is_vehicle = profile in shop.vehicles
    check_name("gun", gun, shop.firearms)
    if gun and (shop.firearms[gun].kind == "mounted") != is_vehicle:
        raise BlacktopError(
            f"'{gun}' does not suit '{profile}': a vehicle takes a mounted gun, and only a vehicle"
        )
    if not is_vehicle:
        return replace(shop, profiles=shop.profiles | {key: replace(shop.profiles[profile], gun=gun)}), key
    chassis = shop.vehicles[profile]
    if chassis.gun or not chassis.mounts:
        chassis = replace(chassis, gun=gun)
    elif gun:
        chassis = replace(chassis, mounts=(replace(chassis.mounts[0], weapon=gun), *chassis.mounts[1:]))
    else:
        chassis = replace(chassis, mounts=chassis.mounts[1:])
    return replace(shop, vehicles=shop.vehicles | {key: chassis}), key
