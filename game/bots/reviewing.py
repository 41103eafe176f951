"""Looking over a whole side: orders that no longer serve, and whether the game is worth going on with."""

from game.board.routes import along
from game.bots.acting import is_by_a_shut_door
from game.bots.moving import move_worth, onward_order, pace_toward
from game.bots.thinking import Thinking
from game.engine import commands as c
from game.engine.queries import State, losses, open_objectives, still_fighting, way_to
from game.rules.chart import MOVE
from game.rules.wounds import is_critical

_MOST_REVIEWED = 8
_HOPELESS_ODDS = 3


def change_of_orders(thinking: Thinking) -> c.Command | None:
    """An order for another unit that stands still and would not be asked, though it has somewhere to be."""
    state, side = thinking.state, thinking.asked.side
    is_review = thinking.asked.decision == "review"
    if not (state.figures.orders_stand and (is_review or state.step != "action")):
        return None
    standing = [
        one
        for one in map(state.characters.get, {**state.orders, **state.engaging})
        if one and one.side == side and state.in_action(one) and _stands_still(state, one.id)
    ]
    for one in standing[:_MOST_REVIEWED]:
        if (one.id in state.units_asked and not is_review) or is_by_a_shut_door(state, one):
            continue
        other = thinking.about(one.id)
        goal = other.goal
        if (
            goal is None
            or (goal.foe and one.id in state.engaging)
            or not (pace := pace_toward(other, goal, 0))
        ):
            continue
        way = way_to(state, one, goal.at)
        if way is None or move_worth(other, along(way.path, MOVE), way, pace) <= 0:
            continue
        order = onward_order(other, goal, way)
        if order and thinking.plan(order):
            return order
    return None


def is_hopeless(state: State, side: str) -> bool:
    """One badly hurt fighter on foot is left against several, is behind, and has nothing else to play for."""
    if not state.figures.may_concede or len(state.scenario.sides) != 2:
        return False
    rival = next(each for each in state.scenario.sides if each != side)
    fighting = still_fighting(state)
    own = [one for one in fighting if one.side == side]
    if len(own) != 1 or own[0].aboard or not is_critical(own[0]):
        return False
    if any(each.side == side and each.is_decisive for _, each in open_objectives(state)):
        return False
    is_behind = state.points.get(side, 0) <= state.points.get(rival, 0) and losses(state, side) > losses(
        state, rival
    )
    return is_behind and sum(one.side == rival for one in fighting) >= _HOPELESS_ODDS


def _stands_still(state: State, key: str) -> bool:
    return key not in state.orders or state.orders[key].given.order == "hold"
