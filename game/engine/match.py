"""One game. The window, the bots, tests and replays all play through this."""

from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from game.engine import decisions, options
from game.engine.commands import AnyCommand, Command
from game.engine.events import AnyEvent, Asked, Ended, Event
from game.engine.facts import apply
from game.engine.referee import Plan
from game.engine.scenario import Scenario
from game.engine.setup import face_down, set_up
from game.engine.state import State
from game.errors import BlacktopError, suggest
from game.rules.dice import Dice

MAX_SEED = 2**53 - 1  # any JSON reader keeps it exact


class Step(Struct, frozen=True):
    """A command and all that followed. The step that opens the game has no command."""

    command: AnyCommand | None
    events: tuple[AnyEvent, ...]
    rolls: int  # dice used so far


class Match:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        """The table as set out, before anything has happened. Use `start` for a game to play."""
        if type(seed) is not int or not 0 <= seed <= MAX_SEED:
            raise BlacktopError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
        self.scenario = scenario
        self.seed = seed
        self.state = set_up(scenario)
        self.steps: list[Step] = []
        self._face_down = face_down(scenario)
        self._views: dict[str | None, State] = {}

    @classmethod
    def start(cls, scenario: Scenario, seed: int) -> "Match":
        match = cls(scenario, seed)
        match._decide(None)
        return match

    @property
    def pending(self) -> Asked | None:
        """The decision to be made and the side that must make it; None once the game is over."""
        return self.state.pending

    @property
    def ended(self) -> Ended | None:
        return self.state.ended

    @property
    def commands(self) -> int:
        return len(self.steps) - 1

    def options(self) -> list[Command]:
        """Legal commands, with a sample of destinations and speeds. `play` takes any legal one."""
        return options.options(self.view(None))

    def preview(self, command: Command) -> Plan:
        """What a command would do and at what odds. An illegal one raises, as in `play`.

        Like `options`, it works from what all may know, so it cannot give a marker away.
        """
        return decisions.plan(self.view(None), decisions.well_formed(command))

    def play(self, command: Command) -> tuple[Event, ...]:
        """Raises IllegalCommandError, having changed nothing, if the rules do not allow it."""
        return self._decide(decisions.well_formed(command))

    def view(self, side: str | None) -> State:
        """What a side may know, or with None what all may: nothing of the dice, or of others' markers."""
        if side is not None and side not in self.scenario.sides:
            raise BlacktopError(f"there is no side '{side}'; {suggest(side, self.scenario.sides)}")
        if self._face_down is self.scenario:
            return self.state
        if side not in self._views:
            own = {key: one for key, one in self.state.hidden.items() if one.side == side}
            self._views[side] = replace(self.state, scenario=self._face_down, hidden=own)
        return self._views[side]

    def fold(self, step: Step) -> None:
        """Take a step as fact, without asking the rules."""
        self.state = reduce(apply, step.events, self.state)
        self.steps.append(step)
        self._views = {}

    def _decide(self, command: Command | None) -> tuple[Event, ...]:
        dice = Dice(self.seed, self.steps[-1].rolls if self.steps else 0)
        events = tuple(decisions.decide(self.state, command, dice))
        self.fold(Step(command, events, dice.used))
        return events
