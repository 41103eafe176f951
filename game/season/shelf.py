"""Finding a user's seasons again."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from game.files import decode_text, file_name, files_in
from game.home import data_folder
from game.records.lines import SUFFIX
from game.season.folder import FACTS

_KNOWN = "seasons.txt"  # those that were made elsewhere


def seasons_folder() -> Path:
    return data_folder() / "seasons"


def free_folder(name: str) -> Path:
    paths = (seasons_folder() / f"{file_name(name)} {number}" for number in count(1))
    return next(path for path in paths if not path.exists())


def known_seasons() -> dict[Path, float]:
    """Each season's folder and the timestamp at which it was last played, the latest first."""
    paths: list[Path] = []
    with suppress(OSError):
        paths += seasons_folder().resolve().iterdir()
    with suppress(OSError):
        paths += map(Path, decode_text((data_folder() / _KNOWN).read_bytes()).splitlines())
    played = {}
    for path in paths:
        with suppress(OSError, ValueError):
            played[path] = max(
                each.stat().st_mtime for each in (path / FACTS, *files_in(path / "games", SUFFIX))
            )
    return dict(sorted(played.items(), key=lambda each: -each[1]))


def remember(path: Path) -> None:
    """Notes a season, so that Continue finds it wherever it is."""
    if path.resolve() not in known_seasons():
        with suppress(OSError, UnicodeError):
            data_folder().mkdir(parents=True, exist_ok=True)
            with (data_folder() / _KNOWN).open("a", encoding="utf-8") as file:
                file.write(f"{path.resolve()}\n")
