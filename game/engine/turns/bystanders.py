"""People who belong to no side. They roll no initiative: they run from gunfire, or go where they are led."""

from collections.abc import Callable, Sequence
from functools import partial

from game.board.geometry import CM, HEADINGS, Point, distance, heading_toward, offset
from game.board.paths import Footing
from game.board.shapes import circle
from game.engine.combat.zones import cross_zones, zone_crossings
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Fled, Scattered
from game.rules.actions import is_able
from game.rules.characters import speed_on_foot
from game.rules.chart import MOVE
from game.rules.units import BYSTANDERS, Character


def bystanders(state: State) -> list[Character]:
    return [one for one in state.pedestrians if one.side == BYSTANDERS]


def scatter(referee: Referee) -> None:
    """Bystanders run from the phase's nearest gunfire: off the table, if the edge is near."""
    state = referee.state
    for one in bystanders(state) if state.gunfire and state.scenario.has_bystanders else ():
        noise = min(state.gunfire, key=partial(distance, one.position))
        calm = distance(one.position, noise) > state.figures.panic_cm * CM or one.id in state.steered
        if calm or not is_able(one, state.clock):
            continue
        length = state.figures.scatter_cm * CM
        escape = offset(one.position, heading_toward(noise, one.position), length)
        if not state.board.holds(circle(escape, one.sheet.radius)) and not state.on_roof(one):
            referee.emit(Fled(one.id))
        else:
            _run(referee, one, length, partial(_away_from, noise), steered=False)


def steer(referee: Referee, crowd: Sequence[Character], goal: Point) -> None:
    for one in sorted(crowd, key=lambda one: distance(one.position, goal)):
        _run(referee, one, MOVE, partial(distance, goal), steered=True)


def _away_from(noise: Point, spot: Point) -> int:
    return -distance(noise, spot)


def _run(referee: Referee, one: Character, length: int, cost: Callable[[Point], int], steered: bool) -> None:
    """Run in a straight line, to the spot that costs least."""
    state = referee.state
    length = min(length, speed_on_foot(one, state.figures) * CM)
    ground = Footing(state.board, one.base, length, state.bases_but(one, length), state.on_roof(one))
    spots = [offset(one.position, way, length // part) for part in (1, 2) for way in range(0, HEADINGS, 2)]
    better = (spot for spot in sorted(spots, key=cost) if cost(spot) < cost(one.position))
    spot = next((spot for spot in better if ground.is_clear(one.position, spot)), None)
    if spot:
        path = one.position, spot
        referee.emit(Scattered(one.id, path, heading_toward(*path), steered))
        cross_zones(referee, one.id, zone_crossings(state, one, path))
    elif steered:
        referee.emit(Scattered(one.id, (one.position, one.position), one.heading, steered))
