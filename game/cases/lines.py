"""A case's lines: a verb, bare values and `name=value` pairs."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.board.geometry import CM
from game.errors import BlacktopError, suggest
from game.files import as_utf8, read_at_most
from game.records.reading import at_line
from game.text import spelt, word

MOST_MEGABYTES = 1
LONGEST_LINE = 2000

_T = TypeVar("_T", bound=msgspec.Struct)
_POINTS = ("position", "to", "at", "from")
_LISTS = ("targets", "crew", "sides")
_NAMES = ("id", "unit", "side", "target", "vehicle", "door", "profile", "name", "title", "because")
_WORDS = {"none": None, "null": None, "true": True, "yes": True, "false": False, "no": False}
_LENGTH = r"-?[0-9]{1,6}(?:\.[0-9]{1,6})?"
_QUOTES = str.maketrans("\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", '""')


@dataclass(frozen=True)
class Line:
    number: int
    verb: str
    bare: tuple[str, ...]
    named: dict[str, str]
    text: str

    def rest(self) -> "Line":
        """The line that follows the verb."""
        if not self.bare:
            raise BlacktopError(f"'{self.verb}' needs more after it")
        return Line(self.number, word(self.bare[0]), self.bare[1:], self.named, self.text)

    def given(self, needed: Sequence[str], optional: Sequence[str] = ()) -> dict[str, str]:
        """Bare values go to the names in their order."""
        names = [*needed, *optional]
        usage = " ".join([self.verb, *map(str.upper, needed), *(f"[{name}=]" for name in optional)])
        for name in self.named:
            if name not in names:
                raise BlacktopError(f"'{self.verb}' has no '{name}'; {suggest(name, names)}")
        free = [name for name in names if name not in self.named]
        given = dict(zip(free, self.bare, strict=False)) | self.named
        if len(self.bare) > len(free) or not set(needed) <= set(given):
            raise BlacktopError(f"write it as: {usage}")
        return given

    def values(self, needed: Sequence[str], optional: Sequence[str] = ()) -> dict[str, Any]:
        return {name: value_of(name, text) for name, text in self.given(needed, optional).items()}

    def struct(self, kind: type[_T]) -> _T:
        fields = msgspec.structs.fields(kind)
        needed, optional = ([each.name for each in fields if each.required == it] for it in (True, False))
        return msgspec.convert(self.values(needed, optional), kind)


def read_lines(path: Path) -> list[Line]:
    lines = []
    for number, data in enumerate(as_utf8(read_at_most(path, MOST_MEGABYTES)).splitlines(), start=1):
        with at_line(path, number):
            if line := _line(number, data):
                lines.append(line)
    if not lines:
        raise BlacktopError(f"{path}, line 1: the file is empty, so it is neither a record nor a case")
    return lines


def value_of(name: str, text: str) -> Any:
    """Points are in centimetres. Any other number is as in a record, unless it ends in cm."""
    if name in _POINTS and word(text) not in _WORDS:
        if not re.fullmatch(f"{_LENGTH},{_LENGTH}", text):
            raise BlacktopError(f"'{name}' is a point in centimetres, such as 12.5,40, not '{text}'")
        return [round(Decimal(each) * CM) for each in text.split(",")]
    if name in _LISTS or "," in text:
        return [value_of("", each) for each in text.split(",") if each]
    if word(text) in _WORDS:
        return _WORDS[word(text)]
    if name not in _NAMES and re.fullmatch(r"[+-]?[0-9]{1,18}", text):
        return int(text)
    if re.fullmatch(f"{_LENGTH}cm", text, re.IGNORECASE):
        return round(Decimal(text[:-2]) * CM)
    return spelt(text)


def _line(number: int, data: bytes) -> Line | None:
    if data.lstrip().startswith(b"#"):
        return None
    try:
        text = data.decode()
        if "\0" in text or len(text) > LONGEST_LINE:
            raise ValueError(f"it is not a line of text of up to {LONGEST_LINE:,} letters")
        lexer = shlex.shlex(re.sub(r"\s", " ", text).translate(_QUOTES), posix=True)
        lexer.whitespace_split, lexer.quotes, lexer.escape = True, '"', ""  # for Solo's and maps\\mine.tmx
        words = _joined(list(lexer))
    except UnicodeDecodeError as error:
        raise BlacktopError("neither a record nor a case: it is not UTF-8 text") from error
    except ValueError as error:
        raise BlacktopError(f"not a line of a case: {str(error).lower()}") from error
    if not words:
        return None
    pairs = [each.partition("=") for each in words[1:] if "=" in each]
    named = {spelt(name): value for name, _, value in pairs}
    if len(named) < len(pairs):
        raise BlacktopError("a name is given twice")
    bare = tuple(each for each in words[1:] if "=" not in each)
    return Line(number, word(words[0]), bare, named, text.strip())


def _joined(words: list[str]) -> list[str]:
    """People put spaces round `=` and after commas."""
    joined: list[str] = []
    for each in words:
        if joined and (joined[-1].endswith(("=", ",")) or each.startswith(("=", ","))):
            joined[-1] += each
        else:
            joined.append(each)
    return joined
