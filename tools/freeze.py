"""Store what a release makes in tests/released/VERSION, for every later release to open and verify.

Run it once, on the commit that is released. It refuses to touch a folder that exists.
"""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click
import msgspec
from printed_state import Fields, digest_of, fields_of

from game.bots import BOTS, Seat
from game.cases.running import run_case
from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine import commands as c
from game.engine.events import Event
from game.errors import IllegalCommandError
from game.records import Recorder, read_record
from game.records.snapshot import snapshot

TESTS = Path(__file__).resolve().parent.parent / "tests"
_UNFINISHED = 25  # commands
_MOST_COMMANDS = 260
_WORDS = (
    *("type", "decision", "action", "order", "manoeuvre", "ability", "purpose", "cause", "reason", "result"),
    *("outcome", "kind", "mode", "hazard", "change", "how", "part", "passive", "band", "status", "fault"),
)


@dataclass(frozen=True)
class Recipe:
    scenario: str
    player: str  # a bot, or "orders"
    seed: int
    most_commands: int | None = _MOST_COMMANDS
    firefight: bool = False
    crews: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        parts = [self.scenario, *self.crews, self.player, str(self.seed)]
        if self.firefight:
            parts.append("firefight")
        if self.most_commands == _UNFINISHED:
            parts.append("unfinished")
        return "-".join(parts)


def far_fetched_commands(match: Match, chance: Random) -> Iterator[c.Command]:
    """What no bot says: runs across the table, every standing order, and undo."""
    assert match.pending
    unit, (width, depth) = match.pending.unit, match.scenario.board.size
    if chance.random() < 0.04:
        yield c.Undo()
    if chance.random() < 0.5:
        for _ in range(4):
            yield c.GiveOrder(unit, "run", to=(chance.randrange(width), chance.randrange(depth)))
    if chance.random() < 0.5:
        orders = [each for each in match.options() if isinstance(each, c.GiveOrder)]
        chance.shuffle(orders)
        yield from sorted(orders, key=lambda each: each.order in ("watch", "run"))


def play(recipe: Recipe) -> Match:
    sides = load_scenario(recipe.scenario).sides
    crews = dict(zip(sides, recipe.crews, strict=False))
    match = Match.start(
        load_scenario(recipe.scenario, "firefight" if recipe.firefight else None, crews), recipe.seed
    )
    chance = Random(recipe.seed)
    bot = BOTS["ganger" if recipe.player == "orders" else recipe.player](recipe.seed)
    while match.pending and match.commands != recipe.most_commands:
        for command in far_fetched_commands(match, chance) if recipe.player == "orders" else ():
            try:
                match.play(command)
            except IllegalCommandError:
                continue
            break
        else:
            match.play(bot.choose(Seat(match)))
    return match


def traits_of(record: bytes) -> set[str]:
    """Each kind of command and event, with each word that it carries, less names and numbers."""
    header, *lines = (json.loads(line) for line in record.splitlines())
    scenario = header["scenario"]
    entries = [
        each for name, table in scenario["catalogue"].items() if name != "figures" for each in table.values()
    ]
    names = {each["name"] for each in (*scenario["units"], *entries)}
    named = re.compile(
        "|".join([*map(re.escape, sorted(names, key=len, reverse=True)), r"Marker \w+", r"\d+"])
    )
    traits: set[str] = set()

    def collect(kind: str, value: Any) -> None:
        if isinstance(value, list):
            for each in value:
                collect(kind, each)
        elif isinstance(value, dict):
            for field, each in value.items():
                if field in _WORDS and isinstance(each, str):
                    traits.add(f"{kind}.{field}={named.sub('_', each)}")
                elif each is True:
                    traits.add(f"{kind}.{field}")
                else:
                    collect(kind, each)

    for line in lines:
        for each in filter(None, (line["command"], *line["events"])):
            collect(each["type"], each)
    return traits


def record_of(recipe: Recipe) -> bytes:
    return Recorder(play(recipe), Path(), recipe.name).contents()


def always_kept() -> Iterator[Recipe]:
    for name in shipped_maps():
        yield Recipe(name, "veteran", 1, most_commands=60 if name == "gridlock" else None)  # the rest is slow
        yield Recipe(name, "ganger", 2, most_commands=_UNFINISHED)
        yield Recipe(name, "orders", 3, most_commands=40)
    yield Recipe("lot", "veteran", 4, crews=("arclight", "black-flag"))
    yield Recipe("lot", "ganger", 5, crews=("chrome-choir", "dust-devils"))
    yield Recipe("alley", "orders", 6, crews=("gutter-kings", "night-watch"), most_commands=80)


