"""The Tiled project, whose classes and drop-downs follow the catalogue, and the templates beside it."""

import json
from pathlib import Path
from typing import Any, get_args
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent, parse

from game.content.catalogue import shipped_catalogue
from game.content.map_cover import BREAKS, USUAL_DICE
from game.content.rule_sets import RULE_SETS
from game.content.shipped import ASSETS, MAPS
from game.engine.scenario.model import ObjectiveKind, TurnSequence, When
from game.rules.firing import Light
from game.rules.fixtures import PatchKind

LINK = None

# A member is its default, (its enum, its default) or a link to an object.
# Tiled saves no default, so each is the game's own.
CLASSES: dict[str, tuple[str, dict[str, Any]]] = {
    "scenario": (
        "#a0a0a4",
        {"title": "", "briefing": "", "sides": "", "turn_limit": 8, "light": ("Light", "day")}
        | {"sequence": ("Sequence", "phases"), "knockouts": False, "shuffle_markers": False, "tile_cm": 2.0}
        | {"catalogue": "", "rules": ("Rules", ""), "author": "", "last_standing": True}
        | {"pieces": "", "left_behind_cm": 144, "finish_cm": 0},
    ),
    "unit": (
        "#3aa6ff",
        {"side": "", "profile": ("Profile", ""), "speed": 0, "driver": ("Character", ""), "crew": ""}
        | {"hidden": False, "empty": False, "traffic": False, "character": "", "level": 0},
    ),
    "decoy": ("#3aa6ff", {"side": ""}),
    "zone": ("#5ad282", {"side": ""}),
    "objective": (
        "#f5cd54",
        {"side": "", "kind": ("Objective", "reach"), "unit": LINK, "item": LINK}
        | {"points": 0, "wins": False, "count": 0, "order": 0},
    ),
    "item": ("#f5cd54", {}),
    "trigger": (
        "#ff6ec7",
        {"when": ("When", ""), "turn": 0, "side": "", "unit": LINK, "count": 0}
        | {"after": LINK, "unless": LINK, "delay": 0, "repeat": False, "say": "", "points": 0, "wins": False}
        | {"show": LINK, "show_layer": "", "remove": LINK, "remove_layer": "", "open": LINK, "lock": LINK}
        | {"explode": LINK, "explode_here": False, "blast": USUAL_DICE, "blast_m": 0},
    ),
    **{name: ("#5ad282", {}) for name in ("entry", "exit")},
    "cover": (
        "#ff7066",
        {"material": ("Material", ""), "height": ("Height", ""), "round": False, "roof": False}
        | {"breaks": ("Breaks", "by_material"), "hits": 1, "label": ""}
        | {"explodes": False, "blast": USUAL_DICE, "blast_m": 0},
    ),
    "door": ("#b07c42", {"material": ("Material", "wood_door"), "lock": 0, "locked": False, "open": False}),
    "weapon": ("#d278eb", {"weapon": ("Weapon", ""), "broken": False}),
    "hazard": ("#ff8028", {"kind": ("Hazard", ""), "round": False}),
    **{name: ("#e0b93c", {}) for name in ("ladder", "stairs")},
    **{name: ("#808080", {}) for name in ("road", "off_road", "sand", "debris")},
}
# By name: the tileset and the tile, or None for a plain rectangle; and the properties.
TEMPLATES: dict[str, tuple[tuple[str, str] | None, dict[str, Any]]] = {
    "pedestrian": (("units", "ganger"), {"side": "", "hidden": False}),
    "car": (("units", "renegade"), {"side": "", "speed": 0}),
    "bike": (("units", "bike"), {"side": "", "speed": 0}),
    "decoy": (("units", "decoy"), {"side": ""}),
    "bystander": (("units", "bystander"), {}),
    "door": (("props", "wood_door"), {"lock": 0, "locked": False}),
    "locked_door": (("props", "steel_door"), {"lock": 7, "locked": True}),
    "ladder": (("props", "ladder"), {}),
    "crate": (("props", "crate"), {}),
    "wall": (("props", "brick_wall"), {}),
    "zone": (None, {"side": ""}),
    "objective": (None, {"side": "", "kind": ("Objective", "reach"), "unit": LINK, "points": 0}),
    "trigger": (None, CLASSES["trigger"][1] | {"when": ("When", "enters")}),
    "traffic": (("units", "sedan"), {"traffic": True, "speed": 40}),
    "fuel_barrel": (("props", "fuel_barrel"), {}),
    "fence": (("props", "wooden_fence"), {}),
    **dict.fromkeys(("entry", "exit"), (None, {})),
    "item": (("units", "item"), {}),
}
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def write_project() -> None:
    catalogue = shipped_catalogue()
    carried = [key for key, gun in catalogue.firearms.items() if gun.kind != "mounted"]
    enums = {
        "Objective": get_args(ObjectiveKind),
        "Profile": ["", *catalogue.profiles, *catalogue.vehicles],
        "Character": ["", *catalogue.profiles],
        "Material": ["", *catalogue.materials],
        "Weapon": ["", *carried, *catalogue.melee_weapons],
        "Height": ["", "low", "full"],
        "Hazard": ["", *get_args(PatchKind)],
        "Light": [*get_args(Light)],
        "Sequence": [*get_args(TurnSequence)],
        "Rules": ["", *RULE_SETS],
        "When": ["", *get_args(When)],
        "Breaks": [*BREAKS],
    }
    types: list[dict[str, Any]] = [
        {"name": name, "type": "enum", "storageType": "string", "values": values, "valuesAsFlags": False}
        for name, values in enums.items()
    ]
    for name, (colour, members) in CLASSES.items():
        used_as = ["map"] if name == "scenario" else ["layer", "object", "tile"]
        listed = [_member(key, value) for key, value in sorted(members.items())]
        types.append(
            {"name": name, "type": "class", "color": f"#ff{colour[1:]}", "useAs": used_as, "members": listed}
        )
    play = {
        "name": "Play this map",
        "command": "blacktop",
        "arguments": "play %mapfile --reload",
        "workingDirectory": "%mappath",
        "shortcut": "F5",
        **dict.fromkeys(("enabled", "saveBeforeExecute", "showOutput"), True),
    }
    check = play | {"name": "Check this map", "arguments": "map check %mapfile", "shortcut": "F6"}
    project = {
        "commands": [play, check],
        "folders": [".", "../assets/tilesets"],
        "propertyTypes": [each | {"id": number} for number, each in enumerate(types, start=1)],
    }
    (MAPS / "blacktop.tiled-project").write_text(json.dumps(project, indent=2) + "\n", "utf-8", newline="\n")


