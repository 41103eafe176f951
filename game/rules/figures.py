"""A rule set's figures and switches. The catalogue's figures.toml explains each.

A record carries its own. One that is older than a figure takes the default given here, so every default is
the rule of release 1.0, and none may ever change.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.board.geometry import CM
from game.rules.dice import DAMAGE_PATTERN

Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(gt=0, le=10_000)]
Bonus = Annotated[int, Meta(ge=-10_000, le=10_000)]
Damage = Annotated[str, Meta(pattern=DAMAGE_PATTERN)]
Part = Literal["body", "wheels", "weapon", "engine", "fuel", "crew"]
_OnAD6 = tuple[Part, Part, Part, Part, Part, Part]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt field is an error, never ignored."""


class Pace(Entry, frozen=True):
    over_mph: Count
    modifier: Bonus


class SafeSpeeds(Entry, frozen=True):
    """In mph."""

    turns: tuple[Count, Count, Count, Count, Count, Count] = (70, 50, 30, 20, 15, 10)  # by 15 degrees
    drift: Count = 80
    swerve: Count = 40
    dodge: Count = 40
    u_turn: Count = 10
    off_road: Count = 60
    sand: Count = 30
    debris: Count = 10
    smoke: Count = 60
    oil_straight: Count = 60
    oil: Count = 30
    spikes: Count = 20
    mines: Count = 50
    shunt: Count = 40
    sideswipe: Count = 40
    opposed_sideswipe: Count = 20
    side_impact: Count = 20
    explosion: Count = 50
    heavy_explosion: Count = 30
    driver_hurt: Count = 40
    driver_injured: Count = 20
    screen: Count = 30
    burst_tyre: Count = 20


class PartsHit(Entry, frozen=True):
    """Where a critical falls, by the facing that was struck."""

    front: _OnAD6 = ("body", "body", "wheels", "weapon", "engine", "crew")
    side: _OnAD6 = ("body", "fuel", "wheels", "weapon", "engine", "crew")
    rear: _OnAD6 = ("body", "fuel", "wheels", "weapon", "fuel", "crew")
    roof: _OnAD6 = ("body", "body", "weapon", "weapon", "engine", "crew")
    floor: _OnAD6 = ("body", "fuel", "wheels", "wheels", "wheels", "engine")


class Figures(Entry, frozen=True):
    pedestrian_mm: Positive
    touching_mm: Positive
    reach_mm: Positive
    walk_cm: Annotated[int, Meta(gt=0, le=24)]
    running_cm: Annotated[int, Meta(ge=0, le=6)]
    crawl_cm: Annotated[int, Meta(gt=0, le=8)]
    encumbrance_cm: Count
    metres_per_cm: Positive
    unaimed: Bonus
    behind_cover: Bonus
    dim_light: Bonus
    moved_on_foot: Bonus
    moved_at_speed: Annotated[tuple[Pace, ...], Meta(max_length=400)]
    target_bike: Bonus
    target_car: Bonus
    stray_mm: Count
    arc_degrees: Literal[15, 30, 45, 60, 75]
    critical_wound: Bonus
    stun_damage: Positive
    steer_degrees: Literal[15, 30, 45, 60, 75, 90]
    coasting_mph: Positive
    crash_scale: Count
    dive_base: Count
    prone: Bonus = -1
    rise_cm: Count = 2
    blind: Bonus = -3
    called_shot: Bonus = -3
    spread_degrees: Literal[15, 30, 45, 60, 75, 90] = 30
    margin_per_hit: Positive = 2
    zone_width_m: Positive = 4
    zone_depth_cm: Positive = 8
    zone_phases: Positive = 6
    brink_mm: Positive = 40
    ladder_cm: Annotated[int, Meta(ge=0, le=8)] = 4
    stairs_cm: Annotated[int, Meta(ge=0, le=8)] = 2
    lock_hits: Positive = 5
    ability_cm: Positive = 24
    ability_needs: Positive = 7
    marker_die: Literal[6, 8, 10] = 8
    panic_cm: Count = 30
    scatter_cm: Positive = 4
    round_phases: Literal[1, 2, 3, 6] = 3
    scrape_degrees: Literal[0, 15, 30, 45] = 30
    drive_skill: Count = 2
    window_degrees: Literal[15, 30, 45, 60, 75] = 45
    dead_engine_mph: Positive = 10
    spin_mph: tuple[Positive, Positive, Positive] = (20, 30, 40)
    stalls_on: Annotated[int, Meta(ge=0, le=6)] = 1
    damaged_steering: Literal[0, 15, 30, 45] = 15
    damaged_handling: Bonus = -1
    shattered_screen: Bonus = -1
    tumble_scale: Count = 2
    belted_in: Bonus = -3
    crash_injury: Damage = "2d6"
    fireball: Damage = "3d6"
    fireball_m: Positive = 5
    mine: Damage = "7d6"
    patch_cm: Positive = 4
    wire_needs: Positive = 7
    ranges_at_move_scale: bool = False
    full_auto_is_heavy: bool = False
    suppression_counts_as_mounted: bool = False
    speed_protects: bool = False
    per_speed_factor: Bonus = -1
    most_for_speed: Bonus = -5
    target_standing: Bonus = 2
    mounted_at_speed: Annotated[tuple[Pace, ...], Meta(max_length=400)] = (Pace(80, -1),)
    after_a_stunt: Bonus = 0
    ram_bonus: Count = 0
    bikes_ram_lightly: bool = False
    blades_roll_damage: bool = False
    blades_hold_off_shots: bool = False
    scenery_breaks: bool = False
    breaks_up_to: Count = 20
    hits_per_weight: Positive = 18
    smash_mph: Count = 10
    orders_stand: bool = False
    fair_chance_pct: Annotated[int, Meta(ge=0, le=100)] = 0
    notice_cm: Positive | None = None
    may_concede: bool = False
    tells_lost_objectives: bool = False
    reflexes_break_ties: bool = False
    ties_settled_as_round_begins: bool = False
    safe_mph: SafeSpeeds = SafeSpeeds()
    parts_hit: PartsHit = PartsHit()


def notice_reach(figures: Figures) -> int:
    """How far off an order takes note of things. With no figure for it, that is further than any table."""
    return (figures.notice_cm or 10_000) * CM
