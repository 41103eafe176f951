"""What hazards and collisions are likely to cost, from the rule set's own rolls."""

from fractions import Fraction
from functools import lru_cache

from game.board.terrain import DEBRIS, OFF_ROAD, SAND
from game.bots.thinking import Thinking
from game.bots.tracks import Turn
from game.bots.worth import part
from game.engine.queries import Crash, State
from game.rules import collisions, control
from game.rules.catalogue import Facing
from game.rules.collisions import SP_PER_ARMOUR, Fate
from game.rules.control import Grip, Hazard
from game.rules.driving import steering_hazards
from game.rules.estimates import WHOLE
from game.rules.figures import Figures
from game.rules.units import Vehicle
from game.rules.vehicles import facing_toward, sp_at

# In thousandths of the vehicle. A skid is cheap only where there is room for it.
_LOSSES = {"recover": 40, "skid_and_recover": 150, "skid": 300, "spin": 500, "roll": WHOLE}
_THROWN = 800
_BOTCHED_BOOTLEGGER = 200
_D6 = range(1, 7)


def grip_of(state: State, vehicle: Vehicle) -> Grip:
    return control.grip_of(vehicle, state.driver_of(vehicle), state.figures)


def hazards_of(turn: Turn, ground: str, patches: tuple[str, ...], figures: Figures) -> tuple[Hazard, ...]:
    safe, is_turning = figures.safe_mph, bool(turn[0])
    hazards = steering_hazards(*turn, figures)
    if OFF_ROAD in ground:
        hazards.append(Hazard("off road", safe.off_road))
    if SAND in ground or "sand" in patches:
        hazards.append(Hazard("sand", safe.sand, is_turning))
    if DEBRIS in ground or "debris" in patches:
        hazards.append(Hazard("debris", safe.debris, True))
    if "mines" in patches:
        hazards.append(Hazard("mines", safe.mines, True))
    if "oil" in patches:
        hazards.append(Hazard("oil", safe.oil_straight if turn == (0, None) else safe.oil, is_turning))
    return control.in_turn(hazards)


@lru_cache(maxsize=8192)
def odds_of_trouble(grip: Grip, hazards: tuple[Hazard, ...], mph: int) -> tuple[int, int]:
    """In thousandths: the chance of braking in a panic, and the share of the vehicle that it may lose."""
    risk = control.risk_of(grip, hazards, mph, 0)
    return part(risk.panic, WHOLE), part(risk.lost, loss_of_control(grip, mph))


@lru_cache(maxsize=1024)
def loss_of_control(grip: Grip, mph: int) -> int:
    totals = control.control_loss_roll(grip, mph).totals
    return sum(_LOSSES[control.loss_of(total, grip.kind)] for total in totals) // len(totals)


def bootlegger_loss(grip: Grip, mph: int) -> int:
    results = [control.bootleg_of(total) for total in control.bootlegger_roll(grip, 0).totals]
    botched = len(results) - results.count("about_face")
    return (_BOTCHED_BOOTLEGGER * botched + loss_of_control(grip, mph) * results.count("lost")) // len(
        results
    )


def wall_cost(thinking: Thinking, vehicle: Vehicle) -> int:
    fate, _ = collisions.fates("obstacle", vehicle, None, thinking.state.figures)
    return _cost(thinking, vehicle, fate, "front")


def collision(thinking: Thinking, vehicle: Vehicle, other: Vehicle, meant: bool = False) -> tuple[int, int]:
    """The worth to the thinker of one vehicle driving into another, and the first one's speed after it.

    Both are as they would be at the moment of contact. `meant` makes it a declared sideswipe.
    """
    state, figures = thinking.state, thinking.state.figures
    kind = "sideswipe" if meant else collisions.kind_of(vehicle, other)
    if kind != "sideswipe":
        mine, theirs = collisions.fates(kind, vehicle, other, figures)
        theirs = theirs if kind == "head_on" else collisions.rammed(theirs, figures)
        own = facing_toward(vehicle, other.position, other.chassis)
        struck = facing_toward(other, vehicle.position, vehicle.chassis)
        return _worth(thinking, vehicle, mine, own) + _worth(thinking, other, theirs, struck), mine.mph
    chances = {1 if vehicle.kind == "car" else -1: Fraction(1)}
    if vehicle.kind == other.kind:
        chances = _sideswipe_chances(grip_of(state, vehicle), grip_of(state, other), meant)
    worth = mph = 0
    for sign, chance in chances.items():
        mine = collisions.sideswiped(vehicle, other, sign > 0, figures)
        theirs = collisions.rammed(collisions.sideswiped(other, vehicle, sign < 0, figures), figures)
        worth += part(
            chance, _worth(thinking, vehicle, mine, "side") + _worth(thinking, other, theirs, "side")
        )
        mph = mine.mph
    return worth, mph


def crash_worth(thinking: Thinking, crash: Crash) -> int:
    """For a collision that the engine has foreseen."""
    worth = 0
    for outcome in crash.outcomes.values():
        both = _worth(thinking, crash.vehicle, outcome.mine, crash.facings[0])
        if crash.other:
            both += _worth(thinking, crash.other, outcome.theirs, crash.facings[1])
        worth += part(outcome.chance, both)
    return worth


@lru_cache(maxsize=256)
def _sideswipe_chances(mine: Grip, theirs: Grip, meant: bool) -> dict[int, Fraction]:
    return collisions.sideswipe_chances(
        collisions.sideswipe_roll(mine, meant), collisions.sideswipe_roll(theirs, ramming=False)
    )


def _worth(thinking: Thinking, vehicle: Vehicle, fate: Fate, facing: Facing) -> int:
    state, me = thinking.state, thinking.unit
    if (vehicle.side != me.side and not state.is_foe(me, vehicle)) or not state.in_action(vehicle):
        return 0
    cost = _cost(thinking, vehicle, fate, facing)
    return -cost if vehicle.side == me.side else cost * thinking.weights.ramming // 100


def _cost(thinking: Thinking, vehicle: Vehicle, fate: Fate, facing: Facing) -> int:
    state = thinking.state
    beyond_armour = fate.rating - sp_at(vehicle, facing) // SP_PER_ARMOUR
    damage = fate.blows * state.figures.crash_scale * sum(max(0, face + beyond_armour) for face in _D6)
    share = WHOLE if fate.destroyed else WHOLE * damage // (len(_D6) * max(1, vehicle.hits))
    if fate.throws_rider:
        share += _THROWN
    if fate.loses_control and fate.mph:
        share += loss_of_control(grip_of(state, vehicle), fate.mph)
    elif fate.hazard:
        share += odds_of_trouble(grip_of(state, vehicle), (fate.hazard,), fate.mph)[1]
    if vehicle.mph and not fate.mph:
        share += thinking.weights.stalled
    condition = 100 - thinking.weights.condition * vehicle.damage // max(vehicle.damage, vehicle.chassis.hits)
    return min(WHOLE + thinking.weights.stalled, share) * thinking.prize(vehicle) * condition // 10_000
