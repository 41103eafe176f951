"""Damaging files at random. Each reader must take the result, or refuse it in words that name the file.

CI tries a few of each. For a long run:
    python -m tests.fuzz record|case|catalogue|crew|map|pack|season SECONDS [SEED]
"""

import hashlib
import json
import re
import shutil
import sys
import time
import traceback
from functools import cache, reduce
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from game.bots.random_bot import RandomBot
from game.cases.running import run_case
from game.content import load_scenario
from game.content.catalogue import load_catalogue, shipped_catalogue
from game.content.checking import check
from game.content.crews.files import read_crew, shipped_crews
from game.content.crews.sheets import record_sheets
from game.content.shipped import ASSETS
from game.content.tiled import read_map
from game.engine import Match
from game.errors import BlacktopError
from game.records import read_record, verify
from game.records.report import battle_report
from game.records.snapshot import snapshot
from game.records.statistics import tallies
from game.season.facts import Showing
from game.season.folder import FACTS, SeasonFolder
from game.season.games import faults_in
from game.season.manager import bots_business
from game.season.progress import after
from game.ui.export.replay_images import photograph
from game.ui.scene.sprites import figure_picture
from game.ui.session.replay_session import ReplaySession
from tests.content.maps import HERO, SVG, write_map, write_zip
from tests.season import league

TESTS = Path(__file__).parent
ODD_VALUES = [None, True, -1, 0, 1, 7, 25, 10**6, 10**18, -(10**9), 1.5, "", "x", "\0", "é", [], {}, [0, 0]]
ODD_WORDS = [
    "",
    "-1",
    "0",
    "99999999999",
    "1e999",
    "nan",
    "1,2",
    "=",
    '"',
    "none",
    "yes",
    "é",
    "[",
    "\0",
    "a.b",
    "<",
    "{}",
]


