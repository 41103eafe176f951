"""What each action on offer is worth."""

from collections.abc import Iterator

from game.board.geometry import CM, Point, distance
from game.board.shapes import gap
from game.bots.thinking import Thinking, Weighed
from game.bots.worth import is_a_brawler, part
from game.engine import commands as c
from game.engine.queries import (
    BreachPlan,
    Combat,
    DemolitionPlan,
    State,
    TestPlan,
    ThrowPlan,
    as_a_grenade,
    best_attack,
    caught,
    door_ahead,
    fair_attacks,
    is_tailed,
    open_objectives,
    tasks,
    way_to,
    with_each_gun,
)
from game.rules.actions import may_strike_back
from game.rules.armour import armour_class
from game.rules.catalogue import Grenade
from game.rules.damage import Hit
from game.rules.driving import move_off_limit
from game.rules.estimates import WHOLE, harm_of
from game.rules.melee import blow_dice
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
_TRAILS = {"mines": 160, "spikes": 40, "oil": 30, "smoke": 50}
_DOOR = 330
_USUAL_MARGIN = 4  # by which a close combat is won


def actions(thinking: Thinking) -> Iterator[Weighed]:
    yield 0, c.Wait(thinking.me.id)
    if not thinking.me.is_marker:
        for weigh in (_shots, _demolitions, _blows, _grenades, _gun_drill, _abilities, _doors, _riding):
            yield from weigh(thinking)


def blow_worth(thinking: Thinking, fight: Combat) -> int:
    """What it stands to deal, less what it stands to take if the other strikes back."""
    state = thinking.state
    gain = part(fight.chance, _blow(state, fight.attacker, fight.defender)) * thinking.prize(fight.defender)
    if not (thinking.weights.weighs_odds and may_strike_back(fight.defender, state.clock)):
        return gain // 100
    loss = part(1 - fight.chance, _blow(state, fight.defender, fight.attacker)) * thinking.prize(
        fight.attacker
    )
    return (gain - loss) // 100


