"""Engines, guns, crashes and dice. With no audio device the game is simply silent."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

import pygame

from game.content.shipped import ASSETS
from game.engine import events as e
from game.engine.queries import State
from game.rules.melee import best_melee_weapon

_MOST_AT_ONCE = 3
_ROLLS = (
    e.InitiativeRolled,
    e.RolledOff,
    e.Tested,
    e.Contested,
    e.Thrown,
    e.HazardRolled,
    e.ControlRolled,
    e.BootleggerRolled,
)


class Sound:
    def __init__(self) -> None:
        self.volume = 0.0

    def play(self, names: Iterable[str]) -> None:
        for name in names if self.volume else ():
            if sound := self._sounds.get(name):
                sound.set_volume(self.volume)
                sound.stop()  # or quick play would pile one noise on itself
                sound.play()

    @cached_property
    def _sounds(self) -> dict[str, pygame.mixer.Sound]:
        with suppress(pygame.error, OSError, NotImplementedError), _silenced_stderr():
            pygame.mixer.init(buffer=1024)
            return {path.stem: pygame.mixer.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}
        return {}


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    """Hides the page of errors that ALSA writes to the terminal when there is no sound card."""
    with ExitStack() as undo:
        with suppress(OSError):
            undo.callback(os.close, kept := os.dup(2))
            undo.callback(os.dup2, kept, 2)
            os.dup2(undo.enter_context(Path(os.devnull).open("wb")).fileno(), 2)
        yield


def sounds_of(state: State, events: Iterable[e.Event]) -> list[str]:
    """The loudest few sounds of some events, given the state before them."""
    heard = {name for event in events if (name := _sound_of(state, event))}
    by_loudness = (
        "blast",
        "roll",
        "ram",
        "crash",
        "burst",
        "cannon",
        "shot",
        "spin",
        "skid",
        "blade",
        "blow",
        "clang",
        "reload",
        "engine",
        "dice",
        "steps",
    )
    return [name for name in by_loudness if name in heard][:_MOST_AT_ONCE]


def _sound_of(state: State, event: e.Event) -> str | None:
    match event:
        case e.Shot() if event.rounds > 1:
            return "burst"
        case e.Shot() if event.rounds:
            shooter = state.characters.get(event.unit)
            return "cannon" if shooter and shooter.aboard else "shot"
        case e.Suppressed():
            return "burst"
        case e.DoorShot() | e.SceneryShot():
            return "shot"
        case e.Exploded() | e.Wrecked():
            return "blast"
        case e.RolledOver():
            return "roll"
        case e.Crashed():
            return "ram" if event.into else "crash"
        case e.Spun():
            return "spin"
        case e.Skidded() | e.ControlLost() | e.HazardRolled(outcome="panic"):
            return "skid"
        case e.Contested(purpose="fight"):
            attacker = state.characters.get(event.unit)
            return "blade" if attacker and best_melee_weapon(attacker) else "steps"
        case e.Struck():
            return "clang" if event.unit in state.vehicles or not event.damage else "blow"
        case e.Reloaded() | e.GunReadied() | e.GunChanged() | e.PickedUp() | e.DoorChanged():
            return "reload"
        case e.Moved() | e.MovedOff():
            return "engine" if event.unit in state.vehicles else "steps"
    return "dice" if isinstance(event, _ROLLS) else None
