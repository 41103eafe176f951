"""The units in play: characters, vehicles and their guns, as they stand at one moment."""

from collections.abc import Hashable
from typing import ClassVar, Literal

from msgspec import Struct

from game.board.geometry import MM, Point, offset
from game.board.shapes import Shape, box, circle
from game.board.terrain import Obstacle
from game.caching import cached
from game.rules.catalogue import (
    Armour,
    Catalogue,
    Chassis,
    Cyberware,
    Firearm,
    Location,
    MeleeWeapon,
    Passive,
    Profile,
    Specialism,
    Use,
)
from game.rules.rolls import Roll

Kind = Literal["car", "bike", "pedestrian"]
Status = Literal["active", "dying", "stable", "dead", "gone"]  # gone: fled, or a marker that was turned over

FaultName = Literal[
    "dead_engine",
    "burst_tyre",
    "gun_lost",
    "steering",
    "axle",
    "no_brakes",
    "no_power",
    "no_turret",
    "leak",
    "faltering",
    "split_tyre",
    "weak_brakes",
    "weak_engine",
    "gearbox",
    "screen",
    "gun_askew",
]  # worst first

BYSTANDERS = "bystanders"  # nobody plays this side


class Gun(Struct, frozen=True):
    weapon: Firearm
    rounds: int
    jammed: bool = False
    reloading: int = 0  # actions spent so far
    ready_at: int = 0  # the clock phase in which it has recharged
    broken: bool = False
    rigged_through: int = 0  # broken, but working until this phase ends

    @property
    def name(self) -> str:
        return self.weapon.name


class Sheet(Struct, frozen=True, dict=True):
    """What never changes about a character: its profile with the catalogue's entries looked up."""

    profile: Profile
    specialisms: tuple[tuple[Specialism, int], ...]
    armour: tuple[Armour, ...]
    radius: int
    cyberware: tuple[Cyberware, ...] = ()
    implants: tuple[MeleeWeapon, ...] = ()

    @cached
    def known_rolls(self) -> dict[Hashable, Roll]:
        """`attribute_roll` keeps its answers here."""
        return {}

    @cached
    def known_harms(self) -> dict[Hashable, int]:
        """`harm_of` keeps its answers here."""
        return {}

    @cached
    def skills(self) -> dict[Use, int]:
        """The specialisms' bonuses, with any scar's penalty."""
        skills: dict[Use, int] = {}
        for specialism, bonus in self.specialisms:
            skills[specialism.helps] = skills.get(specialism.helps, 0) + bonus
        for trait in self.profile.traits:
            for use in dict.fromkeys(trait.affects):
                skills[use] = skills.get(use, 0) + trait.bonus
        return skills

    @cached
    def encumbrance(self) -> int:
        return sum(armour.ev for armour in self.armour)


class Character(Struct, frozen=True, dict=True):
    """A person, on foot or aboard. Times are clock phases, counted from the start of the game."""

    id: str
    name: str
    side: str
    sheet: Sheet
    position: Point  # on foot only
    heading: int
    gun: Gun | None = None  # in hand
    spare_guns: tuple[Gun, ...] = ()
    melee_weapon: MeleeWeapon | None = None
    grenades: tuple[str, ...] = ()
    aboard: str | None = None
    mount: int | None = None  # the mounted gun that it is working; with none, its own
    fighting_for_control: bool = False  # it drives a vehicle that is out of control
    is_marker: bool = False  # face down, and alike whoever is under it
    prone: bool = False
    status: Status = "active"
    damage: int = 0
    untreated: int = 0  # wounds
    severed: tuple[Location, ...] = ()
    stunned_through: int = 0
    blinded_through: int = 0
    burning: tuple[str, ...] = ()  # the dice of each upkeep to come
    on_camera: bool = False
    frozen: bool = False
    acted_at: int = 0
    normal_at: int = 0  # when it spent its normal action
    extra_at: int = 0
    fought_at: int = 0
    dual_at: int = 0  # its action of that phase still holds a shot
    ambush_at: int = 0
    edge: bool = False
    fast_draw: bool = False  # the standing choice
    favour_spent: bool = False
    aim: int = 0
    aim_target: str | None = None
    steadied: bool = False  # has aimed since its last shot
    awake: bool = False
    # Upkeep resets these.
    walked: int = 0
    fired: bool = False
    fought: bool = False
    extra_actions: int = 0  # left
    declared: int = 0  # actions of this round, in a firefight
    drew_fast: bool = False
    used_ability: bool = False

    @property
    def kind(self) -> Kind:
        return "pedestrian"

    @property
    def hits(self) -> int:
        return max(0, self.sheet.profile.hits - self.damage)

    @property
    def is_down(self) -> bool:
        return self.status in ("dying", "stable", "dead")

    @cached
    def base(self) -> Shape:
        return circle(self.position, self.sheet.radius)


