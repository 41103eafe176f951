"""What a click on the table is made with: a way of firing, a grenade, or a Rocker's voice."""

from dataclasses import dataclass, field
from typing import Literal

from game.engine.queries import State, is_breakable
from game.rules.automatic import BURST_ROUNDS, most_rounds
from game.rules.breaking import is_heavy
from game.rules.catalogue import Firearm
from game.rules.units import Character


@dataclass(frozen=True)
class AttackMode:
    kind: Literal[
        "engage", "charge", "single", "burst", "full_auto", "suppress", "called", "throw", "steer", "scenery"
    ]
    label: str = field(compare=False)  # a mode is the same however it is worded
    help: str = field(compare=False)
    grenade: str = ""

    @property
    def at_the_ground(self) -> bool:
        return self.kind in ("suppress", "throw", "steer", "scenery")


SINGLE = AttackMode("single", "Single", "Click an enemy to attack it; right-click to aim.")
ENGAGE = AttackMode("engage", "Engage", "Click an enemy to keep at it. Shift-click for one shot.")
ONE_SHOT = AttackMode("single", "One shot", "Click an enemy to attack it once; right-click to aim.")
ONE_BLOW = AttackMode("single", "One blow", "Click an enemy within reach to attack it once.")
CHARGE = AttackMode("charge", "Charge", "Click an enemy to run at it and fight, however far it is.")
_CALLED = AttackMode(
    "called", "Called", "Pick a location, then click an enemy; on a vehicle, it picks out the crew."
)
_AUTOMATIC = (
    AttackMode("burst", "Burst", "Click an enemy for three rounds; right-click to aim."),
    AttackMode(
        "full_auto", "Full auto", "Click an enemy. To share the rounds, right-click the others first."
    ),
    AttackMode("suppress", "Suppress", "Click the middle of the zone."),
)
SCENERY = AttackMode("scenery", "Scenery", "Click a barrel, an empty vehicle or, with a heavy gun, a wall.")
_STEER = AttackMode("steer", "Steer crowd", "Click where the bystanders should go.")


def modes_of(state: State, character: Character) -> list[AttackMode]:
    gun, modes = state.gun_of(character), [SINGLE]
    if gun and gun.weapon.automatic and most_rounds(gun) >= BURST_ROUNDS:
        modes += _AUTOMATIC
    if gun and not gun.weapon.blast_m:
        modes.append(_CALLED)
    for key in dict.fromkeys(() if character.aboard else character.grenades):
        name = state.scenario.catalogue.grenades[key].name
        count = character.grenades.count(key)
        label = f"{name} \N{MULTIPLICATION SIGN}{count}" if count > 1 else name
        modes.append(AttackMode("throw", label, "Click where it should land.", key))
    if character.sheet.profile.role == "rocker":
        modes.append(_STEER)
    if gun and _could_break_something(state, gun.weapon):
        modes.append(SCENERY)
    return modes


def _could_break_something(state: State, weapon: Firearm) -> bool:
    if not state.figures.scenery_breaks:
        return False
    if state.terrain.targets or any(map(state.is_abandoned, state.vehicles.values())):
        return True
    return is_heavy(weapon) and any(is_breakable(state, each) for each in state.terrain.obstacles)
