"""Handling weapons: reloading, unjamming, changing, dropping and picking up."""

from collections.abc import Iterator

from game.board.geometry import distance
from game.board.shapes import circle
from game.engine.actions.shooting import gun_at_hand
from game.engine.combat.line_of_sight import look_at, within_reach
from game.engine.combat.wounds import dropping
from game.engine.commands import ChangeGun, Command, Drop, PickUp, Reload, Unjam
from game.engine.core.checks import legal, on_foot, pending, refuse, spend
from game.engine.core.plans import FixedPlan
from game.engine.core.specs import Spec, declare, if_legal
from game.engine.core.state import State
from game.engine.events import GunChanged, GunReadied, PickedUp, Reloaded
from game.errors import IllegalCommandError
from game.rules.actions import RELOAD_ACTIONS, is_broken, why_not_aim, why_not_hold
from game.rules.fixtures import Loose
from game.rules.units import Character, Gun
from game.rules.wounds import hands


def plan_reload(state: State, command: Reload) -> FixedPlan:
    character = state.characters[command.unit]
    gun = gun_at_hand(state, character)
    refuse(why_not_hold(character, gun))
    if gun.rounds == gun.weapon.magazine:
        refuse(f"the {gun.name} is full")
    if state.is_firefight and character.acted_at == state.clock:
        refuse(f"a reload takes a whole round, and {character.name} has already acted in this one")
    actions = RELOAD_ACTIONS if state.is_firefight else gun.reloading + 1
    reloaded = Reloaded(character.id, actions, actions == RELOAD_ACTIONS)
    return FixedPlan((spend(state, character, "reload"), reloaded))


def plan_unjam(state: State, command: Unjam) -> FixedPlan:
    character = state.characters[command.unit]
    gun = gun_at_hand(state, character)
    refuse(why_not_hold(character, gun))
    if not gun.jammed:
        refuse(f"the {gun.name} is not jammed")
    return FixedPlan((spend(state, character, "unjam"), GunReadied(character.id)))


def plan_change(state: State, command: ChangeGun) -> FixedPlan:
    character = state.characters[command.unit]
    if not 0 <= command.spare < len(character.spare_guns):
        refuse(f"{character.name} has {len(character.spare_guns)} spare guns, counted from 0")
    gun = character.spare_guns[command.spare]
    refuse(why_not_hold(character, gun))
    return FixedPlan(
        (spend(state, character, "change_gun"), GunChanged(character.id, command.spare, gun.name))
    )


def plan_drop(state: State, command: Drop) -> FixedPlan:
    character = on_foot(state, command.unit)
    if not (character.melee_weapon if command.melee else character.gun):
        refuse(f"{character.name} has no {'melee weapon' if command.melee else 'gun'} to drop")
    return FixedPlan((dropping(state, character, command.melee), pending(state)))


def plan_pick_up(state: State, command: PickUp) -> FixedPlan:
    character = on_foot(state, command.unit)
    found = next((each for each in _at_hand(state, character) if command.item in (None, each.id)), None)
    if found is None:
        named = state.loose.get(command.item or "")
        what = f"the {named.weapon.name} is not" if named else "no such weapon is"
        raise IllegalCommandError(f"{what} within reach")
    if not hands(character):
        refuse(f"{character.name} has no hand to pick it up with")
    # Guns are slung; there is room for one melee weapon only.
    swapped = character.melee_weapon and not isinstance(found.weapon, Gun)
    made_room = [dropping(state, character, melee=True)] if swapped else []
    taken = PickedUp(character.id, found.id, found.weapon.name)
    return FixedPlan((spend(state, character, "pick_up"), *made_room, taken))


def tasks(state: State, character: Character) -> Iterator[Command]:
    """What could be done so that a character whose gun cannot fire can fire again."""
    for fixes in (_unjamming, _reloading, _rearming, _changing):
        yield from fixes(state, character)


def _is_unusable(state: State, character: Character) -> bool:
    gun = state.gun_of(character)
    return gun is None or why_not_aim(character, gun, state.clock) is not None


def _unjamming(state: State, character: Character) -> Iterator[Unjam]:
    gun = state.gun_of(character)
    if gun and gun.jammed and not is_broken(gun, state.clock):
        yield from legal(state, plan_unjam, [Unjam(character.id)])


def _reloading(state: State, character: Character) -> Iterator[Reload]:
    gun = state.gun_of(character)
    if gun and (gun.reloading or gun.rounds == 0) and not is_broken(gun, state.clock):
        yield from legal(state, plan_reload, [Reload(character.id)])


def _rearming(state: State, character: Character) -> Iterator[PickUp]:
    if character.sheet.profile.gun and not (character.gun or character.aboard):
        guns = (each for each in _at_hand(state, character) if isinstance(each.weapon, Gun))
        yield from legal(state, plan_pick_up, (PickUp(character.id, each.id) for each in guns))


def _changing(state: State, character: Character) -> Iterator[ChangeGun]:
    if character.spare_guns and not character.aboard and _is_unusable(state, character):
        for number, spare in enumerate(character.spare_guns):
            if not why_not_aim(character, spare, state.clock):
                yield from legal(state, plan_change, [ChangeGun(character.id, number)])


def _salvage(state: State, character: Character) -> Iterator[PickUp]:
    """Broken guns at a Techie's feet."""
    for each in _at_hand(state, character) if character.sheet.profile.role == "techie" else ():
        if isinstance(each.weapon, Gun) and is_broken(each.weapon, state.clock):
            yield from legal(state, plan_pick_up, [PickUp(character.id, each.id)])


def _must_unjam(state: State, character: Character) -> bool:
    return any(_unjamming(state, character))


def _must_reload(state: State, character: Character) -> bool:
    return any(_reloading(state, character))


def _must_change(state: State, character: Character) -> bool:
    return any(_changing(state, character))


def _needs_one(state: State, character: Character) -> bool:
    return bool(state.loose) and (any(_rearming(state, character)) or any(_salvage(state, character)))


def _unjams(state: State, character: Character) -> list[Unjam]:
    gun = state.gun_of(character)
    return [Unjam(character.id)] if gun and gun.jammed else []


def _reloads(state: State, character: Character) -> list[Reload]:
    gun = state.gun_of(character)
    return [Reload(character.id)] if gun and gun.rounds != gun.weapon.magazine else []


def _changes(state: State, character: Character) -> list[ChangeGun]:
    return [ChangeGun(character.id, number) for number in range(len(character.spare_guns))]


def _pick_ups(state: State, character: Character) -> list[PickUp]:
    return [PickUp(character.id, each.id) for each in _at_hand(state, character)]


def _drops(state: State, character: Character) -> list[Drop]:
    return [Drop(character.id), Drop(character.id, melee=True)]


def _at_hand(state: State, character: Character) -> list[Loose]:
    """The weapons that a character could pick up, nearest first."""
    near = (each for each in state.loose.values() if within_reach(state, character, circle(each.position, 0)))
    seen = (each for each in near if look_at(state, character, each.position))
    return sorted(seen, key=lambda each: distance(character.position, each.position))


declare(
    Spec(Unjam, plan_unjam, if_legal(plan_unjam, _unjams), _must_unjam),
    Spec(Reload, plan_reload, if_legal(plan_reload, _reloads), _must_reload),
    Spec(PickUp, plan_pick_up, if_legal(plan_pick_up, _pick_ups), _needs_one, aboard=False),
    Spec(ChangeGun, plan_change, if_legal(plan_change, _changes), _must_change),
    Spec(Drop, plan_drop, if_legal(plan_drop, _drops), is_free=True, aboard=False),
)
