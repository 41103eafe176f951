"""What can be done: a sample of every legal command, and the few that are worth stopping the game for."""

from collections.abc import Iterator
from itertools import chain, islice

from game.engine import commands as c
from game.engine.actions import (
    abilities,
    climbing,
    doors,
    driving,
    fighting,
    grenades,
    markers,
    orders,
    passengers,
    preparation,
    shooting,
    suppression,
    walking,
    weapon_handling,
)
from game.engine.combat.gun_choice import with_each_gun
from game.engine.core.referee import legal
from game.engine.core.state import State
from game.engine.events import Asked
from game.rules.actions import why_not_spend
from game.rules.characters import skill
from game.rules.firefight import most_actions
from game.rules.units import Character, Vehicle

_MOST_ADDRESSED = 12  # of a side, in the sample; `play` takes any
_REMINDED_UNTIL = 2  # the last phase of a turn in which an unused favour stops the game


def options(state: State) -> list[c.Command]:
    asked = state.pending
    if asked is None:
        return []
    answers = list(_answers(state, asked))
    return list(
        dict.fromkeys(chain(answers, _besides(state, asked), orders.order_options(state, asked, answers)))
    )


def default_command(asked: Asked) -> c.Command:
    """The answer that does least."""
    answers: dict[str, c.Command] = {
        "drive": c.Drive(asked.unit),
        "defend": c.Defend(asked.unit, strike_back=False),
        "declare": c.Declare(asked.unit, 1),
        "fast_draw": c.FastDraw(asked.unit, on=False),
    }
    return answers.get(asked.decision, c.Wait(asked.unit))


def must_be_asked(state: State, character: Character) -> bool:
    """A character with none is idle, and is skipped."""
    if character.is_marker:
        return markers.sees_an_enemy(state, character) or any(doors.doors_in_the_way(state, character))
    pressing = (
        command
        for command in abilities.ability_options(state, character)
        if command.ability in ("rally", "film", "freeze", "jury_rig", "treat")
        or state.phase <= _REMINDED_UNTIL
    )
    return character.on_camera or any(chain(_business(state, character), pressing))


def _business(state: State, character: Character) -> Iterator[c.Command]:
    yield from with_each_gun(state, character, weapon_handling.tasks)
    yield from fighting.fight_options(state, character)
    yield from with_each_gun(state, character, shooting.shooting_options)
    yield from grenades.throwing_options(state, character)
    yield from markers.spotting_options(state, character)
    yield from doors.doors_in_the_way(state, character)
    yield from weapon_handling.salvage(state, character)
    yield from passengers.pressing(state, character)


def _answers(state: State, asked: Asked) -> Iterator[c.Command]:
    unit = state.piece(asked.unit)
    if isinstance(unit, Vehicle):
        moving = asked.decision == "drive"
        yield from driving.driving_options(state, unit) if moving else driving.move_off_options(state, unit)
        yield from [] if moving else [c.Wait(unit.id)]
    elif asked.decision == "defend":
        yield from (c.Defend(unit.id, strike_back) for strike_back in (True, False))
    elif asked.decision == "fast_draw":
        yield from (c.FastDraw(unit.id, on) for on in (False, True))
    elif asked.decision == "declare":
        yield from (c.Declare(unit.id, 1 + more) for more in range(most_actions(state.initiative[unit.id])))
    else:
        if asked.decision != "walk":
            yield from _actions(state, unit)
        if asked.decision != "act" and not why_not_spend(unit, "move", state.clock):
            yield from walking.walking_options(state, unit)
            yield from climbing.climbing_options(state, unit)
        yield from [c.Reveal(unit.id)] if unit.is_marker else []
        yield c.Wait(unit.id)


def _actions(state: State, character: Character) -> Iterator[c.Command]:
    if character.is_marker:
        yield from legal(state, doors.plan_use_door, (c.UseDoor(character.id, key) for key in state.doors))
        return
    yield from _business(state, character)
    yield from abilities.ability_options(state, character)
    yield from with_each_gun(state, character, suppression.suppressing_options)
    yield from doors.door_options(state, character)
    yield from preparation.readying_options(state, character)
    yield from with_each_gun(state, character, weapon_handling.drill_options)
    yield from passengers.riding_options(state, character)


def _besides(state: State, asked: Asked) -> Iterator[c.Command]:
    """What the side may say besides."""
    if asked.decision in ("defend", "fast_draw"):
        return
    if asked.side not in state.passed or asked.side in state.passed_the_phase:
        yield c.PassTurn(asked.side)
    if asked.side not in state.passed and not state.is_firefight:
        yield c.PassPhase(asked.side)
    own = (one for one in state.characters.values() if one.side == asked.side and one.status == "active")
    for one in islice(own, _MOST_ADDRESSED):
        if not (state.is_firefight or one.awake or (asked.decision, asked.unit) == ("act", one.id)):
            yield c.Wake(one.id)
        if one.sheet.specialisms and skill(one, "fast_draw"):
            yield c.FastDraw(one.id, not one.fast_draw)
