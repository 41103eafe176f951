"""What the catalogue's data files describe. Entries refer to each other by key."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from game.caching import cached
from game.errors import suggest
from game.rules.chart import TOP_MPH
from game.rules.figures import Bonus, Count, Damage, Entry, Figures, Part, Positive

Attribute = Literal["action", "wits", "ego"]
Location = Literal["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"]
Grade = Literal["light", "medium", "heavy"]
GunKind = Literal["handgun", "smg", "rifle", "shotgun", "heavy", "mounted"]
Use = Literal[
    GunKind,
    "throwing",
    "close_combat",
    "driving",
    "running",
    "dodge",
    "strength",
    "nerve",
    "initiative",
    "fast_draw",
    "spotting",
    "colour",  # nothing on the table
]
Role = Literal[
    "solo", "rocker", "nomad", "corporate", "media", "techie", "med_tech", "cop", "fixer", "netrunner"
]
Facing = Literal["front", "side", "rear", "roof", "floor"]
Passive = Literal["oil", "smoke", "spikes", "mines"]

Arc = Literal["front", "rear", "left", "right", "turret"]
VehicleKind = Literal["car", "bike"]
Dollars = Annotated[int, Meta(ge=0, le=10**12, extra={"money": True})]
Die = Annotated[int, Meta(ge=0, le=1000, extra={"die": True})]  # its sides; people write d8

# The key of an entry in another table. In a file, the entry's name will do as well.
SpecialismKey = Annotated[str, Meta(extra={"table": "specialisms"})]
GunKey = Annotated[str, Meta(extra={"table": "firearms"})]
MeleeKey = Annotated[str, Meta(extra={"table": "melee_weapons"})]
GrenadeKey = Annotated[str, Meta(extra={"table": "grenades"})]
ArmourKey = Annotated[str, Meta(extra={"table": "armour"})]
CyberwareKey = Annotated[str, Meta(extra={"table": "cyberware"})]
MaterialKey = Annotated[str, Meta(extra={"table": "materials"})]
ProfileKey = Annotated[str, Meta(extra={"table": "profiles"})]
VehicleKey = Annotated[str, Meta(extra={"table": "vehicles"})]

OWN_SPRITE = "sha256:"  # and then its digest, for a user's picture; any other sprite is a shipped one's name

DICE = (6, 8, 10)
SPECIALISM_POINTS = 9
MOST_MOUNTS = 6
MOST_EXTRA_ACTIONS = 6
FIRST_LEVEL, TOP_LEVEL = 2, 10  # of a role's ability
MOST_TRAITS = 16
MOST_CALLED_IN = 8
Level = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
GRADE_VALUE: dict[Grade, int] = {"light": 1, "medium": 2, "heavy": 3}


class Specialism(Entry, frozen=True):
    name: str
    attribute: Attribute
    helps: Use


class Pattern(Entry, frozen=True):
    """What a shotgun does in one range band."""

    damage: Damage
    width_m: Positive


class Firearm(Entry, frozen=True):
    name: str
    kind: GunKind
    grade: Grade
    damage: Damage
    magazine: Positive
    range_m: Count = 0  # hand weapons
    range_spaces: Count = 0  # mounted weapons
    hands: Literal[1, 2] = 1
    rof: Annotated[int, Meta(gt=0, le=100)] = 1
    automatic: bool = False
    recharge: Count = 0  # phases
    piercing: bool = False  # halves SP
    blast_m: Count = 0
    patterns: tuple[Pattern, Pattern, Pattern] | None = None  # at close, medium and long range
    least_spaces: Count = 0  # a missile needs room to arm
    linked: Annotated[int, Meta(gt=0, le=MOST_MOUNTS)] = 1  # rounds that land when a single shot hits
    cost: Dollars = 0
    weight: Count = 0  # against a vehicle's payload
    needs_power: bool | None = None  # with none, it does if it has a recharge
    needs_fire_control: bool | None = None  # with none, it does if it has least_spaces

    @property
    def uses_power(self) -> bool:
        """Whether it stops working when its vehicle loses power, as a laser does."""
        return bool(self.recharge) if self.needs_power is None else self.needs_power

    @property
    def uses_fire_control(self) -> bool:
        """Whether it stops working when its vehicle loses fire control, as a missile does."""
        return bool(self.least_spaces) if self.needs_fire_control is None else self.needs_fire_control

    def __post_init__(self) -> None:
        if self.automatic and (self.blast_m or self.rof < 3):
            raise ValueError("an automatic weapon needs a rof of 3 or more, and cannot have a blast")
        if bool(self.range_m) == bool(self.range_spaces):
            raise ValueError("give one of range_m and range_spaces")


class MeleeWeapon(Entry, frozen=True):
    name: str
    grade: Grade
    hands: Literal[1, 2] = 1
    cost: Dollars = 0


class Grenade(Entry, frozen=True):
    name: str
    effect: Literal["blast", "fire", "stun", "dazzle", "smoke"]
    radius_m: Positive
    range_m: Positive
    grade: Grade = "heavy"
    damage: Damage | None = None
    turns: Positive = 1  # that it burns, blinds or hangs in the air
    save: Annotated[int, Meta(ge=-10_000, le=10_000)] = 0  # on the Ego test against a stun
    cost: Dollars = 0

    def __post_init__(self) -> None:
        if (self.effect in ("blast", "fire")) != bool(self.damage):
            raise ValueError("a grenade has damage if, and only if, its effect is blast or fire")


class Armour(Entry, frozen=True):
    name: str
    grade: Grade
    sp: Positive
    covers: tuple[Location, ...]
    ev: Count = 0
    cost: Dollars = 0


class Cyberware(Entry, frozen=True):
    name: str
    helps: tuple[Use, ...] = ()
    bonus: Count = 0
    night_sight: bool = False
    armour: ArmourKey | None = None  # worn innermost
    melee_weapon: MeleeKey | None = None  # cannot be dropped
    cost: Dollars = 0


class Trait(Entry, frozen=True):
    """A scar or a cyber limb. Its bonus, which may be a penalty, applies to each use that it affects."""

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    affects: Annotated[tuple[Use, ...], Meta(max_length=20)]
    bonus: Bonus


Traits = Annotated[tuple[Trait, ...], Meta(max_length=MOST_TRAITS)]


class Favour(Entry, frozen=True):
    """What a role can call in, once a game: units that arrive, or grenades from a stash."""

    name: str
    role: Literal["nomad", "corporate", "fixer"]
    profile: ProfileKey | None = None
    vehicle: VehicleKey | None = None
    grenades: tuple[GrenadeKey, ...] = ()
    count: Annotated[int, Meta(ge=1, le=MOST_CALLED_IN)] = 1  # of units
    levels: tuple[Level, Level] = (1, TOP_LEVEL)  # the least and the most at which it is on offer
    cost: Dollars = 0  # added to the price of whoever can call it in; only the dearest counts

    def is_open_at(self, level: int) -> bool:
        return self.levels[0] <= level <= self.levels[1]

    def __post_init__(self) -> None:
        if self.levels[0] > self.levels[1]:
            raise ValueError("levels are the least and then the most")
        if sum(map(bool, (self.profile, self.vehicle, self.grenades))) != 1:
            raise ValueError("give one of profile, vehicle and grenades")


class Material(Entry, frozen=True):
    name: str
    points: Count


class Profile(Entry, frozen=True):
    """A stock character."""

    name: str
    action: Die
    wits: Die
    ego: Die
    hits: Positive
    role: Role | None = None
    specialisms: dict[SpecialismKey, Literal[1, 2]] = {}
    gun: GunKey | None = None
    melee_weapon: MeleeKey | None = None
    armour: Annotated[tuple[ArmourKey, ...], Meta(max_length=8)] = ()  # innermost first
    spare_guns: Annotated[tuple[GunKey, ...], Meta(max_length=4)] = ()
    grenades: Annotated[tuple[GrenadeKey, ...], Meta(max_length=12)] = ()
    cyberware: Annotated[tuple[CyberwareKey, ...], Meta(max_length=12)] = ()
    extra_actions: Annotated[int, Meta(ge=0, le=MOST_EXTRA_ACTIONS)] = 0  # Augmented Reactions
    kit_level: Count = 0  # a Med Tech's
    named: bool = False  # one person, who keeps the name aboard a vehicle
    sprite: str | UnsetType = UNSET  # with none, it is drawn by its role, and a record leaves the field out
    level: Level = FIRST_LEVEL  # of its role's ability
    traits: Traits = ()
    experienced: bool = False  # so it may have more Hits and specialisms than a recruit

    def __post_init__(self) -> None:
        if sorted((self.action, self.wits, self.ego)) != [*DICE]:
            raise ValueError("action, wits and ego take 6, 8 and 10, one each")
        if self.experienced:
            return
        if not 2 <= self.hits <= self.action + self.wits:
            raise ValueError(f"hits is an Action roll plus a Wits roll: 2 to {self.action + self.wits}")
        if specialism_points(self.specialisms.values()) > SPECIALISM_POINTS:
            raise ValueError("specialisms are three at +2, and each may be traded for three at +1")


def specialism_points(bonuses: Iterable[int]) -> int:
    """The points that some specialisms take: 3 for a +2, and 1 for a +1."""
    return sum(3 if bonus == 2 else 1 for bonus in bonuses)


class HardPoint(Entry, frozen=True):
    """Where a crew may fit a weapon. It points the first of its ways, unless it is told another."""

    heaviest: Grade = "heavy"
    points: Annotated[tuple[Arc, ...], Meta(min_length=1)] = ("front",)


class Mount(Entry, frozen=True):
    weapon: GunKey
    points: Arc = "front"
    seat: Count = 0  # who works it; the driver's is 0


class Chassis(Entry, frozen=True, dict=True):
    """A stock vehicle."""

    name: str
    kind: VehicleKind
    sprite: str
    length_mm: Positive
    width_mm: Positive
    axle_mm: Count  # from the centre back to the rear axle
    hits: Positive
    sp: Count
    top_mph: Annotated[int, Meta(gt=0, le=TOP_MPH)]
    acceleration: Positive
    braking: Positive
    driver: ProfileKey
    gun: GunKey | None = None  # short for a first mount, which points ahead and is the driver's
    cover: MaterialKey | None = None  # the material that it counts as, to those behind it
    engine_cover: MaterialKey | None = None  # and that its front end does
    handling: Count = 4
    increments: tuple[Positive, ...] = ()  # the Hits left at which it loses speed and handling
    facings: dict[Facing, Count] = {}  # SP, where it differs from `sp`
    mounts: Annotated[tuple[Mount, ...], Meta(max_length=MOST_MOUNTS)] = ()
    passives: dict[Passive, Positive] = {}  # and the loads of each
    seats: Annotated[int, Meta(gt=0, le=12)] = 1
    crew: tuple[ProfileKey, ...] = ()  # who usually rides with the driver
    guarded: tuple[Part, ...] = ()  # parts that have a save against criticals
    # The rest is for the garage, which sells the chassis bare.
    cost: Dollars | None = None  # with none, it is not for sale
    payload: Count = 0
    hard_points: Annotated[dict[str, HardPoint], Meta(max_length=MOST_MOUNTS)] = {}
    passive_slots: Count = 0

    def __post_init__(self) -> None:
        if len(self.crew) >= self.seats or any(mount.seat >= self.seats for mount in self.mounts):
            raise ValueError(f"its crew and its mounts must fit its {self.seats} seats, counted from 0")

    @cached
    def all_mounts(self) -> tuple[Mount, ...]:
        return (Mount(self.gun), *self.mounts) if self.gun else self.mounts

    @cached
    def mounts_by_seat(self) -> list[tuple[int, ...]]:
        mounts = list(enumerate(self.all_mounts))
        return [tuple(number for number, mount in mounts if mount.seat == seat) for seat in range(self.seats)]


class Catalogue(Entry, frozen=True):
    figures: Figures
    specialisms: dict[str, Specialism] = {}
    firearms: dict[str, Firearm] = {}
    melee_weapons: dict[str, MeleeWeapon] = {}
    armour: dict[str, Armour] = {}
    materials: dict[str, Material] = {}
    profiles: dict[str, Profile] = {}
    vehicles: dict[str, Chassis] = {}
    grenades: dict[str, Grenade] = {}
    cyberware: dict[str, Cyberware] = {}
    favours: dict[str, Favour] = {}

    def table(self, name: str) -> Mapping[str, Entry]:
        entries: Mapping[str, Entry] = getattr(self, name)
        return entries

    def broken_references(self) -> Iterator[tuple[str, str]]:
        """Each entry that names one that does not exist, as (its table, what is wrong)."""
        for owner in ("profiles", "vehicles", "cyberware", "favours"):
            for key, entry in self.table(owner).items():
                for field, table, name in _references(entry):
                    if name not in self.table(table):
                        hint = suggest(name, self.table(table))
                        yield owner, f"{owner}.{key}.{field}: '{name}' is not in {table}; {hint}"

    def favours_of(self, role: Role | None, level: int | None = None) -> list[str]:
        """The keys of a role's favours: those on offer at a level, or all."""
        return sorted(
            key
            for key, favour in self.favours.items()
            if favour.role == role and (level is None or favour.is_open_at(level))
        )

    def only(self, used: Iterable[tuple[str, str]]) -> "Catalogue":
        """The catalogue cut down to some (table, key) entries and all that they refer to."""
        tables: dict[str, dict[str, Entry]] = {}
        wanted = list(used)
        for table, key in wanted:
            if key in tables.get(table, ()):
                continue
            entry = self.table(table)[key]
            tables.setdefault(table, {})[key] = entry
            wanted += [(table, name) for _, table, name in _references(entry)]
            if isinstance(entry, Profile):
                wanted += [("favours", name) for name in self.favours_of(entry.role, entry.level)]
        return Catalogue(self.figures, **tables)  # type: ignore[arg-type]