def candidates(seeds: int) -> Iterator[Recipe]:
    for seed in range(10, 10 + seeds):
        for name in sorted({*shipped_maps()} - {"gridlock"}):
            yield Recipe(name, "random", seed)
            yield Recipe(name, "orders", seed, firefight=seed % 4 == 0 and name in ("alley", "market", "lot"))


def chosen_records(seeds: int) -> dict[str, bytes]:
    """Those that are always kept, and then the fewest others that show all that any candidate shows."""
    records = {path.stem: path.read_bytes() for path in sorted((TESTS / "golden").glob("*.jsonl"))}
    for path in sorted((TESTS / "cases").rglob("*.case")):
        records[f"case-{path.stem}"] = Recorder(run_case(path).match, Path(), path.stem).contents()
    kept, tried = list(always_kept()), list(candidates(seeds))
    with ProcessPoolExecutor() as pool:
        records.update(zip((each.name for each in kept), pool.map(record_of, kept), strict=True))
        others = dict(zip((each.name for each in tried), pool.map(record_of, tried), strict=True))
        traits = dict(zip(others, pool.map(traits_of, others.values()), strict=True))
    shown = set().union(*map(traits_of, records.values()))
    while wanted := {name: new for name, each in traits.items() if (new := each - shown)}:
        best = max(wanted, key=lambda name: len(wanted[name]) / (40 + others[name].count(b"\n")))
        records[best] = others[best]
        shown |= traits[best]
    kinds = [c.snake_case(each.__name__) for each in (*Event.__subclasses__(), *c.Command.__subclasses__())]
    if missing := [kind for kind in kinds if f"{kind}.type={kind}" not in shown]:
        raise click.ClickException(f"no game reaches {missing}; write a case that does")
    return records


def printed_states(record: bytes) -> list[Any]:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "record.jsonl")).write_bytes(record)
        opened = read_record(path)
    match, states = opened.table(), []
    for line in opened.lines:
        match.apply_step(line.step)
        states.append(json.loads(msgspec.json.encode(snapshot(match))))
    return states


def pack(path: Path, files: dict[str, bytes]) -> None:
    with tarfile.open(path, "w:xz", preset=9) as archive:
        for name, data in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


def blacktop(folder: Path, *arguments: str) -> bytes:
    """What a command prints, when run in a folder with a data folder of its own."""
    own = {"BLACKTOP_HOME": str(folder / "home"), "PYTHONPATH": str(TESTS.parent)}
    command = [sys.executable, "-m", "game", *arguments]
    return subprocess.run(
        command, cwd=folder, env=os.environ | own, stdout=subprocess.PIPE, check=True
    ).stdout


def pack_and_season() -> dict[str, bytes]:
    """The files of a pack with a game on it, and of a whole season, with what was printed of them."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        blacktop(folder, "map", "pack", "siege", "-o", "pack.zip")
        blacktop(folder, "sim", "pack.zip", "--games", "1", "--bots", "ganger", "--record", "games")
        crews = "--crew", "dust-devils", "--crew", "arclight"
        blacktop(folder, "season", "new", "season", *crews, "--bot", "all", "--seed", "1")
        blacktop(folder, "season", "play", "season")
        shown = json.loads(blacktop(folder, "season", "show", "season", "--json"))
        for game in shown["games"]:
            game["record"] = Path(game["record"]).name
        paths = [folder / "pack.zip", *folder.glob("games/*"), *folder.glob("season/**/*.*")]
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return files | {"season.json": json.dumps(shown).encode()}


@click.command(help=__doc__)
@click.argument("version")
@click.option("--seeds", default=20, help="How many to try on each scenario, in search of rare events.")
def main(version: str, seeds: int) -> None:
    folder = TESTS / "released" / version
    if folder.exists():
        raise click.ClickException(f"{folder} exists, and what is released is never recorded again")
    records = chosen_records(seeds)
    fields: Fields = {}
    digests = {}
    for name, record in records.items():
        states = printed_states(record)
        for state in states:
            fields_of(state, fields)
        digests[name] = [digest_of(state) for state in states]
    others = pack_and_season()
    folder.mkdir(parents=True)
    pack(folder / "pack-and-season.tar.xz", others)
    states_file = json.dumps({"fields": fields, "digests": digests}).encode()
    pack(
        folder / "records.tar.xz",
        {"states.json": states_file, **{f"{name}.jsonl": record for name, record in records.items()}},
    )
    shutil.copytree(TESTS / "cases", folder / "cases")
    print(f"{len(records)} records, {sum(map(len, digests.values()))} steps")


if __name__ == "__main__":
    main()
