"""TOML as people type it: any letter case, names for keys, `2D6 + 3` and `"$30,000"`. Nothing is ignored."""

import math
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import inspect as types

from game.content.toml_file import Real
from game.errors import Flaw, suggest
from game.rules.dice import DAMAGE_PATTERN
from game.text import plain, slug, spelt, word

MOST_FLAWS = 200
MOST_LISTED = 1000  # in a list or an inline table that has no limit of its own
MOST_LETTERS = 1000  # likewise, in a text
MOST_NUMBER = 10**12  # and in a number

Names = Mapping[str, Mapping[str, str]]  # for each table, its entries' names by key

_NUMBER = re.compile(r"([+-]?)\$?(\d{1,3}(?:[, ]\d{3})+|\d{1,18})(\.\d{1,3}(?=k)|\.00?)? ?(k|\$|eb)?")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_AMBIGUOUS = re.compile(r"[+-]?\$? ?([1-9]\d{0,2})\.(\d{3}) ?(\$|eb)?")
# By the last word of a field's name, the units that may follow its number.
_UNITS = {
    "m": ("m", "metres", "meters"),
    "cm": ("cm",),
    "mm": ("mm",),
    "mph": ("mph",),
    "spaces": ("spaces",),
    "degrees": ("degrees", "\N{DEGREE SIGN}"),
}
_AMERICAN = {"armor": "armour", "color": "colour"}
_type_of = cache(types.type_info)


