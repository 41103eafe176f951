"""From a pack to a folder that Tiled opens."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from game.content.checking import digest
from game.content.new_map import PROJECT, project_for_this_machine
from game.content.packs.opening import contents_of, write_files
from game.content.packs.references import PROJECT_SUFFIX
from game.content.paths import top_of_pack
from game.content.road.folder import files_of_pieces
from game.content.scenarios import draft_of
from game.content.tiled import TiledMap, read_map
from game.errors import BlacktopError
from game.files import decode_text

# Other files are left in the pack unless the map uses them, since Tiled or a double click might run them.
_DATA = ".tmx .tmj .tsx .tsj .tx .tj .toml .png .svg .jpg .jpeg .gif .bmp .webp .txt .md .case .jsonl"


@dataclass(frozen=True)
class Unpacked:
    map: Path
    project: Path
    left_out: list[PurePosixPath]


def unpack(tiled: TiledMap, folder: Path) -> Unpacked:
    """Writes the files of a map that was read from a pack into a new or empty folder, whole or not at all."""
    top = top_of_pack(tiled.folder)
    if top is None:
        raise BlacktopError(f"{tiled.path}: this is a map, not a pack; give a .zip file")
    contents = contents_of(tiled.path)
    names = [name for name in contents.files if name.suffix.lower() != PROJECT_SUFFIX]
    used, data = {*tiled.sources, *files_of_pieces(tiled)}, _DATA.split()
    files = {
        name: contents.files[name] for name in names if name.suffix.lower() in data or top / name in used
    }
    project = (tiled.project or tiled.file).parent.relative_to(top) / PROJECT
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BlacktopError(f"{folder} already exists, and is left as it is; choose a new folder")
        beside = folder.absolute().parent
        beside.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=beside, ignore_cleanup_errors=True) as temporary:
            draft = Path(temporary) / "draft"
            write_files(draft, files)
            _write_project(draft / project, tiled, draft / contents.map)
            if folder.exists():
                for part in list(draft.iterdir()):
                    part.rename(folder / part.name)
            else:
                draft.rename(folder)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        raise BlacktopError(f"{folder}: cannot unpack there: {cause or error}") from error
    return Unpacked(folder / contents.map, folder / project, [name for name in names if name not in files])


def _write_project(path: Path, packed: TiledMap, unpacked: Path) -> None:
    """Writes a fresh project. Of the pack's, it takes only the classes, whose defaults are played."""
    project = project_for_this_machine() | {"extensionsPath": ""}  # Tiled runs the scripts in that folder
    if packed.project:
        theirs = json.loads(decode_text(packed.project.read_bytes()))
        project["propertyTypes"] = theirs.get("propertyTypes", [])
    path.write_text(json.dumps(project, indent=2), encoding="utf-8")
    if packed.project:
        return
    with suppress(BlacktopError):
        # The game's classes give drop-downs, but their defaults must not change a map that was made without.
        if digest(draft_of(packed).scenario) != digest(draft_of(read_map(unpacked)).scenario):
            path.write_text(json.dumps(project | {"propertyTypes": []}, indent=2), encoding="utf-8")
