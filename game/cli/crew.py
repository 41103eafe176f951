"""`blacktop crew`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from game.cli.errors import BAD_INPUT, FAILED, complain
from game.cli.options import catalogue_option, rules_option
from game.cli.outputs import check_output, write_output
from game.engine.match import MAX_SEED
from game.errors import BlacktopError, Flaw, FlawedFileError
from game.files import file_name
from game.rules.costs import cost_of, old_shop_of
from game.rules.crews import USUAL_BUDGET, Crew
from game.rules.limits import broken_limits, limits_broken_now
from game.text import counted, dollars, plain

if TYPE_CHECKING:
    from game.rules.shop import Shop


@click.group("crew")
def crew_group() -> None:
    """Check, print and make crews. Wherever a FILE is asked for, a crew's name will do."""


@crew_group.command("list")
@catalogue_option
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print [{name, path, cost, budget, ok}].")
def list_crews(catalogues: tuple[Path, ...], rules: str | None, as_json: bool) -> None:
    """List your own crews and the shipped ones."""
    from game.content.catalogue import own_catalogue
    from game.content.crews.descriptions import strength_of
    from game.content.crews.shelf import shelf

    shop, rows, lines = own_catalogue(catalogues, rules), [], []
    for kept in shelf(shop):
        crew = kept.crew
        cost, ok = crew and cost_of(crew, shop), bool(crew and not broken_limits(crew, shop))
        rows.append(
            {
                "name": kept.name,
                "path": str(kept.path),
                "cost": cost,
                "budget": crew and crew.budget,
                "ok": ok,
            }
        )
        about = f"{crew.name}: {strength_of(crew)}, {dollars(cost or 0)}" if crew else "cannot be read"
        lines.append(f"{kept.path.stem:<20}  {about}{'' if ok else '; see blacktop crew check'}")
    click.echo(json.dumps(rows) if as_json else "\n".join(lines))


@crew_group.command(short_help="List the problems with crew or catalogue files.")
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@catalogue_option
@rules_option
@click.option(
    "--json", "as_json", is_flag=True, help="Print a line of {file, ok, problems, notes, ...} for each."
)
@click.pass_context
def check(
    ctx: click.Context, names: tuple[str, ...], catalogues: tuple[Path, ...], rules: str | None, as_json: bool
) -> None:
    """List every problem with a crew or a catalogue, by field and with a remedy; exit 1 if there is any."""
    worst = 0
    for name in names:
        try:
            path, flaws, notes, found = _checked(name, catalogues, rules)
        except BlacktopError as error:
            complain(error)
            worst = BAD_INPUT
            continue
        if flaws:
            worst = max(worst, FAILED)
        if as_json:
            problems = [
                {"field": each.field, "problem": each.problem, "remedy": each.remedy, "message": str(each)}
                for each in flaws
            ]
            click.echo(
                json.dumps(
                    {"file": plain(str(path)), "ok": not flaws, "problems": problems, "notes": notes, **found}
                )
            )
            continue
        verdict = counted(len(flaws), "problem") if flaws else "no problems"
        if "cost" in found:
            verdict += f"; {found['name']} costs {dollars(found['cost'])} of {dollars(found['budget'])}"
        for line in (*flaws, *(f"note: {each}" for each in notes), verdict):
            click.echo(f"{path}: {line}")
    ctx.exit(worst)


@crew_group.command()
@click.argument("name", metavar="FILE")
@click.option(
    "-o",
    "--output",
    metavar="HTML",
    type=click.Path(path_type=Path),
    help="Where to write them, or - for standard output. Default: FILE's name with .html, here.",
)
@catalogue_option
@rules_option
def sheet(name: str, output: Path | None, catalogues: tuple[Path, ...], rules: str | None) -> None:
    """Write a crew's record sheets, to print from a browser. Prints their path."""
    from game.content.crews.files import find_crew, read_crew
    from game.content.crews.sheets import record_sheets

    path = find_crew(name, rules)
    shop = _shop_for(path, catalogues, rules)
    crew = read_crew(path, shop)
    for flaw in broken_limits(crew, shop):
        complain(f"{path}: {flaw}")
    page = record_sheets(crew, shop).encode()
    if output == Path("-"):
        click.echo(page)
        return
    output = output or Path(f"{file_name(path.stem)}.html")
    check_output(output, "sheets")
    write_output(output, page)
    click.echo(output)


