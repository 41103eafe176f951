"""What each action on offer is worth."""

from collections.abc import Iterator

from game.board.geometry import CM, distance
from game.board.shapes import gap
from game.bots.thinking import Thinking, Weighed
from game.bots.walking import door_in, way_to
from game.bots.worth import WHOLE, firepower, harm, is_a_brawler, part, prize, shot_worth
from game.engine import commands as c
from game.engine.queries import (
    AimPlan,
    Combat,
    LayPlan,
    ShotPlan,
    TestPlan,
    ThrowPlan,
    apply,
    at_station,
    caught,
    is_tailed,
    tasks,
    warhead,
    with_each_gun,
)
from game.rules.chart import PHASES, moves_in_phase, vehicle_factor
from game.rules.damage import Hit
from game.rules.driving import move_off_limit
from game.rules.firing import MOST_AIM
from game.rules.melee import best_melee_weapon
from game.rules.units import Character, Unit, Vehicle

_ABILITIES = {
    "treat": 500,
    "rally": 400,
    "call_in": 600,
    "jury_rig": 350,
    "tip_off": 350,
    "freeze": 90,
    "film": 110,
}
_ROUND = 3  # what a round in the magazine is worth


def actions(thinking: Thinking) -> Iterator[Weighed]:
    yield 0, c.Wait(thinking.asked.unit)
    for weigh in (_shots, _blows, _grenades, _gun_drill, _abilities, _doors, _riding):
        yield from weigh(thinking)


def blow_worth(thinking: Thinking, fight: Combat) -> int:
    blade = best_melee_weapon(fight.attacker)
    gain = part(fight.chance, 420 if blade else 260) * prize(thinking.state, fight.defender) // 100
    return gain - part(1 - fight.chance, 200 * thinking.temper.weighs_odds)


def _shots(thinking: Thinking) -> Iterator[Weighed]:
    is_careful = thinking.temper.weighs_odds
    for command in thinking.offered(c.Fire, c.FullAuto) + thinking.offered(c.Aim):
        if not is_careful and (getattr(command, "location", None) or getattr(command, "targets", ())[1:]):
            continue
        plan = thinking.plan(command)
        if isinstance(plan, ShotPlan) and not is_careful:
            yield 20 + part(plan.chance, 400) * plan.shot.hit.can_wound, command
        elif isinstance(plan, ShotPlan):
            worth = sum(shot_worth(shot) - _ROUND * shot.trigger.rounds for shot in plan.shots)
            others = [unit for unit, _ in plan.shot.in_the_pattern()]
            if plan.shot.weapon.blast_m:
                others += [
                    unit
                    for unit, _ in caught(
                        thinking.state, warhead(plan.shot.weapon), plan.shot.carrier.position
                    )
                ]
            yield (
                part(plan.struggle.chance, worth - part(plan.chance, 500 * _friends(thinking, others))),
                command,
            )
        elif isinstance(plan, AimPlan) and not is_careful:
            yield 10, command
        elif isinstance(plan, AimPlan) and _is_about_to_move(thinking):
            yield shot_worth(plan.shot, -plan.shot.shooter.aim) // 3 * (not thinking.me.steadied) - 1, command
        elif isinstance(plan, AimPlan):
            # The worth of each action that it takes, the shot included; less, for what may happen meanwhile.
            aimed = plan.shot.shooter.aim
            ways = (
                shot_worth(plan.shot, more) * 3 // (4 * (2 + more + aimed // 2))
                for more in range(MOST_AIM - aimed + 1)
            )
            yield max(ways), command


def _is_about_to_move(thinking: Thinking) -> bool:
    """Which would lose the aim, though not the steadiness."""
    return bool(
        moves_in_phase(vehicle_factor(getattr(thinking.unit, "mph", 0)), thinking.state.phase % PHASES + 1)
    )


def _blows(thinking: Thinking) -> Iterator[Weighed]:
    for command in thinking.offered(c.Fight):
        if isinstance(plan := thinking.plan(command), Combat):
            yield max(blow_worth(thinking, plan), 30 * is_a_brawler(thinking.me)), command


