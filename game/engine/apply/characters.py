"""The facts of moving, and of being hurt and mended."""

from msgspec.structs import replace

from game.engine import events as e
from game.engine.apply.updates import AIM_LOST, alarmed, character, record, vehicle, zone_lifted
from game.engine.core.state import State


@record.register
def _(event: e.Moved, state: State) -> State:
    place = {"position": event.path[-1], "heading": event.heading}
    if moving := state.vehicles.get(event.unit):
        state = vehicle(state, moving.id, moved_at_mph=max(moving.moved_at_mph, moving.mph), **place)
        for key in moving.crew:
            state = zone_lifted(character(state, key, **AIM_LOST), key)
        return state
    walked = state.characters[event.unit].walked + event.distance
    state = character(state, event.unit, walked=walked, prone=False, **place, **AIM_LOST)
    return zone_lifted(state, event.unit)


@record.register
def _(event: e.Scattered, state: State) -> State:
    state = character(state, event.unit, position=event.path[-1], heading=event.heading)
    return replace(state, steered=(*state.steered, event.unit)) if event.steered else state


@record.register
def _(event: e.Fled, state: State) -> State:
    return character(state, event.unit, status="gone")


@record.register
def _(event: e.StanceChanged, state: State) -> State:
    return character(state, event.unit, prone=event.prone)


@record.register
def _(event: e.Dived, state: State) -> State:
    return zone_lifted(character(state, event.unit, position=event.to, **AIM_LOST), event.unit)


@record.register
def _(event: e.Struck, state: State) -> State:
    state = alarmed(state, event.unit, "hit" if event.damage else "shot at")
    if event.cause == "fire":
        return character(state, event.unit, burning=state.characters[event.unit].burning[1:])
    return state


@record.register
def _(event: e.Wounded, state: State) -> State:
    one = state.characters[event.unit]
    return character(state, one.id, damage=one.damage + event.damage, untreated=one.untreated + 1, **AIM_LOST)


@record.register
def _(event: e.Severed, state: State) -> State:
    return character(state, event.unit, severed=(*state.characters[event.unit].severed, event.location))


@record.register
def _(event: e.Stunned, state: State) -> State:
    return zone_lifted(character(state, event.unit, stunned_through=event.through), event.unit)


@record.register
def _(event: e.Rallied, state: State) -> State:
    return character(state, event.unit, stunned_through=0)


@record.register
def _(event: e.Blinded, state: State) -> State:
    return character(state, event.unit, blinded_through=event.through)


@record.register
def _(event: e.SetAlight, state: State) -> State:
    return character(state, event.unit, burning=event.dice)


@record.register
def _(event: e.Filmed, state: State) -> State:
    return character(state, event.unit, on_camera=True)


@record.register
def _(event: e.Frozen, state: State) -> State:
    return character(state, event.unit, frozen=True)


@record.register
def _(event: e.Fell, state: State) -> State:
    return zone_lifted(character(state, event.unit, status=event.status, burning=()), event.unit)


@record.register
def _(event: e.Treated, state: State) -> State:
    one = state.characters[event.unit]
    status = "stable" if one.status == "dying" else one.status
    return character(
        state, one.id, damage=one.damage - event.healed, untreated=one.untreated - 1, status=status
    )


@record.register
def _(event: e.Revived, state: State) -> State:
    return character(
        state, event.unit, status="active", position=event.to, prone=not state.characters[event.unit].aboard
    )
