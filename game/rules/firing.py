"""Single shots: range bands, the roll to hit, fumbles and damage dice."""

from fractions import Fraction
from typing import Literal

from game.board.geometry import CM, DEGREES_PER_HEADING, offset
from game.board.shapes import Shape, overlaps
from game.board.sight import Sight
from game.rules.catalogue import GRADE_VALUE, Figures, Firearm
from game.rules.characters import attribute_roll
from game.rules.chart import MOVE
from game.rules.dice import Dice, parse_damage
from game.rules.pieces import Character, Unit, Vehicle
from game.rules.rolls import EASY, HARD, IMPOSSIBLE, MEDIUM, VERY_HARD, Modifier, Roll

Band = Literal["point_blank", "close", "medium", "long", "extreme"]
Fumble = Literal["miss", "drop", "misfire", "jam", "self_wound", "stray"]
Light = Literal["day", "dim"]

NEEDED: dict[Band, int] = {
    "point_blank": EASY,
    "close": MEDIUM,
    "medium": HARD,
    "long": VERY_HARD,
    "extreme": IMPOSSIBLE,
}
POINT_BLANK = 2 * CM
MOST_AIM = 3
FUMBLE_FACE = 1
FUMBLES: tuple[Fumble, ...] = (
    "miss",
    "miss",
    "miss",
    "miss",
    "drop",
    "misfire",
    "jam",
    "self_wound",
    "stray",
    "stray",
)
_HORIZON = 1_000_000 * CM


def band_limits(weapon: Firearm, figures: Figures) -> dict[Band, int]:
    """How far each band reaches on the table."""
    listed = weapon.range_spaces * MOVE + weapon.range_m * CM // figures.metres_per_cm
    return {
        "point_blank": POINT_BLANK,
        "close": listed // 4,
        "medium": listed // 2,
        "long": listed,
        "extreme": listed * 2,
    }


def range_band(distance: int, weapon: Firearm, figures: Figures) -> Band | None:
    return next((band for band, limit in band_limits(weapon, figures).items() if distance <= limit), None)


def in_arc(vehicle: Vehicle, target: Shape, figures: Figures) -> bool:
    """Whether any part of a base lies in the wedge ahead of a fixed gun."""
    half = figures.arc_degrees // DEGREES_PER_HEADING
    left, right = (offset(vehicle.position, vehicle.heading + turn, _HORIZON) for turn in (-half, half))
    return overlaps(Shape((vehicle.position, left, right)), target)


def aim_at(shooter: Character, target: str) -> int:
    return shooter.aim if shooter.aim_target == target else 0


def movement_penalty(unit: Unit, figures: Figures) -> int:
    if isinstance(unit, Character):
        return figures.moved_on_foot if unit.walked else 0
    paces = figures.moved_at_speed
    return min((pace.modifier for pace in paces if unit.moved_at_mph > pace.over_mph), default=0)


def to_hit(
    shooter: Character,
    platform: Unit,
    weapon: Firearm,
    target: Unit,
    sight: Sight,
    light: Light,
    figures: Figures,
) -> Roll:
    """The roll to hit. `platform` is the shooter's vehicle, or the shooter itself when on foot."""
    mine, theirs = movement_penalty(platform, figures), movement_penalty(target, figures)
    size = {"car": figures.target_car, "bike": figures.target_bike, "pedestrian": 0}[target.kind]
    return attribute_roll(shooter, "action", weapon.kind, figures).plus(
        Modifier(GRADE_VALUE[weapon.grade], f"{weapon.grade} weapon"),
        Modifier(aim_at(shooter, target.id), "aim"),
        Modifier(0 if shooter.steadied else figures.unaimed, "unaimed"),
        Modifier(figures.behind_cover if sight.low_cover or sight.corner else 0, "cover"),
        Modifier(figures.dim_light if light == "dim" else 0, "dim light"),
        Modifier(mine, "shooter moved") if mine < theirs else Modifier(theirs, "target moved"),
        Modifier(size, f"target is a {target.kind}"),
    )


def hits(face: int, roll: Roll, needed: int) -> bool:
    return face != FUMBLE_FACE and face + roll.bonus >= needed


def hit_chance(roll: Roll, needed: int) -> Fraction:
    return Fraction(sum(hits(face, roll, needed) for face in range(1, roll.die + 1)), roll.die)


def damage_dice(weapon: Firearm, point_blank: bool, dice: Dice) -> tuple[tuple[int, ...], int]:
    """The faces and the weapon's bonus. At point blank the dice count as their maximum."""
    count, sides, bonus = parse_damage(weapon.damage)
    return (sides,) * count if point_blank else dice.roll_many(count, sides), bonus
