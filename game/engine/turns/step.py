"""One step of a game: a command, and all that follows from it up to the next decision."""

from game.engine import commands as c
from game.engine.apply.handlers import MAY_DECIDE
from game.engine.core import dispatch
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Asked, Event
from game.engine.goals.objectives import judge
from game.engine.goals.victory import sudden_end
from game.engine.orders.obeying import obey
from game.engine.turns import firefight, opening, phases
from game.engine.turns.triggers import end_the_game, fire_triggers
from game.rules.dice import Dice


def step(state: State, command: c.Command | None, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    """Returns the new state and the events that led to it. With no command, it opens the game.

    It depends on its arguments alone, and changes nothing but the count of dice used. An illegal command
    raises IllegalCommandError.
    """
    referee = Referee(state, dice)
    if command is None:
        opening.lay_out(referee)
    else:
        dispatch.carry_out(referee, command, dispatch.plan_to_play(state, command))
    # What came just before the last question has not been judged yet.
    has_goals = bool(state.scenario.objectives or state.scenario.triggers)
    _run_on(referee, state.pending, must_judge=has_goals or isinstance(command, c.Defend))
    return referee.state, tuple(referee.events)


def _run_on(referee: Referee, before: Asked | None, must_judge: bool) -> None:
    """Play on to the next question that no order answers, or to the end of the game."""
    sequence = firefight if referee.state.is_firefight else phases
    events, judged = referee.events, 0
    own = len(events)  # how many are the command's own
    while not referee.state.ended:
        if events and isinstance(asked := events[-1], Asked):
            if not obey(referee, asked, is_repeated=len(events) == own and asked == before):
                return
        elif must_judge or not MAY_DECIDE.isdisjoint(map(type, events[judged:])):
            judge(referee)
            judged = len(events)
            must_judge = fire_triggers(referee)
            if not must_judge and (ended := sudden_end(referee.state)):
                end_the_game(referee, ended)
        elif not opening.ask_about_fast_draw(referee):
            judged = len(events)
            sequence.advance(referee)
