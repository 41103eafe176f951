"""The short-lived things that effects are made of. Places and sizes are the table's; times, milliseconds."""

import math
from dataclasses import dataclass, field
from functools import cache, lru_cache

import pygame
from pygame import Surface, Vector2

from game.board.geometry import CM
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera

WHITE_HOT: Colour = (255, 244, 200)
FIRE: Colour = (255, 190, 70)
FLAME: Colour = (240, 110, 30)
SOOT: Colour = (30, 28, 30)
STEAM: Colour = (205, 205, 210)
DUST: Colour = (214, 196, 160)
BLOOD: Colour = (190, 24, 32)
STEEL: Colour = (200, 208, 218)
_LARGEST_PUFF = 220  # pixels, in radius


def draw_puff(canvas: Canvas, centre: Vector2, radius: float, colour: Colour, alpha: float) -> None:
    """Draws a soft disc. Its size is rounded, so that a few pictures serve for all."""
    if radius >= 1 and alpha >= 4:
        picture = _puff(
            min(_LARGEST_PUFF, round(1.2 ** round(math.log(radius * canvas.zoom + 1, 1.2)))), colour
        )
        picture.set_alpha(min(254, round(alpha)))
        canvas.place(picture, centre, "center")


@lru_cache(maxsize=160)
def _puff(radius: int, colour: Colour) -> Surface:
    return pygame.transform.smoothscale(_soft_disc(colour), (2 * radius, 2 * radius))


@cache
def _soft_disc(colour: Colour) -> Surface:
    disc = Surface((64, 64), pygame.SRCALPHA)
    disc.fill((*colour, 0))
    for radius in range(31, 0, -1):
        pygame.draw.circle(disc, (*colour, round(255 * min(1, (32 - radius) / 17) ** 1.6)), (32, 32), radius)
    return disc


@dataclass
class Particle:
    at: Vector2
    by: Vector2  # how far it goes in its life
    colour: Colour
    lasts: float
    size: float = 0
    age: float = field(default=0, kw_only=True)  # below 0 it is still to come

    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        raise NotImplementedError

    def _slowing(self, camera: Camera, part: float) -> Vector2:
        return camera.pixel(self.at + self.by * (1 - (1 - part) ** 3))


class Puff(Particle):
    """Smoke, dust or flame, which swells as it fades."""

    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        radius = camera.pixels(self.size) * (1 - 0.6 * (1 - part) ** 3)
        draw_puff(canvas, self._slowing(camera, part), radius, self.colour, 250 * (1 - part**1.5))


class Spark(Particle):
    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        tail = self._slowing(camera, max(0, part - 0.16))
        canvas.line(tail, self._slowing(camera, part), self.colour, 2 if part < 0.5 else 1)


class Shard(Particle):
    """A piece of debris, tumbling."""

    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        centre, size = self._slowing(camera, part), max(2, camera.pixels(self.size)) * min(1, 4 - 4 * part)
        turned = self.by.x + 700 * part * (2 - part)
        canvas.polygon(
            [centre + Vector2(size, 0).rotate(turned + each) for each in (0, 110, 200)], self.colour
        )


class Tracer(Particle):
    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        """The round arrives half way through its life, and its trail then catches up."""
        start, end = camera.pixel(self.at), camera.pixel(self.at + self.by)
        head = start.lerp(end, min(1, 2 * part))
        tail = start.lerp(end, max(0, 2 * part - 1) ** 0.7)
        canvas.streak(head, tail, 3 + 2 * self.size, FLAME, 170)
        canvas.line(head.move_towards(tail, 46), head, self.colour, 2 + self.size)


class Line(Particle):
    """The whole line of a shot, at rest."""

    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        canvas.line(camera.pixel(self.at), camera.pixel(self.at + self.by), self.colour, 2)


class Lob(Particle):
    """A grenade in the air, over its shadow."""

    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        ground, height = camera.pixel(self.at + self.by * part), math.sin(math.pi * part)
        draw_puff(canvas, ground, 7, SOOT, 150)
        there = ground - (0, camera.pixels(4 * CM) * height)
        canvas.disc(there, 5 + 3 * height, theme.VOID)
        canvas.disc(there, 3.5 + 3 * height, self.colour)


class Ring(Particle):
    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        radius = camera.pixels(self.size) * (1 - (1 - part) ** 3)
        canvas.disc(camera.pixel(self.at), max(5, radius), self.colour, max(1, 4 * (1 - part)))


class Slash(Particle):
    """The sweep of a blade about `at`, across the way that `by` points."""

    def draw(self, canvas: Canvas, camera: Camera, part: float) -> None:
        centre, reach = camera.pixel(self.at), self.by * camera.scale / CM
        head, tail = min(1, 2.2 * part), max(0, 2 * part - 1)
        steps = [(-70 + 140 * (tail + (head - tail) * step / 8), step / 8) for step in range(9)]
        outer = [centre + reach.rotate(angle) for angle, _ in steps]
        inner = [centre + reach.rotate(angle) * (1 - 0.3 * along * (1 - tail)) for angle, along in steps]
        canvas.polygon([*outer, *reversed(inner)], self.colour)
