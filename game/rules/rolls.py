"""Tests and contests: a die and named modifiers. The odds shown and the dice rolled share one `Roll`."""

from collections.abc import Iterable
from fractions import Fraction
from operator import attrgetter

from msgspec import Struct

from game.rules.dice import Dice

EASY, MEDIUM, HARD, VERY_HARD, IMPOSSIBLE = 2, 4, 7, 10, 14
_VALUE = attrgetter("value")


class Modifier(Struct, frozen=True, gc=False):
    value: int
    reason: str


def bonus_of(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_VALUE, modifiers))


class Rolled(Struct, frozen=True):
    """A roll as it fell: `die` is the number of sides and `roll` the face."""

    die: int
    roll: int
    modifiers: tuple[Modifier, ...]

    @property
    def total(self) -> int:
        return self.roll + bonus_of(self.modifiers)


class Roll(Struct, frozen=True):
    die: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def bonus(self) -> int:
        return bonus_of(self.modifiers)

    @property
    def totals(self) -> range:
        return range(1 + self.bonus, self.die + 1 + self.bonus)

    def plus(self, *modifiers: Modifier) -> "Roll":
        """This roll with more modifiers; those worth nothing are not listed."""
        return Roll(self.die, (*self.modifiers, *filter(_VALUE, modifiers)))

    def throw(self, dice: Dice) -> Rolled:
        return Rolled(self.die, dice.roll(self.die), self.modifiers)

    def chance(self, needed: int) -> Fraction:
        faces = self.die + 1 + self.bonus - needed
        return Fraction(min(self.die, max(0, faces)), self.die)


def contest(first: Roll, second: Roll, dice: Dice) -> list[tuple[Rolled, Rolled]]:
    """Every pair of rolls in a contested test. Ties are rolled again, so the last pair decides."""
    throws = [(first.throw(dice), second.throw(dice))]
    while throws[-1][0].total == throws[-1][1].total:
        throws.append((first.throw(dice), second.throw(dice)))
    return throws


def contest_chance(first: Roll, second: Roll) -> Fraction:
    """The chance that `first` wins."""
    margins = [a - b for a in first.totals for b in second.totals if a != b]
    return Fraction(sum(margin > 0 for margin in margins), len(margins))
