"""Custom properties, and the defaults that a Tiled project's classes give them."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from game.content.tiled import files
from game.content.tiled.from_json import text_of
from game.errors import BlacktopError
from game.text import plain, word

_FOLDERS_UP = 4


class Project:
    """The nearest project file at or above a map's folder. With none, nothing has a default."""

    def __init__(self, folder: Path) -> None:
        folders = [folder, *folder.parents][: 1 + _FOLDERS_UP]
        self.path = next((path for each in folders for path in sorted(each.glob("*.tiled-project"))), None)
        self._enums: dict[str, dict[str, Any]] = {}
        self.classes: dict[str, dict[str, str]] = {}
        if self.path:
            try:
                self._learn(files.parse_json(files.read(self.path, "project")).get("propertyTypes", ()))
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise BlacktopError(f"{self.path.name} is not a Tiled project: {error}") from error

    def defaults(self, kind: str) -> dict[str, str]:
        return self.classes.get(kind, {})

    def properties(self, element: Element) -> dict[str, str]:
        """As text. A class value's members are `name.member`, a list has commas, and an object is `#id`."""
        found: dict[str, str] = {}
        for each in element.findall("properties/property"):
            name = word(each.get("name", ""))
            if each.get("type") == "class":
                members = self.defaults(word(each.get("propertytype", ""))) | self.properties(each)
                found |= {f"{name}.{member}": value for member, value in members.items()}
            else:
                found[name] = ", ".join(map(self._value, each.findall("item") or [each]))
        return found

    def _learn(self, types: list[dict[str, Any]]) -> None:
        self._enums = {each["name"]: each for each in types if each.get("type") == "enum"}
        for each in types:
            members = (
                member for member in each.get("members", ()) if not isinstance(member["value"], dict | list)
            )
            self.classes[word(each["name"])] = {
                word(member["name"]): self._spelt(
                    text_of(member["value"]), member["type"], member.get("propertyType")
                )
                for member in members
            }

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
    """Tiled 1.9 writes `class` where the other versions write `type`."""
    return word(element.get("class") or element.get("type") or "")
