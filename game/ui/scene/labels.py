"""Each piece's name tag, and the marks of its condition."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import CM, MM, Point
from game.board.shapes import gap
from game.engine.queries import State
from game.rules.actions import is_broken
from game.rules.units import BYSTANDERS, Character, Unit, Vehicle
from game.rules.vehicles import why_not_work
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, health_colour
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.miniatures import figure_scale, people_of, stun_left
from game.ui.scene.motion import Motion
from game.ui.scene.sprites import figure

_LABELS_FROM = 7  # pixels a centimetre
_SIZE, _MARK, _WIDEST = 11, 15, 130
_NEAR, _FAR = 3, 20  # pixels from a piece to its tag; a far one is tied to it by a line
_OVERHANG = 1.2  # of a figure, past its base
_SEARCH = 0.06  # the effort of looking for a new place
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_SPOTS = [(way, reach) for reach in (_NEAR, _FAR) for way in _WAYS]


@dataclass(frozen=True)
class Tag:
    name: str
    paint: Colour
    remark: str = ""
    marks: tuple[str, ...] = ()  # sprites
    health: float = 1


class Labels:
    def __init__(self) -> None:
        self._state: State | None = None
        self._tags: dict[str, Tag] = {}
        self._fights: list[tuple[Character, Character]] = []
        self._spots: dict[str, int] = {}  # where each was last, so that it stays there if it can
        self._crowded_out: dict[str, object] = {}  # how things stood when there was no room for each

    def draw(
        self, canvas: Canvas, camera: Camera, state: State, motion: Motion, first: Unit | None = None
    ) -> None:
        """Draws tags where they hide nothing. In a crowd some are left out, but never that of `first`."""
        if state is not self._state:
            self._follow(state)
        seen, is_near = camera.seen(CM), camera.scale >= _LABELS_FROM
        units = [
            each
            for each in state.units
            if seen.collidepoint(each.position) and not (isinstance(each, Vehicle) and each.wrecked)
        ]
        units.sort(key=lambda each: not (first and each.id == first.id))
        bodies = [_body(camera, unit, motion.position(unit)) for unit in units]
        canvas.taken += bodies
        look = camera.scale, len(canvas.taken), motion.busy, tuple(camera.centre // CM)
        for unit, body in zip(units, bodies, strict=True):
            must, paint = first is not None and unit.id == first.id, canvas.styles.colour(unit.side)
            if not is_near and unit.kind != "car":  # too small to make out from this far
                canvas.emblem(canvas.styles.emblem(unit.side), body.center, 4, paint)
            is_wanted = is_near and self._crowded_out.get(unit.id) != look
            if (must or is_wanted) and (unit.side != BYSTANDERS or unit.kind == "car"):
                if unit.id not in self._tags:
                    self._tags[unit.id] = tag_of(state, unit, paint)
                self._place(canvas, _Room(camera.view, canvas.taken, bodies, body), unit.id, must, look)
        for one, other in self._fights if is_near else ():
            if not (motion.is_moving(one.id) or motion.is_moving(other.id)):
                between = camera.pixel(Vector2(one.position).lerp(other.position, 0.5))
                canvas.place(
                    mark_picture("mark_fight", canvas.pixels(min(_MARK, 0.75 * camera.scale))),
                    between,
                    "center",
                )

    def _follow(self, state: State) -> None:
        """Forgets the tags that a new state may have changed."""
        was, self._state, self._crowded_out = self._state, state, {}
        if was and was.clock == state.clock and was.items is state.items:
            pieces: tuple[Unit, ...] = (*state.vehicles.values(), *state.characters.values())
            for piece in pieces:
                if piece is not (was.vehicles.get(piece.id) or was.characters.get(piece.id)):
                    self._tags.pop(state.unit_of(piece).id, None)
        else:
            self._tags = {}
        self._fights = [*in_close_combat(state)]

    def _place(self, canvas: Canvas, room: "_Room", key: str, must: bool, look: object) -> None:
        tag = self._tags[key]
        picture = _tag_picture(tag, canvas.zoom)
        size = round(picture.width / canvas.zoom), round(picture.height / canvas.zoom)
        number = self._spots.get(key, 0)
        area = room.spot(size, number)
        if area is None and (must or canvas.affords(_SEARCH)):
            found = ((each, spot) for each in range(len(_SPOTS)) if (spot := room.spot(size, each)))
            number, area = next(found, (0, None))
            if area is None:
                self._crowded_out[key] = look
        if area is None and must:
            area = _beside(room.body, size, *_SPOTS[0]).clamp(room.view)
        if area:
            self._spots[key] = number
            end = Vector2(room.body.center).move_towards(area.center, min(room.body.size) / 2)
            canvas.line(area.center, end, tag.paint)
            canvas.taken.append(area.inflate(2, 2))
            canvas.place(picture, area.topleft)


@dataclass
class _Room:
    """What is around a piece that wants a tag."""

    view: Rect
    taken: list[Rect]
    bodies: list[Rect]
    body: Rect

    def spot(self, size: tuple[int, int], number: int) -> Rect | None:
        """One of the places for a tag, if it is free and could not be taken for a neighbour's."""
        way, reach = _SPOTS[number]
        area = _beside(self.body, size, way, reach)
        if area.collidelist(self.taken) >= 0 or not self.view.contains(area):
            return None
        around = area.inflate(4 * _NEAR + 2, 4 * _NEAR + 2)
        if reach == _FAR:  # nobody may stand on the line that ties it
            around.union_ip(Rect(self.body.center, (1, 1)))
        return area if all(self.bodies[n] is self.body for n in around.collidelistall(self.bodies)) else None


