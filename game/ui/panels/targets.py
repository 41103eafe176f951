"""The list of whom the deciding character could shoot."""

from fractions import Fraction

from pygame import Rect

from game.engine import commands as c
from game.engine.queries import ShotSolution
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering
from game.ui.kit import theme
from game.ui.panels.controls import Controls
from game.ui.scene.miniatures import icon
from game.ui.tips import odds_colour, percent
from game.ui.tips.orders import aiming

_ROW, _TALL_ROW = 32, 36
_MOST = 4
_WIDTHS = {"Engage": 58, "Repeat": 58}


def draw_targets(controls: Controls, area: Rect) -> int:
    """Draws the list at the top of `area`. Returns the height used."""
    decision = controls.decision
    is_engaging = isinstance(decision, Ordering) and decision.is_engaging
    shots = decision.shots if decision.may_act or is_engaging else []
    if not shots:
        return 0
    step = _TALL_ROW if is_engaging else _ROW
    listed = shots[: min(_MOST, max(1, (area.height - 130) // step))]
    more = f" ({len(shots) - len(listed)} more on the table)" if shots[len(listed) :] else ""
    controls.canvas.text(f"TARGETS{more}", (area.x + 12, area.y + 2), 12, theme.QUIET, bold=True)
    for number, (shot, chance) in enumerate(listed):
        row = Rect(area.x + 12, area.y + 20 + number * step, area.width - 24, step - 4)
        _target(controls, row, shot, chance, is_engaging)
    return 28 + len(listed) * step


def _buttons(decision: Decision, shot: ShotSolution) -> dict[str, c.Command]:
    """The one that a click on the table stands for comes first."""
    target = shot.target.id
    fire, aim = decision.fire_at(target), decision.aim_at(target)
    if not isinstance(decision, Ordering):
        return {"Fire": fire, "Aim": aim, "Repeat": decision.keep_firing_at(target)}
    engage = decision.engage(shot.carrier.id)
    if not decision.is_engaging:
        return {"Fire": fire, "Aim": aim, "Engage": engage}
    if decision.selected or not decision.may_act:
        return {"Engage": engage}
    return {"Engage": engage, "Once": fire, "Aim": aim}


def _target(controls: Controls, row: Rect, shot: ShotSolution, chance: Fraction, is_tall: bool) -> None:
    canvas, decision, target = controls.canvas, controls.decision, shot.target
    buttons = _buttons(decision, shot)
    if canvas.points_at(row):
        controls.pointed = next(iter(buttons.values()))
    canvas.place(icon(canvas, shot.carrier, 26), (row.x + 14, row.centery), "center")
    whom, colour = target.name.removeprefix(f"{shot.carrier.name}'s "), odds_colour(chance)
    x = row.right - sum(_WIDTHS.get(label, 44) + 3 for label in buttons) + 3
    room = x - row.x - 36
    if is_tall:
        aims = decision.aims_at(target.id)
        words = f"{percent(chance)}, {aiming(aims)}" if aims else f"{percent(chance)} to hit"
        canvas.text(whom, (row.x + 32, row.y + 7), bold=True, width=room, anchor="midleft")
        canvas.text(words, (row.x + 32, row.y + 24), 13, colour, width=room, anchor="midleft")
    else:
        odds = canvas.text(percent(chance), (x - 6, row.centery), 16, colour, bold=True, anchor="midright")
        canvas.text(whom, (row.x + 32, row.centery), bold=True, width=room - odds.width - 6, anchor="midleft")
    for label, command in buttons.items():
        controls.button(label, Rect(x, row.centery - 14, _WIDTHS.get(label, 44), 28), command)
        x += _WIDTHS.get(label, 44) + 3
