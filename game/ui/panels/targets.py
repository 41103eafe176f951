"""The list of whom the deciding character could shoot."""

from fractions import Fraction

from pygame import Rect

from game.engine.queries import ShotSolution
from game.ui.kit import theme
from game.ui.panels.controls import Controls
from game.ui.scene.miniatures import icon
from game.ui.tips import odds_colour, percent

_ROW = 32
_MOST = 4


def draw_targets(controls: Controls, area: Rect) -> int:
    """Draws the list at the top of `area`. Returns the height used."""
    shots = controls.decision.shots if controls.decision.may_act else []
    if not shots:
        return 0
    listed = shots[: min(_MOST, max(1, (area.height - 130) // _ROW))]
    more = f" ({len(shots) - len(listed)} more on the table)" if shots[len(listed) :] else ""
    controls.canvas.text(f"TARGETS{more}", (area.x + 12, area.y + 2), 12, theme.QUIET, bold=True)
    for number, (shot, chance) in enumerate(listed):
        _target(
            controls, Rect(area.x + 12, area.y + 20 + number * _ROW, area.width - 24, _ROW - 4), shot, chance
        )
    return 28 + len(listed) * _ROW


def _target(controls: Controls, row: Rect, shot: ShotSolution, chance: Fraction) -> None:
    canvas, decision, target = controls.canvas, controls.decision, shot.target
    if canvas.points_at(row):
        controls.pointed = decision.fire_at(target.id)
    canvas.place(icon(canvas, shot.carrier, 26), (row.x + 14, row.centery), "center")
    whom = target.name.removeprefix(f"{shot.carrier.name}'s ")
    at = row.right - 158, row.centery
    odds = canvas.text(percent(chance), at, 16, odds_colour(chance), bold=True, anchor="midright")
    canvas.text(whom, (row.x + 32, row.centery), bold=True, width=odds.left - row.x - 36, anchor="midleft")
    controls.button("Fire", Rect(row.right - 152, row.y, 44, row.height), decision.fire_at(target.id))
    controls.button("Aim", Rect(row.right - 105, row.y, 44, row.height), decision.aim_at(target.id))
    controls.button("Repeat", Rect(row.right - 58, row.y, 58, row.height), decision.keep_firing_at(target.id))
