"""Holding back the garbage collector, which finds little here and can take a third of the time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """For a whole process. At the usual rate, a full collection stalls a frame or a bot's choice."""
    gc.set_threshold(50_000, 20, 20)


@contextmanager
def collector_paused() -> Iterator[None]:
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
