"""Throwing a grenade at a spot."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice

from game.board.geometry import Point, centimetres
from game.board.shapes import circle, gap
from game.board.sight import Sight
from game.engine.actions.fighting import Struggle, struggle_of
from game.engine.combat.blasts import blast_odds, deviate, explode, misses
from game.engine.combat.line_of_sight import look_at, seeing
from game.engine.commands import Throw
from game.engine.core.checks import Payment, legal, on_foot, refuse, spend
from game.engine.core.plans import Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare
from game.engine.core.state import State
from game.engine.events import Thrown
from game.errors import IllegalCommandError, suggest
from game.rules import firing
from game.rules.catalogue import Grenade
from game.rules.odds import Odds
from game.rules.rolls import Roll
from game.rules.units import Character, Unit
from game.rules.wounds import hands

_MOST_OFFERED = 24


class ThrowPlan(Plan, frozen=True, dict=True):
    state: State
    acted: Payment
    key: str
    grenade: Grenade
    at: Point
    distance: int
    band: firing.Band
    sight: Sight
    roll: Roll
    struggle: Struggle

    @property
    def needed(self) -> int:
        return firing.NEEDED[self.band]

    @property
    def chance(self) -> Fraction:
        """The chance that it lands on the spot."""
        return firing.hit_chance(self.roll, self.needed) * self.struggle.chance

    def odds_for(self, unit: Unit) -> Odds:
        """The odds for one unit, counting the misses that still come down near enough."""
        return blast_odds(self.state, self.grenade, unit, self._landings)

    @cached_property
    def _landings(self) -> dict[Point, Fraction]:
        landings = misses(self.state.board, self.at, self.struggle.chance - self.chance)
        return landings | {self.at: landings.get(self.at, 0) + self.chance}

    def carry_out(self, referee: Referee) -> None:
        if not self.struggle.won_after(referee, self.acted):
            return
        rolled = self.roll.throw(referee.dice)
        hit = firing.hits(rolled.roll, self.roll, self.needed)
        referee.emit(
            Thrown(self.acted.unit, self.key, self.at, self.distance, self.band, rolled, self.needed, hit)
        )
        explode(referee, self.grenade, self.at if hit else deviate(referee, self.at))


def plan_throw(state: State, command: Throw) -> ThrowPlan:
    thrower = on_foot(state, command.unit)
    if command.grenade not in thrower.grenades:
        refuse(f"{thrower.name} has no '{command.grenade}'; {suggest(command.grenade, {*thrower.grenades})}")
    if not hands(thrower):
        refuse(f"{thrower.name} has no hand to throw with")
    acted, grenade = spend(state, thrower, "throw"), state.scenario.catalogue.grenades[command.grenade]
    distance = gap(thrower.base, circle(command.at, 0))
    band = firing.range_band(distance, grenade, state.figures)
    if band is None:
        raise IllegalCommandError(f"that is too far to throw, at {centimetres(distance)}")
    sight = look_at(state, thrower, command.at)
    if sight is None:
        raise IllegalCommandError("that spot is out of sight")
    conditions = seeing(state, thrower, sight, of_a_unit=False)
    roll = firing.to_throw(thrower, grenade, conditions, state.clock, state.figures)
    struggle = struggle_of(state, thrower)
    return ThrowPlan(
        state, acted, command.grenade, grenade, command.at, distance, band, sight, roll, struggle
    )


def _throws_in_range(state: State, thrower: Character) -> Iterator[Throw]:
    """The legal throws at each enemy, or enemy's marker, that is within the listed range."""
    for key in dict.fromkeys(thrower.grenades):
        listed = firing.band_limits(state.scenario.catalogue.grenades[key], state.figures)["long"]
        near = (unit for unit in state.rivals_of(thrower, listed) if gap(thrower.base, unit.base) <= listed)
        yield from legal(state, plan_throw, (Throw(thrower.id, key, unit.position) for unit in near))


def _has_a_throw(state: State, thrower: Character) -> bool:
    if not thrower.grenades:
        return False
    throws = (plan_throw(state, each) for each in _throws_in_range(state, thrower))
    return any(each.chance * 100 >= state.figures.fair_chance_pct for each in throws)


def _offers(state: State, thrower: Character) -> Iterator[Throw]:
    return islice(_throws_in_range(state, thrower), _MOST_OFFERED)


declare(Spec(Throw, plan_throw, _offers, _has_a_throw, aboard=False))
