"""How a game ends."""

from collections.abc import Collection, Iterator
from typing import Literal

from game.engine.core.state import State
from game.engine.events import Ended
from game.engine.goals.conditions import units_to_come
from game.engine.goals.objectives import is_complete, losses
from game.rules.units import BYSTANDERS, Character


def sudden_end(state: State) -> Ended | None:
    """The end, if a decisive objective is complete or at most one side has anyone in action."""
    objectives = enumerate(state.scenario.objectives if state.progress else ())
    if done := {each.side for number, each in objectives if each.is_decisive and is_complete(state, number)}:
        return Ended(done.pop(), state.turn, "objective") if len(done) == 1 else _on_points(state, done)
    if _has_two_sides(state) or (not state.scenario.last_standing and _sides_standing(state)):
        return None
    left = _contenders(state)
    return (
        _on_points(state, left)
        if len(left) > 1
        else Ended(next(iter(left), None), state.turn, "last_standing")
    )


def end_by_conceding(state: State) -> Ended | None:
    """The end, if a side's conceding has left nobody to fight."""
    if _has_two_sides(state):
        return None
    left = _contenders(state)
    if not state.scenario.last_standing:
        left = set(state.scenario.sides) - set(state.conceded)
    return _on_points(state, left) if len(left) > 1 else Ended(next(iter(left), None), state.turn, "conceded")


def end_at_turn_limit(state: State) -> Ended:
    sides = (
        _contenders(state)
        if state.scenario.last_standing
        else set(state.scenario.sides) - set(state.conceded)
    )
    return (
        _on_points(state, sides)
        if len(sides) > 1
        else Ended(next(iter(sides), None), state.turn, "last_standing")
    )


def on_points_again(state: State, ended: Ended) -> Ended:
    """A result that was on points, after more have been given; any other stands."""
    return end_at_turn_limit(state) if ended.reason in ("points", "turn_limit") else ended


def still_fighting(state: State) -> list[Character]:
    """The characters in action. Those under markers count, and decoys do not."""
    return list(_fighting(state))


def _on_points(state: State, sides: Collection[str]) -> Ended:
    """The most points win, and then the fewest losses; level is a draw."""
    first, second, *_ = sorted((-state.points.get(side, 0), losses(state, side), side) for side in sides)
    reason: Literal["points", "turn_limit"] = "points" if first[0] != second[0] else "turn_limit"
    return Ended(first[2] if first[:2] < second[:2] else None, state.turn, reason)


def _has_two_sides(state: State) -> bool:
    """Whether two or more still fight. In a crowd it is far quicker than listing them."""
    first = None
    for one in _fighting(state):
        if one.side != first and one.side != BYSTANDERS and one.side not in state.conceded:
            if first is not None:
                return True
            first = one.side
    return bool(state.scenario.triggers) and len(_sides_standing(state)) > 1


def _fighting(state: State) -> Iterator[Character]:
    for one in state.characters.values():
        if one.status == "active" and not one.is_marker:
            yield one
    yield from state.hidden.values()


def _sides_standing(state: State) -> set[str]:
    """Those with anyone in action, or still to come."""
    sides = {one.side for one in still_fighting(state)} | {
        each.side for each in units_to_come(state) if not each.empty
    }
    return sides - {BYSTANDERS, *state.conceded}


def _contenders(state: State) -> set[str]:
    return _sides_standing(state) | ({state.piece(key).side for key in state.escaped} - set(state.conceded))
