"""A map's layers, drawn as Tiled draws them."""

import io
import math
from collections.abc import Collection, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

import pygame
from pygame import Rect, Surface, Vector2

from game.content.tiled import Layer, MapObject, Tile, TiledMap
from game.content.tiled.model import WHITE, Rgba, Text
from game.content.tiled.objects import colour
from game.errors import BlacktopError
from game.ui.kit import theme

_LARGEST = 8192  # pixels along one object's side
_BLENDS = {"add": ("black", pygame.BLEND_RGB_ADD), "multiply": ("white", pygame.BLEND_RGB_MULT)}
_MISSING = (200, 40, 60, 150)


class MapArt:
    def __init__(self, tiled: TiledMap, leaving_out: Collection[str] = ()) -> None:
        """Leaves out what has a class in `leaving_out`, which is drawn by other means."""
        self.tiled, self._leaving_out = tiled, leaving_out
        self.hidden: set[Layer | MapObject] = set()  # a hidden layer's objects are still drawn
        self.layers = [layer for layer in tiled.layers if layer.visible]
        self._things = {layer: list(self._drawn(layer)) for layer in self.layers}
        self._bounds = {layer: [_bounds(thing) for thing in things] for layer, things in self._things.items()}
        self._overhang = {layer: self._reach(layer) for layer in self.layers}
        self._image, self._cut = cache(self._load), cache(self._cut_out)
        self._shaped = lru_cache(maxsize=256)(self._shape)

    def paint(self, surface: Surface, area: Rect, milliseconds: int = 0) -> float:
        """Draws the part of the map in `area`. Returns when an animation will next change it."""
        until = math.inf
        for layer in self.layers:
            for picture, spot, changes, opacity in (
                *((*each, 1) for each in self._cells(layer, area, milliseconds)),
                *self._objects(layer, area, milliseconds),
                *((*each, 1) for each in self._backcloth(layer, area)),
            ):
                picture.set_alpha(round(255 * layer.opacity * opacity))
                at = math.floor(spot[0] + 0.5) - area.x, math.floor(spot[1] + 0.5) - area.y
                _lay(picture, surface, at, layer.blend)
                until = min(until, changes)
        return until

    def is_blank(self, area: Rect) -> bool:
        """Whether nothing at all is drawn in `area`."""
        for layer in self.layers:
            if area.collidelist(self._bounds[layer]) >= 0 or any(self._backcloth(layer, area)):
                return False
            if layer.tiles and any(self._cells(layer, area, 0)):
                return False
        return True

    def extent_of(self, part: Layer | MapObject) -> Rect | None:
        """All that a part can change of the picture, its light included."""
        if isinstance(part, MapObject):
            return _bounds(part).scale_by(2) if "lamp" in part.properties else _bounds(part)
        return Rect((0, 0), self.tiled.size) if part.tiles or part.image else None

    @property
    def has_lamps(self) -> bool:
        return any(thing not in self.hidden for thing, _ in self._lamps)

    def lamplight(self, area: Rect) -> Surface:
        """What objects with the property `lamp` shed: their own picture, at twice the size."""
        light = Surface(area.size, depth=32)
        for thing, tile in self._lamps:
            reach = _bounds(thing).scale_by(2)
            if area.colliderect(reach) and thing not in self.hidden:
                size = min(_LARGEST, reach.width), min(_LARGEST, reach.height)
                light.blit(self._shaped(tile, WHITE, size, 0), reach.move(-area.x, -area.y))
        return light

    @cached_property
    def _lamps(self) -> list[tuple[MapObject, Tile]]:
        things = (thing for things in self._things.values() for thing in things)
        return [(each, each.tile) for each in things if each.tile and each.properties.get("lamp") == "true"]

    def _drawn(self, layer: Layer) -> Iterator[MapObject]:
        for thing in sorted(layer.objects, key=lambda thing: thing.origin[1] if layer.top_down else 0):
            if (
                thing.visible
                and (thing.tile or thing.text)
                and not (thing.kind in self._leaving_out and layer.played and thing.played)
            ):
                yield thing

    def _reach(self, layer: Layer) -> int:
        """How many cells away a tile of this layer may still show."""
        beyond = (
            (max(0, side - cell) + abs(shift)) / cell
            for tile in layer.tiles
            for side, shift, cell in zip(
                (max(tile.size),) * 2, tile.offset, self.tiled.tile_size, strict=True
            )
        )
        return math.ceil(max(beyond, default=0))

    def _cells(self, layer: Layer, area: Rect, milliseconds: int) -> Iterator[tuple[Surface, Vector2, float]]:
        if not layer.cells or layer in self.hidden:
            return
        tiled, reach, (width, height) = self.tiled, self._overhang[layer], self.tiled.tile_size
        left, top = int((area.x - layer.offset[0]) // width), int((area.y - layer.offset[1]) // height)
        columns = range(max(0, left - reach), min(tiled.columns, left + area.width // width + 2 + reach))
        rows = range(max(0, top - reach), min(tiled.rows, top + area.height // height + 2 + reach))
        for y in reversed(rows) if tiled.render_order.endswith("up") else rows:
            for x in reversed(columns) if tiled.render_order.startswith("left") else columns:
                tile = layer.cells[y][x]
                if tile is None or (tile.kind in self._leaving_out and layer.played and not tile.is_scenery):
                    continue
                frame, until = tile.frame_at(milliseconds)
                if tile.fills_cell:
                    yield *self._placed(tiled.painted(layer, tile, x, y), frame, layer.tint), until
                else:
                    corner = Vector2(x * width, (y + 1) * height - frame.size[1]) + layer.offset + tile.offset
                    yield self._cut(frame, layer.tint), corner, until

    def _objects(
        self, layer: Layer, area: Rect, milliseconds: int
    ) -> Iterator[tuple[Surface, Vector2, float, float]]:
        for number in area.collidelistall(self._bounds[layer]):
            thing = self._things[layer][number]
            if thing in self.hidden:
                continue
            frame, until = thing.tile.frame_at(milliseconds) if thing.tile else (thing.text, math.inf)
            assert frame
            yield *self._placed(thing, frame, layer.tint), until, thing.opacity

    def _backcloth(self, layer: Layer, area: Rect) -> Iterator[tuple[Surface, Vector2, float]]:
        if layer.image is None or layer in self.hidden:
            return
        starts = [
            [at + side * step for step in range(int((near - at) // side), int((far - at) // side) + 1)]
            if repeats
            else [at]
            for at, side, repeats, near, far in zip(
                layer.offset, layer.image.size, layer.repeats, area.topleft, area.bottomright, strict=True
            )
        ]
        yield from (
            (self._cut(layer.image, layer.tint), Vector2(x, y), math.inf)
            for x in starts[0]
            for y in starts[1]
        )

    def _placed(self, thing: MapObject, shown: Tile | Text, tint: Rgba) -> tuple[Surface, Vector2]:
        width, height = (min(_LARGEST, max(1, round(side))) for side in thing.size)
        picture = self._shaped(shown, tint, (width, height), thing.rotation % 360)
        return picture, Vector2(thing.at(0.5, 0.5)) - Vector2(picture.size) / 2

    def _shape(self, shown: Tile | Text, tint: Rgba, size: tuple[int, int], rotation: float) -> Surface:
        if isinstance(shown, Text):
            picture = _lettered(shown, size)
        else:
            picture = self._cut(shown, tint)
            size = picture.get_rect().fit((0, 0), size).size if shown.keeps_aspect else size
            # Tiled shows enlarged pixels as they are.
            shrinks = size[0] < picture.width or size[1] < picture.height
            picture = (pygame.transform.smoothscale if shrinks else pygame.transform.scale)(picture, size)
        if rotation % 90 == 0:
            return pygame.transform.rotate(picture, -rotation)
        # With a clear border, since rotozoom drops the outermost pixels.
        framed = Surface(Vector2(picture.size) + Vector2(4), pygame.SRCALPHA)
        picture.set_alpha(255)
        framed.blit(picture, (2, 2))
        return pygame.transform.rotozoom(framed, -rotation, 1)

    def _cut_out(self, tile: Tile, tint: Rgba) -> Surface:
        picture = Surface(tile.area[2:], pygame.SRCALPHA)
        if tile.image is None:
            picture.fill(_MISSING)
            pygame.draw.lines(
                picture, WHITE, False, [(0, 0), picture.size, (picture.width, 0), (0, picture.height)]
            )
        else:
            picture.blit(self._image(tile.image, tile.clear_colour), (0, 0), tile.area)
        if tint != WHITE:
            picture.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
        horizontal, vertical, diagonal = tile.flips
        if diagonal:
            picture = pygame.transform.flip(pygame.transform.rotate(picture, -90), True, False)
        return pygame.transform.flip(picture, horizontal, vertical) if horizontal or vertical else picture

    def _load(self, path: Path | bytes, clear_colour: str | None) -> Surface:
        try:
            loaded = pygame.image.load(io.BytesIO(path) if isinstance(path, bytes) else path)
        except (pygame.error, OSError) as error:
            name = "an embedded image" if isinstance(path, bytes) else f"the image {path}"
            raise BlacktopError(f"{self.tiled.path}: cannot read {name}: {error}") from error
        image = Surface(loaded.size, pygame.SRCALPHA)
        image.blit(loaded, (0, 0))
        if clear_colour:
            clear = pygame.mask.from_threshold(
                image, colour(f"#{clear_colour.lstrip('#')[-6:]}")[:3], (1, 1, 1, 255)
            )
            clear.to_surface(image, setcolor=(0, 0, 0, 0), unsetcolor=None)
        return image


def _lay(picture: Surface, surface: Surface, at: tuple[int, int], blend: str) -> None:
    if blend not in _BLENDS:
        surface.blit(picture, at)
        return
    # pygame's blends ignore alpha, so the picture is first laid on the colour that would change nothing.
    neutral, flag = _BLENDS[blend]
    solid = Surface(picture.size, depth=32)
    solid.fill(neutral)
    solid.blit(picture)
    surface.blit(solid, at, special_flags=flag)


def _lettered(text: Text, size: tuple[int, int]) -> Surface:
    """A text object's picture, in the game's own typeface."""
    font, box = theme.font(min(500, max(1, text.size)), text.bold), Surface(size, pygame.SRCALPHA)
    words = font.render(
        text.words.replace("\0", "")[:2000], True, text.colour, wraplength=size[0] if text.wraps else 0
    )
    box.blit(words, (Vector2(size) - words.size).elementwise() * Vector2(text.align))
    return box


def _bounds(thing: MapObject) -> Rect:
    xs, ys = zip(*thing.corners, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(6, 6)
