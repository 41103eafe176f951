"""The referee rolls the dice and emits what happens; a plan tells it what to do."""

from game.engine.apply import apply
from game.engine.core.state import State
from game.engine.events import Contested, Event, Purpose, Stake, Tested
from game.rules.dice import Dice
from game.rules.rolls import Roll, contest


class Referee:
    """Applies each event as it is emitted, so that a rule sees what the rule before it did."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = self._before = state
        self.dice = dice
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self._before, self.state = self.state, apply(self.state, event)
        self.events.append(event)

    def retract_last(self) -> None:
        """Take back the event that has just been emitted."""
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
