"""Writing a game down as it is played. An existing record is only ever added to."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from game.engine.match import Match
from game.errors import BlacktopError
from game.files import file_name, force_to_disk, write_new
from game.records.lines import SUFFIX, Player, encode, header_of
from game.records.reading import Record


class Recorder:
    """Keeps the record of one match in `folder`, under `name` or the first free name after it."""

    def __init__(
        self,
        match: Match,
        folder: Path,
        name: str,
        players: Mapping[str, Player] | None = None,
        *,
        lost_commands: int = 0,
    ) -> None:
        self.match, self.folder, self.name = match, Path(folder), file_name(name)
        self.path: Path | None = None
        header, self.hash = encode(header_of(match, players, lost_commands), "")
        self._lines = [header]
        self._lines_saved = self._size = self._end = 0  # a torn line lies between the last two

    @classmethod
    def with_header_of(cls, record: Record, match: Match, folder: Path) -> "Recorder":
        """Begin a new file with a record's header, byte for byte."""
        recorder = cls(match, folder, record.path.stem)
        recorder._lines, recorder.hash = [record.header_text + b"\n"], record.header_hash
        return recorder

    @classmethod
    def carry_on(cls, record: Record, match: Match, folder: Path, in_a_copy: bool = False) -> "Recorder":
        """Add to an opened record. One that cannot safely be added to is copied into `folder` instead."""
        recorder = cls.with_header_of(record, match, folder)
        recorder._lines += [line.text + b"\n" for line in record.lines]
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
            if not (self.path and self.path.is_file() and self._append(self.path, sync)):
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

    def _append(self, path: Path, sync: bool) -> bool:
        """Add the missing lines. False if another writer has the file, or has changed it."""
        data = b"".join(self._lines[self._lines_saved :])
        with path.open("r+b", buffering=0) as file, _locked(file) as is_ours:
            if not (is_ours and self._is_as_left(file)):
                return False
            if data:
                self._write(file, data, sync)
        return True

    def _is_as_left(self, file: FileIO) -> bool:
        if file.seek(0, os.SEEK_END) != self._size:
            return False
        file.seek(self._end)
        return b"\n" not in file.read()  # another writer's line may be just as long as the torn one was

    def _write(self, file: FileIO, data: bytes, sync: bool) -> None:
        try:
            if self._size != self._end:
                file.truncate(self._end)
            file.seek(self._end)
            written = 0
            while written < len(data):
                written += file.write(data[written:])
            if sync:
                force_to_disk(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(self._end)  # half a line would spoil every later one
            self._size = file.seek(0, os.SEEK_END)
            raise
        self._lines_saved, self._end = len(self._lines), self._end + len(data)
        self._size = self._end


@contextmanager
def _locked(file: FileIO) -> Iterator[bool]:
    """Lock the record itself, so that no lock file is left beside it. False if another has the lock."""
    from filelock import lock_descriptor, unlock_descriptor  # slow to import, and replays need none

    try:
        is_ours = lock_descriptor(file.fileno(), blocking=False)
    except OSError:  # some network drives have no locks
        is_ours = True
    try:
        yield is_ours
    finally:
        with suppress(OSError):
            unlock_descriptor(file.fileno())
