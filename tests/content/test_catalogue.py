import shutil

import pytest

from game.content.catalogue import load_catalogue, shipped_catalogue
from game.content.shipped import ASSETS
from game.errors import BlacktopError


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ASSETS / "catalogue", tmp_path / "catálogo mío")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("weapons", '"2d6+3"', '"lots"', r"firearms\.streetmaster: .*`damage`"),
        ("weapons", "magazine = 12", "magazin = 12", r"firearms\.streetmaster: .*unknown field `magazin`"),
        ("weapons", "range_m = 400", "", r"firearms\.ronin: give one of range_m and range_spaces"),
        ("characters", "wits = 8", "wits = 10", r"profiles\.solo: .*6, 8 and 10, one each"),
        ("characters", "hits = 15", "hits = 19", r"profiles\.solo: .*2 to 18"),
        (
            "characters",
            "close_combat = 2, grit",
            "rifle = 1, close_combat = 2, grit",
            r"profiles\.solo: specialisms are three",
        ),
        ("characters", '"armalite_44"', '"armalite44"', r"profiles\.solo\.gun: .*did you mean 'armalite_44'"),
        ("vehicles", '"operative"', '"oprative"', r"vehicles\.interceptor\.driver: .*'operative'"),
        ("figures", "unaimed = -2", "unaimed = -2.5", r"figures: .*`unaimed`"),
        ("armour", "[armour.", "[armor.", "unknown table 'armor'; did you mean 'armour'"),
        ("armour", "sp = 4", "sp = ", r".*line \d+"),
    ],
)
def test_an_error_names_file_and_field(folder, file, old, new, message):
    path = folder / f"{file}.toml"
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(BlacktopError, match=rf"{file}\.toml: {message}"):
        load_catalogue(folder)


def test_files_saved_on_windows_read_the_same(folder):
    for path in folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_catalogue(folder) == shipped_catalogue()


def test_shipped_firearms_have_the_published_figures(shared):
    table = [
        [cell.strip() for cell in line.split("|")]
        for line in (shared / "FIGURES.md").read_text("utf-8").splitlines()
    ]
    rows = {row[1]: (row[4], row[5], row[7]) for row in table if len(row) == 10}
    for gun in shipped_catalogue().firearms.values():
        if gun.kind != "mounted":
            assert (gun.damage, str(gun.magazine), str(gun.range_m)) == rows[gun.name]
