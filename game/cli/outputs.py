"""Files that a command is told to write. One may replace only a file of its own kind, and says so."""

import os
from pathlib import Path
from typing import Literal

from game.cli.errors import complain
from game.errors import BlacktopError
from game.files import write_over

Kind = Literal["PNG", "GIF", "XML", "sheets"]
_MARKS: dict[Kind, bytes] = {
    "PNG": b"\x89PNG",
    "GIF": b"GIF8",
    "XML": b"<testsuite",
    "sheets": b"Blacktop record sheets",
}


def check_output(path: Path | None, kind: Kind) -> None:
    """Refuse to replace a file of another kind, such as the record after a forgotten file name."""
    if path is None or not os.path.lexists(path):
        return
    try:
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(200)
            if not start or _MARKS[kind] in start or path.suffix.upper() == f".{kind}":
                return
    except OSError as error:
        raise BlacktopError(f"{path}: {error.strerror}") from error
    what = {"XML": "JUnit report", "sheets": "page of record sheets"}.get(kind, kind)
    raise BlacktopError(f"{path} exists and is no {what}, so it is left as it is; give another name")


def write_output(path: Path, data: bytes) -> None:
    try:
        existed = path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        write_over(path, data)
    except OSError as error:
        raise BlacktopError(f"{path}: cannot write it: {error.strerror}") from error
    if existed:
        complain(f"replaced {path}")
