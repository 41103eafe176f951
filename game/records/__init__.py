"""Saves and replays, which are the same thing. Nothing here needs pygame or a map."""

from game.records.reading import read_record
from game.records.verifying import verify
from game.records.writing import Recorder

__all__ = ["Recorder", "read_record", "verify"]
