"""The count track of a firefight: who has acted at which count, and who is to come."""

from collections.abc import Sequence

from pygame import Rect

from game.engine.events import CountReached, TurnBegan
from game.engine.match import Step
from game.engine.state import State
from game.engine.turns.firefight import still_to_come
from game.rules.firefight import most_actions
from game.rules.pieces import Unit
from game.ui import theme
from game.ui.canvas import Canvas, Tip
from game.ui.miniatures import colour_of, icon

_WIDEST, _NARROWEST = 84, 46
_NORTH = 18


def draw_track(canvas: Canvas, area: Rect, state: State, steps: Sequence[Step]) -> Unit | None:
    """Returns the unit under the pointer."""
    reached = _reached(steps)
    stops = [*reached, *still_to_come(state)]
    canvas.box(area.inflate(-5, 0).move(-2, 0), theme.VOID)
    if not stops:
        canvas.text(
            "The count begins when initiative is rolled.", area.center, 15, theme.QUIET, anchor="center"
        )
    width = max(_NARROWEST, min(_WIDEST, (area.width - 5) // max(1, len(stops))))
    fit, now = (area.width - 5) // width, len(reached) - 1
    first, pointed = max(0, min(now - 1, len(stops) - fit)), None
    for number, (count, key) in list(enumerate(stops))[first : first + fit]:
        cell, one = Rect(area.x + (number - first) * width, area.y, width, area.height), state.characters[key]
        if number == now:
            canvas.box(cell, theme.RAISED, theme.GOLD)
        ink = theme.GOLD if number == now else theme.TEXT if number > now else theme.RULE
        canvas.text(str(count), (cell.centerx, cell.y), 18, ink, bold=True, anchor="midtop")
        picture = icon(state, one, 28, _NORTH).copy()
        picture.set_alpha(95 if number < now else 255)
        canvas.place(picture, (cell.centerx, cell.y + 40), "center")
        colour = theme.mix(colour_of(state, one), theme.VOID, 0.6 * (number < now))
        canvas.text(one.name, (cell.centerx, cell.bottom - 20), 13, colour, width=width - 4, anchor="midtop")
        if canvas.points_at(cell):
            most = 1 if one.is_marker else most_actions(state.initiative[key])
            actions = f"{one.declared} declared" if one.declared else f"up to {most}"
            rows = [("Initiative", str(state.initiative[key])), ("Actions", actions)]
            canvas.tip, pointed = Tip(f"Count {count}: {one.name}", rows), one
    return pointed


def _reached(steps: Sequence[Step]) -> list[tuple[int, str]]:
    """In this round."""
    reached: list[tuple[int, str]] = []
    for event in (event for step in reversed(steps) for event in reversed(step.events)):
        if isinstance(event, TurnBegan):
            break
        if isinstance(event, CountReached):
            reached.insert(0, (event.count, event.unit))
    return reached
