"""The start of every turn or round: saves, fires, arrivals and initiative."""

from collections.abc import Iterator

from game.board.geometry import CM, MM, Point, distance, offset
from game.board.shapes import Shape, hull, overlaps
from game.engine.combat.wounds import death_save, land_rounds
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Arrived, RigFailed, TurnBegan
from game.engine.goals.objectives import judge, judge_the_turn
from game.engine.goals.victory import end_at_turn_limit, sudden_end
from game.engine.road.wrecking import wear
from game.engine.scenario.model import Placement
from game.engine.turns.initiative import combatants, roll_initiative
from game.rules.actions import is_broken
from game.rules.chart import MOVE
from game.rules.damage import Hit
from game.rules.driving import MOVE_OFF_MPH
from game.rules.units import Character

_ALONG_THE_EDGE = 2 * CM


def end_the_turn(referee: Referee) -> bool:
    """End the game, or begin the next turn and do its upkeep. Returns whether there is another turn."""
    is_last = referee.state.turn >= referee.state.scenario.turn_limit
    if referee.state.turn:
        judge(referee)
        judge_the_turn(referee, is_last)
    if ended := sudden_end(referee.state) or (is_last and end_at_turn_limit(referee.state)):
        referee.emit(ended)
        return False
    _upkeep(referee)
    return True


def _upkeep(referee: Referee) -> None:
    referee.emit(TurnBegan(referee.state.turn + 1))
    state = referee.state
    for one in state.characters.values():
        gun = state.gun_of(one)
        if one.status == "active" and gun and gun.rigged_through and is_broken(gun, state.clock):
            referee.emit(RigFailed(one.id))
        has_left = one.aboard is not None and state.vehicles[one.aboard].gone
        if one.status == "dying" and not has_left:
            death_save(referee, one.id)
        elif one.burning and one.status == "active":
            land_rounds(referee, Hit(one, one.burning[0]), "fire")
    for vehicle in state.traffic:
        wear(referee, vehicle)
    for caller, favour in state.favours_due.items():
        # With every edge blocked it waits for another upkeep.
        if placement := next(_ways_in(referee.state, state.characters[caller], favour), None):
            referee.emit(Arrived(placement, caller))
    for one in combatants(referee.state):
        roll_initiative(referee, one)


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
