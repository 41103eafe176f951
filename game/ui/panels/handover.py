"""The banner that says that it is now someone else's go."""

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

_SHOWN = 1300  # milliseconds
_HEIGHT, _RAISED = 50, 6


class Handover:
    def __init__(self) -> None:
        self.side: str | None = None
        self.left = 0

    def passes_to(self, side: str | None) -> bool:
        """Notes whose go it is. If that is a change, shows the banner and returns True."""
        if side == self.side:
            return False
        self.side, self.left = side, _SHOWN
        return True

    def tick(self, milliseconds: int) -> bool:
        shown, self.left = self.left > 0, max(0, self.left - milliseconds)
        return shown and not self.left

    @property
    def depth(self) -> int:
        """How far down the table the banner reaches now."""
        return _HEIGHT - _RAISED if self.side and self.left else 0

    def draw(self, canvas: Canvas, view: Rect) -> None:
        if self.side and self.left:
            words = f"{canvas.styles.name(self.side).upper()} TO PLAY"
            band = Rect(0, 0, min(330, canvas.width_of(words, 26, True)) + 76, _HEIGHT).move_to(
                midtop=(view.centerx, view.y - _RAISED)
            )
            canvas.floating.append(band)
            canvas.box(band, canvas.styles.colour(self.side), radius=8)
            canvas.emblem(canvas.styles.emblem(self.side), (band.x + 27, band.centery + 3), 10, theme.TEXT)
            canvas.text(
                words, (band.x + 52, band.centery + 2), 26, theme.VOID, bold=True, width=331, anchor="midleft"
            )
