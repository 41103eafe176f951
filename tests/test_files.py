import io
from pathlib import Path

import pytest

from game.errors import BlacktopError
from game.files import file_name, read_at_most, write_over


@pytest.mark.parametrize(("refusals", "left"), [(2, b"new"), (99, b"old")])
def test_a_file_that_windows_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch, refusals, left):
    path, really_replace, tries = tmp_path / "a", Path.replace, iter(range(100))
    path.write_bytes(b"old")

    def held(self, target):
        if next(tries) < refusals:
            raise PermissionError(13, "Access is denied")
        return really_replace(self, target)

    monkeypatch.setattr(Path, "replace", held)
    if left == b"old":
        with pytest.raises(PermissionError):
            write_over(path, b"new")
    else:
        write_over(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [left]


def test_a_record_that_windows_locks_for_a_moment_is_still_read(monkeypatch):
    tries = iter(range(100))

    class Locked(io.BytesIO):
        def read(self, size):
            if next(tries) < 2:
                raise PermissionError(13, "Permission denied")
            return super().read(size)

    monkeypatch.setattr(Path, "open", lambda *_: Locked(b"lines"))
    assert read_at_most(Path("a.jsonl"), 1) == b"lines"


def test_a_folder_is_called_one_on_every_system(tmp_path):
    with pytest.raises(BlacktopError, match="Is a directory"):
        read_at_most(tmp_path, 1)


@pytest.mark.parametrize("name", ["con", "NUL", "Com1", "lpt²", "aux "])
def test_no_file_is_named_as_a_device_of_windows(name):
    assert file_name(name) == f"{name.strip()}_"
