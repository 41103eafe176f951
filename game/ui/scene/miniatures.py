"""The pieces on the table, with their labels."""

import pygame
from pygame import Rect, Vector2

from game.board.geometry import CM, Point
from game.board.shapes import Shape, boxes_meet, circle, gap
from game.engine.queries import State
from game.rules.actions import is_able
from game.rules.units import BYSTANDERS, Character, Unit, Vehicle
from game.rules.wounds import STUN_PHASES
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.effects import Effects
from game.ui.scene.sprites import figure, figure_for, pedestrian_sprites, vehicle_sprites

_BURNT: Colour = (58, 52, 50)
_POINTING_SLACK = 5  # pixels
_LABELS_FROM = 7  # pixels a centimetre
_SHADOWS = {"car": 0.3, "bike": 0.2, "pedestrian": 0.16}
_ORDERS = {
    "cruise": "cruising",
    "run": "running",
    "reload": "reloading",
    "fire": "firing",
    "watch": "waiting",
    "route": "on a route",
    "go": "running",
    "charge": "charging",
    "hold": "holding",
}


def sprites_of(canvas: Canvas, unit: Unit) -> tuple[str, ...]:
    emblem = canvas.styles.emblem(unit.side)
    if isinstance(unit, Vehicle):
        return vehicle_sprites(
            unit.chassis, bool(unit.crew) and not unit.wrecked, None if unit.wrecked else emblem
        )
    return pedestrian_sprites(unit, emblem)


def icon(canvas: Canvas, unit: Unit, length: int, heading: int = 0, faint: bool = False) -> pygame.Surface:
    """A figure that is about `length` long."""
    millimetres = max(20, unit.chassis.length_mm) if isinstance(unit, Vehicle) else 23
    scale = length * 10 / millimetres * canvas.zoom
    picture = figure(sprites_of(canvas, unit), canvas.styles.colour(unit.side), scale, heading)
    if faint:
        picture = picture.copy()
        picture.set_alpha(95)
    return picture


def unit_at(state: State, point: Point, camera: Camera) -> Unit | None:
    """The unit at a point, preferring one that is still in action."""
    slack = _POINTING_SLACK * CM / camera.scale
    dot, area = circle(point, 0), circle(point, round(slack)).bounds
    near = (unit for unit in (*state.units, *_fallen(state)) if boxes_meet(unit.base.bounds, area))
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


def draw_pieces(canvas: Canvas, camera: Camera, state: State, effects: Effects) -> None:
    seen, scale = camera.seen((16 if state.scenario.light == "dim" else 8) * CM), camera.scale
    posed = [(unit, *effects.pose(unit)) for unit in (*_fallen(state), *state.units)]
    posed = [each for each in posed if seen.collidepoint(each[1])]
    for unit, position, heading in posed if state.scenario.light == "dim" else ():
        if isinstance(unit, Vehicle) and state.in_action(unit):
            nose = position + Vector2(unit.chassis.length_mm * 4.6, 0).rotate(heading * 15)
            canvas.place(figure_for(canvas, ("beams",), _BURNT, scale, heading), camera.pixel(nose), "center")
    for unit, position, heading in posed:
        sprites = sprites_of(canvas, unit)
        paint = _BURNT if isinstance(unit, Vehicle) and unit.wrecked else canvas.styles.colour(unit.side)
        shadow = 0 if sprites == ("fallen",) else _SHADOWS[unit.kind]
        canvas.place(
            figure_for(canvas, sprites, paint, scale, heading, shadow), camera.pixel(position), "center"
        )
    for unit, position, _ in posed:
        if isinstance(unit, Vehicle) and unit.wrecked:
            canvas.place(figure_for(canvas, ("plume",), _BURNT, scale, 0), camera.pixel(position), "center")


