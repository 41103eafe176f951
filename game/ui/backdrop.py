"""The map under the figures: Tiled's layers, or the bare board when the map is not to be found."""

import math
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import CM
from game.board.shapes import Shape, hull
from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND
from game.content.scenarios import bare_shapes
from game.content.tiled import TiledMap
from game.engine.scenario import Scenario
from game.ui.camera import Camera
from game.ui.canvas import fill_shape
from game.ui.map_art import MapArt

GROUND_COLOURS = {ROAD: (61, 63, 69), OFF_ROAD: (160, 140, 104), SAND: (222, 196, 140), DEBRIS: (104, 92, 84)}

_CHUNK = 512  # pixels a side, of the map's own; fewer if that is much of the table
_LONGEST_CHUNK = 24 * CM
_MOST_CHUNKS = 100  # kept, at that size
_PLAIN_TILE = 48
_SHADOW = {"low": CM * 3 // 10, "full": CM * 9 // 10}
_PLAIN_COVER = {"low": (150, 132, 100), "full": (84, 88, 104)}
_PLAIN_ROOF, _PLAIN_LADDER = (104, 100, 112), (214, 178, 70)
_DUSK = (186, 188, 226)
_IN_PLAY = ("unit", "decoy", "door", "weapon", "hazard")  # these change, so are drawn from the state


@dataclass(frozen=True)
class _Chunk:
    picture: Surface
    until: float  # when an animated tile on it changes


class Backdrop:
    def __init__(self, scenario: Scenario, art: TiledMap | None) -> None:
        self.scenario, self.board = scenario, scenario.board
        self.art = MapArt(art, _IN_PLAY) if art else None
        self.tile = (
            art.tile_size
            if art
            else (_PLAIN_TILE, max(1, _PLAIN_TILE * self.board.tile[1] // self.board.tile[0]))
        )
        self.scale = self.tile[0] / self.board.tile[0]
        self.extent = Rect(
            0, 0, len(self.board.ground[0]) * self.tile[0], len(self.board.ground) * self.tile[1]
        )
        # Cover that was drawn as a bare shape has no picture, and must still be seen.
        self._bare = bare_shapes(art) if art else None
        self._side = max(1, min(_CHUNK, round(_LONGEST_CHUNK * self.scale)))
        self._painted: dict[tuple[int, int], _Chunk] = {}
        self._scaled: dict[tuple[int, int], _Chunk] = {}
        self._scaled_for, self._now = 0.0, 0

    def tick(self, milliseconds: int) -> bool:
        """Whether an animated tile in view has changed."""
        self._now += milliseconds
        return any(chunk.until <= self._now for chunk in self._scaled.values())

    def draw(self, surface: Surface, camera: Camera) -> None:
        if self._scaled_for != camera.scale:
            self._scaled, self._scaled_for = {}, camera.scale
        corners = [
            Vector2(camera.point(corner)) * self.scale
            for corner in (camera.view.topleft, camera.view.bottomright)
        ]
        seen, side, shown = (
            Rect(corners[0], corners[1] - corners[0]).inflate(2, 2).clip(self.extent),
            self._side,
            {},
        )
        for row in range(seen.top // side, -(-seen.bottom // side)):
            for column in range(seen.left // side, -(-seen.right // side)):
                area = Rect(column * side, row * side, side, side).clip(self.extent)
                near, far = (
                    camera.pixel(Vector2(corner) / self.scale) for corner in (area.topleft, area.bottomright)
                )
                chunk = self._scaled.get((column, row))
                if chunk is None or chunk.until <= self._now:
                    whole = self._chunk(area)
                    # One pixel over, so that rounding never opens a seam.
                    size = int(far.x - near.x) + 1, int(far.y - near.y) + 1
                    chunk = _Chunk(pygame.transform.smoothscale(whole.picture, size), whole.until)
                shown[column, row] = chunk
                surface.blit(chunk.picture, (near.x // 1, near.y // 1))
        self._scaled = shown

    def _chunk(self, area: Rect) -> _Chunk:
        chunk = self._painted.pop(area.topleft, None)
        if chunk is None or chunk.until <= self._now:
            chunk = self._paint(area)
        self._painted[area.topleft] = chunk
        if len(self._painted) * (self._side / _CHUNK) ** 2 > _MOST_CHUNKS:
            del self._painted[next(iter(self._painted))]
        return chunk

    def _paint(self, area: Rect) -> _Chunk:
        chunk, (width, height) = Surface(area.size, depth=32), self.tile
        for y in range(area.top // height, -(-area.bottom // height)):
            for x in range(area.left // width, -(-area.right // width)):
                colour = GROUND_COLOURS.get(self.board.ground[y][x], GROUND_COLOURS[OFF_ROAD])
                chunk.fill(
                    colour,
                    Rect(x * width - area.x, y * height - area.y, width, height).clip(chunk.get_rect()),
                )
        if self.art and self.art.tiled.background:
            chunk.fill(self.art.tiled.background)
        until = self.art.paint(chunk, area, self._now) if self.art else math.inf
        for on_roof in (False, True):
            self._paint_cover(chunk, area, on_roof)
        for ladder in self.board.ladders:
            if self._is_bare(ladder.shape):
                self._fill(chunk, area, ladder.shape, _PLAIN_LADDER)
        if self.scenario.light == "dim":
            chunk.fill(_DUSK, special_flags=pygame.BLEND_RGB_MULT)
        return _Chunk(chunk, until)

    def _paint_cover(self, chunk: Surface, area: Rect, on_roof: bool) -> None:
        """Shadows come from the board, so their length tells low cover from full, whatever the art."""
        left, top, right, bottom = (round(edge / self.scale) for edge in (*area.topleft, *area.bottomright))
        around = self.board.obstacles_in((left - CM, top - CM, right, bottom))
        near = [obstacle for obstacle in around if obstacle.on_roof == on_roof]
        if not near:
            return
        shade = Surface(area.size, pygame.SRCALPHA)
        for obstacle in near:
            shape, cast = obstacle.shape, _SHADOW[obstacle.height]
            shadow = hull([*shape.points, *((x + cast, y + cast) for x, y in shape.points)], shape.radius)
            self._fill(shade, area, shadow, (8, 8, 20, 84))
        for obstacle in near:
            plain = _PLAIN_ROOF if obstacle.roof else _PLAIN_COVER[obstacle.height]
            self._fill(shade, area, obstacle.shape, plain if self._is_bare(obstacle.shape) else (0, 0, 0, 0))
        chunk.blit(shade, (0, 0))

    def _is_bare(self, shape: Shape) -> bool:
        return self._bare is None or shape in self._bare

    def _fill(self, surface: Surface, area: Rect, shape: Shape, colour: tuple[int, ...]) -> None:
        points = [Vector2(point) * self.scale - area.topleft for point in shape.points]
        fill_shape(surface, points, shape.radius * self.scale, colour)
