"""Attributes and specialisms: what a character rolls, and how fast it walks."""

from game.rules.catalogue import Attribute, Role, Use
from game.rules.figures import Figures
from game.rules.rolls import Modifier, Roll
from game.rules.units import Character
from game.rules.wounds import is_critical, lost_a_leg, wound_penalty

LOCAL_FAME, WIDE_FAME, GREATEST_FAME = 3, 5, 9  # USR's rungs for a Rocker's or a Media's level
ABILITIES: dict[Role, str] = {
    "solo": "Combat Sense",
    "rocker": "Charismatic Leadership",
    "nomad": "Family",
    "corporate": "Resources",
    "media": "Credibility",
    "techie": "Jury Rig",
    "med_tech": "Medical Technician",
    "cop": "Authority",
    "fixer": "Streetdeal",
    "netrunner": "Netrunning",
}
FURTHER_ACTION = -3  # in a firefight, for each action declared beyond the first


def skill(character: Character, use: Use) -> int:
    """The bonus of a specialism such as Driving or Running, with any scar's penalty; 0 when absent."""
    return character.sheet.skills.get(use, 0)


def ability(character: Character, role: Role) -> Modifier:
    """A role's bonus, which is nothing to those of another role."""
    profile = character.sheet.profile
    return Modifier(profile.level if profile.role == role else 0, ABILITIES[role])


def has_fame(character: Character, rung: int) -> bool:
    """Whether it is a Rocker or a Media who has reached a rung."""
    profile = character.sheet.profile
    return profile.role in ("rocker", "media") and profile.level >= rung


def ability_reach_cm(character: Character, figures: Figures) -> int:
    return 2 * figures.ability_cm if has_fame(character, LOCAL_FAME) else figures.ability_cm


def combat_sense(character: Character) -> int:
    profile = character.sheet.profile
    return profile.level if profile.role == "solo" else 0


def encumbrance(character: Character) -> int:
    return character.sheet.encumbrance


def attribute_roll(character: Character, attribute: Attribute, use: Use | None, figures: Figures) -> Roll:
    """An attribute's die, the specialisms that fit its use, and the penalties on every such roll."""
    known = character.sheet.known_rolls
    key = attribute, use, character.damage, character.declared, figures.critical_wound
    roll = known.get(key)
    if roll is None:
        roll = known[key] = _attribute_roll(character, attribute, use, figures)
    return roll


def _attribute_roll(character: Character, attribute: Attribute, use: Use | None, figures: Figures) -> Roll:
    specialisms = [
        Modifier(bonus, specialism.name)
        for specialism, bonus in character.sheet.specialisms
        if specialism.helps == use and specialism.attribute == attribute
    ]
    return Roll(getattr(character.sheet.profile, attribute)).plus(
        *specialisms,
        *(Modifier(each.bonus, each.name) for each in character.sheet.cyberware if use in each.helps),
        *(Modifier(each.bonus, each.name) for each in character.sheet.profile.traits if use in each.affects),
        *([ability(character, "cop")] if attribute == "ego" else []),
        Modifier(-encumbrance(character) if attribute == "action" else 0, "encumbrance"),
        wound_penalty(character, figures),
        Modifier(FURTHER_ACTION * max(0, character.declared - 1), f"{character.declared} actions"),
    )


def initiative_roll(character: Character, figures: Figures) -> Roll:
    roll = attribute_roll(character, "action", "initiative", figures)
    return roll.plus(ability(character, "solo"), Modifier(fast_draw(character), "Fast Draw"))


def fast_draw(character: Character) -> int:
    """What it gained on this turn's initiative, and loses to hit."""
    return skill(character, "fast_draw") if character.drew_fast else 0


def sees_in_the_dark(character: Character) -> bool:
    return any(each.night_sight for each in character.sheet.cyberware)


def speed_on_foot(character: Character, figures: Figures) -> int:
    """Centimetres a turn."""
    if character.severed and lost_a_leg(character):
        return figures.crawl_cm
    speed = figures.walk_cm + figures.running_cm * skill(character, "running")
    speed -= figures.encumbrance_cm * character.sheet.encumbrance
    return max(figures.crawl_cm, speed // 2 if is_critical(character) else speed)
