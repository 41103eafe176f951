"""The start of every turn or round: saves, fires, arrivals and initiative."""

from game.engine.combat.wounds import death_save, land_rounds
from game.engine.core.referee import Referee
from game.engine.events import RigFailed, TurnBegan
from game.engine.goals.objectives import judge, judge_the_turn
from game.engine.goals.victory import end_at_turn_limit, sudden_end
from game.engine.road import traffic
from game.engine.road.wrecking import wear
from game.engine.turns.arrivals import bring_in_favours
from game.engine.turns.initiative import combatants, roll_initiative
from game.engine.turns.triggers import end_the_game, fire_triggers
from game.rules.actions import is_broken
from game.rules.damage import Hit


def end_the_turn(referee: Referee) -> bool:
    """End the game, or begin the next turn and do its upkeep. Returns whether there is another turn."""
    is_last = referee.state.turn >= referee.state.scenario.turn_limit
    if referee.state.turn:
        judge(referee)
        judge_the_turn(referee, is_last)
        fire_triggers(referee)
        if referee.state.ended:
            return False
    if ended := sudden_end(referee.state) or (is_last and end_at_turn_limit(referee.state)):
        end_the_game(referee, ended)
        return False
    _upkeep(referee)
    return not referee.state.ended


def _upkeep(referee: Referee) -> None:
    referee.emit(TurnBegan(referee.state.turn + 1))
    state = referee.state
    for one in state.characters.values():
        gun = state.gun_of(one)
        if one.status == "active" and gun and gun.rigged_through and is_broken(gun, state.clock):
            referee.emit(RigFailed(one.id))
        has_left = one.aboard is not None and state.vehicles[one.aboard].gone
        if one.status == "dying" and not has_left:
            death_save(referee, one.id)
        elif one.burning and one.status == "active":
            land_rounds(referee, Hit(one, one.burning[0]), "fire")
    for vehicle in state.traffic:
        wear(referee, vehicle)
    bring_in_favours(referee)
    traffic.move_off(referee)
    fire_triggers(referee, at_upkeep=True)
    for one in () if referee.state.ended else combatants(referee.state):
        roll_initiative(referee, one)
