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
GunKind = Literal["handgun", "smg", "rifle", "mounted"]
Use = Literal[GunKind, "close_combat", "driving", "running", "dodge", "nerve", "initiative"]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(gt=0, le=10_000)]

GRADE_VALUE: dict[Grade, int] = {"light": 1, "medium": 2, "heavy": 3}


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt field is an error, never ignored."""


class Specialism(Entry, frozen=True):
    name: str
    attribute: Attribute
    helps: Use


class Firearm(Entry, frozen=True):
    name: str
    kind: GunKind
    grade: Grade
    damage: Annotated[str, Meta(pattern=DAMAGE_PATTERN)]
    magazine: Positive
    range_m: Count = 0  # hand weapons
    range_spaces: Count = 0  # mounted weapons
    hands: Literal[1, 2] = 1

    def __post_init__(self) -> None:
        if bool(self.range_m) == bool(self.range_spaces):
            raise ValueError("give one of range_m and range_spaces")


class MeleeWeapon(Entry, frozen=True):
    name: str
    grade: Grade
    hands: Literal[1, 2] = 1


class Armour(Entry, frozen=True):
    name: str
    grade: Grade
    sp: Positive
    covers: tuple[Location, ...]
    ev: Count = 0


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
    role: Literal["solo"] | None = None
    specialisms: dict[str, Literal[1, 2]] = {}
    gun: str | None = None
    melee_weapon: str | None = None
    armour: Annotated[tuple[str, ...], Meta(max_length=8)] = ()  # innermost first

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


class Catalogue(Entry, frozen=True):
    figures: Figures
    specialisms: dict[str, Specialism] = {}
    firearms: dict[str, Firearm] = {}
    melee_weapons: dict[str, MeleeWeapon] = {}
    armour: dict[str, Armour] = {}
    materials: dict[str, Material] = {}
    profiles: dict[str, Profile] = {}
    vehicles: dict[str, Chassis] = {}

    def table(self, name: str) -> Mapping[str, Entry]:
        entries: Mapping[str, Entry] = getattr(self, name)
        return entries

    def broken_references(self) -> Iterator[tuple[str, str]]:
        """Each entry that names one that does not exist, as (its table, what is wrong)."""
        for owner in ("profiles", "vehicles"):
            for key, entry in self.table(owner).items():
                for field, table, name in _references(entry):
                    if name not in self.table(table):
                        hint = suggest(name, self.table(table))
                        yield owner, f"{owner}.{key}.{field}: '{name}' is not in {table}; {hint}"

    def only(self, used: Iterable[tuple[str, str]]) -> "Catalogue":
        """The catalogue cut down to some (table, key) entries and all that they refer to."""
        tables: dict[str, dict[str, Entry]] = {}
        wanted = list(used)
        for table, key in wanted:
            entry = self.table(table)[key]
            tables.setdefault(table, {})[key] = entry
            wanted += [(table, name) for _, table, name in _references(entry)]
        return Catalogue(self.figures, **tables)  # type: ignore[arg-type]


def _references(entry: Entry) -> list[tuple[str, str, str]]:
    """The (field, table, key) of each entry that this one names."""
    named: list[tuple[str, str, str | None]] = []
    if isinstance(entry, Profile):
        named = [("gun", "firearms", entry.gun), ("melee_weapon", "melee_weapons", entry.melee_weapon)]
        named += [("armour", "armour", key) for key in entry.armour]
        named += [("specialisms", "specialisms", key) for key in entry.specialisms]
    elif isinstance(entry, Chassis):
        named = [("gun", "firearms", entry.gun), ("driver", "profiles", entry.driver)]
        named += [("cover", "materials", entry.cover)]
    return [(field, table, key) for field, table, key in named if key is not None]
