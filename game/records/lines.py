"""The lines of a record, and the hash that chains them."""

from collections.abc import Mapping
from functools import cache, reduce
from hashlib import sha256
from typing import Annotated, Any

import msgspec

from game.engine.match import Match, Step
from game.engine.scenario.model import Scenario

FORMAT = 2
SUFFIX = ".jsonl"

Json = dict[str, Any]


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who plays a side. It has no bearing on the rules."""

    bot: str | None = None
    name: Annotated[str, msgspec.Meta(max_length=40)] = ""  # in place of the side's own
    colour: Annotated[int, msgspec.Meta(ge=0)] | None = None  # which of the window's paints


class Header(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    format: int
    release: Annotated[str, msgspec.Meta(max_length=100)] | None = None  # format 1 has none
    rules: str | None = None  # the scenario's, where a reader of the file finds it at once
    seed: int
    lost_commands: Annotated[int, msgspec.Meta(ge=0)] = 0  # that `replay --rerecord` could not play
    scenario: Scenario
    players: Mapping[str, Player] | None = None
    forced: tuple[tuple[int, int], ...] = ()  # the number of a roll, and its face

    @property
    def made_by(self) -> str:
        """The release that began the record."""
        return self.release or "1.0"


@cache
def this_release() -> str:
    from importlib.metadata import PackageNotFoundError, version  # slow to import, and replays need none

    try:
        return version("blacktop")
    except PackageNotFoundError:  # the source is run without being installed
        return "unknown"


def header_of(match: Match, players: Mapping[str, Player] | None = None, lost_commands: int = 0) -> Header:
    seated = {side: player for side, player in (players or {}).items() if player != Player()}
    return Header(
        format=FORMAT,
        release=this_release(),
        rules=match.scenario.rules,
        seed=match.seed,
        lost_commands=lost_commands,
        scenario=match.scenario,
        players=seated or None,
        forced=tuple(sorted(match.forced.items())),
    )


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
