"""Compare `map render --plain` with Tiled's tmxrasterizer, for each map given or found under a folder.

The rasterizer also draws the outlines of shapes, and text in the system's fonts, so both are given a copy
of the map without those. A pixel differs when any channel, over grey, is off by more than 16 of 255.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

import pygame
from PIL import Image, ImageChops

from game.content.shipped import MAP_SUFFIXES
from game.content.tiled import read_map
from game.errors import BlacktopError
from game.ui.export.map_images import plain_picture

TOLERANCE = 16


def share_that_differs(path: Path, root: Path, keep: Path | None = None) -> float:
    """`root` holds the map and all that it refers to."""
    with TemporaryDirectory() as folder:
        copy = Path(
            shutil.copytree(root, Path(folder) / "maps", copy_function=shutil.copyfile)
        ) / path.relative_to(root)
        _leave_only_pictures(copy)
        theirs = Path(folder) / "theirs.png"
        detached = copy.with_name("detached.tmx") if b"template" in copy.read_bytes() else copy
        if detached != copy:  # the rasterizer cannot open templates
            run("tiled", "--export-map", "tmx", "--detach-templates", copy, detached)
        run("tmxrasterizer", "--no-smoothing", detached, theirs)
        picture = plain_picture(read_map(copy))
        ours = Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
        with Image.open(theirs) as opened:
            pair = [_over_grey(each) for each in (ours, opened.convert("RGBA"))]
    for name, image in zip(("ours", "theirs"), pair, strict=True):
        if keep:
            image.save(keep / f"{path.stem}-{name}.png")
    if pair[0].size != pair[1].size:
        return 1
    red, green, blue = ImageChops.difference(*pair).split()
    worst = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return sum(worst.histogram()[TOLERANCE + 1 :]) / (worst.width * worst.height)


def run(*command: str | Path) -> None:
    """Tiled's exit codes mean little, so only what it writes is trusted."""
    subprocess.run(
        command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, capture_output=True, check=False
    )


def maps_under(root: Path) -> Iterator[Path]:
    return (path for path in sorted(root.rglob("*")) if path.suffix in MAP_SUFFIXES)


def _over_grey(image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image).convert("RGB")


def _leave_only_pictures(path: Path) -> None:
    shapes = {str(each.id) for layer in read_map(path).layers for each in layer.objects if not each.tile}
    if path.suffix == ".tmj":

        def without_shapes(data: dict[str, Any]) -> dict[str, Any]:
            is_layer = "objects" in data and data.get("name")
            return (
                data | {"objects": [each for each in data["objects"] if str(each["id"]) not in shapes]}
                if is_layer
                else data
            )

        path.write_text(json.dumps(json.loads(path.read_bytes(), object_hook=without_shapes)), "utf-8")
        return
    tree = ElementTree.parse(path)
    for layer in tree.iter("objectgroup"):
        layer[:] = [each for each in layer if each.tag != "object" or each.get("id") not in shapes]
    tree.write(path)


if __name__ == "__main__":
    top = Path(sys.argv[1]).resolve()
    for found in maps_under(top):
        try:
            verdict = f"{share_that_differs(found, top, Path(sys.argv[2]) if sys.argv[2:] else None):8.3%}"
        except BlacktopError:
            verdict = " refused"
        print(verdict, found.relative_to(top))
