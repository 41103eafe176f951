"""The folder of pieces that a map names."""

from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from game.content.paths import resolve
from game.content.shipped import MAP_SUFFIXES
from game.content.tiled import MapObject, TiledMap, read_map
from game.errors import BlacktopError
from game.files import files_in
from game.text import word

MOST_PIECES = 200

_read: WeakKeyDictionary[TiledMap, list[TiledMap]] = WeakKeyDictionary()


def marks_of(tiled: TiledMap, kind: str) -> list[MapObject]:
    """The objects in play of the class `entry` or `exit`, or of that name and no class."""
    things = (each for layer in tiled.layers if layer.played for each in layer.objects)
    return [each for each in things if (each.kind or word(each.name)) == kind and each.played]


def folder_of(tiled: TiledMap) -> Path | None:
    """None if it starts no road. With no exit and no such folder, `pieces` is the designer's own word."""
    named = tiled.properties.get("pieces", "").strip()
    if not named:
        return None
    folder = folder_named(tiled.folder, named)
    return folder if marks_of(tiled, "exit") or piece_files(folder) else None


def folder_named(start: Path, named: str) -> Path:
    """A piece stands for its folder, since that is what Tiled's file chooser can pick."""
    path = resolve(start, named.strip())
    return path.parent if path.suffix.lower() in MAP_SUFFIXES else path


def piece_files(folder: Path) -> list[Path]:
    return [path for suffix in MAP_SUFFIXES for path in files_in(folder, suffix)]


def files_of_pieces(tiled: TiledMap) -> list[Path]:
    """The folder, and all that its pieces were read from."""
    with suppress(BlacktopError):
        if folder := folder_of(tiled):
            return list(
                dict.fromkeys([folder, *(path for each in pieces_of(tiled) for path in each.sources)])
            )
    return []


def pieces_of(tiled: TiledMap) -> list[TiledMap]:
    """The maps in its folder of pieces. They are read once for each reading of the map."""
    if tiled not in _read:
        folder = folder_of(tiled)
        paths = piece_files(folder) if folder else []
        if folder and folder == resolve(tiled.folder, "."):
            raise BlacktopError("'pieces' names the map's own folder; give the pieces a folder of their own")
        if folder and not paths:
            named = tiled.properties["pieces"]
            raise BlacktopError(f"'pieces' names '{named}', which is no folder with maps in it; change it")
        if len(paths) > MOST_PIECES:
            raise BlacktopError(f"there are {len(paths)} pieces; keep {MOST_PIECES} or fewer")
        _read[tiled] = [read_map(path) for path in paths]
    return _read[tiled]
