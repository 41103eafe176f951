"""Who is asked to act. Records depend on every answer here, so nothing here may read what is on offer."""

from collections.abc import Container, Iterator
from functools import cache

from game.engine.combat.gun_choice import at_station, stations
from game.engine.commands import Command, WithAGun
from game.engine.core.specs import SPECS, Stops
from game.engine.core.state import State
from game.rules.units import Character


def must_be_asked(state: State, character: Character) -> bool:
    """Whether the turn stops for this character's action."""
    if character.on_camera and not character.is_marker:
        return True  # it must use up the action with which it may not attack
    return any(worth_stopping_for(state, character))


def worth_stopping_for(
    state: State, character: Character, but: Container[type[Command]] = ()
) -> Iterator[type[Command]]:
    """Each kind of command that the character has a use for now, `but` for some kinds."""
    guns = stations(state, character) if character.aboard else None
    for kind, stops, takes_a_gun in _stopping(character.is_marker, guns is not None):
        if kind in but:
            continue
        if not (guns and takes_a_gun):
            if stops(state, character):
                yield kind
            continue
        for station in guns:
            there = at_station(state, character.id, station)
            if stops(there, there.characters[character.id]):
                yield kind
                break


@cache
def _stopping(for_a_marker: bool, is_aboard: bool) -> list[tuple[type[Command], Stops, bool]]:
    specs = (SPECS[kind] for kind in Command.__subclasses__() if kind in SPECS)
    return [
        (spec.command, spec.stops, issubclass(spec.command, WithAGun))
        for spec in specs
        if spec.stops and (spec.for_markers or not for_a_marker) and spec.aboard in (None, is_aboard)
    ]
