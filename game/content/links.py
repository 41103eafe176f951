"""What a map's triggers and objectives name: objects by a link or by name, and layers by name."""

from collections.abc import Iterator

from game.content.tiled import Layer, MapObject, TiledMap
from game.content.tiled.limits import LimitError, Tally
from game.content.tiled.model import is_played
from game.errors import BlacktopError, suggest
from game.text import word

Part = Layer | MapObject

EFFECTS = ("say", "show", "remove", "open", "lock", "explode", "points", "wins")
YES, NO = ("true", "yes"), ("", "false", "no", "0")


class Links:
    """A layer stands for its tiles or its picture, so naming one gives its objects as well."""

    def __init__(self, tiled: TiledMap) -> None:
        self.tiled = tiled
        self.triggers: list[MapObject] = []  # those that are played, in the order of the file
        self.idle: list[MapObject] = []  # they have no time or no effect, and may be the designer's own class
        self.later: set[Part] = set()  # what starts off the table
        self.named: set[Part] = set()  # by any trigger
        self.targets: set[Part] = set()  # of an objective
        self._by_name: dict[str, list[Part]] = {}
        self._tally = Tally("the map", {"things that its links name": 200_000})
        everything = [thing for layer in tiled.layers for thing in layer.objects]
        if any(thing.kind in ("trigger", "objective") for thing in everything):
            self._index()
            self._find_triggers()
            for thing in (each for each in everything if each.kind == "objective"):
                named = self.found(thing, "unit") if word(self.text(thing, "kind")) == "destroy" else []
                if not any(isinstance(each, MapObject) and each.kind == "unit" for each in named):
                    self.targets.update(named)  # cover that only shares a unit's name is no target

    def text(self, thing: MapObject, name: str) -> str:
        return self.properties(thing).get(name, "")

    def properties(self, thing: MapObject) -> dict[str, str]:
        """An object's own and its class's.

        In Tiled a property is a link or a text, never both. So `show_layer` adds to `show`, `remove_layer` to
        `remove`, and `explode_here` is `explode` = true.
        """
        given = self.tiled.classes.get(thing.kind, {}) | thing.properties
        for name in ("show", "remove"):
            if layers := given.pop(f"{name}_layer", ""):
                given[name] = ", ".join(filter(None, [given.get(name), layers]))
        if word(given.pop("explode_here", "")) in YES and not given.get("explode"):
            given["explode"] = "true"
        return given

    def parts(self, name: str, text: str) -> list[Part]:
        """All that the property `name` names. Several are parted by commas."""
        keys = [text] if word(text) in self._by_name else [each for each in text.split(",") if each.strip()]
        found = [part for key in keys for part in self._look_up(name, key.strip())]
        self._tally.add("things that its links name", len(found))
        return list(dict.fromkeys(found))

    def found(self, thing: MapObject, name: str) -> list[Part]:
        """What a property names; nothing if a link is dead."""
        try:
            return self.parts(name, self.text(thing, name))
        except LimitError:
            raise
        except BlacktopError:
            return []

    def is_played(self, layer: Layer, thing: MapObject | None = None) -> bool:
        """What a trigger shows is played although it is hidden in Tiled, unless it says `played` = false."""
        if (thing or layer) in self.later:
            return is_played(layer.properties | (thing.properties if thing else {}), True)
        return layer.played and (thing is None or thing.played)

    def _look_up(self, name: str, key: str) -> list[Part]:
        if found := self._by_name.get(word(key)) or self._by_name.get(f"#{key}"):
            return found
        if key.startswith("#"):
            raise BlacktopError(f"'{name}' links object {key[1:]}, which is not on the map; link another")
        known = [each for each in self._by_name if not each.startswith("#")]
        raise BlacktopError(
            f"'{name}' names '{key}', which is no object or layer; {suggest(word(key), known)}"
        )

    def _index(self) -> None:
        for layer in self.tiled.layers:
            within: list[Part] = [layer, *(each for each in layer.objects if each.visible or each.played)]
            for name in filter(None, map(word, (*layer.groups, layer.name))):
                self._by_name.setdefault(name, []).extend(within)
            for thing in layer.objects:
                for name in filter(None, (f"#{thing.id}", word(thing.name))):
                    self._by_name.setdefault(name, []).append(thing)

    def _find_triggers(self) -> None:
        """A trigger may be in a hidden layer that another shows, so this goes on until none is added."""
        layer_of = {thing: layer for layer in self.tiled.layers for thing in layer.objects}
        drawn = [thing for thing in layer_of if thing.kind == "trigger"]
        awaited = {
            part for thing in drawn for name in ("after", "unless") for part in self.found(thing, name)
        }
        live = {each for each in drawn if self._has_a_time(each) and (each in awaited or self._acts(each))}
        played: set[MapObject] = set()
        while fresh := [each for each in live - played if self.is_played(layer_of[each], each)]:
            played.update(fresh)
            for thing in fresh:
                self.later.update(self.found(thing, "show"))
                self.named.update(self._named_by(thing))
        self.triggers = [each for each in drawn if each in played]
        self.idle = [each for each in drawn if each not in live and self.is_played(layer_of[each], each)]

    def _named_by(self, thing: MapObject) -> Iterator[Part]:
        for name in ("show", "remove", "explode", "unit"):
            yield from self.found(thing, name)

    def _has_a_time(self, thing: MapObject) -> bool:
        return any(word(self.text(thing, name)) not in NO for name in ("when", "after", "turn"))

    def _acts(self, thing: MapObject) -> bool:
        return any(word(self.text(thing, name)) not in NO for name in EFFECTS)
