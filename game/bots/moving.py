"""What each move on foot is worth, beside staying to act."""

from collections.abc import Iterator

from game.board.geometry import CM, Point, distance
from game.board.paths import path_length
from game.board.routes import along
from game.board.shapes import circle, gap, overlaps
from game.bots.acting import blow_worth
from game.bots.goals import Goal, has_time
from game.bots.gunnery import Gunnery, pace_of
from game.bots.thinking import Thinking, Weighed
from game.bots.walking import behind_cover, left_from
from game.bots.worth import is_a_brawler
from game.engine import commands as c
from game.engine.queries import (
    ChargePlan,
    WalkPlan,
    Way,
    door_ahead,
    footing,
    steps_onward,
    way_to,
)
from game.rules.actions import why_not_spend
from game.rules.characters import speed_on_foot
from game.rules.chart import MOVE
from game.rules.units import Character, Unit

_LEAST_SHOT = 30  # with less than this to stay for, a hunter closes in
_FIDGET = 10  # a move must gain this much


def moves(thinking: Thinking) -> Iterator[Weighed]:
    """Staying is worth 0. A move along the way to the goal is given as an order where it can be."""
    me, goal, state, weights = thinking.me, thinking.goal, thinking.state, thinking.weights
    yield 0, c.Wait(me.id)
    if goal is None or why_not_spend(me, "move", state.clock):
        return
    mine, theirs = thinking.exchange_at(me.position, bool(me.walked))
    yield from _charges(thinking, mine)
    pace = pace_toward(thinking, goal, mine)
    way = way_to(state, me, goal.at) or Way((me.position, goal.at)) if pace else None
    if way and (door := door_ahead(state, me, way, 4 * CM)) and gap(me.base, door.shape) < CM:
        return
    if way and way.ladder is not None and thinking.plan(climb := c.Climb(me.id, way.ladder)):
        yield pace * MOVE // CM, climb
    onward = next(steps_onward(state, me, way), None) if way else None
    spots = [onward] if onward else []
    if way and not onward:
        spots += sorted((each.to for each in thinking.offered(c.Walk)), key=lambda to: left_from(way, to))[:2]
    if theirs or (onward and thinking.exchange_at(onward, True)[1]):
        nearest = min(thinking.foes, key=lambda each: distance(me.position, each.position))
        spots += behind_cover(state, me, footing(state, me), nearest.position)
    if goal.zone and is_there(thinking, goal):
        spots = [spot for spot in spots if overlaps(circle(spot, me.sheet.radius), goal.zone)]
    weighed = [(move_worth(thinking, spot, way, pace), spot) for spot in dict.fromkeys(spots)]
    for worth, spot in sorted(weighed, key=lambda each: -each[0]):
        if worth > 0 and isinstance(plan := thinking.plan(c.Walk(me.id, spot)), WalkPlan):
            order = onward_order(thinking, goal, way) if way and spot == onward else None
            is_ordered = order and not plan.zone_crossings and thinking.plan(order)
            command = order if order and is_ordered else c.Walk(me.id, spot)
            yield worth - weights.under_fire * len(plan.zone_crossings), command
            if not plan.zone_crossings:
                return


def move_worth(thinking: Thinking, spot: Point, way: Way | None, pace: int) -> int:
    """The ground that it gains, and the better or worse exchange of fire, less the action that it takes."""
    me = thinking.me
    worth = pace * (left_from(way, me.position) - left_from(way, spot)) // CM - _FIDGET if way else -_FIDGET
    if not thinking.weights.weighs_odds:
        return worth
    mine, theirs = thinking.exchange_at(me.position, bool(me.walked))
    better = _standing(thinking, *thinking.exchange_at(spot, True)) - _standing(thinking, mine, theirs)
    return worth + better - mine * (1 + me.aim)


