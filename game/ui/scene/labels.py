"""Each piece's name tag, and the marks of its condition."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.board.geometry import CM, MM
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

    def draw(
        self, canvas: Canvas, camera: Camera, state: State, motion: Motion, first: Unit | None = None
    ) -> None:
        """Draws tags where they hide nothing. In a crowd some are left out, but never that of `first`."""
        if state is not self._state:
            self._state, self._tags, self._fights = state, {}, [*_in_close_combat(state)]
        seen = camera.seen(CM)
        units = [each for each in state.units if not (isinstance(each, Vehicle) and each.wrecked)]
        places = ((unit, motion.pose(unit).position) for unit in units)
        bodies = [(unit, _body(camera, unit, at)) for unit, at in places if seen.collidepoint(at)]
        areas = [body for _, body in bodies]
        canvas.taken += areas
        for unit, body in sorted(bodies, key=lambda each: not (first and each[0].id == first.id)):
            must = first is not None and unit.id == first.id
            if camera.scale < _LABELS_FROM and unit.kind != "car":  # too small to make out from this far
                colour = canvas.styles.colour(unit.side)
                canvas.emblem(canvas.styles.emblem(unit.side), body.center, 4, colour)
            if (must or camera.scale >= _LABELS_FROM) and (unit.side != BYSTANDERS or unit.kind == "car"):
                self._place(canvas, camera.view, unit, body, areas, must)
        for one, other in self._fights if camera.scale >= _LABELS_FROM else ():
            if not (motion.is_moving(one.id) or motion.is_moving(other.id)):
                between = camera.pixel(Vector2(one.position).lerp(other.position, 0.5))
                canvas.place(mark_picture("mark_fight", canvas.pixels(_MARK + 3)), between, "center")

    def _place(
        self, canvas: Canvas, view: Rect, unit: Unit, body: Rect, bodies: list[Rect], must: bool
    ) -> None:
        assert self._state
        if unit.id not in self._tags:
            self._tags[unit.id] = tag_of(self._state, unit, canvas.styles.colour(unit.side))
        tag = self._tags[unit.id]
        picture = _tag_picture(tag, canvas.zoom)
        size, last = Vector2(picture.size) / canvas.zoom, self._spots.get(unit.id, 0)
        near = body.inflate(2 * (size + Vector2(2 * _FAR)))
        others = [bodies[number] for number in near.collidelistall(bodies) if bodies[number] is not body]
        tried = (last if last < len(_WAYS) else 0, *range(len(_SPOTS)))
        for number in tried:
            area = _beside(body, size, *_SPOTS[number])
            is_clear = area.collidelist(canvas.taken) < 0 and view.contains(area)
            # It must be plainly nearer to its own piece than to any other, or be tied to its own.
            if is_clear and area.inflate(4 * _NEAR + 2, 4 * _NEAR + 2).collidelist(others) < 0:
                tie = area.center, body.center
                if _SPOTS[number][1] == _NEAR or not any(each.clipline(tie) for each in others):
                    break
        else:
            if not must:
                return
            number, area = 0, _beside(body, size, *_SPOTS[0]).clamp(view)
        self._spots[unit.id] = number
        start = Vector2(area.center)
        end = Vector2(body.center).move_towards(start, min(body.size) / 2)
        canvas.line(start, end, tag.paint, 2 if _SPOTS[number][1] == _NEAR else 1)
        canvas.taken.append(area.inflate(2, 2))
        canvas.place(picture, area.topleft)


def tag_of(state: State, unit: Unit, paint: Colour) -> Tag:
    people = people_of(state, unit)
    remarks = {
        "frozen": any(one.frozen for one in people),
        "on camera": any(one.on_camera for one in people),
        "dazzled": any(one.blinded_through >= max(1, state.clock) for one in people),
        "out of control": isinstance(unit, Vehicle) and unit.out_of_control,
        "empty": not state.in_action(unit),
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
    name = f"{unit.name} {unit.mph}" if isinstance(unit, Vehicle) and unit.mph else unit.name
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


def _body(camera: Camera, unit: Unit, position: Vector2) -> Rect:
    left, top, right, bottom = unit.base.bounds
    size = Vector2(right - left, bottom - top) * figure_scale(camera, unit) / CM
    return Rect((0, 0), size * (1.15 if unit.kind == "pedestrian" else 1)).move_to(
        center=camera.pixel(position)
    )


def _beside(body: Rect, size: Vector2, way: tuple[int, int], reach: int) -> Rect:
    apart = (Vector2(body.size) + size) / 2 + Vector2(reach if 0 in way else reach - 2)
    return Rect((0, 0), size).move_to(center=body.center + apart.elementwise() * Vector2(way))


def _in_close_combat(state: State) -> Iterator[tuple[Character, Character]]:
    reach = state.figures.reach_mm * MM
    for one in state.pedestrians:
        for other in state.units_near(one, reach):
            is_pair = (
                isinstance(other, Character)
                and one.id < other.id
                and state.on_roof(one) == state.on_roof(other)
            )
            if (
                is_pair
                and state.is_foe(one, other)
                and state.is_foe(other, one)
                and gap(one.base, other.base) <= reach
            ):
                assert isinstance(other, Character)
                yield one, other
