"""Scenery that can be shot at, as it is pointed at; and the rubble of what is broken."""

from random import Random

import pygame
from pygame import Surface, Vector2

from game.board.geometry import CM, MM, Point
from game.board.shapes import Shape, circle, gap
from game.board.terrain import Obstacle
from game.engine.queries import State
from game.ui.kit import theme
from game.ui.kit.theme import Colour

_POINTING_SLACK = 2 * MM
_WOOD, _BURNT, _MASONRY = (150, 108, 58), (58, 52, 50), (168, 166, 160)
_OF_WOOD = ("fence", "wood_door", "heavy_wood_door", "tree")
_MOST_CHIPS = 90


def target_at(state: State, point: Point) -> Obstacle | None:
    """Scenery that explodes or has a name."""
    dot = circle(point, 0)
    near = (each for each in state.terrain.targets if gap(each.shape, dot) <= _POINTING_SLACK)
    return next(near, None)


def paint_rubble(surface: Surface, origin: Vector2, scale: float, where: Shape, of: Obstacle | None) -> None:
    """Chips in and round a gap, the same each time. `origin` is the table's corner on the surface."""
    left, top, right, bottom = where.bounds
    chance, colour = Random(f"{where.bounds}"), _colour_of(of)
    corners = [Vector2(point) for point in where.points]
    for _ in range(min(_MOST_CHIPS, 8 + 3 * (right - left + bottom - top) // CM)):
        inside = chance.choice(corners).lerp(chance.choice(corners), chance.random())
        inside = inside.lerp(where.centre, chance.random() / 2)
        thrown = Vector2(chance.uniform(0, where.radius + CM), 0).rotate(chance.uniform(0, 360))
        length, turn = chance.uniform(1, 3.2) * MM, chance.uniform(0, 360)
        width = length * (0.3 if colour == _WOOD else 0.7)
        chip = [(-length, -width), (length, -width * 0.6), (length * 0.8, width), (-length * 0.6, width)]
        points = [origin + (inside + thrown + Vector2(each).rotate(turn)) * scale for each in chip]
        pygame.draw.polygon(surface, theme.mix(colour, theme.VOID, chance.uniform(0, 0.35)), points)
        pygame.draw.aalines(surface, theme.mix(colour, theme.VOID, 0.7), True, points)


def _colour_of(obstacle: Obstacle | None) -> Colour:
    if obstacle and obstacle.blast:
        return _BURNT
    return _WOOD if obstacle and obstacle.material in _OF_WOOD else _MASONRY
