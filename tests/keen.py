"""A player that tries to win, in the crudest way, so that tests can play sensible games."""

from game.board.geometry import distance, offset
from game.board.shapes import gap
from game.engine import commands as c


def keen_choice(match):
    state, asked, options = match.state, match.pending, match.options()
    unit = state.piece(asked.unit)

    def of(*kinds):
        return [option for option in options if isinstance(option, kinds)]

    def best(commands):
        return max(commands, key=lambda command: match.preview(command).chance)

    if asked.decision in ("defend", "move_off", "declare", "fast_draw"):
        return options[0]
    if of(c.Reveal):
        return c.Reveal(unit.id) if asked.decision != "walk" else c.Wait(unit.id)
    if asked.decision == "drive":
        plain = [
            each for each in of(c.Drive) if not (each.manoeuvre or each.and_fire or abs(each.steer) > 45)
        ]
        return min(plain, key=lambda command: _drive_cost(match, unit, command))
    if asked.decision == "walk" or (asked.decision == "count" and not of(c.Fight, c.Fire, c.Reload, c.Unjam)):
        if of(c.Charge) and (unit.melee_weapon or not unit.gun):
            return of(c.Charge)[0]
        goal = _goal(state, unit)
        near_enough = unit.gun and distance(unit.position, goal) < (
            700 if unit.gun.weapon.range_m < 99 else 4000
        )
        if near_enough or not of(c.Walk):
            return c.Wait(unit.id)
        return min(of(c.Walk), key=lambda walk: distance(walk.to, goal))
    if of(c.Fight):
        return best(of(c.Fight))
    if of(c.Fire) and (match.preview(best(of(c.Fire))).chance > 0.35 or not of(c.Aim)):
        return best(of(c.Fire))
    if of(c.Aim):
        return min(of(c.Aim), key=lambda aim: match.preview(aim).shot.distance)
    chores = of(c.Unjam, c.UseAbility, c.Spot, c.Lay, c.TakeWheel, c.PickUp, c.Reload)
    return chores[0] if chores else c.Wait(unit.id)


def _goal(state, unit):
    for objective in state.scenario.objectives:
        if objective.unit == unit.id:
            return objective.zone.centre
    enemies = [
        other.position for other in state.units if state.is_foe(unit, other) and state.in_action(other)
    ]
    return min(enemies, key=lambda position: distance(position, unit.position), default=unit.position)


def _drive_cost(match, vehicle, command):
    plan, state = match.preview(command), match.state
    position, heading = plan.travel.swept.poses[-1]
    ahead = [vehicle.base_at(offset(position, heading, length), heading) for length in (400, 800, 1200)]
    blocked = sum(bool(state.board.obstacle_under(base)) or not state.board.holds(base) for base in ahead)
    racing = any(objective.unit == vehicle.id for objective in state.scenario.objectives)
    blocked += sum(gap(base, other) < 300 for base in ahead for other in state.bases_but(vehicle) if racing)
    mph = vehicle.mph if command.mph is None else command.mph
    return (
        100_000 * bool(plan.travel.swept.contact)
        + int(20_000 * plan.risk.lost + 500 * plan.risk.panic)
        + 3000 * blocked
        + 300 * (not state.board.on_road(position))
        + distance(position, _goal(state, vehicle))
        + abs(mph - (70 if racing else 50))
    )
