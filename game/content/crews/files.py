"""A crew's TOML file."""

import os
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace

from game.content.catalogue import is_a_catalogue, names_in
from game.content.rule_sets import DEFAULT_RULES, rule_set
from game.content.sprites import with_sprites_found
from game.content.toml_file import read_toml
from game.content.toml_reader import Reader, field_name, look_up
from game.errors import BlacktopError, Flaw, FlawedFileError, suggest
from game.files import files_in
from game.home import data_folder
from game.rules.catalogue import OWN_SPRITE
from game.rules.crews import FORMAT, LONGEST_NAME, Crew, Member, Ride
from game.rules.limits import broken_limits
from game.rules.shop import Shop
from game.text import dollars, plain

SUFFIX = ".toml"

_FIRST_FORMAT = 1  # it has no `rules`


def crews_folder() -> Path:
    return data_folder() / "crews"


def shipped_crews(rules: str | None = None) -> list[Path]:
    return files_in(rule_set(rules).crews, SUFFIX)


def own_crews() -> list[Path]:
    return files_in(crews_folder(), SUFFIX)


def find_crew(name: str | os.PathLike[str], rules: str | None = None) -> Path:
    """The file of a crew that is given by its path, or by its name among the user's and the shipped."""
    path, known = Path(name), {each.stem: each for each in (*shipped_crews(rules), *own_crews())}
    if os.path.isfile(path):  # noqa: PTH113 - never raises
        return path
    if path.suffix.lower() == SUFFIX or path.parent != Path():
        raise BlacktopError(f"{name}: no such file")
    for crews in (own_crews(), shipped_crews(rules)):
        if stem := look_up(str(name), {each.stem: each.stem for each in crews}):
            return known[stem]
    raise BlacktopError(f"{name}: no such file or crew; {suggest(str(name), known)}")


def read_crew(path: Path, shop: Shop) -> Crew:
    """Reads a crew's file, without checking the crew's limits."""
    raw, reader = with_sprites_found(path, read_toml(path), keeps_paths=True), Reader(names_in(shop))
    fields = {field_name(name): value for name, value in raw.items()}
    if is_a_catalogue(raw):
        raise BlacktopError(f"{path}: this is a catalogue, not a crew; give it with --catalogue")
    if type(version := fields.get("format")) is int and version > FORMAT:
        raise BlacktopError(f"{path}: the crew has format {version}, not {FORMAT}; it needs a newer Blacktop")
    unnamed = {} if "name" in fields else {"name": plain(path.stem)[:LONGEST_NAME] or "Crew"}
    given = {name: value for name, value in raw.items() if field_name(name) != "rules"}
    crew: Crew = reader.read(unnamed | given, Crew)
    if reader.flaws:
        raise FlawedFileError(path, [*map(_explained, reader.flaws)])
    rules = rules_named_by(path, raw)
    if rules is None and "format" in fields and crew.format > _FIRST_FORMAT:
        rules = DEFAULT_RULES
    return replace(crew, format=FORMAT, rules=rules)


def rules_named_by(path: Path, raw: dict[str, Any]) -> str | None:
    """The rule set that a crew's file names, if it names one."""
    named = [value for name, value in raw.items() if field_name(name) == "rules"]
    if len(named) > 1:
        raise FlawedFileError(path, [Flaw("rules", "'rules' is given twice", "keep one")])
    try:
        return rule_set(named[0]).name if named else None
    except BlacktopError as error:
        problem, _, remedy = str(error).rpartition("; ")
        raise FlawedFileError(path, [Flaw("rules", problem, remedy)]) from error


def legal_crew(path: Path, shop: Shop, for_a_map: bool = False) -> Crew:
    crew = read_crew(path, shop)
    if flaws := broken_limits(crew, shop, for_a_map):
        raise FlawedFileError(path, flaws)
    return crew


def as_toml(crew: Crew) -> str:
    head = {
        "format": FORMAT if crew.rules else _FIRST_FORMAT,
        "rules": crew.rules,
        "name": crew.name,
        "budget": dollars(crew.budget),
        "notes": crew.notes,
    }
    parts = [tomlkit.dumps({key: value for key, value in head.items() if value})]
    for one in crew.everyone:
        table = "characters" if isinstance(one, Member) else "vehicles"
        parts.append(tomlkit.dumps({table: [{key: _inline(value) for key, value in _fields(one).items()}]}))
    return "\n".join(parts)


def _explained(flaw: Flaw) -> Flaw:
    """The flaw with a better remedy, for common mistakes where the nearest word is no help."""
    if flaw.problem.casefold() == "unknown field 'speed'":
        return Flaw(
            flaw.field,
            flaw.problem,
            "leave it out: speed follows from Running and armour, or from the chassis",
        )
    if flaw.field.endswith(".specialisms") and "is not in" in flaw.problem:
        return Flaw(
            flaw.field, flaw.problem, f"one in your own words goes under colour, or else {flaw.remedy}"
        )
    return flaw


def _fields(one: Member | Ride) -> dict[str, Any]:
    usual = {field.name: field.default for field in msgspec.structs.fields(one)}
    fields = {name: value for name, value in msgspec.to_builtins(one).items() if value != usual[name]}
    if one.sprite:
        fields["sprite"] = one.sprite.partition(f"#{OWN_SPRITE}")[0]
    if isinstance(one, Member):
        first = {name: fields[name] for name in ("name", "role") if name in fields}
        return first | fields | {name: f"d{fields[name]}" for name in ("action", "wits", "ego")}
    short = {
        name: each if len(each) > 1 else each["weapon"] for name, each in fields.get("weapons", {}).items()
    }
    return fields | ({"weapons": short} if short else {})


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(isinstance(value[0], dict))
    return value
