"""Hand guns as the builder lists them: by kind, with the kind's picture and the specialism that it takes."""

from functools import partial

from pygame import Rect

from game.rules.catalogue import GunKind
from game.rules.crews import Member
from game.rules.shop import Shop
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.choice_dialog import Group, Picture

_TITLES: dict[GunKind, str] = {
    "handgun": "Handguns",
    "smg": "SMGs",
    "rifle": "Rifles",
    "shotgun": "Shotguns",
    "heavy": "Heavy",
}
# Side views, 60 by 24, as the x and y of each corner.
_OUTLINES: dict[GunKind, str] = {
    "handgun": "17,4 44,4 44,10 31,10 30,14 25,14 23,22 16,22 19,10 17,9",
    "smg": "8,6 15,6 15,4 44,4 44,6 52,6 52,9 44,9 44,11 37,11 37,23 33,23 33,12 26,12 24,19 19,19 20,11 "
    "11,9 11,14 8,14",
    "rifle": "0,7 14,7 16,6 19,6 19,3 31,3 31,6 46,6 46,7 60,7 60,9 46,9 46,11 34,11 37,20 32,21 29,12 23,12 "
    "21,18 17,18 18,11 13,11 0,15",
    "shotgun": "1,10 15,8 19,6 58,6 58,9 50,9 50,13 35,13 35,11 26,11 24,14 20,14 19,12 14,12 2,18",
    "heavy": "1,3 6,5 46,5 46,2 54,2 60,8 54,14 46,14 46,12 39,12 39,19 35,19 35,12 27,12 25,22 20,22 21,12 "
    "6,12 1,14",
}


def group_of(key: str, member: Member, shop: Shop) -> Group:
    kind = shop.firearms[key].kind
    skills = {name: each.name for name, each in shop.specialisms.items() if each.helps == kind}
    bonuses = dict.fromkeys(member.learned, 2) | member.specialisms
    title = _TITLES.get(kind, kind.capitalize())
    if has := next((name for name in skills if name in bonuses), None):
        return Group(
            f"{title} +{bonuses[has]}", f"{member.name} has {skills[has]}: +{bonuses[has]} to hit.", True
        )
    if skills:
        return Group(
            title, f"These take the specialism {' or '.join(skills.values())}, which {member.name} lacks."
        )
    return Group(title, "No specialism helps with these.")


def picture_of(key: str, shop: Shop) -> Picture:
    return partial(_draw, _OUTLINES.get(shop.firearms[key].kind, _OUTLINES["heavy"]))


def _draw(outline: str, canvas: Canvas, area: Rect) -> None:
    corners = (map(int, corner.split(",")) for corner in outline.split())
    canvas.polygon([(area.centerx - 30 + x, area.centery - 12 + y) for x, y in corners], theme.QUIET)
