"""Draw the tilesets, and write the Tiled project and templates. Add ground tiles at the end of the sheet."""

from collections.abc import Iterator
from pathlib import Path
from typing import get_args
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent, parse

import pygame
from art.brush import TILE, Piece
from art.buildings import building_tiles
from art.ground import ground_tiles
from art.props import prop_tiles
from art.roadside import roadside_tiles
from tiled_project import write_project, write_templates

from game.content.catalogue import shipped_catalogue
from game.content.shipped import ASSETS
from game.rules.fixtures import PatchKind
from game.rules.units import BYSTANDERS
from game.ui.scene.sprites import figure_picture, stretched, untrimmed

FOLDER = ASSETS / "tilesets"
COLUMNS = 8
FIGURE = pygame.Rect(0, 0, 83, 83)
UNPAINTED = (170, 174, 182)
# The props that do not simply break as their material does.
BREAKING = {
    "barrel": {"explodes": "true", "label": "Barrel", "blast": "4d6", "blast_m": "4"},
    "fuel_barrel": {"explodes": "true", "label": "Fuel barrel", "blast": "5d6", "blast_m": "5"},
    "pump": {"explodes": "true", "label": "Pump", "blast": "6d6", "blast_m": "6", "hits": "5"},
    "tanker": {"explodes": "true", "label": "Tanker", "blast": "8d6", "blast_m": "12", "hits": "20"},
    "container": {"breaks": "no"},
    "grandstand": {"breaks": "no"},
}


def unit_tiles() -> Iterator[Piece]:
    """A figure for each profile, at table scale, so that Tiled shows the base that is played."""
    catalogue = shipped_catalogue()
    for key in [*catalogue.vehicles, *catalogue.profiles]:
        picture = figure_picture(catalogue, key, UNPAINTED, TILE / 2)
        if key in catalogue.profiles:  # maps give each object's size, so a tile's must not change
            picture = picture.subsurface(FIGURE.move_to(center=picture.get_rect().center))
        yield Piece(
            key, picture, "unit", {"profile": key} | ({"side": BYSTANDERS} if key == "bystander" else {})
        )
    yield Piece("decoy", untrimmed(("base_round", "marker"), UNPAINTED, TILE / 2), "decoy")
    yield Piece("item", untrimmed(("item",), UNPAINTED, TILE / 2), "item")
    for key, sprite in (("streetmaster", "dropped_gun"), ("knife", "dropped_blade")):
        yield Piece(sprite, untrimmed((sprite,), UNPAINTED, TILE * 0.6), "weapon", {"weapon": key})


def hazard_tiles() -> Iterator[Piece]:
    for kind in get_args(PatchKind):
        size = (4 * TILE, TILE // 4) if kind == "wire" else (2 * TILE, 2 * TILE)
        is_round = {"round": "true"} if kind in ("smoke", "sand") else {}
        yield Piece(f"hazard_{kind}", stretched(kind, size, 0), "hazard", {"kind": kind} | is_round)


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def tileset(name: str, pieces: list[Piece], columns: int) -> Element:
    width, height = (max(piece.picture.size[axis] for piece in pieces) for axis in (0, 1))
    size = {"tilewidth": width, "tileheight": height, "tilecount": len(pieces), "columns": columns}
    return add(Element("root"), "tileset", version="1.8", name=name, **size)


def describe(root: Element, number: int, piece: Piece) -> Element:
    tile = add(root, "tile", id=number, **({"type": piece.kind} if piece.kind else {}))
    if properties := piece.properties | BREAKING.get(piece.name, {}):
        holder = add(tile, "properties")
        for name, value in sorted(properties.items()):
            add(holder, "property", name=name, **type_of(value), value=value)
    return tile


def type_of(value: str) -> dict[str, str]:
    if value.isdecimal():
        return {"type": "int"}
    return {"type": "bool"} if value == "true" else {}


def add_image(parent: Element, picture: pygame.Surface, source: str) -> None:
    (FOLDER / source).parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(picture, FOLDER / source)
    add(parent, "image", source=source, width=picture.width, height=picture.height)


def save(root: Element, path: Path) -> None:
    indent(root, " ")
    ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)


def write_sheet(name: str, pieces: list[Piece]) -> None:
    sheet = pygame.Surface((COLUMNS * TILE, -(-len(pieces) // COLUMNS) * TILE), pygame.SRCALPHA)
    for number, piece in enumerate(pieces):
        sheet.blit(piece.picture, (number % COLUMNS * TILE, number // COLUMNS * TILE))
    root = tileset(name, pieces, COLUMNS)
    add(root, "transformations", hflip=1, vflip=1, rotate=1, preferuntransformed=0)
    add_image(root, sheet, f"{name}.png")
    for number, piece in enumerate(pieces):
        if piece.kind:
            describe(root, number, piece)
    brushes = add(root, "wangsets")
    for terrain in dict.fromkeys(piece.terrain for piece in pieces if piece.corners):
        tiles = {
            number: piece for number, piece in enumerate(pieces) if piece.corners and piece.terrain == terrain
        }
        whole = next(number for number, piece in tiles.items() if all(piece.corners))
        colour = "#{:02x}{:02x}{:02x}".format(*pygame.transform.average_color(pieces[whole].picture))
        brush = add(brushes, "wangset", name=terrain, type="corner", tile=whole)
        add(brush, "wangcolor", name=terrain, color=colour, tile=whole, probability=1)
        for number, piece in tiles.items():
            add(brush, "wangtile", tileid=number, wangid=",".join(f"0,{corner}" for corner in piece.corners))
    save(root, FOLDER / f"{name}.tsx")


def write_collection(name: str, pieces: list[Piece]) -> None:
    """Tiles that the tileset already has keep their numbers."""
    path = FOLDER / f"{name}.tsx"
    known = (
        [Path(image.attrib["source"]).stem for image in parse(path).iter("image")] if path.exists() else []
    )
    pieces.sort(key=lambda piece: known.index(piece.name) if piece.name in known else len(known))
    root = tileset(name, pieces, columns=0)
    for number, piece in enumerate(pieces):
        add_image(describe(root, number, piece), piece.picture, f"{name}/{piece.name}.png")
    save(root, path)


if __name__ == "__main__":
    write_sheet("ground", ground_tiles())
    write_collection("props", [*prop_tiles(), *building_tiles(), *hazard_tiles(), *roadside_tiles()])
    write_collection("units", list(unit_tiles()))
    write_project()
    write_templates()
