"""Driving through scenery."""

from msgspec import Struct

from game.board.cutting import shared_corners
from game.board.geometry import MM
from game.board.terrain import Obstacle
from game.engine.apply import apply
from game.engine.combat.blasts import set_off
from game.engine.combat.breaking import broken
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Broke, DoorChanged, SpeedChanged
from game.engine.road.sweep import Sweep, ground_of, sweep
from game.engine.road.wrecking import batter
from game.rules import breaking
from game.rules.driving import Pose
from game.rules.units import Vehicle

_CLEARANCE = 6 * MM
_MOST_IN_A_MOVE = 12


class Smash(Struct, frozen=True):
    """One thing that a move goes through."""

    obstacle: Obstacle
    event: Broke | DoorChanged
    mph_after: int
    rating: int  # of the blow that the vehicle takes


def sweep_through(
    state: State, vehicle: Vehicle, poses: list[Pose]
) -> tuple[State, Sweep, tuple[Smash, ...]]:
    """A move's sweep once it has gone through all that it can, with the table as that leaves it."""
    swept, mph, smashes = sweep(state, vehicle, poses), vehicle.mph, list[Smash]()
    while swept.contact and (obstacle := swept.contact.obstacle) and len(smashes) < _MOST_IN_A_MOVE:
        points, figures = state.material(obstacle).points, state.figures
        if not breaking.goes_through(breaking.force_of(vehicle, mph, figures), obstacle, points, figures):
            break
        under = shared_corners(obstacle.shape, ground_of(vehicle, poses))
        event, mph = (
            broken(state, obstacle, "vehicle", under, _CLEARANCE),
            max(0, mph - breaking.mph_lost(points, figures)),
        )
        smashes.append(Smash(obstacle, event, mph, breaking.smash_rating(points)))
        state = apply(state, event)
        swept = sweep(state, vehicle, poses)
    return state, swept, tuple(smashes)


def suffer(referee: Referee, unit: str, smashes: tuple[Smash, ...]) -> None:
    """The loss of speed, the damage and any explosion, once the move has been made."""
    for smash in smashes:
        if smash.mph_after < referee.state.vehicles[unit].mph:
            referee.emit(SpeedChanged(unit, smash.mph_after, "smash"))
        batter(referee, unit, 1, smash.rating, "front")
        if smash.obstacle.blast:
            set_off(referee, smash.obstacle)
