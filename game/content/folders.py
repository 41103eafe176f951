"""Where the game's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
DOCS = _ROOT / "docs"
FIRST_GAME = ASSETS / "first-game.tmx"
