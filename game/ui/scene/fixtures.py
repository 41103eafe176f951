"""Doors, loose weapons, zones of fire and smoke, as they are drawn and pointed at."""

from functools import cache, lru_cache
from random import Random

import pygame
from pygame import Vector2

from game.board.geometry import MM, Point, distance, offset
from game.board.shapes import Shape, boxes_meet, circle, contains, gap
from game.engine.queries import State
from game.rules.actions import is_broken
from game.rules.fixtures import Door, Loose, Patch, Zone
from game.rules.units import Gun
from game.text import counted
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.scenery import target_at
from game.ui.scene.sprites import figure_for, stretched
from game.ui.tips.scenery import target_tip

_LARGEST_PATCH = 4096  # pixels
_PATCHES = {
    "oil": "A hazard above {safe.oil} mph, or {safe.oil_straight} going straight and steady. Handling -1.",
    "spikes": "Above {safe.spikes} mph, a 6 on a d6 is a critical on the wheels.",
    "mines": "{figures.mine} to a vehicle's floor, and a hazard above {safe.mines} mph. Safe on foot.",
    "sand": "A hazard above {safe.sand} mph.",
    "debris": "A hazard above {safe.debris} mph.",
    "wire": "A rider needs {figures.wire_needs} on Driving to duck it, or is thrown. A car snaps it.",
}
_POINTING_SLACK = 4 * MM
_WOOD, _TIMBER, _STEEL = (176, 124, 66), (120, 78, 44), (134, 150, 168)


def door_at(state: State, point: Point) -> Door | None:
    dot = circle(point, 0)
    return next((door for door in state.doors.values() if gap(door.shape, dot) <= _POINTING_SLACK), None)


def ladder_at(state: State, point: Point) -> int | None:
    return next(
        (number for number, each in enumerate(state.board.ladders) if contains(each.shape, point)), None
    )


def weapon_at(state: State, point: Point) -> Loose | None:
    near = (each for each in state.loose.values() if distance(spot_of(state, each), point) <= 5 * MM)
    return next(near, None)


def spot_of(state: State, loose: Loose) -> Point:
    """Where a loose weapon is drawn: beside anyone who is on it, so that it can be seen."""
    if any(one.position == loose.position for one in state.characters.values() if one.status != "gone"):
        return offset(loose.position, 3 if isinstance(loose.weapon, Gun) else 15, 13 * MM)
    return loose.position


def tip_at(state: State, point: Point) -> Tip | None:
    if loose := weapon_at(state, point):
        gun = loose.weapon
        if not isinstance(gun, Gun):
            return Tip(gun.name, [("Class", gun.grade)], "Picking it up takes an action.")
        rows = [("Damage", gun.weapon.damage), ("Rounds", f"{gun.rounds}/{gun.weapon.magazine}")]
        broken = " It is broken: a Techie could rig it." if is_broken(gun, state.clock) else ""
        return Tip(gun.name, rows, f"Picking it up takes an action.{broken}")
    if door := door_at(state, point):
        material = state.material(door.obstacle)
        rows = [(f"Cover, {material.name}", str(material.points)), ("Damage taken", str(door.damage))]
        rows += [("Lock's difficulty", str(door.lock))] if door.locked else []
        return Tip(f"{door.name}: {_door_condition(door)}", rows)
    if (ladder := ladder_at(state, point)) is not None:
        stairs, figures = state.board.ladders[ladder].stairs, state.figures
        takes = f"{figures.stairs_cm if stairs else figures.ladder_cm} cm"
        return Tip(
            "Stairs" if stairs else "Ladder", [("Takes, of a move", takes)], "Click it when you may move."
        )
    if target := target_at(state, point):
        return target_tip(state, target)
    for patch in (each for each in state.patches if each.kind in _PATCHES and contains(each.shape, point)):
        return Tip(
            patch.kind.capitalize(),
            note=_PATCHES[patch.kind].format(figures=state.figures, safe=state.figures.safe_mph),
        )
    return None


def wash(canvas: Canvas, camera: Camera, shape: Shape, colour: Colour, alpha: int) -> None:
    canvas.wash(map(camera.pixel, shape.points), camera.pixels(shape.radius), colour, alpha)


def draw_on_the_ground(canvas: Canvas, camera: Camera, state: State) -> None:
    seen = camera.seen()
    for patch in state.patches:
        if boxes_meet(patch.shape.bounds, (*seen.topleft, *seen.bottomright)):
            _draw_patch(canvas, camera, patch)
    for zone in state.zones:
        _draw_zone(canvas, camera, state, zone)
    for door in state.doors.values():
        _draw_door(canvas, camera, state, door)
    for loose in state.loose.values():
        x, y = camera.pixel(spot_of(state, loose))
        sprite = "dropped_gun" if isinstance(loose.weapon, Gun) else "dropped_blade"
        canvas.place(figure_for(canvas, (sprite,), theme.QUIET, camera.scale * 1.2, 2), (x, y), "center")


