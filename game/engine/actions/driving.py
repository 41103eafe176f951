"""A driver's move: steering, manoeuvres, a change of speed, and what may be declared with them."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, get_args

from msgspec.structs import replace

from game.board.geometry import DEGREES_PER_HEADING, MM, centimetres
from game.board.shapes import gap, is_within
from game.engine import events as e
from game.engine.actions.fighting import FightPlan, fight_rolls, opponent_of, square_up
from game.engine.combat.line_of_sight import look
from game.engine.commands import Drive, MoveOff
from game.engine.core.checks import find, legal, refuse, spend
from game.engine.core.plans import FixedPlan, Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare
from game.engine.core.state import State
from game.engine.road import hazards
from game.engine.road.crashes import foresee
from game.engine.road.out_of_control import swing_round
from game.engine.road.sweep import Contact
from game.engine.road.travel import Travel, travel
from game.engine.road.wrecking import critical, wreck_if_spent
from game.errors import IllegalCommandError
from game.rules import control, driving
from game.rules.actions import is_able, why_not_spend
from game.rules.chart import MOVE
from game.rules.collisions import is_alongside
from game.rules.control import Risk
from game.rules.driving import Manoeuvre
from game.rules.figures import Figures
from game.rules.rolls import Roll
from game.rules.units import Character, Vehicle
from game.rules.vehicles import performance

WayOfDriving = Literal["straight on", "gentle turn", "hard turn", "stunt", "ram"]

_MPH_SAMPLE = 10
_AT_A_TARGET: tuple[Manoeuvre, ...] = ("sideswipe", "strike")


_STUNTS: tuple[Manoeuvre, ...] = tuple(each for each in get_args(Manoeuvre) if each not in _AT_A_TARGET)


class DrivePlan(Plan, frozen=True):
    travel: Travel
    begun: tuple[e.Event, ...] = ()  # the driver's action, if it takes one
    manoeuvre: Manoeuvre | None = None
    new_mph: int | None = None  # declared by the driver
    mph_after: int = 0  # if nothing goes wrong
    bootlegger: Roll | None = None
    strike: FightPlan | None = None

    @property
    def move(self) -> e.Moved:
        return self.travel.moved(self.manoeuvre)

    @property
    def is_doomed(self) -> bool:
        return driving.is_too_fast_for(self.travel.vehicle, self.manoeuvre)

    @property
    def risk(self) -> Risk:
        if self.is_doomed and not self.travel.swept.leaves:
            return Risk(lost=Fraction(self.mph_after > 0))
        risk = self.travel.risk
        if self.bootlegger is None:
            return risk
        botched = Fraction(sum(control.bootleg_of(total) == "lost" for total in self.bootlegger.totals), 6)
        return Risk(risk.panic, risk.lost + (1 - risk.lost - risk.panic) * botched)

    @property
    def is_clear(self) -> bool:
        way = self.travel
        in_the_way = (
            way.swept.contact
            or way.crash
            or way.in_the_path
            or way.patches
            or way.zone_crossings
            or way.smashes
        )
        return not in_the_way and self.risk == Risk()

    def carry_out(self, referee: Referee) -> None:
        unit, told = self.travel.vehicle.id, len(referee.events)
        for event in self.begun:
            referee.emit(event)
        self.travel.run(referee, self.move)
        since = referee.events[told:]
        panicked = any(
            isinstance(each, e.SpeedChanged) and (each.unit, each.reason) == (unit, "panic") for each in since
        )
        if self.is_doomed:
            hazards.lose_control(referee, unit)
        vehicle = referee.state.vehicles[unit]
        if vehicle.out_of_control or not vehicle.mph:
            return
        if self.bootlegger and not panicked:
            self._turn_about(referee, vehicle, self.bootlegger)
            return
        self._settle_speed(
            referee, vehicle, undisturbed=not (panicked or self.travel.crash or self.travel.smashes)
        )
        if self.strike and not panicked:
            self._strike(referee, self.strike)

    def _settle_speed(self, referee: Referee, vehicle: Vehicle, undisturbed: bool) -> None:
        """A panic or a collision undoes a plan to speed up, but the brakes still do what they can."""
        state, wanted = referee.state, self.new_mph
        if vehicle.reversing:
            referee.emit(e.SpeedChanged(vehicle.id, 0, "reversed"))
            return
        held, driven = (
            driving.speed_held(vehicle, state.driver_of(vehicle) is not None, state.figures),
            state.driver_of(vehicle),
        )
        reach = driving.speed_range(vehicle, state.figures)
        wanted = None if wanted is None or not driven else min(reach[-1], max(reach[0], wanted))
        if wanted is not None and (wanted < held or (undisturbed and wanted > vehicle.mph == held)):
            referee.emit(e.SpeedChanged(vehicle.id, wanted, "driver"))
        elif held < vehicle.mph:
            referee.emit(e.SpeedChanged(vehicle.id, held, "coasting"))

    def _turn_about(self, referee: Referee, vehicle: Vehicle, roll: Roll) -> None:
        rolled = roll.throw(referee.dice)
        result = control.bootleg_of(rolled.total)
        referee.emit(e.BootleggerRolled(vehicle.id, rolled, result))
        if result == "lost":
            hazards.lose_control(referee, vehicle.id)
        else:
            swing_round(referee, vehicle, 180 if result == "about_face" else 90)
            referee.emit(e.SpeedChanged(vehicle.id, 0, "stunt"))
        if result != "about_face":
            critical(referee, vehicle.id, "floor", "wheels")
            wreck_if_spent(referee, vehicle.id)

    def _strike(self, referee: Referee, fight: FightPlan) -> None:
        state = referee.state
        rider, victim = state.characters[fight.attacker.id], state.characters[fight.defender.id]
        if is_able(rider, state.clock) and rider.aboard and victim.status == "active":
            attack, defence = fight_rolls(state, rider, victim)
            answers = fight.may_strike_back and is_able(victim, state.clock)
            replace(fight, attack=attack, defence=defence, may_strike_back=answers).attack_now(referee)


def plan_drive(state: State, command: Drive) -> DrivePlan:
    vehicle, figures, manoeuvre = state.vehicles[command.unit], state.figures, command.manoeuvre
    new_mph = None if command.mph == vehicle.mph else command.mph
    _check(state, vehicle, command, new_mph)
    dual = sum((new_mph is not None, manoeuvre in driving.DRIFTS, command.and_fire)) == 2
    way = travel(
        state,
        vehicle,
        driving.poses(vehicle, command.steer, manoeuvre),
        []
        if driving.is_too_fast_for(vehicle, manoeuvre)
        else driving.steering_hazards(command.steer, manoeuvre, figures),
        steady=new_mph is None and manoeuvre is None,
        dual=dual,
        dodging=manoeuvre == "dodge",
    )
    if manoeuvre == "sideswipe":
        way = _sideswiping(state, way, command.target)
    plan = DrivePlan(way, manoeuvre=manoeuvre, new_mph=new_mph, mph_after=_mph_after(state, way, new_mph))
    if manoeuvre == "strike":
        fight = _in_passing(state, way, command.target)
        return replace(plan, begun=(fight.acted,), strike=fight)
    if new_mph is not None or manoeuvre or abs(command.steer) > figures.steer_degrees:
        driver = state.character_of(vehicle)
        shot = [e.DualDeclared(driver.id)] if command.and_fire else []
        plan = replace(plan, begun=(spend(state, driver, "drive"), *shot))
    if manoeuvre == "bootlegger" and not (plan.is_doomed or way.swept.contact):
        bad = sum(patch.kind in ("oil", "mines") for patch in way.patches)
        bad += sum(hazard.name in ("sand", "debris") for hazard in way.hazards)
        plan = replace(
            plan, bootlegger=control.bootlegger_roll(hazards.grip(state, vehicle), bad), mph_after=0
        )
    return plan


def plan_move_off(state: State, command: MoveOff) -> FixedPlan:
    limit = driving.move_off_limit(state.vehicles[command.unit], command.reverse, state.figures)
    if not limit:
        refuse("the gearbox is broken, and there is no reverse")
    if not 0 < command.mph <= limit:
        refuse(f"a vehicle {'reverses' if command.reverse else 'moves off'} at 1 to {limit} mph")
    return FixedPlan((e.MovedOff(command.unit, command.mph, command.reverse),))


def speeds_offered(state: State, vehicle: Vehicle) -> list[int]:
    """A sample of the new speeds that the driver could declare."""
    if vehicle.reversing or why_not_spend(state.character_of(vehicle), "drive", state.clock):
        return []
    reach = driving.speed_range(vehicle, state.figures)
    round_numbers = reach[-reach[0] % _MPH_SAMPLE :: _MPH_SAMPLE]
    return sorted({reach[0], reach[-1], *round_numbers} - {vehicle.mph})


def drives_of(state: State, vehicle: Vehicle, way: WayOfDriving) -> list[Drive]:
    """A sample of one way of driving: every free angle at some speeds, every sharp turn and manoeuvre."""
    me, figures = vehicle.id, state.figures
    may_act = not why_not_spend(state.character_of(vehicle), "drive", state.clock)
    if way == "ram":
        return list(legal(state, plan_drive, _at_targets(state, vehicle))) if may_act else []
    if way == "stunt":
        return [
            Drive(me, manoeuvre=each) for each in _STUNTS if may_act and not _why_not(vehicle, each, figures)
        ]
    speeds = speeds_offered(state, vehicle)
    if way == "straight on":
        duals = [Drive(me, mph=mph, and_fire=True) for mph in speeds[:1] + speeds[-1:]]
        return [*(Drive(me, 0, mph) for mph in (None, *speeds)), *legal(state, _check_alone, duals)]
    drives = []
    for steer in driving.steering_angles(vehicle, figures):
        if not steer or (abs(steer) == DEGREES_PER_HEADING) != (way == "gentle turn"):
            continue
        if abs(steer) <= figures.steer_degrees:
            drives += [Drive(me, steer, mph) for mph in (None, *speeds)]
        elif may_act:
            drives.append(Drive(me, steer))
    return drives


def _drives(state: State, vehicle: Vehicle) -> Iterator[Drive]:
    for way in get_args(WayOfDriving):
        yield from drives_of(state, vehicle, way)


def _at_targets(state: State, vehicle: Vehicle) -> Iterator[Drive]:
    """The sideswipes and strikes that are near enough to be worth planning."""
    ahead = vehicle.base_at(*driving.poses(vehicle)[-1])
    for unit in state.rivals_of(vehicle, 2 * MOVE):
        if isinstance(unit, Vehicle) and is_within(ahead, unit.base, driving.LANE):
            yield Drive(vehicle.id, manoeuvre="sideswipe", target=unit.id)
        if vehicle.kind == "bike" and unit.kind != "car":
            yield Drive(vehicle.id, manoeuvre="strike", target=unit.id)


def _move_offs(state: State, vehicle: Vehicle) -> Iterator[MoveOff]:
    for reverse in (False, True):
        if limit := driving.move_off_limit(vehicle, reverse, state.figures):
            yield MoveOff(vehicle.id, limit, reverse)


def _check_alone(state: State, command: Drive) -> None:
    _check(state, state.vehicles[command.unit], command, command.mph)


def _check(state: State, vehicle: Vehicle, command: Drive, new_mph: int | None) -> None:
    """All that can be refused before the move is measured."""
    figures, manoeuvre = state.figures, command.manoeuvre
    angles, is_sharp = driving.steering_angles(vehicle, figures), abs(command.steer) > figures.steer_degrees
    if command.steer not in angles:
        refuse(f"{vehicle.name} steers in steps of 15 degrees, up to {angles[-1]} either way")
    if (command.target is None) == (manoeuvre in _AT_A_TARGET):
        refuse("a sideswipe or a strike needs a target, and nothing else takes one")
    parts = sum((new_mph is not None, bool(manoeuvre), is_sharp, command.and_fire))
    if not parts:
        return
    driver = state.character_of(vehicle)
    refuse(why_not_spend(driver, "drive", state.clock))
    if manoeuvre and command.steer:
        refuse("a manoeuvre is made on a straight move")
    pairs = not is_sharp and manoeuvre in (None, *driving.DRIFTS)
    if parts > (2 if pairs else 1):
        refuse("a dual action is any two of a change of speed, a drift and a shot; nothing else combines")
    if command.and_fire and parts == 1:
        refuse("a driver who only steers is free to fire anyway")
    if command.and_fire:
        refuse(why_not_spend(driver, "fire", state.clock))
    if new_mph is not None and new_mph not in (reach := driving.speed_range(vehicle, figures)):
        refuse(f"from {vehicle.mph} mph, {vehicle.name} can reach {reach[0]} to {reach[-1]} mph")
    refuse(_why_not(vehicle, manoeuvre, figures))


def _why_not(vehicle: Vehicle, manoeuvre: Manoeuvre | None, figures: Figures) -> str | None:
    if manoeuvre in ("dodge", "strike") and vehicle.kind != "bike":
        return f"only a rider can {manoeuvre}"
    if manoeuvre == "bootlegger" and (vehicle.kind != "car" or vehicle.mph < driving.BOOTLEGGER_MPH[0]):
        return f"a bootlegger takes a car at {driving.BOOTLEGGER_MPH[0]} mph or more"
    if manoeuvre in driving.U_TURNS and performance(vehicle, figures).steering <= figures.steer_degrees:
        return f"{vehicle.name}'s steering is too damaged for a U-turn"
    return None


def _mph_after(state: State, way: Travel, new_mph: int | None) -> int:
    vehicle = way.vehicle
    if way.swept.leaves or vehicle.reversing:
        return 0
    if way.crash:
        return next(iter(way.crash.outcomes.values())).mine.mph
    held = driving.speed_held(vehicle, state.driver_of(vehicle) is not None, state.figures)
    if way.smashes:  # like a collision, it undoes a plan to speed up
        return min(held, way.smashes[-1].mph_after, held if new_mph is None else new_mph)
    if new_mph is None:
        return held
    return new_mph if held == vehicle.mph else min(held, new_mph)


def _sideswiping(state: State, way: Travel, key: str | None) -> Travel:
    other, here = find(state, key or ""), way.swept.arrived(way.vehicle)
    if not isinstance(other, Vehicle) or other.side == here.side or not state.in_action(other):
        raise IllegalCommandError(f"{other.name} is not an enemy vehicle in action")
    if (here.kind, other.kind) == ("bike", "car"):
        refuse("a bike cannot ram a car")
    alongside = is_alongside(here, other) and gap(here.base, other.base) <= driving.LANE
    if way.swept.contact or not alongside or not look(state, here, other):
        refuse(f"a straight move does not end alongside {other.name}, within a lane of it")
    return replace(way, crash=foresee(state, here, Contact(vehicle=other), ramming=True))


def _in_passing(state: State, way: Travel, key: str | None) -> FightPlan:
    rider = state.character_of(way.vehicle)
    victim: Character = opponent_of(state, rider, key or "")
    base, reach = state.unit_of(victim).base, state.figures.reach_mm * MM
    if min(gap(ground, base) for ground in way.swept.ground) > reach or not look(state, way.vehicle, victim):
        refuse(f"the move does not pass within {centimetres(reach)} of {victim.name}")
    return square_up(state, rider, victim)


declare(
    Spec(Drive, plan_drive, _drives, answers=("drive",)),
    Spec(MoveOff, plan_move_off, _move_offs, answers=("move_off",)),
)
