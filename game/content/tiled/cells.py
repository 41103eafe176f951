"""A tile layer's data, in every encoding, as rows of numbers. Sizes are checked before unpacking."""

import base64
import io
import sys
import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import zstandard

from game.content.tiled.limits import IN_A_FILE
from game.errors import BlacktopError

MOST_SIDE = 4096  # tiles
MOST_CELLS = 4_200_000  # of the table, or of one layer
MOST_CELLS_IN_ALL = IN_A_FILE["cells in its layers"]

Extent = tuple[int, int, int, int]  # left, top, right, bottom, in tiles


@dataclass(frozen=True)
class Chunk:
    x: int
    y: int
    width: int
    gids: "array[int]"

    def rows(self) -> Iterator[tuple[int, "array[int]"]]:
        for start in range(0, len(self.gids), self.width):
            yield self.y + start // self.width, self.gids[start : start + self.width]


def check_size(what: str, width: int, height: int) -> None:
    if not (0 < width <= MOST_SIDE and 0 < height <= MOST_SIDE and width * height <= MOST_CELLS):
        limit = f"1 to {MOST_SIDE:,} a side, and {MOST_CELLS:,} in all"
        raise BlacktopError(f"{what} is {width:,} x {height:,} tiles; the limit is {limit}")


def pieces(layer: Element, width: int, height: int) -> Iterator[tuple[Element, int, int, int, int]]:
    """Each block of data, with its x, y, width and height. A finite layer is one block."""
    for data in layer.findall("data"):
        for chunk in data.findall("chunk"):
            x, y, across, down = (int(chunk.attrib[name]) for name in ("x", "y", "width", "height"))
            check_size(f"a chunk of layer '{layer.get('name', '')}'", across, down)
            yield chunk, x, y, across, down
        if data.find("chunk") is None and ((data.text or "").strip() or len(data)):
            across, down = int(layer.get("width", width)), int(layer.get("height", height))
            check_size(f"layer '{layer.get('name', '')}'", across, down)
            yield data, 0, 0, across, down


def decode(layer: Element, width: int, height: int) -> list[Chunk]:
    data, chunks = layer.find("data"), []
    for block, x, y, across, down in pieces(layer, width, height):
        assert data is not None
        gids = _numbers(block, data.get("encoding"), data.get("compression"), across * down)
        if len(gids) != across * down:
            raise BlacktopError(f"layer '{layer.get('name', '')}' does not hold {across} x {down} tiles")
        chunks.append(Chunk(x, y, across, gids))
    return chunks


def painted_extent(chunks: list[Chunk]) -> Extent | None:
    spans = []
    for chunk in chunks:
        for y, row in chunk.rows():
            raw = row.tobytes()
            if used := len(raw.rstrip(b"\0")):
                first = (len(raw) - len(raw.lstrip(b"\0"))) // row.itemsize
                spans.append((chunk.x + first, y, chunk.x + (used - 1) // row.itemsize + 1, y + 1))
    if not spans:
        return None
    lefts, tops, rights, bottoms = zip(*spans, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _numbers(block: Element, encoding: str | None, compression: str | None, count: int) -> "array[int]":
    if encoding is None:
        return array("I", (int(tile.get("gid", "0")) for tile in block))
    if encoding == "csv":
        return array("I", map(int, (block.text or "").strip().rstrip(",").split(",", count)))
    if encoding != "base64":
        raise BlacktopError(f"the tile layer format '{encoding}' is not one of Tiled's")
    raw, most = base64.b64decode(block.text or ""), 4 * count + 4  # one over, to tell that there is too much
    if compression in ("zlib", "gzip"):
        raw = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, most)
    elif compression == "zstd":
        try:
            raw = io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(raw)).read(most)
        except zstandard.ZstdError as error:
            raise ValueError(error) from error
    elif compression:
        raise BlacktopError(f"the compression '{compression}' is not one of Tiled's")
    gids = array("I", raw)
    if sys.byteorder == "big":
        gids.byteswap()
    return gids
