"""Opening a pack. It is checked in memory, and only then put in a temporary folder to be read."""

import atexit
import posixpath
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from game.content.packs import archive
from game.content.packs.archive import Files
from game.content.packs.references import Kind, Reference, kind_of, mended
from game.content.paths import confine, folded, leading_out, told_as
from game.content.tiled.limits import IN_A_MAP, LimitError, Tally
from game.errors import BlacktopError
from game.files import read_at_most

_opened: dict[tuple[str, bytes], Path] = {}  # each pack's map, by the pack's name and digest


@dataclass(frozen=True)
class Contents:
    files: Files
    map: PurePosixPath


def contents_of(pack: Path) -> Contents:
    """A pack's files, with each path in them spelt as the file that it names is."""
    return _contents(pack, read_at_most(pack, archive.MOST_MEGABYTES))


def opened_map(pack: Path) -> Path:
    """The file of a pack's map, among its other files. They are there until the program ends."""
    data = read_at_most(pack, archive.MOST_MEGABYTES)
    key = pack.name, sha256(data).digest()
    if key not in _opened:
        contents = _contents(pack, data)
        try:
            folder = Path(mkdtemp(prefix="blacktop-")).resolve()
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            write_files(folder, contents.files)
        except OSError as error:
            raise BlacktopError(
                f"{pack}: cannot unpack it in a temporary folder: {error.strerror}"
            ) from error
        confine(folder, pack)
        _opened[key] = folder / contents.map
    return _opened[key]


def write_files(folder: Path, files: Mapping[PurePosixPath, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(data)


def _contents(pack: Path, data: bytes) -> Contents:
    with told_as(f"{pack}: "):
        files = archive.unzipped(data)
        name = archive.map_among(files)
        return Contents(_Checker(files, name.parent).checked(), name)


class _OutsideError(Exception):
    """Its message is the path."""


class _Checker:
    """Goes through every file that can name another, whatever its ending."""

    def __init__(self, files: Files, map_folder: PurePosixPath) -> None:
        self.files, self.map_folder = files, map_folder
        self.by_key = {folded(str(name)): name for name in files}
        self.waiting: list[tuple[PurePosixPath, Kind]] = [(name, kind_of(name)) for name in files]
        self.met = set(self.waiting)

    def checked(self) -> Files:
        tally = Tally("the pack", IN_A_MAP)
        for name, kind in self.waiting:
            mend = cache(lambda reference, folder=name.parent: self._spelt(reference, folder))
            try:
                self.files[name] = mended(name, self.files[name], kind, mend, tally)
            except _OutsideError as error:
                raise BlacktopError(f"{name}: {leading_out(str(error))}") from error
            except LimitError:
                raise
            except BlacktopError:  # the map's reader tells of a damaged file, if the map uses it
                continue
        return self.files

    def _spelt(self, reference: Reference, holder: PurePosixPath) -> str:
        starts = {"holder": [holder], "map": [self.map_folder], "either": [holder, self.map_folder]}
        for start in starts[reference.start]:
            path = posixpath.normpath(start / reference.path.replace("\\", "/").replace("\0", ""))
            if archive.is_absolute(reference.path) or path.split("/")[0] == "..":
                raise _OutsideError(reference.path)
            if reference.kind == "pieces":  # they are maps, and so are checked already
                break
            with suppress(KeyError):
                name = self.by_key[folded(path)]
                if (name, reference.kind) not in self.met:
                    self.met.add((name, reference.kind))
                    self.waiting.append((name, reference.kind))
                return path_between(start, name)
        return reference.path


def path_between(folder: PurePosixPath, name: PurePosixPath) -> str:
    return posixpath.relpath(f"/{name}", f"/{folder}")
