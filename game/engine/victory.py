"""How a game ends."""

from game.board.shapes import overlaps
from game.engine.events import Ended
from game.engine.state import State
from game.rules.pieces import BYSTANDERS, Character


def sudden_end(state: State) -> Ended | None:
    """An objective reached, or at most one side left with anyone in action."""
    for objective in state.scenario.objectives:
        for unit in [state.piece(objective.unit)] if objective.unit else state.units:
            if isinstance(unit, Character) and unit.is_marker:
                continue
            if unit.side == objective.side and state.in_action(unit) and overlaps(unit.base, objective.zone):
                return Ended(objective.side, state.turn, "objective")
    standing = _sides_standing(state)
    if len(standing) > 1:
        return None
    return Ended(standing[0] if standing else None, state.turn, "last_standing")


def losses(state: State, side: str) -> int:
    """One for each character out of action and each vehicle that is wrecked or has left."""
    fallen = sum(one.side == side and one.is_down for one in state.characters.values())
    return fallen + sum(one.side == side and (one.wrecked or one.gone) for one in state.vehicles.values())


def end_at_turn_limit(state: State) -> Ended:
    """The side with the fewest losses wins; level is a draw."""
    first, second, *_ = sorted((losses(state, side), side) for side in _sides_standing(state))
    return Ended(first[1] if first[0] < second[0] else None, state.turn, "turn_limit")


def still_fighting(state: State) -> list[Character]:
    """Those under markers count, and decoys do not."""
    seen = (one for one in state.characters.values() if one.status == "active" and not one.is_marker)
    return [*seen, *state.hidden.values()]


def _sides_standing(state: State) -> list[str]:
    return sorted({one.side for one in still_fighting(state)} - {BYSTANDERS})