def _references(entry: Entry) -> list[tuple[str, str, str]]:
    """The (field, table, key) of each entry that this one names."""
    named: list[tuple[str, str, str | None]] = []
    if isinstance(entry, Profile):
        named = [("gun", "firearms", entry.gun), ("melee_weapon", "melee_weapons", entry.melee_weapon)]
        named += [("armour", "armour", key) for key in entry.armour]
        named += [("specialisms", "specialisms", key) for key in entry.specialisms]
        named += [("spare_guns", "firearms", key) for key in entry.spare_guns]
        named += [("grenades", "grenades", key) for key in entry.grenades]
        named += [("cyberware", "cyberware", key) for key in entry.cyberware]
    elif isinstance(entry, Cyberware):
        named = [("armour", "armour", entry.armour), ("melee_weapon", "melee_weapons", entry.melee_weapon)]
    elif isinstance(entry, Favour):
        named = [("profile", "profiles", entry.profile), ("vehicle", "vehicles", entry.vehicle)]
        named += [("grenades", "grenades", key) for key in entry.grenades]
    elif isinstance(entry, Chassis):
        named = [("gun", "firearms", entry.gun), ("driver", "profiles", entry.driver)]
        named += [("cover", "materials", entry.cover), ("engine_cover", "materials", entry.engine_cover)]
        named += [("mounts", "firearms", mount.weapon) for mount in entry.mounts]
        named += [("crew", "profiles", key) for key in entry.crew]
    return [(field, table, key) for field, table, key in named if key is not None]
