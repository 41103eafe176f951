"""A game on the disk, as a list shows it. It is opened only when it is looked at."""

from datetime import datetime
from functools import cached_property
from itertools import islice
from pathlib import Path

from game.content.shipped import FIRST_GAME
from game.errors import BlacktopError
from game.records import read_record
from game.records.folders import newest_first, records_folder
from game.records.report import verdict, when
from game.ui.kit.side_styles import SideStyles
from game.ui.session.lessons import is_a_lesson
from game.ui.session.replay_session import ReplaySession
from game.ui.shell.failures import reading

_RECENT = 20  # records searched for a game to continue


class SavedGame:
    def __init__(self, path: Path, changed: datetime) -> None:
        self.path, self.changed = path, changed
        self.title, self.is_open, self.is_begun, self.is_broken = path.stem, False, False, False
        self.rules = ""

    @cached_property
    def status(self) -> str:
        try:
            with reading(self.path):
                return self._read()
        except BlacktopError as error:
            self.is_broken = True
            return str(error).removeprefix(str(self.path)).lstrip(",: ")

    def _read(self) -> str:
        record = read_record(self.path)
        match = record.open()
        names = SideStyles(match.scenario.sides, record.header.players).name
        status = verdict(match.ended, match.scenario, names)[0] if match.ended else when(match.state)
        self.title, self.rules = match.scenario.title, match.scenario.rules
        self.is_open = bool(match.pending) and not is_a_lesson(match.scenario)
        self.is_begun = bool(match.commands)
        return status

    def replay(self) -> ReplaySession:
        record = read_record(self.path)
        return ReplaySession.of(record.open(), self.path, record.header.players)


def saved_games_in(folder: Path) -> list[SavedGame]:
    return [SavedGame(*each) for each in newest_first(folder).items()]


def has_played_a_game() -> bool:
    """Whether there is a record of anything but a lesson. A record is named for its map."""
    return any(FIRST_GAME.stem not in path.stem for path in newest_first(records_folder()))


def last_unfinished() -> SavedGame | None:
    recent = islice(saved_games_in(records_folder()), _RECENT)
    return next((each for each in recent if each.status and each.is_open and each.is_begun), None)
