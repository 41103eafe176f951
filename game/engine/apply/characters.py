"""What moving, and being hurt and mended, do to the state."""

from msgspec.structs import replace

from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import AIM_LOST, alarmed, character, on_route, vehicle, zone_lifted
from game.engine.core.state import State


@applies(e.Moved, may_decide=True)
def apply_moved(event: e.Moved, state: State) -> State:
    place = {"position": event.path[-1], "heading": event.heading}
    if moving := state.vehicles.get(event.unit):
        fastest, stunted = max(moving.moved_at_mph, moving.mph), event.manoeuvre is not None
        state = vehicle(state, moving.id, moved_at_mph=fastest, stunted=stunted, **place)
        for key in moving.crew:
            if state.characters[key].aim or state.characters[key].aim_target:
                state = character(state, key, **AIM_LOST)
            state = zone_lifted(state, key)
        return on_route(state, moving.id, moved=True)
    walked = state.characters[event.unit].walked + event.distance
    state = character(state, event.unit, walked=walked, prone=False, **place, **AIM_LOST)
    return zone_lifted(state, event.unit)


@applies(e.Scattered)
def apply_scattered(event: e.Scattered, state: State) -> State:
    state = character(state, event.unit, position=event.path[-1], heading=event.heading)
    return replace(state, steered=(*state.steered, event.unit)) if event.steered else state


@applies(e.Fled)
def apply_fled(event: e.Fled, state: State) -> State:
    return character(state, event.unit, status="gone")


@applies(e.StanceChanged)
def apply_stance_changed(event: e.StanceChanged, state: State) -> State:
    return character(state, event.unit, prone=event.prone)


@applies(e.Dived, may_decide=True)
def apply_dived(event: e.Dived, state: State) -> State:
    return zone_lifted(character(state, event.unit, position=event.to, **AIM_LOST), event.unit)


@applies(e.Struck)
def apply_struck(event: e.Struck, state: State) -> State:
    state = alarmed(state, event.unit, "hit" if event.damage else "shot at")
    if event.cause == "fire":
        return character(state, event.unit, burning=state.characters[event.unit].burning[1:])
    return state


@applies(e.Wounded)
def apply_wounded(event: e.Wounded, state: State) -> State:
    one = state.characters[event.unit]
    return character(state, one.id, damage=one.damage + event.damage, untreated=one.untreated + 1, **AIM_LOST)


@applies(e.Severed)
def apply_severed(event: e.Severed, state: State) -> State:
    return character(state, event.unit, severed=(*state.characters[event.unit].severed, event.location))


@applies(e.Stunned)
def apply_stunned(event: e.Stunned, state: State) -> State:
    return zone_lifted(character(state, event.unit, stunned_through=event.through), event.unit)


@applies(e.Rallied)
def apply_rallied(event: e.Rallied, state: State) -> State:
    return character(state, event.unit, stunned_through=0)


@applies(e.Blinded)
def apply_blinded(event: e.Blinded, state: State) -> State:
    return character(state, event.unit, blinded_through=event.through)


@applies(e.SetAlight)
def apply_set_alight(event: e.SetAlight, state: State) -> State:
    return character(state, event.unit, burning=event.dice)


@applies(e.Filmed)
def apply_filmed(event: e.Filmed, state: State) -> State:
    return character(state, event.unit, on_camera=True)


@applies(e.Frozen)
def apply_frozen(event: e.Frozen, state: State) -> State:
    return character(state, event.unit, frozen=True)


@applies(e.Fell, may_decide=True)
def apply_fell(event: e.Fell, state: State) -> State:
    return zone_lifted(character(state, event.unit, status=event.status, burning=()), event.unit)


@applies(e.Treated)
def apply_treated(event: e.Treated, state: State) -> State:
    one = state.characters[event.unit]
    status = "stable" if one.status == "dying" else one.status
    return character(
        state, one.id, damage=one.damage - event.healed, untreated=one.untreated - 1, status=status
    )


@applies(e.Revived, may_decide=True)
def apply_revived(event: e.Revived, state: State) -> State:
    return character(
        state, event.unit, status="active", position=event.to, prone=not state.characters[event.unit].aboard
    )
