"""A sheet on which to draw a diagram, with the game's own colours and lettering."""

from collections.abc import Sequence

from pygame import Rect, Surface, Vector2

from game.ui.kit import theme
from game.ui.kit.brush import Anchor, Brush
from game.ui.kit.theme import Colour

WIDTH = 840
BLUE: Colour = (84, 160, 255)
ORANGE: Colour = (255, 150, 56)
STONE: Colour = (120, 126, 140)
_ZOOM = 2

Spot = tuple[float, float] | Vector2


class Sketch(Brush):
    """Places are in the pixels of a page 840 wide. `cm` of them make a centimetre of the table."""

    def __init__(self, height: int, cm: float = 7) -> None:
        super().__init__(Surface((WIDTH * _ZOOM, height * _ZOOM)), _ZOOM)
        self.surface.fill(theme.PANEL)
        self.cm = cm

    def label(self, text: str, at: Spot, colour: Colour = theme.TEXT, anchor: Anchor = "center") -> None:
        for number, line in enumerate(text.splitlines()):
            self.text(line, (at[0], at[1] + 18 * number), 15, colour, anchor=anchor)

    def caption(self, title: str, words: str, at: Spot) -> None:
        self.text(title, at, 16, theme.GOLD, bold=True, anchor="center")
        self.label(words, (at[0], at[1] + 20), theme.QUIET)

    def car(self, centre: Spot, degrees: float = 0, colour: Colour = BLUE, *, ghost: bool = False) -> None:
        """A car's base, with a windscreen toward its front. A ghost is where it was."""

        def placed(*corners: tuple[float, float]) -> list[Vector2]:
            return [Vector2(centre) + Vector2(each).rotate(degrees) * self.cm for each in corners]

        fill = theme.mix(theme.PANEL, colour, 0.3) if ghost else colour
        self.polygon(placed((-4, -1.8), (3.3, -1.8), (4, -1.1), (4, 1.1), (3.3, 1.8), (-4, 1.8)), fill)
        self.polygon(placed((0.6, -1.2), (1.8, -1.45), (1.8, 1.45), (0.6, 1.2)), theme.PANEL)

    def person(self, centre: Spot, colour: Colour) -> None:
        self.disc(centre, 10, colour)
        self.disc(centre, 4, theme.PANEL)

    def arrow(self, points: Sequence[Spot], colour: Colour = theme.TEXT) -> None:
        self.lines(points, colour, 1.5)
        tip = Vector2(points[-1])
        back = (Vector2(points[-2]) - tip).normalize() * 9
        self.polygon([tip, tip + back.rotate(25), tip + back.rotate(-25)], colour)

    def wedge(self, centre: Spot, radius: float, degrees: range, colour: Colour) -> None:
        rim = [Vector2(centre) + Vector2(radius, 0).rotate(each) for each in degrees]
        self.polygon([centre, *rim], theme.mix(theme.PANEL, colour, 0.3))

    def block(self, area: Rect, colour: Colour = STONE) -> None:
        self.box(area, colour, radius=2)
