"""One stretch of a vehicle's travel, driven or not: whom and what it meets, and the risk to its control."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from game.board.geometry import distance
from game.engine import events as e
from game.engine.combat.flushing import turn_over
from game.engine.combat.hits import resolve_hit
from game.engine.combat.wounds import free_spot, roll_location, strike
from game.engine.combat.zones import ZoneCrossing, cross_zones, zone_crossings
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.goals.objectives import judge
from game.engine.goals.victory import sudden_end
from game.engine.road import hazards
from game.engine.road.crashes import Crash, foresee
from game.engine.road.smashing import Smash, suffer, sweep_through
from game.engine.road.sweep import Sweep
from game.engine.road.wrecking import critical, throw_off, wreck_if_spent
from game.rules import control, driving
from game.rules.actions import is_able
from game.rules.armour import armour_class
from game.rules.characters import attribute_roll
from game.rules.chart import MOVE, vehicle_factor
from game.rules.control import Grip, Hazard, Risk
from game.rules.criticals import CRITICAL_FACE
from game.rules.damage import Hit
from game.rules.driving import Manoeuvre, Pose
from game.rules.fixtures import Patch
from game.rules.rolls import Modifier, Roll
from game.rules.units import Character, Vehicle


class InThePath(Struct, frozen=True):
    pedestrian: Character
    dive: Roll | None  # the stunned cannot
    needed: int


class Travel(Struct, frozen=True):
    vehicle: Vehicle
    swept: Sweep
    crash: Crash | None
    in_the_path: tuple[InThePath, ...]
    patches: tuple[Patch, ...]
    zone_crossings: tuple[ZoneCrossing, ...]
    grip: Grip
    hazards: tuple[Hazard, ...] = ()
    smashes: tuple[Smash, ...] = ()

    @property
    def safe_mph(self) -> int | None:
        return min((hazard.safe_mph for hazard in self.hazards), default=None)

    @property
    def risk(self) -> Risk:
        """The risk from the hazard rolls of the move and its collision. A critical may call for more."""
        vehicle = self.vehicle
        if self.crash is None:
            return control.risk_of(self.grip, control.in_turn(self.hazards), vehicle.mph, vehicle.braked)
        panic = lost = Fraction(0)
        for each in self.crash.outcomes.values():
            faced = control.in_turn([*self.hazards, *filter(None, [each.mine.hazard])])
            risk = control.risk_of(self.grip, faced, each.mine.mph, vehicle.braked)
            risk = Risk(lost=Fraction(1)) if each.mine.loses_control and each.mine.mph else risk
            panic, lost = panic + each.chance * risk.panic, lost + each.chance * risk.lost
        return Risk(panic, lost)

    def moved(self, manoeuvre: Manoeuvre | None = None) -> e.Moved:
        """The move's event. Its distance is that gone ahead: pivots and changes of lane add nothing."""
        poses = self.swept.poses
        straight = sum(distance(a, b) for (a, was), (b, now) in pairwise(poses) if was == now)
        length = MOVE if self.swept.contact is None else min(MOVE, straight)
        return e.Moved(
            self.vehicle.id, tuple(position for position, _ in poses), poses[-1][1], length, manoeuvre
        )

    def run(self, referee: Referee, arrival: e.Event) -> None:
        """Travel it. `arrival` is the event that puts the vehicle at the end of the stretch."""
        unit = self.vehicle.id
        for smash in self.smashes:
            referee.emit(smash.event)
        for each in self.in_the_path:
            self._bear_down(referee, each.pedestrian)
        referee.emit(arrival)
        if self.swept.leaves:
            judge(referee)  # an objective may lie along the edge
            if not (sudden_end(referee.state) or referee.state.vehicles[unit].gone):
                referee.emit(e.LeftTheTable(unit))
            return
        outcome = self.crash.begin(referee) if self.crash else None
        from_the_crash = [outcome.mine.hazard] if outcome and outcome.mine.hazard else []
        hazards.face(referee, unit, [*self.hazards, *from_the_crash], self.grip)
        if self.crash and outcome:
            self.crash.end(referee, outcome)
        suffer(referee, unit, self.smashes)
        for patch in self.patches:
            if not referee.state.vehicles[unit].wrecked:
                self._cross(referee, patch)
        cross_zones(referee, unit, self.zone_crossings)

    def _bear_down(self, referee: Referee, met: Character) -> None:
        pedestrian = turn_over(referee, met)
        if not isinstance(pedestrian, Character):
            return
        each = _in_the_path(referee.state, self.vehicle, pedestrian)
        clear = each.dive is not None and referee.test(pedestrian.id, "dive", each.dive, each.needed)
        spot = free_spot(referee.state, pedestrian, pedestrian.position, self.swept.ground)
        referee.emit(e.Dived(pedestrian.id, spot))
        if not clear:
            faces = referee.dice.roll_many(vehicle_factor(self.vehicle.mph), 6)
            armour = Modifier(-armour_class(pedestrian), "armour")
            strike(referee, pedestrian.id, "run_down", roll_location(referee), faces, armour)

    def _cross(self, referee: Referee, patch: Patch) -> None:
        state, unit = referee.state, self.vehicle.id
        vehicle, figures = state.vehicles[unit], state.figures
        if patch.kind == "mines":
            referee.emit(e.PatchCleared(patch))
            resolve_hit(referee, Hit(vehicle, figures.mine, facing="floor", mounted=True), "mine")
        elif patch.kind == "spikes" and self.vehicle.mph > figures.safe_mph.spikes:
            roll = referee.dice.roll(6)
            referee.emit(e.SpikesCrossed(unit, roll))
            if roll == CRITICAL_FACE:
                critical(referee, unit, "floor", "wheels")
                wreck_if_spent(referee, unit)
        elif patch.kind == "wire" and vehicle.kind == "car":
            referee.emit(e.PatchCleared(patch))
        elif patch.kind == "wire":
            rider = state.driver_of(vehicle)
            duck = attribute_roll(rider, "action", "driving", figures) if rider else None
            if not (rider and duck and referee.test(rider.id, "wire", duck, figures.wire_needs)):
                throw_off(referee, self.vehicle, vehicle.crew)


