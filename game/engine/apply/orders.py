"""What orders, and a side's standing choices, do to the state."""

from msgspec.structs import replace

from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import without
from game.engine.core.state import Order, State


@applies(e.Ordered)
def apply_ordered(event: e.Ordered, state: State) -> State:
    key, kind = event.unit, event.given.order
    order = Order(event.given, event.seen, event.near, start=state.piece(key).position)
    orders, engaging = dict(state.orders), dict(state.engaging)
    if kind == "engage":
        engaging[key] = order
        if key in orders and orders[key].given.order != "go":
            del orders[key]
    else:
        orders[key] = order
        if kind != "go":
            engaging.pop(key, None)
    noted = without(state.noted, key) if kind == "go" and key not in engaging else state.noted
    return replace(state, orders=orders, engaging=engaging, intents=without(state.intents, key), noted=noted)


@applies(e.OrderEnded)
def apply_order_ended(event: e.OrderEnded, state: State) -> State:
    key = event.unit
    if event.duty == "intent":
        return replace(state, intents=without(state.intents, key))
    if event.duty == "engage":
        return replace(state, engaging=without(state.engaging, key), noted=without(state.noted, key))
    noted = state.noted if key in state.engaging else without(state.noted, key)
    return replace(state, orders=without(state.orders, key), noted=noted)


@applies(e.Intended)
def apply_intended(event: e.Intended, state: State) -> State:
    return replace(state, intents={**state.intents, event.unit: event.command})


@applies(e.Noted)
def apply_noted(event: e.Noted, state: State) -> State:
    return replace(state, noted={**state.noted, event.unit: event.chances})


@applies(e.StrikingBackChosen)
def apply_striking_back_chosen(event: e.StrikingBackChosen, state: State) -> State:
    others = tuple(key for key in state.striking_back if key != event.unit)
    return replace(state, striking_back=(*others, event.unit) if event.on else others)


@applies(e.AskingChosen)
def apply_asking_chosen(event: e.AskingChosen, state: State) -> State:
    others = tuple(side for side in state.asking_always if side != event.side)
    return replace(state, asking_always=(*others, event.side) if event.on else others)
