"""Writing a game down as it is played. An existing record is only ever added to."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.engine.match import Match
from game.errors import BlacktopError
from game.files import file_name, write_new
from game.records.lines import SUFFIX, Player, encode, header_of
from game.records.reading import Record


class Recorder:
    """Keeps the record of one match in `folder`, under `name` or the first free name after it."""

    def __init__(
        self, match: Match, folder: Path, name: str, players: Mapping[str, Player] | None = None
    ) -> None:
        self.match, self.folder, self.name = match, folder, file_name(name)
        self.path: Path | None = None
        header, self.hash = encode(header_of(match, players), "")
        self._lines = [header]
        self._lines_saved = self._size = self._end = 0  # a torn line lies between the last two

    @classmethod
    def carry_on(cls, record: Record, match: Match, folder: Path, in_a_copy: bool = False) -> "Recorder":
        """Add to an opened record. One that cannot safely be added to is copied into `folder` instead."""
        recorder = cls(match, folder, record.path.stem)
        recorder._lines = [
            text + b"\n" for text in (record.header_text, *(line.text for line in record.lines))
        ]
        recorder.hash = record.hash
        if record.ends_at and not in_a_copy and os.access(record.path, os.W_OK):
            recorder.path, recorder._lines_saved = record.path, len(recorder._lines)
            recorder._size, recorder._end = record.size, record.ends_at
        return recorder

    def contents(self) -> bytes:
        self._catch_up()
        return b"".join(self._lines)

    def save(self, sync: bool = True) -> Path:
        """Put every step so far on the disk. After a failure, the next call writes what is missing.

        Without `sync` it outlasts a kill, but perhaps not a power cut.
        """
        self._catch_up()
        try:
            if self.path and self.path.is_file() and self.path.stat().st_size == self._size:
                self._append(self.path, sync)
            else:  # it is new, or someone else has changed it: perhaps a second window on the same game
                data, self.path = self.contents(), None
                self.path = write_new(self.folder, self.name, SUFFIX, data)
                self._lines_saved, self._size, self._end = len(self._lines), len(data), len(data)
        except OSError as error:
            where = self.path or self.folder
            raise BlacktopError(f"{where}: cannot write the record: {error.strerror}") from error
        return self.path

    def _catch_up(self) -> None:
        for step in self.match.steps[len(self._lines) - 1 :]:
            line, self.hash = encode(step, self.hash)
            self._lines.append(line)

    def _append(self, path: Path, sync: bool) -> None:
        data = b"".join(self._lines[self._lines_saved :])
        if not data:
            return
        try:
            if self._size != self._end:
                os.truncate(path, self._end)
            with path.open("ab") as file:
                file.write(data)
                file.flush()
                if sync:
                    os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                os.truncate(path, self._end)  # half a line would spoil every later one
            self._size = path.stat().st_size
            raise
        self._lines_saved, self._end = len(self._lines), self._end + len(data)
        self._size = self._end
