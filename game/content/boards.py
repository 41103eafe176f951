"""From a map's tiles and objects to the board: its ground, its cover and its ladders."""

from collections.abc import Iterator
from dataclasses import replace as with_fields
from itertools import chain, groupby

from msgspec.structs import replace

from game.board.shapes import Shape, contains, hull
from game.board.terrain import OFF_ROAD, Board, Ladder, Obstacle
from game.content.classes import CLASSES, GROUNDS, PROPERTIES, meant_class
from game.content.links import Part
from game.content.map_cover import Cover, cover_of
from game.content.properties import Properties
from game.content.survey import Survey
from game.content.tiled import Layer, MapObject, Tile
from game.errors import BlacktopError
from game.rules.catalogue import Catalogue


class BoardBuilder:
    """Goes through the layers in play. `things` are their objects, and the tiles that stand for one."""

    def __init__(self, survey: Survey, catalogue: Catalogue) -> None:
        self.survey, self.tiled, self.links, self.catalogue = survey, survey.tiled, survey.links, catalogue
        self.things: list[MapObject] = []
        self.bare: set[Shape] = set()  # cover and ladders that are seen in Tiled, but have no picture
        self._ground = [[OFF_ROAD] * self.tiled.columns for _ in range(self.tiled.rows)]
        self._obstacles: list[tuple[Part, Obstacle]] = []
        self._named = 0  # how many pieces of scenery have an id
        self._ladders: list[Ladder] = []
        for layer in self.tiled.layers:
            painted = self._painted(layer) if self.links.is_played(layer) else ()
            placed = dict.fromkeys(each for each in layer.objects if self.links.is_played(layer, each))
            for drawn in chain(painted, placed):
                survey.tally.add("pieces")
                self.things.append(thing := survey.inherited(layer, drawn))
                survey.source[thing] = part = drawn if drawn in placed else layer
                is_seen = (layer.visible and thing.visible) or part in self.links.later
                with survey.checking(thing):
                    self._place(thing, part, is_bare=is_seen and not thing.tile)

    def board(self) -> Board:
        street = Board(
            self.survey.tile, tuple(map("".join, self._ground)), tuple(each for _, each in self._obstacles)
        )
        raised = []
        for part, each in self._obstacles:
            raised.append(
                replace(each, on_roof=not each.roof and street.roof_under(each.shape.centre) is not None)
            )
            self.survey.made.setdefault(part, []).append(raised[-1])
        return replace(street, obstacles=tuple(raised), ladders=tuple(self._ladders))

    def _painted(self, layer: Layer) -> Iterator[MapObject]:
        """Lays ground and cover that fill their cells, and gives the other tiles that matter as objects."""
        letters: dict[Tile | None, str] = {}
        covers: dict[Tile | None, Cover] = {}
        singles = set()
        for tile in (each for each in layer.tiles if not each.is_scenery):
            thing = self.survey.inherited(layer, self.tiled.painted(layer, tile, 0, 0))
            if thing.kind in GROUNDS and self._fills_its_cell(thing, by_its_shapes=False):
                letters[tile] = GROUNDS[thing.kind]
            elif thing.kind == "cover" and self._fills_its_cell(thing):
                with self.survey.checking(first := self._first(layer, tile)):
                    cover = self._cover(self.survey.inherited(layer, first), layer)
                    if cover.name:  # each breaks by itself
                        singles.add(tile)
                    else:
                        covers[tile] = cover
            elif thing.kind in CLASSES or any(each.kind == "cover" for each in tile.shapes):
                singles.add(tile)
            elif meant_class(thing, self.tiled.classes):
                yield self._first(layer, tile)
        if layer not in self.links.later:
            self._lay_ground(layer, letters)
        self._obstacles += [(layer, each) for each in self._runs(layer, covers)]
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

    def _runs(self, layer: Layer, covers: dict[Tile | None, Cover]) -> Iterator[Obstacle]:
        """Runs of like tiles, joined down the rows, so that a building is one box and not a hundred."""
        (width, height), (shift_x, shift_y) = self.survey.tile, self.survey.point(layer.offset)
        growing: dict[tuple[Cover, int, int], int] = {}  # a run, and the row where it began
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
                yield cover.obstacle(hull(corners), self._key(layer))
            growing = runs

    def _key(self, part: Part) -> str:
        """A new id, if a trigger or an objective needs one."""
        if part not in self.links.named and part not in self.links.targets:
            return ""
        self._named += 1
        return f"scenery-{self._named}"

    def _place(self, thing: MapObject, part: Part, is_bare: bool) -> None:
        if meant := meant_class(thing, self.tiled.classes):
            raise BlacktopError(f"unknown class '{thing.kind}'; did you mean '{meant}'?")
        covers = list(self._covers_of(thing, part))
        key = self._key(part) if covers else ""
        obstacles = [cover.obstacle(shape, key) for cover, shape in covers]
        self._obstacles += [(part, each) for each in obstacles]
        if is_bare:
            self.bare.update(each.shape for each in obstacles)
        if part in self.links.later:  # ground and ladders cannot appear
            return
        ladders = (
            [Ladder(self.survey.shape(thing), thing.kind == "stairs")]
            if thing.kind in ("ladder", "stairs")
            else []
        )
        self._ladders += ladders
        if is_bare:
            self.bare.update(each.shape for each in ladders)
        for shape in self.survey.shapes(thing) if thing.kind in GROUNDS else ():
            self._cover_ground(shape, GROUNDS[thing.kind])

    def _covers_of(self, thing: MapObject, part: Part) -> Iterator[tuple[Cover, Shape]]:
        """An object's cover. A collision shape may be cover of its own, whatever its tile is."""
        drawn = thing.tile.shapes if thing.tile else ()
        for each in (each for each in drawn if "cover" in (each.kind, thing.kind)):
            given = self.tiled.classes.get("cover", {}) | thing.properties | each.properties
            cover = self._cover(with_fields(thing, properties=given), part)
            yield from ((cover, shape) for shape in self.survey.collision(thing, each))
        if thing.kind == "cover" and not drawn:
            cover, is_round = self._cover(thing, part), self.survey.properties(thing, "cover").flag("round")
            yield from ((cover, shape) for shape in self.survey.shapes(thing, is_round))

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

    def _cover(self, thing: MapObject, part: Part) -> Cover:
        properties = self.survey.properties(thing, "cover")
        is_a_target = part in self.links.targets
        try:
            return cover_of(properties, self.catalogue, thing.name, is_a_target)
        except BlacktopError as error:  # a map of release 1.0 may have its own `hits` or `explodes`
            older = {name: text for name, text in thing.properties.items() if name in PROPERTIES["cover"]}
            cover = cover_of(Properties(older, PROPERTIES["cover"]), self.catalogue, thing.name, is_a_target)
            self.survey.notes.append(thing.problem(f"it breaks only as its material does, since {error}"))
            return cover
