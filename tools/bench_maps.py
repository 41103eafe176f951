"""Processor time and memory to load ever larger maps. The peer is stock pytmx reading the same file.

Each is the starter map with its painted layers repeated: ground, road and a building in every repeat.
Every load runs in a process of its own, so that its peak memory is its own. Needs Linux or macOS.

With the argument `growth`, it times other work at two sizes: ten times the input should take
about ten times as long.
"""

import math
import re
import resource
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

import pytmx

from game.board.polygons import convex_pieces
from game.content import load_scenario
from game.content.catalogue import extended, shipped_catalogue
from game.content.shipped import ASSETS
from game.content.tiled import read_map

SIDES = (250, 500, 1000, 2000)


def write_map(folder: Path, side: int) -> Path:
    """The starter map in the corner of a larger table, its painted layers repeated to fill it."""

    def repeated(found: re.Match[str]) -> str:
        rows = [line.rstrip(",").split(",") for line in found[1].split()]
        cells = (rows[y % len(rows)][x % len(rows[0])] for y in range(side) for x in range(side))
        return f'<data encoding="csv">{",".join(cells)}</data>'

    text = re.sub(
        r'<data encoding="csv">([^<]*)</data>', repeated, (ASSETS / "starter.tmx").read_text("utf-8")
    )
    text = re.sub(
        r'(<(?:map|layer) [^>]*?) width="\d+" height="\d+"', rf'\1 width="{side}" height="{side}"', text
    )
    path = folder / f"{side}.tmx"
    path.write_text(text, "utf-8")
    return path


def measure(reader: str, path: Path) -> tuple[float, float]:
    command = [sys.executable, __file__, reader, str(path)]
    seconds, megabytes = subprocess.check_output(command, text=True).split()[-2:]
    return float(seconds), float(megabytes)


def load(reader: str, path: str) -> None:
    def peak() -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
            2**20 if sys.platform == "darwin" else 2**10
        )

    before, start = peak(), time.process_time()
    if reader == "ours":
        load_scenario(path)
    else:
        pytmx.TiledMap(path)
    print(time.process_time() - start, peak() - before)


def catalogue_by_names(folder: Path, count: int) -> Callable[[], object]:
    """So many guns, and as many characters who each name one by its display name."""
    gun = 'kind = "rifle", grade = "heavy", damage = "1d6", magazine = 1, range_m = 9'
    lines = [f'firearms.g{at} = {{ name = "Gun Mark {at}", {gun} }}' for at in range(count)]
    one = 'name = "One", action = 6, wits = 8, ego = 10, hits = 5'
    lines += [f'profiles.p{at} = {{ {one}, gun = "Gun Mark {at}" }}' for at in range(count)]
    (path := folder / "guns.toml").write_text("\n".join(lines), "utf-8")
    shop = shipped_catalogue()
    return lambda: extended(shop, path)


def star(_folder: Path, count: int) -> Callable[[], object]:
    points = []
    for at in range(count):
        radius, angle = (9000 if at % 2 else 10_000), math.tau * at / count
        points.append((round(radius * math.cos(angle)), round(radius * math.sin(angle))))
    return lambda: convex_pieces(points)


def empty_picture(folder: Path, count: int) -> Callable[[], object]:
    from game.ui.export.map_images import overlaid_picture
    from game.ui.scene.board_overlay import OVERLAYS

    size = f'width="{math.isqrt(count)}" height="{math.isqrt(count)}"'
    cells = ",".join("0" * math.isqrt(count) ** 2)
    layer = f'<layer {size}><data encoding="csv">{cells}</data></layer>'
    (path := folder / "empty.tmx").write_text(
        f'<map {size} tilewidth="64" tileheight="64">{layer}</map>', "utf-8"
    )
    return lambda: overlaid_picture(read_map(path), OVERLAYS)


GROWING = {
    "guns named by display name": (catalogue_by_names, 300),
    "points of a star": (star, 100),
    "tiles of an empty map, drawn": (empty_picture, 10_000),
}


def print_growth(folder: Path) -> None:
    for what, (prepare, count) in GROWING.items():
        small, large = (_least_time(prepare(folder, size)) for size in (count, 10 * count))
        print(f"{count:,} and {10 * count:,} {what}: {small:.3f} s and {large:.3f} s, {large / small:.0f} x")


def _least_time(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=3))


if __name__ == "__main__" and sys.argv[1:] == ["growth"]:
    with TemporaryDirectory() as name:
        print_growth(Path(name))
elif __name__ == "__main__" and sys.argv[1:]:
    load(*sys.argv[1:])
elif __name__ == "__main__":
    with TemporaryDirectory() as name:
        copytree(ASSETS / "tilesets", Path(name) / "tilesets")
        for tiles in SIDES:
            with ProcessPoolExecutor(1) as apart:  # or the loads would inherit the writer's peak
                written = apart.submit(write_map, Path(name), tiles).result()
            (ours, memory), (theirs, _) = measure("ours", written), measure("pytmx", written)
            print(
                f"{tiles:>5} a side: {ours:5.2f} s, {memory:4.0f} MB more; {ours / theirs:.2f} x pytmx's time"
            )