def _grenades(thinking: Thinking) -> Iterator[Weighed]:
    state = thinking.state
    for command in thinking.offered(c.Throw)[:6]:
        if isinstance(plan := thinking.plan(command), ThrowPlan) and plan.grenade.effect != "smoke":
            units, dice = [unit for unit, _ in caught(state, plan.grenade, plan.at)], plan.grenade.damage
            gain = sum(
                harm(Hit(unit, dice), margin=0) if dice else 300
                for unit in units
                if state.is_foe(thinking.unit, unit)
            )
            too_near = distance(thinking.unit.position, plan.at) < 10 * CM and thinking.temper.weighs_odds
            yield part(plan.chance, gain) - 700 * _friends(thinking, units) - 150 * too_near - 40, command
    for zone in thinking.offered(c.Suppress)[:1] if thinking.temper.weighs_odds else ():
        # Worth a magazine only against a brawler who is about to come through it.
        coming = [
            each
            for each in thinking.foes
            if isinstance(each, Character) and is_a_brawler(each) and each.position == zone.at
        ]
        yield 60 * bool(coming) * (not state.zones) - 1, zone


def _gun_drill(thinking: Thinking) -> Iterator[Weighed]:
    state, me = thinking.state, thinking.me
    for command in with_each_gun(state, me, tasks):
        yield (150 if isinstance(command, c.Reload) else 330) // (3 if me.aboard else 1), command
    for reload in thinking.offered(c.Reload) if thinking.temper.weighs_odds else ():
        there = at_station(state, me.id, reload.mount)
        gun = there.gun_of(there.characters[me.id])
        is_safe = all(distance(thinking.unit.position, each.position) > 40 * CM for each in thinking.foes)
        yield 5 * bool(gun and is_safe and gun.rounds * 3 <= gun.weapon.magazine) - 1, reload


def _abilities(thinking: Thinking) -> Iterator[Weighed]:
    for command in (*thinking.offered(c.UseAbility), *thinking.offered(c.Spot)):
        if isinstance(plan := thinking.plan(command), TestPlan):
            worth = _ABILITIES.get(command.ability, 0) if isinstance(command, c.UseAbility) else 300
            yield part(plan.chance, worth) - 1, command


def _doors(thinking: Thinking) -> Iterator[Weighed]:
    state, me, goal = thinking.state, thinking.me, thinking.goal
    near = not me.aboard and any(
        not door.open and gap(me.base, door.shape) < 5 * CM for door in state.doors.values()
    )
    if near and goal and (door := door_in(state, me, way_to(state, me, goal.at))):
        for command in (
            c.UseDoor(me.id, door.id),
            c.UseAbility(me.id, "unlock", door.id),
            c.ShootDoor(me.id, door.id),
        ):
            plan = thinking.plan(command)
            if plan and (door.locked or isinstance(command, c.UseDoor)):
                chance = getattr(plan, "chance", None)
                yield (
                    (40 + (WHOLE // 3 if chance is None else part(chance, WHOLE // 3)))
                    // (3 if goal.foe else 1),
                    command,
                )


def _riding(thinking: Thinking) -> Iterator[Weighed]:
    state, me, unit, goal = thinking.state, thinking.me, thinking.unit, thinking.goal
    yield from ((WHOLE, command) for command in thinking.offered(c.TakeWheel))
    yield from (
        (2 * WHOLE, each)
        for each in thinking.offered(c.GetIn)
        if goal and goal.lift and goal.lift.id == each.vehicle
    )
    if not isinstance(unit, Vehicle):
        return
    if is_tailed(state, unit) and unit.mph:
        yield from ((160 if each.passive == "mines" else 50, each) for each in thinking.offered(c.Lay))
    for screen in thinking.offered(c.Lay) if thinking.temper.weighs_odds and unit.mph else ():
        if screen.passive == "smoke" and isinstance(plan := thinking.plan(screen), LayPlan):
            before, after = (
                sum(firepower(each, foe, [unit]) for foe in thinking.foes)
                for each in (state, apply(state, plan.laid))
            )
            yield 2 * (before - after) - 1, screen
    is_stranded = not move_off_limit(unit, False, state.figures)
    fetches = bool(
        goal
        and goal.zone
        and gap(unit.base, goal.zone) < 12 * CM
        and any(item.position == goal.at for item in state.items.values())
    )
    if not unit.mph and (fetches or (is_stranded and (me.mount is None or (goal and not goal.foe)))):
        yield from ((120, command) for command in thinking.offered(c.GetOut))


def _friends(thinking: Thinking, units: list[Unit]) -> int:
    return sum(unit.side == thinking.unit.side for unit in units)
