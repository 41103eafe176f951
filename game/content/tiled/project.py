"""Custom properties, and the defaults that a Tiled project's classes give them."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.content.paths import top_of_pack
from game.content.tiled import files
from game.content.tiled.from_json import text_of
from game.content.tiled.limits import Tally
from game.errors import BlacktopError
from game.files import files_in
from game.text import plain, word

_FOLDERS_UP = 4


class Project:
    """The nearest project file at or above a map's folder. With none, nothing has a default."""

    def __init__(self, folder: Path, tally: Tally) -> None:
        self.tally, self._map_folder = tally, folder
        folders = [folder, *folder.parents][: 1 + _FOLDERS_UP]
        if top := top_of_pack(folder):
            folders = [each for each in folders if each.is_relative_to(top)]
        found = (path for each in folders for path in sorted(files_in(each, ".tiled-project")))
        self.path = next(found, None)
        self._enums: dict[str, dict[str, Any]] = {}
        self.classes: dict[str, dict[str, str]] = {}
        if self.path:
            try:
                self._learn(files.parse_project(self.path, tally).get("propertyTypes", ()), self.path.parent)
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise BlacktopError(f"{self.path.name} is not a Tiled project: {error}") from error

    def defaults(self, kind: str) -> dict[str, str]:
        return self.classes.get(kind, {})

    def properties(self, element: Element, folder: Path | None = None) -> dict[str, str]:
        """An element's properties, as text. `folder` is that of its file, if that is not the map.

        A class value's members are `name.member`, a list has commas, and an object is `#id`.
        """
        found: dict[str, str] = {}
        for each in element.findall("properties/property"):
            name = word(each.get("name", ""))
            if each.get("type") == "class":
                members = self.defaults(word(each.get("propertytype", ""))) | self.properties(each, folder)
                self.tally.add("properties", len(members))
                found |= {f"{name}.{member}": value for member, value in members.items()}
            elif each.get("type") == "file" and folder:
                found[name] = self._from_the_map(self._value(each), folder)
            else:
                found[name] = ", ".join(map(self._value, each.findall("item") or [each]))
        return found

    def _from_the_map(self, text: str, folder: Path) -> str:
        """A path from `folder`, rewritten from the map's. One that leads to no file is left as it is."""
        name, mark, rest = text.partition("#")
        path = files.resolve(folder, name.strip())
        if not os.path.isfile(path):  # noqa: PTH113 - never raises
            return text
        with suppress(ValueError):  # on another drive
            path = Path(os.path.relpath(path, self._map_folder))
        return f"{path.as_posix()}{mark}{rest}"

    def _learn(self, types: list[dict[str, Any]], folder: Path) -> None:
        self._enums = {each["name"]: each for each in types if each.get("type") == "enum"}
        for each in (each for each in types if each.get("type") != "enum"):
            defaults = self.classes.setdefault(word(each["name"]), {})
            for member in each.get("members", ()):
                if isinstance(member["value"], dict | list):
                    continue
                text = self._spelt(text_of(member["value"]), member["type"], member.get("propertyType"))
                is_a_file = member["type"] == "file"
                defaults[word(member["name"])] = self._from_the_map(text, folder) if is_a_file else text

    def _value(self, element: Element) -> str:
        text = plain(element.get("value") or element.text or "")
        return self._spelt(text, element.get("type"), element.get("propertytype"))

    def _spelt(self, text: str, kind: str | None, custom: str | None) -> str:
        if kind == "object":
            return "" if text in ("", "0") else f"#{text}"
        enum = self._enums.get(custom or "")
        if not (enum and kind == "int" and text.isdecimal()):
            return text
        as_flags, number = enum.get("valuesAsFlags"), int(text)
        chosen = (
            name for at, name in enumerate(enum["values"]) if (number >> at & 1 if as_flags else number == at)
        )
        return ", ".join(chosen)


def class_of(element: Element) -> str:
    """An element's class. Tiled 1.9 writes `class` where the other versions write `type`."""
    return word(element.get("class") or element.get("type") or "")
