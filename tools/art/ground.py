"""The tiles that are painted: ground, road, markings and roofs. Flip and turn them for the other ways."""

from collections.abc import Iterator
from itertools import product
from random import Random

from art.brush import TILE, Piece, line, paint, rect, specks

ASPHALT, SAND, PAVING = "#3d3f45", "#b99a6b", "#7c7d80"
WHITE, YELLOW = "#d9d9d2", "#dcb53e"
_ROOFS = {"tar": ("#565a63", "#8b8d92"), "rust": ("#8a5340", "#b08a74"), "teal": ("#3f6a6c", "#86a0a0")}
_ALL, _EDGE, _CORNER, _INNER = (1, 1, 1, 1), (0, 1, 1, 0), (0, 1, 0, 0), (1, 1, 1, 0)
_NOOK = "M-20 0H0V-20"
_BUILDING = {"material": "brick_wall", "height": "full", "roof": "true"}


def ground_tiles() -> list[Piece]:
    """Maps refer to tiles by number, so the inner corners, which are the newest, come last."""
    return sorted(_drawn(), key=lambda piece: piece.name.endswith("_inner"))


def _drawn() -> Iterator[Piece]:
    chance = Random("ground")
    for number in range(4):
        grit = specks(chance, 16, ["#8f744c", "#d6bd90"], 1.5)
        yield Piece(f"sand_{number}", paint(_fill(SAND) + grit, grain=11), "off_road", {}, _ALL, "Wasteland")
    for number in range(4):
        grit = specks(chance, 22, ["#5a5c62", "#2b2c31"], 1.1)
        yield Piece(f"asphalt_{number}", paint(_fill(ASPHALT) + grit, grain=9), "road", corners=(1, 1, 1, 1))
    for corners in product((0, 1), repeat=4):
        if 0 < sum(corners) < 4:
            name, kind = "verge_" + "".join(map(str, corners)), "road" if sum(corners) > 1 else ""
            yield Piece(name, paint(_verge(corners), grain=9), kind, corners=corners)
    yield from _markings()
    yield from _pavements(chance)
    for name, colours in _ROOFS.items():
        yield from _roof(chance, name, *colours)
    for number in range(2):
        ripples = "".join(f"M-8 {y + 4 * number}q20-7 40 0t40 0" for y in range(6, TILE, 16))
        yield Piece(
            f"dune_{number}",
            paint(_fill("#dcc08a") + line(ripples, "#b99a60", 2.5, 0.6), grain=9),
            "sand",
            {},
            _ALL,
            "Dunes",
        )
        rubble = specks(chance, 34, ["#2b2826", "#8d857c", "#6e4a34", "#b4ada2"], 4.5)
        yield Piece(f"rubble_{number}", paint(rubble, grain=14), "debris", {}, _ALL, "Rubble")


def _fill(colour: str) -> str:
    return rect(0, 0, TILE, TILE, colour)


def _verge(corners: tuple[int, ...]) -> str:
    """Asphalt over some corners, with an edge line from the middle of one side to the middle of another."""
    spots = ((64, 0), (64, 64), (0, 64), (0, 0))
    outline, crossings = [], []
    for index, (x, y) in enumerate(spots):
        following = (index + 1) % 4
        if corners[index]:
            outline.append(f"{x},{y}")
        if corners[index] != corners[following]:
            middle = (x + spots[following][0]) // 2, (y + spots[following][1]) // 2
            outline.append("{},{}".format(*middle))
            crossings.append(middle)
    if len(crossings) == 4 and not corners[0]:
        crossings = crossings[1:] + crossings[:1]
    # Drawn past the tile's sides, so that neighbours join without a notch.
    edges = "".join(
        f"M{2 * ax - bx} {2 * ay - by}L{2 * bx - ax} {2 * by - ay}"
        for (ax, ay), (bx, by) in zip(crossings[::2], crossings[1::2], strict=True)
    )
    surface = f'<polygon points="{" ".join(outline)}" fill="{ASPHALT}"/>'
    return line(edges, "#6f6250", 34, 0.3) + line(edges, ASPHALT, 20) + surface + line(edges, WHITE, 3.5, 0.8)


def _markings() -> Iterator[Piece]:
    strokes = {
        "centre_dash": line("M8 32H56", YELLOW, 5, 0.85),
        "centre_slant": line("M15 15 49 49", YELLOW, 5, 0.85),
        "lane_dash": line("M14 32H50", WHITE, 3, 0.4),
        "lane_slant": line("M19 19 45 45", WHITE, 3, 0.4),
        "stop_line": line("M0 32H64", WHITE, 11, 0.75),
        "crossing": line("M0 16H64M0 48H64", WHITE, 16, 0.6),
    }
    for name, stroke in strokes.items():
        yield Piece(name, paint(stroke, grain=26))


def _pavements(chance: Random) -> Iterator[Piece]:
    def slabs() -> str:
        tones = "".join(
            rect(x, y, 32, 32, chance.choice(["#fff", "#000"]), f'opacity="{chance.uniform(0, 0.06):.3f}"')
            for x, y in product((0, 32), repeat=2)
        )
        return _fill(PAVING) + tones + line("M0 .5H64M0 32.5H64M.5 0V64M32.5 0V64", "#55565a", 1.2, 0.8)

    def kerb(path: str) -> str:
        return line(path, "#a3a4a5", 16) + line(path, "#26272b", 4)

    for number in range(4):
        yield Piece(f"paving_{number}", paint(slabs(), grain=8), "off_road", {}, _ALL, "Pavement")
    yield Piece("kerb", paint(slabs() + kerb("M0 0H64"), grain=8), "off_road", {}, _EDGE, "Pavement")
    yield Piece(
        "kerb_corner", paint(slabs() + kerb("M0 64V0H64"), grain=8), "off_road", {}, _CORNER, "Pavement"
    )
    yield Piece("kerb_inner", paint(slabs() + kerb(_NOOK), grain=8), "off_road", {}, _INNER, "Pavement")


def _roof(chance: Random, name: str, felt: str, coping: str) -> Iterator[Piece]:
    def parapet(path: str) -> str:
        return (
            line(path, "#000", 40, 0.16)
            + line(path, "#000", 27, 0.3)
            + line(path, coping, 22)
            + line(path, "#17171b", 4)
        )

    parts = {
        "middle": ("", _ALL),
        "edge": ("M0 0H64", _EDGE),
        "corner": ("M0 64V0H64", _CORNER),
        "inner": (_NOOK, _INNER),
    }
    for part, (path, corners) in parts.items():
        edge = parapet(path) if path else ""
        surface = _fill(felt) + specks(chance, 30, ["#2c2c30", coping], 0.9)
        yield Piece(
            f"{name}_{part}", paint(surface + edge, grain=10), "cover", _BUILDING, corners, f"Roof, {name}"
        )
