"""The dice of the last command, as they fell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pygame import Rect, Vector2

from game.engine import events as e
from game.engine.queries import State
from game.rules.rolls import Rolled
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour

TUMBLE = 320  # milliseconds
_WIDTH, _ROW, _MOST, _MOST_DICE = 236, 40, 3, 3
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
        unit = state.piece(key)
        bonus = f"{rolled.total - rolled.roll:+d} = {rolled.total}" if rolled.modifiers else str(rolled.total)
        colour = theme.GOOD if good else theme.BAD
        return Throw(
            unit.side, rolled.die, (rolled.roll,), f"{unit.name}: {what}", f"{bonus}{result}", colour
        )

    match event:
        case e.Shot():
            rolled, result = Rolled(event.die, event.roll, event.modifiers), "hit" if event.hit else "miss"
            yield throw(event.unit, rolled, "to hit", f", needs {event.needed}: {result}", event.hit)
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


def draw_throws(canvas: Canvas, corner: tuple[int, int], throws: Sequence[Throw], age: float) -> None:
    """Draws the tray of dice, with its top right at `corner`."""
    shown = throws[:_MOST]
    if not shown:
        return
    footer = 14 if len(throws) > _MOST else 0
    tray = Rect(0, 0, _WIDTH, len(shown) * _ROW + 8 + footer).move_to(topright=corner)
    canvas.box(tray, theme.VOID, theme.RULE)
    canvas.taken.append(tray)
    canvas.floating.append(tray)
    unrest = max(0, 1 - age / TUMBLE)
    for row, throw in enumerate(shown):
        y, faces = tray.y + 4 + row * _ROW, throw.faces[:_MOST_DICE]
        for number, face in enumerate(faces):
            centre = Vector2(tray.x + 24 + 28 * number, y + _ROW / 2)
            colour = canvas.styles.colour(throw.side) if throw.side else theme.TEXT
            turned = [
                centre + Vector2(each).rotate(200 * unrest**2) for each in _OUTLINES.get(throw.die, _ANY_DIE)
            ]
            canvas.polygon(turned, colour)
            # The face is the true one from the first; only the die turns.
            canvas.text(str(face), centre, 18, theme.VOID, bold=True, anchor="center")
        x = tray.x + 18 + 28 * len(faces)
        if more := len(throw.faces) - len(faces):
            x = canvas.text(f"+{more}", (x - 3, y + 11), 13, theme.QUIET).right + 5
        canvas.text(throw.what, (x, y), 13, theme.QUIET, width=tray.right - x - 6)
        canvas.text(throw.result, (x, y + 16), 15, throw.colour, bold=True, width=tray.right - x - 6)
    if throws[_MOST:]:
        canvas.text(
            f"and {len(throws) - _MOST} more, in the log", (tray.x + 10, tray.bottom - 19), 12, theme.QUIET
        )
