"""Who can see and reach what, and what a round would pass through on its way."""

from game.board.geometry import MM, Point, from_metres, offset
from game.board.shapes import Shape, box, box_round, boxes_meet, circle, contains, crosses, gap
from game.board.sight import Outlook, Sight, outlook_on
from game.board.terrain import Obstacle
from game.engine.state import State
from game.rules.damage import Hit
from game.rules.firing import Seeing
from game.rules.pieces import BYSTANDERS, Character, Unit, Vehicle
from game.rules.vehicles import bodywork, facing_toward


def outlook(state: State, viewer: Shape, target: Shape) -> Outlook:
    between = box_round(viewer, target)
    near = (vehicle for vehicle in state.traffic if boxes_meet(vehicle.base.bounds, between))
    others = (
        vehicle for vehicle in near if not any(contains(vehicle.base, end.centre) for end in (viewer, target))
    )
    cars = [part for vehicle in others for part in _as_cover(vehicle)]
    figures = state.figures
    # A blast has no base, and cannot lean over anything.
    over = figures.reach_mm * MM if viewer.radius or len(viewer.points) > 1 else -1
    return outlook_on(state.board, viewer, target, tuple(cars), over, figures.brink_mm * MM)


def look(state: State, viewer: Unit, target: Unit) -> Sight | None:
    return outlook(state, state.unit_of(viewer).base, state.unit_of(target).base).clear_line


def look_at(state: State, viewer: Unit, point: Point) -> Sight | None:
    spot = circle(point, 0)
    return outlook(state, state.unit_of(viewer).base, spot).clear_line if state.board.holds(spot) else None


def within_reach(state: State, character: Character, thing: Shape) -> bool:
    """Near enough to lay a hand on, at the same height."""
    near = not character.aboard and gap(character.base, thing) <= state.figures.reach_mm * MM
    return near and state.on_roof(character) == (state.board.roof_under(thing.centre) is not None)


def seeing(state: State, viewer: Character, sight: Sight, of_a_unit: bool = True) -> Seeing:
    dim, line = state.scenario.light == "dim", (sight.start, sight.end)
    if sight.walls:
        return Seeing(False, dim, "blind fire")
    crowd = (one for one in state.pedestrians if one.side == BYSTANDERS and not contains(one.base, sight.end))
    level = bool(state.board.roof_under(sight.start)) == bool(state.board.roof_under(sight.end))
    covered = of_a_unit and bool(
        sight.low_cover or sight.corner or (level and any(crosses(one.base, *line) for one in crowd))
    )
    if viewer.blinded_through >= max(1, state.clock):
        return Seeing(covered, dim, "blind fire")
    return Seeing(
        covered, dim, "smoke" if any(crosses(cloud.shape, *line) for cloud in state.clouds) else None
    )


def hit_on(state: State, target: Unit, dice: str, sight: Sight, piercing: bool = False) -> Hit:
    walls, low_cover = (tuple(map(state.material, cover)) for cover in (sight.walls, sight.low_cover))
    vehicle = state.unit_of(target)
    if isinstance(vehicle, Character):
        return Hit(target, dice, walls, low_cover, piercing)
    facing = "roof" if state.board.roof_under(sight.start) else facing_toward(vehicle, sight.start)
    if vehicle is not target:
        walls += bodywork(vehicle, facing)
    return Hit(target, dice, walls, low_cover, piercing, facing=facing)


def blast_line(state: State, at: Point, radius_m: int, unit: Unit) -> Sight | None:
    """To one who is within the radius, at the same height, and not behind a building."""
    centre = circle(at, 0)
    level = state.on_roof(unit) == (state.board.roof_under(at) is not None)
    if not level or gap(centre, unit.base) > from_metres(radius_m):
        return None
    return outlook(state, centre, unit.base).straight_line


def _as_cover(vehicle: Vehicle) -> list[Obstacle]:
    """The front third is the engine."""
    chassis = vehicle.chassis
    if not (chassis.cover and chassis.engine_cover):
        return [Obstacle(chassis.cover, "low", vehicle.base)] if chassis.cover else []
    third, width, heading = chassis.length_mm * MM // 3, chassis.width_mm * MM, vehicle.heading
    body = box(offset(vehicle.position, heading, -third // 2), heading, 2 * third, width)
    engine = box(offset(vehicle.position, heading, third), heading, third, width)
    return [Obstacle(chassis.cover, "low", body), Obstacle(chassis.engine_cover, "low", engine)]
