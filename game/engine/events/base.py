"""What every event is: a record tells them apart by `type`."""

from msgspec import Struct

from game.engine.commands import snake_case


class Event(Struct, frozen=True, tag=snake_case):
    pass
