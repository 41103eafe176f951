"""The properties of cover: what it is made of, and how it breaks."""

from typing import NamedTuple, cast, get_args

import msgspec

from game.board.shapes import Shape
from game.board.terrain import Blast, Height, Obstacle
from game.content.properties import Properties
from game.errors import BlacktopError
from game.rules.catalogue import Catalogue
from game.text import word

USUAL_DICE, USUAL_RADIUS_M = "6d6", 6
# What the shipped tiles are made of by a rule set that lacks their materials, as in release 1.0.
_STAND_INS = {"chain_link": "sheetrock", "fence": "wood_door", "fuel_drum": "steel_door"}
BREAKS = ("by_material", "yes", "no")


class Cover(NamedTuple):
    """An obstacle, less its place."""

    material: str
    height: Height
    roof: bool
    name: str = ""
    blast: Blast | None = None
    hits: int = 1

    def obstacle(self, shape: Shape, key: str = "") -> Obstacle:
        return Obstacle(self.material, self.height, shape, self.roof, False, key, *self[3:])


def cover_of(properties: Properties, catalogue: Catalogue, name: str, is_a_target: bool) -> Cover:
    """`name` is the object's. Only a target keeps it, since scenery with a name breaks whole, to any gun."""
    height = cast(Height, properties.choice("height", get_args(Height)))
    if properties.flag("roof") and height != "full":
        raise BlacktopError("only cover of full height can have a roof; change one or the other")
    cover = Cover(_material(properties, catalogue), height, properties.flag("roof"))
    material = catalogue.materials[cover.material]
    name = name or properties.text("label", "") or material.name.capitalize()
    if not catalogue.figures.scenery_breaks:
        return cover._replace(name=name) if is_a_target else cover
    breaks = word(properties.text("breaks", "by_material"))
    if breaks != "by_material" and not properties.flag("breaks"):
        return cover._replace(name=name if is_a_target else "", hits=0)
    blast = blast_of(properties) if properties.flag("explodes") else None
    is_too_strong = breaks != "by_material" and material.points > catalogue.figures.breaks_up_to
    if cover.roof and (blast or breaks != "by_material"):
        raise BlacktopError("a building never breaks or explodes; untick 'roof'")
    return cover._replace(
        name=name if is_a_target or blast or is_too_strong else "",
        blast=blast,
        hits=properties.whole_number("hits", 1, 0, 10_000),
    )


def _material(properties: Properties, catalogue: Catalogue) -> str:
    key = word(properties.text("material"))
    if key not in catalogue.materials and key in _STAND_INS and _STAND_INS[key] in catalogue.materials:
        return _STAND_INS[key]
    return properties.choice("material", catalogue.materials)


def blast_of(properties: Properties, radius_m: int = USUAL_RADIUS_M) -> Blast:
    dice = "".join(properties.text("blast", USUAL_DICE).casefold().split())
    radius_m = properties.whole_number("blast_m", 0, 0, 100) or radius_m
    try:
        return msgspec.convert({"damage": dice, "radius_m": radius_m}, Blast)
    except msgspec.ValidationError as error:
        raise BlacktopError(f"'blast' must be dice such as 6d6 or 4d10+2, not '{dice}'; change it") from error
