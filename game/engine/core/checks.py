"""The checks that planners share. Each raises IllegalCommandError with words for a player."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from game.engine.commands import Action
from game.engine.core.state import State
from game.engine.events import Acted, Asked, DualFired
from game.errors import IllegalCommandError, suggest
from game.rules.actions import is_dual, is_extra, why_not_spend
from game.rules.units import Character, Unit

Payment = Acted | DualFired
_Command = TypeVar("_Command")


def spend(state: State, character: Character, action: Action) -> Payment:
    """The event that pays for an action. Refused if the character has none left that could."""
    refuse(why_not_spend(character, action, state.clock))
    if is_dual(character, action, state.clock):
        return DualFired(character.id, action)
    return Acted(character.id, action, is_extra(character, action, state.clock))


def legal(
    state: State, planner: Callable[[State, _Command], object], commands: Iterable[_Command]
) -> Iterator[_Command]:
    """Those of some commands that a planner does not refuse."""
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
    """Raise if there is a reason, as a `why_not` function gives it."""
    if reason:
        raise IllegalCommandError(reason)


def find(state: State, key: str) -> Unit:
    if key not in state.vehicles and key not in state.characters:
        refuse(f"there is no unit '{key}'; {suggest(key, [*state.vehicles, *state.characters])}")
    return state.piece(key)


def pending(state: State) -> Asked:
    if state.pending is None:
        raise IllegalCommandError("the game is over")
    return state.pending


def own_unit(state: State, key: str) -> Unit:
    """A unit of the side that is deciding."""
    unit, side = find(state, key), pending(state).side
    if unit.side != side:
        refuse(f"{unit.name} is not one of the {side}")
    return unit


def deciding_side(state: State, side: str) -> str:
    if side != pending(state).side:
        refuse(f"the decision is with the {pending(state).side}, not the {side}")
    return side
