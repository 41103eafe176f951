"""Events in words, for the window's log and for `replay --log`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from game.engine.events import Event
from game.engine.scenario import Scenario
from game.records.report import combat, play, road
from game.records.report.road import FAULTS
from game.records.report.words import Cast, Tone, counted, side_name, spoken, terms, verdict

__all__ = ["FAULTS", "Entry", "Reporter", "counted", "side_name", "spoken", "terms", "verdict"]

_TELLERS = (
    play.turn,
    play.moving,
    play.table,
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


class Reporter:
    """It must be told a game's events in order, to know who has arrived or been revealed."""

    def __init__(self, scenario: Scenario) -> None:
        self.cast = Cast(scenario)

    def tell(self, events: Iterable[Event]) -> Iterator[Entry]:
        for event in events:
            unit = getattr(event, "unit", "")
            told = next(
                filter(None, (teller(event, self.cast[unit], self.cast) for teller in _TELLERS)), None
            )
            self.cast.learn(event)
            if told:
                yield Entry(*told, side=self.cast.sides.get(unit))
