"""Things that are placed as objects. Cover fills its picture, because the picture is its footprint."""

import math
from collections.abc import Iterator
from random import Random

from art.brush import Piece, blob, disc, haze, ink, line, paint, rect, specks


def prop_tiles() -> Iterator[Piece]:
    yield from _street_cover(Random("street"))
    yield from _natural_cover(Random("nature"))
    yield from _roof_fittings()
    yield from _stains(Random("stains"))


def cover(
    name: str, size: tuple[int, int], material: str, height: str, body: str, is_round: bool = False
) -> Piece:
    properties = {"material": material, "height": height} | ({"round": "true"} if is_round else {})
    return Piece(name, paint(body, *size, grain=10), "cover", properties)


def _street_cover(chance: Random) -> Iterator[Piece]:
    lids = "".join(rect(x, 9, 52, 44, "#23282b", ink() + ' rx="3"') for x in (9, 67))
    ribs = line("".join(f"M{x} 14V48" for x in (22, 35, 48, 80, 93, 106)), "#414a4f", 4)
    yield cover(
        "dumpster",
        (128, 64),
        "steel_door",
        "low",
        rect(1, 1, 126, 62, "#3f7d55", ink() + ' rx="4"') + lids + ribs,
    )

    planks = line("M16 2V62M32 2V62M48 2V62", "#6d4d28", 1.5) + line("M6 6 58 58", "#c59a5c", 8)
    frame = rect(6, 6, 52, 52, "none", ink("#c59a5c", 8))
    yield cover("crate", (64, 64), "wood_door", "low", rect(1, 1, 62, 62, "#a37a42", ink()) + planks + frame)

    stripes = line("".join(f"M{x} 22l11-12" for x in range(10, 146, 22)), "#1b1b1e", 7)
    block = rect(1, 1, 158, 30, "#9a9a96", ink() + ' rx="3"') + rect(5, 9, 150, 14, "#e0b93c") + stripes
    yield cover(
        "barrier", (160, 32), "concrete_block", "low", block + line("M4 8H156M4 24H156", "#b9b9b4", 4)
    )

    courses = line(
        "M0 12H128" + "".join(f"M{x} 0V12M{x + 16} 12V24" for x in range(0, 128, 32)), "#55534e", 1.5
    )
    yield cover(
        "low_wall", (128, 24), "concrete_block", "low", rect(1, 1, 126, 22, "#a5a196", ink()) + courses
    )

    lid = disc(20, 20, 19, "#b03a2e", ink()) + disc(20, 20, 14, "#8e2c23", ink("#d8695b", 1.5))
    yield cover("barrel", (40, 40), "fuel_drum", "low", lid + disc(26, 15, 3, "#2a1512"), is_round=True)

    screen = rect(7, 33, 34, 8, "#5ff0e6") + line("M10 10H38M10 17H38M10 24H38", "#1c2027", 3)
    yield cover(
        "data_term", (48, 48), "data_term", "full", rect(1, 1, 46, 46, "#47506a", ink() + ' rx="5"') + screen
    )

    pump = rect(1, 1, 78, 38, "#a9a9a4", ink() + ' rx="12"') + rect(
        16, 7, 48, 26, "#c23b2e", ink() + ' rx="3"'
    )
    yield cover("pump", (80, 40), "fuel_drum", "low", pump + rect(28, 13, 24, 14, "#f1ead2", ink(width=1)))

    shell = rect(1, 1, 238, 106, "#6c5546", ink() + ' rx="20"')
    shell += "".join(
        blob(chance, chance.uniform(30, 210), chance.uniform(26, 82), 22, "#8b4a26", 0.6, 'opacity=".7"')
        for _ in range(12)
    )
    cabin = rect(52, 13, 118, 82, "#17181b", 'rx="18"') + rect(76, 21, 64, 66, "#7a604e", ink() + ' rx="8"')
    bonnet = rect(182, 24, 44, 60, "#2a2523", 'rx="6"') + rect(192, 38, 24, 32, "#55575a", ink())
    yield cover("hulk", (240, 108), "car_body", "low", shell + cabin + bonnet)

    ridges = line("".join(f"M{x} 8V104" for x in range(14, 310, 14)), "#1e3f5c", 5)
    yield cover(
        "container", (320, 112), "steel_door", "full", rect(1, 1, 318, 110, "#33638c", ink(width=3)) + ridges
    )


