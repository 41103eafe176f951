"""The table as it would be in a later phase, so that a later move can be planned like the present one."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.engine.apply import updates
from game.engine.core.state import State
from game.rules.chart import PHASES
from game.rules.driving import Pose


def foreseen(state: State, clock: int, vehicles: Mapping[str, tuple[Pose, int]]) -> State:
    """The state at a clock phase, with some vehicles at other poses and speeds. All else is as it is now."""
    is_later = clock != state.clock
    for key, ((position, heading), mph) in vehicles.items():
        braked = 0 if is_later else state.vehicles[key].braked
        state = updates.vehicle(state, key, position=position, heading=heading, mph=mph, braked=braked)
    turns, phase = divmod(clock - 1, PHASES)
    return replace(state, turn=turns + 1, phase=phase + 1)
