"""What is settled before the first turn."""

from game.engine.actions.markers import deal
from game.engine.combat.wounds import free_spot
from game.engine.core.referee import Referee
from game.engine.events import Asked, BailedOut, SpeedChanged
from game.rules.characters import skill


def lay_out(referee: Referee) -> None:
    if referee.state.scenario.shuffle_markers:
        deal(referee)
    for vehicle in referee.state.vehicles.values() if referee.state.is_firefight else ():
        referee.emit(SpeedChanged(vehicle.id, 0, "parked"))
        for one in referee.state.crew_of(vehicle):
            referee.emit(BailedOut(one.id, free_spot(referee.state, one, vehicle.position)))


def ask_about_fast_draw(referee: Referee) -> bool:
    """Ask the next who has Fast Draw, before the first upkeep reads it. False when all have chosen."""
    state = referee.state
    for place in range(state.place, len(state.queue)) if state.step == "set_up" else ():
        one = state.characters[state.queue[place]]
        if one.side in state.scenario.sides and skill(one, "fast_draw"):
            referee.emit(Asked(one.side, "fast_draw", one.id, place))
            return True
    return False
