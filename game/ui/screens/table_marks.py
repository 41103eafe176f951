"""What the table shows of a person's decision: what can be done, and what the pointer would do."""

from functools import lru_cache

from pygame import SRCALPHA, Rect, Surface, Vector2

from game.board.geometry import CM, distance
from game.board.shapes import gap
from game.engine import commands as c
from game.engine.queries import AimPlan, DefencePlan, OrderPlan, Plan, ShotPlan, State
from game.plotting.forecast import Leg
from game.rules.units import Unit
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering
from game.ui.kit import theme
from game.ui.kit.brush import Brush
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.panels.icons import icon_picture, look_of
from game.ui.scene import miniatures, overlays, routes
from game.ui.scene.camera import Camera

_TOKEN = 8  # its radius
_TOKENS_FROM = 7  # pixels a centimetre


def draw_under_the_figures(canvas: Canvas, camera: Camera, decision: Decision, with_ranges: bool) -> None:
    if decision.may_walk:
        decision.reach.draw(canvas, camera, canvas.styles.colour(decision.asked.side))
    has_selected = isinstance(decision, Ordering) and bool(decision.selected)
    if decision.may_act and with_ranges and not (decision.mode.at_the_ground or has_selected):
        overlays.draw_ranges(canvas, camera, decision.armed, decision.armed.characters[decision.character.id])
    if isinstance(decision, Ordering):
        routes.draw_orders(canvas, camera, decision.state, decision.asked.side)


def draw_over_the_figures(
    canvas: Canvas, camera: Camera, decision: Decision, command: c.Command | None, plan: Plan | None
) -> None:
    """`command` is what is pointed at, and `plan` is its plan if it has one."""
    state = decision.state
    legs = _draw_ordering(canvas, camera, decision, command) if isinstance(decision, Ordering) else []
    has_a_route = bool(legs)
    if decision.has_a_fan:
        overlays.draw_fan(canvas, camera, decision.fan().values(), with_odds=not has_a_route)
    routes.label_route(canvas, camera, legs)
    _point_to_the_enemy(canvas, camera, state, state.unit_of(decision.character))
    for key in decision.sharing:
        miniatures.outline(canvas, camera, state.piece(key).base, theme.BAD, grow=4)
    forecast = decision.forecast(plan)
    if forecast and not has_a_route:
        overlays.draw_threats(canvas, camera, forecast.worst)
    if plan and not (has_a_route and isinstance(plan, OrderPlan)):
        overlays.draw_plan(canvas, camera, state, plan)
    if forecast:
        overlays.draw_chances(canvas, camera, forecast.shots, lambda _: "you'd hit")
    elif decision.asked.decision == "defend":
        defence = plan or decision.preview(decision.default)
        if isinstance(defence, DefencePlan):
            overlays.draw_defence(canvas, camera, state, defence)
    elif plan is None or isinstance(plan, ShotPlan | AimPlan) or _is_engaging(command):
        shots = [each for each in decision.shots if each[1] or decision.may_act]
        overlays.draw_chances(
            canvas,
            camera,
            shots,
            lambda shot: "aim, then hit" if decision.aims_at(shot.target.id) else "you hit",
        )


def _point_to_the_enemy(canvas: Canvas, camera: Camera, state: State, unit: Unit) -> None:
    """With no enemy in view, an arrow at the table's edge shows the way to the nearest."""
    seen, rivals = camera.seen(), state.rivals_of(unit)
    if not rivals or any(seen.collidepoint(each.position) for each in rivals):
        return
    nearest = min(rivals, key=lambda each: distance(unit.position, each.position))
    middle, there = Vector2(camera.view.center), camera.pixel(nearest.position)
    if not (line := camera.view.inflate(-24, -24).clipline(middle, there)):
        return
    tip, way, colour = Vector2(line[-1]), (there - middle).normalize(), canvas.styles.colour(nearest.side)
    canvas.polygon([tip, tip - way.rotate(28) * 18, tip - way.rotate(-28) * 18], colour, theme.VOID)
    words = f"{nearest.name}, {gap(unit.base, nearest.base) / CM:.0f} cm"
    canvas.badge(words, tip - way * 40, colour, 12, camera.view.inflate(-64, -64))


def _is_engaging(command: c.Command | None) -> bool:
    return isinstance(command, c.GiveOrder | c.OrderGroup) and command.order in ("engage", "fire")


def _draw_ordering(
    canvas: Canvas, camera: Camera, decision: Ordering, command: c.Command | None
) -> list[Leg]:
    """Returns the route that is drawn."""
    state, plotter, legs = decision.state, decision.plotter, decision.legs(command)
    if plotter:
        if not legs and (command is None or plotter.points):
            legs = decision.legs(decision.default)
        through = max(plotter.end_of_turn, legs[-1].moment.clock) if legs else plotter.end_of_turn
        routes.draw_courses(canvas, camera, state, plotter.courses(through))
    routes.draw_route(canvas, camera, legs)
    draw_order_tokens(canvas, camera, state)
    for point in plotter.points if plotter else ():
        canvas.disc(camera.pixel(point.pose[0]), 15, theme.GOLD, 2)
    for unit in decision.selected:
        miniatures.outline(canvas, camera, unit.base, theme.GOLD, grow=6, width=3)
    if isinstance(command, c.OrderGroup) and command.to:
        routes.draw_goal(canvas, camera, [*map(state.piece, command.units)], command.to, theme.TEXT)
    elif isinstance(command, c.GiveOrder | c.OrderGroup) and command.target:
        target = state.unit_of(state.piece(command.target))
        miniatures.outline(canvas, camera, target.base, theme.BAD, grow=5)
        for unit in decision.commanded if command.order == "engage" else ():
            canvas.line(camera.pixel(unit.position), camera.pixel(target.position), theme.BAD, 2)
    return legs


def draw_order_tokens(canvas: Canvas, camera: Camera, state: State) -> None:
    """Beside each unit, the picture of each order that it or its crew has."""
    seen = camera.seen()
    for unit in state.units if camera.scale >= _TOKENS_FROM else ():
        if not (seen.collidepoint(unit.position) and state.in_action(unit)):
            continue
        orders = [
            state.orders.get(unit.id),
            *(state.engaging.get(one.id) for one in miniatures.people_of(state, unit)),
        ]
        _, top, right, _ = unit.base.bounds
        for number, picture in enumerate(dict.fromkeys(look_of(each.given)[1] for each in orders if each)):
            at = camera.pixel((right, top)) + Vector2(3 + 2 * _TOKEN * number, -3)
            canvas.place(_token(canvas.styles.colour(unit.side), canvas.zoom), at, "center")
            canvas.place(icon_picture(picture, canvas.pixels(12), theme.TEXT), at, "center")
            canvas.taken.append(Rect(0, 0, 2 * _TOKEN, 2 * _TOKEN).move_to(center=at))


@lru_cache(maxsize=16)
def _token(colour: Colour, zoom: float) -> Surface:
    brush = Brush(Surface([round((2 * _TOKEN + 4) * zoom)] * 2, SRCALPHA), zoom)
    brush.disc(brush.area.center, _TOKEN + 1, colour)
    brush.disc(brush.area.center, _TOKEN, theme.VOID)
    return brush.surface
