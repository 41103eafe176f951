"""The line that says whose decision it is, and what is asked."""

from pygame import Rect

from game.engine import commands as c
from game.rules.actions import is_extra
from game.rules.units import Vehicle
from game.text import counted
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip

_PROMPTS = {
    "fast_draw": "has Fast Draw: higher initiative, for a worse shot. You can change this later.",
    "move_off": "is stopped. Move off? It takes the driver's action of phase 1.",
    "drive": "must move. Pick a speed if you want a new one, then click a spoke.",
    "walk": "may move: click the ground, or an enemy to charge. Or stay, to act later.",
    "declare": "declares its actions. Each one beyond the first is -3 on every roll of the round.",
}


def draw_prompt(canvas: Canvas, area: Rect, decision: Decision) -> None:
    asked, colour = decision.asked, canvas.styles.colour(decision.asked.side)
    side = canvas.styles.name(asked.side).upper()
    tab = Rect(area.x + 12, area.y + 8, min(130, canvas.width_of(side, 16, True)) + 38, 26)
    canvas.box(tab, colour, radius=4)
    canvas.emblem(canvas.styles.emblem(asked.side), (tab.x + 14, tab.centery), 6, theme.TEXT)
    canvas.text(side, (tab.x + 28, tab.centery), 16, theme.VOID, bold=True, width=131, anchor="midleft")
    who, reason, prompt = decision.state.piece(asked.unit).name, "", ""
    if isinstance(decision, Ordering):
        who, reason, prompt = words_for(decision)
    else:
        prompt = _prompt(decision)
    x = canvas.text(
        who, (tab.right + 10, tab.centery), 17, colour, bold=True, width=160, anchor="midleft"
    ).right
    line = Rect(x + 6, tab.y, area.right - x - 14, tab.height)
    if reason:
        at = x + 6, tab.centery + 1
        x = canvas.text(reason, at, 15, theme.GOLD, bold=True, width=line.width - 60, anchor="midleft").right
    room = line.right - x - 6
    canvas.text(prompt, (x + 6, tab.centery + 1), width=room, anchor="midleft")
    if canvas.points_at(line) and canvas.width_of(prompt) > room:
        canvas.tip = Tip(who, note=f"{reason} {prompt}".strip())


def words_for(decision: Ordering) -> tuple[str, str, str]:
    """Who is meant, why it is asked, and what can be done."""
    selected, kind = decision.selected, decision.asked.decision
    if selected:
        who = counted(len(selected), "unit") if selected[1:] else selected[0].name
        return who, "Selected.", _what_to_click(decision)
    if kind == "review":
        over = f"End of {decision.state.scenario.turn_word} {decision.state.turn}"
        return over, "Your orders stand.", "Click any of your units to change its order, or carry on."
    who = decision.state.piece(decision.asked.unit).name
    is_usual = decision.mode == decision.usual_mode and not decision.character.on_camera
    if decision.plotter or (decision.may_act and is_usual and not decision.character.is_marker):
        return who, decision.reason, _what_to_click(decision)
    if decision.may_act and not decision.character.is_marker and not decision.character.on_camera:
        return who, "", decision.mode.help
    return who, decision.reason, _prompt(decision)


def _what_to_click(decision: Ordering) -> str:
    """Only what can be done."""
    plotter, selected = decision.plotter, decision.selected
    if plotter and plotter.points:
        return "Click the last point, or Shift-click more. Esc takes one back."
    things = []
    if plotter and not plotter.finder.start.is_over:
        things.append("the road to plot a route (Shift adds points)")
    elif (decision.may_run and not selected) or any(not isinstance(each, Vehicle) for each in selected):
        things.append("the ground to go there")
    can_fight = not selected and any(isinstance(each, c.Fight) for each in decision.options)
    is_a_group = bool(selected[1:]) and not all(each.is_marker for each in selected)
    if decision.shots or can_fight or is_a_group:
        things.append("an enemy to engage it" if decision.is_engaging else "an enemy to attack it once")
    elif not selected and any(map(_is_a_charge, decision.options)) and not decision.gun:
        things.append("an enemy to charge it")
    return f"Click {', or '.join(things)}." if things else "Choose below."


def _is_a_charge(command: c.Command) -> bool:
    return isinstance(command, c.Charge) or (isinstance(command, c.GiveOrder) and command.order == "charge")


def _prompt(decision: Decision) -> str:
    asked, state, character = decision.asked, decision.state, decision.character
    if asked.attacker:
        return f"is attacked by {state.piece(asked.attacker).name}. Strike back, or only defend?"
    if character.is_marker:
        move = "move, " if decision.may_walk else ""
        return f"may {move}be turned over to attack from ambush, or stay hidden."
    if not decision.may_act:
        return _PROMPTS[asked.decision]
    may = "may move or act." if asked.decision == "count" and not character.frozen else "may act."
    if character.dual_at == state.clock:
        may = "may take the shot of its dual action."
    elif is_extra(character, "aim", state.clock):
        may = f"may take an extra action ({character.extra_actions} left this turn)."
    if character.on_camera:
        return "is on camera, and may do anything but attack with this action."
    if (
        decision.mode != decision.usual_mode
        or decision.shots
        or any(isinstance(each, c.Fight) for each in decision.options)
    ):
        return f"{may} {decision.mode.help}"
    return f"{may} It has no shot."
