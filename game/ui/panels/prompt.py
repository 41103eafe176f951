"""The line that says whose decision it is, and what is asked."""

from pygame import Rect

from game.engine import commands as c
from game.rules.actions import is_extra
from game.ui.input.attack_modes import SINGLE
from game.ui.input.decision import Decision
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

_PROMPTS = {
    "fast_draw": "has Fast Draw: higher initiative, for a worse shot. You can change this later.",
    "move_off": "is stopped. Move off? It takes the driver's action of phase 1.",
    "drive": "must move. Pick a speed if you want a new one, then click a spoke.",
    "walk": "may move: click the ground, or an enemy to charge. Or stay, to act later.",
    "review": "has its orders. Click any of your units to change them, or carry on.",
    "declare": "declares its actions. Each one beyond the first is -3 on every roll of the round.",
}


def draw_prompt(canvas: Canvas, area: Rect, decision: Decision, by_bot: bool) -> None:
    asked, colour = decision.asked, canvas.styles.colour(decision.asked.side)
    side = canvas.styles.name(asked.side).upper()
    tab = Rect(area.x + 12, area.y + 8, min(130, canvas.width_of(side, 16, True)) + 38, 26)
    canvas.box(tab, colour, radius=4)
    canvas.emblem(canvas.styles.emblem(asked.side), (tab.x + 14, tab.centery), 6, theme.TEXT)
    canvas.text(side, (tab.x + 28, tab.centery), 16, theme.VOID, bold=True, width=131, anchor="midleft")
    who = decision.state.piece(asked.unit).name
    name = canvas.text(who, (tab.right + 10, tab.centery), 17, colour, bold=True, width=160, anchor="midleft")
    prompt = "is played by the bot." if by_bot else _prompt(decision)
    canvas.text(
        prompt, (name.right + 5, tab.centery + 1), width=area.right - name.right - 14, anchor="midleft"
    )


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
        decision.mode != SINGLE
        or decision.shots
        or any(isinstance(each, c.Fight) for each in decision.options)
    ):
        return f"{may} {decision.mode.help}"
    return f"{may} It has no shot."
