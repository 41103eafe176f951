"""Getting about on foot: the way to a goal, and which spot on it to stop at."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.board.geometry import CM, MM, Point, distance, offset, toward
from game.board.paths import Path, landings, path_length
from game.board.routes import Level, along
from game.board.shapes import Shape, gap, grown, overlaps
from game.board.terrain import Board, Obstacle
from game.engine import commands as c
from game.engine.queries import State, footing
from game.rules.fixtures import Door
from game.rules.units import Character


@dataclass(frozen=True)
class Way:
    """As far as the goal, or as far as the ladder that leads to it."""

    path: Path
    ladder: int | None = None

    def left_from(self, spot: Point) -> int:
        """Leaving the path costs extra, since the straight way back to it may be walled."""
        length = path_length(self.path)
        stops = range(0, min(length, 12 * CM) + 2 * CM, 2 * CM)
        return min(distance(spot, along(self.path, each)) * 3 // 2 + max(0, length - each) for each in stops)


def way_to(state: State, walker: Character, goal: Point) -> Way:
    """Doors are taken to be open. With no way at all, it is the straight line."""
    board, radius, start = state.terrain, walker.sheet.radius, walker.position
    is_high, goal_is_high = state.on_roof(walker), board.roof_under(goal) is not None
    level = Level(_with_the_parked(state), radius, is_high)
    near_by = (
        offset(goal, heading, length) for length in range(0, 7 * CM, CM) for heading in range(0, 24, 3)
    )
    free = (
        next((spot for spot in near_by if level.is_clear(spot, spot)), None)
        if is_high == goal_is_high
        else None
    )
    if free and (path := level.route(start, free)):
        return Way(path)
    tops = [
        (n, landings(board, each, radius, is_high), landings(board, each, radius, not is_high))
        for n, each in enumerate(board.ladders)
    ]
    ladders = (
        [(n, near[0], far[0]) for n, near, far in tops if near and far] if is_high or goal_is_high else []
    )
    for number, near, _ in sorted(
        ladders, key=lambda each: distance(start, each[1]) + 3 * distance(each[2], goal)
    )[:4]:
        if path := level.route(start, near):
            return Way(path, number)
    return Way((start, goal))


def _with_the_parked(state: State) -> Board:
    """Wrecks and empty vehicles are as good as walls."""
    parked = (each for each in state.traffic if not state.in_action(each))
    return state.terrain.with_obstacles(tuple(Obstacle("", "low", each.base) for each in parked))


def door_in(state: State, walker: Character, way: Way) -> Door | None:
    """The shut one that the next few centimetres go through."""
    steps = [
        Shape((along(way.path, n * CM), along(way.path, (n + 1) * CM)), walker.sheet.radius) for n in range(4)
    ]
    return next(
        (
            door
            for door in state.doors.values()
            if not door.open and any(overlaps(door.shape, each) for each in steps)
        ),
        None,
    )


def onward(state: State, walker: Character, way: Way) -> Iterator[c.Walk]:
    """The longest step along the way, and a half one."""
    ground = footing(state, walker)
    for most in (ground.reach - 2, ground.reach // 2):
        spots = (
            along(way.path, length) for length in range(min(most, path_length(way.path)), 4 * MM, -CM // 2)
        )
        if spot := next((each for each in spots if each != walker.position and ground.path_to(each)), None):
            yield c.Walk(walker.id, spot)


def into_cover(state: State, walker: Character, enemy: Point) -> Iterator[c.Walk]:
    """Close behind each piece of cover that is within a move."""
    ground, is_high = footing(state, walker), state.on_roof(walker)
    near = state.board.obstacles_in(grown(walker.base.bounds, ground.reach))
    for cover in sorted(
        (each.shape for each in near if each.on_roof == is_high and not each.roof),
        key=lambda each: gap(walker.base, each),
    )[:3]:
        span = distance(enemy, cover.centre)
        behind = (toward(enemy, cover.centre, span + length) for length in range(CM, 6 * CM, CM // 2))
        spot = next((each for each in behind if ground.is_free(each)), None)
        if spot and spot != walker.position and ground.path_to(spot):
            yield c.Walk(walker.id, spot)
