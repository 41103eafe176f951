"""The rulebook's diagrams. Their figures are those of the rule set `standard`."""

from collections.abc import Callable
from itertools import pairwise

from pygame import Rect, Vector2

from game.board.geometry import CM
from game.content.catalogue import own_catalogue
from game.rules.catalogue import Catalogue
from game.rules.chart import MPH_PER_FACTOR, chart_row
from game.rules.firing import NEEDED, band_limits
from game.ui.kit import theme
from manual.sketch import BLUE, ORANGE, STONE, Sketch, Spot


def _standard() -> Catalogue:
    return own_catalogue((), "standard")


def turn() -> Sketch:
    sketch = Sketch(330)
    sketch.box(Rect(130, 14, 94, 62), theme.RAISED)
    sketch.caption("Upkeep", "initiative", (177, 34))
    for phase in range(6):
        sketch.box(Rect(232 + 100 * phase, 14, 94, 62), theme.RAISED)
        sketch.caption(f"Phase {phase + 1}", "move, act", (279 + 100 * phase, 34))
    sketch.label("One turn", (20, 45), anchor="midleft")
    sketch.label("Speed factor", (177, 96), theme.QUIET)
    sketch.label("A dot is a move of 8 cm", (529, 96), theme.QUIET)
    for factor in range(1, 7):
        y = 92 + 35 * factor
        sketch.line((20, y - 17), (826, y - 17), theme.RAISED)
        sketch.label(f"up to {MPH_PER_FACTOR * factor} mph", (20, y), anchor="midleft")
        sketch.label(str(factor), (177, y))
        for phase, moves in enumerate(chart_row(factor)):
            sketch.disc((279 + 100 * phase, y), 9 if moves else 2, BLUE if moves else theme.RULE)
    return sketch


def ranges() -> Sketch:
    sketch, catalogue = Sketch(165), _standard()
    limits = band_limits(catalogue.firearms["autocannon"], catalogue.figures)
    cm, left = 720 * CM / limits["extreme"], 84
    sketch.cm = cm
    sketch.car((left - 4 * cm, 82))
    edges = [left + cm * each / CM for each in (0, *limits.values())]
    for number, (band, (near, far)) in enumerate(zip(limits, pairwise(edges), strict=True)):
        shade = theme.mix(theme.PANEL, theme.mix(theme.GOOD, theme.BAD, number / 4), 0.4)
        sketch.box(Rect(near, 52, far - near - 1, 60), shade, radius=0)
        sketch.label(f"{limits[band] // CM} cm", (far, 126), theme.QUIET)
        if number:
            sketch.label(f"{band}\nneeds {NEEDED[band]}", ((near + far) / 2, 73))
    sketch.line((left + cm, 36), (left + cm, 52), theme.QUIET)
    sketch.label(f"point blank needs {NEEDED['point_blank']}", (left + cm, 25))
    sketch.label("the listed range", (edges[4], 145), theme.GOLD)
    return sketch


def cover() -> Sketch:
    sketch, figures = Sketch(215), _standard().figures
    cases = (
        ("In the open", "no penalty"),
        ("Low cover", f"{figures.behind_cover} to hit; shields\nthe torso and legs"),
        ("Full cover", f"fire blind, at {figures.blind};\nshields everything"),
        ("A building", "no shot at all"),
    )
    for number, (title, words) in enumerate(cases):
        x = 105 + 210 * number
        sketch.box(Rect(x - 98, 10, 196, 125), theme.VOID)
        sketch.person((x - 72, 72), BLUE)
        sketch.person((x + 72, 72), ORANGE)
        sketch.caption(title, words, (x, 153))
    sketch.arrow([(47, 72), (163, 72)], theme.GOOD)
    sketch.block(Rect(349, 40, 10, 64), theme.RULE)
    sketch.arrow([(257, 72), (373, 72)], theme.GOLD)
    sketch.block(Rect(532, 22, 14, 100))
    sketch.line((467, 72), (532, 72), theme.BAD, 1.5)
    sketch.dashes((548, 72), (584, 72), theme.BAD, 1.5)
    sketch.block(Rect(712, 22, 66, 100))
    sketch.box(Rect(718, 28, 54, 88), theme.RULE, radius=0)
    sketch.line((677, 72), (712, 72), theme.BAD, 1.5)
    return sketch


