"""The way on foot to a place that is several moves off: through doors, and up and down ladders."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from game.board.geometry import CM, HEADINGS, MM, Point, distance, offset
from game.board.paths import Path, landings, path_length
from game.board.routes import Level, along
from game.board.shapes import Shape, overlaps
from game.engine.actions.walking import footing
from game.engine.core.state import State
from game.rules.fixtures import Door
from game.rules.units import Character

_LEAST_PROGRESS = 4 * MM
_NEAR_ENOUGH = 7 * CM
_MOST_LADDERS = 4  # that are tried


class Way(Struct, frozen=True):
    """As far as the goal, or as far as the ladder that leads to it."""

    path: Path
    ladder: int | None = None


def way_to(state: State, walker: Character, goal: Point, start: Point | None = None) -> Way | None:
    """Round stopped vehicles, and through a locked door only if there is no other way.

    A walker that set out from `start` keeps to the way that it had from there, which spares a search.
    """
    parked = tuple(each.base for each in state.traffic if not each.mph)
    locked = tuple(door.shape for door in state.doors.values() if door.locked)
    is_high = state.on_roof(walker)
    for avoiding in (parked + locked, parked) if locked else (parked,):
        level = Level(state.terrain, walker.sheet.radius, is_high, avoiding)
        if start and start != walker.position and (state.terrain.roof_under(start) is not None) == is_high:
            way = _way_from(level, start, goal)
            if way and (rest := _rest_of(level, way.path, walker.position)):
                return Way(rest, way.ladder)
        if way := _way_from(level, walker.position, goal):
            return way
    return None


def door_ahead(state: State, walker: Character, way: Way, within: int) -> Door | None:
    """The first shut door that the next stretch of a way goes through."""
    shut = [door for door in state.doors.values() if not door.open]
    steps = (along(way.path, length) for length in range(0, within + CM, CM)) if shut else ()
    for start, end in pairwise(steps):
        for door in shut:
            if overlaps(door.shape, Shape((start, end), walker.sheet.radius)):
                return door
    return None


def steps_onward(state: State, walker: Character, way: Way) -> Iterator[Point]:
    """The spots on a way that this move can reach, furthest first."""
    ground, length = footing(state, walker), path_length(way.path)
    lengths = range(min(length, ground.reach - 2), _LEAST_PROGRESS - 1, -CM // 2)
    for spot in (way.path[-1], *(along(way.path, each) for each in lengths)):
        if spot != walker.position and ground.path_to(spot):
            yield spot


def _way_from(level: Level, start: Point, goal: Point) -> Way | None:
    board, is_high = level.board, level.on_roof
    goal_is_high = board.roof_under(goal) is not None
    if (
        is_high == goal_is_high
        and (free := _free_spot_by(level, goal))
        and (path := level.route(start, free))
    ):
        return Way(path)
    if not (is_high or goal_is_high):
        return None
    ends = []
    for number, ladder in enumerate(board.ladders):
        near, far = (landings(board, ladder, level.radius, on_roof) for on_roof in (is_high, not is_high))
        if near and far and (is_high or _leads_to(level, far[0], goal)):
            ends.append((distance(start, near[0]) + distance(far[0], goal), number, near[0]))
    for _, number, foot in sorted(ends)[:_MOST_LADDERS]:
        if path := level.route(start, foot):
            return Way(path, number)
    return None


def _leads_to(street: Level, top: Point, goal: Point) -> bool:
    """Whether the top of a ladder is on the goal's own roof."""
    roofs = Level(street.board, street.radius, on_roof=True)
    free = _free_spot_by(roofs, goal)
    return free is not None and roofs.route(top, free) is not None


def _free_spot_by(level: Level, goal: Point) -> Point | None:
    rings = (
        offset(goal, way, length) for length in range(CM, _NEAR_ENOUGH, CM) for way in range(0, HEADINGS, 3)
    )
    if level.is_clear(goal, goal):
        return goal
    return next((spot for spot in rings if level.is_clear(spot, spot)), None)


def _rest_of(level: Level, path: Path, here: Point) -> Path | None:
    """From here straight to the last corner of a path that can be reached so, and on along it."""
    for place in range(len(path) - 1, 0, -1):
        if level.is_clear(here, path[place]):
            return here, *path[place:]
    return None
