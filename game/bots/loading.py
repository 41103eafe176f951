"""Finding the class of a user's own bot. Only a name that the user gave may be passed to `load_class`."""

import os
import pkgutil
import sys
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from game.bots.guest import cause_of, printing_aside
from game.errors import BlacktopError, suggest

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "blacktop.bots"


def entry_points() -> dict[str, list["EntryPoint"]]:
    """The bots that installed packages declare, by their names in lower case. None is imported."""
    from importlib import metadata  # slow to import, and replays need none

    found: dict[str, list[EntryPoint]] = {}
    for each in sorted(metadata.entry_points(group=GROUP), key=lambda each: each.name):
        found.setdefault(each.name.casefold(), []).append(each)
    return found


def load_class(name: str, address: str) -> Any:
    """The class at `FILE.py:Class` or `module:Class`. `name` is what errors call the bot."""
    source, _, class_name = address.rpartition(":")  # a Windows path has a colon of its own
    source, class_name = source.strip(), class_name.strip()
    if not source or not all(part.isidentifier() for part in class_name.split(".")):
        raise BlacktopError(f"the bot '{name}' names no class; give FILE.py:Class or module:Class")
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - it leaves an unknown ~user as it is
    is_a_file = path.suffix.casefold() == ".py"
    if is_a_file and not os.path.isfile(path):  # noqa: PTH113 - it raises for no name, however long
        raise BlacktopError(f"the bot '{name}' cannot be loaded: there is no file {path}")
    try:
        with printing_aside():
            found: Any = _run_file(path.resolve()) if is_a_file else _import(source)
    except (Exception, SystemExit) as error:
        raise BlacktopError(f"the bot '{name}' cannot be loaded: {cause_of(error)}") from error
    for part in class_name.split("."):
        if not hasattr(found, part):
            bots = [key for key, each in vars(found).items() if hasattr(each, "choose")]
            raise BlacktopError(f"the bot '{name}': {source} has no '{part}'; {suggest(part, bots)}")
        found = getattr(found, part)
    if not callable(found) or (isinstance(found, type) and not hasattr(found, "choose")):
        raise BlacktopError(f"the bot '{name}': {class_name} must be a class with a method choose(seat)")
    return found


def _run_file(path: Path) -> ModuleType:
    """Runs a file once, under a name of its own, so that a bot in `random.py` replaces no other module."""
    name = f"blacktop_bot_{sha256(os.fsencode(path)).hexdigest()[:12]}"
    if name not in sys.modules:
        _look_also_in(path.parent)
        loader = SourceFileLoader(name, str(path))
        spec = spec_from_loader(name, loader)
        assert spec
        sys.modules[name] = module_from_spec(spec)  # dataclasses look for it there while it runs
        try:
            loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _import(module: str) -> object:
    _look_also_in(Path.cwd())
    return pkgutil.resolve_name(f"{module}:")


def _look_also_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
