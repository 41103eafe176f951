"""Where a blow lands, and what stops it."""

from functools import reduce

from game.rules.catalogue import GRADE_VALUE, Location
from game.rules.units import Character
from game.rules.wounds import LEGS

LOCATIONS: tuple[Location, ...] = (
    "head",
    "torso",
    "torso",
    "torso",
    "right_arm",
    "left_arm",
    "right_leg",
    "right_leg",
    "left_leg",
    "left_leg",
)
BEHIND_LOW_COVER: tuple[Location, ...] = ("torso", *LEGS)

MOST_LAYERS = 3
_LAYER_BONUS = ((4, 5), (8, 4), (14, 3), (20, 2), (26, 1))  # up to this gap in SP, add this


def layered(inner: int, outer: int) -> int:
    """Two layers are never a sum: the closer they match, the more they add to the better one."""
    bonus = next((bonus for up_to, bonus in _LAYER_BONUS if abs(inner - outer) <= up_to), 0)
    return max(inner, outer) + bonus


def stopping_power(character: Character, location: Location) -> int:
    layers = [armour.sp for armour in character.sheet.armour if location in armour.covers]
    return reduce(layered, layers[:MOST_LAYERS]) if layers else 0


def armour_class(character: Character) -> int:
    """What the heaviest piece worn takes off a blow. SP is for gunfire."""
    return max((GRADE_VALUE[armour.grade] for armour in character.sheet.armour), default=0)
