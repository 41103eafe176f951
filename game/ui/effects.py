"""Glides, tracers and floating words. They only decorate: the game is never kept waiting for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import pygame
from pygame import Vector2

from game.board.geometry import HEADINGS, Point
from game.engine import events as e
from game.engine.facts import apply
from game.engine.state import State
from game.rules.pieces import Unit
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.figures import Colour

_GLIDE, _TRACER, _FLOAT, _FLOAT_GAP = 240, 420, 1300, 260  # milliseconds
_LONGEST_GLIDE = 4 * _GLIDE


@dataclass
class _Glide:
    path: list[Point]
    heading: int
    lasts: int = 0
    age: int = 0


@dataclass
class _Flash:
    """A tracer if it has somewhere to come from, otherwise a word."""

    at: Point
    colour: Colour
    age: int = 0
    text: str = ""
    source: Point | None = None


class Effects:
    def __init__(self) -> None:
        self._glides: dict[str, _Glide] = {}
        self._flashes: list[_Flash] = []

    @property
    def busy(self) -> bool:
        return bool(self._glides or self._flashes)

    @property
    def wants_watching(self) -> bool:
        """Something has only just been hit or missed, so the camera should linger."""
        return any(flash.age < _TRACER + _FLOAT_GAP for flash in self._flashes)

    def show(self, state: State, events: Iterable[e.Event]) -> None:
        """Begin the effects of events that follow on from `state`."""
        self._glides = {}
        for event in events:
            match event:
                case e.Moved():
                    self._glide(state.piece(event.unit), event.path[1:])
                case e.Dived():
                    self._glide(state.piece(event.unit), [event.to])
                case e.Shot():
                    target = _where(state, event.target)
                    self._flashes.append(_Flash(target, theme.GOLD, source=_where(state, event.unit)))
                    if not event.hit:
                        self._say(target, "miss", theme.TEXT)
                case _:
                    if word := _word_for(event):
                        self._say(_where(state, word[0]), *word[1:])
            state = apply(state, event)

    def tick(self, milliseconds: int) -> None:
        for glide in self._glides.values():
            glide.age += milliseconds
        for flash in self._flashes:
            flash.age += milliseconds
        self._glides = {unit: glide for unit, glide in self._glides.items() if glide.age < glide.lasts}
        self._flashes = [each for each in self._flashes if each.age < (_TRACER if each.source else _FLOAT)]

    def pose(self, unit: Unit) -> tuple[Vector2, int]:
        glide = self._glides.get(unit.id)
        if glide is None:
            return Vector2(unit.position), unit.heading
        part = glide.age / glide.lasts
        turn = (unit.heading - glide.heading + HEADINGS // 2) % HEADINGS - HEADINGS // 2
        heading = (glide.heading + round(turn * min(1, 3 * part))) % HEADINGS
        legs = [(Vector2(a), Vector2(b)) for a, b in pairwise(glide.path)]
        to_go = part * sum(a.distance_to(b) for a, b in legs)
        for a, b in legs:
            if to_go < a.distance_to(b):
                return a.move_towards(b, to_go), heading
            to_go -= a.distance_to(b)
        return Vector2(unit.position), heading

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        for flash in self._flashes:
            at = camera.pixel(flash.at)
            if flash.source:
                source, part = camera.pixel(flash.source), flash.age / _TRACER
                tail, head = (source.lerp(at, min(1, max(0, each))) for each in (2 * part - 1, 3 * part))
                pygame.draw.line(canvas.surface, flash.colour, tail, head, 3)
                pygame.draw.aacircle(canvas.surface, theme.TEXT, head, 4)
            elif flash.age >= 0:
                canvas.badge(flash.text, (at.x, at.y - 20 - flash.age * 0.075), flash.colour, 16)

    def _glide(self, unit: Unit, path: Iterable[Point]) -> None:
        glide = self._glides.setdefault(unit.id, _Glide([unit.position], unit.heading))
        glide.path += path
        glide.lasts = min(_LONGEST_GLIDE, glide.lasts + _GLIDE)

    def _say(self, at: Point, text: str, colour: Colour) -> None:
        """Words at one spot rise one after another."""
        ages = [flash.age for flash in self._flashes if flash.text and flash.at == at]
        self._flashes.append(_Flash(at, colour, min([0, *(age - _FLOAT_GAP for age in ages)]), text))


def _where(state: State, key: str) -> Point:
    return state.unit_of(state.piece(key)).position


def _word_for(event: e.Event) -> tuple[str, str, Colour] | None:
    match event:
        case e.Struck():
            return (
                (event.unit, f"-{event.damage}", theme.BAD)
                if event.damage
                else (event.unit, "no damage", theme.TEXT)
            )
        case e.Fumbled():
            return event.unit, "fumble", theme.GOLD
        case e.Contested() if event.rolled.total < event.against.total:
            return event.unit, "held" if event.purpose == "fire" else "parried", theme.TEXT
        case e.Fell():
            return event.unit, event.status, theme.BAD
        case e.Stunned() | e.Crashed() | e.Wrecked():
            return event.unit, type(event).__name__.lower(), theme.GOLD
    return None
