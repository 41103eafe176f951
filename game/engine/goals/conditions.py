"""Whether a trigger's condition is met. Markers count for none, so no trigger tells what is under one."""

from collections.abc import Iterator

from game.engine.core.state import State
from game.engine.goals.objectives import losses, survives, units_inside
from game.engine.scenario.model import Placement, Trigger
from game.rules.units import BYSTANDERS, ids_in


def may_fire(state: State, trigger: Trigger) -> bool:
    """Whether the other triggers allow it, and it has not fired as often as it may."""
    turns = state.fired.get(trigger.id, ())
    if trigger.id in state.triggers_set or (turns and (not trigger.repeat or turns[-1] == state.turn)):
        return False
    return all(key in state.fired for key in trigger.after) and not _is_barred(state, trigger)


def is_met(state: State, trigger: Trigger, at_upkeep: bool) -> bool:
    """The end of the game is not judged here."""
    needed = trigger.count * (1 + len(state.fired.get(trigger.id, ())))
    match trigger.when:
        case None:
            return not trigger.repeat or at_upkeep or trigger.id not in state.fired
        case "turn":
            return at_upkeep and state.turn >= trigger.turn
        case "enters":
            return len(_sides_inside(state, trigger)) >= trigger.count
        case "down":
            return _down(state, trigger) >= needed
        case "scores":
            return len(_sides_that_scored(state, trigger)) >= needed
    return False


def set_off_by(state: State, trigger: Trigger) -> str | None:
    sides = _sides_that_scored(state, trigger) if trigger.when == "scores" else _sides_inside(state, trigger)
    return sides[-1] if sides else None


def units_to_come(state: State) -> Iterator[Placement]:
    """Those that wait for room, and those that a trigger may yet show."""
    yield from state.due
    triggers = {trigger.id: trigger for trigger in state.scenario.triggers}
    for trigger in triggers.values():
        if (
            not trigger.show.units
            or trigger.when == "end"
            or (trigger.id in state.fired and not trigger.repeat)
        ):
            continue
        if trigger.id in state.triggers_set or _could_fire(state, trigger, triggers):
            yield from trigger.show.units


def _could_fire(state: State, trigger: Trigger, triggers: dict[str, Trigger]) -> bool:
    """False if it, or one that it waits for, is barred or is for a turn that will not come."""
    waiting, seen = [trigger], {trigger.id}
    while waiting:
        each = waiting.pop()
        if _is_barred(state, each) or (each.when == "turn" and each.turn > state.scenario.turn_limit):
            return False
        unfired = [key for key in each.after if key not in state.fired and key not in seen]
        seen.update(unfired)
        waiting += [triggers[key] for key in unfired]
    return True


def _is_barred(state: State, trigger: Trigger) -> bool:
    return any(key in state.fired for key in trigger.unless)


def _sides_inside(state: State, trigger: Trigger) -> list[str]:
    """The side of each unit that counts and is in the area."""
    inside = {unit.id: unit for unit in units_inside(state, trigger.area)}.values()
    counted = (unit for unit in inside if trigger.unit is None or trigger.unit in ids_in(unit))
    return [unit.side for unit in counted if unit.side != BYSTANDERS and trigger.side in (None, unit.side)]


def _sides_that_scored(state: State, trigger: Trigger) -> list[str]:
    return [
        side for side, unit in state.scorers if trigger.side in (None, side) and trigger.unit in (None, unit)
    ]


def _down(state: State, trigger: Trigger) -> int:
    if trigger.unit in state.wrecked_scenery:
        return 1
    if trigger.unit:
        return 1 if state.has(trigger.unit) and not survives(state, state.piece(trigger.unit)) else 0
    return sum(losses(state, side) for side in state.scenario.sides if trigger.side in (None, side))
