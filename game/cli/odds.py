"""`blacktop odds`"""

import json
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, get_args

import click
import msgspec

from game.board.geometry import CM, centimetres
from game.cli.options import catalogue_option, rules_option
from game.engine.combat.odds_table import NEAREST, Chances, Mode, OddsTable
from game.errors import BlacktopError, IllegalCommandError, suggest
from game.records.report import terms
from game.rules.catalogue import Catalogue, Location
from game.rules.firing import MOST_AIM, band_limits, range_on_table
from game.rules.rolls import Modifier
from game.text import slug, spoken

_OUTCOMES = ("hit", "wound", "down", "kill")
_MOST_ROUNDS = 10_000  # the largest magazine
_FURTHEST = 100_000 * CM


@click.command(short_help="Count the exact chances of an attack.")
@click.option("--attacker", default="solo", show_default=True, help="A stock character.")
@click.option("--weapon", help="A firearm or a grenade, in place of the attacker's own gun.")
@click.option("--target", default="ganger", show_default=True, help="A stock character or vehicle.")
@click.option(
    "--range", "reach", metavar="CM|BAND", help="Such as 12, 24m (as listed) or close. Default: each band."
)
@click.option("--cover", metavar="MATERIAL", help="Low cover in front of the target, such as concrete_block.")
@click.option("--through", metavar="MATERIAL", help="Full cover, which is fired through blind.")
@click.option(
    "--mode", metavar="MODE", help=f"One of {', '.join(get_args(Mode))}. Default: all that the weapon has."
)
@click.option("--aim", type=click.IntRange(0, MOST_AIM), default=0, help="Actions spent aiming (default 0).")
@click.option("--called", metavar="LOCATION", help="Call the shot, such as head or left_leg.")
@click.option(
    "--rounds", type=click.IntRange(1, _MOST_ROUNDS), help="For full auto and suppression. Default: the most."
)
@click.option("--dim", is_flag=True, help="The light is dim.")
@click.option("--prone", is_flag=True, help="The target is prone.")
@rules_option
@catalogue_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, with exact fractions.")
def odds(
    reach: str | None,
    mode: str | None,
    rules: str | None,
    catalogues: tuple[Path, ...],
    as_json: bool,
    **given: Any,
) -> None:
    """Exact chances to hit, wound, put down and kill, counted from the dice."""
    from game.content.catalogue import own_catalogue

    shop = own_catalogue(catalogues, rules)
    setting = _setting(shop, **given)
    weapon = setting.catalogue.firearms.get(setting.weapon) or setting.catalogue.grenades[setting.weapon]
    modes = setting.modes()
    if mode:
        modes = (_pick("--mode", mode, {each: each for each in modes}),)  # type: ignore[assignment]
    limits = {str(band): limit for band, limit in band_limits(weapon, setting.catalogue.figures).items()}
    distances = [_distance(reach, limits, setting.catalogue)] if reach else list(limits.values())
    rows = [_row(setting, each, distance) for each in modes for distance in distances]
    if as_json:
        names = {"attacker": setting.attacker, "weapon": setting.weapon, "target": setting.target}
        click.echo(json.dumps(names | {"cover": setting.cover, "rules": shop.rules, "rows": rows}))
        return
    target = setting.catalogue.vehicles.get(setting.target) or setting.catalogue.profiles[setting.target]
    behind = f" behind {setting.catalogue.materials[setting.cover].name}" if setting.cover else ""
    click.echo(
        f"{setting.catalogue.profiles[setting.attacker].name}, {weapon.name}, at {target.name}{behind}"
    )
    click.echo("\n".join(_table(rows)))


