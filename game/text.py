"""Names as people type them, and sums as they write them."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count


def plain(text: str) -> str:
    """Text spelt one way on every system: macOS parts accents from letters, and Linux allows stray bytes."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()


def spelt(text: str) -> str:
    """An id or a catalogue key, whatever its letter case and spacing."""
    return "_".join(plain(text).casefold().split())


def word(text: str) -> str:
    """A class, a property or a field, in which a hyphen is only a space."""
    return spelt(text.replace("-", " "))


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Its letters and digits alone: `H&K MPK-9` is `h_k_mpk_9`."""
    return "_".join(re.findall(r"\w+", plain(text).casefold()))


def numbered(name: str, letters: int | None = None) -> Iterator[str]:
    """Vega, Vega 2, Vega 3... Before a number, the name keeps only so many `letters`."""
    yield name
    yield from (f"{name[:letters]} {number}" for number in count(2))


def spoken(key: str) -> str:
    return key.replace("_", " ")


def dollars(amount: int) -> str:
    return f"${amount:,}"


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def sentence(text: str) -> str:
    """The text with a capital letter and a full stop."""
    capitalised = text[:1].upper() + text[1:]
    return capitalised if text.endswith((".", "?")) else f"{capitalised}."
