"""Giving up."""

from game.engine.commands import Concede
from game.engine.core.checks import deciding_side, refuse
from game.engine.core.plans import Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import IN_TURN, Spec, declare
from game.engine.core.state import State
from game.engine.events import Conceded, Withdrew
from game.engine.goals.victory import end_by_conceding
from game.engine.turns.triggers import end_the_game
from game.rules.units import Unit


class ConcedePlan(Plan, frozen=True):
    side: str

    def carry_out(self, referee: Referee) -> None:
        referee.emit(Conceded(self.side))
        if ended := end_by_conceding(referee.state):
            end_the_game(referee, ended)
        else:
            referee.emit(Withdrew(self.side))


def plan_concede(state: State, command: Concede) -> ConcedePlan:
    if not state.figures.may_concede:
        refuse("this game's rules have no conceding")
    return ConcedePlan(deciding_side(state, command.side))


def _offers(state: State, unit: Unit) -> list[Concede]:
    return [Concede(unit.side)] if state.figures.may_concede else []


declare(Spec(Concede, plan_concede, _offers, answers=IN_TURN, for_any_unit=True))
