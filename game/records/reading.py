"""Opening a record. It is only data: nothing in it is run, and reading changes no file."""

import codecs
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.engine.events import AbilityUsed, Arrived, Asked, Ended
from game.engine.match import Match, Step
from game.engine.state import State
from game.errors import BlacktopError, IllegalCommandError
from game.records.lines import FORMAT, Header, Json, chain

_T = TypeVar("_T")
_NAMING_FIELDS = ("unit", "target", "opponent", "attacker", "into", "shooter", "caller", "vehicle")
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Line:
    number: int
    raw: Json  # hashed as written, so that fields added in later releases do not disturb the chain
    step: Step
    hash: str


@dataclass(frozen=True)
class Record:
    path: Path
    size: int
    takes_more_lines: bool  # it is UTF-8 and ends in a line break
    raw_header: Json
    header: Header
    lines: tuple[Line, ...]
    torn_line: int | None  # the last line's number, if it was cut short and has been left out

    @property
    def hash(self) -> str:
        return self.lines[-1].hash

    def first_broken_link(self) -> Line | None:
        previous = chain("", self.raw_header)
        for line in self.lines:
            if chain(previous, line.raw) != line.hash:
                return line
            previous = line.hash
        return None

    def blame(self, line: Line) -> str:
        suspect = "this line or the header was" if line is self.lines[0] else "this line was"
        return f"the hash does not match: {suspect} changed, or a line before it was removed or moved"

    def table(self) -> Match:
        """The table as the header sets it out."""
        try:
            return Match(self.header.scenario, self.header.seed)
        except BlacktopError as error:
            raise BlacktopError(f"{self.path}, line 1: {error}") from error

    def open(self) -> Match:
        """The game as it was left, by folding the events. The rules are not asked."""
        if broken := self.first_broken_link():
            raise BlacktopError(f"{self.path}, line {broken.number}: {self.blame(broken)}")
        match = self.table()
        for line in self.lines:
            try:
                _check_names(match.state, line.step)
                match.fold(line.step)
                _check_pending(match.state, line.step)
            except (LookupError, ValueError, IllegalCommandError) as error:
                problem = f"the events do not fit the game: {error}"
                raise BlacktopError(f"{self.path}, line {line.number}: {problem}") from error
        return match


def read_record(path: str | os.PathLike[str], *, allow_torn: bool = False) -> Record:
    """With `allow_torn`, a last line that a kill cut short is left out instead of being an error."""
    path = Path(path)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BlacktopError(f"{path}: {error.strerror}") from error
    texts = [(n, text) for n, text in enumerate(_as_utf8(data).splitlines(), start=1) if text.strip()]
    if not texts:
        raise BlacktopError(f"{path}: the file is empty, so it is not a record")
    raw_header = _read_header(path, *texts.pop(0))
    torn_line = None
    if len(texts) > 1 and not data.endswith(b"\n") and not _is_json(texts[-1][1]):
        torn_line = texts.pop()[0]
        if not allow_torn:
            remedy = "`blacktop play` can carry on from the line before"
            raise BlacktopError(f"{path}, line {torn_line}: the line is cut short; {remedy}")
    header = _convert(raw_header, Header, f"{path}, line 1")
    lines = tuple(_read_line(path, number, text) for number, text in texts)
    if not lines:
        raise BlacktopError(f"{path}: the record stops after its header")
    takes_more_lines = data.endswith(b"\n") and not data.startswith(_UTF16_MARKS)
    return Record(path, len(data), takes_more_lines, raw_header, header, lines, torn_line)


def looks_like_record(path: Path) -> bool:
    """By its ending, or else by its first bytes, so that a renamed record still opens."""
    try:
        with path.open("rb") as file:
            start = _as_utf8(file.read(200)).lstrip()
    except OSError:
        return False
    return path.suffix.lower() == ".jsonl" or (start.startswith(b"{") and b'"format"' in start)


def _as_utf8(data: bytes) -> bytes:
    """Windows tools add a byte-order mark, and PowerShell's `>` writes UTF-16."""
    if data.startswith(_UTF16_MARKS):
        return data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _is_json(text: bytes) -> bool:
    try:
        _decode(text, "")
    except BlacktopError:
        return False
    return True


def _decode(text: bytes, where: str) -> Json:
    try:
        return msgspec.json.decode(text, type=Json)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise BlacktopError(f"{where}: not a line of a record: {error}") from error


def _convert(raw: Any, kind: type[_T], where: str) -> _T:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise BlacktopError(f"{where}: {error}") from error


def _read_header(path: Path, number: int, text: bytes) -> Json:
    where = f"{path}, line {number}"
    raw = _decode(text, where)
    version = raw.get("format")
    if type(version) is not int or version < 1:
        raise BlacktopError(f"{where}: not the header of a record: it has no format number")
    if version > FORMAT:
        raise BlacktopError(f"{where}: the record has format {version}; it needs a newer Blacktop")
    return raw


def _read_line(path: Path, number: int, text: bytes) -> Line:
    where = f"{path}, line {number}"
    raw = _decode(text, where)
    step = _convert(raw, Step, where)
    if not isinstance(raw.get("hash"), str):
        raise BlacktopError(f"{where}: the line has no hash")
    return Line(number, raw, step, raw["hash"])


def _check_names(state: State, step: Step) -> None:
    known = {*state.characters, *state.vehicles}
    for event in step.events:
        holder: object = event
        if isinstance(event, Arrived):
            known |= {
                event.placement.id,
                *(one.id for one in event.placement.pieces(state.scenario.catalogue)[0]),
            }
            holder = event.placement
        names = [getattr(event, field, None) for field in _NAMING_FIELDS]
        names += [getattr(each, "unit", each) for each in getattr(event, "order", ())]
        others = (*state.doors, *state.scenario.catalogue.favours) if isinstance(event, AbilityUsed) else ()
        for name in names:
            if name is not None and name not in known and name not in others:
                raise ValueError(f"there is no unit '{name}'")
        for side in (getattr(holder, "side", None), getattr(event, "winner", None)):
            if side is not None and side not in state.scenario.sides:
                raise ValueError(f"there is no side '{side}'")


def _check_pending(state: State, step: Step) -> None:
    last = step.events[-1] if step.events else None
    if not isinstance(last, Asked | Ended):
        raise ValueError("they end in neither a decision nor the end of the game")
    if isinstance(last, Asked):
        is_vehicle, is_attacked = last.unit in state.vehicles, last.attacker in state.characters
        if (is_vehicle, is_attacked) != (last.decision in ("drive", "move_off"), last.decision == "defend"):
            raise ValueError(f"'{last.unit}' cannot be asked to {last.decision}")
