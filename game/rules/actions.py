"""The limits on what a character may do. Each `why_not` gives the reason, or None when it is allowed."""

from game.rules.pieces import Character, Gun
from game.rules.wounds import hands

RELOAD_ACTIONS = 6


def is_able(character: Character, clock: int) -> bool:
    return character.status == "active" and character.stunned_through < clock


def why_not_act(character: Character, clock: int) -> str | None:
    if character.status != "active":
        return f"{character.name} is out of action"
    if not is_able(character, clock):
        return f"{character.name} is stunned"
    if character.acted_at == clock:
        return f"{character.name} has already acted in this phase"
    return None


def why_not_fight(character: Character) -> str | None:
    if character.fought:
        return f"{character.name} has had this turn's close combat"
    if character.fired:
        return f"{character.name} has fired this turn, so cannot fight"
    return None


def why_not_hold(character: Character, gun: Gun) -> str | None:
    if gun.dropped_at is not None:
        return f"{character.name} has dropped the {gun.weapon.name}"
    if hands(character) < gun.weapon.hands:
        return f"{character.name} lacks the hands for the {gun.weapon.name}"
    return None


def why_not_aim(character: Character, gun: Gun) -> str | None:
    if reason := why_not_hold(character, gun):
        return reason
    if gun.jammed:
        return f"the {gun.weapon.name} is jammed"
    if gun.reloading:
        return f"the {gun.weapon.name} is part-way through reloading"
    if gun.rounds == 0:
        return f"the {gun.weapon.name} is empty"
    return None


def why_not_fire(character: Character, gun: Gun) -> str | None:
    if character.fought:
        return f"{character.name} has fought this turn, so cannot fire"
    return why_not_aim(character, gun)
