"""Setting a scenario out on the table, and refusing one that cannot be played."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from msgspec.structs import replace

from game.board.geometry import MM, Point, centimetres
from game.board.shapes import circle, overlaps
from game.engine.actions.climbing import landing
from game.engine.core.spatial_index import SpatialIndex
from game.engine.core.state import State, board_with
from game.engine.events import Escaped, Scored
from game.engine.goals.objectives import flaws_of, next_score
from game.engine.scenario.model import TRAVELLING, Decoy, Placement, Scenario
from game.engine.scenario.trigger_checks import flaws_of_triggers
from game.errors import BlacktopError, suggest
from game.rules.fixtures import FOR_GOOD, Cloud
from game.rules.units import BYSTANDERS, Character, Unit, marker
from game.rules.wounds import MORTAL

Problem = tuple[Point | None, str]  # where it is, if anywhere; then the cause and the remedy
_IS_SOUND = "is sound"


def set_up(scenario: Scenario) -> State:
    if not scenario.known.get(_IS_SOUND):
        for _, problem in problems_of(scenario):
            raise BlacktopError(problem)
        scenario.known[_IS_SOUND] = True
    return _laid_out(scenario)


def problems_of(scenario: Scenario) -> Iterator[Problem]:
    if unknown := list(_unknown_names(scenario)):
        yield from ((None, problem) for problem in unknown)
        return
    yield from _wrong_sides_and_units(scenario)
    yield from flaws_of_triggers(scenario)
    flawed = [(each.zone.centre, flaw) for each in scenario.objectives for flaw in flaws_of(scenario, each)]
    yield from flawed
    # A hidden unit is not on the table under its own id, so an objective that names one cannot be judged.
    hidden = {unit.id for unit in scenario.units if unit.hidden}
    if flawed or any(each.unit in hidden for each in scenario.objectives):
        scenario = replace(scenario, objectives=())
    yield from _misplaced(_laid_out(scenario))


def problems_of_a_part(part: Scenario) -> Iterator[Problem]:
    """Those of a piece of road, which has no sides."""
    for unit in part.units:
        yield from ((unit.position, problem) for problem in _unfit(part, unit))
    yield from _misplaced(_laid_out(part))


def _laid_out(scenario: Scenario) -> State:
    catalogue = scenario.catalogue
    shown = [unit.pieces(catalogue) for unit in scenario.units if not unit.hidden]
    markers = list(_markers(scenario))
    characters = {
        one.id: one for one in (*(one for crew, _ in shown for one in crew), *(one for one, _ in markers))
    }
    doors = {door.id: door for door in scenario.doors}
    finds = [find.loose(catalogue, f"weapon-{number}") for number, find in enumerate(scenario.finds, start=1)]
    vehicles = {vehicle.id: vehicle for _, vehicle in shown if vehicle}
    longest = max((each.length_mm + each.width_mm for each in catalogue.vehicles.values()), default=0)
    return State(
        scenario,
        catalogue.figures,
        scenario.sequence == "firefight",
        characters,
        vehicles,
        scenario.board,
        board_with(scenario.board, doors),
        doors,
        {each.id: each for each in finds},
        {one.id: under.pieces(catalogue)[0][0] for one, under in markers if under},
        SpatialIndex.of(catalogue.figures.pedestrian_mm * MM, characters.values()),
        SpatialIndex.of(longest * MM // 2 + 2, vehicles.values()),
        items={item.id: item for item in scenario.items},
        queue=tuple(characters),
        closed_objectives=tuple(number for number, each in enumerate(scenario.objectives) if each.dormant),
        patches=tuple(patch for patch in scenario.patches if patch.kind != "smoke"),
        clouds=tuple(Cloud(patch.shape, FOR_GOOD) for patch in scenario.patches if patch.kind == "smoke"),
    )


def face_down(scenario: Scenario) -> Scenario:
    """The scenario as it looks on the table, where a hidden unit is one more marker."""
    if not scenario.has_markers:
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


def _unknown_names(scenario: Scenario) -> Iterator[str]:
    catalogue = scenario.catalogue
    yield from (problem for _, problem in catalogue.broken_references())
    for material in [
        each.material for each in (*scenario.all.obstacles, *(d.obstacle for d in scenario.all.doors))
    ]:
        if material not in catalogue.materials:
            yield f"unknown material '{material}'; {suggest(material, catalogue.materials)}"
    for find in scenario.all.finds:
        if find.weapon not in catalogue.firearms and find.weapon not in catalogue.melee_weapons:
            yield f"the unknown weapon '{find.weapon}' lies on the table"
    for unit in scenario.all.units:
        if unit.profile not in catalogue.profiles and unit.profile not in catalogue.vehicles:
            yield f"{unit.name} has the unknown profile '{unit.profile}'"
        if unit.driver is not None and unit.driver not in catalogue.profiles:
            yield f"{unit.name} has the unknown driver '{unit.driver}'"
        for profile in (each for each in unit.crew or () if each not in catalogue.profiles):
            yield f"{unit.name} has the unknown crew member '{profile}'"


def _wrong_sides_and_units(scenario: Scenario) -> Iterator[Problem]:
    catalogue = scenario.catalogue
    sides = {unit.id: unit.side for unit in scenario.all.units if unit.side != BYSTANDERS}
    manned = {unit.side for unit in scenario.all.units if not unit.empty}
    for side in (each for each in scenario.sides if each not in manned):
        yield None, f"the {side} have no units; give them a pedestrian, or a vehicle that is not empty"
    for side in dict.fromkeys(each for each in sides.values() if each not in scenario.sides):
        yield None, f"some units are of the {side}, who are not among the sides; add them"
    if len(set(scenario.sides) - {BYSTANDERS}) < max(2, len(scenario.sides)):
        yield None, "a game needs units of at least two sides, each named once; add another side's"
    claims = [(each.position, each.side) for each in scenario.decoys]
    claims += [(each.shape.centre, each.side) for each in scenario.territories]
    for at, side in (claim for claim in claims if claim[1] not in scenario.sides):
        yield at, f"unknown side '{side}'; {suggest(side, scenario.sides)}"
    # Several triggers may show one thing.
    units, doors = (
        dict.fromkeys(scenario.all.units[len(scenario.units) :]),
        dict.fromkeys(scenario.all.doors[len(scenario.doors) :]),
    )
    ids = [each.id for each in (*scenario.units, *units)] + [each.id for each in (*scenario.doors, *doors)]
    ids += [one.id for unit in (*scenario.units, *units) for one in unit.pieces(catalogue)[0] if one.aboard]
    ids += [one.id for one, _ in _markers(scenario)]
    yield from (
        (None, f"two units have the id '{key}'; rename one") for key, n in Counter(ids).items() if n > 1
    )
    for unit in (*scenario.units, *units):
        yield from ((unit.position, problem) for problem in _unfit(scenario, unit))


def _unfit(scenario: Scenario, unit: Placement) -> Iterator[str]:
    chassis = scenario.catalogue.vehicles.get(unit.profile)
    if unit.hidden and (chassis or unit.side == BYSTANDERS):
        yield f"{unit.name} cannot be hidden; only a side's pedestrians can"
    if chassis and unit.side == BYSTANDERS and not unit.empty:
        yield f"{unit.name} belongs to no side; mark it empty, or give it one"
    if unit.traffic and not (unit.empty and unit.side == BYSTANDERS and unit.mph):
        yield f"{unit.name} is traffic; that takes an empty vehicle of no side, with a speed"
    if unit.empty and ((unit.mph and not unit.traffic) or not chassis):
        yield f"{unit.name} is marked empty; that takes a vehicle, and no speed"
    if chassis and len(unit.crew or ()) >= chassis.seats:
        yield f"{unit.name} has {chassis.seats} seats, and its crew does not fit; count the driver's"
    most = chassis.hits if chassis else min(MORTAL, scenario.catalogue.profiles[unit.profile].hits)
    if unit.damage >= most:
        yield f"{unit.name} starts with {unit.damage} damage, so out of action; give it {most - 1} or less"
    if chassis and unit.mph > chassis.top_mph:
        yield f"{unit.name} starts at {unit.mph} mph, over its top speed; give it {chassis.top_mph} or less"
    for objective in (each for each in scenario.objectives if each.unit == unit.id):
        if unit.hidden:
            yield f"{objective.name} names {unit.name}, which would give it away; do not hide it"
        if chassis and scenario.sequence == "firefight" and objective.kind in TRAVELLING:
            yield f"{objective.name} needs {unit.name}, but in a firefight vehicles are parked; play phases"


def _misplaced(state: State) -> Iterator[Problem]:
    placed = _Placed(max(state.character_index.margin, state.vehicle_index.margin))
    for unit in state.units:
        for how in _footing(state, unit):
            yield unit.position, f"{unit.name}, {_at(unit.position)}, {how}"
        if other := placed.add(unit):
            yield unit.position, f"{unit.name}, {_at(unit.position)}, overlaps {other.name}; move them apart"
    for door in state.doors.values():
        at = door.shape.centre
        if state.board.roof_under(at):
            yield at, f"{door.name}, {_at(at)}, is on a building; put it in a gap in a wall"
        if door.locked and (door.open or not door.lock):
            yield at, f"{door.name} is locked, so it needs a lock and must be shut; untick one"
    for each in state.loose.values():
        if not state.board.holds(circle(each.position, 0)):
            yield each.position, f"the {each.weapon.name}, {_at(each.position)}, is off the table; move it on"
    for ladder in state.board.ladders:
        if not all(landing(state, ladder, on_roof, ()) for on_roof in (False, True)):
            at = ladder.shape.centre
            yield (
                at,
                f"the ladder {_at(at)} needs room on a roof and below; lay it over a building's edge",
            )
    for item in state.items.values():
        if not state.board.holds(circle(item.position, 0)):
            yield item.position, f"{item.name}, {_at(item.position)}, is off the table; move it on"
    if isinstance(scored := next_score(state), Scored | Escaped):
        yield (
            None,
            f"the {scored.side} start inside their objective, so would gain it unmoved; move it",
        )


class _Placed:
    """The units that have found room. Those that have not are left out, so a heap is quick to check."""

    def __init__(self, reach: int) -> None:
        self.side = 2 * reach + 1
        self.squares: dict[Point, list[Unit]] = {}

    def add(self, unit: Unit) -> Unit | None:
        """Returns a unit that is in the way, if there is one."""
        column, row = unit.position[0] // self.side, unit.position[1] // self.side
        for square in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            for other in self.squares.get(square, ()):
                if overlaps(unit.base, other.base):
                    return other
        self.squares.setdefault((column, row), []).append(unit)
        return None


def _footing(state: State, unit: Unit) -> Iterator[str]:
    on_roof = unit.kind == "pedestrian" and state.on_roof(unit)
    if not state.board.holds(unit.base):
        yield "is off the table; move it on"
    if obstacle := state.board.obstacle_under(unit.base, on_roof):
        yield f"stands in cover ({state.material(obstacle).name}); move it clear"
    if on_roof and not state.board.roofs_hold(unit.base):
        yield "hangs over the edge of a roof; move it further on"


def _at(point: Point) -> str:
    return f"at {centimetres(point[0])} by {centimetres(point[1])}"
