"""`blacktop map`"""

import dataclasses
import json
import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.cli.errors import FAILED, complain
from game.cli.options import catalogue_option, crew_option, parse_brought, rules_option
from game.cli.outputs import check_output, write_output
from game.engine.match import MAX_SEED
from game.errors import BlacktopError
from game.files import file_name
from game.text import counted

if TYPE_CHECKING:
    from game.content.tiled import Problem


@click.group("map")
def map_group() -> None:
    """Start, check, draw and share Tiled maps."""


@map_group.command(short_help="Start a playable map in a new folder.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Start a playable map in DIR, with its tilesets, templates and Tiled project. Prints the map's path."""
    from game.content.new_map import start_map
    from game.content.own_maps import remember

    path = start_map(folder)
    remember(path)
    click.echo(path)
    click.echo(_how_to_open(folder / "blacktop.tiled-project"), err=True)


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
    from game.content.road import checking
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
@click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), help="Draw the road that this seed lays (default 1)."
)
@rules_option
def render(
    name: str,
    output: Path,
    plain: bool,
    overlays: tuple[str, ...],
    scale: float | None,
    seed: int | None,
    rules: str | None,
) -> None:
    """Draw any orthogonal map, playable or not."""
    from game.content.road.tables import problems_of_pieces
    from game.content.scenarios import find_map
    from game.content.tiled import read_map
    from game.ui.export.map_images import as_png, overlaid_picture, plain_picture, plain_road_picture
    from game.ui.scene.board_overlay import OVERLAYS

    if scale is not None and math.isnan(scale):
        raise BlacktopError("--scale: give a number from 0.001 to 16, not nan")
    if plain and overlays:
        raise BlacktopError("--plain has no overlays; leave one of them out")
    tiled = read_map(find_map(name, rules))
    if output.suffix.lower() != ".png" or output.resolve() in [each.resolve() for each in tiled.sources]:
        raise BlacktopError(f"{output}: the picture needs a .png name that the map itself does not use")
    check_output(output, "PNG")
    for problem in (*tiled.problems, *tiled.art_problems, *problems_of_pieces(tiled, rules)):
        complain(f"{tiled.path}: {problem}")
    if not plain:
        picture = overlaid_picture(tiled, overlays or OVERLAYS, scale, rules, 1 if seed is None else seed)
    elif seed is None:
        picture = plain_picture(tiled, scale or 1)
    else:
        picture = plain_road_picture(tiled, seed, scale, rules)
    write_output(output, as_png(picture))


@map_group.command(short_help="Write a map and all that it uses as one file.")
@click.argument("name", metavar="MAP")
@click.option(
    "-o",
    "--output",
    metavar="FILE.zip",
    type=click.Path(path_type=Path),
    help="Where to write it. Default: the map's name with .zip, here.",
)
@click.option("--title", help="In place of the map's own.")
@click.option("--author", help="In place of the map's own.")
def pack(name: str, output: Path | None, title: str | None, author: str | None) -> None:
    """Write a map with its tilesets, templates, images, crews and catalogue as one file. Prints its path."""
    from game.content import checking
    from game.content.packs.archive import SUFFIX, holds_a_map
    from game.content.packs.packing import packed
    from game.content.scenarios import find_map
    from game.content.tiled import read_map

    tiled = read_map(find_map(name))
    output = output or Path(f"{file_name(tiled.name)}{SUFFIX}")
    if output.suffix.lower() != SUFFIX:
        raise BlacktopError(f"{output}: a pack needs a name that ends in {SUFFIX}")
    if os.path.lexists(output) and (not holds_a_map(output) or output.samefile(tiled.path)):
        raise BlacktopError(
            f"{output} exists and is no earlier pack, so it is left as it is; give another name"
        )
    report = checking.check(tiled)
    write_output(output, packed(tiled, title, author))
    for problem in report.problems:
        complain(f"{tiled.path}: {problem}")
    if checking.needs_own_catalogue(tiled, report.digest):
        complain(
            f"{tiled.path}: your catalogue folder changes this map, and is not in the pack; "
            "put those entries in a file that the map's property 'catalogue' names"
        )
    click.echo(output)


@map_group.command(short_help="Turn a pack into a folder that Tiled opens.")
@click.argument("name", metavar="PACK", type=click.Path(path_type=Path))
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("-o", "--output", metavar="DIR", type=click.Path(path_type=Path), help="The same as DIR.")
def unpack(name: Path, folder: Path | None, output: Path | None) -> None:
    """Write a pack's files into DIR (default: its name), with a Tiled project. Prints the map's path."""
    from game.content.own_maps import remember
    from game.content.packs import unpacking
    from game.content.packs.packing import credit
    from game.content.tiled import read_map

    if folder and output:
        raise BlacktopError("give the folder once: as DIR, or with -o")
    tiled = read_map(name)
    unpacked = unpacking.unpack(tiled, folder or output or Path(file_name(name.stem)))
    remember(unpacked.map)
    if left_out := unpacked.left_out:
        listed = ", ".join(map(str, left_out[:10]))
        complain(f"{name}: left out {counted(len(left_out), 'file')} that a map has no use for: {listed}")
    click.echo(unpacked.map)
    click.echo(f"Unpacked {credit(tiled)}. {_how_to_open(unpacked.project)}", err=True)


def _how_to_open(project: Path) -> str:
    return f"In Tiled, open the project {project}, and then the map. F5 plays it."


def _fields(problem: "Problem") -> dict[str, Any]:
    cause, _, remedy = problem.text.rpartition("; ")
    where = {key: value for key, value in dataclasses.asdict(problem).items() if key != "text"}
    return where | {"problem": cause or remedy, "remedy": remedy if cause else "", "message": str(problem)}
