"""What triggers do to the state."""

from itertools import count

from msgspec.structs import replace

from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import off_the_table, with_obstacles, without
from game.engine.core.state import State
from game.rules.fixtures import FOR_GOOD, Cloud


@applies(e.TriggerSet)
def apply_trigger_set(event: e.TriggerSet, state: State) -> State:
    return replace(state, triggers_set={**state.triggers_set, event.trigger: event.turn})


@applies(e.Triggered, may_decide=True)
def apply_triggered(event: e.Triggered, state: State) -> State:
    fired = {**state.fired, event.trigger: (*state.fired.get(event.trigger, ()), state.turn)}
    return replace(state, fired=fired, triggers_set=without(state.triggers_set, event.trigger))


@applies(e.Shown)
def apply_shown(event: e.Shown, state: State) -> State:
    things, loose = event.things, dict(state.loose)
    for find in things.finds:
        key = next(key for key in map("weapon-{}".format, count(1)) if key not in loose)
        loose[key] = find.loose(state.scenario.catalogue, key)
    smoke = tuple(Cloud(each.shape, FOR_GOOD) for each in things.patches if each.kind == "smoke")
    state = replace(
        state,
        due=(*state.due, *things.units),
        doors={**state.doors, **{door.id: door for door in things.doors}},
        patches=(*state.patches, *(each for each in things.patches if each.kind != "smoke")),
        clouds=(*state.clouds, *smoke),
        items={**state.items, **{item.id: item for item in things.items}},
        loose=loose,
        closed_objectives=tuple(each for each in state.closed_objectives if each not in things.objectives),
    )
    return (
        with_obstacles(state, (*state.terrain.obstacles, *things.obstacles))
        if things.obstacles or things.doors
        else state
    )


@applies(e.Removed)
def apply_removed(event: e.Removed, state: State) -> State:
    things = event.things
    gone = {each.id for each in things.obstacles} | {each.id for each in things.doors}
    units, items = {each.id for each in things.units}, {each.id for each in things.items}
    shapes, spots = {each.shape for each in things.patches}, {each.position for each in things.finds}
    state = replace(
        state,
        due=tuple(each for each in state.due if each.id not in units),
        doors={key: door for key, door in state.doors.items() if key not in gone},
        patches=tuple(each for each in state.patches if each not in things.patches),
        clouds=tuple(each for each in state.clouds if each.shape not in shapes),
        items={key: item for key, item in state.items.items() if key not in items},
        loose={key: each for key, each in state.loose.items() if each.position not in spots},
        closed_objectives=(*state.closed_objectives, *things.objectives),
    )
    return (
        with_obstacles(state, (each for each in state.terrain.obstacles if each.id not in gone))
        if gone
        else state
    )


@applies(e.Departed, may_decide=True)
def apply_departed(event: e.Departed, state: State) -> State:
    return replace(off_the_table(state, event.unit), departed=(*state.departed, event.unit))


@applies(e.Awarded)
def apply_awarded(event: e.Awarded, state: State) -> State:
    return replace(state, points={**state.points, event.side: state.points.get(event.side, 0) + event.points})
