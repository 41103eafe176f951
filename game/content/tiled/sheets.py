"""Which picture, which part of it and which flips a tile's number stands for. The only user of pytmx.

pytmx misreads much of a real map without a word, so it is handed a plain one: the tilesets inline and
renumbered, and one row that holds each number in use.
"""

from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import pytmx

FLIP_BITS = 0xE000_0000
NUMBER_BITS = 0x0FFF_FFFF  # the bit between turns hexagons

Cut = tuple[str, tuple[int, int, int, int] | None, tuple[bool, bool, bool]]  # a whole picture has no area


def cut(tilesets: Sequence[Element], gids: Sequence[int]) -> list[Cut | None]:
    """The picture, area and flips of each tile number, or None where no tileset has it."""
    size = {"width": str(len(gids)), "height": "1"}
    root = Element("map", size | {"tilewidth": "1", "tileheight": "1", "orientation": "orthogonal"})
    root.extend(tilesets)
    SubElement(SubElement(root, "layer", size | {"name": "numbers"}), "data", encoding="csv").text = ",".join(
        map(str, gids)
    )
    tmx = pytmx.TiledMap(image_loader=_locate)
    tmx.filename = "map.tmx"
    tmx.parse_xml(root)
    cuts: list[Cut | None] = []
    for gid in tmx.layers[0].data[0]:
        flips = next(flags for each, flags in tmx.gidmap[tmx.tiledgidmap[gid]] if each == gid)
        found = tmx.images[gid]
        cuts.append((found[0], found[1], tuple(flips)) if found else None)
    return cuts


def _locate(image: str, *_: Any, **__: Any) -> Any:
    """An image loader that only says where each tile is; the window loads the pixels."""
    return lambda area=None, _flips=None: (image, area)
