"""Breaking scenery: what would give way, and the gap that it leaves."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from game.board.cutting import cut, long_side
from game.board.geometry import CM, Point, distance, from_metres, nearest_on_segment
from game.board.shapes import circle, gap, grown
from game.board.terrain import Obstacle
from game.engine.core.state import State
from game.engine.events import Breaker, Broke, DoorChanged, SceneryDamaged
from game.rules.breaking import blast_damage, can_break, is_a_target

_SMALL = 6 * CM  # a thing no longer than this breaks whole

Breakage = Broke | SceneryDamaged | DoorChanged


class Harm(Struct, frozen=True):
    """Damage that is about to be done to scenery, and where."""

    obstacle: Obstacle
    damage: int
    at: Point
    reach: int  # how far to each side a gap would open


def is_breakable(state: State, obstacle: Obstacle) -> bool:
    return can_break(obstacle, state.material(obstacle).points, state.figures)


def broken(
    state: State, obstacle: Obstacle, cause: Breaker, at: Sequence[Point], margin: int
) -> Broke | DoorChanged:
    """The event that opens a gap round some points. A door, a target or a small thing breaks whole."""
    for door in state.doors.values():
        if door.obstacle == obstacle:
            return DoorChanged(door.id, "destroyed")
    shape = obstacle.shape
    if is_a_target(obstacle) or shape.radius or not at or distance(*long_side(shape)) <= _SMALL:
        return Broke(obstacle, cause, shape)
    opening, remains = cut(shape, at, margin)
    return Broke(obstacle, cause, opening, tuple(remains))


def outcome_of(state: State, harm: Harm, cause: Breaker) -> Breakage | None:
    """None if the obstacle is no longer there, or is unharmed."""
    obstacle = harm.obstacle
    if not harm.damage or obstacle not in state.board.obstacles_in(obstacle.shape.bounds):
        return None
    if harm.damage < obstacle.hits:
        return SceneryDamaged(obstacle, harm.damage)
    return broken(state, obstacle, cause, [harm.at], harm.reach)


def harm_in_a_blast(state: State, dice: str, at: Point, radius_m: int) -> Iterator[Harm]:
    """To the breakable scenery within a blast's radius and at its height."""
    if not state.figures.scenery_breaks:
        return
    centre, radius = circle(at, 0), from_metres(radius_m)
    on_roof = state.board.roof_under(at) is not None
    for obstacle in state.board.obstacles_in(grown(centre.bounds, radius)):
        away = gap(centre, obstacle.shape)
        if obstacle.on_roof != on_roof or away > radius or not is_breakable(state, obstacle):
            continue
        if damage := blast_damage(dice, obstacle, state.material(obstacle).points):
            nearest = nearest_on_segment(*long_side(obstacle.shape), at)
            yield Harm(obstacle, damage, nearest, max(CM, radius - away))
