"""What it takes to break scenery, by its material's cover points."""

from game.board.terrain import Obstacle
from game.rules.catalogue import Firearm
from game.rules.chart import vehicle_factor
from game.rules.dice import parse_damage
from game.rules.figures import Figures
from game.rules.units import Vehicle

_POINTS_PER_SLOWING = 10
_POINTS_PER_RATING = 5


def can_break(obstacle: Obstacle, points: int, figures: Figures) -> bool:
    """Buildings and stone never do. What explodes or is named may be of any material."""
    if not figures.scenery_breaks or obstacle.roof or not obstacle.hits:
        return False
    return points <= figures.breaks_up_to or is_a_target(obstacle)


def is_a_target(obstacle: Obstacle) -> bool:
    """Whether any gun can harm it. It breaks whole, where other cover only has a gap made in it."""
    return bool(obstacle.blast or obstacle.name)


def is_heavy(weapon: Firearm) -> bool:
    """Whether it knocks down ordinary cover."""
    return weapon.grade == "heavy" or weapon.kind == "mounted"


def force_of(vehicle: Vehicle, mph: int, figures: Figures) -> int:
    """The most cover points that it goes through: its speed factor times its weight."""
    return vehicle_factor(mph) * max(1, vehicle.chassis.hits // figures.hits_per_weight)


def goes_through(force: int, obstacle: Obstacle, points: int, figures: Figures) -> bool:
    return can_break(obstacle, points, figures) and force >= points + obstacle.hits - 1


def mph_lost(points: int, figures: Figures) -> int:
    return figures.smash_mph * ((points + _POINTS_PER_SLOWING - 1) // _POINTS_PER_SLOWING)


def smash_rating(points: int) -> int:
    """The rating of the one blow that a vehicle takes for going through."""
    return points // _POINTS_PER_RATING


def blast_damage(dice: str, obstacle: Obstacle, points: int) -> int:
    """What a blast, or a heavy round on its way through, does to scenery. No die is rolled.

    It is the dice's mean less the cover points, which count twice for ordinary cover.
    """
    count, sides, bonus = parse_damage(dice)
    return max(0, count * (sides + 1) // 2 + bonus - (points if is_a_target(obstacle) else 2 * points))
