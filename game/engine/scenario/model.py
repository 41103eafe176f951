"""All that a game starts from. A record carries it whole, so that it needs no other file."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.board.geometry import HEADINGS, Point
from game.board.shapes import Shape
from game.board.terrain import Blast, Board, Obstacle
from game.caching import cached
from game.rules.catalogue import Catalogue
from game.rules.figures import Count, Positive
from game.rules.firing import Light
from game.rules.fixtures import Door, Loose, Patch
from game.rules.units import BYSTANDERS, Character, Gun, Lane, Vehicle, loaded_gun, recruit

TurnSequence = Literal["phases", "firefight"]
ObjectiveKind = Literal["reach", "escape", "escort", "carry", "checkpoints", "hold", "destroy", "survive"]
When = Literal["turn", "enters", "down", "scores", "end"]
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
    traffic: bool = False  # an empty vehicle of no side that drives itself, at up to its `mph`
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
        lane = Lane(self.position, self.heading, self.mph) if self.traffic else None
        vehicle = Vehicle(self.id, self.name, self.side, chassis, self.position, self.heading, guns, seats)
        return crew, replace(vehicle, mph=self.mph, damage=self.damage, lane=lane)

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

    def loose(self, catalogue: Catalogue, key: str) -> Loose:
        gun = loaded_gun(catalogue, self.weapon) if self.weapon in catalogue.firearms else None
        weapon = replace(gun, broken=self.broken) if gun else catalogue.melee_weapons[self.weapon]
        return Loose(key, weapon, self.position)


class Item(Struct, frozen=True):
    """Something to be carried. Whoever needs it picks it up by touching it."""

    id: str
    name: str
    position: Point
    holder: str | None = None


class Objective(Struct, frozen=True, dict=True):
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
    scenery: str | None = None  # to destroy: the id of an obstacle, in place of a `unit`
    dormant: bool = False  # until a trigger shows it

    @cached
    def zones(self) -> tuple[Shape, ...]:
        return () if self.kind in ("destroy", "survive") else (self.zone, *self.further)

    @cached
    def is_decisive(self) -> bool:
        return self.wins or not self.points

    @cached
    def repeats(self) -> bool:
        return self.kind == "hold" or (self.kind in ("escape", "destroy") and not (self.unit or self.scenery))

    @cached
    def steps(self) -> int:
        """How many steps complete it."""
        if self.kind == "checkpoints":
            return len(self.zones)
        return max(1, self.count) if self.repeats else 1


class Things(Struct, frozen=True, omit_defaults=True):
    """What a trigger puts on the table, or takes off it."""

    units: tuple[Placement, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()  # each with an id
    doors: tuple[Door, ...] = ()
    patches: tuple[Patch, ...] = ()
    items: tuple[Item, ...] = ()
    finds: tuple[Find, ...] = ()
    objectives: tuple[int, ...] = ()  # the scenario's, counted from 0


class Trigger(Struct, frozen=True, omit_defaults=True):
    """Something that happens once its condition is met, and all of `after` and none of `unless` have fired.

    `when` is a `turn`'s upkeep; `count` units that `enters` the area or are `down`; `count` steps that a
    side `scores`; or the `end`, which `side` has won. With none, it follows `after` at once. `side` and
    `unit` say who counts. One that repeats fires at most once a turn.
    """

    id: str
    when: When | None = None
    turn: Positive = 1
    area: tuple[Shape, ...] = ()
    side: str | None = None
    unit: str | None = None
    count: Positive = 1
    after: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    delay: Count = 0  # turns; it then fires at an upkeep
    repeat: bool = False
    say: Annotated[str, Meta(max_length=2000)] = ""
    show: Things = Things()
    remove: Things = Things()
    open: tuple[str, ...] = ()  # doors
    lock: tuple[str, ...] = ()
    explode: tuple[str, ...] = ()  # obstacles and vehicles
    blast: Blast | None = None  # in the middle of the area
    points: Annotated[int, Meta(ge=-10_000, le=10_000)] = 0
    wins: bool = False
    gains: str | None = None  # the side that has the points or the win; with none, the one that set it off


class LaidPiece(Struct, frozen=True, omit_defaults=True):
    """Where a map lies in a road: mirrored top to bottom, then turned clockwise about its top left corner."""

    name: str  # the scenario's own map has none
    origin: Point  # of that corner
    quarters: Annotated[int, Meta(ge=0, le=3)] = 0
    mirrored: bool = False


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
    triggers: tuple[Trigger, ...] = ()
    last_standing: bool = True  # the game ends when only one side is left
    centre_line: tuple[Point, ...] = ()  # of an open road, from its start
    left_behind_cm: Count = 0  # how far behind the leader on that line a unit leaves play; with 0, none does
    laid: tuple[LaidPiece, ...] = ()  # what the board was joined from, for its art; no rule reads it
    rules: str = "1.0"  # the rule set's name, for people; the rules themselves are the catalogue's figures

    @cached
    def known(self) -> dict[str, Any]:
        """What has been worked out from this scenario, for all the games that are played on it."""
        return {}

    @cached
    def has_bystanders(self) -> bool:
        return any(
            unit.side == BYSTANDERS and unit.profile in self.catalogue.profiles for unit in self.all.units
        )

    @cached
    def all(self) -> Things:
        """What starts on the table, and then what triggers may show."""
        shown = [trigger.show for trigger in self.triggers]
        return Things(
            (*self.units, *(each for things in shown for each in things.units)),
            (*self.board.obstacles, *(each for things in shown for each in things.obstacles)),
            (*self.doors, *(each for things in shown for each in things.doors)),
            (*self.patches, *(each for things in shown for each in things.patches)),
            (*self.items, *(each for things in shown for each in things.items)),
            (*self.finds, *(each for things in shown for each in things.finds)),
        )

    @cached
    def has_markers(self) -> bool:
        return bool(self.decoys) or any(unit.hidden for unit in self.units)

    @property
    def turn_word(self) -> str:
        return "round" if self.sequence == "firefight" else "turn"

    def is_down_the_road(self, objective: Objective) -> bool:
        """Whether an objective is not yet in its place, because a road is still to be laid."""
        return False

    def trimmed(self) -> "Scenario":
        """With only the catalogue's entries that are in use."""
        catalogue, units = self.catalogue, self.all.units
        used = [
            ("vehicles" if unit.profile in catalogue.vehicles else "profiles", unit.profile) for unit in units
        ]
        used += [("profiles", each) for unit in units for each in (unit.driver, *(unit.crew or ())) if each]
        used += [
            ("firearms" if each.weapon in catalogue.firearms else "melee_weapons", each.weapon)
            for each in self.all.finds
        ]
        solid = (*self.all.obstacles, *(door.obstacle for door in self.all.doors))
        return replace(
            self, catalogue=catalogue.only([*used, *(("materials", each.material) for each in solid)])
        )
