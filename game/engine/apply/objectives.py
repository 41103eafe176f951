"""The facts of objectives."""

from msgspec.structs import replace

from game.engine import events as e
from game.engine.apply.updates import character, record, vehicle, zone_lifted
from game.engine.core.state import State


@record.register
def _(event: e.Scored, state: State) -> State:
    objective = state.scenario.objectives[event.objective]
    key = event.objective, (event.unit or "") * (objective.kind == "checkpoints")
    return replace(
        state,
        progress={**state.progress, key: event.progress},
        points={**state.points, event.side: state.points.get(event.side, 0) + event.points},
        items={name: item for name, item in state.items.items() if name != objective.item},
    )


@record.register
def _(event: e.Escaped, state: State) -> State:
    leaving = state.vehicles.get(event.unit)
    for key in leaving.crew if leaving else [event.unit]:
        if state.characters[key].status == "active":
            state = zone_lifted(character(state, key, status="gone"), key)
    state = vehicle(state, leaving.id, gone=True, mph=0) if leaving else state
    return replace(state, escaped=(*state.escaped, event.unit))


@record.register
def _(event: e.ItemTaken | e.ItemDropped, state: State) -> State:
    item = state.items[event.item]
    item = (
        replace(item, holder=event.unit)
        if isinstance(event, e.ItemTaken)
        else replace(item, holder=None, position=event.at)
    )
    return replace(state, items={**state.items, item.id: item})
