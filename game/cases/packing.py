"""`packed` lines: a record's header inside a case, so that the case needs no map and no catalogue."""

import base64
import zlib

import msgspec

from game.errors import BlacktopError
from game.records.limits import LONGEST_LINE
from game.records.lines import Header
from game.records.reading import read_header

_WIDTH = 1000


def pack(header: Header) -> list[str]:
    letters = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(header), 9)).decode().rstrip("=")
    return [f"packed {letters[start : start + _WIDTH]}" for start in range(0, len(letters), _WIDTH)]


def unpack(letters: str) -> Header:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(f"{letters}==="), LONGEST_LINE)
    except (ValueError, zlib.error) as error:
        raise BlacktopError("the `packed` lines are damaged; copy them again, whole") from error
    if not inflater.eof:
        raise BlacktopError(f"the `packed` lines are cut short, or hold over {LONGEST_LINE:,} letters")
    return read_header(text)[0]
