"""Setting a scenario out on the table, and refusing one that cannot be played."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase

from msgspec.structs import replace

from game.board.geometry import Point, centimetres
from game.board.shapes import circle, overlaps
from game.engine.actions.climbing import landing
from game.engine.scenario import Decoy, Find, Placement, Scenario
from game.engine.state import State, board_with
from game.engine.victory import sudden_end
from game.errors import BlacktopError, suggest
from game.rules.catalogue import Catalogue
from game.rules.fixtures import FOR_GOOD, Cloud, Loose
from game.rules.pieces import BYSTANDERS, Character, Unit, Vehicle, loaded_gun, marker


def set_up(scenario: Scenario) -> State:
    _refuse(_unknown_names(scenario))
    _refuse(_miscast(scenario))
    catalogue = scenario.catalogue
    shown = [unit.pieces(catalogue) for unit in scenario.units if not unit.hidden]
    markers = list(_markers(scenario))
    characters = {
        one.id: one for one in (*(one for crew, _ in shown for one in crew), *(one for one, _ in markers))
    }
    doors = {door.id: door for door in scenario.doors}
    finds = [_loose(catalogue, number, find) for number, find in enumerate(scenario.finds, start=1)]
    state = State(
        scenario,
        characters,
        {vehicle.id: vehicle for _, vehicle in shown if vehicle},
        board_with(scenario.board, doors),
        doors,
        {each.id: each for each in finds},
        {one.id: under.pieces(catalogue)[0][0] for one, under in markers if under},
        queue=tuple(characters),
        patches=tuple(patch for patch in scenario.patches if patch.kind != "smoke"),
        clouds=tuple(Cloud(patch.shape, FOR_GOOD) for patch in scenario.patches if patch.kind == "smoke"),
    )
    _refuse(_misplaced(state))
    return state


def face_down(scenario: Scenario) -> Scenario:
    """The scenario as it looks on the table, where a hidden unit is one more marker."""
    if not (scenario.decoys or any(unit.hidden for unit in scenario.units)):
        return scenario
    return replace(
        scenario,
        units=tuple(unit for unit in scenario.units if not unit.hidden),
        decoys=tuple(Decoy(one.side, one.position) for one, _ in _markers(scenario)),
    )


def _markers(scenario: Scenario) -> Iterator[tuple[Character, Placement | None]]:
    """Lettered from west to east, so that neither name nor order tells a decoy from a hidden unit."""
    laid: list[Placement | Decoy] = [*(unit for unit in scenario.units if unit.hidden), *scenario.decoys]
    for number, each in enumerate(sorted(laid, key=lambda each: each.position)):
        again, letter = divmod(number, len(ascii_uppercase))
        label = f"{ascii_uppercase[letter]}{again or ''}"
        face = marker(
            scenario.catalogue, f"marker-{label.lower()}", f"Marker {label}", each.side, each.position
        )
        yield face, each if isinstance(each, Placement) else None


def _loose(catalogue: Catalogue, number: int, find: Find) -> Loose:
    gun = loaded_gun(catalogue, find.weapon) if find.weapon in catalogue.firearms else None
    weapon = replace(gun, broken=find.broken) if gun else catalogue.melee_weapons[find.weapon]
    return Loose(f"weapon-{number}", weapon, find.position)


def _refuse(problems: Iterator[str]) -> None:
    if problem := next(problems, None):
        raise BlacktopError(problem)


def _unknown_names(scenario: Scenario) -> Iterator[str]:
    catalogue = scenario.catalogue
    yield from (problem for _, problem in catalogue.broken_references())
    for material in [
        each.material for each in (*scenario.board.obstacles, *(d.obstacle for d in scenario.doors))
    ]:
        if material not in catalogue.materials:
            yield f"unknown material '{material}'; {suggest(material, catalogue.materials)}"
    for find in scenario.finds:
        if find.weapon not in catalogue.firearms and find.weapon not in catalogue.melee_weapons:
            yield f"the unknown weapon '{find.weapon}' lies on the table"
    for unit in scenario.units:
        if unit.profile not in catalogue.profiles and unit.profile not in catalogue.vehicles:
            yield f"{unit.name} has the unknown profile '{unit.profile}'"
        if unit.driver is not None and unit.driver not in catalogue.profiles:
            yield f"{unit.name} has the unknown driver '{unit.driver}'"
        for profile in (each for each in unit.crew or () if each not in catalogue.profiles):
            yield f"{unit.name} has the unknown crew member '{profile}'"
    sides = {unit.id: unit.side for unit in scenario.units if unit.side != BYSTANDERS}
    manned = {unit.side for unit in scenario.units if not unit.empty}
    yield from (f"the {side} have only empty vehicles" for side in sides.values() if side not in manned)
    if len(set(sides.values())) < 2:
        yield "a game needs units of at least two sides"
    if sorted(set(sides.values())) != sorted(scenario.sides):
        yield f"the sides are {', '.join(scenario.sides)}, but the units' sides are not the same"
    for decoy in scenario.decoys:
        if decoy.side not in scenario.sides:
            yield f"the decoy {_at(decoy.position)} is for the unknown side '{decoy.side}'"
    ids = [each.id for each in scenario.units] + [each.id for each in scenario.doors]
    ids += [one.id for unit in scenario.units for one in unit.pieces(catalogue)[0] if one.aboard]
    ids += [one.id for one, _ in _markers(scenario)]
    yield from (f"two units have the id '{key}'" for key, count in Counter(ids).items() if count > 1)
    for objective in scenario.objectives:
        if objective.side not in scenario.sides:
            yield f"{objective.name} is for the unknown side '{objective.side}'"
        if objective.unit is not None and sides.get(objective.unit) != objective.side:
            yield f"{objective.name} names '{objective.unit}', which is no unit of the {objective.side}"


def _miscast(scenario: Scenario) -> Iterator[str]:
    for unit in scenario.units:
        is_vehicle = unit.profile in scenario.catalogue.vehicles
        if unit.hidden and (is_vehicle or unit.side == BYSTANDERS):
            yield f"{unit.name} cannot be hidden; only a side's pedestrians can"
        if is_vehicle and unit.side == BYSTANDERS and not unit.empty:
            yield f"{unit.name} belongs to no side, so it must be empty"
        if unit.empty and (unit.mph or not is_vehicle):
            yield f"{unit.name} is marked empty, so it must be a vehicle, and stopped"
        if is_vehicle and len(unit.crew or ()) >= (seats := scenario.catalogue.vehicles[unit.profile].seats):
            yield f"{unit.name} has {seats} seats, the driver's included, and its crew does not fit"
        for objective in (each for each in scenario.objectives if each.unit == unit.id):
            if unit.hidden:
                yield f"{objective.name} names {unit.name}, which would give away that it is hidden"
            if is_vehicle and scenario.sequence == "firefight":
                yield f"{objective.name} is for {unit.name} to reach, but in a firefight vehicles are parked"


def _misplaced(state: State) -> Iterator[str]:
    placed: list[Unit] = []
    for unit in state.units:
        who, on_roof = (
            f"{unit.name}, {_at(unit.position)},",
            unit.kind == "pedestrian" and state.on_roof(unit),
        )
        if not state.board.holds(unit.base):
            yield f"{who} is off the table"
        if obstacle := state.board.obstacle_under(unit.base, on_roof):
            yield f"{who} stands in cover ({state.material(obstacle).name}); move it clear"
        if on_roof and not state.board.roofs_hold(unit.base):
            yield f"{who} hangs over the edge of a roof; move it further on"
        yield from (f"{who} overlaps {other.name}" for other in placed if overlaps(unit.base, other.base))
        if isinstance(unit, Vehicle) and unit.mph > unit.chassis.top_mph:
            yield f"{who} starts at {unit.mph} mph, over its top speed of {unit.chassis.top_mph}"
        placed.append(unit)
    for door in state.doors.values():
        if state.board.roof_under(door.shape.centre):
            yield f"{door.name}, {_at(door.shape.centre)}, is on a building; put it in a gap in a wall"
        if door.locked and (door.open or not door.lock):
            yield f"{door.name} is locked, so it needs a lock and must be shut"
    for each in state.loose.values():
        if not state.board.holds(circle(each.position, 0)):
            yield f"the {each.weapon.name}, {_at(each.position)}, is off the table"
    for ladder in state.board.ladders:
        if not all(landing(state, ladder, on_roof, ()) for on_roof in (False, True)):
            yield f"the ladder {_at(ladder.shape.centre)} needs room on a roof and in the street below"
    if won := sudden_end(state):
        yield f"the {won.winner} start inside their objective, so would win before a move is made"


def _at(point: Point) -> str:
    return f"at {centimetres(point[0])} by {centimetres(point[1])}"
