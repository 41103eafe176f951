"""How much a map may hold. The same limits apply to XML and to JSON, and no real map comes near them."""

from collections import Counter
from collections.abc import Mapping

from game.errors import BlacktopError

MOST_MEGABYTES = 128  # of one file
MOST_DEPTH = 64
MOST_UNITS = 5000

# These are counted as a file is parsed, before anything is made of it.
IN_A_FILE = {
    "elements": 5_000_000,
    "names and values": 10_000_000,
    "objects": 200_000,
    "layers and groups": 200_000,
    "tilesets": 1000,
    "tile definitions": 200_000,
    "animation frames": 200_000,
    "chunks": 200_000,
    "properties": 1_000_000,
    "points": 1_000_000,
    "cells in its layers": 40_000_000,
}
# These are counted over a map and all the files that it uses, and a template's share for each use.
IN_A_MAP = {
    "bytes in its files": 2 * MOST_MEGABYTES * 2**20,
    "elements": 6_000_000,
    "templates": 5000,
    "tiles in its tilesets": 2_000_000,
    "images": 20_000,
    "pixels in its images": 400_000_000,
    "properties": 5_000_000,
    "points": 1_000_000,
}


class LimitError(BlacktopError):
    """It stops the reading of a map, where any other error is only listed."""


def check_units(count: int) -> None:
    if count > MOST_UNITS:
        raise LimitError(f"the map has more than {MOST_UNITS:,} units, which is the limit")


class Tally:
    """Counts what is read, and refuses it as soon as it passes a limit."""

    def __init__(self, owner: str, limits: Mapping[str, int]) -> None:
        self._owner, self._limits = owner, limits
        self._counts: Counter[str] = Counter()

    def add(self, what: str, number: int = 1) -> None:
        self._counts[what] += number
        if self._counts[what] > self._limits[what]:
            raise LimitError(f"{self._owner} has more than {self._limits[what]:,} {what}, which is the limit")
