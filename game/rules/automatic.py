"""Bursts, full auto and suppression."""

from collections.abc import Sequence
from itertools import combinations

from game.board.geometry import CM, DEGREES_PER_HEADING, Point, from_metres, heading_toward, within_angle
from game.board.shapes import Shape, box
from game.rules.figures import Figures
from game.rules.units import Gun

BURST_ROUNDS = 3
BURST_BONUS = 3
ROUNDS_PER_STEP = 10  # of full auto, for each +1 or -1


def burst_hits(d6: int) -> int:
    return (d6 + 1) // 2


def most_rounds(gun: Gun) -> int:
    return min(gun.weapon.rof, gun.rounds)


def full_auto_hits(margin: int, rounds: int, figures: Figures) -> int:
    return max(1, min(rounds, margin // figures.margin_per_hit))


def within_spread(muzzle: Point, targets: Sequence[Point], figures: Figures) -> bool:
    steps = figures.spread_degrees // DEGREES_PER_HEADING
    return all(within_angle(muzzle, a, b, steps) for a, b in combinations(targets, 2))


def suppressed_ground(muzzle: Point, centre: Point, width_m: int, figures: Figures) -> Shape:
    """It lies across the line of fire."""
    return box(centre, heading_toward(muzzle, centre), figures.zone_depth_cm * CM, from_metres(width_m))


def suppression_save(rounds: int, width_m: int) -> int:
    """A whole total reaches 7.5 only by reaching 8."""
    return -(-rounds // width_m)
