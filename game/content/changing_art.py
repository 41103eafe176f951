"""Which of a map's pictures belong to things that come, go or break."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from game.board.geometry import MM
from game.board.shapes import Shape
from game.board.terrain import Obstacle
from game.content.links import Part
from game.content.rule_sets import RULE_SETS
from game.content.scenarios import Brought, draft_of
from game.content.tiled import Layer, TiledMap


class ChangingArt:
    """`tiled` is the map with all that triggers may show made visible. Parts are those of that map."""

    def __init__(self, tiled: TiledMap, rules: str) -> None:
        survey = draft_of(tiled, brought=Brought(rules=rules if rules in RULE_SETS else None)).survey
        self._links, self._triggers = survey.links, survey.triggers
        self._copies: dict[Part, Part] = {}
        self.tiled = replace(tiled, layers=[self._unhidden(layer) for layer in tiled.layers])
        self._shapes = {
            self._copies.get(part, part): shapes
            for part, made in survey.made.items()
            if (shapes := [each.shape for each in made if isinstance(each, Obstacle)])
        }

    def off_the_table(self, fired: Mapping[str, tuple[int, ...]]) -> set[Part]:
        """What is yet to be shown or has been removed, given the turns on which each trigger has fired."""
        off = set(self._links.later)
        for key in sorted(
            fired.keys() & self._triggers.keys(), key=lambda key: (fired[key][-1], [*fired].index(key))
        ):
            off.update(self._links.found(self._triggers[key], "remove"))
            off.difference_update(self._links.found(self._triggers[key], "show"))
        return {self._copies.get(part, part) for part in off}

    def parts_with(self, shapes: Iterable[Shape]) -> dict[Part, bool]:
        """The parts whose cover has some of these shapes, and whether it has no others."""
        wanted, found = [each.bounds for each in shapes], {}
        for part, own in self._shapes.items() if wanted else ():
            # A road's art is turned apart from its board, so the two may differ by rounding.
            matches = [any(_is_near(each.bounds, other) for other in wanted) for each in own]
            if any(matches):
                found[part] = all(matches)
        return found

    def _unhidden(self, layer: Layer) -> Layer:
        later = self._links.later
        if layer not in later and later.isdisjoint(layer.objects):
            return layer
        things = []
        for thing in layer.objects:
            if thing in later:
                things.append(replace(thing, visible=True, played=self._links.is_played(layer, thing)))
            elif layer.visible:
                things.append(replace(thing, played=thing.played and layer.played))
            else:
                continue
            self._copies[thing] = things[-1]
        copy = replace(layer, visible=True, played=True, objects=things)
        if not (layer.visible or layer in later):
            copy = replace(copy, cells=[], image=None)
        self._copies[layer] = copy
        return copy


def _is_near(a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    return all(abs(first - second) <= MM for first, second in zip(a, b, strict=True))
