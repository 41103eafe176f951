"""Run Blacktop as on Windows, under Wine. Needs Linux with `wine`, `micromamba` and `git`.

    python3 tools/wine.py run ARGUMENTS      tools/run.py: the window, or any `blacktop` command
    python3 tools/wine.py test ARGUMENTS     tools/test.py, in one process
    python3 tools/wine.py bundle             tools/bundle.py; the result is copied to dist/windows/blacktop
    python3 tools/wine.py bundled ARGUMENTS  the program that `bundle` made
    python3 tools/wine.py python ARGUMENTS   the Python of the copy's .venv

Each works on a copy of the checkout, C:\\blacktop, so that this one keeps its own .venv. Wine's drive,
conda-forge's Python and the wheels are kept in $BLACKTOP_WINE, or else in ~/.cache/blacktop-wine.
"""

import filecmp
import json
import os
import shutil
import subprocess
import sys
import threading
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import IO

from venv_setup import ROOT, step

PYTHON_VERSION = "3.11"  # later ones copy files with CopyFile2, which Wine 8 lacks
# pip reads a dependency's conditions for the system that it runs on, and so would leave these out.
ONLY_ON_WINDOWS = ["colorama", "pefile", "pywin32-ctypes"]
FOR_AN_EDITABLE_INSTALL = ["editables"]

HOME = Path(os.environ.get("BLACKTOP_WINE") or Path.home() / ".cache/blacktop-wine").resolve()
PREFIX = HOME / "prefix"
DRIVE = PREFIX / "drive_c"
COPY = DRIVE / "blacktop"
PYTHON = DRIVE / "python/python.exe"
BUNDLE = ROOT / "dist/windows/blacktop"


def main(task: str, arguments: list[str]) -> int:
    for program in ("wine", "micromamba", "git"):
        if not shutil.which(program):
            sys.exit(f"This needs the program {program}; install it first.")
    make_drive()
    if task == "bundled":
        if not BUNDLE.is_dir():
            sys.exit(f"There is no {BUNDLE}; run tools/wine.py bundle first.")
        return wine(BUNDLE / "blacktop.exe", *arguments)
    install_python()
    fetch_wheels()
    copy_checkout()
    if task == "run":
        return wine(PYTHON, r"C:\blacktop\tools\run.py", *arguments)
    if task == "test":
        return wine(PYTHON, r"C:\blacktop\tools\test.py", "-n", "0", *arguments)
    if task == "python":
        return wine(PYTHON, r"C:\blacktop\tools\run.py", "--version", quietly=True) or wine(
            COPY / ".venv/Scripts/python.exe", *arguments
        )
    code = wine(PYTHON, r"C:\blacktop\tools\bundle.py", *arguments, quietly=True)
    if code == 0:
        shutil.rmtree(BUNDLE, ignore_errors=True)
        print(shutil.copytree(COPY / "dist/blacktop", BUNDLE))
    return code


def make_drive() -> None:
    stamp = HOME / "drive-made"
    if not stamp.exists():
        HOME.mkdir(parents=True, exist_ok=True)
        if wine("winecfg", "-v", "win10", quietly=True):
            sys.exit("Could not make Wine's drive; the messages above say why.")
        stamp.touch()


def install_python() -> None:
    if not PYTHON.exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
        channel = ["--override-channels", "--channel", "conda-forge"]
        step([*create, *channel, "--prefix", str(PYTHON.parent), f"python={PYTHON_VERSION}"], "fetch Python")
        give_caches_a_drive()


def give_caches_a_drive() -> None:
    """The bundle takes licences from conda's cache, whose Linux path Wine knows as one on Z:."""
    for path in (PYTHON.parent / "conda-meta").glob("*.json"):
        package = json.loads(path.read_bytes())
        package["extracted_package_dir"] = f"Z:{package['extracted_package_dir']}"
        path.write_text(json.dumps(package), "utf-8")


def fetch_wheels() -> None:
    """Fetches all that the project can need, so that pip under Wine needs no network."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    extras = settings["project"]["optional-dependencies"]
    listed = [*settings["build-system"]["requires"], *settings["project"]["dependencies"]]
    listed += [each for extra in ("dev", "rl", "bundle") for each in extras[extra]]
    wanted = [each for each in listed if not each.startswith("blacktop")]
    wanted += [*ONLY_ON_WINDOWS, *FOR_AN_EDITABLE_INSTALL]
    stamp = HOME / "wheels-fetched"
    if stamp.exists() and stamp.read_text("utf-8").splitlines() == wanted:
        return
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", str(DRIVE / "wheels")]
    windows = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:"]
    step([*pip, *windows, *wanted], "fetch the wheels for Windows")
    stamp.write_text("\n".join(wanted), "utf-8")


def copy_checkout() -> None:
    """Brings the copy up to date with every file that git does not ignore."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = os.fsdecode(subprocess.check_output(listing, cwd=ROOT)).split("\0")
    names = {name for name in listed if (ROOT / name).is_file()}
    stamp = HOME / "files-copied"
    if stamp.exists():
        for name in set(stamp.read_text("utf-8").splitlines()) - names:
            (COPY / name).unlink(missing_ok=True)
    for name in names:
        if not ((COPY / name).is_file() and filecmp.cmp(ROOT / name, COPY / name)):
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, COPY / name)
    stamp.write_text("\n".join(names), "utf-8")


def wine(*command: str | Path, quietly: bool = False) -> int:
    """Runs a program, and returns its exit code. `quietly` sends its output to standard error.

    Its streams are pipes, since Python cannot start under Wine with a Linux file or terminal for one.
    """
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["wine", *command], env=environment(), stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
    ) as process:
        assert process.stdin
        process.stdin.close()
        streams = [(process.stdout, sys.stderr if quietly else sys.stdout), (process.stderr, sys.stderr)]
        relays = [threading.Thread(target=relay, args=(source, to.buffer)) for source, to in streams]
        for each in relays:
            each.start()
        for each in relays:
            each.join()
    return process.returncode


def relay(source: IO[bytes], target: IO[bytes]) -> None:
    while data := source.read(4096):
        with suppress(BrokenPipeError):
            target.write(data)
            target.flush()


def environment() -> dict[str, str]:
    """This shell's variables, without those that would lead Windows programs to Linux's Python."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PIP_"))}
    return (
        {"WINEDEBUG": "-all"}
        | kept
        | {
            "LC_ALL": "C.UTF-8",  # for accents in file names; Windows programs still get code page 1252
            "WINEPREFIX": str(PREFIX),
            "WINEPATH": r"C:\python\Library\bin",  # where conda-forge keeps the libraries of its Python
            # No offer to install more, no entry in Linux's menus, and no dialog that waits after a crash.
            # The C library is the one that comes with Python, since NumPy needs more than Wine's has.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": r"C:\wheels",
            "PIP_NO_COMPILE": "0",  # pip reads this one the wrong way round: it compiles nothing
        }
    )


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in ("run", "test", "bundle", "bundled", "python"):
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], sys.argv[2:]))
