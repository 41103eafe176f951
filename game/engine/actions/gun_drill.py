"""Getting a gun ready again: reloading, unjamming and picking it up."""

from collections.abc import Iterator

from game.board.geometry import MM, distance
from game.engine.actions.shooting import gun_at_hand
from game.engine.commands import Command, PickUp, Reload, Unjam
from game.engine.events import Acted, GunReadied, Reloaded
from game.engine.referee import Routine, refuse
from game.engine.state import State
from game.rules.actions import RELOAD_ACTIONS, why_not_hold
from game.rules.pieces import Character, Gun


def plan_reload(state: State, command: Reload) -> Routine:
    character = state.characters[command.unit]
    gun = gun_at_hand(state, character)
    refuse(why_not_hold(character, gun))
    if gun.rounds == gun.weapon.magazine:
        refuse(f"the {gun.weapon.name} is full")
    actions = gun.reloading + 1
    return Routine(
        (Acted(character.id, "reload"), Reloaded(character.id, actions, actions == RELOAD_ACTIONS))
    )


def plan_unjam(state: State, command: Unjam) -> Routine:
    character = state.characters[command.unit]
    gun = gun_at_hand(state, character)
    refuse(why_not_hold(character, gun))
    if not gun.jammed:
        refuse(f"the {gun.weapon.name} is not jammed")
    return Routine((Acted(character.id, "unjam"), GunReadied(character.id)))


def plan_pick_up(state: State, command: PickUp) -> Routine:
    character = state.characters[command.unit]
    gun = gun_at_hand(state, character)
    if not _lies_within_reach(state, character, gun):
        refuse(f"the {gun.weapon.name} is not lying within reach")
    return Routine((Acted(character.id, "pick_up"), GunReadied(character.id)))


def tasks(state: State, character: Character) -> Iterator[Command]:
    """What must be done before the gun will fire."""
    gun = state.gun_of(character)
    if gun is None:
        return
    if _lies_within_reach(state, character, gun):
        yield PickUp(character.id)
    elif not why_not_hold(character, gun):
        if gun.jammed:
            yield Unjam(character.id)
        if gun.reloading or gun.rounds == 0:
            yield Reload(character.id)


def can_top_up(state: State, character: Character) -> bool:
    """Whether it could start reloading a gun that is not yet empty."""
    gun = state.gun_of(character)
    if gun is None or gun.reloading or why_not_hold(character, gun):
        return False
    return 0 < gun.rounds < gun.weapon.magazine


def _lies_within_reach(state: State, character: Character, gun: Gun) -> bool:
    reach = character.sheet.radius + state.figures.reach_mm * MM
    return gun.dropped_at is not None and distance(character.position, gun.dropped_at) <= reach
