"""One decision, as a bot turns it over."""

from typing import Any, TypeVar

from game.bots.seat import Seat
from game.bots.situation import Situation
from game.bots.weights import Weights
from game.engine import commands as c
from game.engine import queries
from game.engine.queries import Plan
from game.errors import IllegalCommandError
from game.rules.dice import Dice

_Kind = TypeVar("_Kind", bound=c.Command)

Weighed = tuple[int, c.Command]


class Thinking(Situation):
    def __init__(self, seat: Seat, weights: Weights, seed: int, about: str | None = None) -> None:
        """It is about the unit that is asked, unless another of the side's is named."""
        super().__init__(seat.view(seat.side), about or seat.pending.unit, weights)
        self.seat, self.asked, self.seed, self._usual_weights = seat, seat.pending, seed, weights
        self.whims = Dice(-1 - seed, used=64 * seat.commands)  # a game's seed is never negative
        self._offers: dict[type[c.Command], list[Any]] = {}

    def about(self, key: str) -> "Thinking":
        return Thinking(self.seat, self._usual_weights, self.seed, key)

    def offered(self, *kinds: type[_Kind]) -> list[_Kind]:
        for kind in kinds:
            if kind not in self._offers:
                self._offers[kind] = self.seat.offers(kind)
        return [each for kind in kinds for each in self._offers[kind]]

    def plan(self, command: c.Command) -> Plan | None:
        """None if it is illegal."""
        try:
            return queries.preview(self.seat.view(None), command)
        except IllegalCommandError:
            return None