class Index:
    """Finds an entry's key from its key or its name, in the singular or the plural."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._keys: set[str] = set()
        self._by_key: dict[str, str] = {}
        self._by_name: dict[str, str] = {}
        self._names: dict[str, str] = {}
        for key, name in names.items():
            self.add(key, name)

    def add(self, key: str, name: str) -> None:
        """Adds an entry, or renames one."""
        if key in self._keys and self._by_name.get(self._names[key]) == key:
            del self._by_name[self._names[key]]
        self._keys.add(key)
        self._names[key] = _bare(name)
        self._by_key[_bare(key)] = key
        self._by_name[self._names[key]] = key

    def find(self, text: str) -> str | None:
        if spelt(text) in self._keys:
            return spelt(text)
        for bare in (_bare(text), _bare(text).removesuffix("s")):
            if key := self._by_key.get(bare) or self._by_name.get(bare):
                return key
        return None


def look_up(text: str, names: Mapping[str, str]) -> str | None:
    """One search of an `Index`."""
    return Index(names).find(text)


@lru_cache(maxsize=1024)
def field_name(text: str) -> str:
    return _AMERICAN.get(word(text), word(text))


class Reader:
    """Makes typed values of what a file holds. What cannot be read becomes None, and is in `flaws`."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.flaws: list[Flaw] = []
        self._indexes: dict[str, Index] = {}

    @property
    def has_given_up(self) -> bool:
        """Whether there are so many flaws that the rest is not read."""
        return len(self.flaws) >= MOST_FLAWS

    def read(self, raw: object, kind: Any, where: str = "", over: msgspec.Struct | None = None) -> Any:
        """`raw` as a value of `kind`. Fields that it leaves out are taken from `over`."""
        return self._value(raw, _type_of(kind), where, over)

    def note(self, where: str, problem: str, remedy: str) -> None:
        self.flaws.append(Flaw(where, problem, remedy))

    def _value(self, raw: object, kind: types.Type, where: str, over: Any = None) -> Any:
        if self.has_given_up:
            return None
        match kind:
            case types.Metadata(extra={"money": True}, type=types.IntType() as amount):
                return self._number(raw, amount, where, is_money=True)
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
        spellings: dict[str, str] = {}
        meant = set()
        for written, value in raw.items():
            if self.has_given_up:
                return None
            name, there = field_name(written), _within(where, written)
            if name not in fields:
                self.note(there, f"unknown field '{written}'", hint := suggest(name, fields))
                meant |= {each for each in fields if f"'{each}'" in hint}
            elif name in values:
                both = f"as '{spellings[name]}' and as '{written}', and letter case makes no difference"
                self.note(there, f"'{name}' is given twice, {both}", "keep one")
            else:
                spellings[name] = written
                values[name] = self._value(
                    value, fields[name].type, _within(where, name), getattr(over, name, None)
                )
        for name in (each for each in needed if each not in (*values, *meant) and over is None):
            self.note(_within(where, name), "it is missing", "add it")
        if len(self.flaws) > before or self.has_given_up:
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
        if len(raw) > (most := kind.max_length or MOST_LISTED):
            return self.note(where, f"it has {len(raw)} entries", f"give at most {most}")
        values: dict[Any, Any] = {}
        for written, value in raw.items():
            is_free = isinstance(kind.key_type, types.StrType)
            key = word(written) if is_free else self._value(written, kind.key_type, where)
            if key is not None and key in values:
                self.note(_within(where, written), f"'{key}' is given twice", "keep one")
            values[key] = self._value(value, kind.value_type, _within(where, key or written))
        return values

    def _list(self, raw: object, kind: types.VarTupleType | types.TupleType, where: str) -> Any:
        items = raw if isinstance(raw, list) else [raw]
        if isinstance(kind, types.TupleType):
            kinds, least, most = list(kind.item_types), len(kind.item_types), len(kind.item_types)
        else:
            kinds, least, most = (
                [kind.item_type] * len(items),
                kind.min_length or 0,
                kind.max_length or MOST_LISTED,
            )
        if not least <= len(items) <= most:
            how = f"at least {least}" if len(items) < least else f"at most {most}"
            return self.note(where, f"it lists {len(items)}", f"give {least if least == most else how}")
        return tuple(
            self._value(item, each, f"{where}[{_label(item, number)}]" if isinstance(item, dict) else where)
            for number, (item, each) in enumerate(zip(items, kinds, strict=True), start=1)
        )

    def _key(self, raw: object, table: str, where: str) -> str | None:
        names, text = self.names[table], str(raw)
        if table not in self._indexes:
            self._indexes[table] = Index(names)
        key = self._indexes[table].find(text) if isinstance(raw, str | int) else None
        if key is None:
            by_name = {name.casefold(): name for name in names.values()}
            hint = suggest(text.casefold(), [*names, *by_name])
            self.note(
                where, f"{_shown(raw)} is not in {table}", hint if hint.endswith("?") else suggest("", names)
            )
        return key

    def _choice(self, raw: object, choices: tuple[Any, ...], where: str) -> Any:
        if isinstance(choices[0], int):
            if (number := _whole(_without_unit(raw, where))) in choices and not _ambiguity(raw):
                return number
            return self.note(
                where, f"it cannot be {_shown(raw)}", f"choose from: {', '.join(map(str, choices))}"
            )
        choice = look_up(str(raw), {each: each.replace("_", "") for each in choices})
        if choice is None:
            self.note(where, f"it cannot be {_shown(raw)}", suggest(word(str(raw)), choices))
        return choice

    def _number(self, raw: object, kind: types.IntType, where: str, is_money: bool = False) -> int | None:
        most = MOST_NUMBER if kind.le is None else kind.le
        least = -most if kind.ge is None else kind.ge
        if kind.gt is not None:
            least = kind.gt + 1
        bare = _without_unit(raw, where)
        number = _whole(bare)
        size = raw if isinstance(raw, float) and math.isinf(raw) else number
        shown = str(raw)[:40] if isinstance(raw, float) else number
        if readings := _ambiguity(bare):
            problem = f"{_shown(raw)} is ambiguous, as it may mean {readings[0]} or {readings[1]}"
            self.note(where, problem, "write it as a whole number, with no point")
        elif size is None:
            self.note(where, f"{_shown(raw)} is not a whole number", _how_to_write(where, is_money))
        elif size < least:
            self.note(where, f"{shown} is too little", f"give {least:,} or more")
        elif size > most:
            self.note(where, f"{shown} is too much", f"give {most:,} or less")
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
        elif len(text) > (most := kind.max_length or MOST_LETTERS):
            self.note(where, f"it has {len(text)} letters", f"shorten it to {most}")
        return text


def _units_of(where: str) -> tuple[str, ...]:
    """The ways to write the unit that a field's name ends in, as `range_m` and `safe_mph.drift` do."""
    for name in reversed(where.split(".")[-2:]):
        if "_" in name and (units := _UNITS.get(name.rpartition("_")[2])):
            return units
    return ()


def _without_unit(raw: object, where: str) -> object:
    if isinstance(raw, str):
        for unit in _units_of(where):
            if raw.strip().casefold().endswith(unit):
                return raw.strip()[: -len(unit)]
    return raw


def _ambiguity(raw: object) -> tuple[str, str] | None:
    """Both readings of a number whose point may only mark its thousands."""
    found = _AMBIGUOUS.fullmatch(str(raw).strip().casefold()) if isinstance(raw, str | Real) else None
    if not found:
        return None
    return f"{found[1]}.{found[2]}".rstrip("0").rstrip("."), found[1] + found[2]


def _how_to_write(where: str, is_money: bool) -> str:
    if is_money:
        return 'write it as 30000 or "$30,000"'
    if units := _units_of(where):
        return f"give a whole number of {max(units, key=len)}"
    return "write it in digits alone, with no fraction"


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
    if isinstance(raw, dict):
        return "a table"
    if isinstance(raw, list):
        return "a list"
    return f"'{str(raw)[:60]}'"
