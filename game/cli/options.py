"""Options that several commands share."""

from typing import get_args

import click

from game.engine.scenario import TurnSequence

sequence_option = click.option(
    "--sequence",
    type=click.Choice(get_args(TurnSequence), case_sensitive=False),
    help="The turn sequence, in place of the map's own.",
)