def chained(lines):
    """The lines with their hashes worked out from the documentation, by the standard library alone."""
    digest, done = "", []
    for number, line in enumerate(lines):
        bare = {key: value for key, value in line.items() if key != "hash"}
        canonical = json.dumps(bare, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        digest = hashlib.sha256((digest + canonical).encode()).hexdigest()
        done.append(bare | {"hash": digest} if number else bare)
    return done


def slots(value):
    """Every (holder, key) in a JSON value."""
    if not isinstance(value, dict | list):
        return []
    keys = value if isinstance(value, dict) else range(len(value))
    return [slot for key in keys for slot in ((value, key), *(slots(value[key]) if key != "ground" else ()))]


def garbled(data, chance):
    if chance.random() < 0.2:
        start = chance.randrange(len(data))
        return (
            data[:start]
            + chance.randbytes(chance.randrange(4))
            + data[start + chance.choice([1, 9, 10**9]) :]
        )
    parts = re.split(r"([\w.+-]+)", data.decode())
    for _ in range(chance.choice([1, 1, 3])):
        parts[chance.randrange(1, len(parts), 2)] = chance.choice(chance.choice([ODD_WORDS, parts[1::2]]))
    return "".join(parts).encode()


def record(folder, chance):
    """Mostly forged with true hashes, so that the damage gets past the first check."""
    path, source = folder / "fuzzed.jsonl", chance.choice(sorted((TESTS / "golden").glob("*.jsonl")))
    texts = source.read_bytes().splitlines(True)[: chance.randrange(2, 60)]
    lines = [json.loads(text) for text in texts]
    places = slots(chance.choice([lines[0], lines[-1], chance.choice(lines)]))
    holder, key = chance.choice(places)
    alike = [other[name] for other, name in places if type(other[name]) is type(holder[key])]
    holder[key] = json.loads(json.dumps(chance.choice(chance.choice([ODD_VALUES, alike]))))
    forged = "".join(json.dumps(line) + "\n" for line in chained(lines)).encode()
    path.write_bytes(forged if chance.random() < 0.9 else garbled(b"".join(texts), chance))

    def read():
        verify(read_record(path))
        match = read_record(path).open()
        json.dumps([battle_report(match), snapshot(match), str(tallies(match))])
        if chance.random() < 0.15:
            photograph(ReplaySession(match, None, None), (320, 200))
        for _ in range(3):
            if match.pending:
                match.play(RandomBot(1).choose(match))

    return path, read


def case(folder, chance):
    shutil.copy(TESTS / "cases" / "examples.toml", folder)
    path = folder / "fuzzed.case"
    source = chance.choice(sorted((TESTS / "cases").glob("*.case"))).read_bytes()
    path.write_bytes(garbled(re.sub(rb"#.*", b"", source), chance))
    return path, lambda: run_case(path)


def catalogue(folder, chance):
    copy = shutil.copytree(ASSETS / "catalogue", folder / "catalogue", dirs_exist_ok=True)
    path = chance.choice(sorted(copy.iterdir()))
    path.write_bytes(garbled(re.sub(rb"#.*", b"", path.read_bytes()), chance))
    return copy, lambda: load_catalogue(copy)


def crew(folder, chance):
    path = folder / "fuzzed.toml"
    path.write_bytes(garbled(chance.choice(shipped_crews()).read_bytes(), chance))

    def read():
        record_sheets(read_crew(path, shipped_catalogue()), shipped_catalogue())
        Match.start(load_scenario("standoff", crews={"gangers": path}), 1)

    return path, read


def a_map(folder, chance):
    path = write_map(folder)
    path.write_bytes(garbled(path.read_bytes(), chance))
    return path, lambda: load_scenario(path)


def pack(folder, chance):
    """The damage is to the zip itself, to a name in it or to one of its files."""
    write_map(folder / "map", ('name="profile" value="solo"', 'name="character" value="heroes.toml#Vega"'))
    files = {name: (folder / "map" / name).read_bytes() for name in ("corner.tmx", "set.tsx")}
    files |= {"heroes.toml": HERO.encode(), "vega.svg": SVG.encode()}
    name, damage = chance.choice(sorted(files)), chance.choice(["zip", "name", "file", "file"])
    if damage == "name":
        files["a" + garbled(f"/b/{name}".encode(), chance).decode(errors="replace")] = files.pop(name)
    elif damage == "file":
        files[name] = garbled(files[name], chance)
    files["art/crate.png"] = (folder / "map" / "art" / "crate.png").read_bytes()
    path = write_zip(folder / "fuzzed.zip", files)
    if damage == "zip":
        data = bytearray(path.read_bytes())
        data[chance.choice([chance.randrange(len(data)), -chance.randrange(1, 300)])] = chance.randrange(256)
        path.write_bytes(data)

    def read():
        check(read_map(path))
        scenario = load_scenario(path)
        for unit in scenario.units:
            figure_picture(scenario.catalogue, unit.profile, (0, 0, 255), 10)

    return path, read


@cache
def _a_season():
    """The lines of a season in which one game has been played and the bots have shopped."""
    first = league.rolling({"Ann": 1, "Mule": 1}, bots=True)
    facts = league.result(first, "Blues", Showing("Ann", True, ("left_leg",), ("X",) * 3), wrecks=("Mule",))
    facts += bots_business(reduce(after, facts, first))
    return msgspec.json.encode([first.header, *facts])


def season(folder, chance):
    """Forged with true hashes, as a record is."""
    lines = json.loads(_a_season())
    part = chance.choice([lines[0], lines[0]["terms"], lines[0]["entrants"], lines[1:], lines[1:]])
    holder, key = chance.choice(places := slots(part))
    alike = [other[name] for other, name in places if type(other[name]) is type(holder[key])]
    holder[key] = json.loads(json.dumps(chance.choice(chance.choice([ODD_VALUES, alike]))))
    forged = "".join(json.dumps(line) + "\n" for line in league.chained(lines)).encode()
    (folder / FACTS).write_bytes(forged if chance.random() < 0.9 else garbled(forged, chance))

    def read():
        opened = SeasonFolder(folder)
        list(faults_in(opened))
        opened.add(*bots_business(opened.season))

    return folder, read


READERS = {
    "season": season,
    "record": record,
    "case": case,
    "catalogue": catalogue,
    "crew": crew,
    "map": a_map,
    "pack": pack,
}


def try_one(reader, folder, seed):
    """Whether it was refused."""
    path, read = READERS[reader](folder, Random(seed))
    try:
        read()
    except BlacktopError as error:
        if str(path) not in str(error):
            raise
        return True
    return False


if __name__ == "__main__":
    first = seed = int(sys.argv[3]) if sys.argv[3:] else 0
    deadline, slowest = time.monotonic() + int(sys.argv[2]), (0, 0)
    with TemporaryDirectory() as folder:
        while (began := time.monotonic()) < deadline:
            try:
                try_one(sys.argv[1], Path(folder), seed)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                print(f"seed {seed}: {Path(place.filename).name}:{place.lineno}: {error!r:.150}", flush=True)
            slowest, seed = max(slowest, (time.monotonic() - began, seed)), seed + 1
    print(f"{seed - first} files; the slowest took {slowest[0]:.1f} s (seed {slowest[1]})")
