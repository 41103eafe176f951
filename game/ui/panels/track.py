"""The count track of a firefight: who has acted at which count, and who is to come."""

from pygame import Rect

from game.engine.queries import still_to_come
from game.rules.firefight import most_actions
from game.rules.units import Unit
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.panels.strip import NORTH
from game.ui.scene.miniatures import icon
from game.ui.session.history import Snapshot

_HOW = "The count runs down from the highest initiative, and each further action comes 10 lower."
_WIDEST, _NARROWEST = 84, 54


def draw_track(canvas: Canvas, area: Rect, snapshot: Snapshot) -> Unit | None:
    """Draws the track. Returns the unit under the pointer."""
    state, reached = snapshot.view, [(each.count, each.unit) for each in snapshot.counts]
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
        ink = theme.TEXT if number > now else theme.RULE
        if number == now:
            canvas.box(cell, theme.RAISED, theme.GOLD)
            ink = theme.GOLD
        canvas.text(str(count), (cell.centerx - 2, cell.y + 15), 17, ink, bold=True, anchor="midright")
        picture = icon(canvas, one, 25, NORTH, faint=number < now)
        canvas.place(picture, (cell.centerx + 13, cell.y + 15), "center")
        colour = theme.mix(canvas.styles.colour(one.side), theme.VOID, 0.6 if number < now else 0)
        canvas.text(one.name, (cell.centerx, cell.bottom - 18), 12, colour, width=width - 4, anchor="midtop")
        if canvas.spot(one.name, cell):
            most = 1 if one.is_marker else most_actions(state.initiative[key])
            actions = f"{one.declared} declared" if one.declared else f"up to {most}"
            rows = [("Initiative", str(state.initiative[key])), ("Actions", actions)]
            canvas.tip, pointed = Tip(f"Count {count}: {one.name}", rows, _HOW), one
    return pointed
