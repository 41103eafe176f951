"""Spots that are worth a walk: on the way to a goal, and behind cover."""

from collections.abc import Iterator

from game.board.geometry import CM, Point, distance, toward
from game.board.paths import Footing, path_length
from game.board.routes import along
from game.board.shapes import gap, grown
from game.engine.queries import State, Way
from game.rules.units import Character

_MOST_COVERS = 3


def left_from(way: Way, spot: Point) -> int:
    """How far it is from a spot near a way. Leaving the way costs extra, since the way back may be walled."""
    if len(way.path) == 2:
        return distance(spot, way.path[1])
    length = path_length(way.path)
    stops = range(0, min(length, 10 * CM) + 2 * CM, 2 * CM)
    return min(distance(spot, along(way.path, each)) * 5 // 4 + max(0, length - each) for each in stops)


def behind_cover(state: State, walker: Character, ground: Footing, enemy: Point) -> Iterator[Point]:
    """Close behind each of the nearest pieces of cover that are within a move."""
    near = state.board.obstacles_in(grown(walker.base.bounds, ground.reach))
    covers = (each.shape for each in near if each.on_roof == ground.on_roof and not each.roof)
    for cover in sorted(covers, key=lambda each: gap(walker.base, each))[:_MOST_COVERS]:
        span = distance(enemy, cover.centre)
        behind = (toward(enemy, cover.centre, span + length) for length in range(CM, 6 * CM, CM // 2))
        spot = next((each for each in behind if ground.is_free(each)), None)
        if spot and distance(spot, walker.position) > CM:
            yield spot
