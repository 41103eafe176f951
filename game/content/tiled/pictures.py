"""Finding out an image's size, and whether it is whole."""

import base64
import io
import os
import warnings
from functools import lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from PIL import Image

from game.content.tiled.limits import LimitError
from game.errors import BlacktopError
from game.files import read_at_most

MOST_PIXELS = 16384  # along a side
MOST_AREA = 178_000_000  # pixels; Pillow opens no more

_SVG_MEGABYTES = 16
_DAMAGED = "cannot be read, and may be damaged or only partly copied"
_TOO_LARGE = f"the limit is {MOST_PIXELS:,} pixels a side and {MOST_AREA // 10**6} million in all"


class UnreadableImageError(Exception):
    """Its message goes after the image's name."""


def embedded_in(image: Element) -> bytes | None:
    """The image's own file, where it is saved inside the map or the tileset."""
    source, data = image.get("source", ""), image.find("data")
    if source.startswith("data:"):
        return base64.b64decode(source.partition(",")[2])
    if not source and data is not None:
        return base64.b64decode(data.text or "")
    return None


def size_of(image: Path | bytes, declared: tuple[int, int], name: str) -> tuple[int, int]:
    """Its real size, which is what Tiled goes by. For an SVG, the size that was declared."""
    if isinstance(image, Path) and not os.path.isfile(image):  # noqa: PTH113 - never raises
        raise UnreadableImageError("is missing")
    try:
        if isinstance(image, bytes):
            return _measured(image, name, None)
        if image.suffix.lower() == ".svg":
            fromstring(read_at_most(image, _SVG_MEGABYTES))
            return check_size(declared, name)
        status = image.stat()
        return _measured(image, name, (status.st_mtime_ns, status.st_size))
    except Image.DecompressionBombError as error:
        raise LimitError(f"{name} has too many pixels; {_TOO_LARGE}") from error
    except BlacktopError:
        raise
    except Exception as error:  # Pillow's readers raise errors of many kinds
        raise UnreadableImageError(_DAMAGED) from error


def check_size(size: tuple[int, int], name: str) -> tuple[int, int]:
    if max(size) > MOST_PIXELS or size[0] * size[1] > MOST_AREA:
        raise LimitError(f"{name} is too large, at {size[0]:,} x {size[1]:,} pixels; {_TOO_LARGE}")
    return size


@lru_cache(maxsize=512)
def _measured(image: Path | bytes, name: str, _stamp: object) -> tuple[int, int]:
    with _opened(image) as opened:
        if opened.format == "EPS":  # which is a program, and Pillow would have Ghostscript run it
            raise UnreadableImageError(_DAMAGED)
        size = check_size(opened.size, name)
        if opened.format == "PNG" and _has_true_checksums(opened):
            return size
    with _opened(image) as opened:
        opened.load()
    return size


def _opened(image: Path | bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        return Image.open(io.BytesIO(image) if isinstance(image, bytes) else image)


def _has_true_checksums(png: Image.Image) -> bool:
    """Far quicker than unpacking it, but some images that unpack well fail this."""
    try:
        png.verify()
    except (OSError, SyntaxError):
        return False
    return True
