"""Opening a record. It is only data: nothing in it is run, and reading changes no file."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import msgspec

from game.engine.match import Match, Step
from game.errors import BlacktopError
from game.files import UTF16_MARKS, as_utf8, read_at_most
from game.records.lines import FORMAT, SUFFIX, Header, Json, chain
from game.records.validation import check_names, check_table

MOST_MEGABYTES = 256
MOST_DEPTH = 32

_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NO_BRACKET = bytes(set(range(256)) - set(b"[]{}"))


@dataclass(frozen=True)
class Line:
    number: int
    text: bytes
    step: Step
    hash: str
    due_hash: str  # of the line as written, so that fields of later releases do not disturb the chain


@dataclass(frozen=True)
class Record:
    path: Path
    size: int
    ends_at: int | None  # where a further line would go; None if its encoding allows none
    header_line: int
    header_text: bytes
    header: Header
    lines: tuple[Line, ...]
    torn_line: int | None  # the last line's number, if it was cut short and has been left out

    @property
    def hash(self) -> str:
        return self.lines[-1].hash

    @property
    def torn_notice(self) -> str:
        return f"line {self.torn_line} was cut short, and is left out" if self.torn_line else ""

    def blame(self, line: Line) -> str:
        suspect = "this line or the header was" if line is self.lines[0] else "this line was"
        return f"the hash does not match: {suspect} changed, or a line before it was removed or moved"

    def table(self) -> Match:
        """The table as the header sets it out."""
        with self.at(self.header_line):
            return Match(self.header.scenario, self.header.seed, dict(self.header.forced))

    def open(self) -> Match:
        """The game as it was left, by folding the events. The rules are not asked."""
        match = self.table()
        for line in self.lines:
            with self.at(line.number):
                check_names(match.state, line.step)
                if line.hash != line.due_hash:
                    raise BlacktopError(self.blame(line))
                try:
                    match.apply_step(line.step)
                    check_table(match.state, line.step)
                except (LookupError, ValueError, BlacktopError) as error:
                    raise BlacktopError(f"the events do not fit the game: {error}") from error
        match.drop_forced_dice()
        return match

    def at(self, number: int) -> AbstractContextManager[None]:
        return at_line(self.path, number)


@contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    """Says where an error lies."""
    try:
        yield
    except (BlacktopError, msgspec.ValidationError) as error:
        raise BlacktopError(f"{path}, line {number}: {error}") from error


def read_record(path: str | os.PathLike[str]) -> Record:
    """A last line that a kill cut short is left out, and named in `torn_line`."""
    path = Path(path)
    data = read_at_most(path, MOST_MEGABYTES)
    whole = as_utf8(data)
    texts = [(n, text) for n, text in enumerate(whole.splitlines(), start=1) if text.strip()]
    if not texts:
        raise BlacktopError(f"{path}, line 1: the file is empty, so it is not a record")
    header_line, header_text = texts.pop(0)
    with at_line(path, header_line):
        raw = _decode(header_text)
        header, previous = _read_header(raw), chain("", raw)
        if not texts:
            raise BlacktopError("the record stops after its header")
    torn = texts.pop() if texts[1:] and whole.endswith(texts[-1][1]) and _is_torn(texts[-1][1]) else None
    lines = []
    for number, text in texts:
        with at_line(path, number):
            lines.append(_read_line(number, text, previous))
        previous = lines[-1].hash
    end = len(data) - (len(torn[1]) if torn else 0)
    ends_at = end if data[:end].endswith(b"\n") and not data.startswith(UTF16_MARKS) else None
    return Record(path, len(data), ends_at, header_line, header_text, header, tuple(lines), torn and torn[0])


def looks_like_record(path: Path) -> bool:
    """By its ending, or else by its first bytes, so that a renamed record still opens."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = as_utf8(file.read(200)).lstrip()
    except (OSError, ValueError):
        return False
    return path.suffix.lower() == SUFFIX or (start.startswith(b"{") and b'"format"' in start)


def _is_torn(text: bytes) -> bool:
    """The start of a line, or the zeros that a power cut may leave."""
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return text.startswith((b"{", b"\0"))
    except RecursionError:
        return False
    return False


def _decode(text: bytes) -> Json:
    outside_strings = b"".join(_ESCAPE.sub(b"", text).split(b'"')[::2])
    brackets = outside_strings.translate(None, _NO_BRACKET)
    if max(accumulate(1 if each in b"[{" else -1 for each in brackets), default=0) > MOST_DEPTH:
        raise BlacktopError(f"not a line of a record: it is nested more than {MOST_DEPTH} deep")
    try:
        return msgspec.json.decode(text, type=Json)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise BlacktopError(f"not a line of a record: {error}") from error


def _read_header(raw: Json) -> Header:
    version = raw.get("format")
    if type(version) is not int or version < 1:
        raise BlacktopError("not the header of a record: it has no format number")
    if version > FORMAT:
        raise BlacktopError(f"the record has format {version}, not {FORMAT}; it needs a newer Blacktop")
    return msgspec.convert(raw, Header)


def _read_line(number: int, text: bytes, previous: str) -> Line:
    raw = _decode(text)
    step = msgspec.convert(raw, Step)
    if not isinstance(raw.get("hash"), str):
        raise BlacktopError("the line has no hash")
    return Line(number, text, step, raw["hash"], chain(previous, raw))
