"""The six phases, and who moves in each."""

from pygame import Rect

from game.engine.events import PhaseBegan, Slot
from game.engine.match import Match
from game.engine.state import State
from game.engine.turns.phases import chart_order
from game.rules.chart import PHASES
from game.rules.pieces import Unit
from game.ui import theme
from game.ui.canvas import Canvas, Tip
from game.ui.miniatures import icon

_NORTH = 18
_CHIP_WIDTH, _CHIP_HEIGHT, _ROWS = 21, 27, 2


def turn_orders(match: Match, state: State) -> list[tuple[Slot, ...]]:
    """As it was for the phases that have begun, and at present speeds for the rest."""
    begun = {
        event.phase: event.order
        for step in match.steps
        for event in step.events
        if isinstance(event, PhaseBegan) and event.turn == state.turn
    }
    return [begun[phase] if phase in begun else chart_order(state, phase) for phase in range(1, PHASES + 1)]


def draw_strip(canvas: Canvas, area: Rect, state: State, orders: list[tuple[Slot, ...]]) -> Unit | None:
    """Returns the unit under the pointer."""
    pointed, width = None, area.width // PHASES
    for phase, order in enumerate(orders, start=1):
        cell = Rect(area.x + (phase - 1) * width, area.y, width - 5, area.height)
        now = phase == state.phase and state.step in ("move", "action")
        canvas.box(cell, theme.RAISED if now else theme.VOID, theme.GOLD if now else None)
        colour = theme.GOLD if now else theme.QUIET
        title = f"{phase}: {'MOVES' if state.step == 'move' else 'ACTIONS'}" if now else f"PHASE {phase}"
        canvas.text(title, (cell.x + 7, cell.y + 1), 12, colour, bold=True)
        pointed = _chips(canvas, cell, state, order, phase, now) or pointed
    return pointed


def _chips(
    canvas: Canvas, cell: Rect, state: State, order: tuple[Slot, ...], phase: int, now: bool
) -> Unit | None:
    pointed, across = None, (cell.width - 6) // _CHIP_WIDTH
    shown = order if len(order) <= across * _ROWS else order[: across * _ROWS - 1]
    waiting = state.queue[max(0, state.place - 1) :] if state.step == "move" else ()
    for number, slot in enumerate(order[: len(shown) + 1]):
        row, column = divmod(number, across)
        chip = Rect(
            cell.x + 4 + column * _CHIP_WIDTH, cell.y + 18 + row * _CHIP_HEIGHT, _CHIP_WIDTH, _CHIP_HEIGHT
        )
        if number == len(shown):
            canvas.text(f"+{len(order) - number}", chip.center, 12, theme.QUIET, anchor="center")
            break
        unit = state.piece(slot.unit)
        if now and waiting[:1] == (slot.unit,):
            canvas.box(chip, theme.RULE, theme.TEXT, radius=4)
        picture = icon(state, unit, 24, _NORTH).copy()
        picture.set_alpha(
            95 if (state.turn and phase < state.phase) or (now and slot.unit not in waiting) else 255
        )
        canvas.place(picture, chip.center, "center")
        if slot.moves > 1:
            canvas.text(str(slot.moves), (chip.right + 1, chip.bottom - 15), 12, bold=True, anchor="topright")
        if canvas.points_at(chip):
            on_foot = slot.kind == "pedestrian"
            rows = [
                ("Speed", f"{slot.speed} {'cm' if on_foot else 'mph'}"),
                ("Speed factor", str(slot.factor)),
                ("Running skill" if on_foot else "Driving skill", str(slot.skill)),
                (f"Moves in phase {phase}", str(slot.moves)),
            ]
            canvas.tip, pointed = Tip(f"{number + 1}. {unit.name}", rows), unit
    return pointed
