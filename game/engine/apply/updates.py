"""The small changes that the events' handlers are made of."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from game.board.geometry import Point, heading_toward
from game.board.terrain import Obstacle
from game.engine.core.state import State, board_with
from game.rules.units import Gun, ids_in

_Value = TypeVar("_Value")

AIM_LOST: dict[str, Any] = {"aim": 0, "aim_target": None}
ADVANTAGES_SPENT: dict[str, Any] = {"edge": False, "ambush_at": 0}


def character(state: State, key: str, **changes: Any) -> State:
    one = state.characters[key]
    characters = {**state.characters, key: replace(one, **changes)}
    if "position" not in changes:
        return replace(state, characters=characters)
    index = state.character_index.moved(key, one.position, changes["position"])
    return replace(state, characters=characters, character_index=index)


def vehicle(state: State, key: str, **changes: Any) -> State:
    one = state.vehicles[key]
    vehicles = {**state.vehicles, key: replace(one, **changes)}
    if "position" not in changes:
        return replace(state, vehicles=vehicles)
    index = state.vehicle_index.moved(key, one.position, changes["position"])
    return replace(state, vehicles=vehicles, vehicle_index=index)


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
    """The heading from a character to a unit or a point."""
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
    for each in ids_in(unit):
        if each in orders and orders[each].alarm in (None, "shot at"):
            orders[each] = replace(orders[each], alarm=alarm)
    return replace(state, orders=orders)


def on_route(state: State, key: str, moved: bool = False) -> State:
    """Tells a vehicle's route, if it has one, that a move was made; or else that it was thrown off course."""
    order = state.orders.get(key)
    if order is None or order.given.order != "route":
        return state
    order = replace(order, moves_made=order.moves_made + 1) if moved else replace(order, is_off_course=True)
    return replace(state, orders={**state.orders, key: order})


def without(table: Mapping[str, _Value], key: str) -> Mapping[str, _Value]:
    return {each: value for each, value in table.items() if each != key} if key in table else table


def with_obstacles(state: State, obstacles: Iterable[Obstacle]) -> State:
    terrain = replace(state.terrain, obstacles=tuple(obstacles))
    return replace(state, terrain=terrain, board=board_with(terrain, state.doors))


def off_the_table(state: State, key: str) -> State:
    """A unit leaves, with all aboard who are in action."""
    leaving = state.vehicles.get(key)
    for each in leaving.crew if leaving else [key]:
        if state.characters[each].status == "active":
            state = zone_lifted(character(state, each, status="gone"), each)
    return vehicle(state, key, gone=True, mph=0) if leaving else state
