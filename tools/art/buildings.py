"""What rooms, yards and markets are built of: walls, doors, ways up, and stalls."""

from collections.abc import Iterator
from random import Random

from art.brush import Piece, blob, disc, ink, line, paint, rect
from art.props import cover


def building_tiles() -> Iterator[Piece]:
    yield from _walls()
    yield from _openings()
    yield from _furniture(Random("furniture"))


def _walls() -> Iterator[Piece]:
    """Four cm long. Stretch them, or set them end to end."""
    kinds = (
        ("sheetrock", "sheetrock", 14, "#d8d3c4", "#b3ad9c", 64),
        ("block_wall", "concrete_block", 22, "#8e9196", "#5b5e63", 32),
        ("brick_wall", "brick_wall", 24, "#9a4a36", "#c9a48c", 16),
        ("stone_wall", "stone_wall", 30, "#7c7466", "#48423a", 26),
    )
    for name, material, depth, face, mortar, step in kinds:
        half = depth / 2
        joints = "".join(f"M{x} 0V{half}M{x + step / 2} {half}V{depth}" for x in range(0, 128, step))
        courses = line(f"M0 {half}H128{joints}", mortar, 1.3) + line(
            f"M0 1H128M0 {depth - 1}H128", "#15151a", 2
        )
        yield cover(name, (128, depth), material, "full", rect(0, 0, 128, depth, face) + courses)


def _openings() -> Iterator[Piece]:
    for material, colour in (
        ("wood_door", "#b07c42"),
        ("heavy_wood_door", "#784e2c"),
        ("steel_door", "#8696a8"),
    ):
        leaf = rect(1, 1, 94, 14, colour, ink()) + disc(80, 8, 3, "#e8d48a")
        yield Piece(material, paint(leaf, 96, 16, 6), "door", {"material": material})
    rungs = "".join(f"M{x} 5V35" for x in range(8, 64, 12)) + "M1 5H63M1 35H63"
    yield Piece("ladder", paint(line(rungs, "#15151a", 7) + line(rungs, "#e0b93c", 4), 64, 40, 6), "ladder")
    treads = "".join(rect(x, 1, 14, 62, "#" + f"{92 + x:02x}" * 3, ink(width=1.5)) for x in range(0, 112, 14))
    yield Piece("stairs", paint(treads + line("M0 3H112M0 61H112", "#e0b93c", 4), 112, 64, 8), "stairs")


def _furniture(chance: Random) -> Iterator[Piece]:
    for name, colour in (("red", "#b8413a"), ("green", "#3f8a66"), ("violet", "#7a52a8")):
        awning = "".join(rect(x, 1, 16, 34, colour if x % 32 else "#e4dcc8") for x in range(0, 128, 16))
        wares = "".join(
            blob(chance, x, 48, 8, chance.choice(["#e0a030", "#d0503c", "#78b050", "#58b8d0"]), 0.3)
            for x in range(14, 120, 14)
        )
        table = rect(1, 1, 126, 62, "#7a5a34") + wares + awning + rect(1, 1, 126, 62, "none", ink())
        yield cover(f"stall_{name}", (128, 64), "wood_door", "low", table)
    post = disc(14, 14, 13, "#a4a59f", ink()) + disc(14, 14, 6, "#6d6e6a")
    yield cover("pole", (28, 28), "concrete_pole", "full", post, is_round=True)
    pots = "".join(disc(x, y, 6, "#1d1e21", ink("#8a8d93", 1.5)) for x in (14, 32, 50) for y in (14, 34))
    yield cover(
        "engine", (64, 48), "engine_block", "low", rect(1, 1, 62, 46, "#55585e", ink() + ' rx="5"') + pots
    )
    plates = rect(12, 12, 150, 88, "#56624c", ink() + ' rx="6"') + rect(172, 16, 14, 80, "#141a20", 'rx="3"')
    hatch = disc(88, 56, 24, "#465140", ink()) + line("M200 26H246M200 56H246M200 86H246", "#2c3428", 4)
    van = rect(1, 1, 254, 110, "#49543f", ink(width=3) + ' rx="12"') + plates + hatch
    yield cover("armoured_van", (256, 112), "armoured_car_body", "low", van)
    papers = rect(12, 12, 24, 18, "#e6e2d6") + rect(52, 9, 32, 18, "#1c2027", ink("#5ff0e6", 1.5))
    yield cover("desk", (96, 48), "heavy_wood_door", "low", rect(1, 1, 94, 46, "#6b4a2c", ink()) + papers)
