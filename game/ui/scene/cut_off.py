"""On an open road: the line behind which units leave play, and a warning for those who are near it."""

from game.board.centre_line import point_on_the_road
from game.board.geometry import CM
from game.engine.queries import State, along_the_road, cut_off
from game.rules.units import Unit
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.scene.camera import Camera
from game.ui.scene.miniatures import outline

WARNING = 48 * CM  # what the leader gains in a turn at 120 mph, on one who has stopped
_HALF_WIDTH, _SHADE = 22 * CM, 2 * CM
_MOST_TOLD = 4


def in_danger(state: State) -> list[tuple[int, Unit]]:
    """The sides' units that are near the line, the nearest first, each with how far ahead of it it is."""
    line, scenario = cut_off(state), state.scenario
    if line is None or state.ended:
        return []
    playing = (each for each in state.units if each.side in scenario.sides and state.in_action(each))
    leads = ((along_the_road(scenario.centre_line, each.position) - line, each) for each in playing)
    near = min(WARNING, scenario.left_behind_cm * CM // 2)
    return sorted((each for each in leads if each[0] <= near), key=lambda each: each[0])


def draw_cut_off(canvas: Canvas, camera: Camera, state: State) -> None:
    line, road = cut_off(state), state.scenario.centre_line
    if line is None or line <= 0:
        return
    middle = point_on_the_road(road, line)
    if not camera.seen(_HALF_WIDTH).collidepoint(middle):
        return
    left, right = (camera.pixel(point_on_the_road(road, line, side * _HALF_WIDTH)) for side in (-1, 1))
    back = (right - left).rotate(90) * _SHADE / (2 * _HALF_WIDTH)
    for depth in (1, 2, 3):
        canvas.wash([left, right, right + back * depth, left + back * depth], 0, theme.BAD, 30)
    canvas.dashes(left, right, theme.BAD, 3)
    canvas.badge("Left behind", camera.pixel(middle) + back.normalize() * 52, theme.BAD, 12)
    if canvas.points_at(canvas.taken[-1]) and not canvas.tip:
        note = (
            f"This line follows {state.scenario.left_behind_cm} cm behind the leader. "
            "Whoever is behind it when a phase ends leaves play, unharmed."
        )
        canvas.tip = Tip("Left behind", note=note)


def warn_of_cut_off(canvas: Canvas, camera: Camera, state: State) -> None:
    """The words are at the top of the view, since whoever lags is seldom in it."""
    for number, (lead, unit) in enumerate(in_danger(state)[:_MOST_TOLD]):
        colour = theme.BAD if lead <= WARNING // 3 else theme.GOLD
        outline(canvas, camera, unit.base, colour, grow=8)
        how_near = f"is {lead // CM} cm from being left behind" if lead >= 0 else "is being left behind"
        words = canvas.outlined(f"{unit.name[:30]} {how_near}", 15, colour)
        canvas.taken.append(
            canvas.place(words, (camera.view.centerx, camera.view.top + 20 + 22 * number), "center")
        )
