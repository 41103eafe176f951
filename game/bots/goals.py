"""Where a unit should be going, by its side's objectives and the enemy's."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.board.geometry import CM, Point, distance, toward
from game.board.shapes import Shape, circle, contains, gap, nearest_on_outline
from game.bots.gunnery import line_of_fire
from game.bots.weights import Weights
from game.bots.worth import is_a_brawler, prize
from game.engine.queries import ESCORT_WITHIN, Objective, State, is_in_play, open_objectives, progress
from game.rules.driving import move_off_limit
from game.rules.units import Character, Unit, Vehicle

_WORTH_A_LIFT = 30 * CM
_GOOD_RANGE = 20 * CM  # for shooting at scenery
_INDOORS = 8 * CM  # a zone this near to a door is no place for a vehicle


@dataclass(frozen=True)
class Goal:
    at: Point
    foe: Unit | None = None  # with one, it is a hunt; otherwise an errand
    zone: Shape | None = None
    stays: bool = False  # once there
    holds: bool = False  # for the rest of the game
    finish: Point | None = None  # where the errand ends, if that is not `at`
    lift: Vehicle | None = None  # to be boarded
    then: tuple[Shape, ...] = ()  # the checkpoints that follow


def foes_of(state: State, unit: Unit, most: int) -> list[Unit]:
    """The nearest, markers included."""
    near = state.rivals_of(unit, 40 * CM)
    rivals = near if 2 * len(near) >= most else state.rivals_of(unit)
    return sorted(rivals, key=lambda each: distance(unit.position, each.position))[:most]


def goal_of(state: State, unit: Unit, weights: Weights) -> Goal | None:
    own = [(number, each) for number, each in open_objectives(state) if each.side == unit.side]
    own = [(number, each) for number, each in own if not _is_left_to_others(state, unit, each, weights)]
    errands = [(each, goal) for number, each in own for goal in _errands(state, unit, number, each, weights)]
    if errands:
        _, goal = min(
            errands, key=lambda each: (not each[0].is_decisive, distance(unit.position, each[1].at))
        )
        return goal
    wanted = [state.unit_of(state.piece(each.unit)) for _, each in open_objectives(state) if each.unit]
    wanted += [state.unit_of(state.characters[item.holder]) for item in state.items.values() if item.holder]
    foes = [
        *foes_of(state, unit, 6),
        *(each for each in wanted if state.is_foe(unit, each) and state.in_action(each)),
    ]
    if isinstance(unit, Character) and is_a_brawler(unit):
        foes = [each for each in foes if each.kind != "car"] or foes
    foe = min(
        foes,
        key=lambda each: distance(unit.position, each.position) * 100 // prize(state, each, weights),
        default=None,
    )
    return Goal(foe.position, foe) if foe else None


def has_time(state: State, unit: Unit) -> bool:
    """Whether its side would win by sitting tight, and nobody has an item in hand with which to slip past."""
    decisive = [each for _, each in open_objectives(state) if each.is_decisive]
    if any(item.holder for item in state.items.values()):
        return False
    return any(each.side == unit.side and each.kind == "survive" for each in decisive)


def _is_left_to_others(state: State, unit: Unit, objective: Objective, weights: Weights) -> bool:
    """A zone is held by the few who are nearest to it. One with only a blade is of more use on the hunt."""
    if objective.unit or not objective.zones:
        return False
    if isinstance(unit, Vehicle) and objective.kind == "reach":
        return any(gap(door.shape, objective.zone) < _INDOORS for door in state.doors.values())
    if objective.kind != "hold":
        return False
    middle = objective.zone.centre
    away = distance(unit.position, middle)
    if isinstance(unit, Character) and not unit.is_marker and is_a_brawler(unit):
        return any(
            state.is_foe(unit, each) and each.kind != "car"
            for each in state.rivals_of(unit, away + weights.prowl_cm * CM)
        )
    near = state.units_in(circle(middle, away).bounds)
    friends = (each for each in near if each.side == unit.side and state.in_action(each))
    return sum(distance(each.position, middle) < away for each in friends) >= weights.holders


def _errands(state: State, unit: Unit, number: int, objective: Objective, weights: Weights) -> Iterator[Goal]:
    aboard = [unit.id, *unit.crew] if isinstance(unit, Vehicle) else [unit.id]
    item = state.items.get(objective.item or "")
    key = item.holder if item else objective.unit
    ward = state.piece(key) if key else None
    if objective.scenery and weights.weighs_odds:
        yield from _to_destroy(state, unit, objective.scenery)
    if not objective.zones or (ward and not (is_in_play(state, ward) and ward.side == unit.side)):
        return
    if objective.kind == "carry" and not ward:
        if item and _fetcher(state, unit, item.position, weights) is unit:
            yield Goal(
                item.position,
                zone=circle(item.position, CM),
                stays=isinstance(unit, Vehicle),
                finish=objective.zone.centre,
            )
        elif item and isinstance(unit, Vehicle):  # it waits for whoever is fetching
            yield Goal(unit.position, zone=unit.base, stays=True)
    elif objective.kind == "checkpoints" and key in (None, *aboard):
        zone, *later = objective.zones[min(progress(state, number, unit.id), objective.steps - 1) :]
        yield Goal(zone.centre, zone=zone, then=tuple(later))
    elif key is None or key in aboard:
        zone = min(objective.zones, key=lambda each: gap(unit.base, each))
        lift = _by_car(state, unit, zone) if key or objective.kind != "hold" else None
        yield lift or Goal(
            _way_in(unit, zone),
            zone=zone,
            stays=objective.kind in ("hold", "escort"),
            holds=objective.kind == "hold",
        )
    elif ward:
        yield from _in_support(state, unit, state.unit_of(ward), objective)


def _to_destroy(state: State, unit: Unit, key: str) -> Iterator[Goal]:
    """One on foot with a gun closes on the scenery until it has a clear shot."""
    if isinstance(unit, Vehicle) or unit.is_marker or is_a_brawler(unit):
        return
    for target in (each.shape for each in state.terrain.targets if each.id == key):
        face = nearest_on_outline(target, unit.position)
        near_side = toward(face, unit.position, unit.sheet.radius + CM)
        is_close = distance(unit.position, face) <= _GOOD_RANGE
        if is_close and line_of_fire(state, unit.base, circle(near_side, 0)):
            yield Goal(unit.position, zone=unit.base, stays=True)
        else:
            yield Goal(near_side)


def _fetcher(state: State, unit: Unit, at: Point, weights: Weights) -> Unit:
    """Whoever of the side is on the way to an item already, or else the nearest who is free to go."""
    walkers = [one for one in state.pedestrians if one.side == unit.side]
    if weights.weighs_odds:
        sent = [one for one in walkers if one.id in state.orders and state.orders[one.id].given.to == at]
        walkers = sent or [one for one in walkers if one is unit or one.id not in state.orders] or walkers
    return min(walkers, key=lambda one: distance(one.position, at), default=unit)


def _in_support(state: State, unit: Unit, ward: Unit, objective: Objective) -> Iterator[Goal]:
    zone, away = objective.zone, distance(unit.position, ward.position)
    if (
        isinstance(unit, Vehicle)
        and isinstance(ward, Character)
        and (lift := _by_car(state, ward, zone))
        and lift.lift is unit
    ):
        yield Goal(unit.position, zone=unit.base, stays=True)
    elif objective.kind == "escort" and (away > ESCORT_WITHIN // 2 or isinstance(unit, Vehicle)):
        is_ahead = (
            distance(unit.position, zone.centre) < distance(ward.position, zone.centre) - ESCORT_WITHIN // 2
        )
        if not is_ahead or gap(unit.base, zone) < ESCORT_WITHIN:
            yield Goal(_way_in(unit, zone), zone=zone, stays=True)


def _by_car(state: State, unit: Unit, zone: Shape) -> Goal | None:
    """A pedestrian with far to go makes for a stopped vehicle that has room."""
    far = gap(unit.base, zone)
    if isinstance(unit, Vehicle) or unit.is_marker or far < _WORTH_A_LIFT or state.is_firefight:
        return None
    cars = [
        each
        for each in state.traffic
        if not (each.wrecked or each.mph)
        and None in each.seats
        and move_off_limit(each, False, state.figures)
        and (each.side == unit.side or not state.in_action(each))
    ]
    car = min(cars, key=lambda each: distance(unit.position, each.position), default=None)
    if car is None or distance(unit.position, car.position) > far - _WORTH_A_LIFT // 2:
        return None
    return Goal(car.position, zone=car.base, lift=car)


def _way_in(unit: Unit, zone: Shape) -> Point:
    """The middle of a small zone, or a little inside the near side of a large one."""
    if isinstance(unit, Vehicle) or contains(zone, unit.position) or len(zone.points) < 3:
        return zone.centre
    edge = nearest_on_outline(zone, unit.position)
    return toward(edge, zone.centre, min(3 * CM, distance(edge, zone.centre)))
