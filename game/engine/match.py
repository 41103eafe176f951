"""One game. The window, the bots, tests and replays all play through this."""

from collections.abc import Mapping, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from game.engine.apply import apply
from game.engine.commands import AnyCommand, Command, Undo
from game.engine.core import dispatch, options
from game.engine.core.plans import FixedPlan, Plan
from game.engine.core.state import State
from game.engine.events import AnyEvent, Asked, Ended, Event, Revealed, Triggered, TriggerSet, Undone
from game.engine.scenario.joining import for_seed
from game.engine.scenario.model import Scenario
from game.engine.scenario.setup import face_down, set_up
from game.engine.turns.step import step
from game.errors import BlacktopError, IllegalCommandError, suggest
from game.rules.dice import Dice, LoadedDice

MAX_SEED = 2**53 - 1  # any JSON reader keeps it exact
_FINAL = frozenset({Revealed, Triggered, TriggerSet, Ended})  # like a roll, these cannot be undone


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
        self.as_given = scenario  # to play again with another seed, and so perhaps on another road
        self.scenario = scenario = for_seed(scenario, seed)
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
        self._take_step(None)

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
        return self._take_step(dispatch.well_formed(command))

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

    def apply_step(self, taken: Step) -> None:
        """Take a step as fact, without asking the rules."""
        if taken.events and isinstance(taken.events[0], Undone):
            self._go_back(taken)
        else:
            self._go_on(taken, reduce(apply, taken.events, self.state))

    def branch_at(self, steps: Sequence[Step]) -> "Match":
        """A game of its own, that has come as far as some of this one's steps."""
        match = Match(self.scenario, self.seed, self.forced)
        for each in steps:
            match.apply_step(each)
        match.drop_forced_dice()
        return match

    def drop_forced_dice(self) -> None:
        """Forget a case's forced dice that have not been rolled, so that whoever plays on gets fair ones."""
        self.forced = {number: face for number, face in self.forced.items() if number < self.rolls}

    def _take_step(self, command: Command | None) -> tuple[Event, ...]:
        if isinstance(command, Undo):
            self._go_back(Step(command, self._plan_undo().events, self.rolls))
        else:
            dice = (
                LoadedDice(self.seed, self.rolls, self.forced) if self.forced else Dice(self.seed, self.rolls)
            )
            state, events = step(self.state, command, dice)
            self._go_on(Step(command, events, dice.used), state)
        return self.steps[-1].events

    def _go_on(self, taken: Step, state: State) -> None:
        is_final = (
            not self.steps or taken.rolls != self.rolls or not _FINAL.isdisjoint(map(type, taken.events))
        )
        if is_final:
            self._earlier.clear()
        else:
            self._earlier.append(self.state)
        self.state, self._views = state, {}
        self.live_steps.append(taken)
        self.steps.append(taken)

    def _go_back(self, undo: Step) -> None:
        if not self._earlier:
            raise IllegalCommandError("there is nothing to undo")
        self.state, self._views = self._earlier.pop(), {}
        self.live_steps.pop()
        self.steps.append(undo)

    def _plan_undo(self) -> FixedPlan:
        if self._earlier:
            asked = self._earlier[-1].pending
            assert asked
            return FixedPlan((Undone(asked.side), asked))
        last = self.live_steps[-1]
        if self.ended:
            raise IllegalCommandError("the game is over")
        if last.command is None:
            raise IllegalCommandError("there is nothing to undo")
        if any(isinstance(event, Revealed) for event in last.events):
            raise IllegalCommandError("the last command turned a marker over, so it stands")
        if any(isinstance(event, Triggered | TriggerSet) for event in last.events):
            raise IllegalCommandError("the last command set something off, so it stands")
        raise IllegalCommandError("the last command rolled dice, so it stands")
