"""Events in words, for the window's log and for `replay --log`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from game.engine.events import Event, Moved, PhaseBegan, SpeedChanged
from game.engine.match import Match
from game.engine.scenario.model import Scenario
from game.records.report import combat, play, road
from game.records.report.phrases import (
    Cast,
    Tone,
    moment,
    objective_words,
    objectives_told,
    order_words,
    side_name,
    terms,
    verdict,
    when,
)
from game.records.report.road import FAULTS
from game.records.validation import unit_of

__all__ = [
    "FAULTS",
    "Entry",
    "Reporter",
    "battle_report",
    "moment",
    "objective_words",
    "objectives_told",
    "order_words",
    "side_name",
    "terms",
    "verdict",
    "when",
]

_WORDINGS = (
    play.turn,
    play.moving,
    play.table,
    play.objective,
    play.ability,
    combat.attack,
    combat.weapon,
    combat.harm,
    road.driving,
    road.control,
    road.damage,
)


@dataclass(frozen=True)
class Entry:
    text: str
    dice: str = ""  # the roll and each modifier
    tone: Tone = "plain"
    side: str | None = None
    begins_a_phase: bool = False
    is_traffic: bool = False  # civilian traffic only drives on


class Reporter:
    """Puts a game's events into words. It needs them in order, to know who has arrived or been revealed."""

    def __init__(self, scenario: Scenario, side: Callable[[str], str] = side_name) -> None:
        self.cast = Cast(scenario, side)

    def tell(self, events: Iterable[Event]) -> Iterator[Entry]:
        for event in events:
            unit = unit_of(event) or ""
            told = next(filter(None, (words(event, self.cast[unit], self.cast) for words in _WORDINGS)), None)
            self.cast.learn(event)
            if told:
                is_traffic = unit in self.cast.traffic and isinstance(event, Moved | SpeedChanged)
                yield Entry(*told, self.cast.sides.get(unit), isinstance(event, PhaseBegan), is_traffic)


def battle_report(match: Match) -> list[str]:
    """The forces, the game with every roll, and how each one ended it."""
    scenario, state, reporter = match.scenario, match.state, Reporter(match.scenario)
    forced = ", with forced dice" if match.forced else ""
    lines = [f"{scenario.title}, seed {match.seed}{forced}, rule set {scenario.rules}"]
    for side in scenario.sides:
        lines.append(
            f"  {side_name(side)}: {', '.join(one.name for one in scenario.units if one.side == side)}"
        )
    lines += [f"  {each}" for each in objectives_told(scenario, side_name)]
    for entry in reporter.tell(event for step in match.steps for event in step.events):
        dice = f"  [{entry.dice}]".replace("\N{NO-BREAK SPACE}", " ") if entry.dice else ""
        lines.append(entry.text if entry.tone == "heading" else f"  {entry.text}{dice}")
    lines.append("Casualties")
    hurt = [
        f"  {one.name}: {one.status if one.is_down else f'{one.hits} of {one.sheet.profile.hits} Hits'}"
        for one in state.characters.values()
        if one.damage or one.is_down
    ]
    hurt += [
        f"  {one.name}: {'wrecked' if one.wrecked else f'{one.hits} of {one.chassis.hits} Hits'}"
        for one in state.vehicles.values()
        if one.damage or one.wrecked
    ]
    return lines + (hurt or ["  none"])
