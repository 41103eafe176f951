"""The classes that the game reads from a map, and their properties."""

from collections.abc import Collection

from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND
from game.content.properties import misspelling_of
from game.content.tiled import MapObject

GROUNDS = {"road": ROAD, "off_road": OFF_ROAD, "sand": SAND, "debris": DEBRIS}
TRIGGER_PROPERTIES = (
    *("when", "turn", "side", "unit", "count", "after", "unless", "delay", "repeat"),
    *("say", "show", "remove", "open", "lock", "explode", "blast", "blast_m", "points", "wins"),
)
PROPERTIES: dict[str, tuple[str, ...]] = {
    "unit": ("side", "profile", "speed", "driver", "hidden", "crew", "empty"),
    "decoy": ("side",),
    "door": ("material", "lock", "locked", "open"),
    "ladder": (),
    "stairs": (),
    "weapon": ("weapon", "broken"),
    "hazard": ("kind", "round"),
    "objective": ("side", "kind", "unit", "points", "wins", "count", "item", "order"),
    "item": (),
    "zone": ("side",),
    "cover": ("material", "height", "round", "roof"),
    **dict.fromkeys(GROUNDS, ()),
    "trigger": (*TRIGGER_PROPERTIES, "show_layer", "remove_layer", "explode_here"),
}
# A name that is nearly one of these is not refused: a map of release 1.0 may have it as its own.
NEWER_PROPERTIES = {
    "unit": ("traffic", "level"),
    "cover": ("breaks", "explodes", "blast", "blast_m", "hits", "label"),
}
CLASSES = tuple(PROPERTIES)
FROM_A_LAYER = ("side", "material", "height", "roof")

# Not "zone", which a designer's own "cone" or "drone" would be taken for.
_MISSPELT = tuple(each for each in CLASSES if each != "zone")


def properties_of(kind: str) -> tuple[str, ...]:
    return *PROPERTIES.get(kind, ()), *NEWER_PROPERTIES.get(kind, ())


def near_class(kind: str) -> str | None:
    """The game's class whose name is nearly this one."""
    return misspelling_of(kind, _MISSPELT) if kind and kind not in PROPERTIES else None


def meant_class(thing: MapObject, project_classes: Collection[str]) -> str | None:
    """The game's class, if the object's own is surely a slip for it and not the designer's own word."""
    meant = near_class(thing.kind)
    if meant is None or thing.kind in project_classes or thing.has_layer_s_class:
        return None
    if meant == "trigger":  # many a map has a class of its own by some such name
        return meant if "when" in thing.properties else None
    has_its_properties = any(name in thing.properties for name in PROPERTIES[meant])
    has_its_letters = set(thing.kind) == set(meant)  # two are swapped, or one is doubled or single
    return meant if has_its_properties or has_its_letters else None
