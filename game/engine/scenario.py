"""All that a game starts from. A record carries it whole, so that it needs no other file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.board.geometry import HEADINGS, Point
from game.board.shapes import Shape
from game.board.terrain import Board
from game.rules.catalogue import Catalogue, Count, Positive
from game.rules.firing import Light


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

    @property
    def driver_id(self) -> str:
        return f"{self.id}-driver"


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
    sequence: Literal["phases"] = "phases"
    knockouts: bool = False  # at 0 Hits a character is dying, not dead
