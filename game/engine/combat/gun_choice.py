"""One who is aboard has several guns to choose from: its own, and the mounts that its seat works."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from game.engine.apply import apply
from game.engine.commands import Command, Station, WithAGun
from game.engine.core.checks import refuse
from game.engine.core.state import State
from game.engine.events import Manned
from game.rules.units import Character, Vehicle
from game.rules.vehicles import mounts_of, why_not_work


def stations(state: State, character: Character) -> list[Station]:
    """The guns that a character can choose from. On foot, that is only whatever is in hand."""
    vehicle = state.unit_of(character)
    if not isinstance(vehicle, Vehicle):
        return [None]
    own: list[Station] = ["hand"] if character.gun else []
    return [*mounts_of(vehicle, character.id), *own] or [None]


def manning(state: State, key: str, station: Station) -> Manned | None:
    """The change of gun that a command calls for, if any. It takes no action."""
    character, mount = state.characters[key], station if isinstance(station, int) else None
    if station is None or mount == character.mount:
        return None
    if mount is not None and mount not in stations(state, character):
        refuse(f"{character.name} does not work a mount {mount}")
    return Manned(key, mount)


def at_station(state: State, key: str, station: Station) -> State:
    """The state as it would be with a character at one of its guns."""
    if station is None or station == state.characters[key].mount:
        return state
    there: State | None = state.known.get((key, station))
    if there is None:
        manned = manning(state, key, station)
        if manned is None:
            return state
        there = state.known[key, station] = apply(state, manned)
    return there


def with_each_gun(
    state: State, character: Character, offer: Callable[[State, Character], Iterable[Command]]
) -> Iterator[Command]:
    for station in stations(state, character):
        there = at_station(state, character.id, station)
        for command in offer(there, there.characters[character.id]):
            yield replace(command, mount=station) if isinstance(command, WithAGun) else command


def why_not_from_aboard(state: State, character: Character) -> str | None:
    vehicle = state.unit_of(character)
    if not isinstance(vehicle, Vehicle):
        return None
    if character.mount is not None:
        return why_not_work(vehicle, character.mount)
    if vehicle.mph and vehicle.driver == character.id and character.gun and character.gun.weapon.hands > 1:
        return f"{character.name} needs a hand to steer, and the {character.gun.name} takes two"
    return None
