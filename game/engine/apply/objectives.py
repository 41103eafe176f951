"""What progress toward objectives does to the state."""

from msgspec.structs import replace

from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import character, off_the_table, vehicle, zone_lifted
from game.engine.core.state import State


@applies(e.Scored)
def apply_scored(event: e.Scored, state: State) -> State:
    objective = state.scenario.objectives[event.objective]
    runner = event.unit if objective.kind == "checkpoints" else None
    key = event.objective, runner or ""
    return replace(
        state,
        progress={**state.progress, key: event.progress},
        scorers=(*state.scorers, (event.side, event.unit)),
        points={**state.points, event.side: state.points.get(event.side, 0) + event.points},
        items={name: item for name, item in state.items.items() if name != objective.item},
    )


@applies(e.Escaped)
def apply_escaped(event: e.Escaped, state: State) -> State:
    return replace(off_the_table(state, event.unit), escaped=(*state.escaped, event.unit))


@applies(e.ItemTaken, e.ItemDropped)
def apply_item_taken_or_item_dropped(event: e.ItemTaken | e.ItemDropped, state: State) -> State:
    item = state.items[event.item]
    item = (
        replace(item, holder=event.unit)
        if isinstance(event, e.ItemTaken)
        else replace(item, holder=None, position=event.at)
    )
    return replace(state, items={**state.items, item.id: item})


@applies(e.ObjectiveLost)
def apply_objective_lost(event: e.ObjectiveLost, state: State) -> State:
    return replace(state, lost_objectives=(*state.lost_objectives, event.objective))


@applies(e.Conceded)
def apply_conceded(event: e.Conceded, state: State) -> State:
    return replace(state, conceded=(*state.conceded, event.side))


@applies(e.Withdrew, may_decide=True)
def apply_withdrew(event: e.Withdrew, state: State) -> State:
    for car in state.traffic:
        if car.side == event.side and state.in_action(car):
            state = vehicle(state, car.id, gone=True, mph=0)
    for one in state.characters.values():
        if one.side == event.side and one.status == "active":
            state = zone_lifted(character(state, one.id, status="gone"), one.id)
    return replace(state, hidden={key: one for key, one in state.hidden.items() if one.side != event.side})
