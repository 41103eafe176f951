"""One Tiled map is one scenario."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import cast, get_args

from msgspec.structs import replace

from game.board.geometry import CM, DEGREES_PER_HEADING, HEADINGS
from game.content.boards import Survey
from game.content.catalogue import shipped_catalogue
from game.content.properties import Properties
from game.content.shipped import shipped_maps
from game.content.tiled import MapObject, TiledMap, read_map
from game.content.tmx import word
from game.engine.scenario import Decoy, Find, Objective, Placement, Scenario, TurnSequence
from game.engine.setup import set_up
from game.errors import BlacktopError, suggest
from game.rules.catalogue import Catalogue
from game.rules.firing import Light
from game.rules.fixtures import Door, Patch, PatchKind
from game.rules.pieces import BYSTANDERS
from game.rules.rolls import HARD, IMPOSSIBLE

_MAP_PROPERTIES = (
    "title",
    "briefing",
    "sides",
    "turn_limit",
    "light",
    "sequence",
    "knockouts",
    "tile_cm",
    "shuffle_markers",
)


def find_map(name: str | os.PathLike[str]) -> Path:
    """A map's file, or the name of a shipped scenario."""
    path, shipped = Path(name), shipped_maps()
    if not os.path.isfile(path) and (found := shipped.get(str(name).casefold())):  # noqa: PTH113 - never raises
        return found
    if os.path.exists(path):  # noqa: PTH110
        return path
    if path.suffix or path.parent != Path():
        raise BlacktopError(f"{name}: no such file")
    raise BlacktopError(f"{name}: no such file or scenario; {suggest(str(name).casefold(), shipped)}")


def load_scenario(name: str | os.PathLike[str], sequence: TurnSequence | None = None) -> Scenario:
    """`sequence` is played in place of the map's own."""
    return scenario_of(read_map(find_map(name)), sequence)


def scenario_of(tiled: TiledMap, sequence: TurnSequence | None = None) -> Scenario:
    if sequence not in (None, *get_args(TurnSequence)):
        raise BlacktopError(
            f"unknown sequence '{sequence}'; {suggest(str(sequence), get_args(TurnSequence))}"
        )
    try:
        scenario = _build(tiled, shipped_catalogue())
        scenario = replace(scenario, sequence=sequence or scenario.sequence)
        set_up(scenario)
    except BlacktopError as error:
        raise BlacktopError(f"{tiled.path}: {error}") from error
    return scenario


def _build(tiled: TiledMap, catalogue: Catalogue) -> Scenario:
    properties = Properties("map properties", tiled.properties, _MAP_PROPERTIES)
    survey = Survey(tiled, round(properties.number("tile_cm", 2, 0.1, 100) * CM), catalogue.materials)
    board = survey.board()
    listed = [word(side) for side in properties.text("sides", "").split(",") if side.strip()]
    things = [thing for layer in tiled.layers for thing in layer.objects]
    units: list[Placement] = []
    for thing in things:
        if thing.kind == "unit":
            units.append(_placement(thing, survey, catalogue, listed, units))
        elif not thing.kind and "profile" in thing.properties:
            raise BlacktopError(f"{thing.where}: it has a profile but no class; set its class to 'unit'")
    if not units:
        raise BlacktopError("the map has no units; add objects of class 'unit' with a side and a profile")
    sides = tuple(
        side for side in dict.fromkeys(listed or (unit.side for unit in units)) if side != BYSTANDERS
    )
    doors: list[Door] = []
    for thing in (each for each in things if each.kind == "door"):
        doors.append(
            _door(thing, survey, catalogue, {each.id for each in units} | {each.id for each in doors})
        )
    finds = [_find(each, survey, catalogue) for each in things if each.kind == "weapon"]
    used = [
        ("vehicles" if unit.profile in catalogue.vehicles else "profiles", unit.profile) for unit in units
    ]
    used += [("profiles", unit.driver) for unit in units if unit.driver]
    used += [("profiles", member) for unit in units for member in unit.crew or ()]
    used += [("materials", obstacle.material) for obstacle in board.obstacles]
    used += [("materials", door.material) for door in doors]
    used += [
        ("firearms" if each.weapon in catalogue.firearms else "melee_weapons", each.weapon) for each in finds
    ]
    return Scenario(
        name=tiled.name,
        title=properties.text("title", tiled.name),
        sides=sides,
        turn_limit=properties.whole_number("turn_limit", 8, 1, 1000),
        board=board,
        units=tuple(units),
        catalogue=catalogue.only(used),
        objectives=tuple(
            _objective(each, survey, sides, units) for each in things if each.kind == "objective"
        ),
        briefing=properties.text("briefing", ""),
        light=cast(Light, properties.choice("light", get_args(Light), "day")),
        sequence=cast(TurnSequence, properties.choice("sequence", get_args(TurnSequence), "phases")),
        knockouts=properties.flag("knockouts"),
        doors=tuple(doors),
        finds=tuple(finds),
        decoys=tuple(_decoy(each, survey, sides) for each in things if each.kind == "decoy"),
        patches=tuple(_patch(each, survey) for each in things if each.kind == "hazard"),
        shuffle_markers=properties.flag("shuffle_markers"),
    )