def _blow(state: State, winner: Character, loser: Character) -> int:
    damage = _USUAL_MARGIN + 7 * blow_dice(winner, state.figures) // 2 - armour_class(loser)
    return min(WHOLE, WHOLE * max(1, damage) // max(1, loser.hits))


def _shots(thinking: Thinking) -> Iterator[Weighed]:
    """The best attack on each enemy, as an order to keep at it where there are such orders."""
    state, me = thinking.state, thinking.me
    if not (me.gun or me.aboard):
        return
    attacks = list(filter(None, (best_attack(state, me, foe) for foe in thinking.foes)))
    weighed = []
    for attack in attacks or fair_attacks(state, me):
        worth = attack.worth * thinking.prize(attack.shot.target) // 100
        if len(attacks) > 1 and thinking.weights.weighs_odds:
            worth += worth * thinking.fire_from(attack.shot.target) * thinking.weights.menace // 10_000
        weighed.append((worth + 1 if thinking.weights.weighs_odds else 20 + 4 * attack.chance, attack))
    for worth, attack in sorted(weighed, key=lambda each: -each[0]):
        ways: list[c.Command] = [attack.command, c.Aim(me.id, attack.shot.target.id, attack.station)]
        if state.figures.orders_stand:
            ways.insert(0, _engaging(thinking, attack.shot.target))
        if command := next((each for each in ways if thinking.plan(each)), None):
            yield worth, command
            return


def _demolitions(thinking: Thinking) -> Iterator[Weighed]:
    """Shots at what its side is to destroy, and at what would explode among the enemy."""
    state = thinking.state
    for command in thinking.offered(c.ShootScenery) if state.terrain.targets else ():
        plan = thinking.plan(command)
        if not isinstance(plan, DemolitionPlan) or 100 * plan.chance < state.figures.fair_chance_pct:
            continue
        obstacle, own = plan.obstacle, (each for _, each in open_objectives(state))
        is_wanted = any(each.side == thinking.me.side and each.scenery == obstacle.id for each in own)
        worth = part(plan.chance + plan.chance_to_break, WHOLE) // 2 if obstacle.id and is_wanted else 0
        if obstacle.blast:
            gain, friends = _in_a_blast(thinking, as_a_grenade("", obstacle.blast), obstacle.shape.centre)
            worth += part(plan.chance_to_break, gain) - 700 * friends
        yield worth - 1, command


def _in_a_blast(thinking: Thinking, grenade: Grenade, at: Point) -> tuple[int, int]:
    """The harm to the enemy, and how many friends it would catch."""
    state, dice = thinking.state, grenade.damage
    units = [unit for unit, _ in caught(state, grenade, at)]
    foes = (unit for unit in units if state.is_foe(thinking.unit, unit))
    gain = sum(harm_of(Hit(unit, dice), margin=0) if dice else 300 for unit in foes)
    return gain, sum(unit.side == thinking.unit.side for unit in units)


def _engaging(thinking: Thinking, target: Unit) -> c.Command:
    """One order serves a whole crew, unless some of it is busy with another target."""
    unit, state = thinking.unit, thinking.state
    is_idle = isinstance(unit, Vehicle) and not any(key in state.engaging for key in unit.crew)
    order = c.GiveOrder(thinking.me.id, "engage", target.id)
    if is_idle and isinstance(unit, Vehicle) and len(unit.crew) > 1 and thinking.plan(order):
        return c.OrderGroup((unit.id,), "engage", target.id)
    return order


def _blows(thinking: Thinking) -> Iterator[Weighed]:
    for command in thinking.offered(c.Fight):
        if isinstance(plan := thinking.plan(command), Combat):
            yield max(blow_worth(thinking, plan), 30 if is_a_brawler(thinking.me) else 0), command


def _grenades(thinking: Thinking) -> Iterator[Weighed]:
    state = thinking.state
    for command in thinking.offered(c.Throw)[:6] if thinking.me.grenades else ():
        if isinstance(plan := thinking.plan(command), ThrowPlan) and plan.grenade.effect != "smoke":
            gain, friends = _in_a_blast(thinking, plan.grenade, plan.at)
            worth = part(plan.chance, gain) - 700 * friends - 40
            if thinking.weights.weighs_odds and distance(thinking.unit.position, plan.at) < 10 * CM:
                worth -= 150
            yield worth, command
    # Suppression is worth a magazine only against a brawler who is about to come through it.
    coming = [each.position for each in thinking.foes if isinstance(each, Character) and is_a_brawler(each)]
    if coming and thinking.weights.weighs_odds and not state.zones:
        yield from ((60, zone) for zone in thinking.offered(c.Suppress)[:1] if zone.at in coming)


def _gun_drill(thinking: Thinking) -> Iterator[Weighed]:
    state, me = thinking.state, thinking.me
    for command in with_each_gun(state, me, tasks):
        worth = (150 if isinstance(command, c.Reload) else 330) // (3 if me.aboard else 1)
        if isinstance(command, c.Reload) and state.figures.orders_stand and not state.has_orders(me.id):
            order = c.GiveOrder(me.id, "reload", mount=command.mount)
            yield worth, order if thinking.plan(order) else command
        else:
            yield worth, command


def _abilities(thinking: Thinking) -> Iterator[Weighed]:
    for command in (*thinking.offered(c.UseAbility), *thinking.offered(c.Spot)):
        if isinstance(plan := thinking.plan(command), TestPlan):
            worth = _ABILITIES.get(command.ability, 0) if isinstance(command, c.UseAbility) else 300
            yield part(plan.chance, worth) - 1, command


def _doors(thinking: Thinking) -> Iterator[Weighed]:
    state, me = thinking.state, thinking.me
    if not is_by_a_shut_door(state, me) or (goal := thinking.goal) is None:
        return
    way = way_to(state, me, goal.at)
    door = door_ahead(state, me, way, 4 * CM) if way else None
    if door is None:
        return
    ways: list[c.Command] = [c.UseDoor(me.id, door.id)]
    if door.locked:
        ways += [c.UseAbility(me.id, "unlock", door.id), c.ShootDoor(me.id, door.id)]
    for command in ways:
        if plan := thinking.plan(command):
            worth = part(plan.chance, _DOOR) if isinstance(plan, TestPlan | BreachPlan) else _DOOR
            yield (40 + worth) // (3 if goal.foe else 1), command


def is_by_a_shut_door(state: State, one: Character) -> bool:
    shut = (door for door in state.doors.values() if not door.open)
    return not one.aboard and any(gap(one.base, door.shape) < 5 * CM for door in shut)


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
    if unit.mph and unit.chassis.passives and is_tailed(state, unit):
        yield from ((_TRAILS.get(each.passive, 0), each) for each in thinking.offered(c.Lay))
    is_stranded = not move_off_limit(unit, False, state.figures)
    fetches = bool(
        goal
        and goal.zone
        and gap(unit.base, goal.zone) < 12 * CM
        and any(item.position == goal.at for item in state.items.values())
    )
    if not unit.mph and (fetches or (is_stranded and (me.mount is None or (goal and not goal.foe)))):
        yield from ((120, command) for command in thinking.offered(c.GetOut))