def moves() -> Sketch:
    """Seen with the cars going up the page."""
    sketch, safe = Sketch(270, cm=7), _standard().figures.safe_mph
    cm, ahead = sketch.cm, Vector2(0, -1)

    def start(x: float, title: str, words: str) -> Vector2:
        sketch.car((x, 155), -90, ghost=True)
        sketch.caption(title, words, (x + 8, 208))
        return Vector2(x, 155)

    axle = start(76, "A turn", "pivot on the rear axle,\nthen 8 cm ahead") - ahead * 2.5 * cm
    turned = ahead.rotate(30)
    sketch.car(axle + turned * 2.5 * cm, -60, ghost=True)
    sketch.car(axle + turned * 10.5 * cm, -60)
    sketch.disc(axle, 3, theme.GOLD)
    sketch.arrow([axle, axle + turned * 8 * cm], theme.GOLD)

    at = start(240, "Drift", f"a move, then a lane\nsafe up to {safe.drift} mph")
    sketch.car(at + Vector2(2, -8) * cm, -90)
    sketch.arrow([at, at + Vector2(0, -8) * cm, at + Vector2(2.6, -8) * cm], theme.GOLD)

    at = start(398, "Swerve", f"a lane, a move, a lane\nsafe up to {safe.swerve} mph")
    sketch.car(at + Vector2(4, -8) * cm, -90)
    sketch.arrow([at + Vector2(each) * cm for each in ((0, 0), (2, 0), (2, -8), (4.6, -8))], theme.GOLD)

    sketch.caption("U-turn", f"six lanes wide\nsafe up to {safe.u_turn} mph", (580, 208))
    centre, arm = Vector2(580, 155), Vector2(-4.2 * cm, 0)
    sketch.car(centre + arm, -90, ghost=True)
    sketch.car(centre - arm, 90)
    sketch.arrow([centre + arm.rotate(each) for each in range(0, 181, 10)], theme.GOLD)

    at = start(742, "Bootlegger", "a move, then face about\nat 31-60 mph")
    sketch.car(at + ahead * 8 * cm, 90)
    sketch.arrow([at, at + ahead * 4 * cm], theme.GOLD)
    sketch.arrow(
        [at + Vector2(0, -8 * cm) + Vector2(38, 0).rotate(-d) for d in range(0, 181, 10)], theme.GOLD
    )
    sketch.surface = sketch.surface.subsurface(sketch.on_screen(Rect(0, 44, 840, 220)))
    return sketch


def arcs() -> Sketch:
    sketch, figures = Sketch(250, cm=7), _standard().figures
    fixed, window = figures.arc_degrees, figures.window_degrees
    sketch.wedge((60, 100), 130, range(-fixed, fixed + 1), theme.GOLD)
    sketch.disc((315, 100), 84, theme.mix(theme.PANEL, theme.GOLD, 0.3))
    for way in (-90, 90):
        sketch.wedge((520, 100), 84, range(way - window, way + window + 1), theme.GOLD)
    for corner in ((4, 1.8), (4, -1.8), (-4, 1.8), (-4, -1.8)):
        sketch.line((725, 100), Vector2(725, 100) + Vector2(corner) * 24, theme.QUIET)
    for facing, at in (
        ("front", (793, 100)),
        ("rear", (658, 100)),
        ("side", (725, 62)),
        ("side", (725, 138)),
    ):
        sketch.label(facing, at)
    for x in (60, 315, 520, 725):
        sketch.car((x, 100))
    sketch.caption("A fixed gun", f"{fixed} degrees to each side", (110, 208))
    sketch.caption("A turret", "all round", (315, 208))
    sketch.caption("The crew's own guns", f"{window} degrees about each side", (520, 208))
    sketch.caption("Facings", "the diagonals part them", (725, 208))
    return sketch


