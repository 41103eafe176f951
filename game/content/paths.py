"""Following the paths that users' files give. None that starts in a pack may leave it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.errors import BlacktopError
from game.text import plain

_opened_packs: dict[Path, Path] = {}  # each pack, by the temporary folder that holds its files


def resolve(folder: Path, source: str) -> Path:
    """A file as Windows or macOS would find it: with either slash, in any letter case, however accented."""
    path = Path(os.path.normpath(folder / source.replace("\\", "/").replace("\0", "")))
    if (top := top_of_pack(folder)) and not path.is_relative_to(top):
        raise leading_out(source)
    if os.path.exists(path):  # noqa: PTH110 - never raises
        return path
    found = Path(path.anchor)
    for part in path.parts[bool(path.anchor) :]:
        if not os.path.exists(found / part):  # noqa: PTH110
            with suppress(OSError):
                alike = (each.name for each in sorted(found.iterdir()) if folded(each.name) == folded(part))
                part = next(alike, part)
        found /= part
    return found


def folded(name: str) -> str:
    """What all the spellings of a name that some system takes for one have in common."""
    return plain(name).casefold()


def names_a_file(text: str) -> bool:
    """Whether a property's value names a TOML file, as `heroes.toml#Vega` does."""
    return text.partition("#")[0].strip().casefold().endswith(".toml")


def stamp_of(path: Path) -> tuple[int, int] | None:
    """What changes when a file is saved."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def leading_out(source: str) -> BlacktopError:
    return BlacktopError(
        f"the path {source[:200]!r} leads out of the pack; make the pack with `blacktop map pack`"
    )


def confine(folder: Path, pack: Path) -> None:
    """Notes that a folder holds a pack's files."""
    _opened_packs[folder] = pack


def top_of_pack(folder: Path) -> Path | None:
    """The folder of the opened pack that this folder lies in, if there is one."""
    return next((top for top in _opened_packs if folder.is_relative_to(top)), None)


def as_in_pack(text: str) -> str:
    """A message with `siege.zip/heroes.toml` in place of a temporary file's path."""
    for top, pack in _opened_packs.items():
        text = text.replace(str(top), pack.name)
    return text


@contextmanager
def told_as(prefix: str) -> Iterator[None]:
    """Puts some words before each line of an error, and names a pack's files as the user knows them."""
    try:
        yield
    except BlacktopError as error:
        lines = as_in_pack(str(error)).split("\n")
        raise BlacktopError("\n".join(prefix + line for line in lines)) from error
