"""The table at one moment. It is never changed: applying an event makes a new state that shares the rest."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct

from game.board.shapes import Shape
from game.board.terrain import Board, Obstacle
from game.engine.events import Asked, Ended
from game.engine.scenario import Scenario
from game.rules.catalogue import Figures, Material
from game.rules.chart import PHASES
from game.rules.pieces import Character, Gun, Unit, Vehicle


class State(Struct, frozen=True, dict=True):
    scenario: Scenario
    characters: Mapping[str, Character]  # both in order of deployment
    vehicles: Mapping[str, Vehicle]
    turn: int = 0
    phase: int = PHASES
    step: Literal["upkeep", "move", "action"] = "action"
    queue: tuple[str, ...] = ()  # who comes up in this step: a unit for each move, or each character
    place: int = 0  # the next in the queue
    initiative: Mapping[str, int] = {}
    action_order: tuple[str, ...] = ()
    moving_off: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    pending: Asked | None = None
    ended: Ended | None = None

    @property
    def clock(self) -> int:
        """Phases since the start, this one included."""
        return (self.turn - 1) * PHASES + self.phase

    @property
    def board(self) -> Board:
        return self.scenario.board

    @property
    def figures(self) -> Figures:
        return self.scenario.catalogue.figures

    @cached_property
    def pedestrians(self) -> tuple[Character, ...]:
        """Those on their feet. The fallen have no base."""
        return tuple(one for one in self.characters.values() if one.aboard is None and one.status == "active")

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """Everything with a base on the table, wrecks included."""
        return (*self.vehicles.values(), *self.pedestrians)

    def piece(self, key: str) -> Unit:
        return self.vehicles.get(key) or self.characters[key]

    def unit_of(self, piece: Unit) -> Unit:
        """The figure that stands for a piece: the vehicle that it is aboard, or itself."""
        return self.vehicles[piece.aboard] if isinstance(piece, Character) and piece.aboard else piece

    def character_of(self, piece: Unit) -> Character:
        """The person that a piece stands for: a vehicle's driver, or itself."""
        return self.driver_of(piece) if isinstance(piece, Vehicle) else piece

    def driver_of(self, vehicle: Vehicle) -> Character:
        return self.characters[vehicle.driver]

    def gun_of(self, character: Character) -> Gun | None:
        """A driver works the mounted gun."""
        return self.unit_of(character).gun

    def in_action(self, unit: Unit) -> bool:
        if isinstance(unit, Vehicle):
            return not unit.wrecked and self.driver_of(unit).status == "active"
        return unit.status == "active" and unit.aboard is None

    def bases_but(self, unit: Unit) -> list[Shape]:
        return [other.base for other in self.units if other.id != unit.id]

    def material(self, obstacle: Obstacle) -> Material:
        return self.scenario.catalogue.materials[obstacle.material]
