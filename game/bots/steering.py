"""From a driver's sketches to a command: the steering, the speed, and whether to ram."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from game.board.geometry import CM, degrees_between, distance, heading_toward
from game.board.shapes import gap, overlaps
from game.bots.driving import Driver, Sketch
from game.bots.goals import Goal
from game.bots.thinking import Thinking, Weighed
from game.bots.worth import WHOLE, firepower, part, prize
from game.engine import commands as c
from game.engine.queries import DrivePlan, apply, speeds_offered
from game.rules.chart import MOVE
from game.rules.collisions import Fate
from game.rules.units import Vehicle

_FASTEST = 120  # mph; above it a phase has two moves, and only one change of speed
_LOST_CONTROL, _PANIC = 900, 120
_LENGTH_WORTH = 8  # lengths to a thousandth


def drives(thinking: Thinking) -> Iterator[Weighed]:
    vehicle, goal = thinking.unit, thinking.goal or Goal(thinking.unit.position, stays=True)
    assert isinstance(vehicle, Vehicle)
    if vehicle.reversing:
        yield from _backing(thinking, vehicle, goal)
        return
    sketches = _driver(thinking, vehicle, goal).sketches()
    for sketch in sketches[: 3 if thinking.temper.weighs_odds else 2]:
        yield from _driven(
            thinking, vehicle, goal, sketch, -(sketch.total - sketches[0].total) // _LENGTH_WORTH
        )
    # A ram, or the least bad way out of a corner.
    is_close = any(gap(vehicle.base, each.base) < MOVE + CM for each in thinking.foes)
    stop = min([vehicle.mph, *speeds_offered(thinking.state, vehicle)])
    for command in thinking.offered(c.Drive) if is_close or sketches[0].crashes else ():
        if command.mph is None and not command.and_fire and (command.target or not command.manoeuvre):
            tried = replace(command, mph=stop) if stop < vehicle.mph and sketches[0].crashes else command
            plan = thinking.plan(tried) or thinking.plan(tried := command)
            if isinstance(plan, DrivePlan) and (
                sketches[0].crashes or plan.travel.crash or plan.travel.in_the_path or plan.strike
            ):
                yield _consequences(thinking, plan) - (90 if goal.foe else 400) - abs(command.steer), tried


def move_off(thinking: Thinking) -> c.Command:
    vehicle, goal, state = thinking.unit, thinking.goal, thinking.state
    assert isinstance(vehicle, Vehicle)
    offered, stay = {each.reverse: each for each in thinking.offered(c.MoveOff)}, c.Wait(vehicle.id)
    if (
        goal is None
        or _is_there(vehicle, goal)
        or (goal.foe and firepower(state, vehicle, thinking.foes) > 110)
    ):
        return stay
    best = _driver(thinking, vehicle, goal).sketches()[0]
    is_boxed_in = best.crashes and len(best.steers) <= 2
    return offered.get(is_boxed_in, offered.get(False, stay))


def _driver(thinking: Thinking, vehicle: Vehicle, goal: Goal) -> Driver:
    return Driver(thinking.state, vehicle, goal, thinking.temper.moves_ahead, thinking.temper.daring)


def _driven(
    thinking: Thinking, vehicle: Vehicle, goal: Goal, sketch: Sketch, worth: int
) -> Iterator[Weighed]:
    state, held = thinking.state, c.Drive(vehicle.id, sketch.steers[0])
    if not isinstance(plan := thinking.plan(held), DrivePlan):
        return
    after = apply(state, plan.move)
    moved = after.vehicles[vehicle.id]
    if plan.travel.swept.leaves:
        is_home = bool(goal.zone and not goal.stays and overlaps(moved.base, goal.zone))
        yield (WHOLE if is_home else -4 * WHOLE), held
        return
    shot = firepower(after, moved, thinking.foes) if goal.foe or thinking.temper.weighs_odds else 0
    wanted = min(sketch.mph, _wanted(moved, goal, shot))
    speeds = [vehicle.mph, *speeds_offered(state, vehicle)]
    mph = max((each for each in speeds if each <= wanted), default=min(speeds))
    command = held
    if mph != vehicle.mph and (
        vehicle.mph > sketch.mph or not goal.foe or shot < 80 or abs(mph - vehicle.mph) > 30
    ):
        dual = c.Drive(vehicle.id, held.steer, mph, and_fire=True)
        command = dual if shot > 60 and thinking.plan(dual) else replace(dual, and_fire=False)
    yield worth + _consequences(thinking, plan) + shot * bool(goal.foe) // 2, command


def _wanted(vehicle: Vehicle, goal: Goal, shot: int) -> int:
    away = distance(vehicle.position, goal.at)
    if goal.stays:
        return 0 if _is_there(vehicle, goal) else max(20, min(_FASTEST, away * 2 // CM))
    if goal.foe is None:
        return _FASTEST
    theirs = getattr(goal.foe, "mph", 0)
    runs_off = degrees_between(goal.foe.heading, heading_toward(vehicle.position, goal.at)) < 60
    if runs_off and theirs >= 40:
        return min(_FASTEST, theirs + (20 if away > 16 * CM else 0))
    return 0 if shot > 130 and theirs <= 20 else 40 if away < 56 * CM else 70


def _is_there(vehicle: Vehicle, goal: Goal) -> bool:
    """Near enough, where it is a thing that someone must get out for."""
    slack = 10 * CM * bool(goal.zone and goal.zone.radius == CM)
    return goal.stays and (goal.zone is None or gap(vehicle.base, goal.zone) <= slack)


def _backing(thinking: Thinking, vehicle: Vehicle, goal: Goal) -> Iterator[Weighed]:
    driver = Driver(thinking.state, replace(vehicle, mph=20), goal, 2, 0)
    for command in thinking.offered(c.Drive):
        plain = command.mph is None and not command.manoeuvre and not command.and_fire
        if plain and command.steer % 45 == 0 and isinstance(plan := thinking.plan(command), DrivePlan):
            onward = driver.sketches(start=plan.travel.swept.poses[-1])[0]
            yield (
                _consequences(thinking, plan)
                - 4 * WHOLE * plan.travel.swept.leaves
                - onward.total // _LENGTH_WORTH,
                command,
            )


def _consequences(thinking: Thinking, plan: DrivePlan) -> int:
    state, way, risk = thinking.state, plan.travel, plan.risk
    if way.swept.leaves:
        return -4 * WHOLE
    worth = -part(risk.lost, _LOST_CONTROL) - part(risk.panic, _PANIC) - 250 * len(way.zone_crossings)
    for each in way.in_the_path:
        struck = 1 - each.dive.chance(each.needed) if each.dive else Fraction(1)
        worth += part(struck, min(WHOLE, way.vehicle.mph * 14)) * (
            1 if state.is_foe(way.vehicle, each.pedestrian) else -2
        )
    for outcome in way.crash.outcomes.values() if way.crash else ():
        assert way.crash
        other, loss = way.crash.other, _battering(thinking, way.vehicle, outcome.mine)
        gain = _battering(thinking, other, outcome.theirs) if other and state.in_action(other) else 0
        worth += part(outcome.chance, (gain if other and state.is_foe(way.vehicle, other) else -gain) - loss)
    return worth + (part(plan.strike.chance, 400) if plan.strike else 0)


def _battering(thinking: Thinking, vehicle: Vehicle, fate: Fate) -> int:
    """A blow is d6 + rating - armour, scaled; the mean d6 is taken as 4."""
    damage = (
        fate.blows * max(0, 4 + fate.rating - vehicle.chassis.sp // 5) * thinking.state.figures.crash_scale
    )
    share = WHOLE if fate.destroyed else min(WHOLE, WHOLE * damage // max(1, vehicle.hits))
    share += 400 * fate.throws_rider + 200 * fate.loses_control + 2 * max(0, vehicle.mph - fate.mph)
    return share * prize(thinking.state, vehicle) // 100