def _natural_cover(chance: Random) -> Iterator[Piece]:
    for name, size, height in (("rock", 72, "low"), ("crag", 192, "full")):
        mid = size / 2
        body = blob(chance, mid, mid, mid, "#6e5947", 0.08, ink("#33291f"))
        for step, colour in enumerate(("#856d56", "#9b8266", "#b1987a"), start=1):
            lean = mid - step * size / 26
            body += blob(chance, lean, lean, mid * (1 - step * 0.21), colour, 0.25, ink("#5c4a3a", 1))
        yield cover(name, (size, size), "stone_wall", height, body, is_round=True)
    crown = blob(chance, 56, 56, 56, "#2f4226", 0.08, ink("#1a2515"))
    for colour, spread, radius in (("#41582f", 36, 18), ("#587140", 26, 14), ("#758e52", 14, 10)):
        for step in range(11):
            turn = step * math.tau / 11 + chance.random()
            crown += blob(
                chance, 54 + spread * math.cos(turn), 54 + spread * math.sin(turn), radius, colour, 0.4
            )
    yield cover("tree", (112, 112), "tree", "full", crown, is_round=True)


def _roof_fittings() -> Iterator[Piece]:
    fans = "".join(
        disc(x, 30, 19, "#25282d", ink()) + line(f"M{x - 16} 30h32M{x} 14v32", "#8b9096", 6) for x in (27, 71)
    )
    yield cover("air_conditioner", (98, 60), "car_body", "low", rect(1, 1, 96, 58, "#a9aeb3", ink()) + fans)
    panes = rect(2, 2, 120, 72, "#36566e", ink("#b3b6ba", 4)) + line(
        "M42 2V74M82 2V74M2 38H122", "#b3b6ba", 3
    )
    yield Piece("skylight", paint(panes + line("M10 30 30 10M52 66 72 46", "#a8d4ee", 5, 0.5), 124, 76, 5))
    spokes = line("M52 4V100M4 52H100M18 18 86 86M86 18 18 86", "#5a4630", 2)
    tank = disc(52, 52, 50, "#8b6f4d", ink()) + spokes + disc(52, 52, 9, "#b8a07c", ink())
    yield cover("water_tank", (104, 104), "heavy_wood_door", "full", tank, is_round=True)


def _stains(chance: Random) -> Iterator[Piece]:
    grate = line("M12 16H36M9 24H39M12 32H36", "#1b1c1f", 3)
    yield Piece("manhole", paint(disc(24, 24, 22, "#4f5055", ink("#222327", 3)) + grate, 48, 48, 10))
    tufts = "".join(
        line(
            f"M28 28l{reach * math.cos(turn):.1f} {reach * math.sin(turn):.1f}",
            chance.choice(["#6b7040", "#8a8a4e", "#50562f"]),
            2,
        )
        for turn, reach in ((chance.uniform(0, math.tau), chance.uniform(10, 25)) for _ in range(46))
    )
    yield Piece("scrub", paint(haze(31, 31, 24, "#000", 0.3) + tufts, 56, 56))
    walk = "".join(f"l{chance.uniform(8, 16):.1f} {chance.uniform(-9, 9):.1f}" for _ in range(12))
    yield Piece("crack", paint(line(f"M4 40{walk}M70 40l9 14 14 5 6 12", "#1b1c20", 2, 0.6), 160, 80))
    yield Piece(
        "skid", paint(line("M4 20Q200 4 380 44M4 100Q200 84 380 124", "#111114", 13, 0.22), 384, 136, 12)
    )
    yield Piece(
        "litter", paint(specks(chance, 16, ["#d8d4c4", "#9c8d6e", "#a8483c", "#1d1d20"], 3.4, 96), 96, 96)
    )
    for name, colour, opacity in (("grime", "#2a1c0e", 0.05), ("dust", "#e6cfa0", 0.11)):
        clouds = (
            haze(chance.uniform(80, 176), chance.uniform(80, 176), chance.uniform(40, 78), colour, opacity)
            for _ in range(7)
        )
        yield Piece(name, paint("".join(clouds), 256, 256))
    for name, colour in (("pink", "#ff3fa4"), ("cyan", "#35e0ff"), ("amber", "#ffc266")):
        yield Piece(f"glow_{name}", paint(haze(128, 128, 128, colour, 0.42), 256, 256), "", {"lamp": "true"})
        tube = line("M8 8H120", colour, 12, 0.4) + line("M10 8H118", colour, 6) + line("M12 8H116", "#fff", 2)
        yield Piece(f"neon_{name}", paint(tube, 128, 16))
