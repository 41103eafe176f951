"""Who is asked to act. Records depend on every answer here, so nothing here may read what is on offer."""

from collections.abc import Container, Iterator
from functools import cache

from game.engine.combat.gun_choice import at_station, stations
from game.engine.commands import Command, WithAGun
from game.engine.core.specs import SPECS, Spec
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
    at_each_gun = as_it_is = [(state, character)]
    if character.aboard:
        tables = (at_station(state, character.id, each) for each in stations(state, character))
        at_each_gun = [(there, there.characters[character.id]) for there in tables]
    for spec, takes_a_gun in _stopping(character.is_marker):
        assert spec.stops
        if spec.command in but:
            continue
        for there, one in at_each_gun if takes_a_gun else as_it_is:
            if spec.stops(there, one):
                yield spec.command
                break


@cache
def _stopping(for_a_marker: bool) -> list[tuple[Spec, bool]]:
    specs = (SPECS[kind] for kind in Command.__subclasses__() if kind in SPECS)
    stopping = (spec for spec in specs if spec.stops and (spec.for_markers or not for_a_marker))
    return [(spec, issubclass(spec.command, WithAGun)) for spec in stopping]
