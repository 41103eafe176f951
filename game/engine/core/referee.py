"""The referee rolls the dice and notes what happens; a plan tells it what to do."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from game.engine.apply import apply
from game.engine.core.state import State
from game.engine.events import Acted, Contested, DualFired, Event, Purpose, Stake, Tested
from game.errors import IllegalCommandError, suggest
from game.rules.actions import Action, is_dual, is_extra, why_not_spend
from game.rules.dice import Dice
from game.rules.rolls import Roll, contest, contest_chance
from game.rules.units import Character, Unit

Payment = Acted | DualFired
_Command = TypeVar("_Command")


class Referee:
    """Works on its own succession of states, so that a rule sees what the rule before it did."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = self._before = state
        self.dice = dice
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self._before, self.state = self.state, apply(self.state, event)
        self.events.append(event)

    def retract_last(self) -> None:
        """The event that has just been noted."""
        self.state = self._before
        self.events.pop()

    def test(self, unit: str, purpose: Purpose, roll: Roll, needed: int) -> bool:
        return self.margin(unit, purpose, roll, needed) >= 0

    def margin(self, unit: str, purpose: Purpose, roll: Roll, needed: int) -> int:
        """A test, and by how much it was passed; negative if it failed."""
        rolled = roll.throw(self.dice)
        self.emit(Tested(unit, purpose, rolled, needed, rolled.total >= needed))
        return rolled.total - needed

    def contest(self, unit: str, opponent: str, purpose: Stake, roll: Roll, against: Roll) -> int:
        """The margin by which `unit` won; negative if it lost."""
        throws = contest(roll, against, self.dice)
        for mine, theirs in throws:
            self.emit(Contested(unit, opponent, purpose, mine, theirs))
        return throws[-1][0].total - throws[-1][1].total


class Plan(Struct, frozen=True):
    """A legal command, measured but not yet rolled. The preview shown is the very plan carried out."""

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


def spend(state: State, character: Character, action: Action) -> Payment:
    """The event that pays for an action. Refused if the character has none left that could."""
    refuse(why_not_spend(character, action, state.clock))
    if is_dual(character, action, state.clock):
        return DualFired(character.id, action)
    return Acted(character.id, action, is_extra(character, action, state.clock))


def legal(
    state: State, planner: Callable[[State, _Command], object], commands: Iterable[_Command]
) -> Iterator[_Command]:
    for command in commands:
        try:
            planner(state, command)
        except IllegalCommandError:
            continue
        yield command


def on_foot(state: State, key: str) -> Character:
    character = state.characters[key]
    if character.aboard:
        refuse(f"{character.name} is not on foot")
    return character


def refuse(reason: str | None) -> None:
    if reason:
        raise IllegalCommandError(reason)


def find(state: State, key: str) -> Unit:
    if key not in state.vehicles and key not in state.characters:
        refuse(f"there is no unit '{key}'; {suggest(key, [*state.vehicles, *state.characters])}")
    return state.piece(key)
