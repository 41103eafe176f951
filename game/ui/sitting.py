"""A game at this screen: its match, its record, its log and who plays each side."""

import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from game.bots import Bot
from game.bots.random_bot import RandomBot
from game.content.own_maps import Watch, own_maps, remember
from game.content.scenarios import find_map, scenario_of
from game.content.shipped import shipped_maps
from game.content.tiled import TiledMap, plain, read_map, word
from game.engine.commands import Command
from game.engine.events import Event
from game.engine.match import Match
from game.engine.scenario import Scenario, TurnSequence
from game.engine.state import State
from game.errors import BlacktopError, suggest
from game.records import Recorder, read_record
from game.records.folders import new_recorder, records_folder
from game.records.report import Reporter

_SEEDS = 1_000_000_000


class Sitting:
    def __init__(self, match: Match, recorder: Recorder, art: TiledMap | None, bots: Sequence[str]) -> None:
        self.match, self.recorder, self.art = match, recorder, art
        self.bots: dict[str, Bot] = {side: RandomBot(match.seed) for side in _sides(bots, match.scenario)}
        self.reporter = Reporter(match.scenario)
        self.log = list(self.reporter.tell(event for step in match.steps for event in step.events))
        self.notices: list[str] = []
        self.unsaved: str | None = None
        self.watch: Watch | None = None
        self.broken_save: str | None = None

    @classmethod
    def begin(
        cls,
        name: str | Path,
        seed: int | None = None,
        bots: Sequence[str] = (),
        sequence: TurnSequence | None = None,
        reload: bool = False,
    ) -> "Sitting":
        art = read_map(find_map(name))
        match = Match.start(scenario_of(art, sequence), secrets.randbelow(_SEEDS) if seed is None else seed)
        sitting = cls(match, new_recorder(match), art, bots)
        sitting.watch = Watch(art.sources, sequence) if reload else None
        return sitting

    @classmethod
    def resume(cls, path: Path, bots: Sequence[str] = ()) -> "Sitting":
        record = read_record(path)
        match = record.open()
        art = _find_art(match.scenario, path.parent)
        sitting = cls(match, Recorder.carry_on(record, match, records_folder()), art, bots)
        if record.torn_line:
            torn = f"{path.name}, line {record.torn_line}: cut short, so left out. Play goes on in a copy."
            sitting.notices.append(torn)
        if art is None:
            sitting.notices.append("This game's map is gone or has changed, so the board is drawn plainly.")
        return sitting

    def rematch(self) -> "Sitting":
        match = Match.start(self.match.scenario, secrets.randbelow(_SEEDS))
        again = Sitting(match, new_recorder(match), self.art, list(self.bots))
        again.watch = self.watch
        return again

    @property
    def state(self) -> State:
        """What all may know, since all share the screen."""
        return self.match.view(None)

    @property
    def bot_to_play(self) -> Bot | None:
        return self.bots.get(self.match.pending.side) if self.match.pending else None

    def sit_down(self) -> None:
        """Start the record, and note where the map is for when the record is opened."""
        if not self.watch:  # or each save of the map would leave a record with nothing in it
            self._save()
        if self.art:
            remember(self.art.path)

    def reloaded(self) -> "Sitting | None":
        """A new game with the same seed, if the watched map has been saved whole since the last look."""
        if not (self.watch and self.art and self.watch.has_changed()):
            return None
        try:
            fresh = Sitting.begin(
                self.art.path, self.match.seed, list(self.bots), self.watch.sequence, reload=True
            )
        except BlacktopError as error:
            told = str(error).replace(f"{self.art.path}: ", "")
            self.broken_save = (
                f"{self.art.path.name} was saved with problems, so the last good map stays.\n{told}"
            )
            print(f"blacktop: {error}", file=sys.stderr)
            return None
        fresh.notices.append(f"{self.art.path.name} was saved, so the game has begun again.")
        return fresh

    def play(self, command: Command) -> tuple[Event, ...]:
        events = self.match.play(command)
        self.log += self.reporter.tell(events)
        self.notices.clear()
        self._save()
        return events

    def _save(self) -> None:
        try:
            self.recorder.save()
            self.unsaved = None
        except BlacktopError as error:
            self.unsaved = f"Not saved. {error}"


def _sides(names: Sequence[str], scenario: Scenario) -> Iterator[str]:
    for side in map(word, names):
        if side != "all" and side not in scenario.sides:
            raise BlacktopError(
                f"--bot: there is no side '{side}'; {suggest(side, [*scenario.sides, 'all'])}"
            )
        yield from scenario.sides if side == "all" else [side]


def _find_art(scenario: Scenario, beside: Path) -> TiledMap | None:
    """A map of the right name will do only if it still gives the board that is being played."""
    for path in [*shipped_maps().values(), *own_maps(), *beside.glob("*.tm[xj]")]:
        if plain(path.stem) == scenario.name:
            with suppress(BlacktopError):
                art = read_map(path)
                if scenario_of(art).board == scenario.board:
                    return art
    return None
