"""How much a record or a case may hold. Each check is cheap, and comes before the work that it bounds."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from game.board.geometry import CM
from game.board.shapes import Shape
from game.engine.scenario.model import Scenario
from game.errors import BlacktopError

MOST_MEGABYTES = 256
MOST_LINES = 300_000
LONGEST_LINE = 64_000_000
MOST_DEPTH = 32
MOST_OBJECTS = 8_000_000  # and lists
MOST_VALUES = 30_000_000
MOST_OBJECTS_IN_A_LINE = 2_000_000  # a map may have 200,000 walls
MOST_UNITS = 6000  # a map's 5,000, and the crews that are brought to it
LARGEST_NUMBER = 10**8
MOST_SQUARE_METRES = 50_000  # of all shapes' bounding boxes together, which the board must index

_NO_MARK = bytes(set(range(256)) - set(b'[]{}"'))
_LONG_NUMBER = re.compile(rb"[\[:, \t-][0-9]{19}")
_METRE = 100 * CM
_LEAST_SIDE = 16 * CM  # a thin shape costs the board's index as much as one of this width
_PRICES = ("cost",)  # which no rule reads


def check_file(path: Path, data: bytes) -> None:
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise BlacktopError(f"{path}: the file is over the limit of {MOST_LINES:,} lines")
    if data.count(b",") > MOST_VALUES:
        raise BlacktopError(f"{path}: the file is over the limit of {MOST_VALUES:,} values")
    if _objects_in(data) > MOST_OBJECTS:
        raise BlacktopError(f"{path}: the file is over the limit of {MOST_OBJECTS:,} objects and lists")


def check_brackets(line: bytes) -> None:
    """Refuse a line of JSON that holds too many objects, or nests them too deeply."""
    objects = _objects_in(line)
    if objects <= MOST_DEPTH:
        return
    if objects > MOST_OBJECTS_IN_A_LINE or line.count(b"}") + line.count(b"]") > MOST_OBJECTS_IN_A_LINE:
        raise BlacktopError(f"it is over the limit of {MOST_OBJECTS_IN_A_LINE:,} objects and lists")
    unescaped = line.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NO_MARK).replace(b'""', b"")
    outside_strings = b"".join(marks.split(b'"')[::2])
    if max(accumulate(1 if each in b"[{" else -1 for each in outside_strings), default=0) > MOST_DEPTH:
        raise BlacktopError(f"not a line of a record: it is nested more than {MOST_DEPTH} deep")


def check_numbers(value: object, name: str = "scenario") -> None:
    """Refuse a number, anywhere in some decoded JSON, that is larger than any game needs."""
    if isinstance(value, dict):
        for key, each in value.items():
            if key not in _PRICES:
                check_numbers(each, key)
    elif isinstance(value, list):
        for each in value:
            check_numbers(each, name)
    elif isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise BlacktopError(f"a number in '{name}' is over the limit of {LARGEST_NUMBER:,}")


def check_step(line: bytes, decoded: object) -> None:
    """Refuse a number that would overflow. Only a line with a long run of digits need be walked through."""
    if _LONG_NUMBER.search(line):
        check_numbers(decoded)


def check_scenario(scenario: Scenario) -> None:
    counts = {
        "units": len(scenario.units) + len(scenario.decoys),
        "sides": len(scenario.sides),
        "objectives": len(scenario.objectives),
    }
    for things, count in counts.items():
        if count > MOST_UNITS:
            raise BlacktopError(f"the table has {count:,} {things}, over the limit of {MOST_UNITS:,}")
    area = 0
    for shape in _shapes(scenario):
        left, top, right, bottom = shape.bounds
        area += max(right - left, _LEAST_SIDE) * max(bottom - top, _LEAST_SIDE)
    if area > MOST_SQUARE_METRES * _METRE**2:
        raise BlacktopError(
            f"walls, doors, ladders and hazards span over the limit of {MOST_SQUARE_METRES:,} square metres"
        )


def _shapes(scenario: Scenario) -> Iterator[Shape]:
    for things in (scenario.board.obstacles, scenario.board.ladders, scenario.doors, scenario.patches):
        yield from (each.shape for each in things)


def _objects_in(data: bytes) -> int:
    return data.count(b"{") + data.count(b"[")
