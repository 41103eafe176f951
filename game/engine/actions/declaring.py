"""Declaring how many actions to take in a round of a firefight."""

from game.engine.commands import Declare
from game.engine.core.checks import refuse
from game.engine.core.plans import FixedPlan
from game.engine.core.specs import Spec, declare
from game.engine.core.state import State
from game.engine.events import Asked, Declared
from game.rules.firefight import most_actions
from game.rules.units import Character


def plan_declare(state: State, command: Declare) -> FixedPlan:
    one, most = state.characters[command.unit], most_actions(state.initiative[command.unit])
    if not 1 <= command.actions <= most:
        refuse(f"at initiative {state.initiative[one.id]}, {one.name} may take 1 to {most} actions")
    return FixedPlan((Declared(one.id, command.actions), Asked(one.side, "count", one.id, 0)))


def _declarations(state: State, one: Character) -> list[Declare]:
    return [Declare(one.id, actions) for actions in range(1, most_actions(state.initiative[one.id]) + 1)]


declare(Spec(Declare, plan_declare, _declarations, answers=("declare",)))
