"""Parsing a TOML file, within limits that no real crew or catalogue comes near."""

import math
import re
import tomllib
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.collector import collector_paused
from game.errors import BlacktopError
from game.files import decode_text, read_at_most

MOST_MEGABYTES = 4
MOST_DEPTH = 16
MOST_MARKS = 400_000

_MARKS = "=.,[{"  # each begins a value or a table
_LARGEST = 10**30
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib needs memory by the square of a dotted key's parts, so they are counted first.
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MOST_DEPTH}}}")
_HEADING = re.compile(r"^([ \t]*+\[\[?[ \t]*+)(\w+)", re.MULTILINE)
_PASTED = str.maketrans(
    "\N{NO-BREAK SPACE}\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", ' ""'
)


class Real(float):
    """A number that keeps its spelling, since `30.000` may mean thirty or thirty thousand."""

    text: str

    def __new__(cls, text: str, value: float | None = None) -> "Real":
        number = super().__new__(cls, text if value is None else value)
        number.text = text
        return number

    def __deepcopy__(self, _memo: object) -> "Real":
        return self

    def __str__(self) -> str:
        return self.text


def read_toml(path: Path) -> dict[str, Any]:
    """What a file holds. It may be shared with other callers, so it must not be changed."""
    return toml_of(path, read_at_most(path, MOST_MEGABYTES))


def editable_toml(path: Path, data: bytes) -> tomlkit.TOMLDocument:
    """A file that `toml_of` has read, as a document that keeps its comments when it is changed."""
    with suppress(TOMLKitError):
        return tomlkit.parse(decode_text(data))
    return tomlkit.parse(tomlkit.dumps(toml_of(path, data)))


def toml_of(path: Path, data: bytes) -> dict[str, Any]:
    """As `read_toml`, from the file's bytes."""
    if len(data) > MOST_MEGABYTES * 2**20:
        raise BlacktopError(f"{path}: the file is over the limit of {MOST_MEGABYTES} MB")
    try:
        text = decode_text(data, "strict")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BlacktopError(f"{path}: line {line} is not UTF-8; save the file as UTF-8") from error
    try:
        # Old Macs end lines their own way, and web pages and word processors change spaces and quotes.
        retyped = re.sub("\r\n?", "\n", text).translate(_PASTED)
        if retyped != text.replace("\r\n", "\n"):
            with suppress(tomllib.TOMLDecodeError):
                return _document(text)
        return _document(retyped)
    except tomllib.TOMLDecodeError as error:
        remedy = 'write it as TOML, with words and sums in quotes, as in name = "Vega" or cost = "$30,000"'
        raise BlacktopError(f"{path}: {error}; {remedy}") from error
    except ValueError as error:  # Python's own limit
        raise BlacktopError(f"{path}: a number has thousands of digits; shorten it") from error
    except RecursionError as error:
        raise BlacktopError(f"{path}: {_too_deep()}") from error
    except BlacktopError as error:
        raise BlacktopError(f"{path}: {error}") from error


@lru_cache(maxsize=2)  # a check asks for one file several times
@collector_paused()
def _document(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise _too_deep()
    if sum(map(text.count, _MARKS)) > MOST_MARKS:
        raise BlacktopError(f"it has more than {MOST_MARKS:,} keys and values, which is the limit; split it")
    document = tomllib.loads(text, parse_float=Real)
    lists = Counter(key.lower() for key, value in document.items() if isinstance(value, list))
    if mixed := {key for key, spellings in lists.items() if spellings > 1}:
        with suppress(tomllib.TOMLDecodeError):
            document = tomllib.loads(_with_lower_case_headings(text, mixed), parse_float=Real)
    checked: dict[str, Any] = _checked(document, MOST_DEPTH)
    return checked


def _with_lower_case_headings(text: str, names: set[str]) -> str:
    """Makes one list of `[[characters]]` and `[[Characters]]`, in the order of the file."""
    return _HEADING.sub(lambda found: found[0].lower() if found[2].lower() in names else found[0], text)


def _checked(value: Any, depth: int) -> Any:
    """Refuses deep nesting, and replaces a number that is too long to print with an infinite one."""
    if depth < 0:
        raise _too_deep()
    if isinstance(value, dict):
        return {key: _checked(each, depth - 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_checked(each, depth - 1) for each in value]
    if isinstance(value, int) and abs(value) >= _LARGEST:
        return Real("a number of over 30 digits", math.inf if value > 0 else -math.inf)
    return value


def _too_deep() -> BlacktopError:
    return BlacktopError(f"it is nested more than {MOST_DEPTH} deep, which is the limit")
