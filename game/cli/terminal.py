"""Standard output and standard error, through which every command writes."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from game.cli.errors import printable


class OutputError(Exception):
    """Standard output takes no more. No command should catch this and carry on."""

    @property
    def reader_has_gone(self) -> bool:
        """As after `| head`. Windows calls that an invalid argument."""
        codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        return isinstance(self.__cause__, OSError) and self.__cause__.errno in codes


class _CleanStream(io.TextIOBase):
    """Replaces whatever in a text could steer a terminal. JSON is unchanged, since it is written as ASCII."""

    # Told of another encoding, or given a file number, click would write past this stream.
    encoding = "utf-8"

    def __init__(self, stream: TextIO | None, is_result: bool) -> None:
        self.stream, self.is_result = stream, is_result

    @property
    def buffer(self) -> "_Bytes":
        return _Bytes(self)

    def isatty(self) -> bool:
        return bool(self.stream and self.stream.isatty())

    def write(self, text: str) -> int:
        if cleaned := printable(text):
            with self.opened() as stream:
                encoding = stream.encoding or self.encoding  # a console may lack a name's letters
                stream.write(cleaned.encode(encoding, errors="replace").decode(encoding))
        return len(text)

    @contextmanager
    def opened(self) -> Iterator[TextIO]:
        """The real stream, which is flushed afterwards. Only the loss of a result is an error."""
        if self.stream is None and self.is_result:
            raise OutputError("standard output is closed")
        stream = self.stream or io.TextIOWrapper(io.BytesIO(), self.encoding)
        try:
            yield stream
            stream.flush()
        except OSError as error:
            _discard_the_rest(stream)
            if self.is_result:
                raise OutputError(f"cannot write to standard output: {error.strerror}") from error


class _Bytes(io.RawIOBase):
    """For a document that must come out as UTF-8, whatever the console's encoding."""

    def __init__(self, text_stream: _CleanStream) -> None:
        self.text_stream = text_stream

    def write(self, data: Any) -> int:
        if cleaned := printable(bytes(data).decode(errors="replace")):
            with self.text_stream.opened() as stream:
                stream.buffer.write(cleaned.encode())
        return len(data)


def write_utf8_to_pipes() -> None:
    """Pipes and files get UTF-8 on every system. Windows's own code page would spoil most names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


@contextmanager
def clean_output() -> Iterator[None]:
    """Within this, nothing that is printed can steer the terminal."""
    with redirect_stdout(_CleanStream(sys.stdout, True)), redirect_stderr(_CleanStream(sys.stderr, False)):
        yield


def _discard_the_rest(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would report the same failure with a traceback."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())
