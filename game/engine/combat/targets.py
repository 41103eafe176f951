"""Finding whom a character could shoot at."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.board.geometry import CM, distance
from game.board.shapes import gap
from game.engine.combat.gun_choice import why_not_from_aboard
from game.engine.combat.shots import ShotSolution, solve_shot
from game.engine.core.state import State
from game.errors import IllegalCommandError
from game.rules import automatic, firing
from game.rules.actions import why_not_aim
from game.rules.firing import Trigger
from game.rules.units import Character, Gun, Unit

BURST = Trigger("burst", automatic.BURST_ROUNDS)
_FIRST_SEARCH = 32 * CM


def usable_gun(state: State, shooter: Character) -> Gun | None:
    """The gun in use, if it can be aimed."""
    gun = state.gun_of(shooter)
    if gun is None or why_not_aim(shooter, gun, state.clock) or why_not_from_aboard(state, shooter):
        return None
    return gun


def triggers_of(gun: Gun) -> list[Trigger]:
    """The ways in which a gun can be fired at one target."""
    if not gun.weapon.automatic or gun.rounds < automatic.BURST_ROUNDS:
        return [Trigger()]
    return [Trigger(), BURST, Trigger("full_auto", automatic.most_rounds(gun))]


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
    """The rivals that may be within reach. It looks close by first, so that a first one comes cheaply."""
    here, met = state.unit_of(unit).position, set[str]()
    for length in sorted({min(reach, _FIRST_SEARCH), reach}):
        found = [each for each in state.rivals_of(unit, length) if each.id not in met]
        met.update(each.id for each in found)
        yield from sorted(found, key=lambda each: distance(here, each.position))


def is_too_far_to_hit(state: State, shooter: Character, gun: Gun, target: Unit) -> bool:
    """True only if no aim and no way of firing could hit, even in plain sight. It tests no sight line."""
    platform, figures = state.unit_of(shooter), state.figures
    band = firing.range_band(gap(platform.base, target.base), gun.weapon, figures)
    if band is None:
        return True
    best = firing.best_total(
        shooter, platform, gun.weapon, target, triggers_of(gun), band, state.clock, figures
    )
    return best < firing.NEEDED[band]


def aim_would_help(shot: ShotSolution) -> bool:
    """Whether the target can be aimed at, and could be hit with a full aim."""
    if shot.sight.walls:
        return False
    if shot.is_possible:
        return True
    aiming = replace(shot.shooter, aim=firing.MOST_AIM, aim_target=shot.target.id, steadied=True)
    return replace(shot, shooter=aiming).is_possible
