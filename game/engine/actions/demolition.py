"""Shooting at scenery on purpose."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

from game.board.geometry import MM, Point, centimetres, distance, from_metres, toward
from game.board.shapes import Shape, boxes_meet, circle, gap, grown, nearest_on_outline
from game.board.sight import Sight
from game.board.terrain import Obstacle
from game.engine.actions.fighting import Struggle, struggle_of
from game.engine.actions.shooting import ready_gun
from game.engine.combat.blasts import deviate, explode, harm_scenery, warhead
from game.engine.combat.breaking import Harm, is_breakable
from game.engine.combat.line_of_sight import look_at, seeing
from game.engine.combat.shots import SHOT_GAP
from game.engine.commands import ShootScenery
from game.engine.core.checks import Payment, legal, refuse, spend
from game.engine.core.plans import Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare
from game.engine.core.state import State
from game.engine.events import SceneryShot
from game.engine.goals.objectives import open_objectives
from game.errors import IllegalCommandError
from game.rules import firing
from game.rules.breaking import is_a_target, is_heavy
from game.rules.catalogue import Firearm
from game.rules.dice import roll_damage
from game.rules.figures import notice_reach
from game.rules.odds import totals_of
from game.rules.rolls import Roll
from game.rules.units import Character, Vehicle
from game.rules.vehicles import bears_on

_NEAR_ENOUGH = 5 * MM  # to a thin fence, for a point to mean it
_MOST_OFFERED = 4


class DemolitionPlan(Plan, frozen=True):
    acted: Payment
    obstacle: Obstacle
    points: int
    at: Point  # on its near face
    weapon: Firearm
    band: firing.Band
    sight: Sight
    roll: Roll
    struggle: Struggle

    @property
    def needed(self) -> int:
        return firing.NEEDED[self.band]

    @property
    def chance(self) -> Fraction:
        """The chance to hit."""
        return firing.hit_chance(self.roll, self.needed) * self.struggle.chance

    @property
    def chance_to_break(self) -> Fraction:
        """By this round's own damage."""
        totals = totals_of(firing.damage_at(self.weapon, self.band), False)
        ways = sum(count for total, count in totals.items() if total - self.points >= self.obstacle.hits)
        return self.chance * Fraction(ways, totals.total())

    def carry_out(self, referee: Referee) -> None:
        if not self.struggle.won_after(referee, self.acted):
            return
        rolled = self.roll.throw(referee.dice)
        hit = firing.hits(rolled.roll, self.roll, self.needed)
        faces, bonus = roll_damage(firing.damage_at(self.weapon, self.band), referee.dice) if hit else ((), 0)
        referee.emit(
            SceneryShot(
                self.acted.unit, self.at, self.weapon.name, self.band, rolled, self.needed, hit, faces
            )
        )
        if hit:
            harm_scenery(
                referee,
                [Harm(self.obstacle, max(0, sum(faces) + bonus - self.points), self.at, SHOT_GAP)],
                "shot",
            )
        if self.weapon.blast_m:
            explode(referee, warhead(self.weapon), self.at if hit else deviate(referee, self.at))


def plan_demolition(state: State, command: ShootScenery) -> DemolitionPlan:
    if not state.figures.scenery_breaks:
        refuse("by this game's rules scenery does not break")
    shooter, obstacle = state.characters[command.unit], scenery_at(state, command.at)
    weapon, platform = ready_gun(state, shooter).weapon, state.unit_of(shooter)
    name = obstacle.name or f"the {state.material(obstacle).name.lower()}"
    if not is_breakable(state, obstacle):
        refuse(f"{name} is too strong to break")
    if not (is_a_target(obstacle) or is_heavy(weapon)):
        refuse(f"it takes a heavy or a mounted gun to knock down {name}")
    # A barrel is aimed at as a whole, and a fence where it was pointed at.
    face = nearest_on_outline(obstacle.shape, platform.position if is_a_target(obstacle) else command.at)
    at = _just_outside(obstacle, face, platform.position)
    if isinstance(platform, Vehicle) and not bears_on(platform, shooter.mount, circle(at, 1), state.figures):
        refuse(f"{name} is outside the gun's arc")
    away = gap(platform.base, circle(at, 0))
    band, sight = firing.range_band(away, weapon, state.figures), look_at(state, shooter, at)
    if band is None or sight is None:
        raise IllegalCommandError(f"{name} is out of {'sight' if band else f'range, at {centimetres(away)}'}")
    conditions = seeing(state, shooter, sight, of_a_unit=False)
    roll = firing.to_hit_scenery(shooter, platform, weapon, band, conditions, state.clock, state.figures)
    if not firing.hit_chance(roll, firing.NEEDED[band]):
        refuse(
            f"{name} cannot be hit: it takes {firing.NEEDED[band]}, at best {max(roll.totals)}; get closer"
        )
    acted, points = spend(state, shooter, "fire"), state.material(obstacle).points
    return DemolitionPlan(acted, obstacle, points, at, weapon, band, sight, roll, struggle_of(state, shooter))


def scenery_at(state: State, at: Point) -> Obstacle:
    spot = circle(at, 0)
    near = [
        each
        for each in state.terrain.obstacles_in(grown(spot.bounds, _NEAR_ENOUGH))
        if gap(spot, each.shape) <= _NEAR_ENOUGH
    ]
    if not near:
        raise IllegalCommandError("no scenery stands there")
    return min(near, key=lambda each: (each.roof, gap(spot, each.shape)))


def _just_outside(obstacle: Obstacle, face: Point, eye: Point) -> Point:
    """From a point of its outline toward the shooter until clear of it, since a wall hides itself."""
    spots = (toward(face, eye, length) for length in range(2 * MM, distance(face, eye), 2 * MM))
    return next((spot for spot in spots if gap(circle(spot, 0), obstacle.shape) > 0), eye)


def _worth_shooting(state: State, shooter: Character) -> Iterator[ShootScenery]:
    """What the side is to destroy, and what would explode with an enemy in its blast; nearest first."""
    if not (state.figures.scenery_breaks and state.terrain.targets and state.gun_of(shooter)):
        return
    body, reach = state.unit_of(shooter), notice_reach(state.figures)
    wanted = {each.scenery for _, each in open_objectives(state) if each.side == shooter.side}
    foes = [each.base for each in state.rivals_of(shooter) if state.is_foe(shooter, each)]
    spots = [
        each.shape.centre
        for each in state.terrain.targets
        if distance(body.position, each.shape.centre) <= reach
        and (each.id in wanted or _would_catch(each, foes))
    ]
    for spot in sorted(spots, key=partial(distance, body.position)):
        yield from legal(state, plan_demolition, [ShootScenery(shooter.id, spot)])


def _would_catch(obstacle: Obstacle, bases: list[Shape]) -> bool:
    if obstacle.blast is None:
        return False
    centre, radius = circle(obstacle.shape.centre, 0), from_metres(obstacle.blast.radius_m)
    area = grown(centre.bounds, radius)
    return any(boxes_meet(area, base.bounds) and gap(centre, base) <= radius for base in bases)


def _has_a_target(state: State, shooter: Character) -> bool:
    if not state.figures.scenery_breaks:
        return False
    plans = (plan_demolition(state, each) for each in _worth_shooting(state, shooter))
    return any(plan.chance * 100 >= state.figures.fair_chance_pct for plan in plans)


def _offers(state: State, shooter: Character) -> Iterator[ShootScenery]:
    return islice(_worth_shooting(state, shooter), _MOST_OFFERED)


declare(Spec(ShootScenery, plan_demolition, _offers, _has_a_target))
