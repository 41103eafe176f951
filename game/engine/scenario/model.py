"""All that a game starts from. A record carries it whole, so that it needs no other file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.board.geometry import HEADINGS, Point
from game.board.shapes import Shape
from game.board.terrain import Board
from game.caching import cached
from game.rules.catalogue import Catalogue
from game.rules.figures import Count, Positive
from game.rules.firing import Light
from game.rules.fixtures import Door, Patch
from game.rules.units import BYSTANDERS, Character, Gun, Vehicle, loaded_gun, recruit

TurnSequence = Literal["phases", "firefight"]
ObjectiveKind = Literal["reach", "escape", "escort", "carry", "checkpoints", "hold", "destroy", "survive"]
TRAVELLING: tuple[ObjectiveKind, ...] = ("reach", "escape", "escort", "carry", "checkpoints")


class Placement(Struct, frozen=True):
    """A unit as deployed. `profile` is a key of the catalogue's vehicles or of its profiles."""

    id: str
    name: str
    side: str
    profile: str
    position: Point
    heading: Annotated[int, Meta(ge=0, lt=HEADINGS)] = 0
    mph: Count = 0
    driver: str | None = None  # a profile, in place of the vehicle's usual driver
    hidden: bool = False
    crew: tuple[str, ...] | None = None  # profiles, in place of those who usually ride with the driver
    empty: bool = False
    damage: Count = 0  # a pedestrian's wounds, or a vehicle's damage
    rounds: Count | None = None  # in the gun in hand, or in each mounted gun, if it is not full

    def pieces(self, catalogue: Catalogue) -> tuple[list[Character], Vehicle | None]:
        """A pedestrian, or a crew and its vehicle."""
        chassis = catalogue.vehicles.get(self.profile)
        if chassis is None:
            one = recruit(catalogue, self.profile, self.id, self.name, self.side, self.position, self.heading)
            if self.damage:
                one = replace(one, damage=self.damage, untreated=1)
            if one.gun and self.rounds is not None:
                one = replace(one, gun=self._loaded(one.gun))
            return [one], None
        riders = chassis.crew if self.crew is None else self.crew
        profiles = () if self.empty else (self.driver or chassis.driver, *riders)
        crew = [self._seated(catalogue, seat, profile) for seat, profile in enumerate(profiles)]
        mounted = filter(None, (loaded_gun(catalogue, mount.weapon) for mount in chassis.all_mounts))
        guns = tuple(map(self._loaded, mounted))
        seats = (*(one.id for one in crew), *[None] * (chassis.seats - len(crew)))
        vehicle = Vehicle(self.id, self.name, self.side, chassis, self.position, self.heading, guns, seats)
        return crew, replace(vehicle, mph=self.mph, damage=self.damage)

    def _loaded(self, gun: Gun) -> Gun:
        return gun if self.rounds is None else replace(gun, rounds=min(self.rounds, gun.rounds))

    def _seated(self, catalogue: Catalogue, seat: int, profile: str) -> Character:
        chassis, person = catalogue.vehicles[self.profile], catalogue.profiles[profile]
        mount = next((n for n, each in enumerate(chassis.all_mounts) if each.seat == seat), None)
        if seat == 0:
            key, job = "driver", "rider" if chassis.kind == "bike" else "driver"
        else:
            key, job = f"crew-{seat}", person.name if mount is None else "gunner"
        name = person.name if person.named else f"{self.name}'s {job}"
        one = recruit(catalogue, profile, f"{self.id}-{key}", name, self.side, self.position, self.heading)
        return replace(one, aboard=self.id, mount=mount)


class Decoy(Struct, frozen=True):
    side: str
    position: Point


class Territory(Struct, frozen=True):
    """A zone of the map in which a side sets out."""

    side: str
    shape: Shape


class Find(Struct, frozen=True):
    """A firearm or a melee weapon that lies on the table from the start."""

    weapon: str
    position: Point
    broken: bool = False


class Item(Struct, frozen=True):
    """Something to be carried. Whoever needs it picks it up by touching it."""

    id: str
    name: str
    position: Point
    holder: str | None = None


class Objective(Struct, frozen=True):
    """Each step toward one is worth its `points`; with none, completing it wins."""

    name: str
    side: str
    zone: Shape
    unit: str | None = None  # the only one that counts; to destroy, an enemy
    kind: ObjectiveKind = "reach"
    further: tuple[Shape, ...] = ()  # the later checkpoints, or the rest of a zone with dents
    points: Count = 0
    wins: bool = False  # although it has points
    count: Count = 0  # of units or turns that complete it
    item: str | None = None

    @property
    def zones(self) -> tuple[Shape, ...]:
        return () if self.kind in ("destroy", "survive") else (self.zone, *self.further)

    @property
    def is_decisive(self) -> bool:
        return self.wins or not self.points

    @property
    def repeats(self) -> bool:
        return self.kind == "hold" or (self.kind in ("escape", "destroy") and not self.unit)

    @property
    def steps(self) -> int:
        """How many steps complete it."""
        if self.kind == "checkpoints":
            return len(self.zones)
        return max(1, self.count) if self.repeats else 1


class Scenario(Struct, frozen=True, dict=True):
    name: str  # the map's file name, less its ending
    title: str
    sides: tuple[str, ...]
    turn_limit: Positive
    board: Board
    units: tuple[Placement, ...]
    catalogue: Catalogue
    objectives: tuple[Objective, ...] = ()
    briefing: str = ""
    light: Light = "day"
    sequence: TurnSequence = "phases"
    knockouts: bool = False  # at 0 Hits a character is dying, not dead
    doors: tuple[Door, ...] = ()
    finds: tuple[Find, ...] = ()
    decoys: tuple[Decoy, ...] = ()
    patches: tuple[Patch, ...] = ()
    territories: tuple[Territory, ...] = ()
    shuffle_markers: bool = False  # a side's hidden units are dealt among all its markers
    items: tuple[Item, ...] = ()
    rules: str = "1.0"  # the rule set's name, for people; the rules themselves are the catalogue's figures

    @cached
    def has_bystanders(self) -> bool:
        return any(unit.side == BYSTANDERS and unit.profile in self.catalogue.profiles for unit in self.units)

    @cached
    def has_markers(self) -> bool:
        return bool(self.decoys) or any(unit.hidden for unit in self.units)

    @property
    def turn_word(self) -> str:
        return "round" if self.sequence == "firefight" else "turn"

    def trimmed(self) -> "Scenario":
        """With only the catalogue's entries that are in use."""
        catalogue, units = self.catalogue, self.units
        used = [
            ("vehicles" if unit.profile in catalogue.vehicles else "profiles", unit.profile) for unit in units
        ]
        used += [("profiles", each) for unit in units for each in (unit.driver, *(unit.crew or ())) if each]
        used += [
            ("firearms" if each.weapon in catalogue.firearms else "melee_weapons", each.weapon)
            for each in self.finds
        ]
        solid = (*self.board.obstacles, *(door.obstacle for door in self.doors))
        return replace(
            self, catalogue=catalogue.only([*used, *(("materials", each.material) for each in solid)])
        )
