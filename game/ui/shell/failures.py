"""What the window does with an error that nobody foresaw."""

import platform
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pygame

from game.errors import BlacktopError
from game.files import write_new
from game.home import data_folder
from game.records.lines import this_release

_LONGEST_CAUSE = 200


@contextmanager
def reading(what: Path | str) -> Iterator[None]:
    """Turns any error into a `BlacktopError` that names the file, so that a list can show it as bad."""
    try:
        yield
    except BlacktopError:
        raise
    except Exception as error:
        raise BlacktopError(f"{what}: it cannot be used ({cause_of(error)})") from error


def cause_of(error: Exception) -> str:
    return traceback.format_exception_only(error)[-1].strip()[:_LONGEST_CAUSE]


def report(error: Exception, about_the_game: str) -> str:
    """Writes a report of the error in the data folder. Returns a sentence that says where, or why not."""
    sdl = ".".join(map(str, pygame.get_sdl_version()))
    lines = [
        f"Blacktop {this_release()}, Python {platform.python_version()}, {platform.platform()}",
        f"pygame-ce {pygame.version.ver}, SDL {sdl}",
        about_the_game,
        "".join(traceback.format_exception(error)),
    ]
    folder, name = data_folder() / "reports", f"error-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    try:
        path = write_new(folder, name, ".txt", "\n".join(lines).encode(errors="replace"))
    except OSError as failure:
        return f"No report could be written in {folder}: {failure.strerror}."
    return f"A report is in {path}"
