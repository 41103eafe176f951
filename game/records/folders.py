"""Where a player's games are kept: records, which are written as play goes, and saves, which are named."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.engine.match import Match
from game.errors import BlacktopError
from game.files import file_name, files_in, write_new, write_over
from game.home import data_folder
from game.records.lines import SUFFIX, Player
from game.records.writing import Recorder


def records_folder() -> Path:
    return data_folder() / "records"


def saves_folder() -> Path:
    return data_folder() / "saves"


def new_recorder(match: Match, players: Mapping[str, Player] | None = None) -> Recorder:
    return Recorder(match, records_folder(), f"{match.scenario.name}-{datetime.now():%Y%m%d-%H%M%S}", players)


def newest_first(folder: Path) -> dict[Path, datetime]:
    """A folder's records, each with the local time at which it was last written."""
    written = []
    for path in files_in(folder, SUFFIX):
        # Sorted by the timestamp, since local time repeats an hour when the clocks go back.
        with suppress(OSError, OverflowError, ValueError):
            stamp = path.stat().st_mtime
            written.append((stamp, path, datetime.fromtimestamp(stamp)))
    return {path: local for _, path, local in sorted(written, reverse=True)}


def is_a_save(path: Path) -> bool:
    return path.resolve().parent == saves_folder().resolve()


def save_called(name: str) -> Path | None:
    """The save of this name, in any letter case, since some systems take two such names for one."""
    wanted = file_name(name).casefold()
    return next(
        (path for path in newest_first(saves_folder()) if file_name(path.stem).casefold() == wanted), None
    )


def save_as(recorder: Recorder, name: str, over: Path | None = None) -> Path:
    """Write a named save. It takes a free name, unless `over` is a save to replace."""
    try:
        if over:
            write_over(over, recorder.contents())
        return over or write_new(saves_folder(), file_name(name), SUFFIX, recorder.contents())
    except OSError as error:
        raise BlacktopError(f"{saves_folder()}: cannot write the save: {error.strerror}") from error
