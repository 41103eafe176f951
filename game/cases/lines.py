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
from game.files import decode_text, read_at_most
from game.records.reading import at_line
from game.text import spelt, word

MOST_MEGABYTES = 4
MOST_LINES = 50_000
LONGEST_LINE = 2000
AS_JSON = "{"  # the verb of a line that is a command as a record has it

_T = TypeVar("_T", bound=msgspec.Struct)
POINTS = ("position", "to", "at", "from")
_LISTS = ("targets", "crew", "sides")
_NAMES = ("id", "unit", "side", "target", "vehicle", "door", "profile", "name", "title", "because", "trigger")
_WORDS = {"none": None, "null": None, "true": True, "yes": True, "false": False, "no": False}
_LENGTH = r"-?[0-9]{1,6}(?:\.[0-9]{1,6})?"
_TYPESET = str.maketrans(
    {
        "\N{LEFT DOUBLE QUOTATION MARK}": '"',
        "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
        "\N{DOUBLE LOW-9 QUOTATION MARK}": '"',
        "\N{MINUS SIGN}": "-",
        "\N{NON-BREAKING HYPHEN}": "-",
        "\N{LESS-THAN OR EQUAL TO}": "<=",
        "\N{GREATER-THAN OR EQUAL TO}": ">=",
        "\N{NOT EQUAL TO}": "!=",
        "\N{ZERO WIDTH SPACE}": "",
    }
)
_DASH_AS_MINUS = re.compile(r"(?<!\w)[\u2010-\u2014\ufe63\uff0d](?=[0-9])")  # elsewhere it may be in a name
_CREW_MEMBER = re.compile(r'"[^"]*"|([^\s"=#]+\.toml#[^\s"]+)', re.IGNORECASE)
_COMPARISON = re.compile(r"([\w.-]+)(<=|>=|!=|<|>)(.*)")


@dataclass(frozen=True)
class Line:
    number: int
    verb: str
    bare: tuple[str, ...]
    named: dict[str, str]
    text: str
    compared: tuple[tuple[str, str, str], ...] = ()  # in an `expect` line: a name, a sign and a value

    def rest(self) -> "Line":
        """The line that follows the verb."""
        if not self.bare:
            raise BlacktopError(f"'{self.verb}' needs more after it")
        return Line(self.number, word(self.bare[0]), self.bare[1:], self.named, self.text, self.compared)

    def given(self, needed: Sequence[str], optional: Sequence[str] = ()) -> dict[str, str]:
        """The line's values by name. Bare ones go to the names in their order."""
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
    texts = re.split(r"\r\n|\r|\n", decode_text(read_at_most(path, MOST_MEGABYTES)))
    numbered = [
        (number, text) for number, text in enumerate(texts, start=1) if text.strip()[:1] not in ("", "#")
    ]
    if len(numbered) > MOST_LINES:
        raise BlacktopError(f"{path}: the file is over the limit of {MOST_LINES:,} lines")
    lines = []
    for number, text in numbered:
        with at_line(path, number):
            if line := parse_line(number, text):
                lines.append(line)
    if not lines:
        raise BlacktopError(f"{path}, line 1: the file is empty, so it is neither a record nor a case")
    return lines


def value_of(name: str, text: str) -> Any:
    """What a text stands for. Points are in centimetres; other numbers are as in a record, or end in cm."""
    if name in POINTS and word(text) not in _WORDS:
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


def parse_line(number: int, text: str) -> Line | None:
    """None for a line that holds only a comment."""
    text = text.strip()
    if "\0" in text or len(text) > LONGEST_LINE:
        raise BlacktopError(
            f"not a line of a case: it is not a line of text of up to {LONGEST_LINE:,} letters"
        )
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise BlacktopError("neither a record nor a case: it is not UTF-8 text")
    if text.startswith("{"):
        return Line(number, AS_JSON, (), {}, text)
    words = _words(text)
    if not words:
        return None
    verb, compared = word(words[0]), []
    if verb == "expect":
        words = _joined(words, ("=", ",", "<", ">", "!="))
        compared = [(spelt(it[1]), it[2], it[3]) for it in map(_COMPARISON.fullmatch, words) if it]
        words = [each for each in words if not _COMPARISON.fullmatch(each)]
    else:
        words = _joined(words, ("=", ","))
    pairs = [each.partition("=") for each in words[1:] if "=" in each]
    named = {spelt(name): value for name, _, value in pairs}
    if len(named) < len(pairs):
        raise BlacktopError("a name is given twice")
    if not words or word(words[0]) != verb:
        raise BlacktopError(f"'{verb[:40]}' cannot be followed by a sign")
    bare = tuple(each for each in words[1:] if "=" not in each)
    return Line(number, verb, bare, named, text, tuple(compared))


def _words(text: str) -> list[str]:
    text = _DASH_AS_MINUS.sub("-", re.sub(r"\s", " ", text).translate(_TYPESET))
    if '"' not in text and "#" not in text:
        return text.split()
    if text.casefold().startswith("unit ") and ".toml#" in text.casefold():  # that # begins no comment
        text = _CREW_MEMBER.sub(lambda found: f'"{found[1]}"' if found[1] else found[0], text)
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape = True, '"', ""  # for Solo's and maps\\mine.tmx
    try:
        return list(lexer)
    except ValueError as error:
        raise BlacktopError(f"not a line of a case: {str(error).lower()}") from error


def _joined(words: list[str], signs: tuple[str, ...]) -> list[str]:
    """The words, with those joined up again that spaces round a sign or after a comma have parted."""
    joined: list[str] = []
    for each in words:
        if joined and (joined[-1].endswith(signs) or each.startswith(signs)):
            joined[-1] += each
        else:
            joined.append(each)
    return joined
