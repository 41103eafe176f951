"""Moving through ground that is being suppressed."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import MM, Point, steps_along
from game.board.shapes import gap, overlaps
from game.board.sight import Sight
from game.engine.combat.flushing import turn_over
from game.engine.combat.hits import resolve_hit
from game.engine.combat.line_of_sight import gun_hit, outlook
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import EnteredZone, RoundsLanded
from game.rules import firing
from game.rules.actions import is_able
from game.rules.catalogue import Use
from game.rules.characters import attribute_roll
from game.rules.damage import Hit
from game.rules.fixtures import Zone
from game.rules.odds import Landing, Odds, odds_of
from game.rules.rolls import Roll
from game.rules.units import Character, Unit, Vehicle

_STRIDE = 5 * MM


class ZoneCrossing(Struct, frozen=True):
    """A zone that a move passes through, in its shooter's sight."""

    zone: Zone
    band: firing.Band
    sight: Sight

    def save(self, state: State, unit: Unit) -> Roll | None:
        """The roll to get through unhit. A vehicle's is its driver's, and one without a driver has none."""
        one = state.driver_of(unit) if isinstance(unit, Vehicle) else unit
        use: Use = "driving" if isinstance(unit, Vehicle) else "dodge"
        return (
            attribute_roll(one, "action", use, state.figures) if one and is_able(one, state.clock) else None
        )

    def hit(self, state: State, unit: Unit) -> Hit:
        shooter = state.characters[self.zone.shooter]
        hit = gun_hit(state, shooter, self.zone.weapon, self.band, unit, self.sight)
        return hit if state.figures.suppression_counts_as_mounted else replace(hit, mounted=False)

    def odds(self, state: State, unit: Unit) -> Odds:
        save = self.save(state, unit)
        fails = 1 - save.chance(self.zone.save) if save else Fraction(1)
        landings = [Landing(fails / 6, min(d6, self.zone.rounds)) for d6 in range(1, 7)]
        return odds_of(
            self.hit(state, unit), landings, state.scenario.knockouts, state.figures, state.able_crew(unit)
        )


def zone_crossings(state: State, unit: Unit, path: Sequence[Point]) -> tuple[ZoneCrossing, ...]:
    if not state.zones:
        return ()
    own = unit.crew if isinstance(unit, Vehicle) else [unit.id]
    zones = (
        zone
        for zone in state.zones
        if zone.shooter not in own and (unit.id, zone.shooter) not in state.zones_tested
    )
    return tuple(filter(None, (_crossing(state, zone, unit, path) for zone in zones)))


def cross_zones(referee: Referee, unit: str, through: Sequence[ZoneCrossing]) -> None:
    """Roll for each zone that a unit has just moved through."""
    for crossing in through:
        mover = turn_over(referee, referee.state.piece(unit))
        if mover is None or (mover.is_down if isinstance(mover, Character) else mover.wrecked):
            return
        referee.emit(EnteredZone(unit, crossing.zone.shooter))
        save = crossing.save(referee.state, mover)
        tester = (mover.driver or unit) if isinstance(mover, Vehicle) else unit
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
