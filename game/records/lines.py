"""The lines of a record, and the hash that chains them."""

from hashlib import sha256
from typing import Any

import msgspec

from game.engine.match import Match, Step
from game.engine.scenario import Scenario

FORMAT = 1
SUFFIX = ".jsonl"

Json = dict[str, Any]


class Header(msgspec.Struct, frozen=True):
    format: int
    seed: int
    scenario: Scenario


def header_of(match: Match) -> Header:
    return Header(FORMAT, match.seed, match.scenario)


def chain(previous: str, line: Header | Step | Json) -> str:
    """The SHA-256 of the hash before and this line, less its own hash, with sorted keys and no spaces."""
    if isinstance(line, dict):
        line = {key: value for key, value in line.items() if key != "hash"}
    return sha256(previous.encode() + msgspec.json.encode(line, order="sorted")).hexdigest()


def encode(line: Header | Step, previous: str) -> tuple[bytes, str]:
    """A line as it is written, and its hash. The header holds none: the next line's covers it."""
    digest = chain(previous, line)
    fields = line if isinstance(line, Header) else {**msgspec.structs.asdict(line), "hash": digest}
    return msgspec.json.encode(fields) + b"\n", digest
