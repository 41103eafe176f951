"""What stands beside a road or a track: fences, fuel, roadworks, stands and paint."""

import math
from collections.abc import Iterator
from random import Random

from art.brush import Piece, blob, disc, ink, line, paint, rect
from art.props import cover

_WHITE, _RED, _YELLOW = "#e4e2d8", "#c23b2e", "#e0b93c"


def roadside_tiles() -> Iterator[Piece]:
    yield from _fences()
    yield from _fuel()
    yield from _roadworks(Random("roadworks"))
    yield _grandstand(Random("crowd"))
    yield _mesa(Random("mesa"))
    yield from _road_paint()


def _fences() -> Iterator[Piece]:
    """Four cm long. Set them end to end."""
    rails = rect(0, 3, 128, 10, "#a9793f", ink("#3a2812")) + line("M0 8H128", "#6d4d28", 1.5)
    posts = "".join(rect(x, 1, 12, 14, "#6d4d28", ink("#2a1c0c")) for x in (1, 58, 115))
    yield cover("wooden_fence", (128, 16), "fence", "low", rails + posts)
    mesh = "".join(f"M{x} 2l10 10M{x} 12l10-10" for x in range(0, 128, 8))
    wire = line(mesh, "#23262b", 3) + line(mesh, "#c3c9cf", 1.4) + line("M0 7H128", "#8b9096", 2.5)
    poles = "".join(disc(x, 7, 6, "#aab0b6", ink()) for x in (7, 121))
    yield cover("chain_link_fence", (128, 14), "chain_link", "low", wire + poles)


def _flame(x: float, y: float, size: float) -> str:
    outline = "M0-10C3-5 8-2 7 4 6 9-6 9-7 4-8 0-4-2-3-5-1-3 1-6 0-10Z"
    return f'<path d="{outline}" fill="{_YELLOW}" transform="translate({x} {y}) scale({size})"/>'


def _fuel() -> Iterator[Piece]:
    drum = disc(22, 22, 21, "#e02a1c", ink()) + disc(22, 22, 16, "#b81d12", ink(_YELLOW, 2))
    yield cover("fuel_barrel", (44, 44), "fuel_drum", "low", drum + _flame(22, 23, 1.1), is_round=True)
    frame = rect(1, 1, 414, 110, "#24262b", ink() + ' rx="10"')
    tank = rect(3, 4, 316, 104, "#9ea4aa", ink() + ' rx="40"')
    tank += rect(16, 20, 290, 66, "#c4c9cd", 'rx="28"') + rect(28, 32, 266, 26, "#e6e9eb", 'rx="13"')
    bands = line("M70 5V107M252 5V107", _RED, 16)
    hatches = "".join(disc(x, 56, 13, "#7d8389", ink()) for x in (108, 214))
    sign = disc(161, 56, 25, _RED, ink()) + _flame(161, 58, 1.8)
    cab = rect(328, 5, 86, 102, _RED, ink() + ' rx="14"') + rect(378, 14, 16, 84, "#141a20", 'rx="5"')
    cab += rect(336, 18, 36, 76, "#d8594a", 'rx="6"')
    yield cover("tanker", (416, 112), "fuel_drum", "full", frame + tank + bands + hatches + sign + cab)


def _roadworks(chance: Random) -> Iterator[Piece]:
    cone = rect(2, 2, 24, 24, "#c4541a", ink(width=1.5) + ' rx="4"') + disc(14, 14, 10, "#f57c22")
    yield Piece("cone", paint(cone + disc(14, 14, 6.5, _WHITE) + disc(14, 14, 3.5, "#f57c22"), 28, 28))
    stones = "".join(
        blob(
            chance,
            chance.triangular(12, 116),
            chance.triangular(12, 84),
            chance.uniform(4, 12),
            chance.choice(["#8d857c", "#6f6a63", "#b4ada2", "#9a4a36"]),
            0.5,
            ink("#33302c", 1),
        )
        for _ in range(46)
    )
    yield Piece("rubble", paint(stones, 128, 96, 10))
    tyres = "".join(
        disc(x, 20, 19, "#202125", ink("#0c0c0e")) + disc(x, 20, 10, "#0e0e10", ink(colour, 4))
        for x, colour in ((20, _WHITE), (60, _RED), (100, _WHITE), (140, _RED))
    )
    yield cover("tyre_wall", (160, 40), "heavy_wood_door", "low", tyres)


def _grandstand(chance: Random) -> Piece:
    shirts = ["#d0503c", "#58b8d0", "#e0a030", "#78b050", _WHITE, "#7a52a8", "#30343c"]
    heads = ["#2a1c12", "#6b4a2c", "#d9b58c", "#15151a"]
    body = rect(1, 1, 510, 158, "#6d7076", ink(width=3))
    for y in range(44, 150, 28):
        body += rect(6, y, 500, 22, "#94979c")
        for x in range(20, 500, 22):
            if abs(x - 256) > 16 and chance.random() < 0.75:
                body += rect(x - 9, y + 5, 18, 11, chance.choice(shirts), ink(width=1) + ' rx="5"')
                body += disc(x, y + 12, 4.5, chance.choice(heads))
    awning = "".join(rect(x, 2, 32, 36, _RED if x % 64 else _WHITE) for x in range(0, 512, 32))
    return cover("grandstand", (512, 160), "concrete_block", "full", body + awning)


def _mesa(chance: Random) -> Piece:
    body = blob(chance, 320, 320, 320, "#6e4f3a", 0.06, ink("#33291f", 3))
    for step, colour in enumerate(("#86603f", "#9c7049", "#b3855a", "#c49a6a"), start=1):
        lean = 320 - step * 5
        body += blob(chance, lean, lean, 312 - step * 27, colour, 0.13, ink("#5c4330", 2))
    for _ in range(26):
        turn, reach = chance.uniform(0, math.tau), chance.uniform(10, 150)
        x, y = 300 + reach * math.cos(turn), 300 + reach * math.sin(turn)
        body += blob(chance, x, y, chance.uniform(5, 16), chance.choice(["#b3855a", "#8a8a4e"]), 0.5)
    return cover("mesa", (640, 640), "stone_wall", "full", body, is_round=True)


def _road_paint() -> Iterator[Piece]:
    yield Piece("track_kerb", paint(rect(0, 0, 64, 80, _RED) + rect(64, 0, 64, 80, _WHITE), 128, 80, 14))
    squares = "".join(
        rect(x * 32, y * 32, 32, 32, _WHITE if (x + y) % 2 else "#1b1b1e") for x in range(4) for y in range(4)
    )
    yield Piece("chequers", paint(squares, 128, 128, 16))
    yield Piece(
        "chevrons", paint(line("M14 12 62 64 14 116M74 12 122 64 74 116", _YELLOW, 15, 0.6), 140, 128, 20)
    )
    yield Piece("painted_line", paint(line("M0 8H128", _WHITE, 9, 0.55), 128, 16, 20))