class Fault(Struct, frozen=True):
    """What a critical hit has broken."""

    name: FaultName
    mount: int | None = None
    rigged_through: int = 0  # while this is set, the part works


class Lane(Struct, frozen=True):
    """Where a civilian vehicle set out. It keeps as far from the road's edge as it was there."""

    position: Point
    heading: int
    mph: int


class Vehicle(Struct, frozen=True, dict=True):
    id: str
    name: str
    side: str  # of whoever was last aboard
    chassis: Chassis
    position: Point
    heading: int
    guns: tuple[Gun, ...]  # one for each of the chassis's mounts
    seats: tuple[str | None, ...]  # the driver's first
    mph: int = 0
    reversing: bool = False
    damage: int = 0
    wrecked: bool = False
    gone: bool = False  # it has left the table
    faults: tuple[Fault, ...] = ()
    laid: tuple[Passive, ...] = ()  # the loads spent
    out_of_control: bool = False
    sliding: int | None = None  # the way that it travels while it spins
    braked: int = 0  # mph, in this phase
    moved_at_mph: int = 0  # its fastest move of this turn
    stunted: bool = False  # its last move was a stunt
    lane: Lane | None = None  # while it is civilian traffic
    # So that these can be asked of any unit.
    aboard: ClassVar[None] = None
    is_marker: ClassVar[bool] = False

    @property
    def driver(self) -> str | None:
        return self.seats[0]

    @property
    def crew(self) -> list[str]:
        return [key for key in self.seats if key]

    @property
    def kind(self) -> Kind:
        return self.chassis.kind

    @property
    def hits(self) -> int:
        return max(0, self.chassis.hits - self.damage)

    @cached
    def base(self) -> Shape:
        return self.base_at(self.position, self.heading)

    @cached
    def as_cover(self) -> tuple[Obstacle, ...]:
        """The front third is the engine."""
        chassis, heading = self.chassis, self.heading
        if not (chassis.cover and chassis.engine_cover):
            return (Obstacle(chassis.cover, "low", self.base),) if chassis.cover else ()
        third, width = chassis.length_mm * MM // 3, chassis.width_mm * MM
        body = box(offset(self.position, heading, -third // 2), heading, 2 * third, width)
        engine = box(offset(self.position, heading, third), heading, third, width)
        return Obstacle(chassis.cover, "low", body), Obstacle(chassis.engine_cover, "low", engine)

    def base_at(self, position: Point, heading: int) -> Shape:
        return box(position, heading, self.chassis.length_mm * MM, self.chassis.width_mm * MM)


Unit = Character | Vehicle


def ids_in(unit: Unit) -> list[str]:
    """A unit's own id, and those of any crew."""
    return [unit.id, *unit.crew] if isinstance(unit, Vehicle) else [unit.id]


def mph_of(unit: Unit) -> int:
    """0 for one on foot."""
    return unit.mph if isinstance(unit, Vehicle) else 0


def sheet_of(catalogue: Catalogue, key: str) -> Sheet:
    profile = catalogue.profiles[key]
    cyberware = tuple(catalogue.cyberware[name] for name in profile.cyberware)
    return Sheet(
        profile,
        # Sorted, because the order of a JSON object's keys is no part of a record.
        tuple((catalogue.specialisms[name], bonus) for name, bonus in sorted(profile.specialisms.items())),
        tuple(
            catalogue.armour[name] for name in (*(each.armour for each in cyberware), *profile.armour) if name
        ),
        catalogue.figures.pedestrian_mm * MM // 2,
        cyberware,
        tuple(catalogue.melee_weapons[each.melee_weapon] for each in cyberware if each.melee_weapon),
    )


def recruit(
    catalogue: Catalogue, profile: str, key: str, name: str, side: str, position: Point, heading: int = 0
) -> Character:
    """A stock character, unhurt and with all its kit."""
    sheet = sheet_of(catalogue, profile)
    kit = sheet.profile
    return Character(
        key,
        name,
        side,
        sheet,
        position,
        heading,
        loaded_gun(catalogue, kit.gun),
        tuple(filter(None, (loaded_gun(catalogue, spare) for spare in kit.spare_guns))),
        catalogue.melee_weapons[kit.melee_weapon] if kit.melee_weapon else None,
        kit.grenades,
    )


def marker(catalogue: Catalogue, key: str, name: str, side: str, position: Point) -> Character:
    figures = catalogue.figures
    action, (wits, ego) = figures.marker_die, sorted({6, 8, 10} - {figures.marker_die})
    sheet = Sheet(Profile("Marker", action, wits, ego, hits=2), (), (), figures.pedestrian_mm * MM // 2)
    return Character(key, name, side, sheet, position, 0, is_marker=True)


def loaded_gun(catalogue: Catalogue, key: str | None) -> Gun | None:
    return Gun(catalogue.firearms[key], catalogue.firearms[key].magazine) if key else None
