"""The ground as a game changes it: scenery that breaks, and what triggers show or remove."""

from collections.abc import Collection, Iterable, Iterator

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import CM, MM
from game.board.shapes import Shape, contains, grown, overlaps
from game.board.terrain import Obstacle
from game.content.changing_art import ChangingArt
from game.content.links import Part
from game.content.tiled import Layer, MapObject, Tile, TiledMap
from game.engine.queries import State
from game.ui.kit.brush import fill_shape
from game.ui.scene.ground import Ground
from game.ui.scene.map_art import MapArt
from game.ui.scene.scenery import paint_rubble

_SHADOWS = 2 * CM  # the furthest that one falls


class _ArtWithGaps(MapArt):
    """Leaves out what is `gone`, and what is `breached` within the `gaps`."""

    def __init__(self, tiled: TiledMap, leaving_out: Collection[str], scale: float) -> None:
        super().__init__(tiled, leaving_out)
        self._scale = scale
        self.gaps: list[Shape] = []
        self.gone: set[Part] = set()
        self.breached: set[Part] = set()
        self._is_in_a_gap = False

    def paint(self, surface: Surface, area: Rect, milliseconds: int = 0) -> float:
        gaps = [each for each in self.gaps if area.colliderect(_pixels(each, self._scale, MM))]
        under = surface.copy() if gaps else None
        until = super().paint(surface, area, milliseconds)
        if under:
            self._is_in_a_gap = True
            super().paint(under, area, milliseconds)
            self._is_in_a_gap = False
            self._copy_within(gaps, under, surface, area)
        return until

    def _copy_within(self, gaps: list[Shape], under: Surface, surface: Surface, area: Rect) -> None:
        stencil = Surface(area.size, pygame.SRCALPHA)
        for gap in gaps:
            points = [Vector2(point) * self._scale - area.topleft for point in gap.points]
            fill_shape(stencil, points, gap.radius * self._scale + (2 if gap.radius else 0), (0, 0, 0, 255))
            if points[2:]:  # or the picture's own outline would be left
                pygame.draw.polygon(stencil, (0, 0, 0, 255), points, 4)
        pygame.mask.from_surface(stencil).to_surface(surface, under, unsetcolor=None)

    def _is_left_out(self, part: Part) -> bool:
        return part in self.gone or (self._is_in_a_gap and part in self.breached)

    @property
    def _lamps(self) -> list[tuple[MapObject, Tile]]:
        things = (each for things in self._things.values() for each in things if each not in self.gone)
        return [(each, each.tile) for each in things if each.tile and each.properties.get("lamp") == "true"]

    def _cells(self, layer: Layer, area: Rect, milliseconds: int) -> Iterator[tuple[Surface, Vector2, float]]:
        return iter(()) if self._is_left_out(layer) else super()._cells(layer, area, milliseconds)

    def _backcloth(self, layer: Layer, area: Rect) -> Iterator[tuple[Surface, Vector2, float]]:
        return iter(()) if layer in self.gone else super()._backcloth(layer, area)

    def _objects(
        self, layer: Layer, area: Rect, milliseconds: int
    ) -> Iterator[tuple[Surface, Vector2, float, float]]:
        things = (self._things[layer][number] for number in area.collidelistall(self._bounds[layer]))
        for thing, drawn in zip(things, super()._objects(layer, area, milliseconds), strict=True):
            if not self._is_left_out(thing):
                yield drawn

    def extent_of(self, parts: Iterable[Part]) -> Iterator[Rect]:
        for part in parts:
            if isinstance(part, MapObject):
                xs, ys = zip(*part.corners, strict=True)
                box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(6, 6)
                yield box.scale_by(2) if "lamp" in part.properties else box
            elif part.tiles or part.image:
                yield Rect((0, 0), self.tiled.size)


class ChangingGround(Ground):
    def __init__(self, plain: Ground) -> None:
        """Takes over from a ground that has not changed yet, whose map was slow to go through."""
        vars(self).update(vars(plain))
        self._changing = ChangingArt(self.art.tiled, self.scenario.rules) if self.art else None
        if self._changing and self.art:
            self.art = _ArtWithGaps(self._changing.tiled, self.art._leaving_out, self.scale)
        self._drawn_bare = set(self._bare or ())
        self._rubble: dict[Shape, Obstacle | None] = {}  # with what it was

    def follow(self, state: State) -> list[Rect]:
        """Takes on a state's scenery. Returns the parts of the picture that this changes."""
        before, now = ({each.shape for each in board.obstacles} for board in (self.board, state.terrain))
        changed = [_pixels(each, self.scale, _SHADOWS) for each in before ^ now]
        self.board = state.terrain
        self._rubble = {each: self._rubble.get(each) or self._source_of(each) for each in state.rubble}
        if not (self._changing and isinstance(self.art, _ArtWithGaps)):
            return changed
        whole = {each.shape for each in self.scenario.all.obstacles}
        broken = [each for each in whole - now if any(overlaps(each, gap) for gap in state.rubble)]
        remains = {each: [rest for rest in now - whole if contains(each, rest.centre)] for each in broken}
        self._bare = self._drawn_bare.union(*(remains[each] for each in broken if each in self._drawn_bare))
        levelled = self._changing.parts_with(each for each in broken if not remains[each])
        gone = self._changing.off_the_table(state.fired)
        gone.update(part for part, is_all in levelled.items() if is_all and isinstance(part, MapObject))
        changed += self.art.extent_of(gone ^ self.art.gone)
        self.art.gone, self.art.breached = gone, self._changing.parts_with(broken).keys() - gone
        self.art.gaps = list(state.rubble) if self.art.breached else []
        return changed

    def _source_of(self, rubble: Shape) -> Obstacle | None:
        standing = (each for each in self.scenario.all.obstacles if not each.roof)
        return next((each for each in standing if contains(each.shape, rubble.centre)), None)

    def _paint_cover(self, piece: Surface, area: Rect, on_roof: bool) -> None:
        for shape, source in () if on_roof else self._rubble.items():
            if area.colliderect(_pixels(shape, self.scale, _SHADOWS)):
                paint_rubble(piece, -Vector2(area.topleft), self.scale, shape, source)
        super()._paint_cover(piece, area, on_roof)


def _pixels(shape: Shape, scale: float, margin: int) -> Rect:
    left, top, right, bottom = (edge * scale for edge in grown(shape.bounds, margin))
    return Rect(left, top, right - left, bottom - top)
