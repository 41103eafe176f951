"""What is being played for: zones, and things to carry."""

from game.board.shapes import Shape, circle
from game.engine.queries import Objective, State, open_objectives, progress
from game.records.report import objective_words
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.scene.camera import Camera
from game.ui.scene.fixtures import wash
from game.ui.scene.miniatures import outline
from game.ui.scene.sprites import figure_for


def draw_objectives(canvas: Canvas, camera: Camera, state: State) -> None:
    zones: dict[Shape, list[tuple[int, Objective]]] = {}
    for number, objective in open_objectives(state):
        for zone in () if state.scenario.is_down_the_road(objective) else objective.zones:
            zones.setdefault(zone, []).append((number, objective))
    for zone, wanted in zones.items():
        number, objective = next(
            (each for each in wanted if state.pending and each[1].side == state.pending.side), wanted[0]
        )
        side = None if wanted[1:] else objective.side
        colour, name = canvas.styles.colour(side) if side else theme.GOLD, objective.name
        if objective.kind == "checkpoints":
            place = objective.zones.index(zone)
            name = "Finish" if place + 1 == objective.steps else f"Flag {place + 1}"
            if place == progress(state, number) and camera.view.collidepoint(camera.pixel(zone.centre)):
                wash(canvas, camera, zone, colour, 50)
        outline(canvas, camera, zone, colour, width=2)
        edge = camera.pixel((zone.centre[0], zone.bounds[1]))  # clear of those in it
        is_in_view = camera.view.collidepoint(edge) or camera.view.collidepoint(camera.pixel(zone.centre))
        if is_in_view and (objective.kind == "checkpoints" or zone is objective.zone):
            canvas.badge(name, edge, colour, 12, camera.view.inflate(-8, -8), side)
            if canvas.points_at(canvas.taken[-1]) and not canvas.tip:
                canvas.tip = Tip(objective.name, note=objective_words(objective, state.scenario).capitalize())
    for item in (each for each in state.items.values() if not each.holder):
        outline(canvas, camera, circle(item.position, 130), theme.GOLD)
        canvas.place(
            figure_for(canvas, ("item",), theme.GOLD, camera.scale, 0, 0.16),
            camera.pixel(item.position),
            "center",
        )
        canvas.badge(item.name, camera.pixel(item.position) - (0, camera.pixels(130) + 12), theme.GOLD, 12)
