"""Where a player's games are kept."""

import os
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from game.engine.match import Match
from game.records.writing import Recorder


def data_folder() -> Path:
    return Path(os.environ.get("BLACKTOP_HOME") or user_data_path("blacktop", appauthor=False))


def records_folder() -> Path:
    return data_folder() / "records"


def new_recorder(match: Match) -> Recorder:
    return Recorder(match, records_folder(), f"{match.scenario.name}-{datetime.now():%Y%m%d-%H%M%S}")
