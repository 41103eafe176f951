"""Setting a scenario out on the table, and refusing one that cannot be played."""

from collections import Counter
from collections.abc import Iterator

from game.board.geometry import centimetres
from game.board.shapes import overlaps
from game.engine.scenario import Placement, Scenario
from game.engine.state import State
from game.engine.victory import sudden_end
from game.errors import BlacktopError, suggest
from game.rules.pieces import Character, Unit, Vehicle, loaded_gun, sheet_of


def set_up(scenario: Scenario) -> State:
    _refuse(_unknown_names(scenario))
    catalogue = scenario.catalogue
    characters: dict[str, Character] = {}
    vehicles: dict[str, Vehicle] = {}
    for unit in scenario.units:
        if chassis := catalogue.vehicles.get(unit.profile):
            vehicles[unit.id] = Vehicle(
                unit.id,
                unit.name,
                unit.side,
                chassis,
                unit.position,
                unit.heading,
                loaded_gun(catalogue, chassis.gun),
                driver=unit.driver_id,
                mph=unit.mph,
            )
            name = f"{unit.name}'s {'rider' if chassis.kind == 'bike' else 'driver'}"
            character = _character(scenario, unit, unit.driver or chassis.driver, unit.driver_id, name)
        else:
            character = _character(scenario, unit, unit.profile, unit.id, unit.name)
        characters[character.id] = character
    state = State(scenario, characters, vehicles)
    _refuse(_misplaced(state))
    return state


def _character(scenario: Scenario, unit: Placement, profile: str, key: str, name: str) -> Character:
    sheet = sheet_of(scenario.catalogue, profile)
    gun = loaded_gun(scenario.catalogue, sheet.profile.gun)
    aboard = None if key == unit.id else unit.id
    return Character(key, name, unit.side, sheet, unit.position, unit.heading, gun, aboard)


def _refuse(problems: Iterator[str]) -> None:
    if problem := next(problems, None):
        raise BlacktopError(problem)


def _unknown_names(scenario: Scenario) -> Iterator[str]:
    catalogue = scenario.catalogue
    yield from (problem for _, problem in catalogue.broken_references())
    for obstacle in scenario.board.obstacles:
        if obstacle.material not in catalogue.materials:
            yield f"unknown material '{obstacle.material}'; {suggest(obstacle.material, catalogue.materials)}"
    for unit in scenario.units:
        if unit.profile not in catalogue.profiles and unit.profile not in catalogue.vehicles:
            yield f"{unit.name} has the unknown profile '{unit.profile}'"
        if unit.driver is not None and unit.driver not in catalogue.profiles:
            yield f"{unit.name} has the unknown driver '{unit.driver}'"
    sides = {unit.id: unit.side for unit in scenario.units}
    if len(set(sides.values())) < 2:
        yield "a game needs units of at least two sides"
    if sorted(set(sides.values())) != sorted(scenario.sides):
        yield f"the sides are {', '.join(scenario.sides)}, but the units' sides are not the same"
    ids = [unit.id for unit in scenario.units]
    ids += [unit.driver_id for unit in scenario.units if unit.profile in catalogue.vehicles]
    yield from (f"two units have the id '{key}'" for key, count in Counter(ids).items() if count > 1)
    for objective in scenario.objectives:
        if objective.side not in scenario.sides:
            yield f"{objective.name} is for the unknown side '{objective.side}'"
        if objective.unit is not None and sides.get(objective.unit) != objective.side:
            yield f"{objective.name} names '{objective.unit}', which is no unit of the {objective.side}"


def _misplaced(state: State) -> Iterator[str]:
    placed: list[Unit] = []
    for unit in state.units:
        who = f"{unit.name}, at {centimetres(unit.position[0])} by {centimetres(unit.position[1])},"
        if not state.board.holds(unit.base):
            yield f"{who} is off the table"
        if obstacle := state.board.obstacle_under(unit.base):
            yield f"{who} stands in cover ({state.material(obstacle).name}); move it clear"
        yield from (f"{who} overlaps {other.name}" for other in placed if overlaps(unit.base, other.base))
        if isinstance(unit, Vehicle) and unit.mph > unit.chassis.top_mph:
            yield f"{who} starts at {unit.mph} mph, over its top speed of {unit.chassis.top_mph}"
        placed.append(unit)
    if won := sudden_end(state):
        yield f"the {won.winner} start inside their objective, so would win before a move is made"
