"""All that a game starts from. A record carries it whole, so that it needs no other file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.board.geometry import HEADINGS, Point
from game.board.shapes import Shape
from game.board.terrain import Board
from game.rules.catalogue import Catalogue, Count, Positive
from game.rules.firing import Light
from game.rules.fixtures import Door
from game.rules.pieces import Character, Vehicle, loaded_gun, recruit

TurnSequence = Literal["phases", "firefight"]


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

    @property
    def driver_id(self) -> str:
        return f"{self.id}-driver"

    def pieces(self, catalogue: Catalogue) -> tuple[Character, Vehicle | None]:
        """A pedestrian, or a driver and its vehicle."""
        where = self.side, self.position, self.heading
        chassis = catalogue.vehicles.get(self.profile)
        if chassis is None:
            return recruit(catalogue, self.profile, self.id, self.name, *where), None
        name = f"{self.name}'s {'rider' if chassis.kind == 'bike' else 'driver'}"
        driver = recruit(catalogue, self.driver or chassis.driver, self.driver_id, name, *where)
        gun = loaded_gun(catalogue, chassis.gun)
        vehicle = Vehicle(
            self.id, self.name, self.side, chassis, self.position, self.heading, gun, driver.id, self.mph
        )
        return replace(driver, aboard=self.id), vehicle


class Decoy(Struct, frozen=True):
    side: str
    position: Point


class Find(Struct, frozen=True):
    """A firearm or a melee weapon that lies on the table from the start."""

    weapon: str
    position: Point
    broken: bool = False


class Objective(Struct, frozen=True):
    """A side wins at once when its `unit`, or any unit of it if none is named, reaches the zone."""

    name: str
    side: str
    zone: Shape
    unit: str | None = None


class Scenario(Struct, frozen=True):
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
    shuffle_markers: bool = False  # a side's hidden units are dealt among all its markers

    @property
    def turn_word(self) -> str:
        return "round" if self.sequence == "firefight" else "turn"
