"""All that is passing on the table: motion, particles, floating words and the shake of an impact."""

import math
from dataclasses import dataclass
from random import Random

from pygame import Rect, Surface, Vector2

from game.board.geometry import CM, Point
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.motion import Motion
from game.ui.scene.particles import Line, Particle

_WORD, _RISE, _FADE, _SHAKE = 1250, 140, 200, 280  # milliseconds
_HEADROOM = 100  # pixels
_MOST_PARTICLES, _MOST_WORDS = 220, 24


@dataclass
class _Word:
    at: Point
    text: str
    colour: Colour
    size: int
    age: float
    is_below: bool  # its piece
    row: int | None = None  # it is kept once found, so that words do not hop


class Effects:
    def __init__(self) -> None:
        self.motion = Motion()
        self.chance = Random(0)  # only for looks, and seeded so that a film comes out the same each time
        self.is_still = False  # reduced motion: pieces are set down at once, and nothing flies or shakes
        self.now = 0.0
        self._particles: list[Particle] = []
        self._words: list[_Word] = []
        self._shake = self._shake_left = 0.0

    @property
    def busy(self) -> bool:
        return bool(self.motion.busy or self._particles or self._words or self._shake_left)

    @property
    def shaking(self) -> Vector2:
        """How far the table is thrown, in pixels."""
        reach = self._shake * self._shake_left / _SHAKE
        return Vector2(reach * math.sin(self.now / 11), reach * math.cos(self.now / 15))

    def skip(self) -> None:
        self.motion.clear()
        self._particles, self._words, self._shake_left = [], [], 0

    def add(self, particle: Particle) -> None:
        if isinstance(particle, Line) or not self.is_still:
            self._particles.append(particle)
            del self._particles[:-_MOST_PARTICLES]

    def spray(
        self,
        kind: type[Particle],
        count: int,
        at: Point | Vector2,
        by: Vector2,
        colour: Colour,
        *,
        spread: float = 180,
        lasts: float = 380,
        size: float = 0,
        after: float = 0,
    ) -> None:
        """Throws particles from a point, up to `spread` degrees to each side of `by`."""
        uniform = self.chance.uniform
        for _ in range(count):
            way = by.rotate(uniform(-spread, spread)) * uniform(0.35, 1)
            self.add(
                kind(Vector2(at), way, colour, lasts * uniform(0.65, 1), size * uniform(0.6, 1), age=-after)
            )

    def say(self, at: Point, text: str, colour: Colour, size: int, after: float, is_below: bool) -> None:
        self._words.append(_Word(at, text, colour, size, -after, is_below))
        del self._words[:-_MOST_WORDS]

    def hush(self) -> None:
        """Fades the words that are up, so that they are not taken for what comes next."""
        for word in self._words:
            word.age = max(word.age, _WORD - _FADE)

    def shake(self, pixels: float) -> None:
        if not self.is_still:
            self._shake, self._shake_left = max(pixels, self.shaking.length()), _SHAKE

    def tick(self, milliseconds: float) -> None:
        self.now += milliseconds
        self._shake_left = max(0, self._shake_left - milliseconds)
        self.motion.tick(milliseconds)
        for particle in self._particles:
            particle.age += milliseconds
        for word in self._words:
            word.age += milliseconds
        self._particles = [each for each in self._particles if each.age < each.lasts]
        self._words = [each for each in self._words if each.age < _WORD]

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        for particle in self._particles:
            if particle.age >= 0:
                particle.draw(canvas, camera, particle.age / particle.lasts)

    def lay_out_words(self, canvas: Canvas, camera: Camera) -> list[tuple[Surface, Rect]]:
        """The words, stacked clear of each other beside their pieces."""
        laid: list[tuple[Surface, Rect]] = []
        for word in self._words:
            at = camera.pixel(word.at)
            if word.age < 0 or not camera.view.collidepoint(at):
                continue
            picture = canvas.outlined(word.text, word.size, word.colour)
            if word.age > _WORD - _FADE:
                picture = picture.copy()
                picture.set_alpha(round(255 * (_WORD - word.age) / _FADE))
            if word.row is None and min(at.y - camera.view.top, camera.view.bottom - at.y) < _HEADROOM:
                word.is_below = at.y < camera.view.centery
            way = 1 if word.is_below else -1
            first = Rect((0, 0), Vector2(picture.size) / canvas.zoom).move_to(center=at)
            first.y += way * round(14 + max(14, camera.pixels(1.7 * CM)))
            first.clamp_ip(camera.view)
            if word.row is None:
                others = [area.inflate(0, -8) for _, area in laid]
                free = (row for row in range(40) if first.move(0, 4 * way * row).collidelist(others) < 0)
                word.row = next(free, 0)
            rise = 0 if self.is_still else 12 * max(0, 1 - word.age / _RISE) ** 2
            laid.append((picture, first.move(0, way * (4 * word.row - rise))))
        return laid
