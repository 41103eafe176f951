"""The pieces in play: characters, vehicles and their guns, as they stand at one moment."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from game.board.geometry import MM, Point
from game.board.shapes import Shape, box, circle
from game.rules.catalogue import (
    Armour,
    Catalogue,
    Chassis,
    Firearm,
    Location,
    MeleeWeapon,
    Profile,
    Specialism,
)

Kind = Literal["car", "bike", "pedestrian"]
Status = Literal["active", "dying", "dead"]


class Gun(Struct, frozen=True):
    weapon: Firearm
    rounds: int
    jammed: bool = False
    reloading: int = 0  # actions spent so far
    dropped_at: Point | None = None


class Sheet(Struct, frozen=True):
    """What never changes about a character: its profile with the catalogue's entries looked up."""

    profile: Profile
    specialisms: tuple[tuple[Specialism, int], ...]
    melee_weapon: MeleeWeapon | None
    armour: tuple[Armour, ...]
    radius: int


class Character(Struct, frozen=True, dict=True):
    """A person, on foot or aboard. Times are clock phases, counted from the start of the game."""

    id: str
    name: str
    side: str
    sheet: Sheet
    position: Point  # on foot only
    heading: int
    gun: Gun | None
    aboard: str | None = None
    status: Status = "active"
    damage: int = 0
    severed: tuple[Location, ...] = ()
    stunned_through: int = 0
    acted_at: int = 0
    aim: int = 0
    aim_target: str | None = None
    steadied: bool = False  # has aimed since its last shot
    awake: bool = False
    # Upkeep resets these.
    walked: int = 0
    fired: bool = False
    fought: bool = False

    @property
    def kind(self) -> Kind:
        return "pedestrian"

    @property
    def hits(self) -> int:
        return max(0, self.sheet.profile.hits - self.damage)

    @cached_property
    def base(self) -> Shape:
        return circle(self.position, self.sheet.radius)


class Vehicle(Struct, frozen=True, dict=True):
    id: str
    name: str
    side: str
    chassis: Chassis
    position: Point
    heading: int
    gun: Gun | None
    driver: str
    mph: int = 0
    reversing: bool = False
    damage: int = 0
    wrecked: bool = False
    moved_at_mph: int = 0  # its fastest move of this turn

    @property
    def kind(self) -> Kind:
        return self.chassis.kind

    @property
    def hits(self) -> int:
        return max(0, self.chassis.hits - self.damage)

    @cached_property
    def base(self) -> Shape:
        return self.base_at(self.position, self.heading)

    def base_at(self, position: Point, heading: int) -> Shape:
        return box(position, heading, self.chassis.length_mm * MM, self.chassis.width_mm * MM)


Unit = Character | Vehicle


def sheet_of(catalogue: Catalogue, key: str) -> Sheet:
    profile = catalogue.profiles[key]
    return Sheet(
        profile,
        # Sorted, because the order of a JSON object's keys is no part of a record.
        tuple((catalogue.specialisms[name], bonus) for name, bonus in sorted(profile.specialisms.items())),
        catalogue.melee_weapons[profile.melee_weapon] if profile.melee_weapon else None,
        tuple(catalogue.armour[name] for name in profile.armour),
        catalogue.figures.pedestrian_mm * MM // 2,
    )


def loaded_gun(catalogue: Catalogue, key: str | None) -> Gun | None:
    return Gun(catalogue.firearms[key], catalogue.firearms[key].magazine) if key else None
