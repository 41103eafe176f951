"""A panel that is drawn again only when it has changed, or is being pointed at."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pygame import Rect, Surface

from game.ui.kit.canvas import Canvas, Spot

_T = TypeVar("_T")
_LONGEST_WAIT = 6  # frames


class Same:
    """A key that equals another only if they hold the very same thing, which is quick to tell."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


class _Kept(NamedTuple):
    key: object
    there: Rect
    picture: Surface
    spots: list[Spot]


class CachedPanel:
    def __init__(self, may_wait: bool = True) -> None:
        self._may_wait, self._waited = may_wait, 0
        self._kept: _Kept | None = None

    def draw(self, canvas: Canvas, area: Rect, key: object, draw: Callable[[], _T]) -> _T | None:
        """Calls `draw`, or repeats its last picture and returns None if `key` is as it was.

        A frame that has drawn all the panels that it can afford repeats the last picture even so.
        """
        there, key = canvas.on_screen(area).clip(canvas.surface.get_rect()), (key, tuple(area), canvas.zoom)
        is_pointed_at, kept = canvas.points_at(area), self._kept
        if kept and kept.there == there and not is_pointed_at and (kept.key == key or self._waits(canvas)):
            canvas.surface.blit(kept.picture, there)
            canvas.spots += kept.spots
            return None
        self._waited = 0
        before, drawn = len(canvas.spots), draw()
        picture = canvas.surface.subsurface(there).copy()
        self._kept = None if is_pointed_at else _Kept(key, there, picture, canvas.spots[before:])
        return drawn

    def _waits(self, canvas: Canvas) -> bool:
        self._waited += 1
        return self._may_wait and self._waited <= _LONGEST_WAIT and not canvas.affords_a_panel()
