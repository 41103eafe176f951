"""Options that several commands share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from game.engine.scenario.model import TurnSequence
from game.errors import BlacktopError
from game.text import word

if TYPE_CHECKING:
    from game.content.scenarios import Brought

sequence_option = click.option(
    "--sequence",
    type=click.Choice(get_args(TurnSequence), case_sensitive=False),
    help="The turn sequence, in place of the map's own.",
)

rules_option = click.option(
    "--rules",
    type=click.Choice(("standard", "book", "1.0"), case_sensitive=False),
    help="The rule set, in place of the map's own or else standard.",
)
catalogue_option = click.option(
    "--catalogue",
    "catalogues",
    multiple=True,
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="A TOML file of your own weapons, armour or vehicles. May be repeated.",
)
crew_option = click.option(
    "--crew",
    "crews",
    multiple=True,
    metavar="SIDE=FILE",
    help="A crew, by its file or its name, in place of a side's units. May be repeated.",
)

SMALLEST, LARGEST = (320, 200), (7680, 4320)


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*x\s*(\d{1,5})\s*", text, re.IGNORECASE)
    if found and SMALLEST[0] <= int(found[1]) <= LARGEST[0] and SMALLEST[1] <= int(found[2]) <= LARGEST[1]:
        return int(found[1]), int(found[2])
    raise BlacktopError("--size: give WxH from {}x{} to {}x{}, not '{}'".format(*SMALLEST, *LARGEST, text))


def parse_brought(
    crews: tuple[str, ...], catalogues: tuple[Path, ...], rules: str | None = None
) -> "Brought":
    from game.content.crews.files import find_crew
    from game.content.scenarios import Brought

    paths: dict[str, Path] = {}
    for given in crews:
        side, _, name = given.partition("=")
        if not (side.strip() and name.strip()):
            raise BlacktopError(f"--crew: give SIDE=FILE, as in runners=my-crew.toml, not '{given}'")
        if word(side) in paths:
            raise BlacktopError(f"--crew: the {word(side)} are given two crews; give each side one")
        paths[word(side)] = find_crew(Path(name).expanduser() if name.startswith("~/") else name, rules)
    return Brought(paths, catalogues, rules=rules)
