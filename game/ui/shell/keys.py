"""What the keys do. Tab, Enter, Esc and the arrows are fixed, so that no choice can lock a player out."""

from collections.abc import Mapping

import pygame

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
FIXED = (*ARROWS, *ENTER, pygame.K_TAB, pygame.K_ESCAPE, pygame.K_LSHIFT, pygame.K_RSHIFT)

# Each action's usual key, and its words.
ACTIONS: dict[str, tuple[str, str]] = {
    "obvious": ("space", "The obvious choice"),
    "fire": ("f", "Fire at the best target"),
    "aim": ("g", "Aim, as a right-click"),
    "next_target": ("t", "Point at the next thing"),
    "order": ("o", "Cruise, or wait for enemy"),
    "pass_phase": ("n", "Pass the phase"),
    "pass_turn": ("e", "Pass the turn"),
    "undo": ("z", "Undo"),
    "hint": ("h", "Ask for a hint"),
    "skip": ("x", "Skip the animation"),
    "peek": ("p", "Peek at your markers"),
    "pan_up": ("w", "Pan up"),
    "pan_left": ("a", "Pan left"),
    "pan_down": ("s", "Pan down"),
    "pan_right": ("d", "Pan right"),
    "zoom_in": ("=", "Zoom in"),
    "zoom_out": ("-", "Zoom out"),
    "centre": ("c", "Find the deciding unit"),
    "tape": ("m", "Tape measure"),
    "ranges": ("r", "Range bands"),
    "board": ("b", "The board as ruled"),
    "scroll_up": ("page up", "Scroll up"),
    "scroll_down": ("page down", "Scroll down"),
    "rules": ("f1", "Rules"),
    "save": ("f5", "Save"),
    "mute": ("f9", "Mute"),
    "full_screen": ("f11", "Full screen"),
    **{f"tool_{number}": (str(number), f"Way of attacking {number}") for number in range(1, 10)},
}
_ALIKE = {"+": "=", "[+]": "=", "[-]": "-"}


def name_of(key: int) -> str:
    """pygame has names for Latin keys only."""
    return pygame.key.name(key) or (chr(key) if 32 < key < 0xD800 else "")


class Keys:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        taken = {key for action, key in chosen.items() if action in ACTIONS}
        usual = {action: "" if key in taken else key for action, (key, _) in ACTIONS.items()}
        self.bound = {action: chosen.get(action, key) for action, key in usual.items()}
        self._actions = {key: action for action, key in self.bound.items() if key}

    def action(self, key: int) -> str | None:
        name = name_of(key)
        return self._actions.get(name) or self._actions.get(_ALIKE.get(name, ""))

    def cap(self, action: str) -> str:
        """The name of an action's key, as it is written on the key."""
        return self.bound[action].title() or "no key"

    def rebound(self, action: str, key: str) -> dict[str, str]:
        """The keys after a change. An action that had the key takes the one that is freed."""
        bound = {each: self.bound[action] if old == key else old for each, old in self.bound.items()}
        return {each: new for each, new in (bound | {action: key}).items() if new != ACTIONS[each][0]}
