"""Where a player's games are kept."""

from datetime import datetime
from pathlib import Path

from game.engine.match import Match
from game.home import data_folder
from game.records.writing import Recorder


def records_folder() -> Path:
    return data_folder() / "records"


def new_recorder(match: Match) -> Recorder:
    return Recorder(match, records_folder(), f"{match.scenario.name}-{datetime.now():%Y%m%d-%H%M%S}")
