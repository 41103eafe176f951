"""Shows a game's beats in turn: frames each, lets it land, holds on it, and only then tells its dice.

The game itself is never kept back. `shown` is how much of it has been seen.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from game.board.geometry import CM, Point
from game.ui.panels.dice_tray import TUMBLE
from game.ui.scene.beats import Travel, hold_of, lead_of, parties, places_of
from game.ui.scene.camera import Camera
from game.ui.scene.cues import Cue
from game.ui.scene.effects import Effects
from game.ui.scene.motion import SLOWING
from game.ui.session.history import Beat, Snapshot
from game.ui.shell.sound import sounds_of

_LONGEST_PAN, _REST = 240, 130  # milliseconds
_BEFORE_THE_DICE = 0.7  # of a hold
_ROOM, _HEADROOM = 5 * CM, 4 * CM  # around what is framed, and more above it for words
_HURRY, _MOST_HURRY = 0.06, 1.5  # faster for each beat in the queue that will hold the table, and at most


class Director:
    def __init__(
        self, snapshot: Snapshot, camera: Camera, effects: Effects, play: Callable[[Iterable[str]], None]
    ) -> None:
        self.camera, self.effects, self._sound = camera, effects, play
        self.shown, self.throws = snapshot, snapshot.throws
        self.dice_age: float = TUMBLE
        self.are_dice_old = False  # something has landed whose own dice are still to be told
        self.fresh_from = snapshot.entries  # the first of the log's entries that show their rolls
        self.beat: Beat | None = None  # the one that is holding the table
        self.places: list[Point] = []  # of that beat
        self.favoured: set[str] = set()  # sides whose vehicles the camera would rather follow
        self._queue: deque[Beat] = deque()
        self._playing: Iterator[None] | None = None
        self._now, self._moving_at = 0.0, 0

    @property
    def is_busy(self) -> bool:
        """Whether something is still to be seen. Pieces may be gliding to rest when it is not."""
        return bool(self._queue)

    @property
    def latest(self) -> Beat:
        """The beat that is being shown or waited for, while it is busy."""
        return self._queue[0]

    @property
    def hurry(self) -> float:
        """How much faster than usual time runs, so that a long stretch stays brisk."""
        return min(_MOST_HURRY, 1 + _HURRY * sum(bool(hold_of(each.events)) for each in [*self._queue][1:]))

    def stage(self, snapshot: Snapshot) -> None:
        self._queue += snapshot.beats
        self.tick(0)

    def cut_to(self, snapshot: Snapshot) -> None:
        self._stop()
        self.shown, self.throws, self.fresh_from = snapshot, snapshot.throws, snapshot.entries

    def skip(self) -> None:
        """Shows all that is left at once. What it did to anyone still floats over them."""
        left = [*self._queue]
        self._stop()
        for beat in left:
            Cue(self.effects, beat.events, beat.before, beat.after.after).tell()
            self._tell(beat)
        self.dice_age = TUMBLE

    def tick(self, milliseconds: float) -> None:
        self._now += milliseconds
        self.dice_age += milliseconds
        while self._queue:
            self._playing = self._playing or self._play(self._queue[0])
            for _ in self._playing:
                return
            self._queue.popleft()
            self._playing = self.beat = None

    def _stop(self) -> None:
        self._queue.clear()
        self._playing = self.beat = None
        self.dice_age, self.are_dice_old = TUMBLE, False
        self.effects.skip()

    def _play(self, beat: Beat) -> Iterator[None]:
        """Yields for each frame that the beat holds the table."""
        cue = Cue(self.effects, beat.events, beat.before, beat.after.after)
        if hold := hold_of(beat.events):
            yield from self._hold_the_table(beat, cue, hold)
            return
        motion = self.effects.motion
        if isinstance(lead_of(beat.events), Travel):
            # The moves of a phase are made together, and those of the next wait for them.
            while beat.before.clock != self._moving_at and motion.time_left > SLOWING:
                yield
            self._moving_at = beat.before.clock
        cue.land(after=cue.open())
        if isinstance(lead_of(beat.events), Travel):
            self._follow_the_move(beat)
        self._sound(sounds_of(beat.before, beat.events))
        self._tell(beat)

    def _follow_the_move(self, beat: Beat) -> None:
        """Keeps up with a move in view. It goes to one elsewhere only if nothing in view is on the move."""
        state, seen = beat.after.after, self.camera.seen(_ROOM)
        places, others = places_of(beat.events, beat.before, state), self.effects.motion.destinations
        speeding = [each for each in state.traffic if each.mph and state.in_action(each)]
        mover = state.piece(parties(beat.events)[0] or "")
        if mover in speeding and mover.side in self.favoured:
            rivals = [each.position for each in speeding if each.side in self.favoured]
        else:
            rivals = [*others, *(each.position for each in speeding)]
        if any(map(seen.collidepoint, places)) or not any(map(seen.collidepoint, rivals)):
            self.camera.keep_up_with(places, others)

    def _hold_the_table(self, beat: Beat, cue: Cue, hold: int) -> Iterator[None]:
        lead, motion = lead_of(beat.events), self.effects.motion
        while motion.time_left > SLOWING:
            yield
        self.beat = beat
        self.effects.hush()
        self.places = places_of(beat.events, beat.before, beat.after.after)
        self.camera.frame([*self.places, *((x, y - _HEADROOM) for x, y in self.places)], _ROOM)
        latest = self._now + _LONGEST_PAN
        while self._now < latest and not self.camera.is_nearly_there:
            yield
        self._sound(sounds_of(beat.before, [lead] if lead else []))
        yield from self._wait(cue.open())
        self.shown = replace(beat.after, entries=self.shown.entries)
        cue.land()
        self._sound(sounds_of(beat.before, [each for each in beat.events if each is not lead]))
        self.are_dice_old = bool(beat.after.throws)
        yield from self._wait(hold * _BEFORE_THE_DICE)
        self._tell(beat)
        yield from self._wait(hold * (1 - _BEFORE_THE_DICE) + (_REST if beat.after.throws else 0))

    def _wait(self, milliseconds: float) -> Iterator[None]:
        until = self._now + milliseconds
        while self._now < until:
            yield

    def _tell(self, beat: Beat) -> None:
        if beat.after.throws:
            self.throws, self.fresh_from = beat.after.throws, self.shown.entries
            self.dice_age = TUMBLE if self.effects.is_still else 0
        self.shown, self.are_dice_old = beat.after, False
