"""How each side fared, and how its dice fell against what could be expected."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from game.engine import events as e
from game.engine.match import Match
from game.records.report import Reporter
from game.rules.firing import hit_chance
from game.rules.rolls import Roll, Rolled


@dataclass
class Tally:
    shots: int = 0
    hits: int = 0
    hits_expected: Fraction = Fraction(0)
    damage_taken: int = 0
    dice: int = 0
    pips: int = 0
    pips_expected: Fraction = Fraction(0)
    variance: Fraction = Fraction(0)

    @property
    def luck(self) -> float:
        """How far the side's dice fell above the average, in standard deviations."""
        return (self.pips - self.pips_expected) / sqrt(self.variance) if self.variance else 0


def tallies(match: Match) -> dict[str, Tally]:
    cast, by_side = Reporter(match.scenario).cast, {side: Tally() for side in match.scenario.sides}

    def of(unit: str) -> Tally:
        return by_side.get(cast.sides.get(unit, "")) or Tally()

    for event in (event for step in match.live_steps for event in step.events):
        cast.learn(event)
        if isinstance(event, e.Shot):
            tally = of(event.unit)
            tally.shots += 1
            if event.hit:
                tally.hits += 1
            tally.hits_expected += hit_chance(Roll(event.die, event.modifiers), event.needed)
        elif isinstance(event, e.Wounded | e.Damaged):
            of(event.unit).damage_taken += event.damage
        for unit, rolled in rolls_for_success(event):
            tally = of(unit)
            tally.dice, tally.pips = tally.dice + 1, tally.pips + rolled.roll
            tally.pips_expected += Fraction(rolled.die + 1, 2)
            tally.variance += Fraction(rolled.die**2 - 1, 12)
    return by_side


def rolls_for_success(event: e.Event) -> Iterator[tuple[str, Rolled]]:
    """An event's rolls that a player wants to be high, and who rolled each."""
    match event:
        case e.Shot():
            yield event.unit, Rolled(event.die, event.roll, event.modifiers)
        case e.Tested() | e.Thrown() | e.InitiativeRolled() | e.RolledOff() | e.DoorShot():
            yield event.unit, event.rolled
        case e.Contested():
            yield from ((event.unit, event.rolled), (event.opponent, event.against))
