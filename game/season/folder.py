"""A season on the disk: a file of facts that is only ever added to, and its games' records."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from io import FileIO
from pathlib import Path
from typing import Any

import msgspec

from game.content.sprites import keep_sprites
from game.errors import BlacktopError
from game.files import decode_text, force_to_disk, read_at_most, write_new, write_over
from game.records import limits
from game.records.lines import Json, chain
from game.records.reading import decode_line
from game.rules.costs import entries_of
from game.rules.crews import Crew
from game.season.facts import FORMAT, AnyFact, Header
from game.season.progress import after, opening
from game.season.state import RefusedError, Season

FACTS = "season.facts"  # not .jsonl, or it would be taken for a record
MOST_MEGABYTES = 64
MOST_FACTS = 10_000


class FalseFactError(BlacktopError):
    """A line can be read, but has been changed, or breaks the season's rules."""


class SeasonFolder:
    season: Season
    facts: list[AnyFact]
    _hash: str  # of the last line
    _as_read: bytes
    _whole: bytes  # the same as plain UTF-8, without a line that was cut short

    def __init__(self, path: Path) -> None:
        """Reads the season in a folder. Reading changes no file."""
        self.path = path.parent if path.name == FACTS else path
        self.file, self.games = self.path / FACTS, self.path / "games"
        if not os.path.isfile(self.file):  # noqa: PTH113 - never raises
            raise BlacktopError(f"{path}: there is no season here; start one with `blacktop season new`")
        self._read()

    @classmethod
    def create(cls, path: Path, header: Header) -> "SeasonFolder":
        opening(header)
        try:
            written = (
                None if (path / FACTS).exists() else write_new(path, "season", ".facts", _line(header, "")[0])
            )
            if written and written.name != FACTS:  # another program was quicker
                written.unlink()
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BlacktopError(f"{path}: cannot make the season: {cause}") from error
        if written != path / FACTS:
            raise BlacktopError(f"{path}: there is a season here already; give another folder")
        keep_sprites()
        return cls(path)

    def add(self, *facts: AnyFact) -> None:
        """Puts facts on the disk. If the rules refuse one or it cannot be written, none is added."""
        season, digest, data = reduce(after, facts, self.season), self._hash, b""
        for fact in facts:
            line, digest = _line(fact, digest)
            data += line
        if len(self.facts) + len(facts) > MOST_FACTS or len(self._whole + data) > MOST_MEGABYTES * 2**20:
            raise BlacktopError(f"{self.file}: a season holds {MOST_FACTS:,} facts and {MOST_MEGABYTES} MB")
        try:
            was_added = not facts or self._append(data)
        except OSError as error:
            raise BlacktopError(f"{self.file}: cannot write the season: {error.strerror}") from error
        if not was_added:
            self._read()
            raise BlacktopError(f"{self.file}: another program has played on, so this step was not taken")
        self.season, self._hash = season, digest
        self.facts += facts

    def _append(self, data: bytes) -> bool:
        """False if the file is not as it was left."""
        if not self._whole.endswith(b"\n"):
            data = b"\n" + data
        is_plain = self._as_read.startswith(self._whole)  # or an editor has saved it in another encoding
        with self.file.open("r+b", buffering=0) as file, _locked(file):
            if file.read() != self._as_read:
                return False
            if is_plain:
                self._write(file, data)
        if not is_plain:
            write_over(self.file, self._whole + data)  # only now, since Windows replaces no open file
        self._as_read = self._whole = self._whole + data
        return True

    def _write(self, file: FileIO, data: bytes) -> None:
        file.seek(len(self._whole))
        file.truncate()  # a line that was cut short
        self._as_read = self._whole
        try:
            while data:
                data = data[file.write(data) :]
            force_to_disk(file.fileno())
        except OSError:
            file.truncate(len(self._whole))
            raise

    def _read(self) -> None:
        as_read = read_at_most(self.file, MOST_MEGABYTES)
        whole = _without_a_torn_line(decode_text(as_read).encode())
        if whole.count(b"\n") > 2 * MOST_FACTS:
            raise BlacktopError(f"{self.file}: the file is over the limit of {MOST_FACTS:,} facts")
        lines = [(number, text) for number, text in enumerate(whole.splitlines(), 1) if text.strip()]
        if not lines:
            raise BlacktopError(f"{self.file}, line 1: the file is empty, so it is not a season")
        facts: list[AnyFact] = []
        with self._at(lines[0][0]):
            raw = decode_line(lines[0][1], "a season")
            header = _header(raw)
            digest, season = _checked_hash(raw, ""), opening(header)
        for number, text in lines[1:]:
            with self._at(number):
                raw = decode_line(text, "a season")
                facts.append(msgspec.convert(raw, AnyFact))
                digest, season = _checked_hash(raw, digest), after(season, facts[-1])
        self.season = season
        self.facts, self._hash, self._as_read, self._whole = facts, digest, as_read, whole

    @contextmanager
    def _at(self, number: int) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            raise FalseFactError(f"{self.file}, line {number}: {error}") from error
        except (BlacktopError, msgspec.MsgspecError, UnicodeDecodeError) as error:
            raise BlacktopError(f"{self.file}, line {number}: {error}") from error


def _line(fact: Header | AnyFact, previous: str) -> tuple[bytes, str]:
    raw: Any = msgspec.to_builtins(fact, str_keys=True)
    digest = chain(previous, raw)
    return msgspec.json.encode(raw | {"hash": digest}) + b"\n", digest


def _without_a_torn_line(data: bytes) -> bytes:
    """A kill may leave part of a last line, and a power cut zeros."""
    start = data.rfind(b"\n") + 1
    if start and data[start:].startswith((b"{", b"\0")):
        try:
            decode_line(data[start:], "a season")
        except BlacktopError:
            return data[:start]
    return data


def _checked_hash(raw: Json, previous: str) -> str:
    digest = chain(previous, raw)
    if raw.get("hash") != digest:
        raise RefusedError("the hash does not match: this line was changed, or one before it was removed")
    return digest


def _header(raw: Json) -> Header:
    version = raw.get("format")
    if type(version) is not int or version < 1:
        raise BlacktopError("not the header of a season: it has no format number")
    if version > FORMAT:
        raise BlacktopError(f"the season has format {version}, not {FORMAT}; it needs a newer Blacktop")
    limits.check_numbers(raw.get("jobs"))
    header = msgspec.convert(raw, Header)
    for job in header.jobs:
        limits.check_scenario(job.scenario)
        if len({*job.scenario.sides}) != 2:
            raise BlacktopError(f"the job '{job.name}' must have two sides")
    for _, problem in header.shop.broken_references():
        raise BlacktopError(problem)
    for table, key in entries_of(Crew("-", characters=header.terms.hired_guns)):
        if key not in header.shop.table(table):
            raise BlacktopError(f"a hired gun's '{key}' is not in {table}")
    return header


@contextmanager
def _locked(file: FileIO) -> Iterator[None]:
    """Waits for the file's own lock, which another writer holds only while it adds a line."""
    from filelock import lock_descriptor, unlock_descriptor  # slow to import

    with suppress(OSError):  # some network drives have no locks
        lock_descriptor(file.fileno())
    try:
        yield
    finally:
        with suppress(OSError):
            unlock_descriptor(file.fileno())
