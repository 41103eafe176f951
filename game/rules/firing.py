"""Range bands, the roll to hit and fumbles."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from game.board.geometry import CM, from_metres
from game.rules.automatic import BURST_BONUS, ROUNDS_PER_STEP
from game.rules.catalogue import GRADE_VALUE, Firearm, Grenade, Location, Pattern
from game.rules.characters import attribute_roll, fast_draw, sees_in_the_dark
from game.rules.chart import MOVE
from game.rules.control import DUAL
from game.rules.figures import Figures
from game.rules.rolls import EASY, HARD, IMPOSSIBLE, MEDIUM, VERY_HARD, Modifier, Roll
from game.rules.units import Character, Unit, Vehicle
from game.rules.vehicles import gunnery_modifiers

Band = Literal["point_blank", "close", "medium", "long", "extreme"]
Mode = Literal["single", "burst", "full_auto"]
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
AMBUSH = 5
EDGE = 1
FUMBLE_FACE = 1
FUMBLE_DIE = 10
STOPPAGES: tuple[Fumble, ...] = ("drop", "jam", "self_wound")  # no more rounds are fired after these
_FUMBLES: dict[int, Fumble] = {5: "drop", 6: "misfire", 7: "jam", 8: "self_wound", 9: "stray", 10: "stray"}


class Trigger(Struct, frozen=True):
    """How a gun is fired at one target."""

    mode: Mode = "single"
    rounds: int = 1
    called: Location | None = None


class Seeing(Struct, frozen=True):
    """What makes a target hard to make out."""

    covered: bool = False
    dim: bool = False
    blind: Literal["smoke", "blind fire"] | None = None


def range_on_table(metres: int, figures: Figures) -> int:
    """The length on the table of a hand weapon's listed range."""
    if figures.ranges_at_move_scale:
        return from_metres(metres)
    return metres * CM // figures.metres_per_cm


def band_limits(weapon: Firearm | Grenade, figures: Figures) -> dict[Band, int]:
    """How far each band reaches on the table."""
    spaces = weapon.range_spaces if isinstance(weapon, Firearm) else 0
    listed = spaces * MOVE + range_on_table(weapon.range_m, figures)
    return {
        "point_blank": POINT_BLANK,
        "close": listed // 4,
        "medium": listed // 2,
        "long": listed,
        "extreme": listed * 2,
    }


def range_band(distance: int, weapon: Firearm | Grenade, figures: Figures) -> Band | None:
    return next((band for band, limit in band_limits(weapon, figures).items() if distance <= limit), None)


def pattern_at(weapon: Firearm, band: Band) -> Pattern | None:
    """A shotgun's dice and width."""
    if weapon.patterns is None:
        return None
    close, medium, long = weapon.patterns
    return close if band in ("point_blank", "close") else medium if band == "medium" else long


def damage_at(weapon: Firearm, band: Band) -> str:
    pattern = pattern_at(weapon, band)
    return pattern.damage if pattern else weapon.damage


def aim_at(shooter: Character, target: str) -> int:
    return shooter.aim if shooter.aim_target == target else 0


def movement_penalty(unit: Unit, figures: Figures) -> int:
    if isinstance(unit, Character):
        return figures.moved_on_foot if unit.walked else 0
    paces = figures.moved_at_speed
    return min((pace.modifier for pace in paces if unit.moved_at_mph > pace.over_mph), default=0)


def advantages(attacker: Character, clock: int) -> tuple[Modifier, ...]:
    """What the next attack of any kind gains."""
    return Modifier(AMBUSH * (attacker.ambush_at == clock), "ambush"), Modifier(EDGE * attacker.edge, "edge")


def seeing_modifiers(viewer: Character, seeing: Seeing, figures: Figures) -> tuple[Modifier, ...]:
    return (
        Modifier(figures.behind_cover * seeing.covered, "cover"),
        Modifier(figures.dim_light * (seeing.dim and not sees_in_the_dark(viewer)), "dim light"),
        Modifier(figures.blind if seeing.blind else 0, seeing.blind or ""),
    )


def weapon_modifiers(weapon: Firearm, trigger: Trigger, band: Band, figures: Figures) -> tuple[Modifier, ...]:
    grade = Modifier(GRADE_VALUE[weapon.grade], f"{weapon.grade} weapon")
    if trigger.mode == "burst" and band in ("close", "medium"):
        return (Modifier(BURST_BONUS, "burst"),)
    if trigger.mode == "full_auto":
        if figures.full_auto_is_heavy:
            grade = Modifier(GRADE_VALUE["heavy"], "full auto")
        steps = trigger.rounds // ROUNDS_PER_STEP
        near = band in ("point_blank", "close")
        return grade, Modifier(steps if near else -steps, f"{trigger.rounds} rounds")
    return (grade,)


def to_hit(
    shooter: Character,
    platform: Unit,
    weapon: Firearm,
    target: Unit,
    carrier: Unit,
    trigger: Trigger,
    band: Band,
    seeing: Seeing,
    clock: int,
    figures: Figures,
) -> Roll:
    """`platform` and `carrier` are the shooter's and the target's vehicles, or themselves on foot."""
    mine, theirs = movement_penalty(platform, figures), movement_penalty(carrier, figures)
    size = {"car": figures.target_car, "bike": figures.target_bike, "pedestrian": 0}[target.kind]
    return attribute_roll(shooter, "action", weapon.kind, figures).plus(
        *weapon_modifiers(weapon, trigger, band, figures),
        Modifier(aim_at(shooter, target.id), "aim"),
        Modifier(0 if shooter.steadied else figures.unaimed, "unaimed"),
        Modifier(-fast_draw(shooter), "Fast Draw"),
        *advantages(shooter, clock),
        Modifier(figures.called_shot if trigger.called or carrier is not target else 0, "called shot"),
        Modifier(DUAL * (shooter.dual_at == clock), "dual action"),
        *(gunnery_modifiers(platform, shooter, figures) if isinstance(platform, Vehicle) else ()),
        *seeing_modifiers(shooter, seeing, figures),
        Modifier(figures.prone if isinstance(target, Character) and target.prone else 0, "target prone"),
        Modifier(mine, "shooter moved") if mine < theirs else Modifier(theirs, "target moved"),
        Modifier(size, f"target is a {target.kind}"),
    )


def to_throw(thrower: Character, grenade: Grenade, seeing: Seeing, clock: int, figures: Figures) -> Roll:
    """At a spot, which neither moves nor hides, and cannot be aimed at."""
    return attribute_roll(thrower, "action", "throwing", figures).plus(
        Modifier(GRADE_VALUE[grenade.grade], f"{grenade.grade} weapon"),
        Modifier(-fast_draw(thrower), "Fast Draw"),
        *advantages(thrower, clock),
        *seeing_modifiers(thrower, seeing, figures),
        Modifier(movement_penalty(thrower, figures), "thrower moved"),
    )


def hits(face: int, roll: Roll, needed: int) -> bool:
    return face != FUMBLE_FACE and face + roll.bonus >= needed


def hit_chance(roll: Roll, needed: int) -> Fraction:
    lowest = max(FUMBLE_FACE + 1, needed - roll.bonus)
    return Fraction(max(0, roll.die + 1 - lowest), max(1, roll.die))


def fumble(face: int, mode: Mode, mounted: bool) -> Fumble:
    result = _FUMBLES.get(face, "miss")
    if mode == "full_auto" and result in ("miss", "jam"):
        return "jam" if result == "miss" else "miss"
    return "miss" if result == "drop" and mounted else result
