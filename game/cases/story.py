"""A case's `trigger` lines, and the ids by which they name things."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from game.board.shapes import Shape
from game.cases.lines import Line
from game.content.properties import Properties
from game.content.triggers import TriggerReader, things_among, with_triggers_set
from game.engine.scenario.model import Scenario, Trigger
from game.engine.scenario.trigger_checks import flaws_by_trigger
from game.errors import BlacktopError
from game.records.reading import at_line
from game.records.validation import check_name
from game.text import plain, spelt


class Story:
    """Triggers are read last, so that they may name what later lines set on the table."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.named: dict[str, list[object]] = {}  # hazards, and objectives by their numbers
        self._lines: dict[str, tuple[Line, dict[str, str], tuple[Shape, ...]]] = {}

    def add(self, line: Line, key: str, given: dict[str, str], area: tuple[Shape, ...]) -> None:
        if key in self._lines:
            raise BlacktopError(f"two triggers have the id '{key}'; rename one")
        self._lines[key] = line, {name: plain(text) for name, text in given.items()}, area

    def told_in(self, scenario: Scenario) -> Scenario:
        if not self._lines:
            return scenario
        known = {key: list(things) for key, things in self.named.items()}
        for key, thing in self._with_ids(scenario):
            known.setdefault(key, []).append(thing)

        def look_up(_: str, text: str) -> list[object]:
            keys = [spelt(each) for each in text.split(",") if each.strip()]
            for key in keys:
                check_name("id", key, known)
            return [each for key in keys for each in known[key]]

        reader, triggers = TriggerReader(scenario, look_up), list[Trigger]()
        later: list[object] = [number for number, each in enumerate(scenario.objectives) if each.dormant]
        for key, (line, given, area) in self._lines.items():
            with at_line(self.path, line.number):
                triggers.append(reader.trigger(key, Properties(given, tuple(given)), area))
                later += look_up("show", given.get("show", ""))
        scenario = with_triggers_set(scenario, (*scenario.triggers, *triggers), things_among(later))
        for trigger, flaw in flaws_by_trigger(scenario):
            if trigger.id in self._lines:
                raise BlacktopError(f"{self.path}, line {self._lines[trigger.id][0].number}: {flaw}")
        return scenario

    def _with_ids(self, scenario: Scenario) -> Iterator[tuple[str, object]]:
        things = scenario.all
        for group in (things.units, things.obstacles, things.doors, things.items):
            yield from ((each.id, each) for each in group if each.id)
        yield from ((each.weapon, each) for each in things.finds)
        yield from ((key, key) for key in (*self._lines, *(each.id for each in scenario.triggers)))


def with_target(scenario: Scenario, key: str) -> Scenario:
    """A wall that an objective names gets a name, as on a map, and so any gun can harm it."""
    walls = (
        replace(each, name=each.name or key.capitalize()) if each.id == key else each
        for each in scenario.board.obstacles
    )
    return replace(scenario, board=replace(scenario.board, obstacles=tuple(walls)))
