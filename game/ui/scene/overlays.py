"""Marks on the table that show what may be done, and what the pointer would do."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise
from math import radians

from pygame import Rect, Vector2

from game.board.geometry import (
    CM,
    DEGREES_PER_HEADING,
    HEADINGS,
    Point,
    centimetres,
    distance,
    from_metres,
    offset,
    toward,
)
from game.board.shapes import circle, gap
from game.board.sight import Sight
from game.engine.queries import (
    AbilityPlan,
    AimPlan,
    BreachPlan,
    ChargePlan,
    DefencePlan,
    DemolitionPlan,
    DrivePlan,
    LayPlan,
    OrderPlan,
    Plan,
    ShotPlan,
    ShotSolution,
    State,
    SuppressPlan,
    TestPlan,
    ThrowPlan,
    WalkPlan,
    caught,
    warhead,
)
from game.rules.catalogue import Grenade
from game.rules.chart import MOVE
from game.rules.driving import Pose
from game.rules.firing import NEEDED, band_limits, range_on_table
from game.rules.units import Character, Unit, Vehicle
from game.rules.vehicles import arcs
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.fixtures import wash
from game.ui.scene.miniatures import outline, sprites_of, unit_at
from game.ui.scene.sprites import figure_for
from game.ui.tips import odds_colour, percent
from game.ui.tips.driving import drive_colour, havoc_of_a_drive
from game.ui.tips.scenery import Havoc, harm_by_a_blast, havoc_of, havoc_of_a_hit, havoc_of_demolition

_GHOST_ALPHA = 170
_MOST_BEYOND = 4
_LONGEST_DASH, _MOST_DASHES = 60, 40  # of a range band: pixels with its gap, and how many in a heading


def draw_fan(
    canvas: Canvas, camera: Camera, fan: Iterable[tuple[Vector2, DrivePlan]], with_odds: bool = True
) -> None:
    """A spoke for each way to steer. Those that risk control are small, with their chance of losing it."""
    for handle, plan in fan:
        start, end, colour = (
            camera.pixel(plan.travel.vehicle.position),
            camera.pixel(handle),
            drive_colour(plan),
        )
        lost = plan.risk.lost
        if not lost:
            canvas.line(start.lerp(end, 0.45), end, theme.mix(colour, theme.PANEL, 0.3))
        canvas.disc(end, 6 if lost else 8, theme.VOID)
        canvas.disc(end, 4 if lost else 6, colour)
        if with_odds and 0 < lost < 1 and camera.scale > 9:
            canvas.badge(percent(lost), end.move_towards(start, -23), colour, 11)


def draw_ranges(canvas: Canvas, camera: Camera, state: State, shooter: Character) -> None:
    """Draws where each range band ends, within the gun's arc, and the roll that it needs."""
    unit, gun = state.unit_of(shooter), state.gun_of(shooter)
    if gun is None:
        return
    colour, centre = theme.mix(canvas.styles.colour(unit.side), theme.TEXT, 0.35), camera.pixel(unit.position)
    wedges = arcs(unit, shooter.mount, state.figures) if isinstance(unit, Vehicle) else []
    limits, inside = band_limits(gun.weapon, state.figures), camera.view.inflate(-90, -30)
    for heading in (edge for wedge in wedges for edge in wedge):
        canvas.line(centre, camera.pixel(offset(unit.position, heading, limits["extreme"])), colour)
    corners = [camera.pixel(point) for point in unit.base.points]
    furthest = centre.distance_to(camera.view.center) + Vector2(camera.view.size).length()
    for band, limit in list(limits.items())[1:]:
        radius = camera.pixels(limit + unit.base.radius)
        if radius > furthest:
            break
        steps = min(_MOST_DASHES, max(5, round(radius * radians(DEGREES_PER_HEADING) / _LONGEST_DASH)))
        for first, last in wedges or [(unit.heading, unit.heading + HEADINGS)]:
            angles = (step * DEGREES_PER_HEADING / steps for step in range(first * steps, last * steps + 1))
            ways = [Vector2(radius, 0).rotate(angle) for angle in angles]
            ring = [max(corners, key=way.dot) + way for way in ways]  # ranges run from the base's edge
            for start, end in pairwise(ring):
                canvas.line(start, start.lerp(end, 0.6), colour)
            spots = (each for each in ring[len(ring) // 6 :] + ring if inside.collidepoint(each))
            if spot := next(spots, None):
                canvas.badge(f"{band}: {NEEDED[band]}", spot, colour, 11)


def draw_chances(
    canvas: Canvas,
    camera: Camera,
    shots: Iterable[tuple[ShotSolution, Fraction]],
    whose: Callable[[ShotSolution], str],
) -> None:
    """Draws the chance over each target, or at the view's edge for the best few beyond it.

    `whose` gives the words before a chance, which say whose it is.
    """
    inside, beyond = camera.view.inflate(-16, -16), 0
    for shot, chance in shots:
        text, colour = f"{whose(shot)} {percent(chance)}", odds_colour(chance)
        if shot.sight.walls:
            text, colour = f"{text} blind", theme.QUIET
        target = camera.pixel(shot.carrier.position)
        if camera.view.collidepoint(target):
            x, y = camera.pixel((shot.carrier.position[0], shot.carrier.base.bounds[1]))
            if Rect(x - 40, y - 24, 80, 18).collidelist(canvas.taken) < 0:
                canvas.badge(text, (x, y - 15), colour, 13, inside)
        elif (
            chance
            and beyond < _MOST_BEYOND
            and (line := inside.clipline(camera.pixel(shot.sight.start), target))
        ):
            edge, beyond = Rect(0, 0, 170, 20).move_to(center=line[1]).clamp(inside), beyond + 1
            for _ in range(_MOST_BEYOND):
                if edge.collidelist(canvas.taken) >= 0:
                    edge.y += 22 if line[1][1] < inside.centery else -22
            canvas.badge(f"{shot.target.name}: {text}", edge.center, colour, 13, inside)


def draw_defence(canvas: Canvas, camera: Camera, state: State, plan: DefencePlan) -> None:
    """Draws the defender's own chance, over the pair."""
    pair = [state.unit_of(each) for each in (plan.attacker, plan.defender)]
    x, y = camera.pixel((pair[1].position[0], min(each.base.bounds[1] for each in pair)))
    text = f"{plan.defender.name} wins {percent(1 - plan.chance)}"
    canvas.badge(text, (x, y - 18), odds_colour(1 - plan.chance), 14, camera.view)


def draw_threats(canvas: Canvas, camera: Camera, threats: Iterable[tuple[ShotSolution, Fraction]]) -> None:
    for shot, _ in threats:
        canvas.dashes(camera.pixel(shot.sight.end), camera.pixel(shot.sight.start), theme.BAD, 2)
        outline(canvas, camera, shot.state.unit_of(shot.shooter).base, theme.BAD, grow=5)


def draw_tape(canvas: Canvas, camera: Camera, state: State, ends: tuple[Point, Point]) -> None:
    """Draws the tape measure. Between two figures it reads from base to base, as ranges do."""
    start, end = map(camera.pixel, ends)
    canvas.line(start, end, theme.VOID, 7)
    canvas.line(start, end, theme.GOLD, 5)
    length = distance(*ends)
    for mark in range(0, min(length, 400 * CM), 2 * CM):
        at, across = camera.pixel(toward(*ends, mark)), (end - start).normalize().rotate(90)
        reach, width = (7, 2) if mark % MOVE == 0 else (2, 1)
        canvas.line(at - across * 2, at + across * reach, theme.VOID, width)
    near, far = (unit_at(state, each, camera) for each in ends)
    between = near and far and near is not far
    length = gap(near.base, far.base) if between and near and far else length
    rows = [
        ("Moves", f"{length / MOVE:.1f}"),
        ("As a listed range", f"{length * 1000 / range_on_table(1000, state.figures):.0f} m"),
    ]
    note = "Click to measure from there; Esc puts the tape away."
    canvas.tip = Tip(centimetres(length) + (", base to base" if between else ""), rows, note, theme.GOLD)


def draw_plan(canvas: Canvas, camera: Camera, state: State, plan: Plan) -> None:
    match plan:
        case OrderPlan():
            for start, end in pairwise(map(camera.pixel, plan.route)):
                canvas.dashes(start, end, theme.TEXT, 2)
            if plan.route:
                outline(canvas, camera, circle(plan.route[-1], CM * 8 // 10), theme.TEXT)
            if plan.first:
                draw_plan(canvas, camera, state, plan.first)
        case ShotPlan() | AimPlan():
            for shot in plan.shots if isinstance(plan, ShotPlan) else [plan.shot]:
                _shot(canvas, camera, shot)
        case ThrowPlan():
            _line(canvas, camera, plan.sight, odds_colour(plan.chance))
            _blast(canvas, camera, state, plan.grenade, plan.at)
            _havoc(canvas, camera, havoc_of(state, harm_by_a_blast(state, plan.grenade, plan.at)))
        case DemolitionPlan():
            _line(canvas, camera, plan.sight, odds_colour(plan.chance))
            _havoc(canvas, camera, havoc_of_demolition(state, plan))
            if plan.weapon.blast_m:
                _blast(canvas, camera, state, warhead(plan.weapon), plan.at)
        case SuppressPlan():
            left, _, right, _ = plan.laid.zone.bounds
            canvas.tip_gap = max(canvas.tip_gap, round(camera.pixels(right - left) / 2) + 6)
            wash(canvas, camera, plan.laid.zone, theme.BAD, 60)
            outline(canvas, camera, plan.laid.zone, theme.BAD)
        case BreachPlan():
            _line(canvas, camera, plan.sight, theme.GOLD)
            outline(canvas, camera, plan.door.shape, theme.GOLD, grow=4)
        case TestPlan():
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
            canvas.lines([camera.pixel(point) for point in move.path], colour, 2)
            draw_ghost(canvas, camera, state.piece(move.unit), (move.path[-1], move.heading))
        case DrivePlan():
            _drive(canvas, camera, state, plan)
        case LayPlan():
            wash(canvas, camera, plan.laid.shape, theme.GOLD, 90)


def _drive(canvas: Canvas, camera: Camera, state: State, plan: DrivePlan) -> None:
    way, colour = plan.travel, drive_colour(plan)
    for ground in way.swept.ground:
        wash(canvas, camera, ground, colour, 26)
    end = way.swept.poses[-1]
    heading = (end[1] + HEADINGS // 2) % HEADINGS if plan.bootlegger else end[1]
    draw_ghost(canvas, camera, way.vehicle, (end[0], heading))
    outline(canvas, camera, way.vehicle.base_at(*end), colour)
    met = [*(each.pedestrian.base for each in way.in_the_path), *(patch.shape for patch in way.patches)]
    met += [state.unit_of(plan.strike.defender).base] if plan.strike else []
    for shape in met:
        outline(canvas, camera, shape, theme.GOLD, grow=4)
    _havoc(canvas, camera, havoc_of_a_drive(state, plan))
    if way.crash and way.crash.other:
        outline(canvas, camera, way.crash.other.base, theme.BAD, grow=4)
    elif way.swept.contact and way.swept.contact.obstacle:
        outline(canvas, camera, way.swept.contact.obstacle.shape, theme.BAD)


def _shot(canvas: Canvas, camera: Camera, shot: ShotSolution) -> None:
    colour = odds_colour(shot.chance)
    if shot.cone:
        wash(canvas, camera, shot.cone, theme.GOLD, 70)
    if shot.weapon.blast_m:
        _blast(canvas, camera, shot.state, warhead(shot.weapon), shot.carrier.position)
    _line(canvas, camera, shot.sight, colour)
    _havoc(canvas, camera, havoc_of_a_hit(shot))
    outline(canvas, camera, shot.carrier.base, colour, grow=4)
    for other, _ in shot.in_the_pattern():
        outline(canvas, camera, other.base, theme.BAD, grow=4)


def _havoc(canvas: Canvas, camera: Camera, havoc: Havoc) -> None:
    """Marks what would break, and the blasts of what would explode."""
    for obstacle in havoc.broken:
        if obstacle.blast:
            area = circle(obstacle.shape.centre, from_metres(obstacle.blast.radius_m))
            wash(canvas, camera, area, theme.BAD, 40)
            outline(canvas, camera, area, theme.BAD, width=1)
        outline(canvas, camera, obstacle.shape, theme.GOLD, grow=3)
    for unit in havoc.caught:
        outline(canvas, camera, unit.base, theme.BAD, grow=4)


def _line(canvas: Canvas, camera: Camera, sight: Sight, colour: Colour) -> None:
    canvas.line(camera.pixel(sight.start), camera.pixel(sight.end), colour, 2)
    for cover in filter(None, (*sight.low_cover, *sight.walls, sight.corner)):
        outline(canvas, camera, cover.shape, theme.BAD)


def _blast(canvas: Canvas, camera: Camera, state: State, grenade: Grenade, at: Point) -> None:
    area = circle(at, from_metres(grenade.radius_m))
    canvas.tip_gap = max(canvas.tip_gap, round(camera.pixels(area.radius)) + 6)
    wash(canvas, camera, area, theme.GOLD, 50)
    outline(canvas, camera, area, theme.GOLD)
    for unit, _ in caught(state, grenade, at):
        outline(canvas, camera, unit.base, theme.BAD, grow=4)


def draw_ghost(canvas: Canvas, camera: Camera, unit: Unit, pose: Pose, alpha: int = _GHOST_ALPHA) -> None:
    picture = figure_for(
        canvas, sprites_of(canvas, unit), canvas.styles.colour(unit.side), camera.scale, pose[1]
    ).copy()
    picture.set_alpha(alpha)
    x, y = camera.pixel(pose[0])
    canvas.place(picture, (x, y), "center")
