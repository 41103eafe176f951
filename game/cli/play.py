"""`blacktop play`"""

from pathlib import Path

import click

from game.cli.options import (
    catalogue_option,
    crew_option,
    parse_brought,
    parse_size,
    rules_option,
    sequence_option,
)
from game.engine.match import MAX_SEED
from game.engine.scenario.model import TurnSequence
from game.errors import BlacktopError
from game.records.reading import looks_like_record


@click.command()
@click.argument("name", metavar="NAME|MAP|RECORD")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="Fix the dice of a new game.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="SIDE|all",
    help="Let a bot play a side; with `none`, people take over a record's bots.",
)
@click.option("--size", metavar="WxH", help="The window's size in pixels (default 1280x720).")
@sequence_option
@rules_option
@crew_option
@catalogue_option
@click.option("--reload", is_flag=True, help="Begin again whenever the map is saved.")
def play(
    name: str,
    seed: int | None,
    bots: tuple[str, ...],
    size: str | None,
    sequence: TurnSequence | None,
    rules: str | None,
    crews: tuple[str, ...],
    catalogues: tuple[Path, ...],
    reload: bool,
) -> None:
    """Open a scenario, or carry on a recorded game."""
    from game.ui.app import App
    from game.ui.session.game_session import GameSession

    pixels = parse_size(size)
    if not looks_like_record(Path(name)):
        session = GameSession.begin(
            name, seed, bots, sequence, reload, parse_brought(crews, catalogues, rules)
        )
    elif reload:
        raise BlacktopError(f"{name}: a record has no map to watch; leave out --reload")
    else:
        given = {
            "seed": seed is not None,
            "sequence": sequence,
            "rules": rules,
            "crew": crews,
            "catalogue": catalogues,
        }
        for option in (each for each in given if given[each]):
            raise BlacktopError(f"{name}: a record has its own {option}; leave out --{option}")
        session = GameSession.resume(Path(name), bots)
    App(pixels, session).run()
