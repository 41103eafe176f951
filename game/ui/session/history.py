"""A game's past, a snapshot for each command that stands, with its log, dice and scars."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from game.engine import events as e
from game.engine.match import Match, Step
from game.engine.queries import State, apply, set_up
from game.records.report import Entry, Reporter
from game.ui.kit.side_styles import SideStyles
from game.ui.panels.dice_tray import Throw, throws_of
from game.ui.scene.beats import cut
from game.ui.scene.scars import Scar, scars_of


@dataclass(frozen=True)
class Snapshot:
    step: Step
    before: State  # with the markers' secrets, which the step's events may need
    after: State
    view: State  # what all may know
    entries: int = 0  # of the log and of the scars, up to here
    scars: int = 0
    throws: tuple[Throw, ...] = ()  # the step's own, or the beat's
    phases: Mapping[int, tuple[e.PhaseBegan, State]] = field(default_factory=dict)  # of this turn
    counts: tuple[e.CountReached, ...] = ()  # of this round
    wounds: Mapping[tuple[str, str], int] = field(default_factory=dict)  # by unit and location
    beats: tuple["Beat", ...] = ()


@dataclass(frozen=True)
class Beat:
    """A part of a step that is seen to happen at once, and the game as it leaves it."""

    events: tuple[e.Event, ...]
    before: State
    after: Snapshot


class History:
    def __init__(self, match: Match, styles: SideStyles) -> None:
        self.match, self._reporter = match, Reporter(match.scenario, styles.name)
        self.snapshots: list[Snapshot] = []
        self.entries: list[Entry] = []
        self.scars: list[Scar] = []
        self.catch_up()

    def catch_up(self) -> None:
        """Follows the match. Call it after each command, or the next would hide an undo."""
        standing = self.match.live_steps
        if self.snapshots[len(standing) :]:
            del self.snapshots[len(standing) :]
            del self.entries[self.snapshots[-1].entries :], self.scars[self.snapshots[-1].scars :]
        for step in standing[len(self.snapshots) :]:
            self.snapshots.append(self._snapshot(step))

    def _snapshot(self, step: Step) -> Snapshot:
        before = self.snapshots[-1].after if self.snapshots else set_up(self.match.scenario)
        last = self.snapshots[-1] if self.snapshots else Snapshot(step, before, before, before)
        beats = []
        for events in cut(step.events):
            beats.append(Beat(events, last.after, self._after(last, step, events)))
            last = beats[-1].after
        throws = tuple(throw for beat in beats for throw in beat.after.throws)
        return replace(last, step=step, before=before, throws=throws, beats=tuple(beats))

    def _after(self, last: Snapshot, step: Step, events: tuple[e.Event, ...]) -> Snapshot:
        before = state = last.after
        phases, counts, wounds = last.phases, last.counts, last.wounds
        throws: list[Throw] = []
        for event in events:
            self.scars += scars_of(state, event)
            throws += throws_of(state, event)
            state = apply(state, event)
            if isinstance(event, e.TurnBegan):
                phases, counts = {}, ()
            elif isinstance(event, e.PhaseBegan):
                phases = {**phases, event.phase: (event, self.match.public(state))}
            elif isinstance(event, e.CountReached):
                counts += (event,)
            elif isinstance(event, e.Wounded):
                place = event.unit, event.location
                wounds = {**wounds, place: wounds.get(place, 0) + event.damage}
        self.entries += self._reporter.tell(events)
        so_far = len(self.entries), len(self.scars)
        return Snapshot(
            step, before, state, self.match.public(state), *so_far, tuple(throws), phases, counts, wounds
        )