def tag_of(state: State, unit: Unit, paint: Colour) -> Tag:
    people, is_traffic = people_of(state, unit), isinstance(unit, Vehicle) and unit.lane is not None
    remarks = {
        "frozen": any(one.frozen for one in people),
        "on camera": any(one.on_camera for one in people),
        "dazzled": any(one.blinded_through >= max(1, state.clock) for one in people),
        "out of control": isinstance(unit, Vehicle) and unit.out_of_control,
        "traffic": is_traffic,
        "empty": not (state.in_action(unit) or is_traffic),
        "on roof": state.on_roof(unit),
    }
    words = [remark for remark, applies in remarks.items() if applies]
    words += [
        f"has {item.name}" for item in state.items.values() if item.holder in [one.id for one in people]
    ]
    guns = [*(unit.guns if isinstance(unit, Vehicle) else ()), *(one.gun for one in people if one.gun)]
    mounts = range(len(unit.guns)) if isinstance(unit, Vehicle) else ()
    marks = {
        "mark_stun": any(stun_left(state, one) for one in people),
        "mark_fire": any(one.burning for one in people),
        "mark_gun_lost": any(is_broken(gun, state.clock) for gun in guns)
        or (isinstance(unit, Vehicle) and any(why_not_work(unit, mount) for mount in mounts)),
        "mark_jammed": any(gun.jammed for gun in guns),
        "mark_aim": any(one.aim_target for one in people),
    }
    name = unit.name
    if isinstance(unit, Vehicle) and unit.mph:
        name += f" at {unit.mph}" if name[-1:].isdigit() else f" {unit.mph}"
    shown = tuple(mark for mark, applies in marks.items() if applies)
    return Tag(name, paint, ", ".join(words), shown, unit.hits / max(1, unit.hits + unit.damage))


def mark_picture(sprite: str, pixels: int) -> Surface:
    """A mark is drawn 20 mm across."""
    return figure((sprite,), theme.VOID, pixels / 2, 0)


@lru_cache(maxsize=512)
def _tag_picture(tag: Tag, zoom: float) -> Surface:
    size, edge, widest = round(_SIZE * zoom), round(3 * zoom), round(_WIDEST * zoom)
    name = theme.lettering(tag.name, size, theme.mix(tag.paint, theme.TEXT, 0.6), True, widest)
    marks = [mark_picture(mark, round(_MARK * zoom)) for mark in tag.marks]
    remark = theme.lettering(tag.remark, size, theme.GOLD, True, widest) if tag.remark else Surface((0, 0))
    top = max(each.height for each in (name, *marks))
    meter = edge if tag.health < 1 else 0
    width = max(name.width + sum(mark.width for mark in marks), remark.width) + 2 * edge
    picture = Surface((width, top + remark.height + meter), pygame.SRCALPHA)
    pygame.draw.rect(picture, (*theme.VOID, 215), picture.get_rect(), border_radius=edge)
    x = picture.blit(name, (edge, (top - name.height) // 2)).right + edge // 2
    for mark in marks:
        x = picture.blit(mark, (x, (top - mark.height) // 2)).right
    picture.blit(remark, (edge, top - 1))
    if meter:
        picture.fill(theme.RULE, (0, picture.height - meter, width, meter))
        picture.fill(health_colour(tag.health), (0, picture.height - meter, width * tag.health, meter))
    return picture


def _body(camera: Camera, unit: Unit, position: Point | Vector2) -> Rect:
    (left, top, right, bottom), (x, y) = unit.base.bounds, camera.pixel(position)
    scale = figure_scale(camera, unit) / CM * (_OVERHANG if isinstance(unit, Character) else 1)
    width, height = (right - left) * scale, (bottom - top) * scale
    return Rect(x - width / 2, y - height / 2, width, height)


def _beside(body: Rect, size: tuple[int, int], way: tuple[int, int], reach: int) -> Rect:
    (width, height), apart = size, reach if 0 in way else reach - 2
    x = body.centerx + way[0] * ((body.width + width) // 2 + apart)
    y = body.centery + way[1] * ((body.height + height) // 2 + apart)
    return Rect(x - width // 2, y - height // 2, width, height)


def in_close_combat(state: State) -> Iterator[tuple[Character, Character]]:
    """Each pair of enemies who are within reach of each other."""
    reach, people = state.figures.reach_mm * MM, state.pedestrians
    spans = [Rect(one.position, (0, 0)).inflate([2 * one.sheet.radius + reach + 4] * 2) for one in people]
    for number, one in enumerate(people):
        for other in (people[each] for each in spans[number].collidelistall(spans) if each > number):
            are_foes = state.is_foe(one, other) and state.is_foe(other, one)
            if are_foes and gap(one.base, other.base) <= reach and state.on_roof(one) == state.on_roof(other):
                yield one, other
