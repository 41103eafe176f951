"""A player's choices, kept in settings.json in the data folder."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.errors import BlacktopError
from game.files import decode_text, read_at_most, write_new, write_over
from game.home import data_folder
from game.ui.shell.keys import ACTIONS

_AT_EASE = 864  # the layout's height, in a window that has room to spare
_UNREADABLE = (OSError, BlacktopError, msgspec.MsgspecError, UnicodeError, RecursionError)
_Pixels = Annotated[int, Meta(ge=200, le=7680)]


class Settings(Struct, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=100)] = 70
    muted: bool = False
    pace: Annotated[float, Meta(ge=0.5, le=8)] = 1  # of animations and of the bots
    reduced_motion: bool = False
    scale: Annotated[float, Meta(ge=0.5, le=4)] | None = None  # with none, it follows the window
    full_screen: bool = False
    window: tuple[_Pixels, _Pixels] = (1280, 720)
    ranges: bool = True
    ask_always: bool = False  # at every move and action, where orders stand
    keys: dict[str, str] = msgspec.field(default_factory=dict)  # where they are not the usual ones


def zoom_for(size: tuple[int, int], scale: float | None, least: tuple[int, int]) -> float:
    """The scale that is chosen or that suits the window, but never more than leaves room for the layout."""
    return max(0.05, min(scale or max(1, size[1] / _AT_EASE), size[0] / least[0], size[1] / least[1]))


def settings_file() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The settings, and a notice if any is ignored or unusable. A damaged file is kept aside."""
    path, data, ignored = settings_file(), b"", ""
    try:
        if not path.is_file():
            return Settings(), ""
        given = _decoded(data := read_at_most(path, 1))
    except _UNREADABLE as error:
        settings, problem = Settings(), f"cannot be read ({error}), so the usual settings are used"
    else:
        valid = {name: value for name, value in given.items() if _is_valid(name, value)}
        settings = msgspec.convert(valid, Settings)
        wrong = ", ".join(name for name in given if name not in valid)
        unknown = [name for name in given if name not in Settings.__struct_fields__]
        unknown += [f"keys.{action}" for action in settings.keys if action not in ACTIONS]
        if unknown:
            ignored = f" Ignored, since there is no such setting: {', '.join(unknown)}."
        if not wrong:
            return settings, f"{path}:{ignored}" if ignored else ""
        problem = f"has no usable value for {wrong}, so the usual one is used"
    with suppress(OSError):
        if data:
            problem += f". It is kept as {write_new(path.parent, 'settings-damaged', '.json', data).name}"
            save_settings(settings)
    return settings, f"{path} {problem}.{ignored}"


def save_settings(settings: Settings) -> str:
    """Saves the settings, and any in the file that this release does not know. Returns why it failed."""
    stored: dict[str, Any] = {}
    with suppress(*_UNREADABLE):
        if settings_file().is_file():
            stored = _decoded(read_at_most(settings_file(), 1))
    keys = stored.get("keys", {}) if _is_valid("keys", stored.get("keys")) else {}
    unknown_keys = {action: key for action, key in keys.items() if action not in ACTIONS}
    stored |= msgspec.structs.asdict(settings) | {"keys": unknown_keys | settings.keys}
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        write_over(settings_file(), msgspec.json.format(msgspec.json.encode(stored)) + b"\n")
    except OSError as error:
        return f"{settings_file()}: cannot save the settings: {error.strerror}"
    return ""


def _decoded(data: bytes) -> dict[str, Any]:
    return msgspec.json.decode(decode_text(data), type=dict[str, Any])


def _is_valid(name: str, value: object) -> bool:
    try:
        msgspec.convert({name: value}, Settings)
    except msgspec.ValidationError:
        return False
    return True
