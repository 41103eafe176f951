"""Gathers the licences of what a bundle holds, by asking who installed each of its files."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

_LICENCE = re.compile(r"(?i)(licen[cs]e|copying|notice|l?gpl)[^/]*(?<!\.py)(?<!\.pyc)")
_PYTHON = Path(sys.base_prefix)
# pygame-ce's wheel for Linux holds these two, but neither it nor its source holds their licences.
# SDL_mixer's own builds do, and PySDL2 passes those on. Debian 12 has an older libxmp than the wheel.
_SDL_BUILDS = "pysdl2-dll==2.32.10"
_IN_SDLS_BUILDS = {"libxmp": "LICENSE.xmp.txt", "libwavpack": "LICENSE.wavpack.txt"}
_PREFACE = """\
Blacktop comes with the software below. Each has a folder here with its licence.

pygame-ce and PyTMX are under the GNU LGPL, as are some of the sound libraries that come with pygame-ce.
They are unchanged, and are kept as separate files in _internal, where you may replace them.
The folders of pygame-ce and Pillow also hold the licences of the libraries that come with those two.
On Linux those include ALSA's libasound and libsndfile, whose licence is pygame-ce's LGPL.txt.
"""


@dataclass(frozen=True)
class Part:
    """Something in the bundle that others made."""

    name: str
    version: str
    texts: dict[str, bytes]  # by file name


def write_licences(folder: Path, sources: set[Path], libraries: set[Path], work: Path) -> None:
    """`sources` are the files that were bundled, and `libraries` are the shared libraries among them."""
    parts = [_python(), *_packages(sources, work), *_music_libraries(libraries, work)]
    unknown = []
    for library in sorted(each for each in libraries if not _is_pythons_own(each)):
        if part := _from_conda(library) or _from_debian(library):
            parts.append(part)
        else:
            unknown.append(library.name)
    lines = [_PREFACE]
    for name, part in sorted({each.name.lower(): each for each in parts}.items()):
        lines.append(f"{part.name} {part.version}".strip())
        (folder / name).mkdir(parents=True)
        for file, text in part.texts.items():
            (folder / name / file).write_bytes(text)
        if not part.texts:
            unknown.append(part.name)
    if unknown:
        lines.append(f"\nNo licence was found for: {', '.join(unknown)}.")
        print(lines[-1], f"Add them to {folder} before you share the bundle.", file=sys.stderr)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _texts(paths: list[Path]) -> dict[str, bytes]:
    """The files' contents, by names that are numbered where they would clash."""
    texts: dict[str, bytes] = {}
    for path in filter(Path.is_file, paths):
        name = f"{len(texts)}-{path.name}" if path.name in texts else path.name
        texts[name] = path.read_bytes()
    return texts


def _python() -> Part:
    standard_library = Path(sysconfig.get_path("stdlib"))
    places = [standard_library / "LICENSE.txt", _PYTHON / "LICENSE.txt", _PYTHON / "LICENSE_PYTHON.txt"]
    return Part("Python", platform.python_version(), _texts(places))


def _is_pythons_own(library: Path) -> bool:
    """Whether the licence of Python, or of one of its packages, covers a library."""
    if library.is_relative_to(sys.prefix) or re.match(r"(lib)?python3", library.name):
        return True
    # The installer for Windows puts the terms of all its libraries into one LICENSE.txt.
    return library.is_relative_to(_PYTHON) and (_PYTHON / "LICENSE.txt").is_file()


def _packages(sources: set[Path], work: Path) -> Iterator[Part]:
    bundled = {os.path.normcase(each) for each in sources}
    for package in metadata.distributions():
        files = [Path(each.locate()) for each in package.files or ()]
        is_bundled = any(os.path.normcase(each) in bundled for each in files)
        # PyInstaller's own code starts the program.
        if package.name != "blacktop" and (is_bundled or package.name == "pyinstaller"):
            texts = _texts([each for each in files if _LICENCE.fullmatch(each.name)])
            if package.name == "pygame-ce":
                texts |= _of_pygames_libraries(package.version, work)
            yield Part(package.name, package.version, texts)


def _of_pygames_libraries(version: str, work: Path) -> dict[str, bytes]:
    """pygame-ce's wheels hold SDL and its codecs, but only its source archive holds their licences."""
    archive = _fetched(work, f"pygame_ce-{version}.tar.gz", "--no-binary", f"pygame-ce=={version}")
    with tarfile.open(archive) as source:
        files = {each.name: source.extractfile(each) for each in source if "/docs/licenses/" in each.name}
        return {Path(name).name: file.read() for name, file in files.items() if file}


def _music_libraries(libraries: set[Path], work: Path) -> Iterator[Part]:
    for name, licence in _IN_SDLS_BUILDS.items():
        if any(each.name.startswith(name) for each in libraries):
            with zipfile.ZipFile(_fetched(work, "pysdl2_dll-*.whl", _SDL_BUILDS)) as wheel:
                found = [each for each in wheel.namelist() if each.endswith(f"/{licence}")]
                yield Part(name, "", {Path(each).name: wheel.read(each) for each in found})


def _fetched(work: Path, pattern: str, *request: str) -> Path:
    """A package's archive, which is downloaded the first time. Nothing in it is installed or run."""
    if not any(work.glob(pattern)):
        fetch = [sys.executable, "-m", "unearth", "--download", str(work), *request]
        if subprocess.call(fetch, stdout=subprocess.DEVNULL) or not any(work.glob(pattern)):
            sys.exit(f"Could not fetch {request[-1]}, for its licences. Save it as {work / pattern}")
    return max(work.glob(pattern))


def _from_conda(library: Path) -> Part | None:
    for path in (_PYTHON / "conda-meta").glob("*.json"):
        package = json.loads(path.read_bytes())
        if any(_PYTHON / each == library for each in package["files"]):
            if package["license"] == "blessing":  # SQLite's, which comes with no text
                return Part(
                    package["name"], package["version"], {"NOTE.txt": b"It is in the public domain.\n"}
                )
            licences = Path(package["extracted_package_dir"], "info/licenses")
            return Part(package["name"], package["version"], _texts(sorted(licences.rglob("*"))))
    return None


def _from_debian(library: Path) -> Part | None:
    if not shutil.which("dpkg-query"):
        return None
    # By its last folder and name, since /lib and /usr/lib are one folder that dpkg knows by either name.
    search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
    name = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
    if not name:
        return None
    version = subprocess.check_output(["dpkg-query", "--show", name], text=True).split()[1]
    texts = _texts([Path("/usr/share/doc", name, "copyright")])
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", b"".join(texts.values()).decode())
    return Part(name, version, texts | _texts([Path(each) for each in sorted(set(cited))]))
