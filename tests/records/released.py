"""Reading what a release stored in tests/released."""

import json
import tarfile
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from game.cli import blacktop

RELEASED = Path(__file__).parents[1] / "released"


@cache
def unpacked(version, name):
    with tarfile.open(RELEASED / version / f"{name}.tar.xz") as archive:
        return {each.name: archive.extractfile(each).read() for each in archive}


@cache
def states(version):
    return json.loads(unpacked(version, "records")["states.json"])


def stored(version, name, folder):
    (path := folder / f"{name}.jsonl").write_bytes(unpacked(version, "records")[path.name])
    return path


def printed(*arguments):
    result = CliRunner().invoke(blacktop, [*map(str, arguments), "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
