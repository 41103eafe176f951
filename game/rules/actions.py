"""The limits on what a character may do. Each `why_not` gives the reason, or None when it is allowed.

An `action` is its word in a record. One that is not named here has only the common limits.
"""

from game.rules.units import Character, Gun
from game.rules.wounds import hands

MOVING: tuple[str, ...] = ("move", "drive")
FIRING: tuple[str, ...] = ("fire", "suppress", "throw", "breach")
IN_A_DUAL: tuple[str, ...] = ("fire", "lay")
RELOAD_ACTIONS = 6
_FIRST_REACTION, _FURTHER_REACTION = 30_000, 20_000


def augmented_reactions_cost(extra_actions: int) -> int:
    """In dollars."""
    return _FIRST_REACTION + _FURTHER_REACTION * (extra_actions - 1) if extra_actions else 0


def extra_actions_a_turn(character: Character, is_firefight: bool) -> int:
    """A firefight has its own way of giving several actions."""
    return 0 if is_firefight else character.sheet.profile.extra_actions


def recharged_at(gun: Gun, fired_at: int) -> int:
    """The clock phase in which a gun can fire again; 0 for one that needs no recharge."""
    return fired_at + gun.weapon.recharge + 1 if gun.weapon.recharge else 0


def is_able(character: Character, clock: int) -> bool:
    return character.status == "active" and (
        not character.stunned_through or character.stunned_through < clock
    )


def is_extra(character: Character, action: str, clock: int) -> bool:
    """Whether it would take an extra action. In a firefight every action was declared, and none is extra."""
    is_a_second = character.normal_at == clock or (action == "fight" and character.fought)
    return is_a_second and not (character.declared or is_dual(character, action, clock))


def is_dual(character: Character, action: str, clock: int) -> bool:
    """Whether it is the shot that a driver declared along with a change of speed or a drift."""
    return character.dual_at == clock and action in IN_A_DUAL


def has_an_action(character: Character, clock: int) -> bool:
    return why_not_spend(character, "lay", clock) is None


def why_not_spend(character: Character, action: str, clock: int) -> str | None:
    if character.status != "active":
        return f"{character.name} is out of action"
    if character.stunned_through and not is_able(character, clock):
        return f"{character.name} is stunned"
    if character.fighting_for_control:
        return f"{character.name} is fighting for control"
    if action in FIRING and character.fought:
        return f"{character.name} has fought this turn, so cannot fire"
    if action == "fight" and (reason := _why_no_close_combat(character, clock)):
        return reason
    if character.on_camera and action in (*FIRING, "fight"):
        return f"{character.name} is on camera, so may not attack with this action"
    if action == "move" and character.frozen:
        return f"{character.name} was told to freeze, and loses this move"
    if is_extra(character, action, clock) and (action in MOVING or not _has_an_extra(character, clock)):
        return f"{character.name} has already acted in this phase"
    return None


def why_not_charge(character: Character, clock: int) -> str | None:
    if reason := why_not_spend(character, "move", clock) or why_not_spend(character, "fight", clock):
        return reason
    if is_extra(character, "fight", clock):
        return f"a further close combat takes {character.name} an extra action, which cannot include a move"
    return None


def may_strike_back(character: Character, clock: int) -> bool:
    """It takes the turn's close combat, or else an extra action; never the action of the phase."""
    if not is_able(character, clock) or character.fired or character.fought_at == clock:
        return False
    return not character.fought or _has_an_extra(character, clock)


def why_not_hold(character: Character, gun: Gun) -> str | None:
    if hands(character) < gun.weapon.hands:
        return f"{character.name} lacks the hands for the {gun.name}"
    return None


def why_not_aim(character: Character, gun: Gun, clock: int) -> str | None:
    if reason := why_not_hold(character, gun):
        return reason
    if is_broken(gun, clock):
        return f"the {gun.name} is broken"
    if gun.jammed:
        return f"the {gun.name} is jammed"
    if gun.reloading:
        return f"the {gun.name} is part-way through reloading"
    if gun.rounds == 0:
        return f"the {gun.name} is empty"
    return None


def why_not_fire(character: Character, gun: Gun, clock: int) -> str | None:
    if reason := why_not_spend(character, "fire", clock) or why_not_aim(character, gun, clock):
        return reason
    return f"the {gun.name} is recharging" if clock < gun.ready_at else None


def is_broken(gun: Gun, clock: int) -> bool:
    return gun.broken and gun.rigged_through < clock


def _has_an_extra(character: Character, clock: int) -> bool:
    """One in a phase, so that with the normal action there are never more than two."""
    return character.extra_actions > 0 and character.extra_at != clock


def _why_no_close_combat(character: Character, clock: int) -> str | None:
    if character.fired:
        return f"{character.name} has fired this turn, so cannot fight"
    if character.declared:
        only_one = character.fought and character.declared == 1
        return f"{character.name} has had this round's close combat" if only_one else None
    if character.fought and not character.extra_actions:
        return f"{character.name} has had this turn's close combat"
    if character.fought_at == clock:
        return f"{character.name} has had this phase's close combat"
    return None
