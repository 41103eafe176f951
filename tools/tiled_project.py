"""The Tiled project, whose classes and drop-downs follow the catalogue, and the templates beside it."""

import json
from pathlib import Path
from typing import Any, get_args
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent, parse

from game.content.catalogue import shipped_catalogue
from game.content.rule_sets import RULE_SETS
from game.content.shipped import ASSETS, MAPS
from game.engine.scenario.model import ObjectiveKind, TurnSequence
from game.rules.firing import Light
from game.rules.fixtures import PatchKind

# A member is its default, or (its enum, its default). Tiled saves no default, so each is the game's own.
CLASSES: dict[str, tuple[str, dict[str, Any]]] = {
    "scenario": (
        "#a0a0a4",
        {"title": "", "briefing": "", "sides": "", "turn_limit": 8, "light": ("Light", "day")}
        | {"sequence": ("Sequence", "phases"), "knockouts": False, "shuffle_markers": False, "tile_cm": 2.0}
        | {"catalogue": "", "rules": ("Rules", "")},
    ),
    "unit": (
        "#3aa6ff",
        {"side": "", "profile": ("Profile", ""), "speed": 0, "driver": ("Character", ""), "crew": ""}
        | {"hidden": False, "empty": False, "character": ""},
    ),
    "decoy": ("#3aa6ff", {"side": ""}),
    "zone": ("#5ad282", {"side": ""}),
    "objective": (
        "#f5cd54",
        {"side": "", "kind": ("Objective", "reach"), "unit": "", "item": ""}
        | {"points": 0, "wins": False, "count": 0, "order": 0},
    ),
    "item": ("#f5cd54", {}),
    "cover": (
        "#ff7066",
        {"material": ("Material", ""), "height": ("Height", ""), "round": False, "roof": False},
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
    "objective": (None, {"side": "", "kind": "reach", "unit": "", "points": 0}),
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
            SubElement(holder, "property", name=key, type=_TYPES[type(value)], value=str(value).lower())
        indent(root, " ")
        ElementTree(root).write(MAPS / "templates" / f"{name}.tx", encoding="UTF-8", xml_declaration=True)


def _member(name: str, default: Any) -> dict[str, Any]:
    if isinstance(default, tuple):
        return {"name": name, "type": "string", "propertyType": default[0], "value": default[1]}
    return {"name": name, "type": _TYPES[type(default)], "value": default}


def _tile_object(tileset: str, picture: str) -> dict[str, str]:
    for tile in parse(ASSETS / "tilesets" / f"{tileset}.tsx").iter("tile"):
        for image in (each for each in tile.iter("image") if Path(each.attrib["source"]).stem == picture):
            return {
                "gid": str(1 + int(tile.attrib["id"])),
                **{side: image.attrib[side] for side in ("width", "height")},
            }
    raise KeyError(picture)
