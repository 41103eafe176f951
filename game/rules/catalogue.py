"""What the catalogue's data files describe. Entries refer to each other by key."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.errors import suggest
from game.rules.chart import TOP_MPH
from game.rules.dice import DAMAGE_PATTERN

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
]
Role = Literal[
    "solo", "rocker", "nomad", "corporate", "media", "techie", "med_tech", "cop", "fixer", "netrunner"
]
Damage = Annotated[str, Meta(pattern=DAMAGE_PATTERN)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(gt=0, le=10_000)]

MOST_EXTRA_ACTIONS = 6
GRADE_VALUE: dict[Grade, int] = {"light": 1, "medium": 2, "heavy": 3}


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt field is an error, never ignored."""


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
    cost: Count = 0

    def __post_init__(self) -> None:
        if self.automatic and (self.blast_m or self.rof < 3):
            raise ValueError("an automatic weapon needs a rof of 3 or more, and cannot have a blast")
        if bool(self.range_m) == bool(self.range_spaces):
            raise ValueError("give one of range_m and range_spaces")


class MeleeWeapon(Entry, frozen=True):
    name: str
    grade: Grade
    hands: Literal[1, 2] = 1
    cost: Count = 0


class Grenade(Entry, frozen=True):
    name: str
    effect: Literal["blast", "fire", "stun", "dazzle", "smoke"]
    radius_m: Positive
    range_m: Positive
    grade: Grade = "heavy"
    damage: Damage | None = None
    turns: Positive = 1  # that it burns, blinds or hangs in the air
    save: int = 0  # on the Ego test against a stun
    cost: Count = 0

    def __post_init__(self) -> None:
        if (self.effect in ("blast", "fire")) != bool(self.damage):
            raise ValueError("a grenade has damage if, and only if, its effect is blast or fire")


class Armour(Entry, frozen=True):
    name: str
    grade: Grade
    sp: Positive
    covers: tuple[Location, ...]
    ev: Count = 0
    cost: Count = 0


class Cyberware(Entry, frozen=True):
    name: str
    helps: tuple[Use, ...] = ()
    bonus: Count = 0
    night_sight: bool = False
    armour: str | None = None  # worn innermost
    melee_weapon: str | None = None  # cannot be dropped
    cost: Count = 0


class Favour(Entry, frozen=True):
    """What a role can call in, once a game: a unit that arrives, or grenades from a stash."""

    name: str
    role: Literal["nomad", "corporate", "fixer"]
    profile: str | None = None
    vehicle: str | None = None
    grenades: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if sum(map(bool, (self.profile, self.vehicle, self.grenades))) != 1:
            raise ValueError("give one of profile, vehicle and grenades")


class Material(Entry, frozen=True):
    name: str
    points: Count


class Profile(Entry, frozen=True):
    """A stock character."""

    name: str
    action: int
    wits: int
    ego: int
    hits: Positive
    role: Role | None = None
    specialisms: dict[str, Literal[1, 2]] = {}
    gun: str | None = None
    melee_weapon: str | None = None
    armour: Annotated[tuple[str, ...], Meta(max_length=8)] = ()  # innermost first
    spare_guns: Annotated[tuple[str, ...], Meta(max_length=4)] = ()
    grenades: Annotated[tuple[str, ...], Meta(max_length=12)] = ()
    cyberware: Annotated[tuple[str, ...], Meta(max_length=12)] = ()
    extra_actions: Annotated[int, Meta(ge=0, le=MOST_EXTRA_ACTIONS)] = 0  # Augmented Reactions
    kit_level: Count = 0  # a Med Tech's

    def __post_init__(self) -> None:
        if sorted((self.action, self.wits, self.ego)) != [6, 8, 10]:
            raise ValueError("action, wits and ego take 6, 8 and 10, one each")
        if not 2 <= self.hits <= self.action + self.wits:
            raise ValueError(f"hits is an Action roll plus a Wits roll: 2 to {self.action + self.wits}")
        if sum(3 if bonus == 2 else 1 for bonus in self.specialisms.values()) > 9:
            raise ValueError("specialisms are three at +2, and each may be traded for three at +1")


class Chassis(Entry, frozen=True):
    """A stock vehicle."""

    name: str
    kind: Literal["car", "bike"]
    sprite: str
    length_mm: Positive
    width_mm: Positive
    axle_mm: Count  # from the centre back to the rear axle
    hits: Positive
    sp: Count
    top_mph: Annotated[int, Meta(gt=0, le=TOP_MPH)]
    acceleration: Positive
    braking: Positive
    driver: str
    gun: str | None = None
    cover: str | None = None  # the material that it counts as, to those behind it


class Pace(Entry, frozen=True):
    over_mph: Count
    modifier: int


class Figures(Entry, frozen=True):
    """The figures that may be tuned for good play; figures.toml explains each."""

    pedestrian_mm: Positive
    touching_mm: Positive
    reach_mm: Positive
    walk_cm: Annotated[int, Meta(gt=0, le=24)]
    running_cm: Annotated[int, Meta(ge=0, le=6)]
    crawl_cm: Annotated[int, Meta(gt=0, le=8)]
    encumbrance_cm: Count
    metres_per_cm: Positive
    unaimed: int
    behind_cover: int
    dim_light: int
    moved_on_foot: int
    moved_at_speed: tuple[Pace, ...]
    target_bike: int
    target_car: int
    stray_mm: Count
    arc_degrees: Literal[15, 30, 45, 60, 75]
    critical_wound: int
    stun_damage: Positive
    steer_degrees: Literal[15, 30, 45, 60, 75, 90]
    coasting_mph: Positive
    crash_scale: Count
    dive_base: Count
    # A record that is older than one of these takes its value here.
    prone: int = -1
    rise_cm: Count = 2
    blind: int = -3
    called_shot: int = -3
    spread_degrees: Literal[15, 30, 45, 60, 75, 90] = 30
    margin_per_hit: Positive = 2
    zone_width_m: Positive = 4
    zone_depth_cm: Positive = 8
    zone_phases: Positive = 6
    brink_mm: Positive = 40
    ladder_cm: Annotated[int, Meta(ge=0, le=8)] = 4
    stairs_cm: Annotated[int, Meta(ge=0, le=8)] = 2
    lock_hits: Positive = 5
    ability_cm: Positive = 24
    ability_needs: Positive = 7
    marker_die: Literal[6, 8, 10] = 8
    panic_cm: Count = 30
    scatter_cm: Positive = 4
    round_phases: Literal[1, 2, 3, 6] = 3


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

    def favours_of(self, role: Role | None) -> list[str]:
        return sorted(key for key, favour in self.favours.items() if favour.role == role)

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
                wanted += [("favours", name) for name in self.favours_of(entry.role)]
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
        named += [("cover", "materials", entry.cover)]
    return [(field, table, key) for field, table, key in named if key is not None]
