"""Events that change nothing themselves: rolls and their arithmetic. What comes of them follows as others."""

from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.core.state import State


@applies(
    e.BootleggerRolled,
    e.ControlRolled,
    e.Crashed,
    e.Deviated,
    e.GuardRolled,
    e.HazardRolled,
    e.RolledOff,
    e.RolledOver,
    e.RoundsLanded,
    e.SpikesCrossed,
    e.Tested,
    e.Undone,
)
def apply_nothing(event: e.Event, state: State) -> State:
    return state