def draw_labels(
    canvas: Canvas, camera: Camera, state: State, effects: Effects, first: Unit | None = None
) -> None:
    """Draws labels where they hide nothing. In a crowd some are left out, but never `first`."""
    seen = camera.seen(2 * CM)
    units = [
        each
        for each in state.units
        if seen.collidepoint(each.position) and not (isinstance(each, Vehicle) and each.wrecked)
    ]
    bodies = {unit.id: _body(camera, unit, effects.pose(unit)[0]) for unit in units}
    canvas.taken += bodies.values()
    for unit in sorted(units, key=lambda each: each is not first):
        body = bodies[unit.id]
        if camera.scale >= _LABELS_FROM:
            if unit.side != BYSTANDERS or isinstance(unit, Vehicle):
                _label(canvas, state, unit, body, unit is first)
        elif unit.kind != "car":  # too small to make out from this far
            canvas.emblem(canvas.styles.emblem(unit.side), body.center, 4, canvas.styles.colour(unit.side))
        if pips := max((stun_left(state, one) for one in people_of(state, unit)), default=0):
            canvas.die((body.left - 9, body.top), pips, theme.GOLD)


def people_of(state: State, unit: Unit) -> list[Character]:
    return state.crew_of(unit) if isinstance(unit, Vehicle) else [unit]


def stun_left(state: State, character: Character) -> int:
    """Phases still to be lost; in a firefight, rounds."""
    if is_able(character, state.clock) or character.status != "active":
        return 0
    ahead = character.stunned_through - state.clock
    return 1 + ahead // state.figures.round_phases if state.is_firefight else min(STUN_PHASES, 1 + ahead)


def _body(camera: Camera, unit: Unit, position: Vector2) -> Rect:
    left, top, right, bottom = unit.base.bounds
    return Rect(0, 0, camera.pixels(right - left), camera.pixels(bottom - top)).move_to(
        center=camera.pixel(position)
    )


def _label(canvas: Canvas, state: State, unit: Unit, body: Rect, must: bool) -> None:
    people = people_of(state, unit)
    marks = {
        "frozen": any(one.frozen for one in people),
        "on camera": any(one.on_camera for one in people),
        "burning": any(one.burning for one in people),
        "dazzled": any(one.blinded_through >= max(1, state.clock) for one in people),
        "out of control": isinstance(unit, Vehicle) and unit.out_of_control,
        "empty": not state.in_action(unit),
    }
    words = [f"{unit.name} {unit.mph}" if isinstance(unit, Vehicle) and unit.mph else unit.name]
    words += [mark for mark, shown in marks.items() if shown]
    if state.on_roof(unit):
        words.append("on roof")
    words += [
        _ORDERS[state.orders[each.id].given.order] for each in (unit, *people) if each.id in state.orders
    ][:1]
    words += [
        f"has {item.name}" for item in state.items.values() if any(one.id == item.holder for one in people)
    ]
    colour = (
        theme.GOLD if any(marks.values()) else theme.mix(canvas.styles.colour(unit.side), theme.TEXT, 0.55)
    )
    picture = canvas.badge_picture(", ".join(words), colour, 12, unit.side)
    area = Rect(0, 0, picture.width / canvas.zoom, picture.height / canvas.zoom)
    if unit.damage:
        area.height += 4  # for the meter
    around = body.inflate(10, 10)
    spots = (
        area.move_to(midtop=around.midbottom),
        area.move_to(midleft=around.midright),
        area.move_to(midright=around.midleft),
        area.move_to(midbottom=around.midtop),
    )
    spot = next((each for each in spots if each.collidelist(canvas.taken) < 0), spots[0] if must else None)
    if spot:
        canvas.taken.append(spot)
        canvas.place(picture, spot.topleft)
        if unit.damage:
            canvas.meter(
                Rect(spot.centerx - 15, spot.bottom - 4, 30, 5), unit.hits / max(1, unit.hits + unit.damage)
            )


def _fallen(state: State) -> list[Character]:
    return [one for one in state.characters.values() if one.is_down and one.aboard is None]
