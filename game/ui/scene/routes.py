"""Routes, courses and standing orders, drawn on the table."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from pygame import Rect, Vector2

from game.board.geometry import CM, Point
from game.board.shapes import circle
from game.engine.queries import State
from game.plotting.courses import Ghost, course_of
from game.plotting.forecast import Leg
from game.rules.chart import PHASES
from game.rules.units import Unit, Vehicle
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene import overlays
from game.ui.scene.camera import Camera
from game.ui.scene.miniatures import outline, people_of
from game.ui.tips import percent
from game.ui.tips.driving import drive_colour
from game.ui.tips.orders import leg_words

_JUST_OUT_OF_VIEW = 8 * CM
_FAINT = 95  # the alpha of a ghost on the way


def draw_route(canvas: Canvas, camera: Camera, legs: Sequence[Leg]) -> None:
    """A ghost for each move."""
    for leg in legs:
        way, colour = leg.plan.travel, drive_colour(leg.plan)
        canvas.lines([camera.pixel(position) for position, _ in way.swept.poses], colour, 2)
        if leg is legs[-1] or not leg.plan.is_clear:
            overlays.draw_plan(canvas, camera, leg.state, leg.plan)
        else:
            overlays.draw_ghost(canvas, camera, way.vehicle, way.swept.poses[-1], _FAINT)


def label_route(canvas: Canvas, camera: Camera, legs: Sequence[Leg]) -> None:
    """Each move's phase, what is done in it and what it risks."""
    for leg in legs:
        way, risk, colour = leg.plan.travel, leg.plan.risk, drive_colour(leg.plan)
        at = camera.pixel(way.swept.poses[-1][0])
        _phase(canvas, at, leg.moment.phase, colour)
        words = [leg_words(leg)] if leg_words(leg) else []
        if way.crash:
            words.append("collision")
        if risk.lost:
            words.append(f"{percent(risk.lost)} loses control")
        if risk.panic:
            words.append(f"{percent(risk.panic)} panics")
        for row, text in enumerate(words):
            canvas.badge(text, at + Vector2(0, 24 + 16 * row), colour, 12)


def draw_courses(
    canvas: Canvas, camera: Camera, state: State, courses: Mapping[str, Sequence[Ghost]]
) -> None:
    """Where the other vehicles would be after each of their moves."""
    for key, ghosts in courses.items():
        vehicle = state.vehicles[key]
        colour = theme.mix(canvas.styles.colour(vehicle.side), theme.TEXT, 0.2)
        stops = [camera.pixel(each) for each in (vehicle.position, *(ghost.pose[0] for ghost in ghosts))]
        for start, end in pairwise(stops):
            canvas.dashes(start, end, colour)
        for ghost, at in zip(ghosts, stops[1:], strict=True):
            if camera.view.collidepoint(at):
                outline(
                    canvas, camera, vehicle.base_at(*ghost.pose), theme.mix(colour, theme.PANEL, 0.3), width=1
                )
                _phase(canvas, at, ghost.moment.phase, colour, 8)


def draw_orders(canvas: Canvas, camera: Camera, state: State, side: str) -> None:
    """Where a side's units are bound, and whom they engage. It reads only what all may know."""
    colour, near = theme.mix(canvas.styles.colour(side), theme.TEXT, 0.3), camera.seen(_JUST_OUT_OF_VIEW)
    for unit in state.units:
        if unit.side != side or not (near.collidepoint(unit.position) and state.in_action(unit)):
            continue
        here, order = camera.pixel(unit.position), state.orders.get(unit.id)
        if isinstance(unit, Vehicle) and order and order.given.moves:
            ghosts = [each for each in course_of(state, unit, state.clock + 2 * PHASES) if each.is_plotted]
            stops = [camera.pixel(each.pose[0]) for each in ghosts]
            canvas.lines([here, *stops], colour, 2)
            for stop in stops:
                canvas.disc(stop, 3, colour)
        elif order and order.given.to:
            draw_goal(canvas, camera, [unit], order.given.to, colour)
        for target in _targets_of(state, unit):
            there = camera.pixel(target.position)
            if there != here:
                canvas.dashes(here, there, theme.mix(theme.BAD, theme.PANEL, 0.25))


def draw_goal(canvas: Canvas, camera: Camera, units: Sequence[Unit], goal: Point, colour: Colour) -> None:
    for unit in units:
        canvas.dashes(camera.pixel(unit.position), camera.pixel(goal), colour)
    outline(canvas, camera, circle(goal, CM // 2), colour)


def _targets_of(state: State, unit: Unit) -> list[Unit]:
    orders = (held.get(one.id) for one in people_of(state, unit) for held in (state.engaging, state.orders))
    keys = dict.fromkeys(order.given.target for order in orders if order and order.given.target)
    return [state.unit_of(state.piece(key)) for key in keys if state.is_standing(state.piece(key))]


def _phase(canvas: Canvas, at: Vector2, phase: int, colour: Colour, radius: int = 10) -> None:
    if not canvas.area.inflate(-2 * radius, -2 * radius).collidepoint(at):
        return
    canvas.disc(at, radius + 1, theme.VOID)
    canvas.disc(at, radius, colour)
    canvas.text(str(phase), at, radius + 4, theme.VOID, bold=True, anchor="center")
    canvas.taken.append(Rect(0, 0, 2 * radius, 2 * radius).move_to(center=at))
