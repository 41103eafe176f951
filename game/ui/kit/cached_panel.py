"""A panel that is drawn again only when it has changed, or is being pointed at."""

from collections.abc import Callable
from typing import TypeVar

from pygame import Rect, Surface

from game.ui.kit.canvas import Canvas, Spot

_T = TypeVar("_T")


class Same:
    """A key that equals another only if they hold the very same thing, which is quick to tell."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


class CachedPanel:
    def __init__(self) -> None:
        self._kept: tuple[object, Surface, list[Spot]] | None = None

    def draw(self, canvas: Canvas, area: Rect, key: object, draw: Callable[[], _T]) -> _T | None:
        """Calls `draw`, or repeats its last picture and returns None if `key` is as it was."""
        there, key = canvas.on_screen(area).clip(canvas.surface.get_rect()), (key, tuple(area), canvas.zoom)
        is_pointed_at = canvas.points_at(area)
        if self._kept and self._kept[0] == key and not is_pointed_at:
            canvas.surface.blit(self._kept[1], there)
            canvas.spots += self._kept[2]
            return None
        before, drawn = len(canvas.spots), draw()
        self._kept = (
            None if is_pointed_at else (key, canvas.surface.subsurface(there).copy(), canvas.spots[before:])
        )
        return drawn