@crew_group.command()
@click.option(
    "--budget",
    default=dollars(USUAL_BUDGET),
    show_default=True,
    metavar="DOLLARS",
    help="Such as 80000 or 80k.",
)
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="The same seed gives the same crew.")
@catalogue_option
@rules_option
def random(budget: str, seed: int | None, catalogues: tuple[Path, ...], rules: str | None) -> None:
    """Print the file of a legal random crew."""
    import secrets

    from game.content.catalogue import own_catalogue
    from game.content.crews.files import as_toml
    from game.content.crews.random_crew import random_crew
    from game.content.toml_reader import Reader
    from game.rules.crews import Budget

    reader = Reader({})
    amount = reader.read(budget, Budget, "--budget")
    for flaw in reader.flaws:
        raise BlacktopError(str(flaw))
    crew = random_crew(
        own_catalogue(catalogues, rules), amount, secrets.randbits(40) if seed is None else seed
    )
    click.echo(as_toml(crew).encode(), nl=False)


def _shop_for(path: Path, catalogues: tuple[Path, ...], rules: str | None) -> "Shop":
    """The catalogue of the rule set that was asked for, or else of the one that the crew's file names."""
    from game.content.catalogue import own_catalogue
    from game.content.crews.files import rules_named_by
    from game.content.toml_file import read_toml

    return own_catalogue(catalogues, rules or rules_named_by(path, read_toml(path)))


def _checked(
    name: str, catalogues: tuple[Path, ...], rules: str | None
) -> tuple[Path, list[Flaw], list[str], dict[str, Any]]:
    """A file's path, its flaws, the notes on it, and what it comes to if it can be read."""
    from game.content.catalogue import is_a_catalogue, own_catalogue
    from game.content.crews.files import find_crew, read_crew
    from game.content.sprites import sprite_flaws
    from game.content.toml_file import read_toml

    path = find_crew(name, rules)
    try:
        if is_a_catalogue(read_toml(path)):
            shop = own_catalogue([*catalogues, path], rules)
            return path, sprite_flaws(path), [], {"rules": shop.rules, "entries": _changes(shop)}
        shop = _shop_for(path, catalogues, rules)
        crew = read_crew(path, shop)
    except FlawedFileError as error:
        if Path(str(error.path)).resolve() != path.resolve():
            raise
        return path, error.flaws, [], {}
    found = {
        "rules": shop.rules,
        "name": crew.name,
        "cost": cost_of(crew, shop),
        "budget": crew.budget,
        "costs": {each.name: cost_of(each, shop) for each in crew.everyone},
    }
    return path, [*broken_limits(crew, shop), *sprite_flaws(path)], _notes(crew, shop), found


def _notes(crew: Crew, shop: "Shop") -> list[str]:
    """How the prices that a crew was bought at differ from those that it is checked by."""
    if crew.rules and crew.rules != shop.rules:
        return [f"it was bought under the {crew.rules} rules, and is checked under {shop.rules}"]
    old = old_shop_of(crew, shop)
    if old is None or limits_broken_now(crew, old):
        return []
    then, now, excused = cost_of(crew, old), cost_of(crew, shop), limits_broken_now(crew, shop)
    if then == now and not excused:
        return []
    costs = f"it cost {dollars(then)} in release 1.0, and costs {dollars(now)} under {shop.rules}"
    return [
        f"{costs}; it was legal then, so it may be played",
        *(f"allowed as it was in 1.0: {each.field}: {each.problem}" for each in excused),
    ]


def _changes(shop: "Shop") -> dict[str, Any]:
    """The entries that differ from the shipped ones."""
    from game.content.catalogue import shipped_catalogue

    ours, theirs = msgspec.to_builtins(shipped_catalogue(shop.rules)), msgspec.to_builtins(shop)
    del theirs["rules"], theirs["first_release"]
    return {
        f"{table}.{key}": each
        for table in theirs
        for key, each in theirs[table].items()
        if each != ours[table].get(key)
    }
