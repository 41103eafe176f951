"""Range bands, the roll to hit and fumbles."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Literal

from msgspec import Struct

from game.board.geometry import CM, from_metres
from game.rules.automatic import BURST_BONUS, ROUNDS_PER_STEP
from game.rules.catalogue import GRADE_VALUE, Firearm, Grade, Grenade, Location, Pattern
from game.rules.characters import attribute_roll, fast_draw, sees_in_the_dark
from game.rules.chart import MOVE, vehicle_factor
from game.rules.control import DUAL
from game.rules.figures import Figures, Pace
from game.rules.rolls import EASY, HARD, IMPOSSIBLE, MEDIUM, VERY_HARD, Modifier, Roll, bonus_of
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


class Trigger(Struct, frozen=True, cache_hash=True):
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


def band_limits(weapon: Firearm | Grenade, figures: Figures) -> Mapping[Band, int]:
    """How far each band reaches on the table."""
    spaces = weapon.range_spaces if isinstance(weapon, Firearm) else 0
    return _bands(spaces * MOVE + range_on_table(weapon.range_m, figures))


@cache
def _bands(listed: int) -> Mapping[Band, int]:
    return {
        "point_blank": POINT_BLANK,
        "close": listed // 4,
        "medium": listed // 2,
        "long": listed,
        "extreme": listed * 2,
    }


def range_band(distance: int, weapon: Firearm | Grenade, figures: Figures) -> Band | None:
    return band_among(band_limits(weapon, figures), distance)


def band_among(limits: Mapping[Band, int], distance: int) -> Band | None:
    for band, limit in limits.items():
        if distance <= limit:
            return band
    return None


def pattern_at(weapon: Firearm, band: Band) -> Pattern | None:
    """A shotgun's dice and width in a range band."""
    if weapon.patterns is None:
        return None
    close, medium, long = weapon.patterns
    return {"point_blank": close, "close": close, "medium": medium}.get(band, long)


def damage_at(weapon: Firearm, band: Band) -> str:
    pattern = pattern_at(weapon, band)
    return pattern.damage if pattern else weapon.damage


def aim_at(shooter: Character, target: str) -> int:
    return shooter.aim if shooter.aim_target == target else 0


def movement_penalty(unit: Unit, figures: Figures) -> int:
    if isinstance(unit, Character):
        return figures.moved_on_foot if unit.walked else 0
    return _at_speed(unit.moved_at_mph, figures.moved_at_speed)


def speed_modifier(mph: int, figures: Figures) -> Modifier:
    """To hit a vehicle, where speed protects."""
    if not mph:
        return Modifier(figures.target_standing, "target stopped")
    return Modifier(
        max(figures.most_for_speed, figures.per_speed_factor * vehicle_factor(mph)), "target's speed"
    )


def _at_speed(mph: int, paces: Sequence[Pace]) -> int:
    worst = None
    for pace in paces:
        if mph > pace.over_mph and (worst is None or pace.modifier < worst):
            worst = pace.modifier
    return worst or 0


def advantages(attacker: Character, clock: int) -> list[Modifier]:
    """What the next attack of any kind gains."""
    gains = []
    if attacker.ambush_at == clock:
        gains.append(Modifier(AMBUSH, "ambush"))
    if attacker.edge:
        gains.append(Modifier(EDGE, "edge"))
    return gains


def seeing_modifiers(viewer: Character, seeing: Seeing, figures: Figures) -> list[Modifier]:
    modifiers = []
    if seeing.covered:
        modifiers.append(Modifier(figures.behind_cover, "cover"))
    if seeing.dim and not sees_in_the_dark(viewer):
        modifiers.append(Modifier(figures.dim_light, "dim light"))
    if seeing.blind:
        modifiers.append(Modifier(figures.blind, seeing.blind))
    return modifiers


@cache
def weapon_modifiers(
    grade: Grade, trigger: Trigger, band: Band, full_auto_is_heavy: bool
) -> tuple[Modifier, ...]:
    own = Modifier(GRADE_VALUE[grade], f"{grade} weapon")
    if trigger.mode == "burst" and band in ("close", "medium"):
        return (Modifier(BURST_BONUS, "burst"),)
    if trigger.mode == "full_auto":
        steps, near = trigger.rounds // ROUNDS_PER_STEP, band in ("point_blank", "close")
        rounds = Modifier(steps if near else -steps, f"{trigger.rounds} rounds")
        return Modifier(GRADE_VALUE["heavy"], "full auto") if full_auto_is_heavy else own, rounds
    return (own,)


@cache
def weapon_bonus(grade: Grade, trigger: Trigger, band: Band, full_auto_is_heavy: bool) -> int:
    return bonus_of(weapon_modifiers(grade, trigger, band, full_auto_is_heavy))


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
    return attribute_roll(shooter, "action", weapon.kind, figures).plus(
        *weapon_modifiers(weapon.grade, trigger, band, figures.full_auto_is_heavy),
        *aim_modifiers(aim_at(shooter, target.id), shooter.steadied, figures),
        *_shooter_modifiers(shooter, platform, bool(trigger.called) or carrier is not target, clock, figures),
        *seeing_modifiers(shooter, seeing, figures),
        *_target_modifiers(shooter, platform, target, carrier, figures),
    )


