"""Rolling initiative, and settling who acts first."""

from collections.abc import Iterable

from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import InitiativeRolled, InitiativeSettled, RolledOff
from game.rules.characters import combat_sense, initiative_roll, skill
from game.rules.order import Actor, action_order
from game.rules.rolls import Modifier, Roll
from game.rules.units import BYSTANDERS, Character

_ROLL_OFF = Roll(10)


def combatants(state: State) -> list[Character]:
    """Those who roll initiative. A marker would give itself away, and acts first without rolling."""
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

    return action_order([actor_of(referee.state, unit, rank) for unit, rank in ranked], roll_off)


def first_of(referee: Referee, tied: list[str]) -> str:
    """Which of the characters at one count acts now. Only those who tie for first roll off."""
    state = referee.state
    ranks = {unit: actor_of(state, unit, 0).tie_breaks for unit in tied}
    best = max(ranks.values())
    level = [unit for unit in tied if ranks[unit] == best]
    if state.figures.ties_settled_as_round_begins:
        # Those of one initiative have rolled off already, and `tied` is in that order.
        firsts: dict[int, str] = {}
        for unit in level:
            firsts.setdefault(state.initiative[unit], unit)
        level = list(firsts.values())
    return in_order(referee, [(unit, 0) for unit in level])[0]


def join_the_order(referee: Referee, unit: str) -> None:
    """Roll for one who enters the fight in mid-turn. It loses ties, so that nobody else changes place."""
    if referee.state.is_firefight or unit in referee.state.initiative:
        return
    roll_initiative(referee, referee.state.characters[unit])
    initiative = referee.state.initiative
    rolled = [each for each in referee.state.action_order if each in initiative]  # a record may list others
    order = sorted([*rolled, unit], key=lambda each: -initiative[each])
    referee.emit(InitiativeSettled(tuple(order)))


def actor_of(state: State, unit: str, rank: int) -> Actor:
    character = state.characters[unit]
    reflexes = 0
    if state.is_firefight and state.figures.reflexes_break_ties:
        reflexes = skill(character, "initiative")
    return Actor(unit, rank, combat_sense(character), character.sheet.profile.action, reflexes)
