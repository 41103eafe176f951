"""The map under the figures: Tiled's layers, or the bare board when the map is not to be found."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import CM, MM, distance
from game.board.shapes import Shape, hull
from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND
from game.content.tiled import Layer, MapObject, Tile, TiledMap
from game.engine.scenario import Scenario
from game.errors import BlacktopError
from game.ui.camera import Camera
from game.ui.canvas import fill_shape

_CHUNK = 8  # tiles a side
_PLAIN_TILE = 48
_SHADOW = {"low": CM * 3 // 10, "full": CM * 9 // 10}
_PLAIN_COVER = {"low": (150, 132, 100), "full": (84, 88, 104)}
_PLAIN_GROUND = {ROAD: (61, 63, 69), OFF_ROAD: (160, 140, 104), SAND: (222, 196, 140), DEBRIS: (104, 92, 84)}
_DUSK = (186, 188, 226)
_PLAIN_ROOF, _PLAIN_LADDER = (104, 100, 112), (214, 178, 70)
_FIXED = ("cover", "ladder", "stairs")
_IN_PLAY = ("unit", "decoy", "door", "weapon", "hazard")  # these change, so are drawn from the state
_LARGEST_PROP = 4096  # pixels


class Backdrop:
    def __init__(self, scenario: Scenario, art: TiledMap | None) -> None:
        self.scenario, self.board, self.art = scenario, scenario.board, art
        plain_height = max(1, _PLAIN_TILE * self.board.tile[1] // self.board.tile[0])
        self.tile = art.tile_size if art else (_PLAIN_TILE, plain_height)
        self.scale = self.tile[0] / self.board.tile[0]
        self._images = _images_in(art) if art else {}
        self._props = [list(_props_of(layer)) for layer in art.layers] if art else []
        # Cover that was drawn as a bare shape has no picture, and must still be seen.
        things = [thing for layer in art.layers for thing in layer.objects] if art else []
        middles = [thing.at(0.5, 0.5) for thing in things if thing.kind in _FIXED and not thing.tile]
        self._bare_cover = [(round(x / self.scale), round(y / self.scale)) for x, y in middles]
        self._tile = lru_cache(maxsize=None)(self._cut)
        self._prop = lru_cache(maxsize=64)(self._turn)
        self._chunk = lru_cache(maxsize=96)(self._paint)
        self._scaled: dict[tuple[int, int], Surface] = {}
        self._scaled_for = 0.0

    def draw(self, surface: Surface, camera: Camera) -> None:
        if self._scaled_for != camera.scale:
            self._scaled, self._scaled_for = {}, camera.scale
        (width, height), size = (side * _CHUNK for side in self.board.tile), self.board.size
        (left, top), (right, bottom) = (
            camera.point(camera.view.topleft),
            camera.point(camera.view.bottomright),
        )
        shown = {}
        for row in range(max(0, top) // height, min(size[1] - 1, bottom) // height + 1):
            for column in range(max(0, left) // width, min(size[0] - 1, right) // width + 1):
                near = camera.pixel((column * width, row * height))
                far = camera.pixel((min(size[0], (column + 1) * width), min(size[1], (row + 1) * height)))
                picture = self._scaled.get((column, row))
                if picture is None:
                    # One pixel over, so that rounding never opens a seam.
                    extent = int(far.x - near.x) + 1, int(far.y - near.y) + 1
                    picture = pygame.transform.smoothscale(self._chunk(column, row), extent)
                shown[column, row] = picture
                surface.blit(picture, (near.x // 1, near.y // 1))
        self._scaled = shown

    def _paint(self, column: int, row: int) -> Surface:
        cells = Rect(column * _CHUNK, row * _CHUNK, _CHUNK, _CHUNK)
        cells = cells.clip(0, 0, len(self.board.ground[0]), len(self.board.ground))
        area = Rect(
            cells.x * self.tile[0], cells.y * self.tile[1], cells.w * self.tile[0], cells.h * self.tile[1]
        )
        chunk = Surface(area.size, depth=32)
        spots = [
            (x, y, Rect(x * self.tile[0] - area.x, y * self.tile[1] - area.y, *self.tile))
            for y in range(cells.top, cells.bottom)
            for x in range(cells.left, cells.right)
        ]
        for x, y, spot in spots:
            chunk.fill(_PLAIN_GROUND.get(self.board.ground[y][x], _PLAIN_GROUND[OFF_ROAD]), spot)
        for layer, props in zip(self.art.layers if self.art else (), self._props, strict=True):
            tiles = ((layer.cells[y][x], spot) for x, y, spot in spots if layer.cells)
            pictures = [(self._tile(tile), spot) for tile, spot in tiles if tile]
            for thing, bounds in props:
                if bounds.colliderect(area):
                    picture = self._prop(thing)
                    pictures.append((picture, picture.get_rect(center=bounds.center).move(-area.x, -area.y)))
            for picture, spot in pictures:
                picture.set_alpha(round(255 * layer.opacity))
                chunk.blit(picture, spot)
        for on_roof in (False, True):
            self._paint_cover(chunk, area, on_roof)
        for ladder in self.board.ladders:
            if not self._has_art(ladder.shape):
                self._fill(chunk, area, ladder.shape, _PLAIN_LADDER)
        if self.scenario.light == "dim":
            chunk.fill(_DUSK, special_flags=pygame.BLEND_RGB_MULT)
        return chunk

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
            has_art = self._has_art(obstacle.shape)
            plain = _PLAIN_ROOF if obstacle.roof else _PLAIN_COVER[obstacle.height]
            self._fill(shade, area, obstacle.shape, (0, 0, 0, 0) if has_art else plain)
        chunk.blit(shade, (0, 0))

    def _has_art(self, shape: Shape) -> bool:
        return bool(self.art) and all(distance(shape.centre, dot) > MM for dot in self._bare_cover)

    def _fill(self, surface: Surface, area: Rect, shape: Shape, colour: tuple[int, ...]) -> None:
        points = [Vector2(point) * self.scale - area.topleft for point in shape.points]
        fill_shape(surface, points, shape.radius * self.scale, colour)

    def _cut(self, tile: Tile) -> Surface:
        picture = Surface(tile.area[2:], pygame.SRCALPHA)
        image = self._images[tile.image]
        image.set_colorkey(f"#{tile.clear_colour.lstrip('#')}" if tile.clear_colour else None)
        picture.blit(image, (0, 0), tile.area)
        horizontal, vertical, diagonal = tile.flips
        if diagonal:
            picture = pygame.transform.flip(pygame.transform.rotate(picture, -90), True, False)
        return pygame.transform.flip(picture, horizontal, vertical)

    def _turn(self, thing: MapObject) -> Surface:
        assert thing.tile
        size = [min(_LARGEST_PROP, max(1, round(side))) for side in thing.size]
        picture = pygame.transform.smoothscale(self._tile(thing.tile), size)
        if thing.rotation % 90:
            return pygame.transform.rotozoom(picture, -thing.rotation, 1)
        return pygame.transform.rotate(picture, -thing.rotation)


def _props_of(layer: Layer) -> Iterator[tuple[MapObject, Rect]]:
    for thing in sorted(layer.objects, key=lambda thing: thing.origin[1] if layer.top_down else 0):
        if thing.tile and thing.kind not in _IN_PLAY:
            xs, ys = zip(*thing.corners, strict=True)
            yield (
                thing,
                Rect(round(min(xs)), round(min(ys)), round(max(xs) - min(xs)), round(max(ys) - min(ys))),
            )


def _images_in(art: TiledMap) -> dict[Path, Surface]:
    tiles = [tile for layer in art.layers for row in layer.cells for tile in set(row)]
    tiles += [thing.tile for layer in art.layers for thing in layer.objects]
    images = {}
    for path in sorted({tile.image for tile in tiles if tile}):
        try:
            images[path] = pygame.image.load(path)
        except (pygame.error, OSError) as error:
            raise BlacktopError(f"{art.path}: cannot read the image {path}: {error}") from error
    return images
