"""A piece of the table's surface: Tiled's layers or the bare board, with shadows, wear and lamplight."""

import math
from functools import cache, cached_property
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import CM
from game.board.shapes import Shape, grown, hull
from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND, Obstacle
from game.content.scenarios import art_in_play
from game.content.tiled import TiledMap
from game.engine.queries import Scenario
from game.ui.kit.brush import fill_shape
from game.ui.kit.theme import Colour
from game.ui.scene.map_art import MapArt
from game.ui.scene.scenery import paint_rubble

_GROUNDS = {ROAD: (61, 63, 69), OFF_ROAD: (160, 140, 104), SAND: (222, 196, 140), DEBRIS: (104, 92, 84)}
_PLAIN_TILE = 48
_SHADOW = {"low": CM * 3 // 10, "full": CM * 11 // 10}
_LONGEST_SHADOW = 2 * CM
_PLAIN_COVER = {"low": (150, 132, 100), "full": (84, 88, 104)}
_PLAIN_ROOF, _PLAIN_LADDER = (104, 100, 112), (214, 178, 70)
_NIGHT, _DUSK = (132, 136, 180), (186, 188, 226)  # with lamps to light it, and with none
IN_PLAY = ("unit", "decoy", "door", "weapon", "hazard")  # these change, so are drawn from the state
_WEAR_PIXELS, _WEAR_SIDE = 16, 512  # of the map for each of the wear's; and after how many it repeats
_OVERVIEW = 600  # pixels along its longer side, at most


class Ground:
    def __init__(self, scenario: Scenario, art: TiledMap | None) -> None:
        self.scenario, self.board = scenario, scenario.board
        art, bare = art_in_play(art, scenario) if art else (None, None)
        self.art = MapArt(art, IN_PLAY) if art else None
        plain = _PLAIN_TILE, max(1, _PLAIN_TILE * self.board.tile[1] // self.board.tile[0])
        self.tile = art.tile_size if art else plain
        self.scale = self.tile[0] / self.board.tile[0]
        self.extent = Rect(
            0, 0, len(self.board.ground[0]) * self.tile[0], len(self.board.ground) * self.tile[1]
        )
        # Cover that was drawn as a bare shape has no picture, and must still be seen.
        self.bare = bare
        self.rubble: dict[Shape, Obstacle | None] = {}  # with what it was

    @cached_property
    def overview(self) -> Surface:
        """The whole table, from the board alone, as the game begins."""
        board, size = self.scenario.board, min(_OVERVIEW / max(self.board.size), 4 / CM)
        letters = "".join(board.ground).encode("ascii", "replace")
        tiles = pygame.image.frombytes(letters, (len(board.ground[0]), len(board.ground)), "P")
        tiles.set_palette([_GROUNDS.get(chr(code), _GROUNDS[OFF_ROAD]) for code in range(256)])
        picture = Surface([max(1, round(side * size)) for side in board.size], depth=32)
        picture.blit(pygame.transform.scale(tiles, picture.size))
        for each in sorted(board.obstacles, key=lambda each: each.on_roof):
            points = [Vector2(point) * size for point in each.shape.points]
            fill_shape(picture, points, each.shape.radius * size, _plain(each))
        if self.scenario.light == "dim":
            picture.fill(_DUSK, special_flags=pygame.BLEND_RGB_MULT)
        return picture

    def paint(self, area: Rect, milliseconds: int) -> tuple[Surface, float]:
        """The picture of an area, and the time at which an animated tile will next change it."""
        piece, (width, height) = Surface(area.size, depth=32), self.tile
        for y in range(area.top // height, -(-area.bottom // height)):
            for x in range(area.left // width, -(-area.right // width)):
                colour = _GROUNDS.get(self.board.ground[y][x], _GROUNDS[OFF_ROAD])
                piece.fill(
                    colour,
                    Rect(x * width - area.x, y * height - area.y, width, height).clip(piece.get_rect()),
                )
        if self.art and self.art.tiled.background:
            piece.fill(self.art.tiled.background)
        until = self.art.paint(piece, area, milliseconds) if self.art else math.inf
        for shape, source in self.rubble.items():
            if area.colliderect(self.pixels_round(shape)):
                paint_rubble(piece, -Vector2(area.topleft), self.scale, shape, source)
        for on_roof in (False, True):
            self._paint_cover(piece, area, on_roof)
        for ladder in self.board.ladders:
            if self._is_bare(ladder.shape):
                self._fill(piece, area, ladder.shape, _PLAIN_LADDER)
        piece.blit(_wear(area), special_flags=pygame.BLEND_RGB_MULT)
        if self.scenario.light == "dim":
            self._light(piece, area)
        return piece, until

    def pixels_round(self, shape: Shape) -> Rect:
        """The part of the picture that a shape and its shadow can reach."""
        left, top, right, bottom = (edge * self.scale for edge in grown(shape.bounds, _LONGEST_SHADOW))
        return Rect(left, top, right - left, bottom - top)

    def _light(self, piece: Surface, area: Rect) -> None:
        light = Surface(area.size, depth=32)
        if not (self.art and self.art.has_lamps):
            light.fill(_DUSK)
            piece.blit(light, special_flags=pygame.BLEND_RGB_MULT)
            return
        lamps = self.art.lamplight(area)
        light.fill(_NIGHT)
        light.blit(lamps, special_flags=pygame.BLEND_RGB_ADD)
        lit = piece.copy()
        lit.blit(lamps, special_flags=pygame.BLEND_RGB_MULT)
        piece.blit(light, special_flags=pygame.BLEND_RGB_MULT)
        piece.blit(lit, special_flags=pygame.BLEND_RGB_ADD)  # under a lamp it is brighter than by day

    def _paint_cover(self, piece: Surface, area: Rect, on_roof: bool) -> None:
        """Draws bare cover and all shadows, whose length tells low cover from full whatever the art."""
        left, top, right, bottom = (round(edge / self.scale) for edge in (*area.topleft, *area.bottomright))
        around = self.board.obstacles_in((left - _LONGEST_SHADOW, top - _LONGEST_SHADOW, right, bottom))
        near = [obstacle for obstacle in around if obstacle.on_roof == on_roof]
        if not near:
            return
        shade = Surface(area.size, pygame.SRCALPHA)
        for part, alpha in ((1.15, 30), (1, 62), (0.85, 92)):  # a soft edge
            for obstacle in near:
                shape, cast = obstacle.shape, round(_SHADOW[obstacle.height] * part)
                shadow = hull([*shape.points, *((x + cast, y + cast) for x, y in shape.points)], shape.radius)
                self._fill(shade, area, shadow, (8, 8, 20, alpha))
        for obstacle in near:
            self._fill(
                shade,
                area,
                obstacle.shape,
                _plain(obstacle) if self._is_bare(obstacle.shape) else (0, 0, 0, 0),
            )
        piece.blit(shade)

    def _is_bare(self, shape: Shape) -> bool:
        return self.bare is None or shape in self.bare

    def _fill(self, surface: Surface, area: Rect, shape: Shape, colour: tuple[int, ...]) -> None:
        points = [Vector2(point) * self.scale - area.topleft for point in shape.points]
        fill_shape(surface, points, shape.radius * self.scale, colour)


def _plain(obstacle: Obstacle) -> Colour:
    return _PLAIN_ROOF if obstacle.roof else _PLAIN_COVER[obstacle.height]


def _wear(area: Rect) -> Surface:
    """Blotches far larger than a tile, so that the tiles' repeating does not show."""
    left, top = area.x // _WEAR_PIXELS, area.y // _WEAR_PIXELS
    cells = Rect(left % _WEAR_SIDE, top % _WEAR_SIDE, area.w // _WEAR_PIXELS + 3, area.h // _WEAR_PIXELS + 3)
    blown = pygame.transform.smoothscale(
        _blotches().subsurface(cells), (Vector2(cells.size) - (1, 1)) * _WEAR_PIXELS
    )
    return blown.subsurface(area.move(-left * _WEAR_PIXELS, -top * _WEAR_PIXELS))


@cache
def _blotches() -> Surface:
    chance, whole = Random(0), Surface((_WEAR_SIDE + 64,) * 2, depth=32)
    whole.fill((206, 204, 204))
    for cell, depth in ((16, 30), (4, 15), (1, 8)):
        side = _WEAR_SIDE // cell
        grains = pygame.image.frombytes(chance.randbytes(side * side), (side, side), "P")
        grains.set_palette([(shade * depth // 255,) * 3 for shade in range(256)])
        wrapped = Surface((whole.width // cell + 1,) * 2, depth=32)
        wrapped.blits([(grains, (x, y)) for x in (0, side) for y in (0, side)])
        whole.blit(pygame.transform.smoothscale(wrapped, whole.size), special_flags=pygame.BLEND_RGB_ADD)
    return whole
