"""A season's games: starting one, finding its record again, and checking that a record is the right game."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from game.bots import Seat
from game.engine.match import Match
from game.engine.queries import Scenario
from game.errors import BlacktopError
from game.files import files_in, read_at_most
from game.records import Recorder, read_record, verify
from game.records.limits import MOST_MEGABYTES
from game.records.lines import SUFFIX, Player
from game.records.reading import Record
from game.records.verifying import play_again
from game.season.facts import Began, Played
from game.season.folder import SeasonFolder
from game.season.lineups import scenario_for
from game.season.progress import after, opening
from game.season.reports import played
from game.season.state import Season
from game.season.tactics import SEASON_BOT, bots_for, table_for


@dataclass
class OpenGame:
    """The game that a season is playing."""

    folder: SeasonFolder
    match: Match
    recorder: Recorder

    def play_with_bots(self) -> Iterator[None]:
        """Plays a game between bots to its end, and pauses after each command."""
        bots = bots_for(self.folder.season)
        while self.match.pending:
            self.match.play(bots[self.match.pending.side].choose(Seat(self.match)))
            self.recorder.save(sync=self.match.ended is not None)
            yield

    def finish(self) -> None:
        """Enters the result in the season, once the whole record is on the disk."""
        path = self.recorder.save()
        self.folder.add(played(self.folder.season, self.match, path.name, self.recorder.hash))


def players_of(season: Season) -> dict[str, Player]:
    """Each crew keeps its name and its paint all season."""
    return {
        side: Player(SEASON_BOT if season.teams[name].is_bot else None, name, [*season.teams].index(name))
        for side, name in season.sides.items()
    }


def begin(folder: SeasonFolder, deployed: Scenario | None = None) -> OpenGame:
    """Begins the game that has been picked. If it has a record already, it goes on from that."""
    season = folder.season
    if season.is_playing and (game := resume(folder)):
        return game
    match = Match.start(deployed or table_for(season), season.game_seed)
    if not season.is_playing:
        folder.add(Began())
        if game := resume(folder):  # the record has outlasted the facts
            return game
    recorder = Recorder(match, folder.games, _stem(season), players_of(season))
    recorder.save()
    return OpenGame(folder, match, recorder)


def resume(folder: SeasonFolder) -> OpenGame | None:
    """The game that is being played, from its record. Two writers leave two, and the further one counts."""
    found: list[tuple[Record, Match]] = []
    stem = _stem(folder.season)
    for path in files_in(folder.games, SUFFIX):
        # A file with less than its two opening lines holds no play, so the game can begin again.
        if f"{path.stem}-".startswith(f"{stem}-") and _has_two_lines(path):
            record = read_record(path)
            if not misfit(folder.season, record):
                found.append((record, _replayed(record)))
    if not found:
        return None
    record, match = max(found, key=lambda each: (each[1].ended is not None, each[1].commands))
    return OpenGame(folder, match, Recorder.carry_on(record, match, folder.games))


def misfit(season: Season, record: Record) -> str:
    """How a record differs from the game that the season is playing, if it does. Deployment is free."""
    header = record.header
    if header.seed != season.game_seed or header.forced or header.lost_commands:
        return "its dice are not the season's"
    due, found = scenario_for(season), header.scenario
    if _forces(found) != _forces(due) or found.catalogue != due.catalogue:
        return "its crews or its rules are not the season's"
    fields = (name for name in Scenario.__struct_fields__ if name not in ("units", "decoys", "briefing"))
    if any(getattr(found, name) != getattr(due, name) for name in fields):
        return "it is not the job that was picked"
    return ""


def faults_in(folder: SeasonFolder) -> Iterator[str]:
    """What is wrong with the games' records. Opening the folder has checked every roll and purchase."""
    season = opening(folder.season.header)
    for fact in folder.facts:
        if isinstance(fact, Played):
            try:
                _check_game(season, fact, read_record(folder.games / fact.record))
            except BlacktopError as error:
                yield str(error)
        season = after(season, fact)
    try:
        if season.is_playing:
            resume(folder)
    except BlacktopError as error:
        yield str(error)


def _check_game(season: Season, fact: Played, record: Record) -> None:
    if problem := misfit(season, record):
        raise BlacktopError(f"{record.path}: {problem}")
    match = _replayed(record)
    if not match.ended:
        raise BlacktopError(f"{record.path}: the record stops before the end of the game")
    if played(season, match, fact.record, record.hash) != fact:
        raise BlacktopError(f"{record.path}: the season's facts tell of another game than this")


def _replayed(record: Record) -> Match:
    """The game that the rules make of a record's commands. A season takes no result on trust."""
    match, divergences = play_again(record)
    if divergences or any(line.hash != line.due_hash for line in record.lines):
        raise BlacktopError(f"{record.path}: {verify(record)}")
    return match


def _forces(scenario: Scenario) -> list[tuple[object, ...]]:
    return [
        (each.id, each.side, each.profile, each.driver, each.crew, each.hidden, each.damage, each.rounds)
        for each in scenario.units
    ]


def _has_two_lines(path: Path) -> bool:
    return read_at_most(path, MOST_MEGABYTES).count(b"\n") >= 2


def _stem(season: Season) -> str:
    number = 1 + sum(game.round == season.round for game in season.games)
    return f"round-{season.round}-game-{number}"
