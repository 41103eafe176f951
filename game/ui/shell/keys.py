"""What the keys do. Tab, Enter, Esc and the arrows are fixed, so that no choice can lock a player out."""

from collections.abc import Mapping
from string import ascii_lowercase, digits

import pygame

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
FIXED = (*ARROWS, *ENTER, pygame.K_TAB, pygame.K_ESCAPE, pygame.K_LSHIFT, pygame.K_RSHIFT)

# Each action's usual key, and its words.
ACTIONS: dict[str, tuple[str, str]] = {
    "obvious": ("space", "The obvious choice"),
    "fire": ("f", "Attack the best target"),
    "aim": ("g", "As a right-click"),
    "next_target": ("t", "Point at the next thing"),
    "order": ("o", "Drive on, or hold"),
    "select_next": ("q", "Select your next unit"),
    "select_all": ("v", "Select all your units"),
    "slower": (",", "Pick a lower speed"),
    "faster": (".", "Pick a higher speed"),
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
_ALIKE = {"+": "=", "[+]": "=", "[-]": "-", **{f"[{digit}]": digit for digit in digits}}
# What a US keyboard has at each place.
_LETTER_PLACES = dict(enumerate(ascii_lowercase, start=pygame.KSCAN_A))
_TOP_ROW_PLACES = {
    **dict(enumerate("1234567890", start=pygame.KSCAN_1)),
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
}
_OTHER_SCRIPTS = range(0x370, 0xD800)  # from Greek on
_CHORDS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI | pygame.KMOD_MODE
_MODIFIERS = range(pygame.KSCAN_LCTRL, pygame.KSCAN_RGUI + 1)


def is_a_chord(event: pygame.Event) -> bool:
    """Whether a key came with Ctrl, Alt, AltGr or the system's key, and so is not meant for the game."""
    return bool(event.dict.get("mod", 0) & _CHORDS) and event.dict.get("scancode") not in _MODIFIERS


def name_of(event: pygame.Event) -> str:
    """A key's name: what is written on it, or for a letter that is not Latin, the US letter at its place."""
    if event.key in _OTHER_SCRIPTS or event.key == pygame.K_UNKNOWN:
        return _LETTER_PLACES.get(event.dict.get("scancode", 0)) or _written_on(event.key)
    return _written_on(event.key)


def _written_on(key: int) -> str:
    # pygame has names for Latin keys only.
    return pygame.key.name(key) or (chr(key) if 32 < key < 0xD800 else "")


def _can_be_bound(name: str) -> bool:
    if len(name) == 1:
        return name == name.lower() and not name.isspace()
    try:
        key = pygame.key.key_code(name)
    except ValueError:
        return False
    return key not in FIXED and _written_on(key) == name


class Keys:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        taken = {key for action, key in chosen.items() if action in ACTIONS}
        usual = {action: "" if key in taken else key for action, (key, _) in ACTIONS.items()}
        self.bound = {action: chosen.get(action, key) for action, key in usual.items()}
        self._actions = {key: action for action, key in self.bound.items() if key}

    def action(self, event: pygame.Event) -> str | None:
        """The action of a key. One of the top row that has none by its name goes by its place."""
        name = name_of(event)
        names = [_written_on(event.key), name, _ALIKE.get(name, "")]
        if name not in _LETTER_PLACES.values():
            names.append(_TOP_ROW_PLACES.get(event.dict.get("scancode", 0), ""))
        return next((self._actions[each] for each in names if each in self._actions), None)

    def unusable(self) -> list[str]:
        """The actions whose key does not exist, is fixed, or belongs to another action."""
        return [
            action
            for action, key in self.bound.items()
            if key and not (_can_be_bound(key) and self._actions[key] == action)
        ]

    def cap(self, action: str) -> str:
        """The name of an action's key, as it is written on the key."""
        return self.bound[action].title() or "no key"

    def rebound(self, action: str, key: str) -> dict[str, str]:
        """The keys after a change. An action that had the key takes the one that is freed."""
        bound = {each: self.bound[action] if old == key else old for each, old in self.bound.items()}
        return {each: new for each, new in (bound | {action: key}).items() if new != ACTIONS[each][0]}
