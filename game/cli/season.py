"""`blacktop season`"""

import json
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from game.cli.errors import FAILED
from game.cli.options import catalogue_option, parse_size, rules_option
from game.cli.stopping import stoppable
from game.engine.match import MAX_SEED
from game.errors import BlacktopError, suggest
from game.text import counted, dollars, slug

if TYPE_CHECKING:
    from game.season.facts import Entrant
    from game.season.folder import SeasonFolder
    from game.season.state import Game, Season

_folder_argument = click.argument("path", metavar="DIR", type=click.Path(path_type=Path))
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group("season")
def season_group() -> None:
    """Play a short campaign with two to four crews."""


@season_group.command()
@_folder_argument
@click.option(
    "--crew",
    "crews",
    multiple=True,
    metavar="FILE",
    help="A crew, by its file or its name. Give two to four.",
)
@click.option("--bot", "bots", multiple=True, metavar="CREW", help="Let a bot run a crew, or `all`.")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="Fix the season's dice.")
@rules_option
@catalogue_option
def new(
    path: Path,
    crews: tuple[str, ...],
    bots: tuple[str, ...],
    seed: int | None,
    rules: str | None,
    catalogues: tuple[Path, ...],
) -> None:
    """Start a season, and make its folder."""
    from game.content.catalogue import own_catalogue
    from game.content.crews.files import find_crew, legal_crew
    from game.season.facts import Entrant
    from game.season.folder import SeasonFolder
    from game.season.founding import new_header
    from game.season.shelf import remember

    shop = own_catalogue(catalogues, rules)
    entrants = [Entrant(legal_crew(find_crew(name, rules), shop)) for name in crews]
    header = new_header(entrants, shop, secrets.randbelow(10**9) if seed is None else seed)
    SeasonFolder.create(path, replace(header, entrants=_with_bots(header.entrants, crews, bots)))
    if "all" not in map(slug, bots):
        remember(path)
    click.echo(f"{path}: a season of {len(entrants)} crews and {counted(len(header.jobs), 'job')}")


@season_group.command()
@_folder_argument
@click.option("--size", metavar="WxH", help="The window's size in pixels (default 1280x720).")
def play(path: Path, size: str | None) -> None:
    """Play on: in the window, or with only bots to the end."""
    from game.season.folder import SeasonFolder
    from game.season.shelf import remember

    pixels, folder = parse_size(size), SeasonFolder(path)
    if all(team.is_bot for team in folder.season.teams.values()):
        with stoppable():
            _play_with_bots(folder)
        _print_table(folder.season)
        return
    from game.ui.app import App
    from game.ui.season.screen import SeasonScreen

    remember(folder.path)
    app = App(pixels)
    app.show(SeasonScreen(app, folder))
    app.run()


@season_group.command()
@_folder_argument
@_json_option
def show(path: Path, as_json: bool) -> None:
    """Print the standings and the games."""
    from game.season.folder import SeasonFolder

    folder = SeasonFolder(path)
    if as_json:
        click.echo(json.dumps(_as_json(folder)))
        return
    for game in folder.season.games:
        click.echo(_told(folder.season, game))
    _print_table(folder.season)


@season_group.command()
@_folder_argument
@_json_option
@click.pass_context
def verify(ctx: click.Context, path: Path, as_json: bool) -> None:
    """Check every game, roll and purchase. Exit 1 if any is false."""
    from game.season.folder import FalseFactError, SeasonFolder
    from game.season.games import faults_in

    try:
        folder = SeasonFolder(path)
        with stoppable():
            faults = list(faults_in(folder))
        checked = f"{counted(len(folder.season.games), 'game')} and {counted(len(folder.facts), 'fact')}"
    except FalseFactError as error:
        faults, checked = [str(error)], ""
    if as_json:
        click.echo(json.dumps({"ok": not faults, "problems": faults}))
    else:
        click.echo("\n".join(faults) or f"{path}: {checked} verified")
    if faults:
        ctx.exit(FAILED)


def _with_bots(
    entrants: "tuple[Entrant, ...]", typed: tuple[str, ...], bots: tuple[str, ...]
) -> "tuple[Entrant, ...]":
    """A crew goes by its name in the season, or by what was typed for it."""
    places = {"all": [*range(len(entrants))]}
    for place, text in enumerate(typed):
        for name in {slug(text), slug(Path(text).stem)} - {"all"}:
            places.setdefault(name, []).append(place)
    places |= {slug(each.crew.name): [place] for place, each in enumerate(entrants)}
    chosen: list[int] = []
    for name in bots:
        if slug(name) not in places:
            raise BlacktopError(f"--bot: there is no crew '{name}'; {suggest(slug(name), places)}")
        chosen += places[slug(name)]
    return tuple(replace(each, is_bot=place in chosen) for place, each in enumerate(entrants))


def _play_with_bots(folder: "SeasonFolder") -> None:
    from game.season.games import begin
    from game.season.manager import bots_business

    folder.add(*bots_business(folder.season))
    while not folder.season.has_ended:
        game = begin(folder)
        for _ in game.play_with_bots():
            pass
        game.finish()
        click.echo(_told(folder.season, folder.season.games[-1]), err=True)
        folder.add(*bots_business(folder.season))


def _told(season: "Season", game: "Game") -> str:
    result = f"won by {game.winner}" if game.winner else "a draw"
    crews = " against ".join(game.crews.values())
    return f"{season.round_name(game.round)}, {game.job.scenario.title}: {crews}, {result}"


def _print_table(season: "Season") -> None:
    width = max(map(len, season.teams))
    click.echo(f"{'':{width}}  {'Points':>6}  {'Money':>9}  {'Value':>9}")
    for team in season.table:
        money, value = dollars(team.money), dollars(season.value_of(team))
        click.echo(f"{team.name:{width}}  {team.points:6}  {money:>9}  {value:>9}")
    champion = season.champion
    click.echo(
        f"Champion: {champion.name}" if champion else f"Now: {season.round_name(season.round).lower()}"
    )


def _as_json(folder: "SeasonFolder") -> dict[str, Any]:
    season = folder.season
    return {
        "round": season.round,
        "ended": season.has_ended,
        "champion": season.champion.name if season.champion else None,
        "crews": [
            {"name": team.name, "points": team.points, "money": team.money, "value": season.value_of(team)}
            for team in season.table
        ],
        "games": [
            {
                "round": game.round,
                "scenario": game.job.name,
                "record": str((folder.games / game.record).resolve()),
                "winner": game.winner,
            }
            for game in season.games
        ],
    }
