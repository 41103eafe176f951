"""How a command is declared. Checking it, offering it and stopping the turn for it all follow from this."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from game.engine.commands import Command
from game.engine.core.checks import legal
from game.engine.core.plans import Plan
from game.engine.core.state import State
from game.engine.events import Decision
from game.rules.units import Character, Unit

MOVING: tuple[Decision, ...] = ("walk", "count")
ACTING: tuple[Decision, ...] = ("act", "count")
IN_TURN: tuple[Decision, ...] = ("move_off", "drive", "walk", "act", "declare", "count", "review")

_MOST_ADDRESSED = 12

_Part = TypeVar("_Part")
Planner = Callable[[State, Any], Plan]
Stops = Callable[[State, Character], bool]
Offers = Callable[[State, Any], Iterable[Command]]  # given the deciding character or vehicle


@dataclass(frozen=True)
class Spec:
    """A command's declaration, at the foot of its module in `actions`.

    `plan` checks the command and measures it, or refuses.
    `offers` gives a sample of legal ones. It is no part of a record, and may change freely.
    `stops` says whether the turn stops to ask a character who could do this. Records depend on the answer,
    so it never calls `offers`.
    """

    command: type[Command]
    plan: Planner
    offers: Offers
    stops: Stops | None = None
    answers: tuple[Decision, ...] = ACTING
    for_any_unit: bool = False  # of the deciding side, not only the one that is asked
    is_free: bool = False  # it takes no action, so it is never put off from the move step
    for_markers: bool = False  # a face-down marker may give it, as it may any that is `for_any_unit`
    aboard: bool | None = (
        None  # if it is only for those aboard, or only for those on foot; the others are not tried
    )

    def can_answer(self, decision: Decision, orders_stand: bool) -> bool:
        """Where orders stand, one who is asked to move may choose the phase's action instead."""
        return decision in self.answers or (orders_stand and decision == "walk" and "act" in self.answers)

    def suits(self, unit: Unit) -> bool:
        return self.for_any_unit or self.for_markers or not unit.is_marker


class InParts(Generic[_Part]):
    """Offers that fall into parts, such as the shots at each enemy, so that one part can be had alone."""

    def __init__(self, parts: Iterable[_Part], offers_of: Callable[[_Part], Iterable[Command]]) -> None:
        self.parts, self.offers_of = parts, offers_of

    def __iter__(self) -> Iterator[Command]:
        return chain.from_iterable(map(self.offers_of, self.parts))


SPECS: dict[type[Command], Spec] = {}


def declare(*specs: Spec) -> None:
    for spec in specs:
        assert spec.command not in SPECS, f"{spec.command.__name__} is declared twice"
        SPECS[spec.command] = spec


def if_legal(planner: Planner, candidates: Offers) -> Offers:
    """Offers that are found by trying candidates."""

    def offers(state: State, unit: Any) -> Iterable[Command]:
        tried = candidates(state, unit)
        return legal(state, planner, tried) if tried else ()

    return offers


def sample_of_the_side(state: State, side: str) -> Iterator[Character]:
    """The first few characters in action, for offers that could name any of them."""
    own = (one for one in state.characters.values() if one.side == side and one.status == "active")
    return islice(own, _MOST_ADDRESSED)
