"""What the sides are playing for, and when they have gained it."""

from collections.abc import Iterable, Iterator

from game.board.geometry import CM, MM
from game.board.shapes import Shape, circle, gap, overlaps
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Escaped, Event, ItemDropped, ItemTaken, ObjectiveLost, Scored
from game.engine.scenario.model import Objective, Scenario
from game.rules.units import BYSTANDERS, Character, Unit, Vehicle

ESCORT_WITHIN = 24 * CM
_AT_THE_EDGE = 2 * CM


def progress(state: State, number: int, unit: str | None = None) -> int:
    """The steps made toward an objective: the side's, or on checkpoints one unit's."""
    if unit is not None or state.scenario.objectives[number].kind != "checkpoints":
        return state.progress.get((number, unit or ""), 0)
    return max((steps for (each, _), steps in state.progress.items() if each == number), default=0)


def is_complete(state: State, number: int) -> bool:
    return progress(state, number) >= state.scenario.objectives[number].steps


def open_objectives(state: State) -> Iterator[tuple[int, Objective]]:
    """Those that can be worked toward now. One that names a unit which has yet to arrive cannot."""
    for number, objective in enumerate(state.scenario.objectives):
        if number in state.lost_objectives or number in state.closed_objectives:
            continue
        if (objective.repeats or not is_complete(state, number)) and (
            not objective.unit or state.has(objective.unit)
        ):
            yield number, objective


def is_in_play(state: State, unit: Unit) -> bool:
    """Whether it counts for objectives: in action, aboard or not, and not a marker."""
    return (
        state.in_action(unit) if isinstance(unit, Vehicle) else unit.status == "active" and not unit.is_marker
    )


def judge(referee: Referee) -> None:
    """Score whatever has been gained. It is called after anything has moved or fallen."""
    while event := next_score(referee.state):
        referee.emit(event)
        if isinstance(event, Escaped):
            referee.emit(_step(referee.state, event.objective, event.unit))
    if referee.state.figures.tells_lost_objectives:
        for number, objective in list(open_objectives(referee.state)):
            if _is_beyond_reach(referee.state, number, objective):
                referee.emit(ObjectiveLost(objective.side, number))


def judge_the_turn(referee: Referee, is_last: bool) -> None:
    for number, objective in list(open_objectives(referee.state)):
        state = referee.state
        if objective.kind == "hold":
            there = {unit.side for unit in units_inside(state, objective.zones)} - {BYSTANDERS}
            earned = there == {objective.side} and any(_arrived(state, objective, objective.zones))
        else:
            lasted = (
                each
                for each in (*state.characters.values(), *state.hidden.values())
                if each.side == objective.side
            )
            survivors = [state.piece(objective.unit)] if objective.unit else lasted
            earned = (
                objective.kind == "survive" and is_last and any(survives(state, each) for each in survivors)
            )
        if earned:
            referee.emit(_step(state, number, objective.unit))


def next_score(state: State) -> Event | None:
    if state.items and (dropped := next(_dropped(state), None)):
        return dropped
    for number, objective in open_objectives(state):
        if objective.kind in ("hold", "survive"):  # these are judged as the turn ends
            continue
        for event in _gained(state, number, objective):
            return event
    return None


def flaws_of(scenario: Scenario, objective: Objective) -> Iterator[str]:
    name, kind, side = objective.name, objective.kind, objective.side
    owner = next((unit.side for unit in scenario.all.units if unit.id == objective.unit), None)
    if side not in scenario.sides:
        yield f"{name} is for the unknown side '{side}'; change it"
    if objective.unit is not None and (owner is None or (owner == side) == (kind == "destroy")):
        what = "enemy" if kind == "destroy" else "unit"
        yield f"{name} names '{objective.unit}', which is no {what} of the {side}"
    if objective.scenery and (
        kind != "destroy"
        or objective.unit
        or objective.scenery not in [each.id for each in scenario.all.obstacles]
    ):
        yield f"{name} names '{objective.scenery}'; that takes the kind 'destroy', and scenery on the map"
    if kind == "escort" and not objective.unit:
        yield f"{name} escorts nobody; name its unit"
    if (kind == "carry") != (objective.item in [item.id for item in scenario.all.items]) or (
        objective.item and kind != "carry"
    ):
        yield f"{name}: to carry takes an object of class 'item', and no other kind does; change it"
    width, height = scenario.board.size
    margins = (
        min(*zone.bounds[:2], width - zone.bounds[2], height - zone.bounds[3]) for zone in objective.zones
    )
    if kind == "escape" and min(margins) > _AT_THE_EDGE:
        yield f"{name} is an escape, but is not at an edge of the table; move it there"


def _gained(state: State, number: int, objective: Objective) -> Iterator[Event]:
    zones = objective.zones
    match objective.kind:
        case "reach":
            yield from (_step(state, number, unit.id) for unit in _arrived(state, objective, zones))
        case "escape":
            yield from (
                Escaped(unit.id, objective.side, number) for unit in _arrived(state, objective, zones)
            )
        case "escort":
            for ward in _arrived(state, objective, zones):
                if _is_escorted(state, ward, objective):
                    yield _step(state, number, ward.id)
        case "checkpoints":
            for place, zone in enumerate(zones):
                due = (
                    unit
                    for unit in _arrived(state, objective, [zone])
                    if progress(state, number, unit.id) == place
                )
                for unit in due:
                    leads = place == progress(state, number)
                    yield Scored(objective.side, number, unit.id, place + 1, objective.points if leads else 0)
        case "carry":
            yield from _carried(state, number, objective)
        case "destroy" if destroyed(state, objective) > progress(state, number):
            yield _step(state, number, objective.unit)


