"""The pieces on the table, with their labels."""

import pygame
from pygame import Rect, Vector2

from game.board.geometry import CM, MM, Point
from game.board.shapes import Shape, circle, gap
from game.engine.state import State
from game.rules.actions import is_able
from game.rules.pieces import BYSTANDERS, Character, Unit, Vehicle
from game.rules.wounds import STUN_PHASES
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.effects import Effects
from game.ui.figures import Colour, figure, pedestrian_sprites, shadow, vehicle_sprites

_BURNT: Colour = (58, 52, 50)
_POINTING_SLACK = 5  # pixels
_LABELS_FROM = 7  # pixels a centimetre


def colour_of(state: State, unit: Unit) -> Colour:
    return theme.side_colour(state.scenario.sides, unit.side)


def sprites_of(state: State, unit: Unit) -> tuple[str, ...]:
    if isinstance(unit, Vehicle):
        return vehicle_sprites(unit.chassis, ridden=bool(unit.crew) and not unit.wrecked)
    return pedestrian_sprites(unit)


def icon(state: State, unit: Unit, length: int, heading: int = 0) -> pygame.Surface:
    """A figure that is about `length` pixels long."""
    millimetres = unit.chassis.length_mm if isinstance(unit, Vehicle) else 22
    return figure(sprites_of(state, unit), colour_of(state, unit), length * 10 / millimetres, heading)


def unit_at(state: State, point: Point, camera: Camera) -> Unit | None:
    """What the pointer means: the standing before the fallen."""
    dot, slack = circle(point, 0), _POINTING_SLACK * CM / camera.scale
    near = [unit for unit in (*state.units, *_fallen(state)) if gap(unit.base, dot) <= slack]
    return min(near, key=lambda unit: (not state.in_action(unit), gap(unit.base, dot)), default=None)


def outline(
    canvas: Canvas, camera: Camera, shape: Shape, colour: Colour, grow: int = 0, width: int = 2
) -> None:
    points = [camera.pixel(point) for point in shape.points]
    if len(points) < 3:
        pygame.draw.aacircle(canvas.surface, colour, points[0], camera.pixels(shape.radius) + grow, width)
        return
    centre = camera.pixel(shape.centre)
    points = [point.move_towards(centre, -1.4 * grow) for point in points]
    pygame.draw.lines(canvas.surface, colour, True, points, width)
    pygame.draw.aalines(canvas.surface, colour, True, points)


def draw_objectives(canvas: Canvas, camera: Camera, state: State) -> None:
    for objective in state.scenario.objectives:
        colour = theme.side_colour(state.scenario.sides, objective.side)
        outline(canvas, camera, objective.zone, colour, width=3)
        who = state.piece(objective.unit).name if objective.unit else "First here"
        x, y = camera.pixel(objective.zone.centre)
        within = camera.view.inflate(-8, -8) if camera.view.collidepoint(x, y) else None
        canvas.badge(objective.name, (x, y - 11), colour, 15, within)
        canvas.badge(
            f"{who} wins here" if objective.unit else f"{who} wins", (x, y + 11), theme.TEXT, 13, within
        )


def draw_pieces(canvas: Canvas, camera: Camera, state: State, effects: Effects) -> None:
    for unit in (*_fallen(state), *state.units):
        position, heading = effects.pose(unit)
        x, y = camera.pixel(position)
        if not camera.view.inflate(12 * camera.scale, 12 * camera.scale).collidepoint(x, y):
            continue
        sprites = sprites_of(state, unit)
        paint = _BURNT if isinstance(unit, Vehicle) and unit.wrecked else colour_of(state, unit)
        if sprites != ("fallen",):
            cast = camera.pixels((3 if unit.kind == "car" else 1.5) * MM)
            canvas.place(shadow(sprites, camera.scale, heading), (x + cast, y + cast), "center")
        canvas.place(figure(sprites, paint, camera.scale, heading), (x, y), "center")


def draw_labels(canvas: Canvas, camera: Camera, state: State, effects: Effects) -> None:
    centres = {unit.id: camera.pixel(unit.position) for unit in state.units}
    for unit in (each for each in state.units if not getattr(each, "wrecked", False)):
        x, y = camera.pixel(effects.pose(unit)[0])
        if camera.scale >= _LABELS_FROM:
            if unit.side != BYSTANDERS or isinstance(unit, Vehicle):
                _label(canvas, state, unit, _label_spot(camera, unit, centres) + Vector2(x, y))
        elif unit.kind != "car":  # too small to make out from this far
            pygame.draw.aacircle(canvas.surface, theme.VOID, (x, y), 6)
            pygame.draw.aacircle(canvas.surface, colour_of(state, unit), (x, y), 4)
        if pips := max((stun_left(state, one) for one in people_of(state, unit)), default=0):
            canvas.die((x - camera.pixels(CM) - 9, y - camera.pixels(CM) / 2 - 4), pips, theme.GOLD)


def people_of(state: State, unit: Unit) -> list[Character]:
    return state.crew_of(unit) if isinstance(unit, Vehicle) else [unit]


def stun_left(state: State, character: Character) -> int:
    """Phases still to be lost; in a firefight, rounds."""
    if is_able(character, state.clock) or character.status != "active":
        return 0
    ahead = character.stunned_through - state.clock
    return 1 + ahead // state.figures.round_phases if state.is_firefight else min(STUN_PHASES, 1 + ahead)


def _label_spot(camera: Camera, unit: Unit, centres: dict[str, Vector2]) -> Vector2:
    """From a unit's centre: below it, or beside it if that would hide a neighbour."""
    left, _, right, bottom = unit.base.bounds
    aside = camera.pixels(right - left) / 2 + 40
    spots = Vector2(0, camera.pixels(bottom - unit.position[1]) + 13), Vector2(aside, 0), Vector2(-aside, 0)
    others = [centre for key, centre in centres.items() if key != unit.id]

    def hidden_by(spot: Vector2) -> int:
        area = Rect(0, 0, 70, 30).move_to(center=centres[unit.id] + spot)
        return sum(map(area.collidepoint, others))

    return min(spots, key=hidden_by)


def _label(canvas: Canvas, state: State, unit: Unit, at: Vector2) -> None:
    if unit.damage:
        canvas.meter(Rect(at.x - 15, at.y + 9, 30, 5), unit.hits / (unit.hits + unit.damage))
    label = f"{unit.name} {unit.mph}" if isinstance(unit, Vehicle) and unit.mph else unit.name
    people = people_of(state, unit)
    marks = {
        "frozen": any(one.frozen for one in people),
        "on camera": any(one.on_camera for one in people),
        "burning": any(one.burning for one in people),
        "dazzled": any(one.blinded_through >= max(1, state.clock) for one in people),
        "out of control": isinstance(unit, Vehicle) and unit.out_of_control,
        "empty": not state.in_action(unit),
    }
    label = ", ".join([label, *(mark for mark, shown in marks.items() if shown)])
    colour = theme.GOLD if any(marks.values()) else theme.mix(colour_of(state, unit), theme.TEXT, 0.45)
    canvas.badge("\N{BLACK UP-POINTING TRIANGLE} " * state.on_roof(unit) + label, (at.x, at.y), colour, 12)


def _fallen(state: State) -> list[Character]:
    return [one for one in state.characters.values() if one.is_down and one.aboard is None]
