"""How each side is told from the others: by name, by paint and by the shape of its bases."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from pygame import Vector2

from game.records.lines import Player
from game.records.report import side_name
from game.ui.kit.theme import Colour

# After Okabe and Ito's set, which colour-blind players can tell apart; lightened for a dark table.
PAINTS: dict[str, Colour] = {
    "blue": (58, 166, 255),
    "orange": (255, 128, 40),
    "yellow": (240, 228, 66),
    "pink": (226, 126, 186),
    "green": (0, 190, 140),
    "white": (236, 238, 242),
}
_UNPAINTED: Colour = (176, 170, 156)


def _ring(*radii: float, times: int, turned: float = -90) -> list[Vector2]:
    reaches = radii * times
    return [Vector2(reach, 0).rotate(turned + 360 * n / len(reaches)) for n, reach in enumerate(reaches)]


EMBLEMS = {
    "round": _ring(0.95, times=20),
    "square": _ring(1.18, times=4, turned=45),
    "triangle": _ring(1.3, times=3),
    "star": _ring(1.3, 0.62, times=5),
}


class SideStyles:
    def __init__(self, sides: Sequence[str] = (), players: Mapping[str, Player] | None = None) -> None:
        self.sides, self.players = tuple(sides), dict(players or {})
        self._colours: dict[str | None, Colour] = {
            side: [*PAINTS.values()][self.paint(side)] for side in sides
        }
        self._emblems: dict[str | None, str] = dict(zip(sides, cycle(EMBLEMS)))

    def name(self, side: str) -> str:
        return self.players.get(side, Player()).name or side_name(side)

    def paint(self, side: str) -> int:
        chosen = self.players.get(side, Player()).colour
        return (self.sides.index(side) if chosen is None else chosen) % len(PAINTS)

    def colour(self, side: str | None) -> Colour:
        return self._colours.get(side, _UNPAINTED)

    def emblem(self, side: str | None) -> str | None:
        return self._emblems.get(side)
