"""Who can see and reach what, and what a round would pass through on its way."""

from msgspec.structs import replace

from game.board.geometry import MM, Point, from_metres
from game.board.shapes import Shape, box_round, circle, contains, crosses, gap, is_within
from game.board.sight import Outlook, Sight, outlook_on
from game.board.terrain import Obstacle
from game.engine.core.state import State
from game.rules.catalogue import Firearm
from game.rules.damage import Hit
from game.rules.firing import Band, Seeing, damage_at
from game.rules.units import BYSTANDERS, Character, Unit
from game.rules.vehicles import bodywork, facing_toward


def outlook(state: State, viewer: Shape, target: Shape) -> Outlook:
    cars: tuple[Obstacle, ...] = ()
    for vehicle in state.traffic_in(box_round(viewer, target)):
        base = vehicle.base
        if not (
            base is viewer or base is target or contains(base, viewer.centre) or contains(base, target.centre)
        ):
            cars += vehicle.as_cover
    figures = state.figures
    # A blast has no base, and cannot lean over anything.
    over = figures.reach_mm * MM if viewer.radius or len(viewer.points) > 1 else -1
    return outlook_on(state.board, viewer, target, cars, over, figures.brink_mm * MM)


def look(state: State, viewer: Unit, target: Unit) -> Sight | None:
    return outlook(state, state.unit_of(viewer).base, state.unit_of(target).base).clear_line


def look_at(state: State, viewer: Unit, point: Point) -> Sight | None:
    spot = circle(point, 0)
    return outlook(state, state.unit_of(viewer).base, spot).clear_line if state.board.holds(spot) else None


def within_reach(state: State, character: Character, thing: Shape) -> bool:
    """Whether one on foot can lay a hand on a thing, at the same height."""
    near = not character.aboard and is_within(character.base, thing, state.figures.reach_mm * MM)
    return near and state.on_roof(character) == (state.board.roof_under(thing.centre) is not None)


def seeing(state: State, viewer: Character, sight: Sight, of_a_unit: bool = True) -> Seeing:
    dim = state.scenario.light == "dim"
    if sight.walls:
        return Seeing(False, dim, "blind fire")
    covered = of_a_unit and bool(sight.low_cover or sight.corner or _through_a_crowd(state, sight))
    if viewer.blinded_through >= max(1, state.clock):
        return Seeing(covered, dim, "blind fire")
    for cloud in state.clouds:
        if crosses(cloud.shape, sight.start, sight.end):
            return Seeing(covered, dim, "smoke")
    return Seeing(covered, dim)


def hit_on(state: State, target: Unit, dice: str, sight: Sight, piercing: bool = False) -> Hit:
    walls, low_cover = (tuple(map(state.material, cover)) for cover in (sight.walls, sight.low_cover))
    vehicle = state.unit_of(target)
    if isinstance(vehicle, Character):
        return Hit(target, dice, walls, low_cover, piercing)
    facing = "roof" if state.board.roof_under(sight.start) else facing_toward(vehicle, sight.start)
    if vehicle is not target:
        walls += bodywork(vehicle, facing)
    return Hit(target, dice, walls, low_cover, piercing, facing=facing)


def gun_hit(state: State, shooter: Character, weapon: Firearm, band: Band, target: Unit, sight: Sight) -> Hit:
    """What a round from a character's gun does to whoever it strikes."""
    hit = hit_on(state, target, damage_at(weapon, band), sight, weapon.piercing)
    return replace(hit, mounted=shooter.mount is not None, explosive=bool(weapon.blast_m))


def blast_line(state: State, at: Point, radius_m: int, unit: Unit) -> Sight | None:
    """The line from a blast to a unit within its radius, at the same height and not behind a building."""
    centre = circle(at, 0)
    level = state.on_roof(unit) == (state.board.roof_under(at) is not None)
    if not level or gap(centre, unit.base) > from_metres(radius_m):
        return None
    return outlook(state, centre, unit.base).straight_line


def _through_a_crowd(state: State, sight: Sight) -> bool:
    if not state.scenario.has_bystanders:
        return False
    near = state.pedestrians_in(Shape((sight.start, sight.end)).bounds)
    crowd = (one.base for one in near if one.side == BYSTANDERS and not contains(one.base, sight.end))
    level = bool(state.board.roof_under(sight.start)) == bool(state.board.roof_under(sight.end))
    return level and any(crosses(base, sight.start, sight.end) for base in crowd)
