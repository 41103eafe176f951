"""What both turn sequences, and the spending of actions, do to the state."""

from msgspec.structs import astuple, replace

from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import character, on_route, without, zone_lifted
from game.engine.core.state import State
from game.rules.actions import FIRING, MOVING, extra_actions_a_turn
from game.rules.firefight import counts


@applies(e.TurnBegan)
def apply_turn_began(event: e.TurnBegan, state: State) -> State:
    characters = {
        key: replace(
            one,
            walked=0,
            fired=False,
            fought=False,
            extra_actions=extra_actions_a_turn(one, state.is_firefight),
            declared=0,
            drew_fast=one.fast_draw,
            used_ability=False,
        )
        for key, one in state.characters.items()
    }
    state = replace(
        state,
        characters=characters,
        vehicles={
            key: replace(one, moved_at_mph=0) if one.moved_at_mph else one
            for key, one in state.vehicles.items()
        },
        turn=event.turn,
        phase=1,
        step="upkeep",
        queue=tuple(state.vehicles),
        place=0,
        initiative={},
        moving_off=(),
        passed=(),
        passed_the_phase=(),
        sides_asked=frozenset(),
    )
    return _time_passed(state)


@applies(e.InitiativeRolled)
def apply_initiative_rolled(event: e.InitiativeRolled, state: State) -> State:
    return replace(state, initiative={**state.initiative, event.unit: event.rolled.total})


@applies(e.InitiativeSettled)
def apply_initiative_settled(event: e.InitiativeSettled, state: State) -> State:
    return replace(state, action_order=event.order)


@applies(e.PhaseBegan)
def apply_phase_began(event: e.PhaseBegan, state: State) -> State:
    if state.passed_the_phase and state.step != "upkeep":
        still = tuple(side for side in state.passed if side not in state.passed_the_phase)
        state = replace(state, passed=still, passed_the_phase=())
    queue = tuple(slot.unit for slot in event.order for _ in range(slot.moves))
    return _time_passed(replace(state, phase=event.phase, step="move", queue=queue, place=0))


@applies(e.ActionsBegan)
def apply_actions_began(event: e.ActionsBegan, state: State) -> State:
    lurking = [one.id for one in state.pedestrians if one.is_marker or one.ambush_at == state.clock]
    queue = tuple(dict.fromkeys([*lurking, *state.action_order]))
    return replace(state, step="action", queue=queue, place=0)


@applies(e.RoundBegan)
def apply_round_began(event: e.RoundBegan, state: State) -> State:
    initiative = {entrant.unit: entrant.initiative for entrant in event.order}
    first_counts = {unit: (count,) for unit, count in initiative.items()}
    return replace(state, step="count", count=None, counts=first_counts, initiative=initiative)


@applies(e.CountReached)
def apply_count_reached(event: e.CountReached, state: State) -> State:
    later = tuple(count for count in state.counts[event.unit] if count < event.count)
    return replace(state, count=event.count, counts={**state.counts, event.unit: later}, zones_tested=())


@applies(e.Declared)
def apply_declared(event: e.Declared, state: State) -> State:
    later = counts(state.initiative[event.unit], event.actions)[1:]
    state = replace(state, counts={**state.counts, event.unit: later})
    return character(state, event.unit, declared=event.actions)


@applies(e.FastDrawChosen)
def apply_fast_draw_chosen(event: e.FastDrawChosen, state: State) -> State:
    return character(state, event.unit, fast_draw=event.on)


@applies(e.Asked)
def apply_asked(event: e.Asked, state: State) -> State:
    if state.last_asked.get(event.side) != state.turn:
        state = replace(state, last_asked={**state.last_asked, event.side: state.turn})
    if state.figures.orders_stand and event.decision not in ("defend", "fast_draw"):
        sides, units = state.sides_asked | {event.side}, state.units_asked | {event.unit}
        state = replace(state, sides_asked=sides, units_asked=units)
    return _come_up(event, state)


