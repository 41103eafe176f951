"""Where each piece is seen to be while it drives, slides, rolls, lunges or is knocked back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from pygame import Vector2

from game.board.geometry import DEGREES_PER_HEADING, Point
from game.rules.units import Unit

SLOWING = 110  # milliseconds before a piece comes to rest; a move that is added sooner runs on
_SLOWEST = 0.3
_FLASH = 170  # milliseconds

Gait = Literal["drive", "walk", "slide", "roll", "thrown"]


class Pose(NamedTuple):
    position: Vector2
    degrees: float
    roll: float = 0  # degrees about its length
    height: float = 0  # from 0, on the ground, to 1
    flash: float = 0  # how white it is from a hit
    is_sliding: bool = False


@dataclass(frozen=True)
class Leg:
    gait: Gait
    path: Sequence[Point]
    degrees: float  # at the start
    turn: float
    lasts: float
    ends_hard: bool = False  # in a collision, so it does not slow down first

    def pose(self, part: float) -> Pose:
        start, end = Vector2(self.path[0]), Vector2(self.path[-1])
        if self.gait == "drive" and abs(self.turn) <= 90 and start != end:
            return self._on_a_curve(start, end, part)
        position = self._along(part)
        if self.gait == "slide":
            fishtail = 0 if self.turn else 24 * math.sin(math.tau * part) * (1 - part / 2)
            return Pose(position, self.degrees + self.turn * part * (2 - part) + fishtail, is_sliding=True)
        if self.gait == "roll":
            hop = abs(math.sin(math.tau * part)) * (1 - part / 2)
            return Pose(position, self.degrees + 20 * math.sin(math.pi * part), 720 * part, hop)
        if self.gait == "thrown":
            return Pose(position, self.degrees + self.turn * part, height=math.sin(math.pi * part))
        if self.gait == "walk":
            sway = 9 * math.sin(2 * math.tau * part)
            return Pose(position, self.degrees + self.turn * min(1, 3 * part) + sway)
        return Pose(position, self.degrees + self.turn * part)

    def _on_a_curve(self, start: Vector2, end: Vector2, part: float) -> Pose:
        """On the Bezier curve that leaves and arrives the way that the vehicle points."""
        leaving = Vector2(start.distance_to(end) / 3, 0).rotate(self.degrees)
        if leaving.rotate(self.turn / 2).dot(end - start) < 0:  # in reverse
            leaving = -leaving
        points = [start, start + leaving, end - leaving.rotate(self.turn), end]
        while len(points) > 2:
            points = [a.lerp(b, part) for a, b in pairwise(points)]
        veer = shortest_turn(leaving.angle_to(points[1] - points[0]))
        return Pose(points[0].lerp(points[1], part), self.degrees + veer)

    def _along(self, part: float) -> Vector2:
        stretches = [(Vector2(a), Vector2(b)) for a, b in pairwise(self.path)]
        to_go = part * sum(a.distance_to(b) for a, b in stretches)
        for a, b in stretches:
            if to_go < a.distance_to(b):
                return a.move_towards(b, to_go)
            to_go -= a.distance_to(b)
        return Vector2(self.path[-1])


@dataclass
class _Track:
    legs: list[Leg]
    age: float = 0  # of the first leg

    @property
    def left(self) -> float:
        return sum(leg.lasts for leg in self.legs) - self.age


@dataclass
class _Jolt:
    by: Vector2
    lasts: float
    flashes: bool
    age: float = 0


def shortest_turn(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


class Motion:
    def __init__(self) -> None:
        self._tracks: dict[str, _Track] = {}
        self._jolts: dict[str, _Jolt] = {}
        self._facing: dict[str, tuple[Point, float]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._tracks or self._jolts)

    @property
    def time_left(self) -> float:
        return max((track.left for track in self._tracks.values()), default=0)

    @property
    def destinations(self) -> list[Point]:
        """Of the pieces that are moving, the last to set off first."""
        return [track.legs[-1].path[-1] for track in reversed(self._tracks.values())]

    @property
    def astir(self) -> set[str]:
        """The pieces that are not at rest."""
        return {*self._tracks, *self._jolts}

    def is_moving(self, unit: str) -> bool:
        return unit in self._tracks

    def clear(self) -> None:
        self._tracks, self._jolts = {}, {}

    def add(self, unit: str, leg: Leg) -> float:
        """Adds to a piece's motion. Returns how long it will be until it arrives."""
        track = self._tracks.setdefault(unit, _Track([]))
        track.legs.append(leg)
        return track.left

    def jolt(self, unit: str, by: Vector2, lasts: float, flashes: bool = False) -> None:
        """Moves a piece out and back."""
        self._jolts[unit] = _Jolt(by, lasts, flashes)

    def face(self, unit: Unit, point: Point) -> None:
        """Turns a figure toward a point, until it next moves."""
        self._facing[unit.id] = unit.position, (Vector2(point) - unit.position).as_polar()[1]

    def tick(self, milliseconds: float) -> None:
        for track in self._tracks.values():
            slows = not track.legs[-1].ends_hard
            track.age += milliseconds * (max(_SLOWEST, min(1, track.left / SLOWING)) if slows else 1)
            while track.legs and track.age >= track.legs[0].lasts:
                track.age -= track.legs.pop(0).lasts
        for jolt in self._jolts.values():
            jolt.age += milliseconds
        self._tracks = {unit: track for unit, track in self._tracks.items() if track.legs}
        self._jolts = {unit: jolt for unit, jolt in self._jolts.items() if jolt.age < jolt.lasts}

    def position(self, unit: Unit) -> Point | Vector2:
        return self.pose(unit).position if unit.id in self._tracks else unit.position

    def pose(self, unit: Unit) -> Pose:
        if track := self._tracks.get(unit.id):
            return track.legs[0].pose(track.age / track.legs[0].lasts)
        faced = self._facing.get(unit.id)
        degrees = faced[1] if faced and faced[0] == unit.position else unit.heading * DEGREES_PER_HEADING
        if jolt := self._jolts.get(unit.id):
            out = jolt.by * math.sin(math.pi * jolt.age / jolt.lasts)
            flash = max(0, 1 - jolt.age / _FLASH) if jolt.flashes else 0
            return Pose(unit.position + out, degrees, flash=flash)
        return Pose(Vector2(unit.position), degrees)
