"""Close combat."""

from game.rules.catalogue import GRADE_VALUE, MeleeWeapon
from game.rules.characters import attribute_roll
from game.rules.figures import Figures
from game.rules.rolls import Modifier, Roll
from game.rules.units import Character
from game.rules.wounds import hands


def fight_roll(character: Character, figures: Figures) -> Roll:
    """The roll in close combat, the same in attack and defence. A firearm adds nothing."""
    roll = attribute_roll(character, "action", "close_combat", figures)
    weapon = best_melee_weapon(character)
    return roll.plus(Modifier(GRADE_VALUE[weapon.grade], weapon.name)) if weapon else roll


def best_melee_weapon(character: Character) -> MeleeWeapon | None:
    carried = filter(None, (character.melee_weapon, *character.sheet.implants))
    usable = (weapon for weapon in carried if hands(character) >= weapon.hands)
    return max(usable, key=lambda weapon: GRADE_VALUE[weapon.grade], default=None)


def struggle_roll(character: Character, figures: Figures) -> Roll:
    """The contest that a character must win to fire while an enemy has hold of it."""
    return attribute_roll(character, "action", None, figures)


def holding_roll(character: Character, figures: Figures) -> Roll:
    """The other side of that contest: the roll of the one who has hold."""
    if figures.blades_hold_off_shots and best_melee_weapon(character):
        return fight_roll(character, figures)
    return struggle_roll(character, figures)


def blow_dice(character: Character, figures: Figures) -> int:
    """How many d6 its blow adds to the margin."""
    weapon = best_melee_weapon(character)
    return GRADE_VALUE[weapon.grade] if weapon and figures.blades_roll_damage else 0
