"""The small pictures on the buttons under the table, and the groups that the buttons come in."""

from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Surface

from game.engine import commands as c
from game.ui.kit.theme import Colour

SIZE = 16

# Strokes on a square of 16. One that is mirrored for the left is drawn for the right.
_STROKES = {
    "route": "M3 14 C3 7 12 10 12 3 M9 5 L12 2 L15 5",
    "straight": "M8 14 V2 M4 6 L8 2 L12 6",
    "reverse": "M8 2 V14 M4 10 L8 14 L12 10",
    "drift": "M5 14 V9 L11 6 V2 M8.5 4 L11 1.5 L13.5 4",
    "swerve": "M3 14 L8 11 V7 L13 3 M9 2.5 H13.5 V7",
    "u_turn": "M3 14 V6 C3 1 11 1 11 6 V13 M8 10.5 L11 13.5 L14 10.5",
    "spin": "M13 8 C13 15 3 15 3 8 C3 3 8 2 11 4 M11.5 1 V4.5 H8",
    "ram": "M1 8 H9 M6 5 L9 8 L6 11 M12 3 V13 M12 5 L15 3 M12 11 L15 13",
    "hold": "M8 2 L13 4 V8 C13 11 10 13 8 14 C6 13 3 11 3 8 V4 Z",
    "on": "M3 3 L8 8 L3 13 M8 3 L13 8 L8 13",
    "sights": "M8 3.5 C14 3.5 14 12.5 8 12.5 C2 12.5 2 3.5 8 3.5 M8 1 V6 M8 10 V15 M1 8 H6 M10 8 H15",
    "blade": "M14 2 L5 11 M3 8 L8 13 M5 11 L2 14 M14 2 H11 M14 2 V5",
    "rounds": "M3 14 V6 L4.5 2 L6 6 V14 Z M10 14 V6 L11.5 2 L13 6 V14 Z",
    "spanner": "M2 14 L9 7 M11 2 C6 3 8 10 14 6 M11 2 V5 L14 6",
    "swap": "M2 5 H13 M10 2 L13 5 L10 8 M14 11 H3 M6 8 L3 11 L6 14",
    "door": "M4 14 V2 H12 V14 M2 14 H14 M9.5 8 V9",
    "ladder": "M5 1 V15 M11 1 V15 M5 4 H11 M5 8 H11 M5 12 H11",
    "stance": "M8 2 V10 M5 7 L8 10 L11 7 M2 14 H14",
    "eye": "M1 8 C5 2 11 2 15 8 C11 14 5 14 1 8 M8 7 V9",
    "star": "M8 1.5 L10 6 L14.5 8 L10 10 L8 14.5 L6 10 L1.5 8 L6 6 Z",
    "cross": "M3 3 L13 13 M13 3 L3 13",
}
# Each kind's group, and its picture.
_KINDS: dict[type[c.Command], tuple[str, str]] = {
    c.Wait: ("stay", "hold"),
    c.Defend: ("fight", "hold"),
    c.AlwaysStrikeBack: ("standing", "blade"),
    c.Fight: ("fight", "blade"),
    c.Charge: ("fight", "blade"),
    c.Reveal: ("look", "eye"),
    c.Spot: ("look", "eye"),
    c.SeekEdge: ("body", "eye"),
    c.ChangeStance: ("body", "stance"),
    c.UseAbility: ("ability", "star"),
    c.Lay: ("ability", "stance"),
    c.Climb: ("way", "ladder"),
    c.UseDoor: ("way", "door"),
    c.ShootDoor: ("way", "sights"),
    c.GetIn: ("way", "door"),
    c.GetOut: ("way", "door"),
    c.TakeWheel: ("way", "route"),
    c.Unjam: ("gun", "spanner"),
    c.Reload: ("gun", "rounds"),
    c.ChangeGun: ("gun", "swap"),
    c.PickUp: ("gun", "swap"),
    c.Drop: ("gun", "stance"),
    c.CancelOrder: ("standing", "cross"),
}
_ORDERS = {
    "route": ("route", "route"),
    "cruise": ("drive", "route"),
    "reload": ("gun", "rounds"),
    "hold": ("stay", "hold"),
    "go": ("way", "on"),
    "run": ("way", "on"),
    "watch": ("stay", "eye"),
    "charge": ("fight", "blade"),
}
_STUNTS = {"bootlegger": "spin", "sideswipe": "ram", "strike": "blade", "dodge": "swerve"}


def look_of(command: c.Command) -> tuple[str, str]:
    """A command's group and the name of its picture, which is empty if it has none."""
    match command:
        case c.GiveOrder() | c.OrderGroup():
            return _ORDERS.get(command.order, ("fight", "sights"))
        case c.Drive(manoeuvre=str(stunt)):
            return "fight" if command.target else "stunt", _STUNTS.get(stunt, stunt.removesuffix("_right"))
        case c.Drive():
            return "drive", "straight"
        case c.MoveOff():
            return "drive", "reverse" if command.reverse else "straight"
        case c.Defend(strike_back=True):
            return "fight", "blade"
    return _KINDS.get(type(command), ("", ""))


@lru_cache(maxsize=256)
def icon_picture(name: str, pixels: int, colour: Colour) -> Surface:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIZE}" height="{SIZE}">'
        f'<path d="{_STROKES[name.removesuffix("_left")]}" fill="none" stroke="#{bytes(colour).hex()}" '
        'stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    picture = pygame.image.load_sized_svg(BytesIO(drawing.encode()), (pixels, pixels))
    return pygame.transform.flip(picture, name.endswith("_left"), False)
