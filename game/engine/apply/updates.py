"""The small changes that facts are made of."""

from functools import singledispatch
from typing import Any, Literal

from msgspec.structs import replace

from game.board.geometry import Point, heading_toward
from game.engine.core.state import State
from game.engine.events import Event
from game.rules.units import Gun

AIM_LOST: dict[str, Any] = {"aim": 0, "aim_target": None}
ADVANTAGES_SPENT: dict[str, Any] = {"edge": False, "ambush_at": 0}


@singledispatch
def record(event: Event, state: State) -> State:
    """Rolls and their arithmetic are only told; what comes of them follows as other events."""
    return state


def character(state: State, key: str, **changes: Any) -> State:
    one = state.characters[key]
    grid = state.character_index.moved(key, one.position, changes.get("position", one.position))
    return replace(state, characters={**state.characters, key: replace(one, **changes)}, character_index=grid)


def vehicle(state: State, key: str, **changes: Any) -> State:
    one = state.vehicles[key]
    grid = state.vehicle_index.moved(key, one.position, changes.get("position", one.position))
    return replace(state, vehicles={**state.vehicles, key: replace(one, **changes)}, vehicle_index=grid)


def gun_in_use(state: State, key: str) -> Gun:
    found = state.gun_of(state.characters[key])
    if found is None:
        raise KeyError(f"{key}'s gun")
    return found


def gun(state: State, key: str, **changes: Any) -> State:
    one = state.characters[key]
    if one.aboard and one.mount is not None:
        return mounted_gun(state, one.aboard, one.mount, **changes)
    return character(state, key, gun=replace(gun_in_use(state, key), **changes))


def mounted_gun(state: State, key: str, mount: int, **changes: Any) -> State:
    guns = list(state.vehicles[key].guns)
    guns[mount] = replace(guns[mount], **changes)
    return vehicle(state, key, guns=tuple(guns))


def facing(state: State, key: str, target: str | Point) -> int:
    point = state.unit_of(state.piece(target)).position if isinstance(target, str) else target
    return heading_toward(state.unit_of(state.characters[key]).position, point)


def zone_lifted(state: State, shooter: str) -> State:
    if not state.zones:
        return state
    return replace(state, zones=tuple(zone for zone in state.zones if zone.shooter != shooter))


def alarmed(state: State, key: str, alarm: Literal["shot at", "attacked", "hit"]) -> State:
    """Tells the standing orders of a unit, and of whoever travels with it. The worst alarm stays."""
    if not state.orders:
        return state
    unit = state.unit_of(state.piece(key))
    orders = dict(state.orders)
    for each in (unit.id, *getattr(unit, "crew", ())):
        if each in orders and orders[each].alarm in (None, "shot at"):
            orders[each] = replace(orders[each], alarm=alarm)
    return replace(state, orders=orders)


def extra_actions(state: State, granted: int) -> int:
    """A firefight has its own way of giving several actions."""
    return 0 if state.is_firefight else granted
