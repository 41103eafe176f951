"""Playing a map with players' own crews, which set out in its zones in place of its units."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from game.board.geometry import CM, MM, Point, distance, heading_toward, offset
from game.board.shapes import Shape, circle, contains, gap, grown, hull, overlaps
from game.board.terrain import Board
from game.engine.core.state import board_with
from game.engine.scenario.crewed_triggers import with_triggers_recast
from game.engine.scenario.deployment import in_a_zone
from game.engine.scenario.model import TRAVELLING, Objective, Placement, Scenario
from game.errors import BlacktopError, suggest
from game.rules.chart import MOVE
from game.rules.crews import Crew, Ride
from game.rules.mustering import key_of, mustered
from game.rules.shop import Shop
from game.text import numbered, slug

_STEP = 2 * CM
_ELBOW_ROOM = (3 * CM, MM)  # so that one grenade does not take them all, if there is space
_OVERSPILL = 24 * CM
_MOST_SPOTS = 60  # along one side of a zone


def sides_with_zones(scenario: Scenario) -> list[str]:
    return [side for side in scenario.sides if any(zone.side == side for zone in scenario.territories)]


def skirmish(scenario: Scenario, crews: Mapping[str, Crew], shop: Shop) -> Scenario:
    """The crews must be within their limits, and `shop` must hold all that the scenario uses."""
    for side in crews:
        if side not in scenario.sides:
            raise BlacktopError(f"there is no side '{side}'; {suggest(side, scenario.sides)}")
        if side not in sides_with_zones(scenario):
            raise BlacktopError(f"the {side} have no zone for a crew to set out in; draw one of class 'zone'")
        shop = mustered(shop, crews[side], side)
    staying = [unit for unit in scenario.units if unit.side not in crews or unit.empty]
    decoys = tuple(each for each in scenario.decoys if each.side not in crews)
    table = _Table(replace(scenario, catalogue=shop, decoys=decoys), staying)
    for side in (each for each in scenario.sides if each in crews):
        table.set_out(side, crews[side])
    stand_ins = table.stand_ins()
    told = [f"There is no room here for {ride.name}, so its crew are on foot." for ride in table.left_behind]
    told += [f"{new.name} stands in for {old.name}." for old, new in stand_ins.items()]
    ids = {old.id: new.id for old, new in stand_ins.items()}
    crewed = replace(
        table.scenario,
        units=tuple(table.units),
        objectives=tuple(
            replace(each, unit=ids.get(each.unit or "", each.unit)) for each in scenario.objectives
        ),
        briefing=" ".join(filter(None, [scenario.briefing, *told])),
    ).trimmed()
    return with_triggers_recast(scenario, crewed)


class _Table:
    def __init__(self, scenario: Scenario, staying: list[Placement]) -> None:
        self.scenario, self.units = scenario, list(staying)
        self.gone = [unit for unit in scenario.units if unit not in staying]
        self.left_behind: list[Ride] = []
        self.board: Board = board_with(scenario.board, {door.id: door for door in scenario.doors})
        radius = scenario.catalogue.figures.pedestrian_mm * MM // 2
        self.bases = [*map(self._base, staying), *(circle(each.position, radius) for each in scenario.decoys)]
        self.ids = {*(unit.id for unit in staying), *(door.id for door in scenario.doors)}

    def set_out(self, side: str, crew: Crew) -> None:
        """The crew of a vehicle that there is no room for go on foot."""
        left_behind = [ride for ride in crew.vehicles if not self._place(side, ride.name)]
        for member in (each for each in crew.characters if crew.ride_of(each) in (None, *left_behind)):
            if not self._place(side, member.name):
                raise BlacktopError(
                    f"there is no room for {member.name} in or near the zone of the {side}; enlarge it"
                )
        self.left_behind += left_behind

    def stand_ins(self) -> dict[Placement, Placement]:
        """For each unit that an objective names, the crew's first of its sort that has no such job yet."""
        found: dict[Placement, Placement] = {}
        for old in self.gone:
            if named_by := [each for each in self.scenario.objectives if each.unit == old.id]:
                found[old] = min(
                    (each for each in self.units if each.side == old.side and not each.empty),
                    key=lambda new: (self._is_unlike(old, new, named_by), new in found.values()),
                )
        return found

    def _is_unlike(self, old: Placement, new: Placement, objectives: list[Objective]) -> bool:
        is_parked = self.scenario.sequence == "firefight" and any(
            each.kind in TRAVELLING for each in objectives
        )
        return self._drives(new) != (self._drives(old) and not is_parked)

    def _place(self, side: str, name: str) -> bool:
        unused = next(each for each in numbered(name) if (slug(each) or "unit") not in self.ids)
        unit = Placement(slug(unused) or "unit", unused, side, key_of(side, name), (0, 0))
        for placed in self._spots(unit):
            self.units.append(placed)
            self.bases.append(self._base(placed))
            self.ids.add(placed.id)
            return True
        return False

    def _spots(self, unit: Placement) -> Iterator[Placement]:
        """Where the map had a unit of its sort; then elsewhere in the zones; then as near them as can be."""
        scenario, side = self.scenario, unit.side
        zones = [each.shape for each in scenario.territories if each.side == side]
        before = [
            each for each in self.gone if each.side == side and in_a_zone(scenario, side, each.position)
        ]
        alike = [each for each in before if self._drives(each) == self._drives(unit)]
        for old in alike:
            if self._fits(there := replace(unit, position=old.position, heading=old.heading), MM):
                yield self._under_way(there, old.mph)
        middle = scenario.board.size[0] // 2, scenario.board.size[1] // 2
        lead = next(
            iter(alike or before),
            replace(unit, position=zones[0].centre, heading=heading_toward(zones[0].centre, middle)),
        )
        inside = [point for zone in zones for point in _points(zone, 0) if contains(zone, point)]
        inside.sort(key=lambda point: distance(point, lead.position))
        for room in _ELBOW_ROOM:
            yield from self._among(replace(unit, heading=lead.heading, mph=lead.mph), inside, room)
        around = [point for zone in zones for point in _points(zone, _OVERSPILL)]
        around.sort(key=lambda point: min(gap(zone, circle(point, 0)) for zone in zones))
        yield from self._among(replace(unit, heading=lead.heading), around, MM)

    def _among(self, unit: Placement, points: list[Point], room: int) -> Iterator[Placement]:
        """In the street; and for a vehicle, with a clear road if there is one."""
        for ahead in (2 * MOVE, MOVE, 0) if self._drives(unit) else (0,):
            for point in (each for each in points if not self.board.roof_under(each)):
                if self._fits(there := replace(unit, position=point), room) and self._is_clear(there, ahead):
                    yield self._under_way(there, unit.mph)

    def _under_way(self, unit: Placement, mph: int) -> Placement:
        chassis = self.scenario.catalogue.vehicles.get(unit.profile)
        return replace(
            unit, mph=min(mph, chassis.top_mph) if chassis and self._is_clear(unit, 2 * MOVE) else 0
        )

    def _is_clear(self, unit: Placement, ahead: int) -> bool:
        if not ahead:
            return True
        corners = self._base(unit).points
        track = hull([*corners, *(offset(corner, unit.heading, ahead) for corner in corners)])
        return self.board.has_room(track)

    def _fits(self, unit: Placement, room: int) -> bool:
        board, base, scenario = self.board, self._base(unit), self.scenario
        on_roof = not self._drives(unit) and board.roof_under(unit.position) is not None
        if not board.has_room(base, on_roof):
            return False
        goals = (each for each in scenario.objectives if each.side == unit.side and each.kind in TRAVELLING)
        shunned = [
            *(zone for each in goals for zone in each.zones),
            *(each.shape for each in scenario.patches),
        ]
        return not any(overlaps(base, each) for each in shunned) and all(
            gap(base, each) >= room for each in self.bases
        )

    def _drives(self, unit: Placement) -> bool:
        return unit.profile in self.scenario.catalogue.vehicles

    def _base(self, unit: Placement) -> Shape:
        crew, vehicle = unit.pieces(self.scenario.catalogue)
        return (vehicle or crew[0]).base


def _points(zone: Shape, beyond: int) -> list[Point]:
    """A grid about its centre, so that mirrored zones give mirrored places."""
    left, top, right, bottom = grown(zone.bounds, beyond)
    step = max(_STEP, (right - left) // _MOST_SPOTS, (bottom - top) // _MOST_SPOTS)
    across, down = (right - left) // 2 // step, (bottom - top) // 2 // step
    x, y = (left + right) // 2, (top + bottom) // 2
    return [(x + step * a, y + step * b) for a in range(-across, across + 1) for b in range(-down, down + 1)]
