"""Playing games in several processes, none of which outlives the command.

The standard library's pools cannot be stopped in the middle of a task, and leave their workers behind when
the parent is killed.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, NoReturn, TypeVar

from game.collector import collect_rarely
from game.errors import BlacktopError

MOST_JOBS = 60  # Windows can wait on no more

# A fork starts at once, with the scenario loaded. It is unsafe on macOS, and Windows has none.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_T = TypeVar("_T")
_IN_HAND = 2  # seeds that a worker holds, so that it never waits for the next
_GRACE = 1  # seconds for a worker to finish the line that it is writing


class WorkerError(Exception):
    """A process died before it had played its games."""


def cores() -> int:
    """How many this process may use."""
    if sys.platform == "linux":
        return min(MOST_JOBS, len(os.sched_getaffinity(0)))
    return min(MOST_JOBS, os.cpu_count() or 1)


@contextmanager
def played(play: Callable[[int], _T], seeds: range, jobs: int) -> Iterator[Iterator[_T]]:
    """Gives the result for each seed, in order. On leaving, however that comes about, no worker is left."""
    if jobs == 1:
        yield map(play, seeds)
        return
    workers: list[_Worker] = []
    try:
        with _ctrl_c_ignored():
            for _ in range(jobs):
                workers.append(_Worker())
        yield _results(workers, play, seeds)
    finally:
        _end(workers)


class _Worker:
    def __init__(self) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self.seeds: deque[int] = deque()
        try:
            self.pipe, far_end = context.Pipe()
            self.process = context.Process(target=_work, args=(far_end,), daemon=True)
            self.process.start()
        except OSError as error:
            raise WorkerError(f"cannot start a process: {error.strerror}; give fewer --jobs") from error
        far_end.close()

    def send(self, message: object) -> None:
        with suppress(OSError):  # it has died, which `result` reports
            self.pipe.send(message)

    def give(self, seed: int | None) -> None:
        if seed is not None:
            self.seeds.append(seed)
            self.send(seed)

    def result(self) -> tuple[int, Any]:
        seed = self.seeds.popleft()
        try:
            answer = self.pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerError(f"the process that played seed {seed} died, perhaps short of memory") from error
        if isinstance(answer, Exception):
            raise answer
        return seed, answer


def _results(workers: list[_Worker], play: Callable[[int], _T], seeds: range) -> Iterator[_T]:
    unplayed = iter(seeds)
    done: dict[int, _T] = {}
    for worker in workers:
        worker.send(play)
    for worker in workers * _IN_HAND:
        worker.give(next(unplayed, None))
    for wanted in seeds:
        while wanted not in done:
            busy = {worker.pipe: worker for worker in workers if worker.seeds}
            for pipe in wait(list(busy)):
                seed, done[seed] = busy[pipe].result()
                busy[pipe].give(next(unplayed, None))
        yield done.pop(wanted)


def _end(workers: list[_Worker]) -> None:
    for worker in workers:
        worker.process.terminate()
    deadline = time.monotonic() + _GRACE
    for worker in workers:
        worker.process.join(max(0, deadline - time.monotonic()))
        worker.process.kill()
        worker.process.join()
        worker.pipe.close()


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """A process that starts within this ignores Ctrl-C from its first instant, and is ended by its parent."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _work(pipe: Any) -> None:
    collect_rarely()
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError, _Terminated):
        signal.signal(signal.SIGTERM, _terminate)  # so that a half-written draft is removed
        play = pipe.recv()
        while True:
            pipe.send(_answer(play, pipe.recv()))
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


class _Terminated(BaseException):
    """It is no SystemExit, which would be taken for a bot's own."""


def _terminate(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise _Terminated


def _answer(play: Callable[[int], object], seed: int) -> object:
    try:
        return play(seed)
    except BlacktopError as error:
        return error
    except MemoryError:
        return WorkerError(f"the process that played seed {seed} ran out of memory")
    except Exception:  # a fault in Blacktop itself, whose report needs the traceback
        return RuntimeError(f"the game with seed {seed} broke:\n{traceback.format_exc()}")


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
