"""All that a bot is given: what a person at that side of the table could know, and nothing of the dice."""

from copy import copy
from hashlib import sha256
from typing import Any, Protocol, TypeVar

from msgspec import json
from msgspec.structs import replace

from game.bots.odds import chances
from game.engine import queries
from game.engine.commands import Command, Undo
from game.engine.events import Asked
from game.engine.match import Match
from game.engine.queries import Plan, State
from game.errors import IllegalCommandError
from game.records.snapshot import hidden_units, objectives_of, snapshot_of
from game.rules.dice import Dice

_Kind = TypeVar("_Kind", bound=Command)


class Seat:
    """One side's view of one moment. It shares nothing with the match, which may go on or be undone.

    `side`, `pending`, `options`, `state`, `odds` and `after` are public. The rest serves the shipped bots.
    """

    def __init__(self, match: Match, side: str | None = None) -> None:
        """The seat of a side, which by default is the one that is asked."""
        if side is None:
            assert match.pending
            side = match.pending.side
        # None once the game is over. A bot that is asked always has one, and with `Any` need not check.
        self.pending: Asked | Any = match.pending
        self.side, self.commands = side, match.commands
        self._own, self._public = match.view(side), match.view(None)

    def options(self) -> list[Command]:
        """A sample of the legal answers to the pending decision, whichever side's it is."""
        return queries.options(self._public)

    def state(self) -> dict[str, Any]:
        """The table as plain data: what `replay --until` prints, with the objectives."""
        own = self._own
        more = {
            "objectives": objectives_of(own),
            "hidden": hidden_units(own),
            "turn_limit": own.scenario.turn_limit,
            "size": own.board.size,
        }
        as_printed: dict[str, Any] = json.decode(json.encode(snapshot_of(own, self.pending) | more))
        return as_printed

    def odds(self, command: Command) -> dict[str, float]:
        """The chances of what a command does. An illegal one raises IllegalCommandError."""
        plan = self.preview(command)
        return {name: float(chance) for name, chance in chances(self._public, plan).items()}

    def after(self, command: Command, seed: int) -> "Seat":
        """This side's seat on the game as it might go on. A game that is over stays as it is."""
        if self.pending is None:
            return self
        # No game has a negative seed. The count keeps one seed from rolling alike at every step of a line.
        other_dice = Dice(-1 - int(sha256(f"{seed}:{self.commands}".encode()).hexdigest()[:12], 16))
        state, _ = queries.step(_with_strangers(self._own, self.side), _checked(command), other_dice)
        seat = copy(self)
        seat.pending, seat.commands = state.pending, self.commands + 1
        own = {key: one for key, one in state.hidden.items() if one.side == self.side}
        seat._own, seat._public = replace(state, hidden=own), replace(state, hidden={})
        return seat

    @property
    def question(self) -> object:
        """A value that stays the same for as long as commands leave the decision open."""
        return self._public.turn, self._public.phase, self._public.count, self.pending

    def kinds(self) -> tuple[type[Command], ...]:
        """The kinds of command that can answer the decision. Some may have nothing on offer."""
        return queries.kinds(self._public)

    def offers(self, kind: type[_Kind]) -> list[_Kind]:
        """The options of one kind, which are far quicker to list than all of them."""
        return list(dict.fromkeys(queries.offers(self._public, kind)))

    def preview(self, command: Command) -> Plan:
        return queries.plan(self._public, _checked(command))

    def view(self, side: str | None) -> State:
        if side not in (None, self.side):
            raise PermissionError(f"the {self.side} may not look under the markers of the {side}")
        return self._own if side else self._public


def seat_at(match: Match | Seat) -> Seat:
    return match if isinstance(match, Seat) else Seat(match)


class Bot(Protocol):
    def choose(self, match: Match | Seat) -> Command: ...


def _checked(command: Command) -> Command:
    if isinstance(command, Undo):
        raise IllegalCommandError("a bot cannot undo")
    return queries.well_formed(command)


def _with_strangers(state: State, side: str) -> State:
    """The state with an unarmed stranger under each marker of the other sides.

    Were they taken for decoys, a side that is wholly hidden would seem to have lost.
    """
    markers = (one for one in state.pedestrians if one.is_marker and one.side != side)
    strangers = {one.id: replace(one, name="Stranger", is_marker=False) for one in markers}
    return replace(state, hidden={**state.hidden, **strangers})
