"""Ending a long command cleanly when it is interrupted."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from game.cli.errors import FAILED, complain

SIGNALS = (signal.SIGINT, signal.SIGTERM)
_TERMINATED = 128 + signal.SIGTERM  # as a shell reports it


class _Stopped(BaseException):
    """Like KeyboardInterrupt, it is no Exception, so that nothing catches it on the way out."""


@contextmanager
def stoppable() -> Iterator[None]:
    """Within this, Ctrl-C or SIGTERM ends the command with one line. A second one cannot cut that short."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heeded = [each for each in SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, _stop) for each in heeded}
    try:
        yield
    except _Stopped as stopped:
        before.clear()  # signals stay ignored while Python exits
        was_ctrl_c = stopped.args[0] == signal.SIGINT
        complain("interrupted" if was_ctrl_c else "terminated")
        raise click.exceptions.Exit(FAILED if was_ctrl_c else _TERMINATED) from None
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _stop(number: int, _frame: object) -> NoReturn:
    for each in SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise _Stopped(number)
