"""Ladders and stairs."""

from collections.abc import Iterator, Sequence

from game.board.geometry import CM, MM, Point, centimetres, heading_toward
from game.board.paths import STEP_OFF, landings, path_length
from game.board.shapes import Shape, boxes_meet, circle, gap, grown, overlaps
from game.board.terrain import Ladder
from game.engine.actions.walking import WalkPlan, allowance, footing, walk
from game.engine.commands import Climb
from game.engine.core.checks import on_foot, refuse
from game.engine.core.specs import MOVING, Spec, declare, if_legal
from game.engine.core.state import State
from game.engine.events import Moved
from game.errors import IllegalCommandError
from game.rules.chart import MOVE
from game.rules.units import Character


def landing(state: State, ladder: Ladder, on_roof: bool, bases: Sequence[Shape]) -> Point | None:
    """The nearest free spot to the top of a ladder, or to its foot."""
    radius = state.figures.pedestrian_mm * MM // 2
    taken = [*bases, *(door.shape for door in state.doors.values() if not door.open)]
    spots = landings(state.terrain, ladder, radius, on_roof)
    return next(
        (spot for spot in spots if not any(overlaps(circle(spot, radius), each) for each in taken)), None
    )


def plan_climb(state: State, command: Climb) -> WalkPlan:
    climber, ladders = on_foot(state, command.unit), state.board.ladders
    if not 0 <= command.ladder < len(ladders):
        refuse(f"there is no ladder {command.ladder}; the board has {len(ladders)}, counted from 0")
    ladder, high = ladders[command.ladder], state.on_roof(climber)
    cost = (state.figures.stairs_cm if ladder.stairs else state.figures.ladder_cm) * CM
    spare = allowance(state, climber) - cost
    if spare < 0:
        refuse(f"the climb takes {centimetres(cost)}, which is more than {climber.name} can move")
    too_far = (
        f"that is too far: after the climb's {centimetres(cost)}, {centimetres(spare)} is left to get there"
    )
    away = gap(climber.base, ladder.shape)
    if away > spare + STEP_OFF:
        refuse(too_far)
    others = state.bases_but(climber)
    near, far = landing(state, ladder, high, others), landing(state, ladder, not high, others)
    if near is None or far is None:
        raise IllegalCommandError("someone is in the way")
    path = footing(state, climber, less=cost).path_to(near)
    if path is None and away <= STEP_OFF and footing(state, climber).path_to(near):
        path = (climber.position,)  # beside it is as good as at its foot
    if path is None:
        raise IllegalCommandError(too_far)
    move = Moved(climber.id, (*path, far), heading_toward(near, far), path_length(path) + cost)
    return walk(state, climber, move)


def _ladders(state: State, climber: Character) -> Iterator[Climb]:
    reach = grown(climber.base.bounds, MOVE + STEP_OFF)
    for number, ladder in enumerate(state.board.ladders):
        if boxes_meet(reach, ladder.shape.bounds):
            yield Climb(climber.id, number)


declare(Spec(Climb, plan_climb, if_legal(plan_climb, _ladders), answers=MOVING, for_markers=True))
