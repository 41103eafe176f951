"""Firing a scenario's triggers, and ending the game, which may fire some."""

from msgspec.structs import replace

from game.board.shapes import Shape, overlaps
from game.board.terrain import Blast
from game.engine import events as e
from game.engine.combat.blasts import as_a_grenade, explode, set_off
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.goals.conditions import is_met, may_fire, set_off_by
from game.engine.goals.victory import on_points_again
from game.engine.road.wrecking import wreck
from game.engine.scenario.model import Placement, Things, Trigger
from game.engine.turns.arrivals import bring_in_those_due
from game.rules.units import Vehicle

USUAL_BLAST = Blast("6d6", 6)


def fire_triggers(referee: Referee, at_upkeep: bool = False) -> bool:
    """Fire each trigger whose time has come, and then those that follow. Returns whether any did anything.

    None fires twice in a turn, so they cannot loop.
    """
    before = len(referee.events)
    while referee.state.turn and not referee.state.ended and (trigger := _next(referee.state, at_upkeep)):
        if trigger.delay and trigger.id not in referee.state.triggers_set:
            referee.emit(e.TriggerSet(trigger.id, referee.state.turn + trigger.delay))
        elif winner := _fire(referee, trigger, at_upkeep):
            end_the_game(referee, e.Ended(winner, referee.state.turn, "objective"))
    if at_upkeep and not referee.state.ended:
        bring_in_those_due(referee, at_upkeep)
    return len(referee.events) > before


def end_the_game(referee: Referee, ended: e.Ended) -> None:
    """The triggers of the end have the last word, and may add points or give the win to another side."""
    for trigger in referee.state.scenario.triggers:
        if (
            trigger.when == "end"
            and may_fire(referee.state, trigger)
            and trigger.side in (None, ended.winner)
        ):
            referee.emit(e.Triggered(trigger.id, trigger.say))
            if trigger.points and trigger.gains:
                referee.emit(e.Awarded(trigger.gains, trigger.points))
                ended = on_points_again(referee.state, ended)
            if trigger.wins:
                ended = e.Ended(trigger.gains, ended.turn, "objective")
    referee.emit(ended)


def _next(state: State, at_upkeep: bool) -> Trigger | None:
    for trigger in state.scenario.triggers:
        if trigger.id in state.triggers_set:
            if at_upkeep and state.triggers_set[trigger.id] <= state.turn:
                return trigger
        elif may_fire(state, trigger) and is_met(state, trigger, at_upkeep):
            return trigger
    return None


def _fire(referee: Referee, trigger: Trigger, at_upkeep: bool) -> str | None:
    """Returns the side that wins by it, if one does."""
    side = trigger.gains or set_off_by(referee.state, trigger)
    referee.emit(e.Triggered(trigger.id, trigger.say))
    if trigger.remove != Things():
        _remove(referee, trigger.remove)
    if trigger.show != Things():
        referee.emit(e.Shown(_not_yet_there(referee.state, trigger.show)))
        bring_in_those_due(referee, at_upkeep)
    _work_the_doors(referee, trigger)
    for key in trigger.explode:
        _blow_up(referee, key)
    if trigger.blast:
        explode(referee, as_a_grenade("An explosion", trigger.blast), trigger.area[0].centre)
    if trigger.points and side:
        referee.emit(e.Awarded(side, trigger.points))
    return side if trigger.wins else None


def _remove(referee: Referee, things: Things) -> None:
    referee.emit(e.Removed(things))
    state = referee.state
    for unit in (state.piece(each.id) for each in things.units if state.has(each.id)):
        if not unit.gone if isinstance(unit, Vehicle) else state.in_action(unit):
            referee.emit(e.Departed(unit.id, "trigger"))


def _not_yet_there(state: State, things: Things) -> Things:
    """A unit that is shown again is one more of its kind. Nothing solid appears on top of anyone."""
    taken = {*state.vehicles, *state.characters, *(each.id for each in state.due)}
    standing = set(state.terrain.obstacles)
    return replace(
        things,
        units=tuple(_another(each, taken) for each in things.units if each.side not in state.conceded),
        obstacles=tuple(
            each for each in things.obstacles if each not in standing and _is_clear(state, each.shape)
        ),
        doors=tuple(
            each for each in things.doors if each.id not in state.doors and _is_clear(state, each.shape)
        ),
        patches=tuple(each for each in things.patches if each not in state.patches),
        items=tuple(each for each in things.items if each.id not in state.items),
    )


def _another(placement: Placement, taken: set[str]) -> Placement:
    renamed, number = placement, 1
    while renamed.id in taken:
        number += 1
        renamed = replace(placement, id=f"{placement.id}-{number}", name=f"{placement.name} {number}")
    taken.add(renamed.id)
    return renamed


def _is_clear(state: State, shape: Shape) -> bool:
    return not any(overlaps(shape, unit.base) for unit in state.units_in(shape.bounds))


def _work_the_doors(referee: Referee, trigger: Trigger) -> None:
    state = referee.state
    for door in (each for each in state.doors.values() if not each.destroyed):
        if door.id in trigger.open and not door.open:
            referee.emit(e.DoorChanged(door.id, "opened"))
        elif door.id in trigger.lock and not door.locked and _is_clear(state, door.shape):
            referee.emit(e.DoorChanged(door.id, "locked"))


def _blow_up(referee: Referee, key: str) -> None:
    vehicle = referee.state.vehicles.get(key)
    if vehicle and not vehicle.gone:
        wreck(referee, key)
        explode(referee, as_a_grenade(vehicle.name, USUAL_BLAST), vehicle.position)
    pieces = [each for each in referee.state.terrain.obstacles if each.id == key and not each.roof]
    for piece in pieces:
        referee.emit(e.Broke(piece, "trigger", piece.shape))
    if pieces:
        set_off(referee, replace(pieces[0], blast=pieces[0].blast or USUAL_BLAST))
