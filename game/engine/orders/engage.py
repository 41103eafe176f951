"""The order to engage: keep at one enemy, with whatever it takes to go on firing."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.actions.fighting import enemies_within, plan_fight
from game.engine.actions.weapon_handling import tasks
from game.engine.combat.gun_choice import at_station, stations, with_each_gun
from game.engine.combat.line_of_sight import look
from game.engine.core.checks import legal, refuse
from game.engine.core.state import Order, State
from game.engine.orders.attacks import Attack, attack_with, best_attack, fair_attacks
from game.engine.orders.news import news_for
from game.rules.actions import why_not_aim, why_not_hold, why_not_spend
from game.rules.characters import FURTHER_ACTION
from game.rules.firefight import most_actions
from game.rules.firing import hitting_faces
from game.rules.melee import best_melee_weapon
from game.rules.units import Character, Gun, Unit

_GOOD_ENOUGH = 200  # an attack that is worth this is not given up for another
_CLEARLY_MORE = 60


def has_a_weapon(state: State, one: Character) -> bool:
    """On foot, fists will do."""
    return not one.aboard or stations(state, one) != [None]


def can_attack(state: State, one: Character, target: Unit, given: c.GiveOrder) -> bool:
    """Whether it touches the target, or has a fair shot, or could get one by seeing to a gun."""
    if state.character_of(target) in enemies_within(state, one, 0):
        return True
    return bool(best_attack(state, one, target, given) or _to_get_a_shot(state, one, target))


def better_targets(state: State, one: Character, given: c.GiveOrder) -> Iterator[Unit]:
    """The enemies that it would be clearly better to shoot at than the order's own."""
    return _better_than(state, one, best_attack(state, one, state.piece(given.target or ""), given))


def answer(state: State, one: Character, order: Order, may_move: bool, may_act: bool) -> c.Command:
    """What to do now. Refused, with the reason, when the order is over."""
    target = state.piece(order.given.target or "")
    if not (state.is_standing(target) and state.is_foe(one, target)):
        refuse(f"{target.name} is out of action")
    wait = c.Wait(one.id)
    attack = best_attack(state, one, target, order.given)
    blow = next(legal(state, plan_fight, [c.Fight(one.id, target.id)]), None)
    if blow and (attack is None or best_melee_weapon(one)):
        return blow if may_act else wait
    if not blow and (news := news_for(state, one)):
        refuse(news)
    if attack is None and (drill := _to_get_a_shot(state, one, target)):
        return drill if may_act and not why_not_spend(one, "reload", state.clock) else wait
    for other in _better_than(state, one, attack):
        if attack is None:
            refuse(why_no_attack(state, one, target))
        if other.id not in order.seen:
            refuse(f"{other.name} is a far better target")
    if attack is None and may_move and not one.fought:
        refuse(why_no_attack(state, one, target))
    if not may_act:
        return wait
    return (next_action(attack) if attack else _meanwhile(state, one)) or wait


def next_action(attack: Attack) -> c.Command | None:
    """None while the gun recharges, or while the shooter may not fire."""
    state, one = attack.shot.state, attack.shot.shooter
    gun = state.gun_of(one)
    if why_not_spend(one, "aim" if attack.aims else "fire", state.clock):
        return None
    return attack.command if attack.aims or (gun and gun.ready_at <= state.clock) else None


def actions_to_declare(state: State, one: Character, order: Order) -> int:
    """In a firefight, the number that promises the most hits."""
    attack = best_attack(state, one, state.piece(order.given.target or ""), order.given)
    if attack is None:
        return 1
    roll, needed = attack.shot.roll, attack.shot.needed
    return max(
        range(1, most_actions(state.initiative[one.id]) + 1),
        key=lambda count: count * hitting_faces(roll.die, roll.bonus + FURTHER_ACTION * (count - 1), needed),
    )


def why_no_attack(state: State, one: Character, target: Unit) -> str:
    if not look(state, one, target):
        return f"{target.name} is out of sight"
    return f"there is no fair chance of hurting {target.name} from here"


def _better_than(state: State, one: Character, attack: Attack | None) -> Iterator[Unit]:
    if attack is None or attack.worth < _GOOD_ENOUGH:
        enough = max(2 * attack.worth, attack.worth + _CLEARLY_MORE) if attack else 0
        yield from (each.shot.target for each in fair_attacks(state, one) if each.worth >= enough)


def _to_get_a_shot(state: State, one: Character, target: Unit) -> c.Command | None:
    """The quickest way to a gun that could hurt the target: unjam, change, pick up, or else reload."""
    ways: list[c.Command] = []
    for station in stations(state, one):
        there = at_station(state, one.id, station)
        shooter = there.characters[one.id]
        for task in tasks(there, shooter):
            gun = _gun_after(there, shooter, task)
            if gun and attack_with(there, shooter, gun, target):
                ways.append(replace(task, mount=station) if isinstance(task, c.WithAGun) else task)
    for number, spare in enumerate(() if one.aboard else one.spare_guns):
        if not why_not_aim(one, spare, state.clock) and attack_with(state, one, spare, target):
            ways.append(c.ChangeGun(one.id, number))
    return min(ways, key=lambda each: isinstance(each, c.Reload), default=None)


def _gun_after(state: State, one: Character, task: c.Command) -> Gun | None:
    """The gun that a task makes ready, as it will be once loaded. Spare guns are weighed apart."""
    gun = state.gun_of(one) if isinstance(task, c.Unjam | c.Reload) else None
    if isinstance(task, c.PickUp) and isinstance(found := state.loose[task.item or ""].weapon, Gun):
        gun = found
    if gun is None or why_not_hold(one, gun):
        return None
    return replace(gun, rounds=gun.weapon.magazine, ready_at=0)


def _meanwhile(state: State, one: Character) -> c.Command | None:
    """With no shot to take, see to a gun that is jammed or empty."""
    chores = (each for each in with_each_gun(state, one, tasks) if isinstance(each, c.Unjam | c.Reload))
    return min(chores, key=lambda each: isinstance(each, c.Reload), default=None)
