"""The tip for what a person is pointing at: its odds, or why it cannot be done."""

from game.engine import commands as c
from game.engine.match import Match
from game.engine.queries import Plan, State
from game.errors import IllegalCommandError
from game.text import sentence
from game.ui.input.buttons import refusal_title
from game.ui.input.decision import Decision
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.tips.notes import note_for
from game.ui.tips.orders import order_tip


def explain(canvas: Canvas, decision: Decision, command: c.Command) -> Plan | None:
    """Sets the tip for a command that is pointed at. Returns its plan, if it has one."""
    if isinstance(command, c.OrderGroup) and decision.is_slow_to_preview(command):
        canvas.tip = order_tip(decision.state, command, None)
        return None
    plan = decision.preview(command)
    if isinstance(plan, str):
        canvas.tip = Tip(refusal_title(decision, command), note=sentence(plan), colour=theme.BAD)
        return None
    canvas.tip = decision.tip(command) or note_for(decision.state, command)
    if forecast := decision.forecast(plan):
        forecast.go_on(canvas)
        canvas.tip = canvas.tip and forecast.told(canvas.tip)
    return plan


def undo_tip(match: Match, state: State) -> Tip | None:
    try:
        match.preview(c.Undo())
    except IllegalCommandError as error:
        return Tip("Cannot undo", note=sentence(str(error)), colour=theme.BAD)
    return note_for(state, c.Undo())