def write_templates() -> None:
    (MAPS / "templates").mkdir(exist_ok=True)
    for name, (tile, properties) in TEMPLATES.items():
        root, attributes = Element("template"), {"type": name, "width": "256", "height": "256"}
        if tile:
            SubElement(root, "tileset", firstgid="1", source=f"../../assets/tilesets/{tile[0]}.tsx")
            attributes = _tile_object(*tile)
        thing = SubElement(root, "object", attributes)
        holder = SubElement(thing, "properties") if properties else thing
        for key, value in sorted(properties.items()):
            member = _member(key, value)
            SubElement(holder, "property", {name.lower(): _text(each) for name, each in member.items()})
        indent(root, " ")
        ElementTree(root).write(MAPS / "templates" / f"{name}.tx", encoding="UTF-8", xml_declaration=True)


def _member(name: str, default: Any) -> dict[str, Any]:
    if default is LINK:
        return {"name": name, "type": "object", "value": 0}
    if isinstance(default, tuple):
        return {"name": name, "type": "string", "propertyType": default[0], "value": default[1]}
    return {"name": name, "type": _TYPES[type(default)], "value": default}


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _tile_object(tileset: str, picture: str) -> dict[str, str]:
    for tile in parse(ASSETS / "tilesets" / f"{tileset}.tsx").iter("tile"):
        for image in (each for each in tile.iter("image") if Path(each.attrib["source"]).stem == picture):
            return {
                "gid": str(1 + int(tile.attrib["id"])),
                **{side: image.attrib[side] for side in ("width", "height")},
            }
    raise KeyError(picture)
