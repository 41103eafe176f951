"""Finding whom a character could shoot at."""

from collections.abc import Iterable, Iterator

from game.board.geometry import CM, distance
from game.board.shapes import boxes_meet, gap, grown
from game.engine.combat.gun_choice import why_not_from_aboard
from game.engine.combat.shots import ShotSolution, solve_shot
from game.engine.core.state import State
from game.errors import IllegalCommandError
from game.rules import automatic, firing
from game.rules.actions import why_not_aim
from game.rules.firing import Band, Trigger
from game.rules.rolls import VERY_HARD, bonus_of
from game.rules.units import Character, Gun, Unit, Vehicle
from game.rules.vehicles import bears_on

SINGLE = Trigger()
BURST = Trigger("burst", automatic.BURST_ROUNDS)
_FIRST_SEARCH = 32 * CM
_WORTH_ADDING_UP = VERY_HARD  # nearer than that, hardly any shot is hopeless


def usable_gun(state: State, shooter: Character) -> Gun | None:
    """The gun in use, if it can be aimed."""
    gun = state.gun_of(shooter)
    if gun is None or why_not_aim(shooter, gun, state.clock) or why_not_from_aboard(state, shooter):
        return None
    return gun


def triggers_of(gun: Gun) -> tuple[Trigger, ...]:
    """The ways in which a gun can be fired at one target."""
    if not gun.weapon.automatic or gun.rounds < automatic.BURST_ROUNDS:
        return (SINGLE,)
    return SINGLE, BURST, Trigger("full_auto", automatic.most_rounds(gun))


def shot_at(state: State, shooter: Character, gun: Gun, target: Unit) -> ShotSolution | None:
    """A shot at an enemy in arc and range: in sight, or behind cover that a round could pass."""
    if not (state.is_foe(shooter, target) and state.in_action(target)):
        return None
    try:
        shot = solve_shot(state, shooter, gun.weapon, target)
    except IllegalCommandError:
        return None
    return shot if not shot.sight.walls or shot.hit.can_wound else None


def shot_solutions(
    state: State, shooter: Character, among: Iterable[Unit] | None = None
) -> Iterator[ShotSolution]:
    """A shot at each enemy that `shot_at` allows, however hopeless."""
    if gun := usable_gun(state, shooter):
        reach = firing.band_limits(gun.weapon, state.figures)["extreme"]
        for target in state.units_near(shooter, reach) if among is None else among:
            if shot := shot_at(state, shooter, gun, target):
                yield shot


def nearest_rivals(state: State, unit: Unit, reach: int) -> Iterator[Unit]:
    """The rivals that may be within reach: first those close by, nearest first, and then the others.

    In a crowd, the others are not searched for until they are wanted.
    """
    body = state.unit_of(unit)
    searches = [reach] if state.is_sparse or reach <= _FIRST_SEARCH else [_FIRST_SEARCH, reach]
    met = 0
    for length in searches:
        found = state.rivals_of(unit, length)
        if len(found) > 1:
            here, close_by = body.position, grown(body.base.bounds, min(reach, _FIRST_SEARCH))
            found.sort(
                key=lambda each: (not boxes_meet(each.base.bounds, close_by), distance(here, each.position))
            )
        yield from found[met:]
        met = len(found)


class HopefulRange:
    """Holds every target that some aim and some way of firing could hit. It tests no sight line."""

    def __init__(self, state: State, shooter: Character, gun: Gun) -> None:
        self.state, self.shooter, self.gun, self.platform = state, shooter, gun, state.unit_of(shooter)
        self.limits = firing.band_limits(gun.weapon, state.figures)
        self._totals: dict[Band, int] = {}

    def holds(self, target: Unit) -> bool:
        state, platform, figures = self.state, self.platform, self.state.figures
        if isinstance(platform, Vehicle) and not bears_on(platform, self.shooter.mount, target.base, figures):
            return False
        band = firing.band_among(self.limits, gap(platform.base, target.base))
        if band is None or firing.NEEDED[band] < _WORTH_ADDING_UP:
            return band is not None
        if not self._totals:
            weapon, triggers = self.gun.weapon, triggers_of(self.gun)
            self._totals = firing.best_totals(self.shooter, platform, weapon, triggers, state.clock, figures)
        return (
            self._totals[band] + firing.target_bonus(self.shooter, platform, target, figures)
            >= firing.NEEDED[band]
        )


def aim_would_help(shot: ShotSolution) -> bool:
    """Whether the target can be aimed at, and could be hit with a full aim."""
    if shot.sight.walls:
        return False
    shooter, roll = shot.shooter, shot.roll
    aim_now = bonus_of(
        firing.aim_modifiers(firing.aim_at(shooter, shot.target.id), shooter.steadied, shot.state.figures)
    )
    return firing.hitting_faces(roll.die, roll.bonus + max(0, firing.MOST_AIM - aim_now), shot.needed) > 0
