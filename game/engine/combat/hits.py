"""Gunfire and blasts, on whatever they strike."""

from game.engine.combat.wounds import land_rounds
from game.engine.core.referee import Referee
from game.engine.events import Cause, Struck
from game.engine.road.hazards import driver_hurt
from game.engine.road.wrecking import after_gunfire
from game.rules.damage import Hit
from game.rules.units import Character


def resolve_hit(referee: Referee, hit: Hit, cause: Cause, rounds: int = 1, margin: int = 0) -> None:
    before, told = referee.state.piece(hit.target.id), len(referee.events)
    land_rounds(referee, hit, cause, rounds, margin)
    if isinstance(before, Character):
        driver_hurt(referee, before)
    else:
        after_gunfire(referee, hit, next(each for each in referee.events[told:] if isinstance(each, Struck)))
