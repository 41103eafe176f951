"""Reading and writing users' files, so that a kill or a full disk leaves each one whole."""

import errno
import os
import re
import secrets
import shutil
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

import webencodings

from game.errors import BlacktopError

_T = TypeVar("_T")
_LONGEST_NAME = 60  # letters of up to four bytes, in a name of up to 255
_PUNCTUATION = "_ ,'()!&+-\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_PAUSES = (0.01, 0.03, 0.1, 0.3)  # seconds
_DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[\d¹²³]")  # Windows keeps these names


def read_at_most(path: Path, megabytes: int) -> bytes:
    parts, room = [], megabytes
    try:
        with path.open("rb") as file:
            while part := _patiently(lambda: file.read(2**20)):
                parts.append(part)
                if (room := room - 1) < 0:
                    raise BlacktopError(f"{path}: the file is over the limit of {megabytes} MB")
    except OSError as error:
        # Windows says of a folder that permission is denied.
        cause = os.strerror(errno.EISDIR) if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise BlacktopError(f"{path}: {cause}") from error
    except ValueError as error:
        raise BlacktopError(f"{path}: {error}") from error
    return b"".join(parts)


def files_in(folder: Path, suffix: str) -> list[Path]:
    """A folder's files of one ending, sorted by name, without hidden ones such as macOS's `._NAME`."""
    with suppress(OSError):
        found = (each for each in folder.iterdir() if each.suffix.lower() == suffix and each.is_file())
        return sorted(
            (each for each in found if not each.name.startswith(".")), key=lambda each: each.name.casefold()
        )
    return []


def decode_text(data: bytes, errors: str = "replace") -> str:
    """UTF-8, or what a byte-order mark says, such as UTF-16. `errors` is as for `bytes.decode`."""
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text


def file_name(text: str) -> str:
    """A name that any system allows, and that cannot lead out of its folder."""
    letters = (each if _suits_a_name(each) else "_" for each in unicodedata.normalize("NFC", text))
    name = "".join(letters)[-_LONGEST_NAME:].strip()
    return f"{name}_" if not name or _DEVICES.fullmatch(name) else name


def _suits_a_name(letter: str) -> bool:
    is_mark = unicodedata.category(letter).startswith("M")  # the vowels of Thai and Hindi are marks
    return letter.isalnum() or is_mark or letter in _PUNCTUATION


def force_to_disk(handle: int) -> None:
    """Wait until an open file's contents would outlast a power cut."""
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # network drives lack it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def write_new(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Write under the first free name of `stem`, `stem-2`... The file appears whole or not at all."""
    folder.mkdir(parents=True, exist_ok=True)
    with _drafted(folder, data) as draft:
        for number in count(1):
            path = folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}")
            with suppress(FileExistsError):
                _claim(path, draft)
                break
    return path


def write_over(path: Path, data: bytes) -> None:
    """Replace a file, or the one that a link leads to, and keep its mode. It changes whole or not at all."""
    path = Path(os.path.realpath(path))
    with _drafted(path.parent, data) as draft:
        with suppress(OSError):  # there is no old file, or the disk keeps no modes
            shutil.copymode(path, draft)
        _replace(draft, path)


def _replace(draft: Path, path: Path) -> None:
    _patiently(lambda: draft.replace(path))


def _patiently(attempt: Callable[[], _T]) -> _T:
    """Try again for a moment if Windows refuses.

    It renames no file that a virus scanner has open, and reads no record while a game adds a line to it.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()


def _claim(path: Path, draft: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # a memory stick has no links
        path.touch(exist_ok=False)
        _replace(draft, path)


@contextmanager
def _drafted(folder: Path, data: bytes) -> Iterator[Path]:
    draft = folder / f".{secrets.token_hex(6)}.draft"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            force_to_disk(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # Windows cannot open a folder, and need not
        handle = os.open(folder, os.O_RDONLY)
        try:
            force_to_disk(handle)
        finally:
            os.close(handle)
