"""The last dice, as they fell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pygame import Rect, Vector2

from game.engine import events as e
from game.engine.queries import State
from game.rules.rolls import Rolled
from game.text import counted, spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour

TUMBLE = 320  # milliseconds
_ROW, _FOOTER, _MOST = 36, 14, 3
_DICE_ROOM, _LARGE_DICE, _SMALL_DICE = 150, 5, 20  # a width, and how many dice of each size it holds
_ANY_DIE = [(-8, -13), (8, -13), (13, -8), (13, 8), (8, 13), (-8, 13), (-13, 8), (-13, -8)]
_OUTLINES = {
    6: [(-12, -12), (12, -12), (12, 12), (-12, 12)],
    8: [(0, -17), (15, -5), (15, 9), (0, 16), (-15, 9), (-15, -5)],
    10: [(0, -18), (16, 3), (0, 16), (-16, 3)],
}


@dataclass(frozen=True)
class Throw:
    side: str
    die: int
    faces: tuple[int, ...]
    what: str
    result: str
    colour: Colour


def throws_of(state: State, event: e.Event) -> Iterator[Throw]:
    def throw(key: str, rolled: Rolled, what: str, result: str, good: bool) -> Throw:
        unit, added = state.piece(key), rolled.total - rolled.roll
        bonus = f"{added:+d} = {rolled.total}" if added else str(rolled.total)
        colour = theme.GOOD if good else theme.BAD
        return Throw(
            unit.side, rolled.die, (rolled.roll,), f"{unit.name}: {what}", f"{bonus}{result}", colour
        )

    match event:
        case e.Shot():
            rolled, result = Rolled(event.die, event.roll, event.modifiers), "hit" if event.hit else "miss"
            yield throw(event.unit, rolled, "to hit", f", needs {event.needed}: {result}", event.hit)
        case e.SceneryShot():
            yield throw(event.unit, event.rolled, "to hit", f", needs {event.needed}", event.hit)
        case e.Thrown():
            yield throw(event.unit, event.rolled, "throw", f", needs {event.needed}", event.hit)
        case e.Tested():
            result = f", needs {event.needed}: {'passed' if event.passed else 'failed'}"
            yield throw(event.unit, event.rolled, spoken(event.purpose), result, event.passed)
        case e.Contested() if event.rolled.total != event.against.total:
            won = event.rolled.total > event.against.total
            yield throw(event.unit, event.rolled, event.purpose, ": wins" if won else "", won)
            yield throw(event.opponent, event.against, "opposes", "" if won else ": wins", not won)
        case e.HazardRolled():
            yield throw(event.unit, event.rolled, event.hazard, f": {event.outcome}", event.outcome == "safe")
        case e.ControlRolled() | e.BootleggerRolled():
            good = event.result in ("recover", "about_face")
            yield throw(event.unit, event.rolled, "control", f": {spoken(event.result)}", good)
        case e.Struck() if event.faces:
            where = f", {spoken(event.location)}" if event.location else ""
            name, colour = state.piece(event.unit).name, theme.BAD if event.damage else theme.QUIET
            yield Throw("", 0, event.faces, f"{name}{where}", f"{event.damage} damage", colour)


def tray_height(throws: Sequence[Throw], room: int) -> int:
    """How much of some room the tray takes."""
    rows = max(0, min(len(throws), _MOST, (room - 6 - _FOOTER) // _ROW))
    if not rows:
        return 0
    return 6 + rows * _ROW + (_FOOTER if throws[rows:] else 0)


def draw_throws(canvas: Canvas, tray: Rect, throws: Sequence[Throw], age: float) -> None:
    canvas.box(tray, theme.VOID, theme.RULE)
    rows, turned = (tray.height - 6) // _ROW, 200 * max(0, 1 - age / TUMBLE) ** 2
    for row, throw in enumerate(throws[:rows]):
        y = tray.y + 3 + row * _ROW
        x = _draw_dice(canvas, Vector2(tray.x + 8, y + _ROW / 2), throw, turned) + 8
        canvas.text(throw.what, (x, y), 13, theme.QUIET, width=tray.right - x - 6)
        canvas.text(throw.result, (x, y + 15), 15, throw.colour, bold=True, width=tray.right - x - 6)
    if more := len(throws[rows:]):
        canvas.text(
            f"and {counted(more, 'more roll')}, in the log", (tray.x + 10, tray.bottom - 19), 12, theme.QUIET
        )


def _draw_dice(canvas: Canvas, left: Vector2, throw: Throw, turned: float) -> float:
    """Draws every die of a throw, or else says how many there are. Returns their right edge."""
    faces, colour = throw.faces, canvas.styles.colour(throw.side) if throw.side else theme.TEXT
    if len(faces) > _SMALL_DICE:
        return canvas.text(
            f"{len(faces)} dice roll {sum(faces)}", left, 14, bold=True, anchor="midleft"
        ).right
    rows = 1 if len(faces) <= _LARGE_DICE else 2
    step, across = _DICE_ROOM / _LARGE_DICE / rows, -(-len(faces) // rows)
    for number, face in enumerate(faces):
        row, column = divmod(number, across)
        centre = left + Vector2(column + 0.5, row - (rows - 1) / 2) * step
        outline = _OUTLINES.get(throw.die, _ANY_DIE)
        canvas.polygon([centre + Vector2(each).rotate(turned) / rows for each in outline], colour)
        # The face is the true one from the first; only the die turns.
        canvas.text(str(face), centre, 18 if rows == 1 else 12, theme.VOID, bold=True, anchor="center")
    return left.x + step * across
