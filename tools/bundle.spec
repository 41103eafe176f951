"""What PyInstaller puts in the bundle. tools/bundle.py runs this, with Blacktop installed from its wheel."""

import pkgutil
import runpy
import shutil
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

import pygame
from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import game
from game.content.folders import ASSETS

WORK = Path(workpath)

# A user's bot may import the standard library, so all of it goes in, but for these.
LEFT_OUT = {
    *("antigravity", "this", "test", "idlelib", "tkinter", "turtle", "turtledemo", "curses"),
    *("distutils", "ensurepip", "lib2to3", "msilib", "pydoc_data", "venv", "crypt", "nis"),
    *("readline", "_dbm", "_gdbm"),  # they would bring libraries under the GPL
}
# What our libraries can use, but are never asked to.
UNUSED = [
    *("setuptools", "pkg_resources", "pygame.docs", "pygame.examples", "pygame.tests"),
    *("PIL._avif", "zstandard._cffi", "zstandard.backend_cffi"),
]
# Every Linux has the first two, and its graphics driver may need newer ones. The others only play music.
UNWANTED_LIBRARIES = ("libstdc++.so", "libgcc_s.so", "libxmp.dll", "libwavpack-1.dll")


def standard_library():
    for name in sorted(sys.stdlib_module_names - LEFT_OUT):
        if not name.startswith("_") and (spec := find_spec(name)):
            yield name
            for inner in pkgutil.walk_packages(spec.submodule_search_locations or [], f"{name}."):
                if not {"test", "__main__"} & set(inner.name.split(".")):
                    yield inner.name


icon = pygame.image.load_sized_svg(ASSETS / "icon.svg", (256, 256))
pygame.image.save(icon, WORK / "blacktop.png")
Image.open(WORK / "blacktop.png").save(WORK / "blacktop.ico")

# The version is read from here. The rest of the folder would tell where the bundle was built.
metadata = next(each for each in distribution("blacktop").files if each.name == "METADATA")

found = Analysis(
    [shutil.copyfile(Path(game.__file__).with_name("__main__.py"), WORK / "blacktop.py")],
    hiddenimports=[
        *collect_submodules("game", lambda name: not name.startswith("game.aec")),
        *standard_library(),
    ],
    excludes=[*sorted(LEFT_OUT), *UNUSED],
    datas=[
        *collect_data_files("game"),
        *collect_data_files("font_source_sans_pro", includes=["**/*-Regular.ttf", "**/*-Bold.ttf"]),
        (str(metadata.locate()), str(metadata.parent)),
    ],
    module_collection_mode={"pygame": "py", "pytmx": "py"},  # their licence lets a user replace them
)
found.binaries = [each for each in found.binaries if not Path(each[0]).name.startswith(UNWANTED_LIBRARIES)]
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="blacktop",
    upx=False,
    # Commands need a console. One that Windows opens for a double click is put out of sight.
    **({"icon": str(WORK / "blacktop.ico"), "hide_console": "hide-early"} if sys.platform == "win32" else {}),
)
bundle = Path(COLLECT(program, found.binaries, found.datas, name="blacktop", upx=False).name)

shutil.copyfile(WORK / "blacktop.png", bundle / "blacktop.png")
sources = {Path(source) for _, source, kind in found.pure + found.binaries + found.datas if kind != "SYMLINK"}
libraries = {Path(source) for _, source, kind in found.binaries if kind == "BINARY"}
write_licences = runpy.run_path(str(Path(SPECPATH) / "bundle_licences.py"))["write_licences"]
write_licences(bundle / "licences", sources, libraries, WORK)
