"""`blacktop map`"""

import dataclasses
import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.cli.errors import FAILED, complain
from game.cli.options import catalogue_option, crew_option, parse_brought, rules_option
from game.cli.outputs import check_output, write_output
from game.errors import BlacktopError
from game.text import counted

if TYPE_CHECKING:
    from game.content.tiled import Problem


@click.group("map")
def map_group() -> None:
    """Start, check and draw Tiled maps."""


@map_group.command(short_help="Start a playable map in a new folder.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Start a playable map in DIR, with its tilesets, templates and Tiled project. Prints the map's path."""
    from game.content.new_map import start_map
    from game.content.own_maps import remember

    path = start_map(folder)
    remember(path)
    click.echo(path)
    click.echo(
        f"In Tiled, open the project {folder / 'blacktop.tiled-project'}, and then the map. F5 plays it.",
        err=True,
    )


@map_group.command()
@click.argument("name", metavar="MAP")
@click.option("--json", "as_json", is_flag=True, help="Print {ok, problems, notes, digest}.")
@crew_option
@catalogue_option
@rules_option
@click.pass_context
def check(
    ctx: click.Context,
    name: str,
    as_json: bool,
    crews: tuple[str, ...],
    catalogues: tuple[Path, ...],
    rules: str | None,
) -> None:
    """List every problem with a map; exit 1 if there is any."""
    from game.content import checking
    from game.content.scenarios import find_map
    from game.content.tiled import read_map

    path = find_map(name, rules)
    report = checking.check(read_map(path), parse_brought(crews, catalogues, rules))
    if as_json:
        listed = {"problems": [*map(_fields, report.problems)], "notes": [*map(_fields, report.notes)]}
        click.echo(json.dumps({"ok": not report.problems, **listed, "digest": report.digest}))
    else:
        lines = [*map(str, report.problems), *(f"note: {each}" for each in report.notes)]
        count = counted(len(report.problems), "problem") if report.problems else "no problems"
        click.echo("\n".join(f"{path}: {line}" for line in (*lines, f"{count}; digest {report.digest}")))
    ctx.exit(FAILED if report.problems else 0)


@map_group.command()
@click.argument("name", metavar="MAP")
@click.option(
    "-o", "--output", required=True, metavar="PNG", type=click.Path(path_type=Path), help="Where to write it."
)
@click.option("--plain", is_flag=True, help="The map alone, at its own pixel size, as Tiled shows it.")
@click.option(
    "--overlay",
    "overlays",
    multiple=True,
    type=click.Choice(["ground", "cover", "zones"], case_sensitive=False),
    help="Show only these of the three overlays.",
)
@click.option("--scale", type=click.FloatRange(0.001, 16), help="Pixels for each of the map's own.")
@rules_option
def render(
    name: str, output: Path, plain: bool, overlays: tuple[str, ...], scale: float | None, rules: str | None
) -> None:
    """Draw any orthogonal map, playable or not."""
    from game.content.scenarios import find_map
    from game.content.tiled import read_map
    from game.ui.export.map_images import as_png, overlaid_picture, plain_picture
    from game.ui.scene.board_overlay import OVERLAYS

    if scale is not None and math.isnan(scale):
        raise BlacktopError("--scale: give a number from 0.001 to 16, not nan")
    if plain and overlays:
        raise BlacktopError("--plain has no overlays; leave one of them out")
    tiled = read_map(find_map(name, rules))
    if output.suffix.lower() != ".png" or output.resolve() in [each.resolve() for each in tiled.sources]:
        raise BlacktopError(f"{output}: the picture needs a .png name that the map itself does not use")
    check_output(output, "PNG")
    for problem in (*tiled.problems, *tiled.art_problems):
        complain(f"{tiled.path}: {problem}")
    picture = (
        plain_picture(tiled, scale or 1)
        if plain
        else overlaid_picture(tiled, overlays or OVERLAYS, scale, rules)
    )
    write_output(output, as_png(picture))


def _fields(problem: "Problem") -> dict[str, Any]:
    cause, _, remedy = problem.text.rpartition("; ")
    where = {key: value for key, value in dataclasses.asdict(problem).items() if key != "text"}
    return where | {"problem": cause or remedy, "remedy": remedy if cause else "", "message": str(problem)}
