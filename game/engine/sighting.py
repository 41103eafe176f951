"""Who can see and reach what, and what a round would pass through on its way."""

from game.board.geometry import MM, Point
from game.board.shapes import Shape, circle, contains, crosses, gap
from game.board.sight import Outlook, Sight
from game.board.terrain import Obstacle
from game.engine.state import State
from game.rules.damage import Hit
from game.rules.firing import Seeing
from game.rules.pieces import BYSTANDERS, Character, Unit


def outlook(state: State, viewer: Shape, target: Shape) -> Outlook:
    cars = [
        Obstacle(vehicle.chassis.cover, "low", vehicle.base)
        for vehicle in state.vehicles.values()
        if vehicle.chassis.cover and not any(contains(vehicle.base, end.centre) for end in (viewer, target))
    ]
    figures = state.figures
    # A blast has no base, and cannot lean over anything.
    over = figures.reach_mm * MM if viewer.radius or len(viewer.points) > 1 else -1
    return Outlook(state.board, viewer, target, cars, over, figures.brink_mm * MM)


def look(state: State, viewer: Unit, target: Unit) -> Sight | None:
    return outlook(state, state.unit_of(viewer).base, state.unit_of(target).base).clear_line()


def look_at(state: State, viewer: Unit, point: Point) -> Sight | None:
    spot = circle(point, 0)
    return outlook(state, state.unit_of(viewer).base, spot).clear_line() if state.board.holds(spot) else None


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
    return Hit(target, dice, walls, low_cover, piercing)
