"""Marks on the table that show what may be done, and what the pointer would do."""

import pygame
from pygame import Vector2

from game.board.geometry import CM, HEADINGS, Point, from_metres, offset
from game.board.shapes import circle
from game.board.sight import Sight
from game.engine.actions.abilities import AbilityPlan
from game.engine.actions.blasts import caught, warhead
from game.engine.actions.doors import BreachPlan
from game.engine.actions.driving import DrivePlan
from game.engine.actions.grenades import ThrowPlan
from game.engine.actions.riding import LayPlan
from game.engine.actions.shooting import AimPlan, ShotPlan
from game.engine.actions.shots import LinedUp
from game.engine.actions.suppression import SuppressPlan
from game.engine.actions.walking import ChargePlan, WalkPlan, allowance
from game.engine.referee import Attempt, Plan
from game.engine.state import State
from game.rules.catalogue import Grenade
from game.rules.chart import MOVE
from game.rules.driving import Pose
from game.rules.firing import band_limits
from game.rules.pieces import Character, Unit, Vehicle
from game.rules.vehicles import arcs
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas, fill_shape
from game.ui.figures import Colour, figure
from game.ui.fixtures import wash
from game.ui.miniatures import colour_of, outline, sprites_of
from game.ui.tips import odds_colour, percent
from game.ui.tips.driving import drive_colour

_GHOST_ALPHA = 170


