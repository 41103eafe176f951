"""Draw the tileset of the road's pieces: what edges a road at any angle, and what stands in the desert."""

import math
from collections.abc import Iterator
from random import Random

from art.brush import Piece, blob, disc, haze, ink, line, paint, rect
from art.ground import ASPHALT, WHITE, YELLOW
from art.props import cover
from make_tilesets import write_collection

_GRAVEL, _BANK = "#8d7d63", "#8f6f4b"


def road_tiles() -> Iterator[Piece]:
    yield _verge(Random("verge"))
    yield Piece("centre_dash", paint(line("M4 6H68", YELLOW, 5, 0.85), 72, 12, 26))
    yield Piece("lane_dash", paint(line("M4 6H52", WHITE, 3, 0.35), 56, 12, 26))
    yield from _furniture()
    yield from _desert(Random("desert"))
    yield _dune(Random("dune"))
    yield _river_bed(Random("river"))


def _verge(chance: Random) -> Piece:
    """Its middle is the road's edge, with the road below. In a row, they hide a curve's square tiles."""
    body = rect(0, 22, 128, 54, _GRAVEL) + rect(0, 72, 128, 56, ASPHALT) + rect(0, 66, 128, 8, "#57534d")
    # Stones, not a fade, which would be darker where two overlap.
    for _ in range(420):
        body += disc(chance.uniform(0, 128), 24 - chance.expovariate(0.17), chance.uniform(0.7, 2), _GRAVEL)
    for _ in range(130):
        shade = chance.choice(["#6f6250", "#a8967a", "#b99a6b"])
        body += disc(chance.uniform(0, 128), chance.uniform(20, 68), chance.uniform(0.6, 1.7), shade)
    return Piece("verge", paint(body + line("M0 82H128", "#c2c2bc", 4), 128, 144, 10))


def _furniture() -> Iterator[Piece]:
    posts = "".join(rect(x, 1, 10, 14, "#4a4d52", ink(width=1)) for x in (27, 91))
    rail = rect(0, 6, 128, 9, "#b5bbc1", ink("#2b2d31", 1.5)) + line("M0 10.5H128", "#7d8389", 2)
    yield cover("guard_rail", (128, 16), "concrete_block", "low", posts + rail)
    girder = rect(0, 1, 256, 38, "#7a3b2a", ink()) + rect(0, 9, 256, 22, "#40221a")
    girder += line("M0 31" + "l32-22 32 22" * 4, "#b0593c", 6)
    girder += "".join(disc(x, y, 2, "#d9a080") for x in range(16, 256, 32) for y in (5, 35))
    yield cover("girder", (256, 40), "stone_wall", "low", girder)
    yield Piece(
        "deck_joint", paint(rect(0, 2, 128, 12, "#85878a") + line("M0 8H128", "#222", 3), 128, 16, 14)
    )
    arm = rect(3, 14, 74, 8, "#5a4026", ink("#2a1c0c", 1.5)) + disc(40, 18, 10, "#6d4d28", ink("#2a1c0c"))
    arm += "".join(disc(x, 18, 3.5, "#9fd0c8") for x in (10, 24, 56, 70))
    yield Piece("cross_arm", paint(arm, 80, 36, 8))
    struts = line("M40 22 60 54M160 22V54M280 22 260 54", "#3a3d42", 7) + line("M50 54H270", "#55595f", 6)
    face = rect(1, 2, 318, 22, "#e4e2d8", ink()) + rect(6, 6, 120, 14, "#c23b2e")
    face += rect(132, 6, 70, 14, "#e0b93c") + rect(208, 6, 106, 14, "#2f8f9d")
    yield cover("billboard", (320, 60), "wood_door", "full", struts + face)
    arrows = line("".join(f"M{x} 5l9 7-9 7" for x in range(10, 90, 20)), "#1b1b1e", 5)
    yield cover("bend_sign", (96, 24), "sheetrock", "low", rect(1, 1, 94, 22, YELLOW, ink()) + arrows)
    tracks = "".join(rect(10, y, 170, 26, "#26272b", ink() + ' rx="8"') for y in (2, 84))
    tracks += line("".join(f"M{x} 4v22M{x} 86v22" for x in range(22, 176, 12)), "#4a4d52", 3)
    dozer = line("M150 34H208M150 78H208", "#8a6d1c", 9) + rect(22, 24, 150, 64, "#e0a820", ink() + ' rx="6"')
    dozer += rect(32, 31, 58, 50, "#f0c848", ink() + ' rx="5"') + line(
        "M110 40h48M110 56h48M110 72h48", "#8a6d1c", 4
    )
    blade = rect(202, 2, 20, 108, "#8b9096", ink() + ' rx="5"')
    yield cover("bulldozer", (224, 112), "engine_block", "low", tracks + dozer + blade)


