"""What the window shows: the menu or a table."""

from collections.abc import Callable

import pygame

from game.ui.canvas import Canvas
from game.ui.sitting import Sitting

# A screen leaves by naming the game to sit down to, or None for the menu.
Leave = Callable[[Sitting | None], None]


class Screen:
    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        """Input that no button took."""

    def tick(self, milliseconds: int) -> bool:
        """Whether time has changed the picture."""
        return False
