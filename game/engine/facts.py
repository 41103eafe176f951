"""`apply` writes an event into the state. It decides nothing, so an old record opens under new rules."""

from functools import singledispatch
from typing import Any

from msgspec.structs import replace

from game.board.geometry import heading_toward
from game.engine import events as e
from game.engine.state import State
from game.rules.pieces import Character, Gun

_AIM_LOST: dict[str, Any] = {"aim": 0, "aim_target": None}


def apply(state: State, event: e.Event) -> State:
    return _record(event, state)


def _character(state: State, key: str, **changes: Any) -> State:
    return replace(state, characters={**state.characters, key: replace(state.characters[key], **changes)})


def _vehicle(state: State, key: str, **changes: Any) -> State:
    return replace(state, vehicles={**state.vehicles, key: replace(state.vehicles[key], **changes)})


def _gun_in_use(state: State, key: str) -> Gun:
    gun = state.gun_of(state.characters[key])
    if gun is None:
        raise KeyError(f"{key}'s gun")
    return gun


def _gun(state: State, key: str, **changes: Any) -> State:
    gun, aboard = replace(_gun_in_use(state, key), **changes), state.characters[key].aboard
    return _vehicle(state, aboard, gun=gun) if aboard else _character(state, key, gun=gun)


def _facing(state: State, character: Character, target: str) -> int:
    return heading_toward(character.position, state.unit_of(state.piece(target)).position)


@singledispatch
def _record(event: e.Event, state: State) -> State:
    """Rolls and their arithmetic are only told; what comes of them follows as other events."""
    return state


@_record.register
def _(event: e.TurnBegan, state: State) -> State:
    return replace(
        state,
        characters={
            key: replace(one, walked=0, fired=False, fought=False) for key, one in state.characters.items()
        },
        vehicles={key: replace(one, moved_at_mph=0) for key, one in state.vehicles.items()},
        turn=event.turn,
        phase=1,
        step="upkeep",
        queue=tuple(state.vehicles),
        place=0,
        initiative={},
        moving_off=(),
        passed=(),
    )


@_record.register
def _(event: e.InitiativeRolled, state: State) -> State:
    return replace(state, initiative={**state.initiative, event.unit: event.rolled.total})


@_record.register
def _(event: e.InitiativeSettled, state: State) -> State:
    return replace(state, action_order=event.order)


@_record.register
def _(event: e.PhaseBegan, state: State) -> State:
    queue = tuple(slot.unit for slot in event.order for _ in range(slot.moves))
    return replace(state, phase=event.phase, step="move", queue=queue, place=0)


@_record.register
def _(event: e.ActionsBegan, state: State) -> State:
    return replace(state, step="action", queue=state.action_order, place=0)


@_record.register
def _(event: e.Asked, state: State) -> State:
    if event.decision == "act" and state.characters[event.unit].awake:
        state = _character(state, event.unit, awake=False)
    return replace(state, pending=event, place=event.place + 1)


@_record.register
def _(event: e.RanOn, state: State) -> State:
    return replace(state, place=event.place + 1)


@_record.register
def _(event: e.TurnPassed, state: State) -> State:
    # Whoever was being asked comes up again, now as one that has passed.
    return replace(state, passed=(*state.passed, event.side), place=state.place - 1)


@_record.register
def _(event: e.Woken, state: State) -> State:
    return _character(state, event.unit, awake=True)


@_record.register
def _(event: e.Ended, state: State) -> State:
    return replace(state, ended=event, pending=None)


@_record.register
def _(event: e.Acted, state: State) -> State:
    character = state.characters[event.unit]
    fired, fought = character.fired or event.action == "fire", character.fought or event.action == "fight"
    return _character(state, event.unit, acted_at=state.clock, fired=fired, fought=fought)


@_record.register
def _(event: e.Moved, state: State) -> State:
    place = {"position": event.path[-1], "heading": event.heading}
    if vehicle := state.vehicles.get(event.unit):
        state = _vehicle(state, vehicle.id, moved_at_mph=max(vehicle.moved_at_mph, vehicle.mph), **place)
        return _character(state, vehicle.driver, **_AIM_LOST)
    walked = state.characters[event.unit].walked + event.distance
    return _character(state, event.unit, walked=walked, **place, **_AIM_LOST)


@_record.register
def _(event: e.MovedOff, state: State) -> State:
    state = _vehicle(state, event.unit, mph=event.mph, reversing=event.reverse)
    return replace(state, moving_off=(*state.moving_off, event.unit))


@_record.register
def _(event: e.SpeedChanged, state: State) -> State:
    return _vehicle(state, event.unit, mph=event.mph, reversing=False)


@_record.register
def _(event: e.Dived | e.BailedOut, state: State) -> State:
    return _character(state, event.unit, position=event.to, aboard=None, **_AIM_LOST)


@_record.register
def _(event: e.Aimed, state: State) -> State:
    heading = _facing(state, state.characters[event.unit], event.target)
    aim = {"aim": event.bonus, "aim_target": event.target, "steadied": True}
    return _character(state, event.unit, heading=heading, **aim)


@_record.register
def _(event: e.Shot, state: State) -> State:
    state = _gun(state, event.unit, rounds=_gun_in_use(state, event.unit).rounds - event.rounds)
    heading = _facing(state, state.characters[event.unit], event.target)
    return _character(state, event.unit, heading=heading, steadied=False, **_AIM_LOST)


@_record.register
def _(event: e.Fumbled, state: State) -> State:
    if event.result == "drop":
        return _gun(state, event.unit, dropped_at=state.characters[event.unit].position)
    return _gun(state, event.unit, jammed=event.result == "jam")


@_record.register
def _(event: e.Reloaded, state: State) -> State:
    if event.done:
        return _gun(state, event.unit, reloading=0, rounds=_gun_in_use(state, event.unit).weapon.magazine)
    return _gun(state, event.unit, reloading=event.actions)


@_record.register
def _(event: e.GunReadied, state: State) -> State:
    return _gun(state, event.unit, jammed=False, dropped_at=None)


@_record.register
def _(event: e.Attacked | e.StruckBack, state: State) -> State:
    heading = _facing(state, state.characters[event.unit], event.target)
    return _character(state, event.unit, heading=heading, fought=True)


@_record.register
def _(event: e.Wounded, state: State) -> State:
    return _character(
        state, event.unit, damage=state.characters[event.unit].damage + event.damage, **_AIM_LOST
    )


@_record.register
def _(event: e.Severed, state: State) -> State:
    return _character(state, event.unit, severed=(*state.characters[event.unit].severed, event.location))


@_record.register
def _(event: e.Stunned, state: State) -> State:
    return _character(state, event.unit, stunned_through=event.through)


@_record.register
def _(event: e.Fell, state: State) -> State:
    return _character(state, event.unit, status=event.status)


@_record.register
def _(event: e.Damaged, state: State) -> State:
    return _vehicle(state, event.unit, damage=state.vehicles[event.unit].damage + event.damage)


@_record.register
def _(event: e.Wrecked, state: State) -> State:
    return _vehicle(state, event.unit, wrecked=True, mph=0, reversing=False)
