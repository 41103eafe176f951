"""The miniatures where they are seen to be, with their speed and their damage on them."""

import math
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from game.board.geometry import CM, DEGREES_PER_HEADING, HEADINGS, MM
from game.engine.queries import State
from game.rules.chart import vehicle_factor
from game.rules.units import Character, Unit, Vehicle
from game.rules.vehicles import faults
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.scene import particles as p
from game.ui.scene.camera import Camera
from game.ui.scene.effects import Effects
from game.ui.scene.miniatures import fallen, figure_scale, paint_of, sprites_of
from game.ui.scene.motion import Pose
from game.ui.scene.particles import draw_puff
from game.ui.scene.sprites import figure_for

_OILY = (92, 88, 90)  # pale enough to show on a road
_UNDERSIDE = (70, 66, 64)
_SHADOWS = {"car": 0.3, "bike": 0.2, "pedestrian": 0.16}
_SMOKES_UNDER, _BURNS_UNDER = 2 / 3, 1 / 3  # of its Hits
_MOST_FACTOR = 8  # that the signs of speed grow to
_DETAIL_FROM = 6  # pixels a centimetre
_STREAKS = {
    "car": ((-0.92, 1), (-0.4, 0.62), (0.15, 0.8), (0.55, 0.55), (0.92, 1)),
    "bike": ((-0.6, 0.7), (0, 1), (0.6, 0.7)),
}


class Pieces:
    def __init__(self) -> None:
        self._at_rest: dict[str, _Kept] = {}

    def draw(self, canvas: Canvas, camera: Camera, state: State, effects: Effects) -> None:
        far, close, motion = camera.seen(16 * CM), camera.seen(10 * CM), effects.motion
        vehicles = [(each, motion.pose(each)) for each in state.traffic if far.collidepoint(each.position)]
        for vehicle, pose in vehicles:
            if state.scenario.light == "dim" and state.in_action(vehicle):
                nose = pose.position + Vector2(vehicle.chassis.length_mm * 4.6, 0).rotate(pose.degrees)
                beams = figure_for(canvas, ("beams",), theme.VOID, camera.scale, _nearest_heading(pose))
                canvas.place(beams, camera.pixel(nose), "center")
            if vehicle.mph and not (vehicle.wrecked or pose.roll):
                _draw_speed(canvas, camera, vehicle, pose, effects.now)
        astir, size = motion.astir, camera.scale * canvas.zoom
        for unit in (each for each in (*fallen(state), *state.units) if close.collidepoint(each.position)):
            kept = self._at_rest.pop(unit.id, None)
            is_aiming = isinstance(unit, Character) and bool(unit.aim_target) and state.in_action(unit)
            is_at_rest = not (is_aiming or unit.id in astir)
            if is_at_rest and kept and kept.serves(canvas, unit, size):
                canvas.place(kept.picture, camera.pixel(unit.position), "center")
            else:
                pose = motion.pose(unit)
                if is_aiming and isinstance(unit, Character):
                    pose = _taking_aim(canvas, camera, state, unit, pose, effects)
                kept = _Kept(unit, size, _picture(canvas, camera, unit, pose), canvas.is_rough)
                canvas.place(kept.picture, camera.pixel(pose.position), "center")
            if is_at_rest and canvas.is_hurried:
                self._at_rest[unit.id] = kept
        for vehicle, pose in vehicles:
            _draw_smoke(canvas, camera, vehicle, pose, effects.now)


class _Kept(NamedTuple):
    """The picture of a piece at rest."""

    unit: Unit
    size: float
    picture: Surface
    is_rough: bool

    def serves(self, canvas: Canvas, unit: Unit, size: float) -> bool:
        return self.unit is unit and self.size == size and not (self.is_rough and canvas.affords(0))


def prepare_pieces(canvas: Canvas, camera: Camera, state: State) -> None:
    """Makes a picture of every piece, in view or not, so that none holds up a later frame."""
    for unit in state.units:
        _picture(canvas, camera, unit, Pose(Vector2(), unit.heading * DEGREES_PER_HEADING))


def _nearest_heading(pose: Pose) -> int:
    return round(pose.degrees / DEGREES_PER_HEADING) % HEADINGS


def _picture(canvas: Canvas, camera: Camera, unit: Unit, pose: Pose) -> Surface:
    sprites, scale = sprites_of(canvas, unit), figure_scale(camera, unit)
    paint = paint_of(canvas, unit)
    if pose.roll:
        flat, across = figure_for(canvas, sprites, paint, scale, 0), math.cos(math.radians(pose.roll))
        picture = pygame.transform.smoothscale_by(flat, (1, max(0.45, abs(across))))
        if across < 0:
            picture.fill(_UNDERSIDE, special_flags=pygame.BLEND_RGB_MULT)
        return pygame.transform.rotozoom(picture, -pose.degrees, 1 + 0.3 * pose.height)
    heading, shadow = _nearest_heading(pose), 0 if sprites == ("fallen",) else _SHADOWS[unit.kind]
    picture = figure_for(canvas, sprites, paint, scale, heading, shadow)
    between = math.remainder(pose.degrees, DEGREES_PER_HEADING) if isinstance(unit, Vehicle) else 0
    if abs(between) > 0.5 or pose.height:
        picture = pygame.transform.rotozoom(picture, -between, 1 + 0.4 * pose.height)
    if pose.flash:
        picture = picture.copy()
        picture.fill([round(230 * pose.flash)] * 3, special_flags=pygame.BLEND_RGB_ADD)
    return picture


