"""`functools.cached_property` without its lock, which on Python 3.11 took a seventh of a game's time."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as cached
else:

    class cached:  # noqa: N801 - it is a decorator
        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self.work_out, self.name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

        def __get__(self, owner: Any, kind: type | None = None) -> Any:
            if owner is None:
                return self
            value = owner.__dict__[self.name] = self.work_out(owner)
            return value


__all__ = ["cached"]
