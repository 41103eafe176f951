"""One game. The window, the bots, tests and replays all play through this."""

from collections.abc import Mapping, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from game.engine.apply import apply
from game.engine.commands import AnyCommand, Command, Undo
from game.engine.core import dispatch, options
from game.engine.core.referee import FixedPlan, Plan, refuse
from game.engine.core.state import State
from game.engine.events import AnyEvent, Asked, Ended, Event, Revealed, Undone
from game.engine.scenario.model import Scenario
from game.engine.scenario.setup import face_down, set_up
from game.errors import BlacktopError, suggest
from game.rules.dice import Dice, LoadedDice

MAX_SEED = 2**53 - 1  # any JSON reader keeps it exact


class Step(Struct, frozen=True):
    """A command and all that followed. The step that opens the game has no command."""

    command: AnyCommand | None
    events: tuple[AnyEvent, ...]
    rolls: int  # dice used so far


class Match:
    def __init__(self, scenario: Scenario, seed: int, forced: Mapping[int, int] | None = None) -> None:
        """The table as set out, before anything has happened. Use `start` for a game to play."""
        if type(seed) is not int or not 0 <= seed <= MAX_SEED:
            raise BlacktopError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
        self.scenario = scenario
        self.seed = seed
        self.state = set_up(scenario)
        self.forced = dict(forced or {})  # a hand-written case's dice, by the number of the roll
        self.steps: list[Step] = []
        self.live_steps: list[Step] = []  # without the undos, and what they took back
        self._earlier: list[State] = []  # what an undo can go back to
        self._face_down = face_down(scenario)
        self._views: dict[str | None, State] = {}

    @classmethod
    def start(cls, scenario: Scenario, seed: int, forced: Mapping[int, int] | None = None) -> "Match":
        match = cls(scenario, seed, forced)
        match.begin()
        return match

    def begin(self) -> None:
        """Run on from the bare table to the first decision."""
        self._decide(None)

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

    @property
    def rolls(self) -> int:
        return self.steps[-1].rolls if self.steps else 0

    @property
    def undoable(self) -> list[str]:
        """The sides that gave the commands that can be taken back, the latest last."""
        return [state.pending.side for state in self._earlier if state.pending]

    def options(self) -> list[Command]:
        """Legal ways forward, with a sample of destinations and speeds. `play` takes any legal command."""
        return options.options(self.view(None))

    def preview(self, command: Command) -> Plan:
        """What a command would do and at what odds. An illegal one raises, as in `play`.

        Like `options`, it works from what all may know, so it cannot give a marker away.
        """
        command = dispatch.well_formed(command)
        return self._plan_undo() if isinstance(command, Undo) else dispatch.plan(self.view(None), command)

    def play(self, command: Command) -> tuple[Event, ...]:
        """Raises IllegalCommandError, having changed nothing, if the rules do not allow it."""
        return self._decide(dispatch.well_formed(command))

    def view(self, side: str | None) -> State:
        """What a side may know, or with None what all may: nothing of the dice, or of others' markers."""
        if side is not None and side not in self.scenario.sides:
            raise BlacktopError(f"there is no side '{side}'; {suggest(side, self.scenario.sides)}")
        if self._face_down is self.scenario:
            return self.state
        if side not in self._views:
            own = {key: one for key, one in self.state.hidden.items() if one.side == side}
            self._views[side] = replace(self.public(self.state), hidden=own)
        return self._views[side]

    def public(self, state: State) -> State:
        """What all may know of any of this game's states."""
        return (
            state if self._face_down is self.scenario else replace(state, scenario=self._face_down, hidden={})
        )

    def apply_step(self, step: Step) -> None:
        """Take a step as fact, without asking the rules."""
        if step.events and isinstance(step.events[0], Undone):
            refuse(None if self._earlier else "there is nothing to undo")
            self.state = self._earlier.pop()
            self.live_steps.pop()
        else:
            before, self.state = self.state, reduce(apply, step.events, self.state)
            told = any(isinstance(event, Revealed | Ended) for event in step.events)
            if told or step.rolls != self.rolls or not self.steps:
                self._earlier.clear()
            else:
                self._earlier.append(before)
            self.live_steps.append(step)
        self.steps.append(step)
        self._views = {}

    def branch_at(self, steps: Sequence[Step]) -> "Match":
        """A game of its own, that has come as far as some of this one's steps."""
        match = Match(self.scenario, self.seed, self.forced)
        for step in steps:
            match.apply_step(step)
        match.drop_forced_dice()
        return match

    def drop_forced_dice(self) -> None:
        """Whoever plays on gets fair ones."""
        self.forced = {number: face for number, face in self.forced.items() if number < self.rolls}

    def _decide(self, command: Command | None) -> tuple[Event, ...]:
        dice = LoadedDice(self.seed, self.rolls, self.forced) if self.forced else Dice(self.seed, self.rolls)
        if isinstance(command, Undo):
            events = self._plan_undo().events
        else:
            events = tuple(dispatch.decide(self.state, command, dice))
        self.apply_step(Step(command, events, dice.used))
        return events

    def _plan_undo(self) -> FixedPlan:
        if not self._earlier:
            last = self.live_steps[-1]
            refuse("the game is over" if self.ended else "there is nothing to undo" * (not last.command))
            seen = any(isinstance(event, Revealed) for event in last.events)
            refuse(f"the last command {'turned a marker over' if seen else 'rolled dice'}, so it stands")
        asked = self._earlier[-1].pending
        assert asked
        return FixedPlan((Undone(asked.side), asked))
