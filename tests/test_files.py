from pathlib import Path

import pytest

from game.files import write_over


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
