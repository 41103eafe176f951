"""Laying a zone of fire, and moving through one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import MM, Point, centimetres, distance, steps_along
from game.board.shapes import circle, gap, overlaps
from game.board.sight import Sight
from game.engine.actions.fighting import Struggle, struggle_of
from game.engine.actions.markers import turn_over
from game.engine.actions.shooting import ready_gun, rounds_to_fire
from game.engine.combat.hits import resolve_hit
from game.engine.combat.line_of_sight import hit_on, look_at, outlook
from game.engine.commands import Suppress
from game.engine.core.referee import Payment, Plan, Referee, legal, refuse, spend
from game.engine.core.state import State
from game.engine.events import EnteredZone, RoundsLanded, Suppressed
from game.rules import automatic, firing
from game.rules.actions import is_able
from game.rules.catalogue import Use
from game.rules.characters import attribute_roll
from game.rules.damage import Hit
from game.rules.firing import band_limits
from game.rules.fixtures import Zone
from game.rules.odds import Landing, Odds, odds_of
from game.rules.rolls import Roll
from game.rules.units import Character, Unit, Vehicle
from game.rules.vehicles import bears_on

_STRIDE = 5 * MM

_MOST_OFFERED = 3


class SuppressPlan(Plan, frozen=True):
    acted: Payment
    laid: Suppressed
    struggle: Struggle

    def carry_out(self, referee: Referee) -> None:
        if self.struggle.won_after(referee, self.acted):
            referee.emit(self.laid)


class ZoneCrossing(Struct, frozen=True):
    """A zone that a move passes through, in its shooter's sight."""

    zone: Zone
    band: firing.Band
    sight: Sight

    def save(self, state: State, unit: Unit) -> Roll | None:
        """A vehicle's is its driver's, and one without a driver has none."""
        one = state.driver_of(unit) if isinstance(unit, Vehicle) else unit
        use: Use = "driving" if isinstance(unit, Vehicle) else "dodge"
        return (
            attribute_roll(one, "action", use, state.figures) if one and is_able(one, state.clock) else None
        )

    def hit(self, state: State, unit: Unit) -> Hit:
        weapon = self.zone.weapon
        return hit_on(state, unit, firing.damage_at(weapon, self.band), self.sight, weapon.piercing)

    def odds(self, state: State, unit: Unit) -> Odds:
        save = self.save(state, unit)
        fails = 1 - save.chance(self.zone.save) if save else Fraction(1)
        landings = [Landing(fails / 6, min(d6, self.zone.rounds)) for d6 in range(1, 7)]
        return odds_of(self.hit(state, unit), landings, state.scenario.knockouts, state.figures)


def plan_suppress(state: State, command: Suppress) -> SuppressPlan:
    shooter, figures = state.characters[command.unit], state.figures
    gun, platform, spot = ready_gun(state, shooter, True), state.unit_of(shooter), circle(command.at, 0)
    rounds = rounds_to_fire(gun, command.rounds, figures.zone_width_m)
    width = figures.zone_width_m if command.width_m is None else command.width_m
    if not figures.zone_width_m <= width <= rounds:
        refuse(f"with {rounds} rounds a zone is {figures.zone_width_m} to {rounds} m wide")
    listed = firing.band_limits(gun.weapon, figures)["long"]
    if gap(platform.base, spot) > listed:
        refuse(f"a zone must lie within the listed range, {centimetres(listed)}")
    if not look_at(state, shooter, command.at):
        refuse("that spot is out of sight")
    if isinstance(platform, Vehicle) and not bears_on(
        platform, shooter.mount, circle(command.at, 1), figures
    ):
        refuse("that spot is outside the gun's arc")
    ground = automatic.suppressed_ground(platform.position, command.at, width, figures)
    save, through = automatic.suppression_save(rounds, width), state.clock + figures.zone_phases
    laid = Suppressed(shooter.id, ground, width, rounds, save, through)
    return SuppressPlan(spend(state, shooter, "suppress"), laid, struggle_of(state, shooter))


def suppressing_options(state: State, shooter: Character) -> Iterator[Suppress]:
    """Over the nearest enemies, or enemies' markers, to pin them."""
    gun = state.gun_of(shooter)
    if gun and gun.weapon.automatic:
        here, listed = state.unit_of(shooter).position, band_limits(gun.weapon, state.figures)["long"]
        spots = sorted(
            (unit.position for unit in state.rivals_of(shooter, listed)), key=partial(distance, here)
        )
        yield from legal(state, plan_suppress, (Suppress(shooter.id, at) for at in spots[:_MOST_OFFERED]))


def zone_crossings(state: State, unit: Unit, path: Sequence[Point]) -> tuple[ZoneCrossing, ...]:
    own = unit.crew if isinstance(unit, Vehicle) else [unit.id]
    zones = (
        zone
        for zone in state.zones
        if zone.shooter not in own and (unit.id, zone.shooter) not in state.zones_tested
    )
    return tuple(filter(None, (_crossing(state, zone, unit, path) for zone in zones)))


def run(referee: Referee, unit: str, through: Sequence[ZoneCrossing]) -> None:
    """The move has been made, and now takes what is coming to it."""
    for crossing in through:
        mover = turn_over(referee, referee.state.piece(unit))
        if mover is None or (mover.is_down if isinstance(mover, Character) else mover.wrecked):
            return
        referee.emit(EnteredZone(unit, crossing.zone.shooter))
        save, tester = crossing.save(referee.state, mover), getattr(mover, "driver", unit)
        if save is None or not referee.test(tester, "suppression", save, crossing.zone.save):
            d6 = referee.dice.roll(6)
            rounds = min(d6, crossing.zone.rounds)
            referee.emit(RoundsLanded(unit, rounds, d6))
            resolve_hit(referee, crossing.hit(referee.state, mover), "suppression", rounds)


def _crossing(state: State, zone: Zone, unit: Unit, path: Sequence[Point]) -> ZoneCrossing | None:
    muzzle = state.unit_of(state.characters[zone.shooter]).base
    for point in (point for leg in pairwise(path) for point in steps_along(*leg, _STRIDE)):
        base = replace(unit, position=point).base
        if overlaps(base, zone.shape) and (sight := outlook(state, muzzle, base).clear_line):
            return ZoneCrossing(
                zone, firing.range_band(gap(muzzle, base), zone.weapon, state.figures) or "extreme", sight
            )
    return None
