"""The pieces that a road is laid from, and the scenario that carries them until a seed is known."""

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import MM, Point
from game.board.shapes import circle, is_within
from game.board.terrain import Board
from game.caching import cached
from game.engine.scenario.model import Objective, Scenario, Things

LONGEST_CM = 4000
EAST, SOUTH, WEST, NORTH = range(4)  # quarter turns, clockwise
AHEAD: tuple[Point, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Joint(Struct, frozen=True):
    """Where the road crosses the edge of a map."""

    position: Point  # its middle
    way: int  # in which it is driven there
    width: int


class Piece(Struct, frozen=True, dict=True):
    """A length of road; or, with no entry and no exit, scenery to lie beside it."""

    name: str
    board: Board
    things: Things = Things()
    entry: Joint | None = None
    exit: Joint | None = None

    @cached
    def turn(self) -> int:
        """In quarters: 1 is to the right, -1 to the left, and 2 is back again."""
        assert self.entry
        assert self.exit
        return (self.exit.way - self.entry.way + 1) % 4 - 1

    @cached
    def is_curve(self) -> bool:
        """Whether its exit is anywhere but straight ahead of its entry."""
        assert self.entry
        assert self.exit
        across = 1 if self.entry.way in (EAST, WEST) else 0
        return bool(self.turn) or self.entry.position[across] != self.exit.position[across]

    @cached
    def is_hazard(self) -> bool:
        """Whether a hazard or some cover lies in the road."""
        middles = [each.shape.centre for each in self.things.patches]
        middles += [each.shape.centre for each in self.board.obstacles]
        width, depth = self.board.size
        return any(0 <= x < width and 0 <= y < depth and self.board.on_road((x, y)) for x, y in middles)


class Road(Struct, frozen=True):
    exit: Joint  # of the scenario's own board, where the road begins
    pieces: tuple[Piece, ...]
    finish_cm: int = 0  # how far on from there the objectives over the exit go; with 0, to the road's end


class RoadScenario(Scenario, frozen=True, dict=True, kw_only=True):
    """A scenario whose road is still to be laid. Its board is only the start. No record holds one."""

    road: Road

    def is_down_the_road(self, objective: Objective) -> bool:
        """Those that lie over the exit are."""
        return any(is_within(zone, circle(self.road.exit.position, 0), MM) for zone in objective.zones)

    def trimmed(self) -> Scenario:
        """It keeps what any piece uses."""
        pieces = self.road.pieces
        crowded = replace(
            self,
            units=(*self.units, *(unit for each in pieces for unit in each.things.units)),
            doors=(*self.doors, *(door for each in pieces for door in each.things.doors)),
            finds=(*self.finds, *(find for each in pieces for find in each.things.finds)),
            board=self.board.with_obstacles(tuple(one for each in pieces for one in each.board.obstacles)),
        )
        return replace(self, catalogue=Scenario.trimmed(crowded).catalogue)
