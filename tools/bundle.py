"""Make dist/blacktop, a folder whose `blacktop` program needs no Python. It runs on this kind of system only.

Installs what it needs into build/bundle, so that nothing of .venv gets into the bundle.
"""

import os
import sys

from venv_setup import ROOT, check_python, python_in, step

WORK = ROOT / "build/bundle"
PYTHON = python_in(WORK / "venv")
BUNDLE = ROOT / "dist/blacktop"


def main() -> None:
    check_python()
    os.environ.pop("PYTHONPATH", None)  # what is bundled must be what is installed
    print("Installing Blacktop and PyInstaller in build/bundle.", file=sys.stderr)
    if not PYTHON.exists():
        step([sys.executable, "-m", "venv", str(WORK / "venv")], "make an environment to build in")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step([*pip, ".[bundle]"], "install Blacktop and PyInstaller")
    print("Building; this takes a minute or two.", file=sys.stderr)
    pyinstaller = [str(PYTHON), "-P", "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    folders = ["--workpath", str(WORK), "--distpath", str(BUNDLE.parent)]
    step([*pyinstaller, *folders, "tools/bundle.spec"], "build the bundle")
    size = sum(each.lstat().st_size for each in BUNDLE.rglob("*") if each.is_file())
    print(f"Made {BUNDLE} ({size / 1e6:.0f} MB).")


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(__doc__)
    main()
