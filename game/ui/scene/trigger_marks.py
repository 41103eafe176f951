"""A scenario's triggers, for its designer: their areas, what they bring, and which have fired."""

from collections.abc import Collection

from pygame import Rect, Vector2

from game.engine.queries import Scenario, State, Trigger
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.miniatures import outline

TRIGGERS: Colour = (255, 110, 199)
LIST_WIDTH = 210
_ROW, _MOST_ROWS = 17, 14


def draw_trigger_areas(
    canvas: Canvas, camera: Camera, scenario: Scenario, fired: Collection[str] = ()
) -> None:
    """With the units and the objectives that each would show. Those that have fired are left out."""
    for trigger in (each for each in scenario.triggers if each.repeat or each.id not in fired):
        name = spoken(trigger.id)
        for shape in trigger.area:
            outline(canvas, camera, shape, TRIGGERS)
        for shape in trigger.area[:1]:
            canvas.badge(name, camera.pixel((shape.centre[0], shape.bounds[3])) - (0, 12), TRIGGERS)
        for unit in trigger.show.units:
            crew, vehicle = unit.pieces(scenario.catalogue)
            base = (vehicle or crew[0]).base
            outline(canvas, camera, base, TRIGGERS, grow=2)
            below = camera.pixel((base.centre[0], base.bounds[3])) + Vector2(0, 12)
            inside = camera.view if camera.view.collidepoint(camera.pixel(base.centre)) else None
            canvas.badge(f"{unit.name}: {name}", below, TRIGGERS, within=inside)
        zones = (zone for number in trigger.show.objectives for zone in scenario.objectives[number].zones)
        for shape in (*zones, *(each.shape for each in trigger.show.obstacles)):
            outline(canvas, camera, shape, TRIGGERS, width=1)


def draw_trigger_list(canvas: Canvas, view: Rect, state: State) -> None:
    """In the view's top right corner. Of many, those that have fired come first, the latest at the top."""
    triggers = list(state.scenario.triggers)
    if len(triggers) > _MOST_ROWS:
        triggers.sort(key=lambda each: -state.fired.get(each.id, (0,))[-1])
    panel = Rect(
        view.right - LIST_WIDTH - 8, view.y + 8, LIST_WIDTH, _ROW * min(_MOST_ROWS, len(triggers)) + 30
    )
    canvas.box(panel, theme.VOID, TRIGGERS)
    canvas.floating.append(panel)
    heading = f"Triggers: {len(state.fired)} of {len(triggers)} fired"
    canvas.text(heading, (panel.x + 8, panel.y + 4), 13, TRIGGERS, bold=True)
    for number, trigger in enumerate(triggers[:_MOST_ROWS]):
        row = Rect(panel.x + 8, panel.y + 23 + _ROW * number, LIST_WIDTH - 16, _ROW)
        colour = theme.TEXT if trigger.id in state.fired else theme.QUIET
        status = canvas.text(_status(state, trigger), row.topright, 13, colour, anchor="topright")
        canvas.text(spoken(trigger.id), row.topleft, 13, colour, width=status.left - row.x - 6)
        if canvas.points_at(row):
            canvas.tip = Tip(spoken(trigger.id), [("When", trigger.when or "after another")], trigger.say)


def _status(state: State, trigger: Trigger) -> str:
    turn = state.scenario.turn_word
    if trigger.id in state.triggers_set:
        return f"due {turn} {state.triggers_set[trigger.id]}"
    if trigger.id in state.fired:
        return f"fired {turn} {state.fired[trigger.id][-1]}"
    return "barred" if any(key in state.fired for key in trigger.unless) else "waiting"
