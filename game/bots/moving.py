"""What each move on foot is worth, beside staying to act."""

from collections.abc import Iterator

from game.board.geometry import CM, distance
from game.board.shapes import gap, overlaps
from game.bots.acting import blow_worth
from game.bots.goals import Goal, has_time
from game.bots.thinking import Thinking, Weighed
from game.bots.walking import Way, door_in, into_cover, onward, way_to
from game.bots.worth import firepower, is_a_brawler, prize
from game.engine import commands as c
from game.engine.events import Revealed
from game.engine.queries import ChargePlan, State, WalkPlan, apply
from game.rules.actions import is_able

_ERRAND, _HUNT = 40, 9  # the worth of a centimetre gained
_UNDER_FIRE = 400


def moves(thinking: Thinking) -> Iterator[Weighed]:
    """Staying is worth 0."""
    me, goal, state = thinking.me, thinking.goal, thinking.state
    yield 0, c.Wait(me.id)
    if goal is None or not thinking.offered(c.Walk, c.Climb, c.Charge):
        return
    mine = 0 if me.is_marker else firepower(state, me, thinking.foes)
    for charge in thinking.offered(c.Charge) if goal.foe else ():
        if isinstance(plan := thinking.plan(charge), ChargePlan):
            yield blow_worth(thinking, plan.fight) * 2 - 2 * mine + 200 * is_a_brawler(me) - 60, charge
    is_there = bool(
        goal.zone
        and (overlaps(me.base, goal.zone) if goal.stays else goal.lift and gap(me.base, goal.zone) < CM)
    )
    way = Way((me.position,) * 2) if is_there else way_to(state, me, goal.at)
    if (door := door_in(state, me, way)) and gap(me.base, door.shape) < CM:
        return
    pace = _pace(thinking, goal, mine)
    steps: list[c.Command] = [*onward(state, me, way)] if pace else []
    steps += [each for each in thinking.offered(c.Climb) if each.ladder == way.ladder and pace]
    is_careful = thinking.temper.weighs_odds and bool(thinking.foes) and not me.is_marker
    if is_careful:
        steps += into_cover(state, me, thinking.foes[0].position)
    walks = thinking.offered(c.Walk)
    steps += sorted(walks, key=lambda each: way.left_from(each.to))[: 2 if steps else 4]
    here, left = _standing(thinking, state) if is_careful else 0, way.left_from(me.position)
    for step in dict.fromkeys(steps):
        if not isinstance(plan := thinking.plan(step), WalkPlan):
            continue
        end = plan.move.path[-1]
        gained = 8 * CM if isinstance(step, c.Climb) else left - way.left_from(end)
        worth = pace * gained // CM - _UNDER_FIRE * len(plan.zone_crossings) * thinking.temper.weighs_odds
        if is_careful:
            worth += _standing(thinking, apply(state, plan.move)) - here - mine // 2 - 8
        if (
            goal.stays
            and is_there
            and goal.zone
            and not overlaps(apply(state, plan.move).characters[me.id].base, goal.zone)
        ):
            continue
        yield worth, step


def should_spring(thinking: Thinking) -> bool:
    """Whether to turn its own marker over now."""
    state, me = thinking.state, thinking.me
    under = state.hidden.get(me.id)
    if under is None:
        return False
    if thinking.goal and not thinking.goal.foe and distance(me.position, thinking.goal.at) < 6 * CM:
        return True  # a marker gains no objective
    if is_a_brawler(under):
        return thinking.asked.decision != "act" and any(
            gap(me.base, each.base) < 7 * CM for each in thinking.foes
        )
    after = apply(state, Revealed(me.id, under.id, "ambush"))
    enough = 260 // max(1, state.turn) ** 2 if thinking.temper.weighs_odds else 0
    return (
        thinking.asked.decision != "walk"
        and firepower(after, after.characters[me.id], thinking.foes) > enough
    )


def _pace(thinking: Thinking, goal: Goal, firepower_here: int) -> int:
    """How much it is worth to press on."""
    me, state = thinking.me, thinking.state
    if goal.foe is None:
        return _ERRAND
    if me.is_marker:
        under = state.hidden.get(me.id)
        return _HUNT * (state.turn > 2 or bool(under and is_a_brawler(under)))
    if is_a_brawler(me):
        return 3 * _HUNT
    if not thinking.temper.weighs_odds:
        return _HUNT * (firepower_here < 60)
    is_busy = bool(me.gun and (me.gun.reloading or me.aim))
    return 0 if has_time(state, me) or is_busy else _HUNT if firepower_here < 150 else _HUNT // 3


def _standing(thinking: Thinking, state: State) -> int:
    """What it could do from a spot over the next phases, less what could be done to it."""
    me = state.characters[thinking.me.id]
    able = (foe for foe in thinking.foes if is_able(state.character_of(foe), state.clock + 1))
    danger = sum(firepower(state, foe, [me]) for foe in able) * 100 // prize(state, me)
    return firepower(state, me, thinking.foes) * 3 // 2 - danger // (4 if is_a_brawler(me) else 2)
