"""A box that is dragged round some units to select them."""

import pygame
from pygame import Rect, Vector2

from game.ui.input.ordering import Ordering
from game.ui.kit.brush import Pixel
from game.ui.scene.camera import Camera

_LEAST = 6  # pixels; a shorter drag is a click


class SelectionBox:
    def __init__(self) -> None:
        self.corner: Pixel | None = None  # where it was begun

    def reaching(self, pointer: Pixel) -> Rect | None:
        """The box, if one is being dragged."""
        if self.corner is None or Vector2(pointer).distance_to(self.corner) <= _LEAST:
            return None
        box = Rect(self.corner, Vector2(pointer) - self.corner)
        box.normalize()
        return box

    def mouse(self, event: pygame.Event, pointer: Pixel, camera: Camera, ordering: Ordering) -> bool:
        """Follows a drag that has begun. Returns whether it has just selected."""
        if event.type != pygame.MOUSEBUTTONUP:
            return False
        box, self.corner = self.reaching(pointer), None
        if box:
            ordering.select(
                each for each in ordering.own_units if box.collidepoint(camera.pixel(each.position))
            )
        return box is not None
