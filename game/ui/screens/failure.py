"""The dialog that follows an unexpected error."""

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.screen import Dialog, Shell

_WIDTH, _GAP = 760, 12


class FailureDialog(Dialog):
    def __init__(self, shell: Shell, paragraphs: list[str]) -> None:
        super().__init__(shell)
        self.paragraphs = paragraphs

    def draw(self, canvas: Canvas) -> None:
        height = sum(canvas.size_of(text, 16, _WIDTH - 48)[1] + _GAP for text in self.paragraphs)
        room = self.frame(canvas, (_WIDTH, height + 126), "Something went wrong", leave="")
        y = room.y
        for number, text in enumerate(self.paragraphs):
            colour = theme.TEXT if number else theme.BAD
            y = canvas.paragraph(text, (room.x, y), 16, colour, room.width).bottom + _GAP
        canvas.button("Close", Rect(room.right - 130, room.bottom - 38, 130, 38), self.back, theme.GOLD, 16)
