"""What a critical hit does to each part of a vehicle."""

from typing import Literal

from game.rules.figures import Part
from game.rules.units import FaultName

Result = Literal[FaultName, "gun_jammed", "engine_blown", "tank_blown"]

CRITICAL_FACE = 6
EXPLODES_ON = 1
GUARD_SAVES_ON = 4
# The crew are characters, and take wounds instead.
RESULTS: dict[Part, tuple[Result, ...]] = {
    "engine": ("faltering", "weak_engine", "no_brakes", "no_power", "dead_engine", "engine_blown"),
    "wheels": ("weak_brakes", "steering", "axle", "split_tyre", "burst_tyre", "burst_tyre"),
    "body": ("gearbox", "no_turret", "leak", "weak_brakes", "gun_lost", "screen"),
    "weapon": ("gun_askew", "gun_askew", "gun_jammed", "gun_lost", "gun_lost", "gun_lost"),
    "fuel": ("leak", "leak", "leak", "tank_blown", "tank_blown", "tank_blown"),
}
BLOWS_UP: dict[Result, int] = {"engine_blown": 2, "tank_blown": 8}  # as high explosive of this rating
OF_A_GUN: tuple[Result, ...] = ("gun_askew", "gun_jammed", "gun_lost")
MAY_STALL: tuple[FaultName, ...] = ("faltering", "leak")
HEAVY_RATING = 5
_DICE_AT_NO_RATING = 4


def dice_of(rating: int) -> str:
    return f"{_DICE_AT_NO_RATING + rating}d6"


def rating_of(dice: int) -> int:
    return dice - _DICE_AT_NO_RATING
