"""A body or a vehicle in outline, with its armour and its wounds."""

from collections.abc import Mapping

from pygame import Rect

from game.rules.armour import stopping_power
from game.rules.catalogue import Facing, Location
from game.rules.units import Character, Vehicle
from game.rules.vehicles import sp_at
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.theme import Colour
from game.ui.panels.strip import NORTH
from game.ui.scene.miniatures import icon

_STEEL: Colour = (150, 178, 208)
# Facing the player, so its right is on the left.
_BODY: dict[Location, Rect] = {
    "head": Rect(35, 0, 26, 26),
    "torso": Rect(28, 28, 40, 44),
    "right_arm": Rect(4, 30, 22, 44),
    "left_arm": Rect(70, 30, 22, 44),
    "right_leg": Rect(25, 74, 22, 48),
    "left_leg": Rect(49, 74, 22, 48),
}
_PLATES: list[tuple[Facing, Rect]] = [
    ("front", Rect(26, 0, 44, 17)),
    ("side", Rect(2, 30, 22, 62)),
    ("side", Rect(72, 30, 22, 62)),
    ("rear", Rect(26, 105, 44, 17)),
]


def draw_body(
    canvas: Canvas, at: tuple[int, int], one: Character, wounds: Mapping[tuple[str, str], int]
) -> None:
    for location, part in _BODY.items():
        area, sp, taken = part.move(at), stopping_power(one, location), wounds.get((one.id, location), 0)
        lost = location in one.severed
        edge = theme.BAD if taken or lost else theme.RULE
        canvas.box(
            area, None if lost else _plating(sp), edge, 13 if location == "head" else 7, 2 if taken else 1
        )
        lines = [(str(sp), theme.TEXT)] if sp and not lost else []
        if taken:
            lines.append((f"-{taken}", theme.BAD))
        for number, (text, ink) in enumerate(lines):
            y = area.centery + (number - (len(lines) - 1) / 2) * (11 if location == "head" else 16)
            canvas.text(
                text,
                (area.centerx, y),
                11 if location == "head" and lines[1:] else 13,
                ink,
                bold=True,
                anchor="center",
            )
        if canvas.spot(location, area):
            rows = [("Armour, SP", str(sp)), ("Damage taken", str(taken))]
            canvas.tip = Tip(spoken(location).capitalize() + (", severed" if lost else ""), rows)


def draw_hull(canvas: Canvas, at: tuple[int, int], vehicle: Vehicle) -> None:
    canvas.place(icon(canvas, vehicle, 80, NORTH), (at[0] + 48, at[1] + 61), "center")
    for facing, plate in _PLATES:
        area, sp = plate.move(at), sp_at(vehicle, facing)
        canvas.box(area, _plating(sp), theme.RULE, 5)
        canvas.text(str(sp), area.center, 13, bold=True, anchor="center")
        if canvas.spot(facing, area):
            facings: tuple[Facing, ...] = ("front", "side", "rear", "roof", "floor")
            canvas.tip = Tip(
                "Armour, SP", [(each.capitalize(), str(sp_at(vehicle, each))) for each in facings]
            )


def _plating(sp: int) -> Colour:
    return theme.mix(theme.PANEL, _STEEL, min(0.45, 0.12 + sp / 70) if sp > 0 else 0)