def _is_beyond_reach(state: State, number: int, objective: Objective) -> bool:
    """Whether an objective that is not complete can never be."""
    if is_complete(state, number):
        return False
    if objective.item:
        was_on_the_table = any(item.id == objective.item for item in state.scenario.items)
        return was_on_the_table and objective.item not in state.items  # another side has brought it home
    if objective.unit is None:
        if any(trigger.show.units for trigger in state.scenario.triggers):
            return False
        return objective.kind == "escape" and _could_escape(
            state, objective.side
        ) < objective.steps - progress(state, number)
    named = state.piece(objective.unit)
    if objective.kind == "destroy":
        return survives(state, named) and has_got_away(state, named)
    if survives(state, named):
        return objective.kind != "survive" and state.unit_of(named).id in state.departed
    return not (
        isinstance(named, Character)
        and named.status in ("dying", "stable")
        and _has_a_medic(state, named.side)
    )


def _could_escape(state: State, side: str) -> int:
    """At most this many: all who are alive, if each got out by itself, and any who may be called in."""
    living = (
        one for one in state.characters.values() if one.side == side and one.status not in ("dead", "gone")
    )
    return sum(1 + _most_called_in(state, one) for one in living)


def _most_called_in(state: State, caller: Character) -> int:
    """People: each unit may be a vehicle with two aboard."""
    catalogue, profile = state.scenario.catalogue, caller.sheet.profile
    favours = catalogue.favours_of(profile.role, profile.level)
    return 2 * max((catalogue.favours[key].count for key in favours), default=0)


def _has_a_medic(state: State, side: str) -> bool:
    """A marker may hide one, and what it hides must not be given away."""
    able = (one for one in state.characters.values() if one.side == side and one.status == "active")
    return any(one.is_marker or one.sheet.profile.role == "med_tech" for one in able)


def _is_escorted(state: State, ward: Unit, objective: Objective) -> bool:
    """Whether a friend is near, or rides in the same vehicle as a named character."""
    near = state.units_near(ward, ESCORT_WITHIN)
    company = [each for each in near if each is not ward and gap(each.base, ward.base) <= ESCORT_WITHIN]
    if isinstance(ward, Vehicle) and objective.unit != ward.id:
        company += [one for one in state.crew_of(ward) if one.id != objective.unit]
    return any(each.side == ward.side and is_in_play(state, each) for each in company)


def destroyed(state: State, objective: Objective) -> int:
    """How many have been destroyed: the named enemy, or else all the enemies' losses."""
    if objective.scenery:
        return 1 if objective.scenery in state.wrecked_scenery else 0
    if objective.unit:
        return 0 if survives(state, state.piece(objective.unit)) else 1
    return sum(losses(state, side) for side in state.scenario.sides if side != objective.side)


def losses(state: State, side: str) -> int:
    """One for each character out of action, and each vehicle that is wrecked or has left without escaping."""
    fallen = sum(one.side == side and one.is_down for one in state.characters.values())
    return fallen + sum(one.side == side and not survives(state, one) for one in state.vehicles.values())


def has_got_away(state: State, unit: Unit) -> bool:
    key = state.unit_of(unit).id
    return key in state.escaped or key in state.departed


def survives(state: State, unit: Unit) -> bool:
    """Whether it is no loss. An abandoned vehicle is none, nor is whoever has escaped."""
    if has_got_away(state, unit):
        return isinstance(unit, Vehicle) or not unit.is_down
    return not (unit.wrecked or unit.gone) if isinstance(unit, Vehicle) else is_in_play(state, unit)


def _carried(state: State, number: int, objective: Objective) -> Iterator[Event]:
    item = state.items.get(objective.item or "")
    if item and item.holder:
        holder = state.characters[item.holder]
        if holder.side == objective.side and state.unit_of(holder) in units_inside(state, objective.zones):
            yield _step(state, number, holder.id)
    elif item:
        spot = circle(item.position, state.figures.reach_mm * MM // 2)
        is_high = state.board.roof_under(item.position) is not None
        for one in _arrived(state, objective, [spot]):
            if isinstance(one, Character) and state.on_roof(one) == is_high:
                yield ItemTaken(one.id, item.id)


def _dropped(state: State) -> Iterator[Event]:
    for item in state.items.values():
        if item.holder and (holder := state.characters[item.holder]).status != "active":
            yield ItemDropped(holder.id, item.id, state.unit_of(holder).position)


def units_inside(state: State, zones: Iterable[Shape]) -> list[Unit]:
    found = (unit for zone in zones for unit in state.units_in(zone.bounds) if overlaps(unit.base, zone))
    return [unit for unit in found if is_in_play(state, unit)]


def _arrived(state: State, objective: Objective, zones: Iterable[Shape]) -> Iterator[Unit]:
    """The side's units in some zones that count for an objective. A named character may be aboard."""
    named = state.piece(objective.unit) if objective.unit else None
    if named is None:
        yield from (unit for unit in units_inside(state, zones) if unit.side == objective.side)
        return
    body = state.unit_of(named)
    for zone in zones:
        if (
            overlaps(body.base, zone)
            and body.side == objective.side
            and is_in_play(state, named)
            and is_in_play(state, body)
        ):
            yield body


def _step(state: State, number: int, unit: str | None) -> Scored:
    objective = state.scenario.objectives[number]
    return Scored(objective.side, number, unit, progress(state, number) + 1, objective.points)
