"""Options that several commands share."""

import re
from typing import get_args

import click

from game.engine.scenario import TurnSequence
from game.errors import BlacktopError

sequence_option = click.option(
    "--sequence",
    type=click.Choice(get_args(TurnSequence), case_sensitive=False),
    help="The turn sequence, in place of the map's own.",
)

SMALLEST, LARGEST = (320, 200), (7680, 4320)


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*x\s*(\d{1,5})\s*", text, re.IGNORECASE)
    if found and SMALLEST[0] <= int(found[1]) <= LARGEST[0] and SMALLEST[1] <= int(found[2]) <= LARGEST[1]:
        return int(found[1]), int(found[2])
    raise BlacktopError("--size: give WxH from {}x{} to {}x{}, not '{}'".format(*SMALLEST, *LARGEST, text))
