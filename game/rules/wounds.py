"""What damage does to a person."""

from typing import Literal

from game.rules.catalogue import Location
from game.rules.figures import Figures
from game.rules.rolls import MEDIUM, Modifier
from game.rules.units import Character

Level = Literal["unhurt", "light", "serious", "critical", "mortal"]

SERIOUS, CRITICAL, MORTAL = 4, 7, 13
SERIOUS_PENALTY = -2
SEVERING_DAMAGE = 8
SAVE = MEDIUM
STUN_PHASES = 3

ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
LEGS: tuple[Location, ...] = ("right_leg", "left_leg")


def wound_level(damage: int) -> Level:
    """The level of wounds, by the total taken and not by the latest."""
    if damage >= MORTAL:
        return "mortal"
    if damage >= CRITICAL:
        return "critical"
    if damage >= SERIOUS:
        return "serious"
    return "light" if damage else "unhurt"


def is_critical(character: Character) -> bool:
    return character.damage >= CRITICAL


def wound_penalty(character: Character, figures: Figures) -> Modifier:
    level = wound_level(character.damage)
    if is_critical(character):
        return Modifier(figures.critical_wound, f"{level} wound")
    return Modifier(SERIOUS_PENALTY if level == "serious" else 0, f"{level} wound")


def kills_outright(location: Location, damage: int) -> bool:
    return location == "head" and damage >= SEVERING_DAMAGE


def severs(location: Location, damage: int) -> bool:
    return location in ARMS + LEGS and damage >= SEVERING_DAMAGE


def lost_a_leg(character: Character) -> bool:
    return any(limb in LEGS for limb in character.severed)


def hands(character: Character) -> int:
    if not character.severed:
        return len(ARMS)
    return sum(arm not in character.severed for arm in ARMS)


def last_stunned_phase(character: Character, clock: int) -> int:
    """The last of a stun's three phases. This is the first, unless the character has acted in it."""
    first = clock + 1 if character.acted_at == clock else clock
    return first + STUN_PHASES - 1


def is_out(character: Character) -> bool:
    """Whether the total taken puts it out of action."""
    return character.hits == 0 or character.damage >= MORTAL
