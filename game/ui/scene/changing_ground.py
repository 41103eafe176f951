"""The ground as a game changes it: scenery that breaks, and what triggers show or remove."""

import pygame
from pygame import Rect, Surface, Vector2

from game.board.shapes import Shape, contains, overlaps
from game.board.terrain import Obstacle
from game.content.changing_art import ChangingArt
from game.content.links import Part
from game.content.tiled import MapObject, TiledMap
from game.engine.queries import State
from game.ui.kit.brush import fill_shape
from game.ui.scene.ground import IN_PLAY, Ground
from game.ui.scene.map_art import MapArt


class _ArtWithGaps(MapArt):
    """Also leaves out what is `breached`, but only within the `gaps`."""

    def __init__(self, tiled: TiledMap, scale: float) -> None:
        super().__init__(tiled, IN_PLAY)
        self._scale = scale
        self.gaps: dict[Shape, Rect] = {}  # with the pixels round each
        self.breached: set[Part] = set()

    def paint(self, surface: Surface, area: Rect, milliseconds: int = 0) -> float:
        gaps = [gap for gap, pixels in self.gaps.items() if area.colliderect(pixels)]
        under = surface.copy() if gaps else None
        until = super().paint(surface, area, milliseconds)
        if under:
            usual, self.hidden = self.hidden, self.hidden | self.breached
            super().paint(under, area, milliseconds)
            self.hidden = usual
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


class GroundChanges:
    """Keeps a ground up with a game. Making one goes through the whole map again, which is slow."""

    def __init__(self, ground: Ground) -> None:
        self._ground, self._drawn_bare = ground, set(ground.bare or ())
        self._changing = ChangingArt(ground.art.tiled, ground.scenario.rules) if ground.art else None
        if self._changing:
            ground.art = _ArtWithGaps(self._changing.tiled, ground.scale)

    def follow(self, state: State) -> list[Rect]:
        """Gives the ground a state's scenery. Returns the parts of the picture that this changes."""
        ground, art = self._ground, self._ground.art
        before, now = ({each.shape for each in board.obstacles} for board in (ground.board, state.terrain))
        changed = [ground.pixels_round(each) for each in before ^ now]
        ground.board = state.terrain
        ground.rubble = {each: ground.rubble.get(each) or self._source_of(each) for each in state.rubble}
        if not (self._changing and isinstance(art, _ArtWithGaps)):
            return changed
        whole = {each.shape for each in ground.scenario.all.obstacles}
        broken = [each for each in whole - now if any(overlaps(each, gap) for gap in state.rubble)]
        remains = {each: [rest for rest in now - whole if contains(each, rest.centre)] for each in broken}
        ground.bare = self._drawn_bare.union(*(remains[each] for each in broken if each in self._drawn_bare))
        levelled = self._changing.parts_with(each for each in broken if not remains[each])
        gone = self._changing.off_the_table(state.fired)
        gone.update(part for part, is_all in levelled.items() if is_all and isinstance(part, MapObject))
        changed += filter(None, map(art.extent_of, gone ^ art.hidden))
        art.hidden, art.breached = gone, self._changing.parts_with(broken).keys() - gone
        art.gaps = {each: ground.pixels_round(each) for each in state.rubble} if art.breached else {}
        return changed

    def _source_of(self, rubble: Shape) -> Obstacle | None:
        standing = (each for each in self._ground.scenario.all.obstacles if not each.roof)
        return next((each for each in standing if contains(each.shape, rubble.centre)), None)
