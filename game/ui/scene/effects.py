"""Glides, tracers and floating words. They only decorate: the game is never kept waiting for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from pygame import Vector2

from game.board.geometry import CM, DEGREES_PER_HEADING, HEADINGS, Point
from game.engine import events as e
from game.engine.queries import State, apply
from game.rules.units import Unit
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera

_GLIDE, _TRACER, _FLOAT, _FLOAT_GAP = 240, 420, 1300, 260  # milliseconds
_LONGEST_GLIDE = 4 * _GLIDE
_ROUND_GAP, _MOST_TRACERS = 70, 6
_MOST_FLASHES = 60
_FIREBALL: Colour = (255, 214, 130)
_FLAME: Colour = (240, 110, 30)


@dataclass
class _Glide:
    path: list[Point]
    heading: int
    spin: int = 0  # headings, when it does not turn the short way
    lasts: int = 0
    age: float = 0


@dataclass
class _Flash:
    """A tracer if it has somewhere to come from, a blast if it has a radius, otherwise a word."""

    at: Point
    colour: Colour
    age: float = 0
    text: str = ""
    source: Point | None = None
    radius: int = 0
    row: int = 0


class Effects:
    def __init__(self) -> None:
        self._glides: dict[str, _Glide] = {}
        self._flashes: list[_Flash] = []
        self.is_still = False  # reduced motion: figures are set down at once, and words do not drift

    def skip(self) -> None:
        self._glides, self._flashes = {}, []

    @property
    def busy(self) -> bool:
        return bool(self._glides or self._flashes)

    @property
    def wants_watching(self) -> bool:
        """Whether a shot or a blow is so recent that the camera and the bots should wait."""
        return any(flash.age < _TRACER + _FLOAT_GAP for flash in self._flashes)

    def show(self, state: State, events: Iterable[e.Event]) -> None:
        """Begin the effects of events that follow on from `state`."""
        self._glides = {}
        for event in events:
            match event:
                case e.Moved() | e.Scattered():
                    self._glide(state.piece(event.unit), event.path[1:])
                case e.Dived() | e.Skidded() | e.Shoved():
                    self._glide(state.piece(event.unit), [event.to])
                case e.Spun():
                    spinning = state.piece(event.unit)
                    self._glide(spinning, [spinning.position])
                    self._glides[event.unit].spin = event.degrees // DEGREES_PER_HEADING
                case e.Shot():
                    target = _where(state, event.target)
                    self._trace(_where(state, event.unit), [target] * min(_MOST_TRACERS, event.rounds))
                    if not event.hit:
                        self._say(target, "miss", theme.TEXT)
                case e.Suppressed():
                    self._trace(_where(state, event.unit), [*event.zone.points, event.zone.centre])
                case e.DoorShot():
                    self._trace(_where(state, event.unit), [state.doors[event.door].shape.centre])
                    self._say(state.doors[event.door].shape.centre, f"-{event.damage}", theme.GOLD)
                case e.Thrown():
                    self._flashes.append(_Flash(event.at, theme.TEXT, source=_where(state, event.unit)))
                case e.Crashed() | e.Wrecked():
                    radius = (5 if isinstance(event, e.Wrecked) else 2) * CM
                    self._flashes.append(_Flash(_where(state, event.unit), _FIREBALL, -_GLIDE, radius=radius))
                    self._say(_where(state, event.unit), type(event).__name__.lower(), theme.GOLD)
                case e.Exploded():
                    self._flashes.append(_Flash(event.at, _FIREBALL, -_TRACER // 3, radius=event.radius))
                case _:
                    if word := _word_for(event):
                        self._say(_where(state, word[0]), *word[1:])
            state = apply(state, event)
        self._flashes = [
            each for each in self._flashes[-_MOST_FLASHES:] if not (self.is_still and each.radius)
        ]
        self._glides = {} if self.is_still else self._glides

    def tick(self, milliseconds: float) -> None:
        for glide in self._glides.values():
            glide.age += milliseconds
        for flash in self._flashes:
            flash.age += milliseconds
        self._glides = {unit: glide for unit, glide in self._glides.items() if glide.age < glide.lasts}
        self._flashes = [each for each in self._flashes if each.age < (_FLOAT if each.text else _TRACER)]

    def pose(self, unit: Unit) -> tuple[Vector2, int]:
        glide = self._glides.get(unit.id)
        if glide is None:
            return Vector2(unit.position), unit.heading
        part = glide.age / glide.lasts
        part *= 2 - part  # it eases to a stop
        turn = (unit.heading - glide.heading + HEADINGS // 2) % HEADINGS - HEADINGS // 2
        heading = (
            glide.heading + round(glide.spin * part if glide.spin else turn * min(1, 3 * part))
        ) % HEADINGS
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
            if flash.age < 0:
                continue
            part = flash.age / _TRACER
            if flash.radius:
                radius = camera.pixels(flash.radius) * min(1, 3 * part)
                canvas.wash([at], radius, _FLAME, round(170 * (1 - part)))
                canvas.wash([at], radius * 0.6, flash.colour, round(240 * (1 - part)))
                for spark in range(14):
                    way = Vector2(radius * (1 + spark % 3 * 0.2), 0).rotate(spark * 137)
                    canvas.line(at + way * (0.4 + part), at + way * (0.6 + 0.8 * part), flash.colour, 2)
            elif flash.source:
                source, ends = (
                    camera.pixel(flash.source),
                    (0, 1) if self.is_still else (2 * part - 1, 3 * part),
                )
                tail, head = (source.lerp(at, min(1, max(0, each))) for each in ends)
                canvas.line(tail, head, _FLAME, 4)
                canvas.line(tail, head, flash.colour, 2)
                canvas.disc(head, 3, theme.TEXT)
                if part < 0.3 and flash.colour == theme.GOLD and not self.is_still:
                    muzzle = source.move_towards(at, camera.pixels(1.3 * CM))
                    canvas.wash([muzzle], camera.pixels(1.4 * CM), _FIREBALL, 90)
                    canvas.emblem("star", muzzle, 6, theme.GOLD)
            else:
                risen = flash.row * 22 if self.is_still else flash.age * 0.075
                canvas.badge(flash.text, (at.x, at.y - 26 - risen), flash.colour, 17)

    def _glide(self, unit: Unit, path: Iterable[Point]) -> None:
        glide = self._glides.setdefault(unit.id, _Glide([unit.position], unit.heading))
        glide.path += path
        glide.lasts = min(_LONGEST_GLIDE, glide.lasts + _GLIDE)

    def _trace(self, source: Point, ends: list[Point]) -> None:
        for number, end in enumerate(ends):
            self._flashes.append(_Flash(end, theme.GOLD, -number * _ROUND_GAP, source=source))

    def _say(self, at: Point, text: str, colour: Colour) -> None:
        """Adds a floating word. Words at one spot rise one after another."""
        ages = [flash.age for flash in self._flashes if flash.text and flash.at == at]
        self._flashes.append(
            _Flash(at, colour, min([0, *(age - _FLOAT_GAP for age in ages)]), text, row=len(ages))
        )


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
        case e.OrderEnded() if event.reason not in ("it is done", "it is cancelled"):
            return event.unit, "breaks off", theme.GOLD
        case e.Scored(unit=str(unit)):
            return unit, f"+{event.points} pts" if event.points else "objective", theme.GOOD
        case e.Escaped():
            return event.unit, "escapes", theme.GOOD
        case e.Fumbled():
            return event.unit, "fumble", theme.GOLD
        case e.Contested() if event.purpose != "sideswipe" and event.rolled.total < event.against.total:
            return event.unit, {"fire": "held", "fight": "parried"}.get(event.purpose, "fails"), theme.TEXT
        case e.Tested(purpose="edge" | "force" | "ability"):
            return (event.unit, "succeeds", theme.GOOD) if event.passed else (event.unit, "fails", theme.TEXT)
        case e.ControlLost():
            return event.unit, "out of control", theme.BAD
        case e.HazardRolled(outcome="panic"):
            return event.unit, "panic brake", theme.GOLD
        case e.CriticalHit():
            return event.unit, f"critical: {event.part}", theme.BAD
        case e.RolledOver():
            return event.unit, "rolled", theme.BAD
        case e.Revealed():
            return event.unit, "revealed" if event.character else "decoy", theme.GOLD
        case e.Treated():
            return event.unit, f"+{event.healed}", theme.GOOD
        case e.Fell():
            return event.unit, event.status, theme.BAD
        case e.Stunned() | e.Frozen() | e.Filmed() | e.Blinded():
            return event.unit, type(event).__name__.lower(), theme.GOLD
    return None
