"""A game at this screen: its match, its record, its past and who plays each side."""

import secrets
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from game.bots import BOTS, USUAL_BOT, Bot, bot_seed
from game.bots.tactics import deployed_by
from game.content.own_maps import Watch, find_art, remember
from game.content.scenarios import NOTHING, Brought, crew_names, find_map, scenario_of
from game.content.tiled import TiledMap, read_map
from game.engine.commands import AskAlways, Command, Concede, Undo
from game.engine.match import Match
from game.engine.queries import Scenario, State, TurnSequence
from game.errors import BlacktopError, IllegalCommandError, suggest
from game.records import Recorder, read_record
from game.records.folders import is_a_save, new_recorder, records_folder
from game.records.lines import Player
from game.text import word
from game.ui.kit.side_styles import SideStyles
from game.ui.scene.scene import try_drawing
from game.ui.session.history import History
from game.ui.shell.failures import reading
from game.ui.shell.progress import note_win

PLAIN_NOTICE = "This game's map is gone or has changed, so the board is drawn plainly."
_SEEDS = 1_000_000_000

Players = Mapping[str, Player]


class GameSession:
    def __init__(
        self, match: Match, recorder: Recorder, art: TiledMap | None, players: Players | None = None
    ) -> None:
        self.match, self.recorder, self.art = match, recorder, art
        self.players = {side: (players or {}).get(side, Player()) for side in match.scenario.sides}
        self.styles = SideStyles(match.scenario.sides, self.players)
        self.bots = _bots_of(self.players, match.seed)
        self.history = History(match, self.styles)
        self.notices: list[str] = []
        self.unsaved: str | None = None
        self.watch: Watch | None = None
        self.sequel: tuple[str, Callable[[], object]] | None = None  # a button in place of Rematch
        self.broken_save: str | None = None
        self.is_briefed = bool(match.commands)  # until then, the table shows the briefing
        self._is_new = False

    @classmethod
    def new(cls, match: Match, art: TiledMap | None, players: Players) -> "GameSession":
        session = cls(match, new_recorder(match, players), art, players)
        session._is_new = True
        return session

    @classmethod
    def start(
        cls, scenario: Scenario, art: TiledMap | None, players: Players, seed: int | None = None
    ) -> "GameSession":
        """A new game, once the bots have set out their units."""
        seed = secrets.randbelow(_SEEDS) if seed is None else seed
        return cls.new(Match.start(deployed_by(_bots_of(players, seed), scenario), seed), art, players)

    @classmethod
    def begin(
        cls,
        name: str | Path,
        seed: int | None = None,
        bots: Sequence[str] = (),
        sequence: TurnSequence | None = None,
        reload: bool = False,
        brought: Brought = NOTHING,
    ) -> "GameSession":
        art = read_map(find_map(name, brought.rules))
        scenario = scenario_of(art, sequence, brought)
        session = cls.start(scenario, art, _with_bots(named_for_crews(art, brought), bots, scenario), seed)
        session.watch = Watch(art, sequence, brought) if reload else None
        return session

    @classmethod
    def resume(cls, path: Path, bots: Sequence[str] = ()) -> "GameSession":
        """Carries on a recorded game. A named save stays as it is, and play goes on in a copy."""
        record = read_record(path)
        match = record.open()
        recorder = Recorder.carry_on(record, match, records_folder(), in_a_copy=is_a_save(path))
        players = _with_bots(record.header.players or {}, bots, match.scenario)
        session = cls(match, recorder, find_art(match.scenario, path.parent), players)
        if record.torn_line:
            session.notices.append(f"{path.name}: {record.torn_notice}.")
        if session.art is None:
            session.notices.append(PLAIN_NOTICE)
        return session

    def rematch(self) -> "GameSession":
        """A new game with new dice, and every unit where it was set out."""
        match = Match.start(self.match.as_given, secrets.randbelow(_SEEDS))
        again = GameSession.new(match, self.art, self.players)
        again.watch, again.is_briefed = self.watch, True
        return again

    @property
    def state(self) -> State:
        """The state as every side may know it, since all share the screen."""
        return self.match.view(None)

    @property
    def bot_to_play(self) -> Bot | None:
        return self.bots.get(self.match.pending.side) if self.match.pending else None

    @property
    def undos(self) -> int:
        """How many take back a person's last command, and the bots' since; 0 if that cannot be done."""
        taken = zip(reversed(self.match.undoable), reversed(self.match.live_steps), strict=False)
        for count, (side, step) in enumerate(taken, start=1):
            if side not in self.bots and not isinstance(step.command, AskAlways):  # a setting sent that
                return count
        return 0

    @property
    def concession(self) -> Concede | None:
        """The command by which the person who is asked would give up, if that can be done now."""
        if self.bot_to_play or not self.match.pending:
            return None
        try:
            self.match.preview(command := Concede(self.match.pending.side))
        except IllegalCommandError:
            return None
        return command

    def open_record(self) -> None:
        """Start the record, and note where the map is for when the record is opened."""
        if self._is_new and not self.watch:  # or each save of the map would leave a record with nothing in it
            self.save()
        if self.art:
            remember(self.art.path)

    def reloaded(self) -> "GameSession | None":
        """A new game with the same seed, if the watched map has been saved whole since the last look."""
        if not (self.watch and self.art and self.watch.has_changed()):
            return None
        try:
            with reading(self.art.path):
                fresh = GameSession.begin(
                    self.art.path,
                    self.match.seed,
                    list(self.bots),
                    self.watch.sequence,
                    True,
                    self.watch.brought,
                )
                bots = {side: one.bot for side, one in self.players.items()}
                players = {side: replace(one, bot=bots.get(side)) for side, one in fresh.players.items()}
                watch, fresh = fresh.watch, GameSession.new(fresh.match, fresh.art, players)
                fresh.watch = watch
                try_drawing(fresh.state, fresh.art)
        except BlacktopError as error:
            told = str(error).replace(f"{self.art.path}: ", "")
            self.broken_save = f"{self.art.path.name} has problems; the last good map stays.\n{told}"
            print(f"blacktop: {error}", file=sys.stderr)
            return None
        fresh.notices.append(f"{self.art.path.name} was saved, so the game has begun again.")
        return fresh

    def play(self, command: Command) -> None:
        self.is_briefed |= not self.bot_to_play
        for _ in range(max(1, self.undos) if isinstance(command, Undo) else 1):
            self.match.play(command)
        self.save()
        self.history.catch_up()
        self.notices.clear()
        if self.match.ended:
            self.note_the_end()

    @property
    def bots_beaten(self) -> set[str]:
        """Those that a person has won this game against."""
        winner = self.match.ended and self.match.ended.winner
        if not winner or winner in self.bots:
            return set()
        return {player.bot for player in self.players.values() if player.bot}

    def note_the_end(self) -> None:
        """Adds a win to the player's progress. A season keeps its own."""
        if self.art and self.bots_beaten and not self.sequel:
            self.notices += filter(None, [note_win(self.art.path, self.bots_beaten)])

    def save(self) -> None:
        """Writes the record. If that fails, `unsaved` says why."""
        try:
            self.recorder.save()
            self.unsaved = None
        except BlacktopError as error:
            self.unsaved = f"Not saved. {error}. Play goes on, and each command tries again."


def _bots_of(players: Players, seed: int) -> dict[str, Bot]:
    return {
        side: BOTS.get(player.bot, BOTS[USUAL_BOT])(bot_seed(seed))
        for side, player in players.items()
        if player.bot
    }


def named_for_crews(art: TiledMap, brought: Brought) -> dict[str, Player]:
    return {side: Player(name=name) for side, name in crew_names(art, brought).items()}


def _with_bots(players: Players, bots: Sequence[str], scenario: Scenario) -> Players:
    """The players with the named sides given to bots, and the rest to people. No names, no change."""
    if not bots:
        return players
    sides = set(_sides(bots, scenario))
    return {
        side: replace(players.get(side, Player()), bot=USUAL_BOT if side in sides else None)
        for side in scenario.sides
    }


def _sides(names: Sequence[str], scenario: Scenario) -> Iterator[str]:
    for side in map(word, names):
        if side not in ("all", "none", *scenario.sides):
            raise BlacktopError(
                f"--bot: there is no side '{side}'; {suggest(side, [*scenario.sides, 'all', 'none'])}"
            )
        yield from scenario.sides if side == "all" else [side]
