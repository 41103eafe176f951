"""A player's own force, as it is written down. It may break limits: `limits.py` says which."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.rules.catalogue import (
    FIRST_LEVEL,
    Arc,
    ArmourKey,
    Attribute,
    CyberwareKey,
    Die,
    Facing,
    GrenadeKey,
    GunKey,
    HardPoint,
    Level,
    MeleeKey,
    Passive,
    Role,
    SpecialismKey,
    Traits,
    VehicleKey,
)
from game.rules.shop import DEFAULT_RULES, PlatingKey, UpgradeKey
from game.text import slug, spelt

FORMAT = 2
USUAL_BUDGET = 300_000
LONGEST_NAME, LONGEST_NOTES = 40, 1000
MOST_CHARACTERS, MOST_VEHICLES = 20, 8
MOST_GUNS, MOST_GRENADES, MOST_PIECES = 5, 12, 8
MOST_KIT = 3

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Notes = Annotated[str, Meta(max_length=LONGEST_NOTES)]
Budget = Annotated[int, Meta(ge=0, le=10**9, extra={"money": True})]
_Few = Annotated[int, Meta(ge=0, le=99)]


class Written(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a crew's file. A misspelt field is an error, and defaults are not written."""


class Colour(Written, frozen=True):
    """A specialism in the player's own words. It takes its place among the three, and changes no roll."""

    name: Name
    bonus: Literal[1, 2]
    attribute: Attribute


class Member(Written, frozen=True):
    name: Name
    action: Die
    wits: Die
    ego: Die
    hits: _Few
    role: Role | None = None
    specialisms: dict[SpecialismKey, Literal[1, 2]] = {}
    colour: Annotated[tuple[Colour, ...], Meta(max_length=12)] = ()
    guns: Annotated[tuple[GunKey, ...], Meta(max_length=MOST_GUNS)] = ()  # the first is in hand
    melee_weapon: MeleeKey | None = None
    grenades: Annotated[tuple[GrenadeKey, ...], Meta(max_length=MOST_GRENADES)] = ()
    armour: Annotated[tuple[ArmourKey, ...], Meta(max_length=MOST_PIECES)] = ()  # innermost first
    cyberware: Annotated[tuple[CyberwareKey, ...], Meta(max_length=MOST_PIECES)] = ()
    augmented_reactions: _Few = 0
    medical_kit: Annotated[int, Meta(ge=0, le=MOST_KIT)] = 0
    notes: Notes = ""
    sprite: str = ""  # as it is written; once a picture has been read, `#` and its digest follow
    # Only a season's characters and a map's own may have the rest.
    level: Level = FIRST_LEVEL  # of the role's ability
    learned: Annotated[tuple[SpecialismKey, ...], Meta(max_length=20)] = ()  # each at +2, for no points
    extra_hits: _Few = 0
    traits: Traits = ()

    @property
    def as_recruited(self) -> "Member":
        """Without what it has gained or suffered since."""
        return replace(self, level=FIRST_LEVEL, learned=(), extra_hits=0, traits=())

    @property
    def bonuses(self) -> list[int]:
        return [*self.specialisms.values(), *(each.bonus for each in self.colour)]


class Mounting(Written, frozen=True):
    weapon: GunKey
    points: Arc | None = None  # with none, the hard point's usual way
    gunner: Name | None = None  # with none, the driver

    def way_on(self, point: HardPoint) -> Arc:
        return self.points or point.points[0]


class Ride(Written, frozen=True):
    """A vehicle as the garage has fitted it."""

    name: Name
    chassis: VehicleKey
    seats: Annotated[tuple[Name, ...], Meta(max_length=MOST_CHARACTERS)] = ()  # the driver first
    weapons: dict[str, Mounting] = {}  # by hard point
    passives: Annotated[tuple[Passive, ...], Meta(max_length=MOST_PIECES)] = ()
    upgrades: Annotated[tuple[UpgradeKey, ...], Meta(max_length=MOST_PIECES)] = ()
    plating: PlatingKey = "steel"
    armour: dict[Facing, _Few] = {}  # plates
    notes: Notes = ""
    sprite: str = ""  # as a member's; with none, its chassis's


class Crew(Written, frozen=True):
    name: Name
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    budget: Budget = USUAL_BUDGET
    notes: Notes = ""
    characters: Annotated[tuple[Member, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    vehicles: Annotated[tuple[Ride, ...], Meta(max_length=MOST_VEHICLES)] = ()
    rules: str | None = DEFAULT_RULES  # whose prices it was bought at; with none, perhaps release 1.0's

    @property
    def everyone(self) -> tuple[Member | Ride, ...]:
        return *self.characters, *self.vehicles

    def called(self, name: str) -> Member | Ride | None:
        return next((each for each in self.everyone if same_name(each.name, name)), None)

    def ride_of(self, member: Member) -> Ride | None:
        return next((each for each in self.vehicles if seat_of(each, member.name) is not None), None)


def same_name(a: str, b: str) -> bool:
    """Whether two names give one id, which ignores letter case, spacing and punctuation."""
    return (slug(a) or spelt(a)) == (slug(b) or spelt(b))


def seat_of(ride: Ride, name: str) -> int | None:
    return next((seat for seat, each in enumerate(ride.seats) if same_name(each, name)), None)
