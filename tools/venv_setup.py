"""Makes `.venv` when it is missing or out of date. Runs on a bare Python."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


PYTHON = python_in(VENV)


def check_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what tells a user so
        sys.exit(f"Blacktop needs Python 3.11 or newer; this is {sys.version.split()[0]}.")


def prepare(dev: bool) -> None:
    check_python()
    # An editable install points at this folder, so a moved checkout must be installed again.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / ("installed-dev" if dev else "installed")
    if PYTHON.exists() and stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this is needed only once.", file=sys.stderr)
    if not (PYTHON.exists() and (VENV / "installed").exists()):
        step([sys.executable, "-m", "venv", str(VENV)], "make .venv (on Debian, install python3-venv)")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step([*pip, "--editable", ".[dev]" if dev else "."], "install the dependencies")
    for name in {"installed", stamp.name}:
        (VENV / name).write_text(wanted)


def hand_over(*arguments: str) -> None:
    """Run the environment's Python in place of this one, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both. Were this one to heed it, it would kill the other before that had saved the game.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def step(command: "list[str]", purpose: str) -> None:
    # Standard output is kept for the game's result.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"Could not {purpose}; the messages above say why.")
