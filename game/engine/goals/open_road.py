"""On an open road, whoever falls too far behind the leader leaves play."""

from game.board.centre_line import place_on_the_road
from game.board.geometry import CM, Point
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Departed


def along_the_road(line: tuple[Point, ...], point: Point) -> int:
    """How far from the start of a centre line its nearest point lies."""
    return place_on_the_road(line, point)[0]


def cut_off(state: State) -> int | None:
    """How far along the road a unit must be when a phase ends. None on any other table."""
    scenario = state.scenario
    if not scenario.left_behind_cm or len(scenario.centre_line) < 2:
        return None
    playing = (each for each in state.units if each.side in scenario.sides and state.in_action(each))
    lead = max((along_the_road(scenario.centre_line, each.position) for each in playing), default=0)
    return lead - scenario.left_behind_cm * CM


def leave_behind(referee: Referee) -> bool:
    """Take off the table those who are behind the line, civilians too. Returns whether there were any."""
    state, line = referee.state, cut_off(referee.state)
    if line is None or line <= 0:
        return False
    moving = (
        each
        for each in state.units
        if state.is_standing(each) or (each.id in state.vehicles and state.vehicles[each.id].mph)
    )
    behind = [each for each in moving if along_the_road(state.scenario.centre_line, each.position) < line]
    for unit in behind:
        referee.emit(Departed(unit.id, "left_behind"))
    return bool(behind)
