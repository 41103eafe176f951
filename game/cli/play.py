"""`blacktop play`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from game.bots import USUAL_BOT, bot_name, pick_bot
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
from game.records.lines import Player
from game.records.reading import looks_like_record
from game.text import word

if TYPE_CHECKING:
    from game.ui.session.game_session import GameSession


@click.command()
@click.argument("name", metavar="NAME|MAP|RECORD")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="Fix the dice of a new game.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="SIDE[=BOT]",
    help="Let a bot play a side, or `all`: the veteran, or any that `sim --bots` takes. "
    "With `none`, people take over a record's bots.",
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

    pixels, named = parse_size(size), _named_bots(bots)
    sides = [each.partition("=")[0] for each in bots]
    if not looks_like_record(Path(name)):
        session = GameSession.begin(
            name, seed, sides, sequence, reload, parse_brought(crews, catalogues, rules)
        )
        if named:
            watch, session = (
                session.watch,
                GameSession.new(session.match, session.art, _seated(session, named)),
            )
            session.watch = watch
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
        session = GameSession.resume(Path(name), sides)
        if named:
            notices = session.notices
            session = GameSession(session.match, session.recorder, session.art, _seated(session, named))
            session.notices = notices
    App(pixels, session).run()


def _named_bots(given: tuple[str, ...]) -> dict[str, str]:
    """Loads the bot of each SIDE=BOT, and returns their names by side."""
    named: dict[str, str] = {}
    for each in (each for each in given if "=" in each):
        side, _, typed = each.partition("=")
        side, name = word(side), bot_name(typed)
        if not name or side in ("", "none"):
            raise BlacktopError(f"--bot: give SIDE or SIDE=BOT, as in gangers=mine.py:Greedy, not '{each}'")
        if named.setdefault(side, name) != name:
            raise BlacktopError(f"--bot: '{side}' is given two bots; give each side one")
        try:
            pick_bot(name)
        except BlacktopError as error:
            raise BlacktopError(f"--bot: {error}") from error
    # A side that is named alone has the veteran, whatever `all` has.
    return ({word(each): USUAL_BOT for each in given if "=" not in each} | named) if named else {}


def _seated(session: "GameSession", named: dict[str, str]) -> dict[str, Player]:
    return {
        side: replace(player, bot=named.get(side) or named.get("all"))
        for side, player in session.players.items()
    }