@applies(e.Obeyed)
def apply_obeyed(event: e.Obeyed, state: State) -> State:
    if (order := state.orders.get(event.unit)) and not order.begun:
        state = replace(state, orders={**state.orders, event.unit: replace(order, begun=True)})
    if event.decision == "act" and event.unit in state.intents:
        state = replace(state, intents=without(state.intents, event.unit))
    return _come_up(e.Asked(*astuple(event)), state)


def _come_up(event: e.Asked, state: State) -> State:
    if event.decision == "act" and state.characters[event.unit].awake:
        state = character(state, event.unit, awake=False)
    return replace(state, pending=event, place=event.place + 1)


@applies(e.RanOn)
def apply_ran_on(event: e.RanOn, state: State) -> State:
    return replace(on_route(state, event.unit), place=event.place + 1)


@applies(e.MoveLost)
def apply_move_lost(event: e.MoveLost, state: State) -> State:
    return replace(character(state, event.unit, frozen=False), place=event.place + 1)


@applies(e.TurnPassed, e.PhasePassed)
def apply_turn_passed_or_phase_passed(event: e.TurnPassed | e.PhasePassed, state: State) -> State:
    briefly = set(state.passed_the_phase) - {event.side}
    if isinstance(event, e.PhasePassed):
        briefly.add(event.side)
    passed = tuple(dict.fromkeys((*state.passed, event.side)))
    # Whoever was being asked comes up again, now as one that has passed.
    return replace(state, passed=passed, passed_the_phase=tuple(sorted(briefly)), place=state.place - 1)


@applies(e.Woken)
def apply_woken(event: e.Woken, state: State) -> State:
    return character(state, event.unit, awake=True)


@applies(e.Ended)
def apply_ended(event: e.Ended, state: State) -> State:
    return replace(state, ended=event, pending=None)


@applies(e.Waited)
def apply_waited(event: e.Waited, state: State) -> State:
    if state.pending and state.pending.decision == "review":
        return state
    return _chance_taken(state, event.unit) if state.step in ("action", "count") else state


@applies(e.Acted)
def apply_acted(event: e.Acted, state: State) -> State:
    one, clock = state.characters[event.unit], state.clock
    fired = one.fired or event.action in FIRING
    if event.extra:
        state = character(
            state, one.id, acted_at=clock, fired=fired, extra_at=clock, extra_actions=one.extra_actions - 1
        )
    else:
        state = character(state, one.id, acted_at=clock, fired=fired, normal_at=clock)
    if one.id in state.noted and event.action not in MOVING and not state.has_orders(one.id):
        state = replace(state, noted=without(state.noted, one.id))
    if state.step == "action":
        state = replace(state, place=state.place - 1)  # it comes up again, in case it has a second action
    return zone_lifted(_chance_taken(state, one.id), one.id)


@applies(e.DualDeclared)
def apply_dual_declared(event: e.DualDeclared, state: State) -> State:
    return character(state, event.unit, dual_at=state.clock)


@applies(e.DualFired)
def apply_dual_fired(event: e.DualFired, state: State) -> State:
    fired = state.characters[event.unit].fired or event.action in FIRING
    return replace(character(state, event.unit, dual_at=0, fired=fired), place=state.place - 1)


def _chance_taken(state: State, key: str) -> State:
    """What was to spoil a character's next action has done so."""
    one = state.characters[key]
    if not (one.on_camera or one.frozen):
        return state
    return character(state, key, on_camera=False, frozen=one.frozen and not state.is_firefight)


def _time_passed(state: State) -> State:
    return replace(
        state,
        vehicles={key: replace(one, braked=0) if one.braked else one for key, one in state.vehicles.items()},
        zones=state.zones and tuple(zone for zone in state.zones if zone.through >= state.clock),
        clouds=state.clouds and tuple(cloud for cloud in state.clouds if cloud.through >= state.clock),
        intents={},
        units_asked=frozenset(),
        gunfire=(),
        steered=(),
        zones_tested=(),
    )
