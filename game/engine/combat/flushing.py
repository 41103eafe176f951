"""Turning a marker over, which anything that strikes one does."""

from typing import Literal

from game.engine.core.referee import Referee
from game.engine.events import Revealed
from game.engine.turns.initiative import join_the_order
from game.rules.units import Character, Unit


def turn_over(
    referee: Referee, unit: Unit, cause: Literal["ambush", "spotted", "flushed"] = "flushed"
) -> Unit | None:
    """Whoever is really there: the unit itself, the character under a marker, or nobody under a decoy."""
    unit = referee.state.piece(unit.id)
    if not (isinstance(unit, Character) and unit.is_marker):
        return unit
    if unit.status == "gone":
        return None
    under = referee.state.hidden.get(unit.id)
    referee.emit(Revealed(unit.id, under.id if under else None, cause))
    if under is None:
        return None
    join_the_order(referee, unit.id)
    return referee.state.characters[unit.id]
