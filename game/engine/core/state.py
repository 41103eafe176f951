"""The table at one moment. It is never changed: applying an event makes a new state that shares the rest."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct

from game.board.geometry import MM, Point
from game.board.shapes import Box, Shape, grown
from game.board.terrain import Board, Obstacle
from game.caching import cached
from game.engine.commands import Command, GiveOrder
from game.engine.core.spatial_index import SpatialIndex
from game.engine.events import Asked, Ended
from game.engine.scenario.model import Item, Placement, Scenario
from game.errors import IllegalCommandError
from game.rules.actions import is_able
from game.rules.catalogue import Material
from game.rules.chart import PHASES
from game.rules.figures import Figures
from game.rules.fixtures import Cloud, Door, Loose, Patch, Zone
from game.rules.units import BYSTANDERS, Character, Gun, Unit, Vehicle

_FEW = 16  # it is quicker to look at this many than to ask the index


class Order(Struct, frozen=True):
    """A standing order, with what its unit knew when it was given."""

    given: GiveOrder
    seen: tuple[str, ...]
    near: tuple[str, ...]
    begun: bool = False
    alarm: Literal["shot at", "attacked", "hit"] | None = None
    start: Point = (0, 0)  # where the unit was when it was given
    moves_made: int = 0  # of a route
    is_off_course: bool = False  # so that the rest of a route would lead elsewhere


class State(Struct, frozen=True, dict=True):
    scenario: Scenario
    figures: Figures  # the scenario's, as is the next, kept here because nearly every rule reads them
    is_firefight: bool
    characters: Mapping[str, Character]  # both in order of deployment
    vehicles: Mapping[str, Vehicle]
    terrain: Board  # the ground and what stands on it, but for doors
    board: Board  # the terrain with the doors that are shut
    doors: Mapping[str, Door]
    loose: Mapping[str, Loose]
    hidden: Mapping[str, Character]  # by the marker that each is under
    character_index: SpatialIndex  # every character, wherever it last stood
    vehicle_index: SpatialIndex
    items: Mapping[str, Item] = {}
    progress: Mapping[tuple[int, str], int] = {}  # by objective; and by unit, on checkpoints
    points: Mapping[str, int] = {}
    escaped: tuple[str, ...] = ()
    turn: int = 0  # or round
    phase: int = PHASES
    step: Literal["set_up", "upkeep", "move", "action", "count"] = "set_up"
    queue: tuple[str, ...] = ()  # who comes up in this step: a unit for each move, or each character
    place: int = 0  # the next in the queue
    initiative: Mapping[str, int] = {}
    action_order: tuple[str, ...] = ()
    moving_off: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    passed_the_phase: tuple[str, ...] = ()  # those of `passed` who are back at the next one
    orders: Mapping[str, Order] = {}
    engaging: Mapping[str, Order] = {}  # apart from `orders`, since one can fire between moves
    intents: Mapping[str, Command] = {}
    noted: Mapping[str, Mapping[str, int]] = {}
    asking_always: tuple[str, ...] = ()
    sides_asked: frozenset[str] = frozenset()  # this turn, at a decision at which orders can be changed
    conceded: tuple[str, ...] = ()
    lost_objectives: tuple[int, ...] = ()
    closed_objectives: tuple[int, ...] = ()  # not yet shown, or removed
    scorers: tuple[tuple[str, str | None], ...] = ()  # the side and the unit of each step that was scored
    fired: Mapping[str, tuple[int, ...]] = {}  # the turns in which each trigger has
    triggers_set: Mapping[str, int] = {}  # and the turn in which each will fire
    due: tuple[Placement, ...] = ()  # shown, and waiting for room to arrive
    departed: tuple[str, ...] = ()
    rubble: tuple[Shape, ...] = ()
    wrecked_scenery: tuple[str, ...] = ()  # ids
    striking_back: tuple[str, ...] = ()
    last_asked: Mapping[str, int] = {}  # the turn, for each side
    count: int | None = None
    counts: Mapping[str, tuple[int, ...]] = {}  # that each character has to come in this round
    zones: tuple[Zone, ...] = ()
    patches: tuple[Patch, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    favours_due: Mapping[str, str] = {}  # favours, by who called them in
    # These four last for a phase.
    units_asked: frozenset[str] = frozenset()
    gunfire: tuple[Point, ...] = ()
    steered: tuple[str, ...] = ()
    zones_tested: tuple[tuple[str, str], ...] = ()  # who has tested against whose zone
    pending: Asked | None = None
    ended: Ended | None = None

    @cached
    def clock(self) -> int:
        """Phases since the start, this one included."""
        if self.is_firefight:
            return self.turn * self.figures.round_phases
        return (self.turn - 1) * PHASES + self.phase

    @property
    def is_sparse(self) -> bool:
        """Whether there are so few units that a wide search costs no more than a narrow one."""
        return len(self.characters) <= _FEW

    @cached
    def known(self) -> dict[Hashable, Any]:
        """What has been worked out from this state, by the question. It goes when the state does."""
        return {}

    @cached
    def pedestrians(self) -> tuple[Character, ...]:
        """Those on foot, markers and bystanders included. The fallen have no base."""
        return tuple(one for one in self.characters.values() if one.aboard is None and one.status == "active")

    @cached
    def traffic(self) -> tuple[Vehicle, ...]:
        """The vehicles on the table, wrecks included."""
        return tuple(one for one in self.vehicles.values() if not one.gone)

    @cached
    def units(self) -> tuple[Unit, ...]:
        """Everything with a base on the table, wrecks included."""
        return (*self.traffic, *self.pedestrians)

    def traffic_in(self, area: Box) -> list[Vehicle]:
        """The vehicles on the table whose bounds meet an area."""
        vehicles, found = self.vehicles, []
        near: Iterable[Vehicle] = vehicles.values()
        if len(vehicles) > _FEW:
            near = map(vehicles.__getitem__, self.vehicle_index.near(area))
        left, top, right, bottom = area
        for one in near:
            x1, y1, x2, y2 = one.base.bounds
            if x1 <= right and left <= x2 and y1 <= bottom and top <= y2 and not one.gone:
                found.append(one)
        return found

    def pedestrians_in(self, area: Box) -> list[Character]:
        people, found = self.characters, []
        near: Iterable[Character] = people.values()
        if len(people) > _FEW:
            near = map(people.__getitem__, self.character_index.near(area))
        left, top, right, bottom = grown(area, self.figures.pedestrian_mm * MM // 2)
        for one in near:
            if one.aboard is None and one.status == "active":
                x, y = one.position
                if left <= x <= right and top <= y <= bottom:
                    found.append(one)
        return found

    def units_in(self, area: Box) -> list[Unit]:
        return [*self.traffic_in(area), *self.pedestrians_in(area)]

    def units_near(self, unit: Unit, length: int) -> list[Unit]:
        """All within a length of its base, itself included, and perhaps a few further off."""
        return self.units_in(grown(self.unit_of(unit).base.bounds, length))

    def piece(self, key: str) -> Unit:
        return self.vehicles.get(key) or self.characters[key]

    def unit_of(self, piece: Unit) -> Unit:
        """The figure that stands for a piece: the vehicle that it is aboard, or itself."""
        return self.vehicles[piece.aboard] if piece.aboard else piece

    def character_of(self, piece: Unit) -> Character:
        """The person that a piece stands for: the first of a vehicle's crew still in action, or itself."""
        if isinstance(piece, Character):
            return piece
        if not any(piece.seats):
            raise IllegalCommandError(f"{piece.name} is empty")
        for key in piece.seats:
            if key and self.characters[key].status == "active":
                return self.characters[key]
        return self.characters[piece.crew[0]]

    def crew_of(self, vehicle: Vehicle) -> list[Character]:
        return [self.characters[key] for key in vehicle.crew]

    def able_crew(self, unit: Unit) -> list[Character]:
        """Those aboard a vehicle who are in action; none for a character."""
        return (
            [one for one in self.crew_of(unit) if one.status == "active"] if isinstance(unit, Vehicle) else []
        )

    def driver_of(self, vehicle: Vehicle) -> Character | None:
        """The driver, if there is one who is able to drive."""
        driver = self.characters.get(vehicle.seats[0] or "")
        return driver if driver and is_able(driver, self.clock) else None

    def gun_of(self, character: Character) -> Gun | None:
        if character.aboard and character.mount is not None:
            return self.vehicles[character.aboard].guns[character.mount]
        return character.gun

    def in_action(self, unit: Unit) -> bool:
        if isinstance(unit, Vehicle):
            for key in () if unit.wrecked else unit.seats:
                if key and self.characters[key].status == "active":
                    return True
            return False
        return unit.status == "active" and unit.aboard is None

    def is_standing(self, piece: Unit) -> bool:
        """In action, on foot or aboard."""
        return piece.status == "active" if isinstance(piece, Character) else self.in_action(piece)

    def has(self, key: str) -> bool:
        """Whether a unit is in the game, or has been. One that a trigger has yet to show is not."""
        return key in self.vehicles or key in self.characters

    def is_abandoned(self, unit: Unit) -> bool:
        """Whether it is a vehicle that can be attacked though nobody is in it."""
        if not (self.figures.scenery_breaks and isinstance(unit, Vehicle)):
            return False
        return not (unit.wrecked or unit.gone or self.in_action(unit))

    def can_be_hurt(self, unit: Unit) -> bool:
        return self.in_action(unit) or self.is_abandoned(unit)

    def is_foe(self, of: Unit, other: Unit) -> bool:
        """Whether `other` is an enemy that can be attacked: no bystander, and no marker."""
        return other.side not in (of.side, BYSTANDERS) and not other.is_marker

    def has_passed(self, unit: Unit) -> bool:
        """Whether its side has passed. A unit with a standing order goes on with it all the same."""
        return unit.side in self.passed and not self.has_orders(unit.id)

    def has_orders(self, key: str) -> bool:
        return key in self.orders or key in self.engaging or key in self.intents

    def rivals_of(self, unit: Unit, within: int | None = None) -> list[Unit]:
        """The other sides' units in action, their markers included."""
        near = self.units if within is None else self.units_near(unit, within)
        own, sides = unit.side, self.scenario.sides
        return [each for each in near if each.side != own and each.side in sides and self.in_action(each)]

    def on_roof(self, unit: Unit) -> bool:
        return self.board.roof_under(self.unit_of(unit).position) is not None

    def bases_but(self, unit: Unit, within: int | None = None) -> list[Shape]:
        near = self.units if within is None else self.units_near(unit, within)
        return [other.base for other in near if other.id != unit.id]

    def material(self, obstacle: Obstacle) -> Material:
        return self.scenario.catalogue.materials[obstacle.material]


def board_with(terrain: Board, doors: Mapping[str, Door]) -> Board:
    return terrain.with_obstacles(tuple(door.obstacle for door in doors.values() if not door.open))
