"""The zip file itself: its limits, and the names of its files."""

import io
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from game.content.paths import folded, leading_out
from game.content.shipped import MAP_SUFFIXES
from game.errors import BlacktopError
from game.text import plain

SUFFIX = ".zip"
MOST_MEGABYTES = 256
MOST_UNPACKED_MEGABYTES = 512
MOST_FILES = 25_000
MOST_DEPTH = 16  # of folders

Files = dict[PurePosixPath, bytes]

_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_UNFIT = re.compile(r'(?i)[\x00-\x1f<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')  # on Windows
_LONGEST_NAME = 255  # bytes
_IS_UTF8, _IS_ENCRYPTED = 0x800, 0x1
_IS_A_FOLDER = 0x10  # among an entry's attributes for MS-DOS
_UNICODE_PATH = 0x7075  # the tag of an extra field
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, OSError)


def is_pack(path: Path) -> bool:
    """Whether a file has a zip's ending or its first bytes."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return path.suffix.lower() == SUFFIX or file.read(4) == b"PK\3\4"
    return False


def holds_a_map(path: Path) -> bool:
    """Whether a zip file lists a map. Nothing is unpacked to find out."""
    with suppress(*_DAMAGE):
        if path.stat().st_size <= MOST_MEGABYTES * 2**20:
            with zipfile.ZipFile(path) as archive:
                return any(name.lower().endswith(MAP_SUFFIXES) for name in archive.namelist())
    return False


def is_litter(name: str) -> bool:
    return name.startswith(".") or name.casefold() in _LITTER


def is_fit(name: str) -> bool:
    """Whether every system allows this name for a file or a folder."""
    return not _UNFIT.search(name) and len(name.encode(errors="replace")) <= _LONGEST_NAME


def is_absolute(text: str) -> bool:
    """Whether a path is absolute on any system, or is a URL."""
    return bool(re.match(r"[/\\]|[A-Za-z]:|[A-Za-z]+:[/\\]", text))


def unzipped(data: bytes) -> Files:
    """A zip's files, without litter and without a folder that holds them all."""
    if data.count(b"PK\1\2") > 2 * MOST_FILES:  # each begins an entry, of a file or a folder
        raise _too_many()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = _entries(archive.infolist())
            check_size([each.file_size for each in entries.values()])
            files = {}
            for name, entry in entries.items():
                with archive.open(entry) as file:
                    files[name] = file.read(entry.file_size + 1)  # with no size, a false one is no bound
    except _DAMAGE as error:
        raise BlacktopError(f"it is not a whole zip file ({error}); copy it again") from error
    while len({name.parts[0] for name in files}) == 1 and all(len(name.parts) > 1 for name in files):
        files = {PurePosixPath(*name.parts[1:]): each for name, each in files.items()}
    return files


def zipped(files: Mapping[PurePosixPath, bytes], comment: str) -> bytes:
    """The same files give the same zip, since it holds no dates."""
    check_size([*map(len, files.values())])
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = comment[:1000].encode(errors="replace")
        for name in sorted(files):
            entry = zipfile.ZipInfo(str(name))
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    if data.tell() > MOST_MEGABYTES * 2**20:
        raise BlacktopError(f"the pack would be over the limit of {MOST_MEGABYTES} MB")
    return data.getvalue()


def check_size(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES:
        raise _too_many()
    if sum(sizes) > MOST_UNPACKED_MEGABYTES * 2**20:
        raise BlacktopError(f"unpacked, it is over the limit of {MOST_UNPACKED_MEGABYTES} MB")


def map_among(names: Iterable[PurePosixPath]) -> PurePosixPath:
    """The pack's map, which is the one nearest the top."""
    maps = [name for name in names if name.suffix.lower() in MAP_SUFFIXES]
    if not maps:
        raise BlacktopError("it holds no map; a pack needs a .tmx or .tmj file")
    depth = min(len(name.parts) for name in maps)
    first, *others = sorted(name for name in maps if len(name.parts) == depth)
    if others:
        listed = ", ".join(map(str, [first, *others[:9]]))
        raise BlacktopError(f"it holds {len(others) + 1} maps ({listed}); pack one with `blacktop map pack`")
    return first


def _entries(listed: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    entries = {}
    folders: dict[str, PurePosixPath] = {}  # as each was first spelt
    taken: dict[str, str] = {}
    for entry in listed:
        name = _name_of(entry)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if is_absolute(name) or ".." in parts:
            raise leading_out(name)
        kind = stat.S_IFMT(entry.external_attr >> 16)
        if kind not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise BlacktopError(f"{name!r} is a link or a device; a pack may hold only files")
        is_a_folder = name.endswith("/") or kind == stat.S_IFDIR or entry.external_attr & _IS_A_FOLDER
        if is_a_folder or not parts or any(map(is_litter, parts)):
            continue
        _check(entry, name, parts)
        folder = PurePosixPath()
        for part in parts[:-1]:
            folder = folders.setdefault(folded(str(folder / part)), folder / part)
        key = folded(str(folder / parts[-1]))
        if key in taken:
            raise BlacktopError(f"{taken[key]!r} and {name!r} would be one file; rename one")
        taken[key], entries[folder / parts[-1]] = name, entry
    if both := sorted(taken.keys() & folders.keys()):
        raise BlacktopError(f"{taken[both[0]]!r} is both a file and a folder; rename one")
    return entries


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & _IS_UTF8:
        written = name.encode("cp437")
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = (_unicode_path(entry.extra, written) or written).decode()
    return plain(name).replace("\\", "/")


def _unicode_path(extra: bytes, written: bytes) -> bytes | None:
    """The name in UTF-8 that some archivers add to one in the system's code page.

    Python reads this field only from 3.12, and a pack must open alike everywhere.
    """
    start = struct.pack("<BL", 1, zlib.crc32(written))  # another checksum means that the file was renamed
    at = 0
    while at + 4 <= len(extra):
        tag, size = struct.unpack_from("<HH", extra, at)
        at += 4 + size
        if tag == _UNICODE_PATH and (field := extra[at - size : at]).startswith(start):
            return field.removeprefix(start)
    return None


def _check(entry: zipfile.ZipInfo, name: str, parts: list[str]) -> None:
    if len(parts) > MOST_DEPTH:
        raise BlacktopError(f"{name[:200]!r} is more than {MOST_DEPTH} folders deep, which is the limit")
    if not all(map(is_fit, parts)):
        raise BlacktopError(f"{name[:200]!r} is a name that not every system allows; rename it")
    if entry.flag_bits & _IS_ENCRYPTED:
        raise BlacktopError(f"{name!r} needs a password; zip it without one")
    # Python puts no bound on what the other methods unpack to.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BlacktopError(f"{name!r} is compressed in an unusual way; zip it with Deflate")


def _too_many() -> BlacktopError:
    return BlacktopError(f"it has more than {MOST_FILES:,} files, which is the limit")
