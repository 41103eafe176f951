"""A player's choices, kept in settings.json in the data folder."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.errors import BlacktopError
from game.files import as_utf8, read_at_most, write_new, write_over
from game.home import data_folder

_AT_EASE = 864  # the layout's height, in a window that has room to spare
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
    keys: dict[str, str] = msgspec.field(default_factory=dict)  # where they are not the usual ones


def zoom_for(size: tuple[int, int], scale: float | None, least: tuple[int, int]) -> float:
    """The scale that is chosen or that suits the window, but never more than leaves room for the layout."""
    return max(0.05, min(scale or max(1, size[1] / _AT_EASE), size[0] / least[0], size[1] / least[1]))


def settings_file() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The settings, and a notice if any had to fall back. A damaged file is kept beside them."""
    path, data = settings_file(), b""
    try:
        if not path.is_file():
            return Settings(), ""
        given = msgspec.json.decode(as_utf8(data := read_at_most(path, 1)), type=dict[str, Any])
    except (OSError, BlacktopError, msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        settings, problem = Settings(), f"cannot be read ({error}), so the usual settings are used"
    else:
        sound = {name: value for name, value in given.items() if _is_valid(name, value)}
        settings, wrong = (
            msgspec.convert(sound, Settings),
            ", ".join(name for name in given if name not in sound),
        )
        if not wrong:
            return settings, ""
        problem = f"has no usable value for {wrong}, so the usual one is used"
    with suppress(OSError):
        if data:
            problem += f". It is kept as {write_new(path.parent, 'settings-damaged', '.json', data).name}"
            save_settings(settings)
    return settings, f"{path} {problem}."


def save_settings(settings: Settings) -> str:
    """Saves the settings. Returns why that failed, or an empty string."""
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        write_over(settings_file(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    except OSError as error:
        return f"{settings_file()}: cannot save the settings: {error.strerror}"
    return ""


def _is_valid(name: str, value: object) -> bool:
    try:
        msgspec.convert({name: value}, Settings)
    except msgspec.ValidationError:
        return False
    return True