def travel(
    state: State,
    vehicle: Vehicle,
    poses: list[Pose],
    declared: Sequence[Hazard] = (),
    *,
    steady: bool = True,
    dual: bool = False,
    dodging: bool = False,
) -> Travel:
    state, swept, smashes = sweep_through(state, vehicle, poses)
    crash = (
        foresee(state, swept.arrived(vehicle), swept.contact) if swept.contact and not swept.leaves else None
    )
    in_the_path = tuple(
        _in_the_path(state, vehicle, one)
        for one in state.pedestrians_in(swept.bounds)
        if swept.covers(one.base)
    )
    patches = hazards.patches_met(state, vehicle, swept)
    if dodging:
        patches = tuple(patch for patch in patches if patch.kind not in ("oil", "spikes", "mines"))
    turning = any(heading != vehicle.heading for _, heading in poses)
    faced = [*declared, *hazards.ground_hazards(state, swept, patches, steady, turning)]
    return Travel(
        vehicle,
        swept,
        crash,
        in_the_path,
        patches,
        zone_crossings(state, vehicle, [position for position, _ in swept.poses]),
        hazards.grip(state, vehicle, sum(patch.kind == "oil" for patch in patches), dual),
        () if swept.leaves else tuple(faced),
        smashes,
    )


def _in_the_path(state: State, vehicle: Vehicle, pedestrian: Character) -> InThePath:
    dive = attribute_roll(pedestrian, "action", "dodge", state.figures)
    needed = driving.dive_needed(vehicle, state.figures)
    return InThePath(pedestrian, dive if is_able(pedestrian, state.clock) else None, needed)