def collisions() -> Sketch:
    sketch = Sketch(330, cm=6)

    def moving(centre: Spot, degrees: float, colour: theme.Colour = BLUE) -> None:
        way = Vector2(1, 0).rotate(degrees)
        sketch.car(centre, degrees, colour)
        sketch.arrow([Vector2(centre) - way * 22, Vector2(centre) + way * 2], theme.PANEL)

    sketch.block(Rect(154, 24, 14, 76), STONE)
    moving((130, 62), 0)
    sketch.caption("Into a wall", "or a wreck, or a stopped vehicle", (140, 120))
    moving((396, 62), 0)
    moving((444, 62), 180, ORANGE)
    sketch.caption("Head-on", "both speeds count", (420, 120))
    sketch.block(Rect(630, 36, 140, 12), STONE)
    moving((696, 62), -15)
    sketch.caption("Scrape", "a wall at a slight angle", (700, 120))
    moving((116, 220), 0)
    moving((164, 220), 0, ORANGE)
    sketch.caption("Shunt", "from behind: the difference counts", (140, 284))
    moving((402, 220), 0)
    moving((437, 220), -90, ORANGE)
    sketch.caption("Side impact", "the rammer's speed counts", (420, 284))
    moving((694, 231), 0)
    moving((706, 209), 0, ORANGE)
    sketch.caption("Sideswipe", "flank to flank: the drivers contest it", (700, 284))
    return sketch


def worked_turn() -> Sketch:
    """The places are those of tests/cases/manual/worked-turn.case."""
    sketch = Sketch(325, cm=8)
    cm = sketch.cm

    def row(number: int, title: str, words: str) -> float:
        y = 46 + 82 * number
        sketch.text(title, (20, y - 12), 16, theme.GOLD, bold=True, anchor="midleft")
        sketch.label(words, (20, y + 9), theme.QUIET, "midleft")
        return y

    def x(table_cm: float) -> float:
        return 110 + cm * table_cm

    def move(start: float, y: float, colour: theme.Colour) -> None:
        sketch.car((x(start), y), 0, colour, ghost=True)
        sketch.car((x(start + 8), y), 0, colour)

    y = row(0, "Phase 1", "Both move. Blue aims.")
    move(20, y, BLUE)
    move(52, y, ORANGE)
    sketch.label("60 mph", (x(28), y - 27), BLUE)
    sketch.label("40 mph", (x(60), y - 27), ORANGE)
    y = row(1, "Phase 2", "Neither moves. Blue fires.")
    sketch.car((x(28), y))
    sketch.car((x(60), y), 0, ORANGE)
    sketch.arrow([(x(32), y), (x(56), y)], theme.BAD)
    sketch.label("24 cm: needs 7, totals 9", (x(44), y - 14))
    sketch.label("19 damage", (x(65), y), theme.BAD, "midleft")
    y = row(2, "Phase 3", "Both move. Orange turns.")
    move(28, y, BLUE)
    turned = Vector2(x(57.5), y) + Vector2(10.5 * cm, 0).rotate(45)
    sketch.car((x(60), y), 0, ORANGE, ghost=True)
    sketch.car(turned, 45, ORANGE)
    sketch.label("45 degrees is too sharp:\nit brakes to 25 mph", (x(68), y), ORANGE, "midleft")
    y = row(3, "Phase 6", "Only Blue moves.")
    move(36, y, BLUE)
    return sketch


DIAGRAMS: dict[str, Callable[[], Sketch]] = {
    "turn": turn,
    "ranges": ranges,
    "cover": cover,
    "moves": moves,
    "arcs": arcs,
    "collisions": collisions,
    "worked-turn": worked_turn,
}
