"""One decision, as a bot turns it over."""

from dataclasses import dataclass
from typing import Any, TypeVar

from game.bots.goals import Goal, foes_of, goal_of
from game.bots.seat import Seat, seat_at
from game.caching import cached
from game.engine import commands as c
from game.engine.match import Match
from game.engine.queries import Plan
from game.errors import IllegalCommandError
from game.rules.dice import Dice
from game.rules.units import Unit

_Kind = TypeVar("_Kind", bound=c.Command)

Weighed = tuple[int, c.Command]


@dataclass(frozen=True)
class Temper:
    weighs_odds: bool  # and cover, and what aiming would bring
    moves_ahead: int
    daring: int  # mph over a safe speed


class Thinking:
    def __init__(self, match: Match | Seat, temper: Temper, seed: int) -> None:
        self.seat, self.temper = seat_at(match), temper
        self.asked, self.state = self.seat.pending, self.seat.view(self.seat.side)
        self._offers: dict[type[c.Command], list[Any]] = {}
        self.me = self.state.character_of(self.state.piece(self.asked.unit))
        self.unit = self.state.unit_of(self.me)
        self.whims = Dice(-1 - seed, used=64 * match.commands)  # a game's seed is never negative

    @cached
    def goal(self) -> Goal | None:
        return goal_of(self.state, self.unit)

    @cached
    def foes(self) -> list[Unit]:
        """The nearest few that can be attacked."""
        return [each for each in foes_of(self.state, self.unit, 4) if self.state.is_foe(self.unit, each)][:3]

    @property
    def is_racing(self) -> bool:
        return bool(self.goal and not (self.goal.foe or self.goal.stays))

    def offered(self, *kinds: type[_Kind]) -> list[_Kind]:
        for kind in kinds:
            if kind not in self._offers:
                self._offers[kind] = self.seat.offers(kind)
        return [each for kind in kinds for each in self._offers[kind]]

    def plan(self, command: c.Command) -> Plan | None:
        try:
            return self.seat.preview(command)
        except IllegalCommandError:
            return None
