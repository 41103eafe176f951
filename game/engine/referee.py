"""The referee rolls the dice and notes what happens; a plan tells it what to do."""

from typing import Literal

from msgspec import Struct

from game.engine.events import Contested, Event, Purpose, Tested
from game.engine.facts import apply
from game.engine.state import State
from game.errors import IllegalCommandError, suggest
from game.rules.dice import Dice
from game.rules.pieces import Unit
from game.rules.rolls import Roll, contest


class Referee:
    """Works on its own succession of states, so that a rule sees what the rule before it did."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    def note(self, event: Event) -> None:
        self.state = apply(self.state, event)
        self.events.append(event)

    def test(self, unit: str, purpose: Purpose, roll: Roll, needed: int) -> bool:
        rolled = roll.throw(self.dice)
        passed = rolled.total >= needed
        self.note(Tested(unit, purpose, rolled, needed, passed))
        return passed

    def contest(
        self, unit: str, opponent: str, purpose: Literal["fight", "fire"], roll: Roll, against: Roll
    ) -> int:
        """The margin by which `unit` won; negative if it lost."""
        throws = contest(roll, against, self.dice)
        for mine, theirs in throws:
            self.note(Contested(unit, opponent, purpose, mine, theirs))
        return throws[-1][0].total - throws[-1][1].total


class Plan(Struct, frozen=True):
    """A legal command, measured but not yet rolled. The preview shown is the very plan carried out."""

    def carry_out(self, referee: Referee) -> None:
        raise NotImplementedError


class Routine(Plan, frozen=True):
    """A plan that rolls nothing, so its events are known beforehand."""

    events: tuple[Event, ...]

    def carry_out(self, referee: Referee) -> None:
        for event in self.events:
            referee.note(event)


def refuse(reason: str | None) -> None:
    if reason:
        raise IllegalCommandError(reason)


def find(state: State, key: str) -> Unit:
    if key not in state.vehicles and key not in state.characters:
        refuse(f"there is no unit '{key}'; {suggest(key, [*state.vehicles, *state.characters])}")
    return state.piece(key)
