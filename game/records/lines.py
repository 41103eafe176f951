"""The lines of a record, and the hash that chains them."""

from collections.abc import Mapping
from functools import reduce
from hashlib import sha256
from typing import Annotated, Any

import msgspec

from game.engine.match import Match, Step
from game.engine.scenario.model import Scenario

FORMAT = 1
SUFFIX = ".jsonl"

Json = dict[str, Any]


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who sits at a side. It has no bearing on the rules."""

    bot: str | None = None
    name: Annotated[str, msgspec.Meta(max_length=40)] = ""  # in place of the side's own
    colour: Annotated[int, msgspec.Meta(ge=0)] | None = None  # which of the window's paints


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    seed: int
    scenario: Scenario
    players: Mapping[str, Player] | None = None
    forced: tuple[tuple[int, int], ...] = ()  # the number of a roll, and its face


def header_of(match: Match, players: Mapping[str, Player] | None = None) -> Header:
    seated = {side: player for side, player in (players or {}).items() if player != Player()}
    return Header(FORMAT, match.seed, match.scenario, seated or None, tuple(sorted(match.forced.items())))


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


def final_hash(match: Match, commands: int) -> str:
    """The hash that a record of the match would have after so many commands."""
    return reduce(chain, match.steps[: commands + 1], chain("", header_of(match)))
