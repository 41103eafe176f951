"""Telling a slip from a choice, so that one gesture never answers two questions.

A question is whatever the window is asking: a screen, and on the table the pending decision.
"""

from dataclasses import dataclass

from pygame import Vector2

from game.ui.kit.brush import Pixel

_DOUBLE_CLICK, _DOUBLE_TAP = 400, 250  # milliseconds
_SAME_PLACE = 8  # how far a hand strays in a double click


@dataclass
class _Click:
    at: Vector2
    question: object
    age: int = 0


@dataclass
class _Tap:
    key: int
    asker: object
    age: int = 0


class Gestures:
    def __init__(self) -> None:
        self._down: dict[int, object] = {}  # by mouse button, the question that it went down on
        self._click: _Click | None = None
        self._tap: _Tap | None = None

    def tick(self, milliseconds: int) -> None:
        if self._click:
            self._click.age += milliseconds
        if self._tap:
            self._tap.age += milliseconds

    def move(self, pointer: Pixel) -> None:
        """A pointer that has left the place of a click starts a new gesture."""
        if self._click and self._click.at.distance_to(pointer) > _SAME_PLACE:
            self._click = None

    def press(self, button: int, question: object) -> bool:
        """Whether a press counts. The rest of a double click does not, once the question has changed."""
        self._tap, last = None, self._click
        if last and last.age < _DOUBLE_CLICK and last.question != question:
            self._down.pop(button, None)
            return False
        self._down[button] = question
        return True

    def release(self, button: int, pointer: Pixel, question: object) -> bool:
        """Whether a release makes a click: only if its press counted, and was for the same question."""
        if button not in self._down:
            return False
        pressed_on = self._down.pop(button)
        self._click = _Click(Vector2(pointer), pressed_on)
        return pressed_on == question

    def tap(self, key: int, asker: object) -> bool:
        """Whether a key counts. A second tap does not, if the first brought up another screen or player."""
        last = self._tap
        if last and last.key == key and last.age < _DOUBLE_TAP and last.asker != asker:
            return False
        self._tap, self._click = _Tap(key, asker), None
        return True