def _travel_way(vehicle: Vehicle, pose: Pose) -> Vector2:
    if vehicle.sliding is not None:
        return Vector2(1, 0).rotate(vehicle.sliding * DEGREES_PER_HEADING)
    degrees = vehicle.heading * DEGREES_PER_HEADING if pose.is_sliding else pose.degrees
    return Vector2(-1 if vehicle.reversing else 1, 0).rotate(degrees)


def _draw_speed(canvas: Canvas, camera: Camera, vehicle: Vehicle, pose: Pose, now: float) -> None:
    """Dust and streaks behind it, and a course line ahead with a chevron for each move of a turn."""
    factor, way = min(_MOST_FACTOR, vehicle_factor(vehicle.mph)), _travel_way(vehicle, pose)
    centre, across, cm = camera.pixel(pose.position), way.rotate(90), camera.scale
    half_length, half_width = (
        camera.pixels(mm * MM / 2) for mm in (vehicle.chassis.length_mm, vehicle.chassis.width_mm)
    )
    tail, nose, trail = centre - way * half_length * 0.8, centre + way * half_length, cm * (1 + 2.3 * factor)
    puffs = min(5, factor + 1) if cm >= _DETAIL_FROM else 0
    for number in range(puffs):
        part = (number + now * factor / 700 % 1) / puffs
        at = tail - way * trail * part + across * half_width * 0.35 * math.sin(9 * part)
        draw_puff(canvas, at, half_width * (0.8 + 0.7 * part), p.DUST, (46 + 9 * factor) * (1 - part))
    for side, length in _STREAKS[vehicle.kind] if factor > 1 and cm >= _DETAIL_FROM else ():
        start, flicker = tail + across * half_width * side, 1 + 0.14 * math.sin(now / 45 + 7 * side)
        canvas.streak(start, start - way * trail * length * flicker, 2 + cm / 9, theme.TEXT, 60 + 14 * factor)
    colour = theme.GOLD if vehicle.out_of_control else canvas.styles.colour(vehicle.side)
    wing = max(3, min(half_width * 0.6, 0.7 * cm))
    canvas.streak(nose, nose + way * cm * (2.5 + 1.3 * factor), 2 * wing, colour, 46)
    for number in range(factor if cm >= _DETAIL_FROM else 0):
        tip = nose + way * cm * (1.3 + 1.1 * number)
        back = tip - way * wing * 0.8
        canvas.lines([back + across * wing, tip, back - across * wing], colour, 2 if cm > 9 else 1)


def _draw_smoke(canvas: Canvas, camera: Camera, vehicle: Vehicle, pose: Pose, now: float) -> None:
    """Pale smoke from a damaged vehicle; black smoke and fire from one that is nearly spent."""
    left = vehicle.hits / vehicle.chassis.hits
    burns = vehicle.wrecked or left <= _BURNS_UNDER
    if not (burns or left <= _SMOKES_UNDER or "dead_engine" in faults(vehicle)):
        return
    size = camera.pixels(vehicle.chassis.width_mm * MM) * 0.24 + camera.pixels(0.35 * CM)
    size *= 1.35 if vehicle.wrecked else 1
    engine = Vector2(0 if vehicle.wrecked else vehicle.chassis.length_mm * MM * 0.27, 0).rotate(pose.degrees)
    source = camera.pixel(pose.position + engine)
    drift = Vector2(0.75, -0.66) * 4.5
    if vehicle.mph and not vehicle.wrecked:
        drift = drift * 0.35 - _travel_way(vehicle, pose) * 7
    for number in range(4):
        part = (number + now / 420 % 1) / 4
        alpha = 200 * (1 - part) * min(1, 0.3 + 6 * part)
        draw_puff(
            canvas, source + drift * size * part, size * (0.8 + part), _OILY if burns else p.STEAM, alpha
        )
    if burns:
        flicker = 1 + 0.15 * math.sin(now / 50)
        draw_puff(canvas, source + drift * size * 0.08, size * 1.15 * flicker, p.FLAME, 235)
        draw_puff(canvas, source, size * 0.65 / flicker, p.FIRE, 250)
        draw_puff(canvas, source, size * 0.3 * flicker, p.WHITE_HOT, 250)


def _taking_aim(
    canvas: Canvas, camera: Camera, state: State, one: Character, pose: Pose, effects: Effects
) -> Pose:
    """Draws a beam toward its target, longer for each step of aim. Returns the pose, turned that way."""
    assert one.aim_target
    way = Vector2(state.unit_of(state.piece(one.aim_target)).position) - pose.position
    if not way or effects.motion.is_moving(one.id):
        return pose
    start, reach = camera.pixel(pose.position), min(way.length(), (3 + 2 * one.aim) * CM)
    end = camera.pixel(pose.position + way.normalize() * reach)
    canvas.streak(start, end, 4, theme.BAD, 230)
    return Pose(pose.position, way.as_polar()[1], flash=pose.flash)
