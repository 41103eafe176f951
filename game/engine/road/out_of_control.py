"""A vehicle that is out of control rolls before each move: it recovers, skids, spins or rolls over."""

from msgspec.structs import replace

from game.board.geometry import DEGREES_PER_HEADING, offset
from game.engine import events as e
from game.engine.core.referee import Referee
from game.engine.road import hazards
from game.engine.road.sweep import sweep
from game.engine.road.travel import travel
from game.engine.road.wrecking import batter, throw_off, tumble, wreck
from game.rules import control, driving
from game.rules.chart import vehicle_factor
from game.rules.control import Loss
from game.rules.rolls import Modifier, Roll, Rolled
from game.rules.units import Vehicle

_BIKE_ROLLS_LIGHTER = 2


def fight_for_control(referee: Referee, vehicle: Vehicle) -> Loss:
    if vehicle.sliding is not None:
        return "spin"  # it goes on until the vehicle stops
    rolled = control.control_loss_roll(hazards.grip(referee.state, vehicle), vehicle.mph).throw(referee.dice)
    loss = control.loss_of(rolled.total, vehicle.kind)
    referee.emit(e.ControlRolled(vehicle.id, rolled, loss))
    if loss == "recover":
        referee.emit(e.ControlRegained(vehicle.id))
    return loss


def careen(referee: Referee, vehicle: Vehicle, loss: Loss) -> None:
    """It makes its move straight on, and then does what was rolled, if it is still moving."""
    ahead = travel(referee.state, vehicle, driving.poses(vehicle))
    ahead.run(referee, ahead.moved())
    vehicle = referee.state.vehicles[vehicle.id]
    if not vehicle.mph:
        return
    if loss == "roll":
        _roll_over(referee, vehicle)
    elif loss == "spin":
        _spin(referee, vehicle)
    else:
        _skid(referee, vehicle)
    if loss == "skid_and_recover" and referee.state.vehicles[vehicle.id].out_of_control:
        referee.emit(e.ControlRegained(vehicle.id))


def swing_round(referee: Referee, vehicle: Vehicle, degrees: int, rolled: Rolled | None = None) -> None:
    """About its centre, as far as there is room; anyone on foot must dive clear."""
    poses = [
        (vehicle.position, heading)
        for heading in (vehicle.heading, *driving.turning(vehicle.heading, degrees))
    ]
    swept = sweep(referee.state, vehicle, poses)
    steps = len(swept.poses) - (2 if swept.contact else 1)
    turned = steps * DEGREES_PER_HEADING * (1 if degrees > 0 else -1)
    swing = travel(referee.state, vehicle, poses[: steps + 1])
    replace(swing, patches=(), hazards=(), zone_crossings=()).run(referee, e.Spun(vehicle.id, rolled, turned))


def _skid(referee: Referee, vehicle: Vehicle) -> None:
    roll = referee.dice.roll(6)
    if roll % 2:
        aside = offset(vehicle.position, vehicle.heading, 0, _way(referee) * driving.LANE)
        slide = travel(
            referee.state, vehicle, [(vehicle.position, vehicle.heading), (aside, vehicle.heading)]
        )
        slide.run(referee, e.Skidded(vehicle.id, roll, slide.swept.poses[-1][0]))
    else:
        referee.emit(e.Skidded(vehicle.id, roll, vehicle.position))
    if mph := referee.state.vehicles[vehicle.id].mph:
        lost = control.SIDE_SKID_MPH if roll % 2 else control.SKID_MPH
        referee.emit(e.SpeedChanged(vehicle.id, max(0, mph - lost), "skid"))


def _spin(referee: Referee, vehicle: Vehicle) -> None:
    rolled = Roll(6).plus(Modifier(vehicle_factor(vehicle.mph), "speed factor")).throw(referee.dice)
    degrees, lost = control.spin_of(rolled.total, referee.state.figures)
    swing_round(referee, vehicle, _way(referee) * degrees, rolled)
    referee.emit(e.SpeedChanged(vehicle.id, max(0, vehicle.mph - lost), "spin"))


def _roll_over(referee: Referee, vehicle: Vehicle) -> None:
    """A car is a wreck. A bike may be ridden again, unless it was going too fast."""
    referee.emit(e.RolledOver(vehicle.id))
    referee.emit(e.SpeedChanged(vehicle.id, 0, "crash"))
    if vehicle.kind == "bike":
        throw_off(referee, vehicle, vehicle.crew)
    else:
        for key in vehicle.crew:
            tumble(referee, key, vehicle.mph, belted=True)
    if vehicle.kind == "car" or vehicle.mph > control.BIKE_SURVIVES_TO:
        wreck(referee, vehicle.id)
    else:
        blows = vehicle_factor(vehicle.mph) - _BIKE_ROLLS_LIGHTER
        batter(referee, vehicle.id, blows, blows, "side")


def _way(referee: Referee) -> int:
    return -1 if referee.dice.roll(6) <= 3 else 1
