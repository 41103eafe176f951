"""Setting a side out in its zones before the game begins."""

from collections.abc import Iterator
from itertools import product
from math import isqrt

from game.board.geometry import CM, Point, distance
from game.board.shapes import Shape, contains, grown
from game.bots.goals import has_time
from game.bots.gunnery import pace_of
from game.bots.roads import HIDDEN, roads_of
from game.bots.situation import Situation
from game.bots.weights import Weights
from game.engine.match import Match
from game.engine.queries import Scenario, deployable, deployed
from game.errors import IllegalCommandError
from game.rules.units import Character

_MOST_MOVED = 12
_MOST_SPOTS = 48  # in a zone
_TRIES = 4
_LEAST_GAIN = 60  # or the map's own choice stands
_CROWDED = 4 * CM  # nearer than this to a friend, one blast takes both, and each is in the other's way
_CROWDING = 100
_CLEAR_ROAD = 16 * CM


def deploy(scenario: Scenario, side: str, weights: Weights) -> Scenario:
    """Each unit in turn takes the best spot that is left. Markers stay, so that none is given away."""
    state = Match(scenario, 0).view(side)
    movable = deployable(scenario, side)
    units = [each for each in state.units if each.position in movable and state.in_action(each)]
    for key in [each.id for each in units if not each.is_marker][:_MOST_MOVED]:
        situation = Situation(state, key, weights)
        unit = situation.unit
        zones = (each.shape for each in scenario.territories if each.side == side)
        weighed = [
            (_worth(situation, spot), spot)
            for zone in zones
            if contains(zone, unit.position)
            for spot in _spots_in(zone)
            if _has_room(situation, spot)
        ]
        enough = _worth(situation, unit.position) + _LEAST_GAIN
        weighed.sort(key=lambda each: (-each[0], distance(each[1], unit.position)))
        for spot in [spot for worth, spot in weighed if worth >= enough][:_TRIES]:
            try:
                scenario = deployed(scenario, side, unit.position, spot, unit.heading)
            except IllegalCommandError:
                continue
            state = Match(scenario, 0).view(side)
            break
    return scenario


def _spots_in(zone: Shape) -> Iterator[Point]:
    """A grid that is laid from the zone's middle."""
    left, top, right, bottom = zone.bounds
    step, (x, y) = max(2 * CM, isqrt((right - left) * (bottom - top) // _MOST_SPOTS)), zone.centre
    columns, rows = (right - x) // step, (bottom - y) // step
    for column, row in product(range(-columns, columns + 1), range(-rows, rows + 1)):
        if contains(zone, spot := (x + column * step, y + row * step)):
            yield spot


def _has_room(situation: Situation, spot: Point) -> bool:
    """One on foot stays at its height. A vehicle needs the same ground, and as clear a road ahead."""
    board, unit = situation.state.board, situation.unit
    if isinstance(unit, Character):
        return board.has_room(Shape((spot,), unit.sheet.radius), situation.state.on_roof(unit))
    if not board.has_room(unit.base_at(spot, unit.heading)) or board.ground_at(spot) != board.ground_at(
        unit.position
    ):
        return False
    roads = roads_of(board)
    return roads.room(spot, unit.heading) >= max(_CLEAR_ROAD, roads.room(unit.position, unit.heading))


def _worth(situation: Situation, spot: Point) -> int:
    """Near its goal, out of the enemy's fire and not on top of its friends."""
    state, unit, goal, weights = situation.state, situation.unit, situation.goal, situation.weights
    if isinstance(unit, Character):
        mine, theirs = situation.exchange_at(spot, False)
        a_centimetre, room = weights.hunt_cm if goal and goal.foe else weights.errand_cm, _CROWDED
    else:
        mine, theirs = 0, _fire_on_a_vehicle(situation, spot)
        a_centimetre, room = weights.chase_cm if goal and goal.foe else weights.race_cm, 3 * _CROWDED
    worth = weights.stay_actions * (mine - theirs * weights.caution // 100)
    if goal and not (goal.foe and has_time(state, unit)):
        worth -= a_centimetre * distance(spot, goal.at) // CM
    near = state.units_in(grown(spot + spot, room))
    return worth - _CROWDING * sum(
        each.id != unit.id and distance(each.position, spot) < room for each in near
    )


def _fire_on_a_vehicle(situation: Situation, spot: Point) -> int:
    unit, roads, fire = situation.unit, roads_of(situation.state.board), 0
    for foe, _, taking in situation.duels:
        aspect = taking.aspect((foe.position, foe.heading), (spot, unit.heading))
        if aspect and roads.view(spot, foe.position, foe.kind) != HIDDEN:
            fire += taking.worth(aspect, pace_of(foe), pace_of(unit))
    return fire
