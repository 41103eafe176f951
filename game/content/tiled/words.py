"""Names as designers type them."""

import unicodedata


def plain(text: str) -> str:
    """Text spelt one way on every system: macOS parts accents from letters, and Linux allows stray bytes."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()


def word(text: str) -> str:
    """A class, property or catalogue key, whatever its letter case and spacing."""
    return "_".join(plain(text).casefold().replace("-", " ").split())
