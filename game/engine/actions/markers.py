"""Face-down markers: dealing them, springing an ambush, and spotting them.

Nothing that is planned here reads `state.hidden`; only carrying a plan out does.
"""

from collections.abc import Iterator

from game.board.geometry import CM, centimetres
from game.board.shapes import gap
from game.engine.combat.flushing import turn_over
from game.engine.combat.line_of_sight import look, seeing
from game.engine.commands import Reveal, Spot
from game.engine.core.checks import find, legal, pending, refuse, spend
from game.engine.core.plans import Plan, TestPlan
from game.engine.core.referee import Referee
from game.engine.core.specs import ACTING, Spec, declare
from game.engine.core.state import State
from game.engine.events import Asked, MarkersDealt
from game.errors import IllegalCommandError
from game.rules.characters import ability, attribute_roll
from game.rules.firing import seeing_modifiers
from game.rules.rolls import Roll
from game.rules.units import Character


class RevealPlan(Plan, frozen=True):
    asked: Asked

    def carry_out(self, referee: Referee) -> None:
        if turn_over(referee, referee.state.piece(self.asked.unit), "ambush"):
            referee.emit(self.asked)


class SpotPlan(TestPlan, frozen=True):
    def succeed(self, referee: Referee, margin: int) -> None:
        assert self.opponent
        turn_over(referee, referee.state.piece(self.opponent[0]), "spotted")


def deal(referee: Referee) -> None:
    for side in referee.state.scenario.sides:
        markers = [one.id for one in referee.state.pedestrians if one.is_marker and one.side == side]
        hidden = sorted(one.id for one in referee.state.hidden.values() if one.side == side)
        if under := {markers.pop(referee.dice.roll(len(markers)) - 1): unit for unit in hidden}:
            referee.emit(MarkersDealt(side, under))


def enemy_markers(state: State, character: Character) -> list[Character]:
    return [one for one in state.pedestrians if one.is_marker and one.side != character.side]


def plan_reveal(state: State, command: Reveal) -> RevealPlan:
    if not state.characters[command.unit].is_marker:
        refuse(f"{state.characters[command.unit].name} is not hidden")
    return RevealPlan(pending(state))


def plan_spot(state: State, command: Spot) -> SpotPlan:
    spotter, marker, figures = state.characters[command.unit], find(state, command.target), state.figures
    if marker not in enemy_markers(state, spotter):
        refuse(f"{marker.name} is not an enemy's marker")
    if gap(state.unit_of(spotter).base, marker.base) > figures.ability_cm * CM:
        refuse(f"{marker.name} is too far to spot: it must be within {centimetres(figures.ability_cm * CM)}")
    sight = look(state, spotter, marker)
    if sight is None:
        raise IllegalCommandError(f"{marker.name} is out of sight")
    roll = attribute_roll(spotter, "wits", "spotting", figures).plus(
        ability(spotter, "solo"), *seeing_modifiers(spotter, seeing(state, spotter, sight), figures)
    )
    acted, against = spend(state, spotter, "spot"), Roll(figures.marker_die)
    return SpotPlan((acted,), spotter.id, roll, opponent=(marker.id, "spot", against))


def _spottable(state: State, spotter: Character) -> Iterator[Spot]:
    near = state.rivals_of(spotter, state.figures.ability_cm * CM) if state.scenario.has_markers else ()
    return legal(state, plan_spot, (Spot(spotter.id, one.id) for one in near if one.is_marker))


def _can_spot(state: State, spotter: Character) -> bool:
    return state.scenario.has_markers and any(_spottable(state, spotter))


def _could_ambush(state: State, marker: Character) -> bool:
    if not marker.is_marker:
        return False
    foes = (unit for unit in state.rivals_of(marker) if state.is_foe(marker, unit))
    return any(look(state, marker, foe) for foe in foes)


def _reveals(state: State, marker: Character) -> list[Reveal]:
    return [Reveal(marker.id)] if marker.is_marker else []


declare(
    Spec(Spot, plan_spot, _spottable, _can_spot),
    Spec(Reveal, plan_reveal, _reveals, _could_ambush, answers=("walk", *ACTING), for_markers=True),
)
