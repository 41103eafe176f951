"""What comes onto the table or changes there: doors, scenery, smoke, markers and favours."""

from functools import reduce
from typing import Any

from msgspec.structs import replace

from game.board.terrain import Obstacle
from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import character, with_obstacles
from game.engine.core.state import State, board_with
from game.rules.actions import extra_actions_a_turn
from game.rules.fixtures import Cloud

_DOOR_CHANGES: dict[str, dict[str, Any]] = {
    "opened": {"open": True, "locked": False},
    "shut": {"open": False},
    "locked": {"open": False, "locked": True},
    "lock_broken": {"locked": False},
    "destroyed": {"open": True, "locked": False, "destroyed": True},
}


@applies(e.DoorChanged)
def apply_door_changed(event: e.DoorChanged, state: State) -> State:
    doors = {**state.doors, event.door: replace(state.doors[event.door], **_DOOR_CHANGES[event.change])}
    return replace(state, doors=doors, board=board_with(state.terrain, doors))


@applies(e.Broke, may_decide=True)
def apply_broke(event: e.Broke, state: State) -> State:
    broken = event.obstacle
    remains = [replace(broken, shape=shape) for shape in event.remains]
    wrecked = (*state.wrecked_scenery, broken.id) if broken.id else state.wrecked_scenery
    return replace(
        _in_place_of(state, broken, remains), rubble=(*state.rubble, event.gap), wrecked_scenery=wrecked
    )


@applies(e.SceneryDamaged)
def apply_scenery_damaged(event: e.SceneryDamaged, state: State) -> State:
    hit = event.obstacle
    return _in_place_of(state, hit, [replace(hit, hits=max(1, hit.hits - event.damage))])


def _in_place_of(state: State, old: Obstacle, new: list[Obstacle]) -> State:
    obstacles = list(state.terrain.obstacles)
    place = obstacles.index(old)
    obstacles[place : place + 1] = new
    return with_obstacles(state, obstacles)


@applies(e.SmokeLaid)
def apply_smoke_laid(event: e.SmokeLaid, state: State) -> State:
    return replace(state, clouds=(*state.clouds, Cloud(event.cloud, event.through)))


@applies(e.MarkersDealt)
def apply_markers_dealt(event: e.MarkersDealt, state: State) -> State:
    dealt = {one.id: one for one in state.hidden.values()}
    others = {key: one for key, one in state.hidden.items() if one.side != event.side}
    return replace(state, hidden=others | {key: dealt[event.under[key]] for key in sorted(event.under)})


@applies(e.Revealed, may_decide=True)
def apply_revealed(event: e.Revealed, state: State) -> State:
    if event.character is None:
        return character(state, event.unit, status="gone")
    marker, found = state.characters[event.unit], state.hidden[event.unit]
    found = replace(
        found,
        id=marker.id,
        position=marker.position,
        heading=marker.heading,
        walked=marker.walked,
        acted_at=marker.acted_at,
        normal_at=marker.normal_at,
        declared=marker.declared,
        extra_actions=extra_actions_a_turn(found, state.is_firefight),
        ambush_at=state.clock if event.cause == "ambush" else 0,
    )
    hidden = {key: one for key, one in state.hidden.items() if key != marker.id}
    return replace(state, characters={**state.characters, marker.id: found}, hidden=hidden)


@applies(e.AbilityUsed)
def apply_ability_used(event: e.AbilityUsed, state: State) -> State:
    spent = state.characters[event.unit].favour_spent or event.ability in ("call_in", "tip_off")
    return character(state, event.unit, used_ability=True, favour_spent=spent)


@applies(e.FavourGranted)
def apply_favour_granted(event: e.FavourGranted, state: State) -> State:
    if stash := state.scenario.catalogue.favours[event.favour].grenades:
        return character(state, event.unit, grenades=state.characters[event.unit].grenades + stash)
    return replace(state, favours_due={**state.favours_due, event.unit: event.favour})


@applies(e.Arrived, may_decide=True)
def apply_arrived(event: e.Arrived, state: State) -> State:
    crew, vehicle = event.placement.pieces(state.scenario.catalogue)
    crew = [replace(one, extra_actions=extra_actions_a_turn(one, state.is_firefight)) for one in crew]
    return replace(
        state,
        characters={**state.characters, **{one.id: one for one in crew}},
        vehicles={**state.vehicles, vehicle.id: vehicle} if vehicle else state.vehicles,
        character_index=reduce(
            lambda index, one: index.joined(one.id, one.position), crew, state.character_index
        ),
        vehicle_index=state.vehicle_index.joined(vehicle.id, vehicle.position)
        if vehicle
        else state.vehicle_index,
        due=tuple(each for each in state.due if each.id != event.placement.id),
        favours_due={
            caller: favour for caller, favour in state.favours_due.items() if caller != event.caller
        },
    )
