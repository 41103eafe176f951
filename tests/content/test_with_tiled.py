"""Held to Tiled's own programs."""

import base64
import gzip
import re
import shutil
import struct
import zlib

import pytest
import zstandard

from game.content import load_scenario
from game.content.checking import digest
from game.content.shipped import ASSETS, MAPS, shipped_maps
from tools.compare_with_tiled import maps_under, run, share_that_differs

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")

NOT_DRAWN_BY_TILED = {"forest", "desert_missing_image"}
CSV = re.compile(r'<data encoding="csv">([^<]*)</data>')


def as_chunks(text):
    size = re.search(r' width="\d+" height="\d+"', text)[0]
    text = CSV.sub(rf'<data encoding="csv"><chunk x="0" y="0"{size}>\1</chunk></data>', text)
    return text.replace('infinite="0"', 'infinite="1"')


def compressed(name, compress):
    def change(text):
        def base64_of(found):
            gids = [*map(int, found[1].split(","))]
            raw = compress(struct.pack(f"<{len(gids)}I", *gids))
            return f'<data encoding="base64" compression="{name}">{base64.b64encode(raw).decode()}</data>'

        return CSV.sub(base64_of, text)

    return change


@pytest.mark.parametrize("name", shipped_maps())
def test_our_maps_keep_their_digest_however_tiled_saves_them(tmp_path, name):
    shutil.copytree(ASSETS / "tilesets", tmp_path / "assets" / "tilesets")
    folder = shutil.copytree(MAPS, tmp_path / "maps")
    text = (folder / f"{name}.tmx").read_text("utf-8")
    ways = [
        (str, "json", "tmj", [], '"source"'),
        (str, "tmx", "tmx", ["--embed-tilesets", "--resolve-types-and-properties"], "<image "),
        (as_chunks, "json", "tmj", ["--embed-tilesets"], '"chunks"'),
        (as_chunks, "tmx", "tmx", [], "<chunk "),
        (compressed("zlib", zlib.compress), "json", "tmj", [], '"zlib"'),
        (compressed("gzip", gzip.compress), "tmx", "tmx", [], '"gzip"'),
        (compressed("zstd", zstandard.compress), "tmx", "tmx", [], '"zstd"'),
    ]
    expected = digest(load_scenario(name))
    for number, (change, kind, suffix, options, mark) in enumerate(ways):
        saved = folder / f"saved-{number}.{suffix}"
        (folder / "given.tmx").write_text(change(text), "utf-8")
        run("tiled", "--export-map", kind, *options, folder / "given.tmx", saved)
        assert mark in saved.read_text("utf-8")
        assert digest(load_scenario(saved)) == expected, mark


def test_public_maps_are_drawn_as_tiled_draws_them(shared):
    root = shared / "tiled" / "public"
    orthogonal = [path for path in maps_under(root) if b'"orthogonal"' in path.read_bytes()]
    assert len(orthogonal) == 25
    shares = {
        path.name: share_that_differs(path, root)
        for path in orthogonal
        if path.stem not in NOT_DRAWN_BY_TILED
    }
    assert {name: share for name, share in shares.items() if share > 0.001} == {}
