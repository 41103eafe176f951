"""A plan is a legal command, measured but not yet rolled."""

from fractions import Fraction

from msgspec import Struct

from game.engine.core.referee import Referee
from game.engine.events import Event, Purpose, Stake
from game.rules.rolls import Roll, contest_chance


class Plan(Struct, frozen=True):
    """The preview shown is the very plan carried out."""

    def carry_out(self, referee: Referee) -> None:
        raise NotImplementedError


class FixedPlan(Plan, frozen=True):
    """A plan that rolls nothing, so its events are known beforehand."""

    events: tuple[Event, ...]

    def carry_out(self, referee: Referee) -> None:
        for event in self.events:
            referee.emit(event)


class TestPlan(Plan, frozen=True):
    """An action that takes a test, or, with an `opponent`, a contest."""

    begun: tuple[Event, ...]
    unit: str
    roll: Roll
    purpose: Purpose = "ability"
    needed: int = 0
    opponent: tuple[str, Stake, Roll] | None = None
    success: tuple[Event, ...] = ()

    @property
    def chance(self) -> Fraction:
        return contest_chance(self.roll, self.opponent[2]) if self.opponent else self.roll.chance(self.needed)

    def carry_out(self, referee: Referee) -> None:
        for event in self.begun:
            referee.emit(event)
        if self.opponent:
            opponent, stake, against = self.opponent
            margin = referee.contest(self.unit, opponent, stake, self.roll, against)
        else:
            margin = referee.margin(self.unit, self.purpose, self.roll, self.needed)
        if margin >= 0:
            self.succeed(referee, margin)

    def succeed(self, referee: Referee, margin: int) -> None:
        for event in self.success:
            referee.emit(event)
