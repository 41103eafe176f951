"""The lessons that a player has passed and the scenarios won, kept in progress.json in the data folder."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.content.rule_sets import RULE_SETS
from game.errors import BlacktopError
from game.files import decode_text, read_at_most, write_new, write_over
from game.home import data_folder

_UNREADABLE = (OSError, BlacktopError, msgspec.MsgspecError, UnicodeError, RecursionError)


class Progress(Struct):
    lessons: set[str] = set()
    wins: dict[str, set[str]] = {}  # by scenario, the bots that were beaten in it

    def beaten_on(self, map_path: Path) -> set[str]:
        return self.wins.get(_key(map_path), set())


def progress_file() -> Path:
    return data_folder() / "progress.json"


def load_progress() -> Progress:
    """What is in the file; nothing if it is missing or damaged."""
    with suppress(*_UNREADABLE):
        return _read()
    return Progress()


def note_lesson(name: str) -> str:
    """Returns why it could not be saved, if so."""
    progress = load_progress()
    progress.lessons.add(name)
    return _save(progress)


def note_win(map_path: Path, bots: set[str]) -> str:
    """Returns why it could not be saved, if so."""
    progress = load_progress()
    progress.wins[_key(map_path)] = progress.beaten_on(map_path) | bots
    return _save(progress)


def _key(map_path: Path) -> str:
    """A shipped scenario's name, under any rule set, or the path of a map of the user's."""
    is_shipped = any(map_path.parent == each.maps for each in RULE_SETS.values())
    return map_path.stem if is_shipped else map_path.resolve().as_uri()


def _read() -> Progress:
    return msgspec.json.decode(decode_text(read_at_most(progress_file(), 1)), type=Progress)


def _save(progress: Progress) -> str:
    path = progress_file()
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        if path.is_file():
            _keep_if_damaged(path)
        write_over(path, msgspec.json.format(msgspec.json.encode(progress, order="sorted")) + b"\n")
    except OSError as error:
        return f"{path}: cannot save your progress: {error.strerror}"
    return ""


def _keep_if_damaged(path: Path) -> None:
    try:
        _read()
    except _UNREADABLE:
        write_new(path.parent, "progress-damaged", ".json", path.read_bytes())
