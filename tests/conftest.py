from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test opens a real window or touches the user's own games."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("BLACKTOP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "sources").is_dir():
        pytest.skip("../shared is absent, and with it the rule texts and the public maps")
    return folder
