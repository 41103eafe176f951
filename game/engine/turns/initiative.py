"""Rolling initiative, and settling who acts first."""

from collections.abc import Iterable

from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import InitiativeRolled, InitiativeSettled, RolledOff
from game.rules.characters import combat_sense, initiative_roll
from game.rules.order import Actor, action_order
from game.rules.rolls import Modifier, Roll
from game.rules.units import BYSTANDERS, Character

_ROLL_OFF = Roll(10)


def combatants(state: State) -> list[Character]:
    """Those who roll. A marker would give itself away, and acts first without rolling."""
    active = (one for one in state.characters.values() if one.status == "active")
    return [one for one in active if one.side != BYSTANDERS and not one.is_marker]


def roll_initiative(referee: Referee, character: Character) -> None:
    roll = initiative_roll(character, referee.state.figures)
    if referee.state.is_firefight:
        wits = character.sheet.profile.wits
        roll = Roll(roll.die, (Modifier(referee.dice.roll(wits), f"Wits d{wits}"), *roll.modifiers))
    referee.emit(InitiativeRolled(character.id, roll.throw(referee.dice)))


def in_order(referee: Referee, ranked: Iterable[tuple[str, int]]) -> list[str]:
    """Characters by their initiative or count, with ties settled."""

    def roll_off(unit: str) -> int:
        rolled = _ROLL_OFF.throw(referee.dice)
        referee.emit(RolledOff(unit, rolled))
        return rolled.total

    return action_order([actor_of(referee.state.characters[unit], rank) for unit, rank in ranked], roll_off)


def first_of(referee: Referee, tied: list[str]) -> str:
    """Of those at one count. Only those who tie for first roll off; the others will come to it."""
    ranks = {unit: actor_of(referee.state.characters[unit], 0) for unit in tied}
    best = max((actor.combat_sense, actor.action_die) for actor in ranks.values())
    level = [unit for unit, actor in ranks.items() if (actor.combat_sense, actor.action_die) == best]
    return in_order(referee, [(unit, 0) for unit in level])[0]


def join_the_order(referee: Referee, unit: str) -> None:
    """For one who enters the fight in mid-turn. It loses ties, so that nobody else changes place."""
    if referee.state.is_firefight or unit in referee.state.initiative:
        return
    roll_initiative(referee, referee.state.characters[unit])
    initiative = referee.state.initiative
    order = sorted([*referee.state.action_order, unit], key=lambda each: -initiative[each])
    referee.emit(InitiativeSettled(tuple(order)))


def actor_of(character: Character, rank: int) -> Actor:
    return Actor(character.id, rank, combat_sense(character), character.sheet.profile.action)
