"""What each piece looks like, and which is under the pointer."""

import pygame
from pygame import Vector2

from game.board.geometry import CM, Point
from game.board.shapes import Shape, boxes_meet, circle, gap
from game.engine.queries import State
from game.rules.actions import is_able
from game.rules.units import Character, Unit, Vehicle
from game.rules.wounds import STUN_PHASES
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.sprites import figure, pedestrian_sprites, vehicle_sprites

_BURNT: Colour = (128, 112, 102)
_POINTING_SLACK = 5  # pixels
_LIFE_SIZE_FROM, _MOST_ENLARGED = 16, 1.3  # pixels a centimetre; from further off, people are drawn larger
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


_looks: dict[tuple[str, str | None], tuple[Unit, tuple[str, ...]]] = {}  # the last, by id and emblem


def sprites_of(canvas: Canvas, unit: Unit) -> tuple[str, ...]:
    key = unit.id, canvas.styles.emblem(unit.side)
    if key not in _looks or _looks[key][0] is not unit:
        _looks[key] = unit, _sprites(unit, key[1])
    return _looks[key][1]


def _sprites(unit: Unit, emblem: str | None) -> tuple[str, ...]:
    if isinstance(unit, Vehicle):
        is_ridden = bool(unit.crew) and not unit.wrecked
        body, *on_top = vehicle_sprites(unit.chassis, is_ridden, None if unit.wrecked else emblem)
        return body, *_dents(unit), *on_top
    sprites = pedestrian_sprites(unit, emblem)
    return (*sprites, "wounds") if unit.damage and not unit.is_down else sprites


def paint_of(canvas: Canvas, unit: Unit) -> Colour:
    return _BURNT if isinstance(unit, Vehicle) and unit.wrecked else canvas.styles.colour(unit.side)


def _dents(vehicle: Vehicle) -> list[str]:
    if not (vehicle.damage or vehicle.wrecked):
        return []
    if vehicle.kind == "bike":
        return ["dents_bike"]
    is_battered = vehicle.wrecked or 2 * vehicle.hits <= vehicle.chassis.hits
    return ["dents_light", "dents_heavy"] if is_battered else ["dents_light"]


def figure_scale(camera: Camera, unit: Unit) -> float:
    """The pixels to a centimetre at which a piece is drawn."""
    if isinstance(unit, Vehicle):
        return camera.scale
    return max(camera.scale, min(_LIFE_SIZE_FROM, camera.scale * _MOST_ENLARGED))


def icon(canvas: Canvas, unit: Unit, length: int, heading: int = 0, faint: bool = False) -> pygame.Surface:
    """A figure that is about `length` long."""
    millimetres = max(20, unit.chassis.length_mm) if isinstance(unit, Vehicle) else 27
    if isinstance(unit, Character) and unit.prone:
        millimetres = 34
    scale = length * 10 / millimetres * canvas.zoom
    picture = figure(sprites_of(canvas, unit), paint_of(canvas, unit), scale, heading)
    if faint:
        picture = picture.copy()
        picture.set_alpha(95)
    return picture


def unit_at(state: State, point: Point, camera: Camera) -> Unit | None:
    """The unit at a point, preferring one that is still in action."""
    slack = _POINTING_SLACK * CM / camera.scale
    dot, area = circle(point, 0), circle(point, round(slack)).bounds
    near = (unit for unit in (*state.units, *fallen(state)) if boxes_meet(unit.base.bounds, area))
    under = [unit for unit in near if gap(unit.base, dot) <= slack]
    return min(under, key=lambda unit: (not state.in_action(unit), gap(unit.base, dot)), default=None)


def outline(
    canvas: Canvas, camera: Camera, shape: Shape, colour: Colour, grow: int = 0, width: int = 2
) -> None:
    points = [camera.pixel(point) for point in shape.points]
    if len(points) < 3:
        canvas.disc(points[0], camera.pixels(shape.radius) + grow, colour, width)
        return
    centre = camera.pixel(shape.centre)
    canvas.lines([point.move_towards(centre, -1.4 * grow) for point in points], colour, width, closed=True)


def bracket(canvas: Canvas, camera: Camera, unit: Unit, position: Vector2, colour: Colour) -> None:
    """Draws four corners round a piece."""
    left, top, right, bottom = unit.base.bounds
    half = Vector2(right - left, bottom - top) * figure_scale(camera, unit) / CM / 2 + (7, 7)
    for x, y in _CORNERS:
        corner = camera.pixel(position) + Vector2(x * half.x, y * half.y)
        canvas.lines([corner - (9 * x, 0), corner, corner - (0, 9 * y)], colour, 2)


def people_of(state: State, unit: Unit) -> list[Character]:
    return state.crew_of(unit) if isinstance(unit, Vehicle) else [unit]


def stun_left(state: State, character: Character) -> int:
    """Phases still to be lost; in a firefight, rounds."""
    if is_able(character, state.clock) or character.status != "active":
        return 0
    ahead = character.stunned_through - state.clock
    return 1 + ahead // state.figures.round_phases if state.is_firefight else min(STUN_PHASES, 1 + ahead)


def fallen(state: State) -> list[Character]:
    return [one for one in state.characters.values() if one.is_down and one.aboard is None]
