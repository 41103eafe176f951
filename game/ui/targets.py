"""The list of whom the deciding character could shoot."""

from pygame import Rect

from game.engine.actions.shots import LinedUp
from game.records.report import spoken
from game.ui import theme
from game.ui.controls import Controls
from game.ui.miniatures import icon
from game.ui.tips import odds_colour, percent

_ROW = 32
_MOST = 4


def draw_targets(controls: Controls, area: Rect) -> int:
    """From the top of `area`; returns the height used."""
    shots = controls.moment.shots_after(None) if controls.moment.may_act else []
    if not shots:
        return 0
    listed = shots[: min(_MOST, max(1, (area.height - 130) // _ROW))]
    more = f" ({len(shots) - len(listed)} more on the table)" if shots[len(listed) :] else ""
    controls.canvas.text(f"TARGETS{more}", (area.x + 12, area.y + 2), 12, theme.QUIET, bold=True)
    for number, shot in enumerate(listed):
        _target(controls, Rect(area.x + 12, area.y + 20 + number * _ROW, area.width - 24, _ROW - 4), shot)
    return 28 + len(listed) * _ROW


def _target(controls: Controls, row: Rect, shot: LinedUp) -> None:
    canvas, moment, target = controls.canvas, controls.moment, shot.target
    if canvas.points_at(row):
        controls.pointed = moment.fire_at(target.id)
    canvas.place(icon(moment.state, shot.carrier, 26), (row.x + 14, row.centery), "center")
    whom = target.name.removeprefix(f"{shot.carrier.name}'s ")
    name = canvas.text(whom, (row.x + 34, row.centery), bold=True, width=80, anchor="midleft")
    where, room = "blind" if shot.sight.walls else spoken(shot.band), row.right - 154 - name.right
    canvas.text(where, (name.right + 6, row.centery), 13, theme.QUIET, width=room, anchor="midleft")
    at = row.right - 104, row.centery
    canvas.text(percent(shot.chance), at, 16, odds_colour(shot.chance), bold=True, anchor="midright")
    controls.button("Fire", Rect(row.right - 96, row.y, 46, row.height), moment.fire_at(target.id))
    controls.button("Aim", Rect(row.right - 46, row.y, 46, row.height), moment.aim_at(target.id))
