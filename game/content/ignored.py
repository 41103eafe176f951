"""Notes on what a designer set in Tiled that the game ignores, or draws in another way."""

from collections.abc import Iterable, Iterator

from game.content.classes import CLASSES, FROM_A_LAYER, GROUNDS, near_class, properties_of
from game.content.links import Links
from game.content.paths import names_a_file
from game.content.properties import misspelling_of
from game.content.rule_sets import RULE_SETS, rule_set
from game.content.scenarios import MAP_PROPERTIES, NEWER_MAP_PROPERTIES
from game.content.tiled import Layer, MapObject, Problem, TiledMap
from game.content.tiled.model import BLENDS
from game.errors import BlacktopError

_ANYWHERE = ("played", "lamp")
_WITH_NO_PROPERTIES = (*GROUNDS, "ladder", "stairs")


def ignored_in(tiled: TiledMap) -> Iterator[Problem]:
    yield from (Problem(f"map properties: {text}") for text in _of_the_map(tiled))
    links = Links(tiled)
    for layer in tiled.layers:
        yield from (Problem(text, layer.name) for text in _of_a_layer(tiled, layer, links))
        if links.is_played(layer):
            yield from _of_its_things(tiled, layer, links)


def _of_the_map(tiled: TiledMap) -> Iterator[str]:
    if tiled.kind not in ("", "scenario") and not tiled.classes.get(tiled.kind):
        yield _not_a_class(tiled.kind)
    known = sorted((*MAP_PROPERTIES, *NEWER_MAP_PROPERTIES))
    for name in tiled.properties:
        if name not in known and not misspelling_of(name, MAP_PROPERTIES):  # which is a problem
            yield f"{_not_a_property(name)}; a map's are {', '.join(known)}"
    if (catalogue := tiled.properties.get("catalogue")) and not names_a_file(catalogue):
        yield f"the catalogue '{catalogue}' is ignored; name a .toml file"
    try:
        rule_set(tiled.properties.get("rules") or None)
    except BlacktopError:
        yield f"'rules' names no rule set, and is ignored; choose from: {', '.join(RULE_SETS)}"


def _of_a_layer(tiled: TiledMap, layer: Layer, links: Links) -> Iterator[str]:
    if layer.blend not in BLENDS:
        yield f"the blend mode {layer.blend} is drawn as normal; add and multiply are known"
    if layer.has_parallax:
        yield "its parallax is ignored, since every layer lies on the table"
    if not layer.visible and layer.played:
        yield "it is hidden, but is played"
    if not (layer.visible or layer.played or links.later.intersection((layer, *layer.objects))):
        yield "it is hidden, so it is not played; give it the property played = true if it should be"
    if not links.is_played(layer):
        return
    defaults = tiled.classes.get(layer.kind, {})
    if layer.kind and layer.kind not in CLASSES and not defaults.keys() & {*FROM_A_LAYER}:
        yield _not_a_class(layer.kind)
    elif layer.kind in CLASSES and layer.image:
        yield f"an image layer is only a picture, so its class '{layer.kind}' is ignored"
    handed_down = [*FROM_A_LAYER, "played", *defaults]
    if any(each.has_layer_s_class for each in layer.objects):
        handed_down += properties_of(layer.kind)
    for name in layer.properties:
        if name not in handed_down:
            yield f"the property '{name}' is ignored; a layer hands down {', '.join(FROM_A_LAYER)}"


def _of_its_things(tiled: TiledMap, layer: Layer, links: Links) -> Iterator[Problem]:
    """Each note once for the layer, at the first object or tile that it is true of."""
    told: dict[str, Problem] = {}
    for thing in layer.objects:
        if links.is_played(layer, thing):
            for text in _of_a_thing(thing):
                told.setdefault(text, thing.problem(text))
        elif thing.kind and not thing.visible:
            yield thing.problem("it is hidden, so it is not played")
    for tile in (each for each in layer.tiles if not each.is_scenery):
        for text in _of_a_thing(tiled.painted(layer, tile, 0, 0), tile.kind != ""):
            told.setdefault(text, Problem(f"on a painted tile, {text}", layer.name))
    yield from told.values()


def _of_a_thing(thing: MapObject, has_a_class: bool = True) -> Iterator[str]:
    """The properties of the other classes are noted where they are read."""
    shapes = thing.tile.shapes if thing.tile else ()
    for each in shapes:
        if each.kind not in ("", "cover", thing.kind):
            yield f"a collision shape's class '{each.kind}' is ignored; only cover is read there"
    is_read = thing.kind in CLASSES or any(each.kind == "cover" for each in shapes)
    if thing.kind in _WITH_NO_PROPERTIES:
        yield from map(_not_a_property, _own(thing.properties))
    elif is_read:
        return
    elif thing.kind and has_a_class and not thing.has_layer_s_class:
        yield _not_a_class(thing.kind)
    elif names := _own(thing.properties):
        yield f"it has no class of the game's, so its {', '.join(names[:5])} are ignored; give it one"


def _own(properties: Iterable[str]) -> list[str]:
    return [name for name in properties if name not in _ANYWHERE]


def _not_a_class(kind: str) -> str:
    text = f"the class '{kind}' is not one of the game's, and is ignored"
    if meant := near_class(kind):
        return f"{text}; did you mean '{meant}'?"
    return f"{text}; the game's are {', '.join(sorted(CLASSES))}"


def _not_a_property(name: str) -> str:
    return f"the property '{name}' is not one of the game's, and is ignored"