def _desert(chance: Random) -> Iterator[Piece]:
    body = line("M32 34 12 22M32 34 52 44", "#24401f", 13) + line("M32 34 12 22M32 34 52 44", "#4f7f3f", 9)
    for x, y, radius in ((11, 21, 8), (53, 45, 8), (32, 34, 13)):
        turns = [step * math.tau / 8 for step in range(8)]
        spokes = "".join(
            f"M{x} {y}l{radius * math.cos(turn):.1f} {radius * math.sin(turn):.1f}" for turn in turns
        )
        body += disc(x, y, radius, "#5f9348", ink("#24401f", 1.5)) + line(spokes, "#3a6530", 1.2)
    yield Piece("cactus", paint(body, 64, 64, 10))
    stones = "".join(
        blob(
            chance,
            chance.triangular(8, 152),
            chance.triangular(8, 152),
            chance.uniform(2.5, 8),
            chance.choice(["#8c7358", "#a08566", "#7a6450"]),
            0.4,
            ink("#5c4a38", 1),
        )
        for _ in range(22)
    )
    yield Piece("stones", paint(stones, 160, 160, 8))
    butte = blob(chance, 224, 224, 224, "#6b4432", 0.1, ink("#33231b", 3))
    for step, colour in enumerate(("#84503a", "#9c6244", "#b37850", "#c48c5e"), start=1):
        lean = 224 - step * 6
        butte += blob(chance, lean, lean, 216 - step * 27, colour, 0.24, ink("#573828", 2))
    yield cover("butte", (448, 448), "stone_wall", "full", butte, is_round=True)


def _dune(chance: Random) -> Piece:
    """Only a picture. An ellipse of class `sand` over it makes the going soft."""
    body = haze(256, 256, 236, "#d9bd86", 1) * 3
    for _ in range(22):
        turn, reach = chance.uniform(0, math.tau), chance.uniform(70, 160)
        x, y = 256 + reach * math.cos(turn), 256 + reach * math.sin(turn)
        body += haze(x, y, chance.uniform(0.6, 1) * (254 - reach), "#d9bd86", 0.9)
    for y in range(90, 440, 24):
        half = math.sqrt(190**2 - (y - 256) ** 2) * chance.uniform(0.6, 1)
        waves = max(1, round(half / 32))
        span = 2 * half / waves
        body += line(
            f"M{256 - half:.0f} {y}q{span / 2:.0f}-11 {span:.0f} 0" + f"t{span:.0f} 0" * (waves - 1),
            "#b99a60",
            2.5,
            0.6,
        )
    return Piece("dune", paint(body, 512, 512, 9))


def _river_bed(chance: Random) -> Piece:
    """One arm of a dry river, which narrows to nothing at the top. Its foot goes under a bridge."""
    width, height = 704, 768
    body = ""
    for step, colour in enumerate(("#a88758", _BANK, "#735638", "#5b442f", "#6d5c48")):
        top, half = 10 + step * 44, 330 - step * 40
        rows = range(top, height + 40, 36)
        reaches = [half * math.sin(min(1, (y - top) / 560) * math.pi / 2) ** 0.7 for y in rows]
        middles = [width / 2 + 46 * math.sin(y / 130) * (1 - y / height) for y in rows]
        edges = [
            [
                f"{middle + side * reach * chance.uniform(0.9, 1):.0f},{y}"
                for y, middle, reach in zip(rows, middles, reaches, strict=True)
            ]
            for side in (-1, 1)
        ]
        body += (
            f'<polygon points="{" ".join(edges[0] + edges[1][::-1])}" fill="{colour}" {ink("#4a3826", 1)}/>'
        )
    for _ in range(110):
        y = chance.uniform(290, height)
        x = width / 2 + chance.uniform(-140, 140) * min(1, (y - 200) / 400)
        body += blob(
            chance,
            x,
            y,
            chance.uniform(4, 15),
            chance.choice(["#8d857c", "#9b8a72", "#57493a"]),
            0.4,
            ink("#33302c", 1),
        )
    body += "".join(
        rect(30, height - depth, width - 60, depth, "#000", 'opacity=".1"') for depth in (70, 85, 100)
    )
    return Piece("river_bed", paint(body, width, height, 10))


if __name__ == "__main__":
    write_collection("road", list(road_tiles()))