def _placement(
    thing: MapObject, survey: Survey, catalogue: Catalogue, sides: Collection[str], placed: list[Placement]
) -> Placement:
    properties = Properties(
        thing.where, thing.properties, ("side", "profile", "speed", "driver", "hidden", "crew", "empty")
    )
    if thing.outline in ("polygon", "polyline"):
        properties.fail("draw a unit as a tile, a point, a rectangle or an ellipse")
    nobody = BYSTANDERS if properties.flag("empty") else None
    side = (
        properties.choice("side", [*sides, BYSTANDERS], nobody)
        if sides
        else word(properties.text("side", nobody))
    )
    profile = properties.choice("profile", [*catalogue.profiles, *catalogue.vehicles])
    chassis = catalogue.vehicles.get(profile)
    mph = properties.whole_number("speed", 0, 0, chassis.top_mph) if chassis else 0
    has_driver = chassis and properties.text("driver", "")
    driver = properties.choice("driver", catalogue.profiles) if has_driver else None
    listed = [word(each) for each in properties.text("crew", "").split(",") if each.strip()]
    for member in (each for each in listed if each not in (*catalogue.profiles, "none")):
        properties.fail(f"unknown crew member '{member}'; {suggest(member, catalogue.profiles)}")
    crew = tuple(each for each in listed if each != "none") if chassis and listed else None
    name = _unused(thing.name or (chassis or catalogue.profiles[profile]).name, {_id(u.name) for u in placed})
    mirrored = thing.tile is not None and thing.tile.flips[0]
    heading = round((thing.rotation + 180 * mirrored) / DEGREES_PER_HEADING) % HEADINGS
    position = survey.point(thing.at(0.5, 0.5))
    return Placement(
        _id(name),
        name,
        side,
        profile,
        position,
        heading,
        mph,
        driver,
        properties.flag("hidden"),
        crew,
        properties.flag("empty"),
    )


def _decoy(thing: MapObject, survey: Survey, sides: Collection[str]) -> Decoy:
    side = Properties(thing.where, thing.properties, ("side",)).choice("side", sides)
    return Decoy(side, survey.point(thing.at(0.5, 0.5)))


def _patch(thing: MapObject, survey: Survey) -> Patch:
    properties = Properties(thing.where, thing.properties, ("kind", "round"))
    kind = cast(PatchKind, properties.choice("kind", get_args(PatchKind)))
    return Patch(kind, survey.shape(thing, properties.flag("round")))


def _door(thing: MapObject, survey: Survey, catalogue: Catalogue, taken: Collection[str]) -> Door:
    properties = Properties(thing.where, thing.properties, ("material", "lock", "locked", "open"))
    name, locked = _unused(thing.name or "Door", taken), properties.flag("locked")
    return Door(
        _id(name),
        name,
        properties.choice("material", catalogue.materials, "wood_door"),
        survey.shape(thing),
        properties.whole_number("lock", HARD if locked else 0, 0, IMPOSSIBLE),
        locked,
        properties.flag("open"),
    )


def _find(thing: MapObject, survey: Survey, catalogue: Catalogue) -> Find:
    properties = Properties(thing.where, thing.properties, ("weapon", "broken"))
    carried = [key for key, firearm in catalogue.firearms.items() if firearm.kind != "mounted"]
    weapon = properties.choice("weapon", [*carried, *catalogue.melee_weapons])
    if properties.flag("broken") and weapon not in carried:
        properties.fail("only a firearm can be broken")
    return Find(weapon, survey.point(thing.at(0.5, 0.5)), properties.flag("broken"))


def _objective(thing: MapObject, survey: Survey, sides: Collection[str], units: list[Placement]) -> Objective:
    properties = Properties(thing.where, thing.properties, ("side", "unit"))
    side = properties.choice("side", sides)
    unit = _id(named) if (named := properties.text("unit", "")) else None
    own = [each.id for each in units if each.side == side]
    if unit and unit not in own:
        properties.fail(f"the {side} have no unit '{named}'; {suggest(unit, own)}")
    return Objective(thing.name or "Objective", side, survey.shape(thing), unit)


def _id(name: str) -> str:
    return "_".join(re.findall(r"\w+", name.casefold())) or "unit"


def _unused(name: str, taken: Collection[str]) -> str:
    """Ganger, Ganger 2, Ganger 3..."""
    numbered = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(each for each in numbered if _id(each) not in taken)
