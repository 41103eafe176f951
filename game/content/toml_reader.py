"""TOML as people type it: any letter case, names for keys, `2D6 + 3` and `"$30,000"`. Nothing is ignored."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect as types

from game.errors import BlacktopError, Flaw, suggest
from game.files import as_utf8, read_at_most
from game.rules.dice import DAMAGE_PATTERN
from game.text import plain, slug, spelt, word

MOST_MEGABYTES = 4

Names = Mapping[str, Mapping[str, str]]  # for each table, its entries' names by key

_NUMBER = re.compile(r"([+-]?)\$?(\d{1,3}(?:[, ]\d{3})+|\d{1,18})(\.\d{1,3}(?=k)|\.00?)? ?(k|\$|eb)?")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_PASTED = str.maketrans(
    "\N{NO-BREAK SPACE}\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", ' ""'
)
_AMERICAN = {"armor": "armour", "color": "colour"}
_type_of = cache(types.type_info)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        text = as_utf8(read_at_most(path, MOST_MEGABYTES)).decode()
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        # Old Macs end lines their own way, and web pages and word processors change spaces and quotes.
        return tomllib.loads(re.sub("\r\n?", "\n", text).translate(_PASTED))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BlacktopError(f"{path}: line {line} is not UTF-8; save the file as UTF-8") from error
    except ValueError as error:
        remedy = 'write it as TOML, with words and sums in quotes, as in budget = "$30,000"'
        raise BlacktopError(f"{path}: {error}; {remedy}") from error
    except RecursionError as error:
        raise BlacktopError(f"{path}: it is nested too deeply") from error


def look_up(text: str, names: Mapping[str, str]) -> str | None:
    """The key of an entry, from its key or its name, in the singular or the plural."""
    if spelt(text) in names:
        return spelt(text)
    keys = {_bare(name): key for key, name in names.items()} | {_bare(key): key for key in names}
    return keys.get(_bare(text)) or keys.get(_bare(text).removesuffix("s"))


def field_name(text: str) -> str:
    return _AMERICAN.get(word(text), word(text))


class Reader:
    """Makes typed values of what a file holds. What cannot be read becomes None, and is in `flaws`."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.flaws: list[Flaw] = []

    def read(self, raw: object, kind: Any, where: str = "", over: msgspec.Struct | None = None) -> Any:
        """Fields that are left out are taken from `over`."""
        return self._value(raw, _type_of(kind), where, over)

    def note(self, where: str, problem: str, remedy: str) -> None:
        self.flaws.append(Flaw(where, problem, remedy))

    def _value(self, raw: object, kind: types.Type, where: str, over: Any = None) -> Any:
        match kind:
            case types.Metadata(extra={"table": table}):
                return self._key(raw, table, where)
            case types.Metadata(extra={"die": True}):
                sides = re.fullmatch(r"1? ?d ?(\d{1,3})", plain(str(raw)).casefold())
                return int(sides[1]) if sides else self._value(raw, kind.type, where)
            case types.UnionType():
                is_nothing = isinstance(raw, str) and word(raw) in ("", "none")
                return None if is_nothing else self._value(raw, kind.types[0], where)
            case types.StructType():
                return self._struct(raw, kind, where, over)
            case types.DictType():
                return self._table(raw, kind, where, over)
            case types.VarTupleType() | types.TupleType():
                return self._list(raw, kind, where)
            case types.LiteralType():
                return self._choice(raw, kind.values, where)
            case types.IntType():
                return self._number(raw, kind, where)
            case types.BoolType():
                return _TRUTH.get(self._choice(str(raw), tuple(_TRUTH), where))
            case types.StrType():
                return self._text(raw, kind, where)
        raise TypeError(f"a file cannot give a {kind}")

    def _struct(self, raw: object, kind: types.StructType, where: str, over: Any) -> Any:
        fields, before = {field.name: field for field in kind.fields}, len(self.flaws)
        needed = [name for name, field in fields.items() if field.required]
        if isinstance(raw, str) and len(needed) == 1:  # hood = "Autocannon"
            raw = {needed[0]: raw}
        if not isinstance(raw, dict):
            return self.note(
                where, f"{_shown(raw)} is not a table", f"give it fields, such as {next(iter(fields))}"
            )
        values: dict[str, Any] = {}
        meant = set()
        for written, value in raw.items():
            name, there = field_name(written), _within(where, written)
            if name not in fields:
                self.note(there, f"unknown field '{written}'", hint := suggest(name, fields))
                meant |= {each for each in fields if f"'{each}'" in hint}
            elif name in values:
                self.note(there, f"'{name}' is given twice", "keep one")
            else:
                values[name] = self._value(
                    value, fields[name].type, _within(where, name), getattr(over, name, None)
                )
        for name in (each for each in needed if each not in (*values, *meant) and over is None):
            self.note(_within(where, name), "it is missing", "add it")
        if len(self.flaws) > before:
            return None
        try:
            return kind.cls(**(msgspec.structs.asdict(over) if over else {}) | values)
        except ValueError as error:
            return self.note(where, str(error), "change it")

    def _table(self, raw: object, kind: types.DictType, where: str, over: Any) -> Any:
        if not isinstance(raw, dict):
            return self.note(
                where, f"{_shown(raw)} is not a table", "write it in braces, as in { name = value }"
            )
        values: dict[Any, Any] = {}
        for written, value in raw.items():
            is_free = isinstance(kind.key_type, types.StrType)
            key = word(written) if is_free else self._value(written, kind.key_type, where)
            if key is not None and key in values:
                self.note(_within(where, written), f"'{key}' is given twice", "keep one")
            values[key] = self._value(value, kind.value_type, _within(where, key or written))
        if kind.max_length is not None and len(values) > kind.max_length:
            self.note(where, f"it has {len(values)} entries", f"give at most {kind.max_length}")
        return values

    def _list(self, raw: object, kind: types.VarTupleType | types.TupleType, where: str) -> Any:
        items = raw if isinstance(raw, list) else [raw]
        if isinstance(kind, types.TupleType):
            kinds, least, most = list(kind.item_types), len(kind.item_types), len(kind.item_types)
        else:
            kinds, least, most = (
                [kind.item_type] * len(items),
                kind.min_length or 0,
                kind.max_length or len(items),
            )
        if not least <= len(items) <= most:
            how = f"at least {least}" if len(items) < least else f"at most {most}"
            return self.note(where, f"it lists {len(items)}", f"give {least if least == most else how}")
        return tuple(
            self._value(item, each, f"{where}[{_label(item, number)}]" if isinstance(item, dict) else where)
            for number, (item, each) in enumerate(zip(items, kinds, strict=True), start=1)
        )

    def _key(self, raw: object, table: str, where: str) -> str | None:
        names, text = self.names.get(table, {}), str(raw)
        key = look_up(text, names) if isinstance(raw, str | int) else None
        if key is None:
            by_name = {name.casefold(): name for name in names.values()}
            hint = suggest(text.casefold(), [*names, *by_name])
            self.note(
                where, f"{_shown(raw)} is not in {table}", hint if hint.endswith("?") else suggest("", names)
            )
        return key

    def _choice(self, raw: object, choices: tuple[Any, ...], where: str) -> Any:
        if isinstance(choices[0], int):
            if (number := _whole(raw)) in choices:
                return number
            return self.note(
                where, f"it cannot be {_shown(raw)}", f"choose from: {', '.join(map(str, choices))}"
            )
        choice = look_up(str(raw), {each: each.replace("_", "") for each in choices})
        if choice is None:
            self.note(where, f"it cannot be {_shown(raw)}", suggest(word(str(raw)), choices))
        return choice

    def _number(self, raw: object, kind: types.IntType, where: str) -> int | None:
        number, least = _whole(raw), kind.gt + 1 if kind.gt is not None else kind.ge
        if number is None:
            self.note(where, f"{_shown(raw)} is not a whole number", 'write it as 30000 or "$30,000"')
        elif least is not None and number < least:
            self.note(where, f"{number} is too little", f"give {least} or more")
        elif number > (most := 10**12 if kind.le is None else kind.le) or number < -most:
            self.note(where, f"{number:.20g} is too much", f"give {most:,} or less")
        return number

    def _text(self, raw: object, kind: types.StrType, where: str) -> str | None:
        if type(raw) not in (str, int):
            self.note(where, f"{_shown(raw)} is not text", "write it in quotes")
            return None
        text = plain(str(raw))
        if kind.pattern == DAMAGE_PATTERN:
            text = re.sub("^d", "1d", re.sub(r"\s", "", text).casefold().translate(_DASHES))
            if not re.match(DAMAGE_PATTERN, text):
                self.note(where, f"{_shown(raw)} is not dice", 'write them as "2d6+3"')
        elif len(text) < (kind.min_length or 0):
            self.note(where, "it is blank", "fill it in")
        elif kind.max_length is not None and len(text) > kind.max_length:
            self.note(where, f"it has {len(text)} letters", f"shorten it to {kind.max_length}")
        return text


def _whole(raw: object) -> int | None:
    if isinstance(raw, str):
        found = _NUMBER.fullmatch(" ".join(raw.casefold().translate(_DASHES).replace("$ ", "$").split()))
        if not found:
            return None
        sign, digits, fraction, unit = found.groups("")
        return int(Decimal(sign + re.sub("[, ]", "", digits) + fraction) * (1000 if unit == "k" else 1))
    if isinstance(raw, float) and raw.is_integer():
        return int(raw)
    return raw if type(raw) is int else None


def _bare(text: str) -> str:
    return slug(unicodedata.normalize("NFKC", text))


def _within(where: str, name: str) -> str:
    return f"{where}.{name}" if where else name


def _label(item: dict[str, Any], number: int) -> str:
    return next((plain(str(value))[:40] for key, value in item.items() if word(key) == "name"), "") or str(
        number
    )


def _shown(raw: object) -> str:
    return "a table" if isinstance(raw, dict) else "a list" if isinstance(raw, list) else f"'{str(raw)[:60]}'"