def best_totals(
    shooter: Character,
    platform: Unit,
    weapon: Firearm,
    triggers: tuple[Trigger, ...],
    clock: int,
    figures: Figures,
) -> dict[Band, int]:
    """By band, the most that `to_hit` could total with any aim and view, less `target_bonus`."""
    roll = attribute_roll(shooter, "action", weapon.kind, figures)
    best = (
        roll.die
        + roll.bonus
        + MOST_AIM
        + bonus_of(_shooter_modifiers(shooter, platform, False, clock, figures))
    )
    for penalty in (figures.unaimed, figures.behind_cover, figures.dim_light, figures.blind):
        if penalty > 0:  # a catalogue may turn any of them into a bonus
            best += penalty
    return {
        band: best + bonus
        for band, bonus in _best_weapon_bonuses(weapon.grade, triggers, figures.full_auto_is_heavy)
    }


def target_bonus(shooter: Character, platform: Unit, target: Unit, figures: Figures) -> int:
    """What a unit's size and stance, and the movement of both, add to `to_hit`."""
    return bonus_of(_target_modifiers(shooter, platform, target, target, figures))


@cache
def _best_weapon_bonuses(
    grade: Grade, triggers: tuple[Trigger, ...], full_auto_is_heavy: bool
) -> list[tuple[Band, int]]:
    return [
        (band, max(weapon_bonus(grade, each, band, full_auto_is_heavy) for each in triggers))
        for band in NEEDED
    ]


def aim_modifiers(aim: int, steadied: bool, figures: Figures) -> list[Modifier]:
    modifiers = [Modifier(aim, "aim")] if aim else []
    if not steadied:
        modifiers.append(Modifier(figures.unaimed, "unaimed"))
    return modifiers


def _shooter_modifiers(
    shooter: Character, platform: Unit, is_called: bool, clock: int, figures: Figures
) -> list[Modifier]:
    modifiers = [Modifier(-fast_draw(shooter), "Fast Draw")] if shooter.drew_fast else []
    modifiers += advantages(shooter, clock)
    if is_called:
        modifiers.append(Modifier(figures.called_shot, "called shot"))
    if shooter.dual_at == clock:
        modifiers.append(Modifier(DUAL, "dual action"))
    if isinstance(platform, Vehicle):
        modifiers += gunnery_modifiers(platform, shooter, figures)
    return modifiers


def _target_modifiers(
    shooter: Character, platform: Unit, target: Unit, carrier: Unit, figures: Figures
) -> list[Modifier]:
    modifiers = []
    if isinstance(target, Character) and target.prone:
        modifiers.append(Modifier(figures.prone, "target prone"))
    mine, theirs = _own_movement(shooter, platform, figures), movement_penalty(carrier, figures)
    if figures.speed_protects and isinstance(carrier, Vehicle):
        modifiers += [Modifier(mine, "shooter moved"), speed_modifier(carrier.mph, figures)]
    else:
        modifiers.append(
            Modifier(mine, "shooter moved") if mine < theirs else Modifier(theirs, "target moved")
        )
    if isinstance(carrier, Vehicle) and carrier.stunted and carrier.mph:
        modifiers.append(Modifier(figures.after_a_stunt, "stunt"))
    if isinstance(target, Vehicle):
        is_a_car = target.chassis.kind == "car"
        modifiers.append(
            Modifier(figures.target_car, "target is a car")
            if is_a_car
            else Modifier(figures.target_bike, "target is a bike")
        )
    return modifiers


def to_hit_scenery(
    shooter: Character,
    platform: Unit,
    weapon: Firearm,
    band: Band,
    seeing: Seeing,
    clock: int,
    figures: Figures,
) -> Roll:
    """The roll to hit something that cannot move, and that nobody stops to aim at."""
    return attribute_roll(shooter, "action", weapon.kind, figures).plus(
        *weapon_modifiers(weapon.grade, Trigger(), band, figures.full_auto_is_heavy),
        *_shooter_modifiers(shooter, platform, False, clock, figures),
        *seeing_modifiers(shooter, seeing, figures),
        Modifier(_own_movement(shooter, platform, figures), "shooter moved"),
        Modifier(figures.target_standing, "target stopped"),
    )


def _own_movement(shooter: Character, platform: Unit, figures: Figures) -> int:
    if figures.speed_protects and isinstance(platform, Vehicle) and shooter.mount is not None:
        return _at_speed(platform.mph, figures.mounted_at_speed)
    return movement_penalty(platform, figures)


def to_throw(thrower: Character, grenade: Grenade, seeing: Seeing, clock: int, figures: Figures) -> Roll:
    """The roll to throw at a spot, which neither moves nor hides, and cannot be aimed at."""
    return attribute_roll(thrower, "action", "throwing", figures).plus(
        Modifier(GRADE_VALUE[grenade.grade], f"{grenade.grade} weapon"),
        Modifier(-fast_draw(thrower), "Fast Draw"),
        *advantages(thrower, clock),
        *seeing_modifiers(thrower, seeing, figures),
        Modifier(movement_penalty(thrower, figures), "thrower moved"),
    )


def hits(face: int, roll: Roll, needed: int) -> bool:
    return face != FUMBLE_FACE and face + roll.bonus >= needed


def hitting_faces(die: int, bonus: int, needed: int) -> int:
    """How many of a die's faces hit."""
    return max(0, die + 1 - max(FUMBLE_FACE + 1, needed - bonus))


def hit_chance(roll: Roll, needed: int) -> Fraction:
    return Fraction(hitting_faces(roll.die, roll.bonus, needed), max(1, roll.die))


def fumble(face: int, mode: Mode, mounted: bool) -> Fumble:
    result = _FUMBLES.get(face, "miss")
    if mode == "full_auto" and result in ("miss", "jam"):
        return "jam" if result == "miss" else "miss"
    return "miss" if result == "drop" and mounted else result