def onward_order(thinking: Thinking, goal: Goal, way: Way) -> c.GiveOrder | None:
    """To go all the way on an errand. A hunter with a gun goes half way, and then looks again."""
    me, state = thinking.me, thinking.state
    if not state.figures.orders_stand:
        return None
    if goal.foe is None or way.ladder is not None:
        return c.GiveOrder(me.id, "go", to=goal.at)
    if is_a_brawler(me) and not me.is_marker and state.is_foe(me, goal.foe) and goal.foe.kind != "car":
        return c.GiveOrder(me.id, "charge", goal.foe.id)
    length = path_length(way.path)
    return c.GiveOrder(me.id, "go", to=along(way.path, max(1, length // (2 * MOVE)) * (MOVE - 2)))


def is_there(thinking: Thinking, goal: Goal) -> bool:
    base = thinking.me.base
    if goal.zone is None:
        return False
    return overlaps(base, goal.zone) if goal.stays else bool(goal.lift) and gap(base, goal.zone) < CM


def pace_toward(thinking: Thinking, goal: Goal, fire_here: int) -> int:
    """What each centimetre toward its goal is worth."""
    me, state, weights = thinking.me, thinking.state, thinking.weights
    if goal.foe is None:
        return 0 if is_there(thinking, goal) else _haste(thinking, goal)
    if me.is_marker:
        under = state.hidden.get(me.id)
        return weights.hunt_cm if state.turn > 2 or (under and is_a_brawler(under)) else 0
    if is_a_brawler(me):
        return 0 if gap(me.base, goal.foe.base) < CM // 4 else weights.brawl_cm
    if not weights.weighs_odds:
        return weights.hunt_cm if fire_here < _LEAST_SHOT else 0
    if has_time(state, me) or (me.gun and me.gun.reloading):
        return 0
    return weights.hunt_cm * (1 + state.turn) if fire_here < _LEAST_SHOT else weights.hunt_cm


def should_spring(thinking: Thinking) -> bool:
    """Whether to turn its own marker over now."""
    state, me, goal = thinking.state, thinking.me, thinking.goal
    under = state.hidden.get(me.id)
    if under is None:
        return False
    if goal and not goal.foe and distance(me.position, goal.at) < 6 * CM:
        return True  # a marker gains no objective
    if is_a_brawler(under):
        is_near = any(gap(me.base, each.base) < 7 * CM for each in thinking.foes)
        return is_near and thinking.asked.decision != "act"
    if thinking.asked.decision == "walk" and not state.figures.orders_stand:
        return False
    enough = thinking.weights.ambush // max(1, state.turn) ** 2
    return any(_ambush_worth(thinking, under, foe) > enough for foe in thinking.foes if thinking.sees(foe))


def _haste(thinking: Thinking, goal: Goal) -> int:
    """An errand is worth more as time runs short, and most when its end is in reach."""
    me, state, weights = thinking.me, thinking.state, thinking.weights
    far = distance(me.position, goal.at) + distance(goal.at, goal.finish or goal.at)
    a_turn = MOVE if state.is_firefight else speed_on_foot(me, state.figures) * CM
    in_time = a_turn * (state.scenario.turn_limit - state.turn + 1)
    short = 100 if goal.holds else min(200, 150 * far // in_time) ** 2 // 100
    if far <= 2 * MOVE and not (goal.stays or goal.lift):
        short = 400
    return weights.errand_cm + weights.errand_cm * weights.urgency * short // 10_000


def _ambush_worth(thinking: Thinking, under: Character, foe: Unit) -> int:
    guns = Gunnery(thinking.state, under, foe, thinking.prize(foe))
    aspect = guns.aspect((thinking.me.position, 0), (foe.position, foe.heading))
    return guns.worth(aspect, 0, pace_of(foe)) if aspect else 0


def _charges(thinking: Thinking, fire_here: int) -> Iterator[Weighed]:
    me = thinking.me
    is_near = any(gap(me.base, foe.base) <= MOVE + CM for foe in thinking.foes)
    for charge in thinking.offered(c.Charge) if is_near and not thinking.is_racing else ():
        if isinstance(plan := thinking.plan(charge), ChargePlan):
            worth = 2 * blow_worth(thinking, plan.fight) - thinking.weights.stay_actions * fire_here
            yield worth + (1000 if is_a_brawler(me) else 0), charge


def _standing(thinking: Thinking, mine: int, theirs: int) -> int:
    """What it could do from a spot over the next phases, less what could be done to it."""
    weights = thinking.weights
    return weights.stay_actions * (mine - theirs * weights.caution // 100)
