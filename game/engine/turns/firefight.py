"""The firefight sequence: rounds in which the count runs down, and each action has its own count."""

from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Asked, CountReached, Declared, Entrant, RoundBegan
from game.engine.turns.bystanders import scatter
from game.engine.turns.initiative import first_of, in_order
from game.engine.turns.review import ask_for_a_review
from game.engine.turns.upkeep import end_the_turn
from game.rules.actions import is_able
from game.rules.firefight import most_actions


def advance(referee: Referee) -> None:
    state = referee.state
    if state.step == "upkeep":
        referee.emit(RoundBegan(state.turn, _entrants(referee)))
    elif due := still_to_come(state):
        _call(referee, due[0][0], [unit for count, unit in due if count == due[0][0]])
    elif not ask_for_a_review(referee):
        scatter(referee)
        end_the_turn(referee)


def still_to_come(state: State) -> list[tuple[int, str]]:
    """Each count of this round that someone can still take, highest first."""
    due = [
        (count, unit)
        for unit, counts in state.counts.items()
        if is_able(one := state.characters[unit], state.clock) and not state.has_passed(one)
        for count in counts
        if state.count is None or count <= state.count
    ]
    return sorted(due, key=lambda each: -each[0])


def _entrants(referee: Referee) -> tuple[Entrant, ...]:
    """Markers come before everyone, with one action each."""
    state, initiative = referee.state, referee.state.initiative
    first = max(initiative.values(), default=0) + 1
    markers = [Entrant(one.id, first, 1) for one in state.pedestrians if one.is_marker]
    if state.figures.ties_settled_as_round_begins:
        ranked = in_order(referee, initiative.items())
    else:
        ranked = sorted(initiative, key=lambda unit: -initiative[unit])
    return *markers, *(Entrant(unit, initiative[unit], most_actions(initiative[unit])) for unit in ranked)


def _call(referee: Referee, count: int, tied: list[str]) -> None:
    one = referee.state.characters[tied[0]]
    if not one.is_marker:
        one = referee.state.characters[first_of(referee, tied)]
    referee.emit(CountReached(count, one.id))
    if not (one.declared or one.is_marker) and most_actions(count) > 1:
        referee.emit(Asked(one.side, "declare", one.id, 0))
        return
    if not one.declared:
        referee.emit(Declared(one.id, 1))
    referee.emit(Asked(one.side, "count", one.id, 0))
