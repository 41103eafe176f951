"""Writing a game down as it is played. An existing file is only ever added to."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from game.engine.match import Match
from game.errors import BlacktopError
from game.records.lines import SUFFIX, encode, header_of
from game.records.reading import Record


class Recorder:
    """Keeps the record of one match in `folder`, under `name` or the first free name after it."""

    def __init__(self, match: Match, folder: Path, name: str) -> None:
        self.match, self.folder = match, folder
        self.name = re.sub(r"[^\w -]", "_", name)[-80:]  # it may come from a record, and must not be a path
        self.path: Path | None = None
        header, self.hash = encode(header_of(match), "")
        self._lines = [header]
        self._lines_saved = self._size = 0

    @classmethod
    def carry_on(cls, record: Record, match: Match, folder: Path) -> "Recorder":
        """Add to an opened record. One that cannot safely be added to is copied into `folder` instead."""
        recorder = cls(match, folder, record.path.stem)
        raws = [record.raw_header, *(line.raw for line in record.lines)]
        recorder._lines = [msgspec.json.encode(raw) + b"\n" for raw in raws]
        recorder.hash = record.hash
        if record.takes_more_lines and os.access(record.path, os.W_OK):
            recorder.path, recorder._lines_saved, recorder._size = record.path, len(raws), record.size
        return recorder

    def save(self) -> Path:
        """Put every step so far on the disk. After a failure, the next call writes what is missing."""
        for step in self.match.steps[len(self._lines) - 1 :]:
            line, self.hash = encode(step, self.hash)
            self._lines.append(line)
        try:
            if self.path is None or not self.path.is_file() or self.path.stat().st_size != self._size:
                # Someone else has changed the file, perhaps a second window on the same game.
                self.path, self._lines_saved, self._size = self._new_file(), 0, 0
            self._append(self.path)
        except OSError as error:
            where = self.path or self.folder
            raise BlacktopError(f"{where}: cannot write the record: {error.strerror}") from error
        return self.path

    def _new_file(self) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = self.folder / (f"{self.name}{SUFFIX}" if number == 1 else f"{self.name}-{number}{SUFFIX}")
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        return path

    def _append(self, path: Path) -> None:
        data = b"".join(self._lines[self._lines_saved :])
        if not data:
            return
        try:
            with path.open("ab") as file:
                file.write(data)
        except OSError:
            with suppress(OSError):
                os.truncate(path, self._size)  # half a line would spoil every later one
            raise
        self._lines_saved, self._size = len(self._lines), self._size + len(data)
