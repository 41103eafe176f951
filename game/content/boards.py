"""From a map's tiles and objects to the board: its ground, its cover and its ladders."""

from collections.abc import Collection, Iterator
from dataclasses import replace as with_fields
from itertools import chain, groupby
from typing import cast, get_args

from msgspec.structs import replace

from game.board.shapes import Shape, contains, hull
from game.board.terrain import OFF_ROAD, Board, Height, Ladder, Obstacle
from game.content.classes import CLASSES, GROUNDS, meant_class
from game.content.survey import Survey
from game.content.tiled import Layer, MapObject, Tile
from game.errors import BlacktopError

_Cover = tuple[str, Height, bool]  # and whether it has a roof


class BoardBuilder:
    """Goes through the layers in play. `things` are their objects, and the tiles that stand for one."""

    def __init__(self, survey: Survey, materials: Collection[str]) -> None:
        self.survey, self.tiled, self.materials = survey, survey.tiled, materials
        self.things: list[MapObject] = []
        self.bare: set[Shape] = set()  # cover and ladders that are seen in Tiled, but have no picture
        self._ground = [[OFF_ROAD] * self.tiled.columns for _ in range(self.tiled.rows)]
        self._obstacles: list[Obstacle] = []
        self._ladders: list[Ladder] = []
        for layer in (each for each in self.tiled.layers if each.played):
            for thing in chain(self._painted(layer), (each for each in layer.objects if each.played)):
                survey.tally.add("pieces")
                self.things.append(thing := survey.inherited(layer, thing))
                with survey.checking(thing):
                    self._place(thing, is_bare=layer.visible and thing.visible and not thing.tile)

    def board(self) -> Board:
        street = Board(self.survey.tile, tuple(map("".join, self._ground)), tuple(self._obstacles))
        raised = [
            replace(each, on_roof=not each.roof and street.roof_under(each.shape.centre) is not None)
            for each in self._obstacles
        ]
        return replace(street, obstacles=tuple(raised), ladders=tuple(self._ladders))

    def _painted(self, layer: Layer) -> Iterator[MapObject]:
        """Lays ground and cover that fill their cells, and gives the other tiles that matter as objects."""
        letters: dict[Tile | None, str] = {}
        covers: dict[Tile | None, _Cover] = {}
        singles = set()
        for tile in (each for each in layer.tiles if not each.is_scenery):
            thing = self.survey.inherited(layer, self.tiled.painted(layer, tile, 0, 0))
            if thing.kind in GROUNDS and self._fills_its_cell(thing, by_its_shapes=False):
                letters[tile] = GROUNDS[thing.kind]
            elif thing.kind == "cover" and self._fills_its_cell(thing):
                with self.survey.checking(first := self._first(layer, tile)):
                    covers[tile] = self._cover(self.survey.inherited(layer, first))
            elif thing.kind in CLASSES or any(each.kind == "cover" for each in tile.shapes):
                singles.add(tile)
            elif meant_class(thing, self.tiled.classes):
                yield self._first(layer, tile)
        self._lay_ground(layer, letters)
        self._obstacles += self._runs(layer, covers)
        for y, row in enumerate(layer.cells if singles else ()):
            yield from (
                self.tiled.painted(layer, tile, x, y) for x, tile in enumerate(row) if tile in singles
            )

    def _first(self, layer: Layer, tile: Tile) -> MapObject:
        y = next(y for y, row in enumerate(layer.cells) if tile in row)
        return self.tiled.painted(layer, tile, layer.cells[y].index(tile), y)

    def _fills_its_cell(self, thing: MapObject, by_its_shapes: bool = True) -> bool:
        tile = thing.tile
        assert tile
        whole = [("rectangle", (0, 0), tile.area[2:], 0, "")]
        shapes = [(each.outline, each.origin, each.size, each.rotation, each.kind) for each in tile.shapes]
        is_square = thing.properties.get("round", "").casefold() in ("", "false") and (shapes in ([], whole))
        return (
            thing.size == self.tiled.tile_size and tile.offset == (0, 0) and (is_square or not by_its_shapes)
        )

    def _lay_ground(self, layer: Layer, letters: dict[Tile | None, str]) -> None:
        """Sets the ground under a layer's tiles; if it is offset, in the cells that they mostly cover."""
        across, down = (
            round(shift / side) for shift, side in zip(layer.offset, self.tiled.tile_size, strict=True)
        )
        for y, row in enumerate(
            layer.cells if letters and abs(across) < self.tiled.columns else (), start=down
        ):
            if 0 <= y < self.tiled.rows:
                shifted = [None] * across + row[max(0, -across) :] + [None] * -across
                self._ground[y] = [*map(letters.get, shifted, self._ground[y])]

    def _runs(self, layer: Layer, covers: dict[Tile | None, _Cover]) -> Iterator[Obstacle]:
        """Runs of like tiles, joined down the rows, so that a building is one box and not a hundred."""
        (width, height), (shift_x, shift_y) = self.survey.tile, self.survey.point(layer.offset)
        growing: dict[tuple[_Cover, int, int], int] = {}  # a run, and the row where it began
        for y, row in enumerate([*layer.cells, []] if covers else ()):
            runs, left = {}, 0
            for cover, cells in groupby(row, key=covers.get):
                right = left + len(list(cells))
                if cover:
                    runs[cover, left, right] = growing.pop((cover, left, right), y)
                left = right
            for (cover, left, right), top in growing.items():
                corners = [
                    (x * width + shift_x, edge * height + shift_y) for x in (left, right) for edge in (top, y)
                ]
                self.survey.tally.add("shapes")
                yield Obstacle(*cover[:2], hull(corners), cover[2])
            growing = runs

    def _place(self, thing: MapObject, is_bare: bool) -> None:
        if meant := meant_class(thing, self.tiled.classes):
            raise BlacktopError(f"unknown class '{thing.kind}'; did you mean '{meant}'?")
        obstacles = list(self._obstacles_of(thing))
        ladders = (
            [Ladder(self.survey.shape(thing), thing.kind == "stairs")]
            if thing.kind in ("ladder", "stairs")
            else []
        )
        self._obstacles += obstacles
        self._ladders += ladders
        if is_bare:
            self.bare.update([each.shape for each in obstacles], [each.shape for each in ladders])
        for shape in self.survey.shapes(thing) if thing.kind in GROUNDS else ():
            self._cover_ground(shape, GROUNDS[thing.kind])

    def _obstacles_of(self, thing: MapObject) -> Iterator[Obstacle]:
        """An object's cover. A collision shape may be cover of its own, whatever its tile is."""
        drawn = thing.tile.shapes if thing.tile else ()
        for each in (each for each in drawn if "cover" in (each.kind, thing.kind)):
            given = self.tiled.classes.get("cover", {}) | thing.properties | each.properties
            cover = self._cover(with_fields(thing, properties=given))
            yield from (Obstacle(*cover[:2], shape, cover[2]) for shape in self.survey.collision(thing, each))
        if thing.kind == "cover" and not drawn:
            cover, is_round = self._cover(thing), self.survey.properties(thing, "cover").flag("round")
            yield from (
                Obstacle(*cover[:2], shape, cover[2]) for shape in self.survey.shapes(thing, is_round)
            )

    def _cover_ground(self, shape: Shape, letter: str) -> None:
        """Sets the ground of each cell whose middle lies in a shape."""
        (left, top, right, bottom), (width, height) = shape.bounds, self.survey.tile
        rows = range(max(0, top // height), min(self.tiled.rows, bottom // height + 1))
        columns = range(max(0, left // width), min(self.tiled.columns, right // width + 1))
        self.survey.tally.add("cells under shapes of ground", len(rows) * len(columns))
        for y in rows:
            # The shape is convex, so the cells in it are one run, and only its ends need be found.
            middle = y * height + height // 2
            inside = (x for x in columns if contains(shape, (x * width + width // 2, middle)))
            if (first := next(inside, None)) is not None:
                inside = (x for x in reversed(columns) if contains(shape, (x * width + width // 2, middle)))
                last = next(inside)
                self._ground[y][first : last + 1] = [letter] * (last + 1 - first)

    def _cover(self, thing: MapObject) -> _Cover:
        properties = self.survey.properties(thing, "cover")
        height = cast(Height, properties.choice("height", get_args(Height)))
        if properties.flag("roof") and height != "full":
            raise BlacktopError("only cover of full height can have a roof; change one or the other")
        return properties.choice("material", self.materials), height, properties.flag("roof")
