"""Keeping control: the hazard roll, and what comes of failing it. These rolls are best when low."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.rules.characters import skill
from game.rules.chart import vehicle_factor
from game.rules.figures import Figures
from game.rules.rolls import Modifier, Roll
from game.rules.units import Character, Kind, Vehicle
from game.rules.vehicles import performance
from game.rules.wounds import wound_penalty

Outcome = Literal["safe", "panic", "lost"]
Loss = Literal["recover", "skid_and_recover", "skid", "spin", "roll"]
Bootleg = Literal["about_face", "slide", "lost"]

DUAL = -1
MPH_PER_POINT_OVER = 10
PANIC_MPH_A_POINT = 5
LOSES_CONTROL = 5
BIKE_UPSET = -3  # on a bike's handling
MOST_OIL = 2
HELPLESS = 2
SKID_MPH, SIDE_SKID_MPH = 5, 10
BIKE_SURVIVES_TO = 80
# Of the reasons for a change of speed: those that use up the brakes, and those that cost the driver's action.
BRAKING = ("driver", "panic")
COSTS_THE_ACTION = ("panic",)
_SPINS = {2: 45, 3: 45, 4: 90, 5: 90, 6: 135, 7: 135, 8: 180, 9: 225, 10: 270, 11: 315}
_TUMBLES = (-4, -2, 0, 2, 3, 4)


class Hazard(Struct, frozen=True):
    name: str
    safe_mph: int
    upsets_bikes: bool = False
    panics: bool = True  # one that is shunted cannot brake


class Grip(Struct, frozen=True, cache_hash=True):
    """All that a roll for control reads off a vehicle and its driver."""

    kind: Kind
    handling: int
    skill: int  # 0 with nobody at the wheel
    braking: int
    penalties: tuple[Modifier, ...] = ()

    def optimum(self, upset: bool = False) -> Modifier:
        handling = max(0, self.handling + BIKE_UPSET) if upset and self.kind == "bike" else self.handling
        return (
            Modifier(-handling, "handling") if handling > self.skill else Modifier(-self.skill, "drive skill")
        )

    def adverse(self) -> Modifier:
        if self.handling < self.skill:
            return Modifier(-self.handling, "handling")
        return Modifier(-self.skill, "drive skill")


class Risk(Struct, frozen=True):
    panic: Fraction = Fraction(0)  # and no worse
    lost: Fraction = Fraction(0)


def grip_of(
    vehicle: Vehicle, driver: Character | None, figures: Figures, oil: int = 0, dual: bool = False
) -> Grip:
    """A vehicle's grip. `driver` is None unless able to drive."""
    able, wound = performance(vehicle, figures), wound_penalty(driver, figures) if driver else Modifier(0, "")
    return Grip(
        vehicle.kind,
        max(0, able.handling - min(MOST_OIL, oil)),
        figures.drive_skill + skill(driver, "driving") if driver else 0,
        able.braking,
        (replace(wound, value=-wound.value), Modifier(-DUAL if dual else 0, "dual action")),
    )


def in_turn(hazards: Sequence[Hazard]) -> tuple[Hazard, ...]:
    """Hazards in the order of their rolls: the highest safe speed first, and oil last."""
    return tuple(sorted(hazards, key=lambda hazard: (hazard.name == "oil", -hazard.safe_mph)))


def hazard_roll(grip: Grip, hazard: Hazard, mph: int) -> Roll:
    over = Modifier(-(-(mph - hazard.safe_mph) // MPH_PER_POINT_OVER), f"{mph - hazard.safe_mph} mph over")
    return Roll(6).plus(over, grip.optimum(hazard.upsets_bikes), *grip.penalties)


def outcome_of(total: int, grip: Grip, hazard: Hazard, braked: int) -> Outcome:
    """What a hazard roll comes to. `braked` is the mph already shed in this phase."""
    if total >= LOSES_CONTROL:
        return "lost"
    if total <= 0 or not hazard.panics:
        return "safe"
    return "lost" if braked + total * PANIC_MPH_A_POINT > grip.braking else "panic"


@lru_cache(maxsize=4096)
def risk_of(grip: Grip, hazards: tuple[Hazard, ...], mph: int, braked: int) -> Risk:
    """The risk over every way that the rolls can fall. `hazards` are in the order of their rolls."""
    panic, lost = _ways_to_fail(grip, hazards, mph, braked, panicked=False)
    return Risk(Fraction(panic, 6 ** len(hazards)), Fraction(lost, 6 ** len(hazards)))


def _ways_to_fail(
    grip: Grip, hazards: tuple[Hazard, ...], mph: int, braked: int, panicked: bool
) -> tuple[int, int]:
    """Of the ways that a d6 for each hazard can fall: how many end in a panic, and how many in a loss."""
    if not hazards:
        return int(panicked), 0
    hazard, later = hazards[0], hazards[1:]
    if mph <= hazard.safe_mph:
        panic, lost = _ways_to_fail(grip, later, mph, braked, panicked)
        return 6 * panic, 6 * lost
    panic = lost = 0
    for total in hazard_roll(grip, hazard, mph).totals:
        outcome = outcome_of(total, grip, hazard, braked)
        shed = total * PANIC_MPH_A_POINT if outcome == "panic" else 0
        after = 0, 6 ** len(later)
        if outcome != "lost":
            after = _ways_to_fail(grip, later, mph - shed, braked + shed, panicked or bool(shed))
        panic, lost = panic + after[0], lost + after[1]
    return panic, lost


def control_loss_roll(grip: Grip, mph: int) -> Roll:
    helpless = Modifier(
        0 if grip.handling and grip.skill else HELPLESS, "no handling" if grip.skill else "no driver"
    )
    return Roll(6).plus(
        Modifier(vehicle_factor(mph), "speed factor"), grip.adverse(), helpless, *grip.penalties
    )


def loss_of(total: int, kind: Kind) -> Loss:
    if total >= (6 if kind == "bike" else 8):
        return "roll"
    if total >= 6:
        return "spin"
    if total >= 4:
        return "skid"
    return "skid_and_recover" if total >= 2 else "recover"


def spin_of(total: int, figures: Figures) -> tuple[int, int]:
    """The degrees turned and the mph lost, for a d6 plus the speed factor."""
    degrees, (short, half_turn, long) = _SPINS.get(total, 360), figures.spin_mph
    if degrees == 180:
        return degrees, half_turn
    return degrees, short if degrees < 180 else long


def bootlegger_roll(grip: Grip, bad_ground: int) -> Roll:
    return Roll(6).plus(grip.adverse(), Modifier(bad_ground, "bad ground"), *grip.penalties)


def bootleg_of(total: int) -> Bootleg:
    if total <= 1:
        return "about_face"
    return "slide" if total <= 3 else "lost"


def tumble_terms(face: int, mph: int, belted: bool, figures: Figures) -> list[Modifier]:
    """What is added to a d6 for one who is thrown from a vehicle, or rolled over in one."""
    speed = _TUMBLES[min(len(_TUMBLES), max(1, vehicle_factor(mph))) - 1]
    belt = figures.belted_in if belted else 0
    scaled = (figures.tumble_scale - 1) * max(0, face + speed + belt)
    return [
        Modifier(speed, "speed"),
        Modifier(belt, "belted in"),
        Modifier(scaled, f"to make it x{figures.tumble_scale}"),
    ]
