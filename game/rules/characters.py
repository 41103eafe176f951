"""Attributes and specialisms: what a character rolls, and how fast it walks."""

from game.rules.catalogue import Attribute, Figures, Use
from game.rules.pieces import Character
from game.rules.rolls import Modifier, Roll
from game.rules.wounds import is_critical, lost_a_leg, wound_penalty

ABILITY_LEVEL = 2


def skill(character: Character, use: Use) -> int:
    """The bonus of a specialism such as Driving or Running; 0 when absent."""
    return sum(bonus for specialism, bonus in character.sheet.specialisms if specialism.helps == use)


def combat_sense(character: Character) -> int:
    return ABILITY_LEVEL if character.sheet.profile.role == "solo" else 0


def encumbrance(character: Character) -> int:
    return sum(armour.ev for armour in character.sheet.armour)


def attribute_roll(character: Character, attribute: Attribute, use: Use | None, figures: Figures) -> Roll:
    """An attribute's die, the specialisms that fit its use, and the penalties on every such roll."""
    specialisms = [
        Modifier(bonus, specialism.name)
        for specialism, bonus in character.sheet.specialisms
        if specialism.helps == use and specialism.attribute == attribute
    ]
    return Roll(getattr(character.sheet.profile, attribute)).plus(
        *specialisms,
        Modifier(-encumbrance(character) if attribute == "action" else 0, "encumbrance"),
        wound_penalty(character, figures),
    )


def initiative_roll(character: Character, figures: Figures) -> Roll:
    roll = attribute_roll(character, "action", "initiative", figures)
    return roll.plus(Modifier(combat_sense(character), "Combat Sense"))


def speed_on_foot(character: Character, figures: Figures) -> int:
    """Centimetres a turn."""
    if lost_a_leg(character):
        return figures.crawl_cm
    speed = figures.walk_cm + figures.running_cm * skill(character, "running")
    speed -= figures.encumbrance_cm * encumbrance(character)
    return max(figures.crawl_cm, speed // 2 if is_critical(character) else speed)