def _setting(
    catalogue: Catalogue,
    attacker: str,
    weapon: str | None,
    target: str,
    cover: str | None,
    through: str | None,
    called: str | None,
    **more: Any,
) -> OddsTable:
    def named(*tables: Mapping[str, Any]) -> dict[str, str]:
        return {key: entry.name for table in tables for key, entry in table.items()}

    if cover and through:
        raise BlacktopError("give --cover or --through, not both")
    attacker = _pick("--attacker", attacker, named(catalogue.profiles))
    weapon = weapon or catalogue.profiles[attacker].gun
    if not weapon:
        raise BlacktopError(f"the {attacker} has no gun; give one with --weapon")
    material = through or (cover if slug(cover or "none") != "none" else None)
    return OddsTable(
        catalogue,
        attacker,
        _pick("--weapon", weapon, named(catalogue.firearms, catalogue.grenades)),
        _pick("--target", target, named(catalogue.profiles, catalogue.vehicles)),
        material and _pick("--through" if through else "--cover", material, named(catalogue.materials)),
        full_cover=bool(through),
        called=called and _pick("--called", called, {each: each for each in get_args(Location)}),  # type: ignore[arg-type]
        **more,
    )


def _pick(option: str, text: str, names: Mapping[str, str]) -> str:
    """The key of the entry that is meant, by its key or its name, in any letter case."""
    keys = {slug(name): key for key, name in names.items()} | {slug(key): key for key in names}
    if slug(text) not in keys:
        raise BlacktopError(f"{option}: there is no '{text}'; {suggest(slug(text), names)}")
    return keys[slug(text)]


def _distance(text: str, limits: Mapping[str, int], catalogue: Catalogue) -> int:
    if slug(text) in limits:
        return limits[slug(text)]
    found = re.fullmatch(r"\s*(\d{1,9}(?:\.\d{0,9})?)\s*(cm|m|)\s*", text, re.IGNORECASE)
    if not found:
        raise BlacktopError(f"--range: give 12 (cm), 24m or one of {', '.join(limits)}; not '{text}'")
    number = Fraction(found[1].rstrip("."))
    if found[2].lower() == "m":  # the rules convert whole numbers only
        length = Fraction(range_on_table(number.numerator, catalogue.figures), number.denominator)
    else:
        length = number * CM
    return min(_FURTHEST, max(NEAREST, round(length)))


def _row(setting: OddsTable, mode: Mode, distance: int) -> dict[str, Any]:
    row: dict[str, Any] = {"mode": mode, "range_cm": distance / CM}
    try:
        found: Chances = setting.chances(mode, distance)
    except IllegalCommandError as error:
        return (
            row
            | dict.fromkeys(_OUTCOMES, 0.0)
            | {"exact": dict.fromkeys(_OUTCOMES, "0"), "why_not": str(error)}
        )
    exact: dict[str, Fraction] = msgspec.structs.asdict(found.odds)
    row |= {name: float(chance) for name, chance in exact.items()}
    row |= {
        "exact": {name: str(chance) for name, chance in exact.items()},
        "band": found.band,
        "needed": found.needed,
    }
    return row | msgspec.to_builtins(found.roll)  # type: ignore[no-any-return]


def _table(rows: list[dict[str, Any]]) -> Iterator[str]:
    yield f"{'mode':<12}{'range':>9}  {''.join(f'{name:>7}' for name in _OUTCOMES)}  roll"
    for row in rows:
        start = f"{spoken(row['mode']):<12}{centimetres(round(row['range_cm'] * CM)):>9}  "
        if "why_not" in row:
            yield f"{start}{'-':>7}{'':21}  {row['why_not']}"
            continue
        modifiers = terms(msgspec.convert(row["modifiers"], list[Modifier])).replace(
            "\N{NO-BREAK SPACE}", " "
        )
        needs = (
            f"saves on {row['needed']}"
            if row["mode"] == "suppression"
            else f"needs {row['needed']}, {spoken(row['band'])}"
        )
        chances = "".join(f"{row[name]:>7.1%}" for name in _OUTCOMES)
        yield f"{start}{chances}  d{row['die']}{modifiers}; {needs}"
