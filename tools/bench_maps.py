"""Processor time and memory to load ever larger maps. The peer is stock pytmx reading the same file.

Each is the starter map with its painted layers repeated: ground, road and a building in every repeat.
Every load runs in a process of its own, so that its peak memory is its own. Needs Linux or macOS.
"""

import re
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

import pytmx

from game.content import load_scenario
from game.content.shipped import ASSETS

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
    load_scenario(path) if reader == "ours" else pytmx.TiledMap(path)
    print(time.process_time() - start, peak() - before)


if __name__ == "__main__" and sys.argv[1:]:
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
