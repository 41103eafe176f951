"""Laying a zone of fire."""

from collections.abc import Iterator
from functools import partial

from game.board.geometry import centimetres, distance
from game.board.shapes import circle, gap
from game.engine.actions.fighting import Struggle, struggle_of
from game.engine.actions.shooting import ready_gun, rounds_to_fire
from game.engine.combat.line_of_sight import look_at
from game.engine.commands import Suppress
from game.engine.core.checks import Payment, legal, refuse, spend
from game.engine.core.plans import Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare
from game.engine.core.state import State
from game.engine.events import Suppressed
from game.rules import automatic, firing
from game.rules.firing import band_limits
from game.rules.units import Character, Vehicle
from game.rules.vehicles import bears_on

_MOST_OFFERED = 3


class SuppressPlan(Plan, frozen=True):
    acted: Payment
    laid: Suppressed
    struggle: Struggle

    def carry_out(self, referee: Referee) -> None:
        if self.struggle.won_after(referee, self.acted):
            referee.emit(self.laid)


def plan_suppress(state: State, command: Suppress) -> SuppressPlan:
    shooter, figures = state.characters[command.unit], state.figures
    gun, platform, spot = ready_gun(state, shooter, True), state.unit_of(shooter), circle(command.at, 0)
    rounds = rounds_to_fire(gun, command.rounds, figures.zone_width_m)
    width = figures.zone_width_m if command.width_m is None else command.width_m
    if not figures.zone_width_m <= width <= rounds:
        refuse(f"with {rounds} rounds a zone is {figures.zone_width_m} to {rounds} m wide")
    listed = firing.band_limits(gun.weapon, figures)["long"]
    if gap(platform.base, spot) > listed:
        refuse(f"a zone must lie within the listed range, {centimetres(listed)}")
    if not look_at(state, shooter, command.at):
        refuse("that spot is out of sight")
    if isinstance(platform, Vehicle) and not bears_on(
        platform, shooter.mount, circle(command.at, 1), figures
    ):
        refuse("that spot is outside the gun's arc")
    ground = automatic.suppressed_ground(platform.position, command.at, width, figures)
    save, through = automatic.suppression_save(rounds, width), state.clock + figures.zone_phases
    laid = Suppressed(shooter.id, ground, width, rounds, save, through)
    return SuppressPlan(spend(state, shooter, "suppress"), laid, struggle_of(state, shooter))


def _offers(state: State, shooter: Character) -> Iterator[Suppress]:
    """Zones over the nearest enemies, or enemies' markers, to pin them."""
    gun = state.gun_of(shooter)
    if gun and gun.weapon.automatic:
        here, listed = state.unit_of(shooter).position, band_limits(gun.weapon, state.figures)["long"]
        spots = sorted(
            (unit.position for unit in state.rivals_of(shooter, listed)), key=partial(distance, here)
        )
        yield from legal(state, plan_suppress, (Suppress(shooter.id, at) for at in spots[:_MOST_OFFERED]))


declare(Spec(Suppress, plan_suppress, _offers))
