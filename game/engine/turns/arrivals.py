"""Finding room for those who come onto the table during a game."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.board.geometry import CM, HEADINGS, MM, Point, distance, offset
from game.board.shapes import Shape, hull, overlaps
from game.engine.combat.wounds import free_spot
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Arrived, BailedOut
from game.engine.scenario.model import Placement
from game.engine.turns.initiative import join_the_order
from game.rules.chart import MOVE
from game.rules.driving import MOVE_OFF_MPH
from game.rules.units import Character

_ALONG_THE_EDGE = 2 * CM
_NEAR_ITS_PLACE = 12 * CM


def bring_in_favours(referee: Referee) -> None:
    """At upkeep. With every edge blocked, one waits for another. Of several, those with room come."""
    state = referee.state
    for caller, favour in state.favours_due.items():
        for number in range(1, state.scenario.catalogue.favours[favour].count + 1):
            placement = next(_ways_in(referee.state, state.characters[caller], favour), None)
            if placement is None:
                break
            if number > 1:
                placement = replace(
                    placement, id=f"{placement.id}-{number}", name=f"{placement.name} {number}"
                )
            referee.emit(Arrived(placement, caller))


def bring_in_those_due(referee: Referee, at_upkeep: bool) -> None:
    """Those whom a trigger has shown arrive at their places, or beside them. With no room, they wait."""
    for due in referee.state.due:
        placement = next((each for each in _beside(due) if _fits(referee.state, each)), None)
        if placement is None:
            continue
        is_parked = (
            referee.state.is_firefight and placement.profile in referee.state.scenario.catalogue.vehicles
        )
        referee.emit(Arrived(replace(placement, mph=0, traffic=False) if is_parked else placement, None))
        for one in placement.pieces(referee.state.scenario.catalogue)[0]:
            if is_parked:
                referee.emit(BailedOut(one.id, free_spot(referee.state, one, placement.position)))
            if not at_upkeep and one.side in referee.state.scenario.sides:
                join_the_order(referee, one.id)


def _beside(placement: Placement) -> Iterator[Placement]:
    yield placement
    for length in range(2 * CM, _NEAR_ITS_PLACE + 1, 2 * CM):
        for heading in range(0, HEADINGS, 3):
            yield replace(placement, position=offset(placement.position, heading, length))


def _fits(state: State, placement: Placement) -> bool:
    crew, vehicle = placement.pieces(state.scenario.catalogue)
    base = (vehicle or crew[0]).base
    on_roof = vehicle is None and state.board.roof_under(placement.position) is not None
    return state.board.has_room(base, on_roof) and not any(
        overlaps(base, each.base) for each in state.units_in(base.bounds)
    )


def _ways_in(state: State, caller: Character, key: str) -> Iterator[Placement]:
    """Where a favour could arrive: at an edge, with a clear move ahead; nearest to the caller first."""
    catalogue = state.scenario.catalogue
    favour = catalogue.favours[key]
    chassis = catalogue.vehicles.get(favour.vehicle or "")
    profile = favour.vehicle or favour.profile
    if chassis and state.is_firefight:  # its rider comes on foot
        profile = chassis.driver
    assert profile
    driven = catalogue.vehicles.get(profile)
    name = (driven or catalogue.profiles[profile]).name
    inset = (driven.length_mm if driven else state.figures.pedestrian_mm) * MM // 2 + MM
    here = state.unit_of(caller).position
    for point, heading in sorted(_edges(state.board.size), key=lambda edge: distance(edge[0], here)):
        position, mph = offset(point, heading, inset), min(MOVE_OFF_MPH, driven.top_mph) if driven else 0
        placement = Placement(f"{caller.id}-{key}", name, caller.side, profile, position, heading, mph)
        crew, vehicle = placement.pieces(catalogue)
        base = (vehicle or crew[0]).base
        ahead = [offset(corner, heading, MOVE) for corner in base.points]
        if _is_free(state, hull([*base.points, *ahead], base.radius)):
            yield placement


def _edges(size: Point) -> Iterator[tuple[Point, int]]:
    """Points round the table, each with the heading that leads inward."""
    for x in range(0, size[0], _ALONG_THE_EDGE):
        yield from (((x, 0), 6), ((x, size[1]), 18))
    for y in range(0, size[1], _ALONG_THE_EDGE):
        yield from (((0, y), 0), ((size[0], y), 12))


def _is_free(state: State, ground: Shape) -> bool:
    taken = [
        *(unit.base for unit in state.units),
        *(zone for objective in state.scenario.objectives for zone in objective.zones),
    ]
    return state.board.has_room(ground) and not any(overlaps(ground, each) for each in taken)