def draw_reach(canvas: Canvas, camera: Camera, state: State, walker: Character) -> None:
    """As the crow flies, less what cannot be stood on. The path under the pointer is the exact one."""
    reach, colour = circle(walker.position, allowance(state, walker)), colour_of(state, walker)
    radius = round(camera.pixels(reach.radius))
    disc = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    corner = camera.pixel(walker.position) - (radius, radius)
    pygame.draw.circle(disc, (*colour, 44), (radius, radius), radius)
    pygame.draw.circle(disc, colour, (radius, radius), radius, 2)
    on_roof, footing = state.on_roof(walker), pygame.Surface(disc.size, pygame.SRCALPHA)
    footing.fill((0, 0, 0, 0) if on_roof else (255, 255, 255, 255))
    for obstacle in sorted(state.board.obstacles_in(reach.bounds), key=lambda each: each.on_roof):
        if obstacle.on_roof == on_roof or obstacle.roof:
            points = [camera.pixel(point) - corner for point in obstacle.shape.points]
            shade = 255 if on_roof and obstacle.roof else 0
            fill_shape(footing, points, camera.pixels(obstacle.shape.radius), (shade,) * 4)
    disc.blit(footing, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    canvas.place(disc, (corner.x, corner.y))


def draw_fan(canvas: Canvas, camera: Camera, fan: list[tuple[Vector2, DrivePlan]]) -> None:
    """A spoke for each way to steer, with its chance of losing control."""
    for handle, plan in fan:
        start, end, colour = (
            camera.pixel(plan.travel.vehicle.position),
            camera.pixel(handle),
            drive_colour(plan),
        )
        pygame.draw.aaline(canvas.surface, theme.mix(colour, theme.PANEL, 0.45), start, end)
        pygame.draw.aacircle(canvas.surface, theme.VOID, end, 7)
        pygame.draw.aacircle(canvas.surface, colour, end, 5)
        if 0 < plan.risk.lost < 1:
            x, y = end.move_towards(start, -25)
            canvas.badge(percent(plan.risk.lost), (x, y), colour, 11)


def draw_arc(canvas: Canvas, camera: Camera, state: State, shooter: Character) -> None:
    vehicle, gun = state.unit_of(shooter), state.gun_of(shooter)
    if gun is None or not isinstance(vehicle, Vehicle):
        return
    length = max(2 * MOVE, band_limits(gun.weapon, state.figures)["close"])
    for heading in (edge for wedge in arcs(vehicle, shooter.mount, state.figures) for edge in wedge):
        end = camera.pixel(offset(vehicle.position, heading, length))
        pygame.draw.aaline(canvas.surface, colour_of(state, vehicle), camera.pixel(vehicle.position), end)


def draw_chances(canvas: Canvas, camera: Camera, shots: list[LinedUp]) -> None:
    """Over each target; for one that is out of the window, at the edge where the shot would leave it."""
    inside = camera.view.inflate(-16, -16)
    taken: list[Vector2] = []
    for shot in shots:
        text, colour = percent(shot.chance), odds_colour(shot.chance)
        if shot.sight.walls:
            text, colour = f"{text} blind", theme.QUIET
        target = camera.pixel(shot.carrier.position)
        if camera.view.collidepoint(target):
            x, y = camera.pixel((shot.carrier.position[0], shot.carrier.base.bounds[1]))
            canvas.badge(text, (x, y - 15), colour, 15, inside)
        elif line := inside.clipline(camera.pixel(shot.sight.start), target):
            edge = Vector2(line[1])
            while any(abs(edge.y - other.y) < 22 and abs(edge.x - other.x) < 110 for other in taken):
                edge.y += 22 if line[1][1] < inside.centery else -22
            taken.append(edge)
            canvas.badge(f"{shot.target.name} {text}", (edge.x, edge.y), colour, 13, inside)


def draw_plan(canvas: Canvas, camera: Camera, state: State, plan: Plan) -> None:
    match plan:
        case ShotPlan() | AimPlan():
            for shot in plan.shots if isinstance(plan, ShotPlan) else [plan.shot]:
                _shot(canvas, camera, shot)
        case ThrowPlan():
            _line(canvas, camera, plan.sight, odds_colour(plan.chance))
            _blast(canvas, camera, state, plan.grenade, plan.at)
        case SuppressPlan():
            left, _, right, _ = plan.laid.zone.bounds
            canvas.tip_gap = max(canvas.tip_gap, round(camera.pixels(right - left) / 2) + 6)
            wash(canvas, camera, plan.laid.zone, theme.BAD, 60)
            outline(canvas, camera, plan.laid.zone, theme.BAD)
        case BreachPlan():
            _line(canvas, camera, plan.sight, theme.GOLD)
            outline(canvas, camera, plan.door.shape, theme.GOLD, grow=4)
        case Attempt():
            key = plan.command.target if isinstance(plan, AbilityPlan) else plan.opponent and plan.opponent[0]
            if key and key in state.characters:
                outline(canvas, camera, state.unit_of(state.characters[key]).base, theme.GOLD, grow=4)
            elif key and key in state.doors:
                outline(canvas, camera, state.doors[key].shape, theme.GOLD, grow=4)
            elif isinstance(plan, AbilityPlan) and plan.command.at:
                outline(canvas, camera, circle(plan.command.at, CM), theme.GOLD)
        case WalkPlan() | ChargePlan():
            move = plan.move
            colour = theme.TEXT if isinstance(plan, WalkPlan) else theme.GOLD
            pygame.draw.lines(canvas.surface, colour, False, [camera.pixel(point) for point in move.path], 2)
            _ghost(canvas, camera, state, state.piece(move.unit), (move.path[-1], move.heading))
        case DrivePlan():
            _drive(canvas, camera, state, plan)
        case LayPlan():
            wash(canvas, camera, plan.laid.shape, theme.GOLD, 90)


def _drive(canvas: Canvas, camera: Camera, state: State, plan: DrivePlan) -> None:
    way, colour = plan.travel, drive_colour(plan)
    for ground in way.swept.ground:
        wash(canvas, camera, ground, colour, 26)
    end = way.swept.poses[-1]
    _ghost(
        canvas,
        camera,
        state,
        way.vehicle,
        (end[0], (end[1] + HEADINGS // 2 * bool(plan.bootlegger)) % HEADINGS),
    )
    outline(canvas, camera, way.vehicle.base_at(*end), colour)
    met = [*(each.pedestrian.base for each in way.in_the_path), *(patch.shape for patch in way.patches)]
    met += [state.unit_of(plan.strike.defender).base] if plan.strike else []
    for shape in met:
        outline(canvas, camera, shape, theme.GOLD, grow=4)
    if way.crash and way.crash.other:
        outline(canvas, camera, way.crash.other.base, theme.BAD, grow=4)
    elif way.swept.contact and way.swept.contact.obstacle:
        outline(canvas, camera, way.swept.contact.obstacle.shape, theme.BAD)


def _shot(canvas: Canvas, camera: Camera, shot: LinedUp) -> None:
    colour = odds_colour(shot.chance)
    if shot.cone:
        wash(canvas, camera, shot.cone, theme.GOLD, 70)
    if shot.weapon.blast_m:
        _blast(canvas, camera, shot.state, warhead(shot.weapon), shot.carrier.position)
    _line(canvas, camera, shot.sight, colour)
    outline(canvas, camera, shot.carrier.base, colour, grow=4)
    for other, _ in shot.in_the_pattern():
        outline(canvas, camera, other.base, theme.BAD, grow=4)


def _line(canvas: Canvas, camera: Camera, sight: Sight, colour: Colour) -> None:
    pygame.draw.aaline(canvas.surface, colour, camera.pixel(sight.start), camera.pixel(sight.end), 2)
    for cover in filter(None, (*sight.low_cover, *sight.walls, sight.corner)):
        outline(canvas, camera, cover.shape, theme.BAD)


def _blast(canvas: Canvas, camera: Camera, state: State, grenade: Grenade, at: Point) -> None:
    area = circle(at, from_metres(grenade.radius_m))
    canvas.tip_gap = max(canvas.tip_gap, round(camera.pixels(area.radius)) + 6)
    wash(canvas, camera, area, theme.GOLD, 50)
    outline(canvas, camera, area, theme.GOLD)
    for unit, _ in caught(state, grenade, at):
        outline(canvas, camera, unit.base, theme.BAD, grow=4)


def _ghost(canvas: Canvas, camera: Camera, state: State, unit: Unit, pose: Pose) -> None:
    picture = figure(sprites_of(state, unit), colour_of(state, unit), camera.scale, pose[1]).copy()
    picture.set_alpha(_GHOST_ALPHA)
    x, y = camera.pixel(pose[0])
    canvas.place(picture, (x, y), "center")
