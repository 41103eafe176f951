"""Opening a record. It is only data: nothing in it is run, and reading changes no file."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.engine.match import Match, Step
from game.errors import BlacktopError
from game.files import decode_text, read_at_most
from game.records import limits
from game.records.lines import FORMAT, SUFFIX, Header, Json, chain
from game.records.validation import check_names, check_table

_LINE_END = re.compile(r"\r\n|\r|\n")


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
    header_hash: str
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
    """Put the file and the line before any error that is raised within."""
    try:
        yield
    except (BlacktopError, msgspec.ValidationError) as error:
        raise BlacktopError(f"{path}, line {number}: {error}") from error


def read_record(path: str | os.PathLike[str]) -> Record:
    """Read a record's lines. A last one that a kill cut short is left out, and named in `torn_line`."""
    path = Path(path)
    data = read_at_most(path, limits.MOST_MEGABYTES)
    limits.check_file(path, data)
    texts, unended = _numbered_lines(path, data)
    if not texts:
        raise BlacktopError(f"{path}, line 1: the file is empty, so it is not a record")
    header_line, header_text = texts.pop(0)
    with at_line(path, header_line):
        header, header_hash = read_header(header_text)
        if not texts:
            raise BlacktopError("the record stops after its header")
    torn_line, end = None, len(data)
    if len(texts) > 1 and texts[-1][0] == unended and _is_torn(texts[-1][1]):
        torn_line, end = texts.pop()[0], max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
    lines, previous = [], header_hash
    for number, text in texts:
        with at_line(path, number):
            lines.append(_read_line(number, text, previous))
        previous = lines[-1].hash
    # Lines are added as UTF-8, so the file must hold the last one as that.
    can_grow = data.endswith(b"\n", 0, end) and data.rfind(lines[-1].text) >= 0
    ends_at = end if can_grow else None
    return Record(
        path, len(data), ends_at, header_line, header_text, header_hash, header, tuple(lines), torn_line
    )


def _numbered_lines(path: Path, data: bytes) -> tuple[list[tuple[int, bytes]], int]:
    """The lines that are not blank, as UTF-8, and the number of the one that has no line end."""
    whole, lines, start, number = decode_text(data), [], 0, 0
    ends = [found.span() for found in _LINE_END.finditer(whole)] + [(len(whole), len(whole))]
    for number, (end, next_start) in enumerate(ends, start=1):
        if end - start > limits.LONGEST_LINE:
            raise BlacktopError(
                f"{path}, line {number}: it is over the limit of {limits.LONGEST_LINE:,} letters"
            )
        if (text := whole[start:end].encode()).strip():
            lines.append((number, text))
        start = next_start
    return lines, number


def looks_like_record(path: Path) -> bool:
    """Whether a file has a record's ending or its first bytes, so that a renamed record still opens."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = decode_text(file.read(200)).lstrip()
    except (OSError, ValueError):
        return False
    return path.suffix.lower() == SUFFIX or (start.startswith("{") and '"format"' in start)


def _is_torn(text: bytes) -> bool:
    """Whether this is the start of a line, or the zeros that a power cut may leave."""
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return text.startswith((b"{", b"\0"))
    except RecursionError:
        return False
    return False


def decode_line(text: bytes, of: str = "a record") -> Json:
    limits.check_brackets(text)
    try:
        return msgspec.json.decode(text, type=Json)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise BlacktopError(f"not a line of {of}: {error}") from error


def read_header(text: bytes) -> tuple[Header, str]:
    """A record's first line, and its hash."""
    raw = decode_line(text)
    version = raw.get("format")
    if type(version) is not int or version < 1:
        raise BlacktopError("not the header of a record: it has no format number")
    if version > FORMAT:
        raise BlacktopError(f"the record has format {version}, not {FORMAT}; it needs a newer Blacktop")
    limits.check_numbers(raw.get("scenario"))
    header = msgspec.convert(raw, Header)
    limits.check_scenario(header.scenario)
    return header, chain("", raw)


def _read_line(number: int, text: bytes, previous: str) -> Line:
    raw = decode_line(text)
    limits.check_step(text, raw)
    step = msgspec.convert(raw, Step)
    if not isinstance(raw.get("hash"), str):
        raise BlacktopError("the line has no hash")
    return Line(number, text, step, raw["hash"], chain(previous, raw))
