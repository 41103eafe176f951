"""Measuring what is on a map in table lengths, and noting what is wrong with it."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise, product

from game.board.geometry import CM, HEADINGS, Point, offset, toward
from game.board.polygons import convex_pieces
from game.board.shapes import Shape, circle, hull
from game.content.classes import FROM_A_LAYER, NEWER_PROPERTIES, PROPERTIES, properties_of
from game.content.links import Links, Part
from game.content.properties import Properties, misspelling_of
from game.content.rule_sets import RuleSet
from game.content.tiled import Layer, MapObject, Pixel, Problem, TiledMap
from game.content.tiled.limits import LimitError, Tally
from game.errors import BlacktopError

WALL = CM // 2  # how thick a polyline is
# What is on the table, where a tile's collision shapes count each time that it is used.
_ON_THE_TABLE = {
    "pieces": 200_000,
    "shapes": 400_000,
    "corners": 5_000_000,
    "cells under shapes of ground": 40_000_000,
    "properties": 5_000_000,
}
_ELLIPSE = [offset((0, 0), heading, 10**6) for heading in range(HEADINGS)]


class Survey:
    def __init__(self, tiled: TiledMap, tile_length: int, rules: RuleSet) -> None:
        self.rules = rules
        self.tiled, self.scale = tiled, tile_length / tiled.tile_size[0]
        self.tile = tile_length, max(1, round(tiled.tile_size[1] * self.scale))
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self.tally = Tally("the map", _ON_THE_TABLE)
        self.found_at: dict[Point, MapObject] = {}  # for naming what the engine refuses
        self.blamed: dict[str, MapObject] = {}  # the same, by the text of the refusal
        self.links = Links(tiled)
        self.triggers: dict[str, MapObject] = {}  # by their ids
        self.source: dict[MapObject, Part] = {}  # of each thing in play: the map's own object, or its layer
        self.made: dict[Part, list[object]] = {}  # what each has put in the scenario; an objective by number

    def culprit(self, at: Point | None, text: str) -> MapObject | None:
        """The object that causes one of the engine's refusals, if that is known."""
        return self.blamed.get(text) or (self.found_at.get(at) if at else None)

    def note_made(self, thing: MapObject, *made: object) -> None:
        self.made.setdefault(self.source[thing], []).extend(made)

    @contextmanager
    def checking(self, thing: MapObject) -> Iterator[None]:
        """Lists any error in the block against the object, and goes on."""
        try:
            yield
        except LimitError:
            raise
        except BlacktopError as error:
            if thing.has_layer_s_class:  # it may only be a decoration that shares the layer
                self.notes.append(
                    thing.problem(f"it is not played as its layer's class, {thing.kind}: {error}")
                )
            else:
                self.problems.append(thing.problem(str(error)))

    def inherited(self, layer: Layer, thing: MapObject) -> MapObject:
        """The object with its class's and its layer's properties. A blank does not hide the layer's."""
        if thing.has_layer_s_class and not self.rules.layers_give_class:
            thing = self._without_class(thing)
        names = (*FROM_A_LAYER, *properties_of(thing.kind)) if thing.has_layer_s_class else FROM_A_LAYER
        offered = layer.properties if self.rules.layers_give_class else layer.written
        given = {name: offered[name] for name in names if name in offered}
        own = {name: value for name, value in thing.properties.items() if value or name not in given}
        properties = self.tiled.classes.get(thing.kind, {}) | given | own
        self.tally.add("properties", len(properties))
        return replace(thing, properties=properties)

    def _without_class(self, thing: MapObject) -> MapObject:
        if thing.kind in PROPERTIES:
            text = f"under the rule set {self.rules.name} it does not take its layer's class, {thing.kind}"
            self.notes.append(thing.problem(f"{text}; give it the class itself if it should be played"))
        return replace(thing, kind="", has_layer_s_class=False)

    def properties(self, thing: MapObject, kind: str | None = None) -> Properties:
        """Its properties as an object of its class, or of `kind`. Any others get a note."""
        kind = kind or thing.kind
        newer = NEWER_PROPERTIES.get(kind, ())
        properties = Properties(thing.properties, (*PROPERTIES[kind], "played"), newer=newer)
        for name in (each for each in properties.unknown if each not in (*FROM_A_LAYER, "lamp")):
            text, meant = (
                f"the property '{name}' is not one of the game's, and is ignored",
                misspelling_of(name, newer),
            )
            self.notes.append(thing.problem(f"{text}; did you mean '{meant}'?" if meant else text))
        return properties

    def point(self, pixel: Pixel) -> Point:
        return round(pixel[0] * self.scale), round(pixel[1] * self.scale)

    def spot(self, thing: MapObject) -> Point:
        if thing.points:
            raise BlacktopError(
                f"a {thing.kind} has no outline; draw it as a tile, a point, a rectangle or an ellipse"
            )
        self.found_at[point := self.point(thing.at(0.5, 0.5))] = thing
        return point

    def shapes(self, thing: MapObject, is_round: bool = False) -> list[Shape]:
        """Its tile's collision shapes if it has any, or else its own outline."""
        tile = thing.tile
        if tile and tile.shapes:
            return [shape for each in tile.shapes for shape in self.collision(thing, each)]
        shapes = self._outline(
            replace(thing, outline="ellipse") if is_round and not thing.points else thing, self.point
        )
        self.found_at.update((shape.centre, thing) for shape in shapes)
        return shapes

    def shape(self, thing: MapObject) -> Shape:
        first, *others = self.shapes(thing)
        if others:
            raise BlacktopError(f"a {thing.kind} must be in one piece, with no dents; draw it as a rectangle")
        return first

    def collision(self, thing: MapObject, drawn: MapObject) -> list[Shape]:
        """One of its tile's collision shapes, flipped, scaled and turned with it."""
        tile = thing.tile
        assert tile
        return (
            []
            if drawn.outline == "point"
            else self._outline(drawn, lambda pixel: self.point(thing.at(*tile.flipped(pixel))))
        )

    def _outline(self, thing: MapObject, measure: Callable[[Pixel], Point]) -> list[Shape]:
        points = [measure(thing.placed(point)) for point in thing.points] or [*map(measure, thing.corners)]
        self.tally.add("corners", len(points))
        shapes = self._convex(thing, points, measure)
        self.tally.add("shapes", len(shapes))
        return shapes

    def _convex(
        self, thing: MapObject, points: list[Point], measure: Callable[[Pixel], Point]
    ) -> list[Shape]:
        if thing.outline == "polyline":
            return [_wall(a, b) for a, b in pairwise(points) if a != b]
        if thing.outline == "ellipse":
            across, down = math.dist(points[0], points[1]), math.dist(points[1], points[2])
            if abs(across - down) <= across / 20 and across >= 2:
                return [circle(measure(thing.at(0.5, 0.5)), round(across) // 2)]
            points = [*hull(measure(thing.at(0.5 + x / 2e6, 0.5 + y / 2e6)) for x, y in _ELLIPSE).points]
        if thing.outline == "capsule" and min(thing.size) > 0:
            points = [*hull(map(measure, _capsule(thing))).points]
        try:
            return convex_pieces(points)
        except ValueError as error:
            raise BlacktopError(
                f"{error}; draw it as a rectangle, an ellipse, a simple polygon or a tile"
            ) from error


def _capsule(thing: MapObject) -> Iterator[Pixel]:
    """Its box, with the shorter sides made half circles."""
    across, down = (min(thing.size) / 2 / side for side in thing.size)
    for (x, y), left, top in product(_ELLIPSE, (across, 1 - across), (down, 1 - down)):
        yield thing.at(left + across * x / 1e6, top + down * y / 1e6)


def _wall(start: Point, end: Point) -> Shape:
    """A wall along a line, longer by half its thickness at each end so that corners are shut."""
    dx, dy = toward((0, 0), (end[0] - start[0], end[1] - start[1]), WALL // 2)
    ends = (start[0] - dx, start[1] - dy), (end[0] + dx, end[1] + dy)
    return hull((x + way * dy, y - way * dx) for x, y in ends for way in (1, -1))