def draw_over_the_figures(canvas: Canvas, camera: Camera, state: State) -> None:
    for cloud in state.clouds:
        x, y = camera.pixel(cloud.shape.centre)
        canvas.place(
            _smoke(min(_LARGEST_PATCH // 2, canvas.pixels(camera.pixels(cloud.shape.radius)))),
            (x, y),
            "center",
        )


def _draw_patch(canvas: Canvas, camera: Camera, patch: Patch) -> None:
    points, (x, y) = [*map(camera.pixel, patch.shape.points)], camera.pixel(patch.shape.centre)
    across = Vector2(2 * camera.pixels(patch.shape.radius), 0)
    sides = [points[1] - points[0], points[2] - points[1]] if points[2:] else [across, across]
    length, width = sorted(sides, key=Vector2.length, reverse=True)
    size = tuple(min(_LARGEST_PATCH, max(3, canvas.pixels(side.length()))) for side in (length, width))
    canvas.place(stretched(patch.kind, size, round(length.as_polar()[1])), (x, y), "center")


def _draw_zone(canvas: Canvas, camera: Camera, state: State, zone: Zone) -> None:
    shooter = state.unit_of(state.characters[zone.shooter])
    colour, points = (
        canvas.styles.colour(shooter.side),
        [*map(camera.pixel, zone.shape.points)],
    )
    wash(canvas, camera, zone.shape, theme.BAD, 56)
    for part in range(1, 8):
        ends = points[0].lerp(points[1], part / 8), points[3].lerp(points[2], part / 8)
        canvas.line(*ends, theme.mix(theme.BAD, theme.PANEL, 0.35))
    canvas.lines(points, colour, closed=True)
    canvas.line(camera.pixel(shooter.position), points[2].lerp(points[3], 0.5), colour)
    left = zone.through - state.clock
    time = (
        counted(left // state.figures.round_phases, "round") if state.is_firefight else counted(left, "phase")
    )
    x, y = camera.pixel((zone.shape.centre[0], zone.shape.bounds[1]))
    canvas.badge(f"save {zone.save}, {time} more", (x, y - 8), theme.BAD, 12)


def _door_colour(strength: int) -> Colour:
    if strength < 15:
        return _WOOD
    return _TIMBER if strength < 20 else _STEEL


def _door_condition(door: Door) -> str:
    if door.destroyed:
        return "destroyed"
    if door.open:
        return "open"
    return "locked" if door.locked else "shut"


def _draw_door(canvas: Canvas, camera: Camera, state: State, door: Door) -> None:
    points, strength = [*map(camera.pixel, door.shape.points)], state.material(door.obstacle).points
    colour = _door_colour(strength)
    if len(points) < 4:
        wash(canvas, camera, door.shape, colour, 70 if door.open else 255)
        return
    if door.open:
        wash(canvas, camera, door.shape, colour, 70)
        hinge = min(points, key=lambda point: (point.x, point.y))
        points = [hinge + (point - hinge).rotate(-80) for point in points]
    if not door.destroyed:
        canvas.polygon(points, theme.mix(colour, theme.PANEL, 0.3 if door.open else 0), theme.VOID)
    if door.locked:
        x, y = camera.pixel(door.shape.centre)
        canvas.disc((x, y), 9, theme.VOID)
        canvas.disc((x, y - 2), 4, theme.BAD, 1)
        canvas.box(pygame.Rect(x - 4, y - 1, 9, 7), theme.BAD, radius=1)


@lru_cache(maxsize=8)
def _smoke(radius: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_puffs(), (2 * radius, 2 * radius))


@cache
def _puffs() -> pygame.Surface:
    size, chance = 64, Random(0)
    cloud = pygame.Surface((2 * size, 2 * size), pygame.SRCALPHA)
    cloud.fill((210, 212, 218, 0))
    for _ in range(46):
        puff = pygame.Surface((44, 44), pygame.SRCALPHA)
        pygame.draw.aacircle(puff, (*[chance.randrange(170, 235)] * 3, 50), (22, 22), chance.uniform(12, 21))
        at = Vector2(chance.uniform(0.1, 1) ** 0.5 * (size - 21), 0).rotate(chance.uniform(0, 360))
        cloud.blit(puff, at + Vector2(size - 22))
    return cloud
