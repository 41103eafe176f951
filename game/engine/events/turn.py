"""The turn, its orders, and the end of the game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine.commands import Action, AnyCommand, GiveOrder
from game.engine.events.base import Event
from game.engine.scenario.model import Placement
from game.rules.rolls import Rolled
from game.rules.units import Kind

MOST_MOVES = 3  # in a phase, at the top of the chart
Decision = Literal["fast_draw", "move_off", "drive", "walk", "act", "declare", "count", "defend", "review"]
# A character may have one of each at once: an order to move or stay, one to engage, and an action put off.
Duty = Literal["order", "engage", "intent"]


class TurnBegan(Event, frozen=True):
    turn: int


class InitiativeRolled(Event, frozen=True):
    unit: str
    rolled: Rolled


class RolledOff(Event, frozen=True):
    unit: str
    rolled: Rolled


class InitiativeSettled(Event, frozen=True):
    order: tuple[str, ...]


class Slot(Struct, frozen=True):
    """A unit's place in a phase's move order."""

    unit: str
    kind: Kind
    speed: int
    factor: int
    moves: Annotated[int, Meta(ge=0, le=MOST_MOVES)]
    skill: int


class PhaseBegan(Event, frozen=True):
    turn: int
    phase: int
    order: tuple[Slot, ...]


class ActionsBegan(Event, frozen=True):
    pass


class Entrant(Struct, frozen=True):
    """A character's place in a round of a firefight."""

    unit: str
    initiative: int
    most_actions: int


class RoundBegan(Event, frozen=True):
    round: int
    order: tuple[Entrant, ...]


class CountReached(Event, frozen=True):
    count: int
    unit: str


class Declared(Event, frozen=True):
    unit: str
    actions: int


class FastDrawChosen(Event, frozen=True):
    unit: str
    on: bool


class Arrived(Event, frozen=True):
    placement: Placement
    caller: str | None  # none if a trigger showed it


class Asked(Event, frozen=True):
    """The pending decision. `place` counts along the step's queue; whoever came before was skipped."""

    side: str
    decision: Decision
    unit: str
    place: int
    attacker: str | None = None


class Acted(Event, frozen=True):
    unit: str
    action: Action
    extra: bool = False


class Waited(Event, frozen=True):
    unit: str


class TurnPassed(Event, frozen=True):
    side: str


class PhasePassed(Event, frozen=True):
    side: str


class Ordered(Event, frozen=True):
    """For a simple order, `seen` are the enemies in sight, and `near` those that are close enough to matter.

    For a lasting one, `seen` are the enemies that will not end it, and `near` those who are suppressing.
    """

    unit: str
    given: GiveOrder
    seen: tuple[str, ...] = ()
    near: tuple[str, ...] = ()


class Obeyed(Event, frozen=True):
    """In place of `asked`: a standing order answers."""

    side: str
    decision: Decision
    unit: str
    place: int
    attacker: str | None = None


class OrderEnded(Event, frozen=True):
    unit: str
    reason: str
    duty: Duty = "order"


class Intended(Event, frozen=True):
    """An action that was chosen in the move step, to be taken in this phase's action step."""

    unit: str
    command: AnyCommand


class Noted(Event, frozen=True):
    """What a character could do and has let pass. It is asked again only for something new, or better."""

    unit: str
    chances: dict[str, int]


class AskingChosen(Event, frozen=True):
    side: str
    on: bool


class Conceded(Event, frozen=True):
    side: str


class Withdrew(Event, frozen=True):
    """All of a side leaves the table, because it has conceded and others fight on."""

    side: str


class StrikingBackChosen(Event, frozen=True):
    unit: str
    on: bool


class Woken(Event, frozen=True):
    unit: str


class Undone(Event, frozen=True):
    """The last command that stood is void, with all its events. `side` had given it."""

    side: str


class Ended(Event, frozen=True):
    winner: str | None
    turn: int
    reason: Literal["objective", "last_standing", "turn_limit", "points", "conceded"]
