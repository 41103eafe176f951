"""Where a user's own records and maps are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("BLACKTOP_HOME") or user_data_path("blacktop", appauthor=False))
