"""Checking the SVG or PNG of a user's own sprite."""

import io
import re
import warnings
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from PIL import Image

from game.errors import BlacktopError
from game.files import decode_text

SUFFIXES = (".svg", ".png")
MOST_MEGABYTES = 4
MOST_PIXELS = 2048  # along a PNG's side
MOST_SVG_BYTES = 2**19
MOST_ELEMENTS = 5000

_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_KEPT = {*_SHAPES, "svg", "g", "a", "defs", "style", "linearGradient", "radialGradient", "stop"}
_NOT_DRAWN = {"image", "use", "text"}  # the picture would lack a part without them
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_PIXELS_IN = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72}
_SVG_SIDE = 1024


@dataclass(frozen=True)
class Sprite:
    file: bytes
    svg: bytes | None  # its shapes alone, at a size that is fit to draw; a PNG has none


def sprite_from(data: bytes) -> Sprite:
    """Its errors give a cause and, after a semicolon, a remedy."""
    text = decode_text(data[: MOST_SVG_BYTES + 1]).lstrip()
    if not text.startswith("<"):
        _check_png(data)
        return Sprite(data, None)
    if len(data) > MOST_SVG_BYTES or text.count("<") - text.count("</") > MOST_ELEMENTS:
        limit = f"{MOST_SVG_BYTES // 1024} KB and {MOST_ELEMENTS:,} elements"
        raise BlacktopError(f"an SVG's limit is {limit}; simplify it, or export it as a PNG")
    if "<!ENTITY" in text:
        raise BlacktopError("it defines entities; save it as plain SVG")
    try:
        return Sprite(data, _plain_svg(fromstring(text)))
    except (ParseError, ValueError, RecursionError) as error:
        raise BlacktopError(f"it is not a whole SVG ({error}); save it again") from error


def _check_png(data: bytes) -> None:
    too_large = BlacktopError(f"it is over the limit of {MOST_PIXELS:,} pixels a side; scale it down")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > MOST_PIXELS:
                raise too_large
            if image.convert("RGBA").getbbox() is None:
                raise BlacktopError("it is wholly clear; draw something in it")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except BlacktopError:
        raise
    except Exception as error:  # Pillow's readers raise errors of many kinds
        raise BlacktopError("it is neither an SVG nor a whole PNG; save it again") from error


def _plain_svg(root: Element) -> bytes:
    for each in root.iter():
        each.tag = each.tag.rpartition("}")[2]
    if root.tag != "svg":
        raise ValueError(f"it begins with <{root.tag}>")
    if lost := sorted(_NOT_DRAWN & {each.tag for each in root.iter()}):
        raise BlacktopError(f"it has <{lost[0]}>, which is not drawn; turn that into paths, or export a PNG")
    for each in list(root.iter()):
        each[:] = [child for child in each if child.tag in _KEPT]
    if not any(each.tag in _SHAPES for each in root.iter()):
        raise BlacktopError("it has no shapes; draw something in it")
    left, top, width, height = _view_box(root)
    scale = _SVG_SIDE / max(width, height)
    root.set("viewBox", f"{left:f} {top:f} {width:f} {height:f}")
    root.set("width", str(max(1, round(width * scale))))
    root.set("height", str(max(1, round(height * scale))))
    text = tostring(root, encoding="unicode")
    # Tiny dashes on a long line would take for ever to draw. A gradient may name another by xlink:href.
    return re.sub(r"\bns\d+:href=", "xlink:href=", text.replace("stroke-dasharray", "solid")).encode()


def _view_box(root: Element) -> list[float]:
    box = [float(each) for each in _NUMBER.findall(root.get("viewBox", ""))]
    if len(box) != 4:
        box = [0, 0, _length(root.get("width", "")), _length(root.get("height", ""))]
    if not all(0.001 < side < 1e6 for side in box[2:]):
        raise BlacktopError("it has no usable size; give it a viewBox")
    return box


def _length(text: str) -> float:
    number = _NUMBER.match(text.strip())
    if number is None or "%" in text:
        return 0
    return float(number[0]) * _PIXELS_IN.get(text.strip()[-2:], 1)
