"""Lifting one's own markers for a look, while the other players look away."""

from game.engine.queries import State
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.scene.camera import Camera


def draw_peek(canvas: Canvas, camera: Camera, view: State) -> None:
    """Shows what is under the deciding side's markers, given that side's own view."""
    assert view.pending
    for marker in view.pedestrians:
        if marker.is_marker and marker.side == view.pending.side:
            under, (x, y) = view.hidden.get(marker.id), camera.pixel(marker.position)
            weapon = under and (under.gun or under.melee_weapon or next(iter(under.sheet.implants), None))
            arms = weapon.name if weapon else "unarmed"
            text = f"{under.name}, {arms}" if under else "decoy"
            canvas.badge(text, (x, y), theme.GOOD if under else theme.QUIET, 14, camera.view)
