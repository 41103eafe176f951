"""A collision, foreseen and then suffered."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import CM, DEGREES_PER_HEADING, offset
from game.board.shapes import nearest_on_outline, overlaps
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Contested, Crashed, Deflected, Shoved, SpeedChanged
from game.engine.road import hazards
from game.engine.road.sweep import Contact, contact_with, ground_of, sweep
from game.engine.road.wrecking import batter, throw_off, wreck
from game.rules import collisions
from game.rules.catalogue import Facing
from game.rules.chart import MOVE
from game.rules.collisions import Fate
from game.rules.driving import travel_heading, turning
from game.rules.rolls import Roll
from game.rules.units import Vehicle
from game.rules.vehicles import facing_toward

_FLUNG_CM = range(3, 9)


class Outcome(Struct, frozen=True):
    chance: Fraction
    mine: Fate
    theirs: Fate


class Crash(Struct, frozen=True):
    event: Crashed
    vehicle: Vehicle  # where it makes contact, and at what speed
    other: Vehicle | None
    facings: tuple[Facing, Facing]
    outcomes: dict[int, Outcome]  # by the sign of the contest; only a sideswipe has more than one
    contest: tuple[Roll, Roll] | None = None
    deflected: int | None = None  # its heading after a scrape

    def begin(self, referee: Referee) -> Outcome:
        """Collide, up to the new speeds. Hazard rolls come next, before damage can change their odds."""
        referee.emit(self.event)
        if self.deflected is not None:
            referee.emit(Deflected(self.vehicle.id, self.deflected))
        sign = next(iter(self.outcomes))
        if self.contest and self.other:
            mine, theirs = (roll.throw(referee.dice) for roll in self.contest)
            referee.emit(Contested(self.vehicle.id, self.other.id, "sideswipe", mine, theirs))
            sign = (mine.total > theirs.total) - (mine.total < theirs.total)
        for vehicle, fate, _ in self._parties(self.outcomes[sign]):
            if fate.mph != vehicle.mph:
                referee.emit(SpeedChanged(vehicle.id, fate.mph, "crash"))
            if fate.loses_control:
                hazards.lose_control(referee, vehicle.id)
        return self.outcomes[sign]

    def end(self, referee: Referee, outcome: Outcome) -> None:
        if self.other and outcome.theirs.hazard:
            hazards.face(referee, self.other.id, [outcome.theirs.hazard])
        for vehicle, fate, facing in self._parties(outcome):
            if fate.destroyed and self.other:
                _fling(referee, vehicle, self.other if vehicle is self.vehicle else self.vehicle)
            if fate.throws_rider:
                throw_off(referee, vehicle, vehicle.crew)
            batter(referee, vehicle.id, fate.blows, fate.rating, facing)
            if fate.destroyed:
                wreck(referee, vehicle.id)

    def _parties(self, outcome: Outcome) -> list[tuple[Vehicle, Fate, Facing]]:
        struck = [(self.other, outcome.theirs, self.facings[1])] if self.other else []
        return [(self.vehicle, outcome.mine, self.facings[0]), *struck]


def foresee(state: State, vehicle: Vehicle, contact: Contact, ramming: bool = False) -> Crash:
    """The collision of a vehicle that is already where it makes contact."""
    other, figures = contact.vehicle, state.figures
    kind = "sideswipe" if ramming else collisions.kind_of(vehicle, other)
    event = Crashed(
        vehicle.id, kind, other.id if other else None, contact.obstacle.material if contact.obstacle else None
    )
    if other is None:
        assert contact.obstacle
        if (heading := _glancing_off(state, vehicle)) is not None:
            outcome = Outcome(Fraction(1), collisions.scraped(vehicle, figures), Fate(0))
            return Crash(
                replace(event, kind="scrape"), vehicle, None, ("side", "side"), {0: outcome}, None, heading
            )
        facing = facing_toward(vehicle, nearest_on_outline(contact.obstacle.shape, vehicle.position))
        facings = facing, facing
    else:
        facings = (
            facing_toward(vehicle, other.position, other.chassis),
            facing_toward(other, vehicle.position, vehicle.chassis),
        )
    if other is None or kind != "sideswipe":
        striking, struck = collisions.fates(kind, vehicle, other, figures)
        if kind != "head_on":  # in which neither is the rammer
            struck = collisions.rammed(struck, figures)
        return Crash(event, vehicle, other, facings, {0: Outcome(Fraction(1), striking, struck)})
    mine = collisions.sideswipe_roll(hazards.grip(state, vehicle), ramming)
    theirs = collisions.sideswipe_roll(hazards.grip(state, other), ramming=False)
    is_even = vehicle.kind == other.kind  # a bike always loses to a car
    if is_even:
        chances = collisions.sideswipe_chances(mine, theirs)
    else:
        chances = {1 if vehicle.kind == "car" else -1: Fraction(1)}
    outcomes = {
        sign: Outcome(
            chance,
            collisions.sideswiped(vehicle, other, sign > 0, figures),
            collisions.rammed(collisions.sideswiped(other, vehicle, sign < 0, figures), figures),
        )
        for sign, chance in chances.items()
    }
    return Crash(event, vehicle, other, ("side", "side"), outcomes, (mine, theirs) if is_even else None)


def _glancing_off(state: State, vehicle: Vehicle) -> int | None:
    """The least turn on the spot that leaves half a move clear ahead, if a slight one does."""
    if vehicle.reversing or vehicle.sliding is not None:
        return None
    most = state.figures.scrape_degrees
    for degrees in sorted(range(-most, most + 1, DEGREES_PER_HEADING), key=abs):
        turn = [(vehicle.position, each) for each in (vehicle.heading, *turning(vehicle.heading, degrees))]
        heading = turn[-1][1]
        ground = ground_of(vehicle, [*turn, (offset(vehicle.position, heading, MOVE // 2), heading)])
        if any(contact_with(state, vehicle, each) for each in ground):
            continue
        base = vehicle.base_at(*turn[-1])
        if not any(overlaps(base, one.base) for one in state.pedestrians_in(base.bounds)):
            return heading
    return None


def _fling(referee: Referee, bike: Vehicle, car: Vehicle) -> None:
    """Throw a bike aside, if there is room; or the car, which goes on, would hit it a second time."""
    state = referee.state
    for right in (way * length * CM for length in _FLUNG_CM for way in (1, -1)):
        to = offset(bike.position, travel_heading(car), 0, right)
        base = bike.base_at(to, bike.heading)
        lane = car.base_at(
            offset(car.position, travel_heading(car), car.chassis.length_mm * CM // 10), car.heading
        )
        taken = any(overlaps(base, each) for each in (lane, *(one.base for one in state.pedestrians)))
        if not taken and not sweep(state, bike, [(bike.position, bike.heading), (to, bike.heading)]).contact:
            referee.emit(Shoved(bike.id, to))
            return
