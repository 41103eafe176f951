"""Lining up a shot, aiming it and firing it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import MM, centimetres
from game.board.shapes import Shape, gap
from game.board.sight import Sight, sight_line
from game.board.terrain import Obstacle
from game.engine.actions.fighting import enemies_within
from game.engine.commands import Aim, Fire
from game.engine.events import Acted, Aimed, Cause, Fumbled, Shot
from game.engine.facts import apply
from game.engine.harm import roll_location, strike
from game.engine.referee import Plan, Referee, Routine, find, refuse
from game.engine.state import State
from game.errors import IllegalCommandError
from game.rules import firing
from game.rules.actions import is_able, why_not_aim, why_not_fire
from game.rules.armour import BEHIND_LOW_COVER, stopping_power
from game.rules.catalogue import Firearm
from game.rules.melee import struggle_roll
from game.rules.pieces import Character, Gun, Unit, Vehicle
from game.rules.rolls import Modifier, Roll, contest_chance


class Struggle(Struct, frozen=True):
    """The contest to be won first, by a shooter who touches an able enemy."""

    enemy: Character
    roll: Roll
    against: Roll


class ShotPlan(Plan, frozen=True):
    shooter: Character
    target: Unit
    weapon: Firearm
    distance: int
    band: firing.Band
    sight: Sight
    roll: Roll
    struggle: Struggle | None = None

    @property
    def needed(self) -> int:
        return firing.NEEDED[self.band]

    @property
    def is_possible(self) -> bool:
        return firing.hits(self.roll.die, self.roll, self.needed)

    @property
    def chance(self) -> Fraction:
        """To hit, counting the struggle to fire at all."""
        chance = firing.hit_chance(self.roll, self.needed)
        return chance * contest_chance(self.struggle.roll, self.struggle.against) if self.struggle else chance

    def carry_out(self, referee: Referee) -> None:
        unit, struggle = self.shooter.id, self.struggle
        referee.note(Acted(unit, "fire"))
        if struggle and referee.contest(unit, struggle.enemy.id, "fire", struggle.roll, struggle.against) < 0:
            return
        rolled = self.roll.throw(referee.dice)
        fumble = self._roll_fumble(referee) if rolled.roll == firing.FUMBLE_FACE else None
        hit = firing.hits(rolled.roll, self.roll, self.needed)
        referee.note(
            Shot(
                unit,
                self.target.id,
                self.weapon.name,
                self.distance,
                self.band,
                rolled.die,
                rolled.roll,
                rolled.modifiers,
                self.needed,
                hit,
                rounds=0 if fumble and fumble.result == "misfire" else 1,
            )
        )
        if hit:
            margin, point_blank = rolled.total - self.needed, self.band == "point_blank"
            _land(referee, self.weapon, self.target, self.sight, "shot", margin, point_blank)
        elif fumble:
            referee.note(fumble)
            self._suffer(referee, fumble.result)

    def _roll_fumble(self, referee: Referee) -> Fumbled:
        face = referee.dice.roll(len(firing.FUMBLES))
        result = firing.FUMBLES[face - 1]
        bolted_on = result == "drop" and self.shooter.aboard is not None
        return Fumbled(self.shooter.id, face, "miss" if bolted_on else result)

    def _suffer(self, referee: Referee, fumble: firing.Fumble) -> None:
        if fumble == "self_wound":
            light_wound = (referee.dice.roll(3),)
            strike(referee, self.shooter.id, "own_gun", roll_location(referee), light_wound)
        elif fumble == "stray" and (victim := self._nearest_the_line(referee.state)):
            _land(referee, self.weapon, *victim, "stray", margin=0, point_blank=False)

    def _nearest_the_line(self, state: State) -> tuple[Unit, Sight] | None:
        platform, line = state.unit_of(self.shooter), Shape((self.sight.start, self.sight.end))
        others = (unit for unit in state.units if unit.id not in (platform.id, self.target.id))
        for other in sorted(filter(state.in_action, others), key=lambda unit: gap(line, unit.base)):
            if gap(line, other.base) > state.figures.stray_mm * MM:
                break
            if sight := look(state, platform, other):
                return other, sight
        return None


class AimPlan(Routine, frozen=True):
    shot: ShotPlan  # as it would be after this action, if nothing else changed


def _land(
    referee: Referee, weapon: Firearm, unit: Unit, sight: Sight, cause: Cause, margin: int, point_blank: bool
) -> None:
    """One round strikes: through any cover that shields the place, then through armour."""
    faces, bonus = firing.damage_dice(weapon, point_blank, referee.dice)
    dealt = Modifier(bonus, "weapon"), Modifier(margin, "margin")
    if isinstance(unit, Vehicle):
        strike(referee, unit.id, cause, None, faces, *dealt, Modifier(-unit.chassis.sp, "SP"))
        return
    face, location = roll_location(referee)
    shields = map(referee.state.material, sight.low_cover if location in BEHIND_LOW_COVER else ())
    cover = [Modifier(-material.points, material.name) for material in shields]
    armour = Modifier(-stopping_power(unit, location), "SP")
    strike(referee, unit.id, cause, (face, location), faces, *dealt, *cover, armour)


def look(state: State, viewer: Unit, target: Unit) -> Sight | None:
    cars = [
        Obstacle(vehicle.chassis.cover, "low", vehicle.base)
        for vehicle in state.vehicles.values()
        if vehicle.chassis.cover and vehicle.id not in (viewer.id, target.id)
    ]
    return sight_line(state.board, viewer.base, target.base, cars, over=state.figures.reach_mm * MM)


def targets(state: State, shooter: Character) -> Iterator[Unit]:
    return (unit for unit in state.units if unit.side != shooter.side and state.in_action(unit))


def line_up(state: State, shooter: Character, weapon: Firearm, target: Unit) -> ShotPlan:
    """The shot as it stands, however hopeless. Refused when there is no shot at all."""
    platform, figures = state.unit_of(shooter), state.figures
    if isinstance(platform, Vehicle) and not firing.in_arc(platform, target.base, figures):
        refuse(f"{target.name} is outside the gun's arc")
    distance = gap(platform.base, target.base)
    band = firing.range_band(distance, weapon, figures)
    if band is None:
        raise IllegalCommandError(f"{target.name} is out of range, at {centimetres(distance)}")
    sight = look(state, platform, target)
    if sight is None:
        raise IllegalCommandError(f"{target.name} is out of sight")
    roll = firing.to_hit(shooter, platform, weapon, target, sight, state.scenario.light, figures)
    return ShotPlan(shooter, target, weapon, distance, band, sight, roll)


def plan_shot(state: State, command: Fire) -> ShotPlan:
    shooter = state.characters[command.unit]
    gun = gun_at_hand(state, shooter)
    refuse(why_not_fire(shooter, gun))
    shot = line_up(state, shooter, gun.weapon, _target(state, shooter, command.target))
    if not shot.is_possible:
        remedy = "aim or get closer" if _fully_aimed(state, shot).is_possible else "get closer"
        best = max(shot.roll.totals)
        refuse(f"{shot.target.name} cannot be hit: it takes {shot.needed}, at best {best}; {remedy}")
    return replace(shot, struggle=_struggle(state, shooter))


def plan_aim(state: State, command: Aim) -> AimPlan:
    shooter = state.characters[command.unit]
    gun = gun_at_hand(state, shooter)
    refuse(why_not_aim(shooter, gun))
    target = _target(state, shooter, command.target)
    if firing.aim_at(shooter, target.id) == firing.MOST_AIM:
        refuse(f"{shooter.name} cannot aim any better at {target.name}")
    aimed = Aimed(shooter.id, target.id, firing.aim_at(shooter, target.id) + 1)
    after = apply(state, aimed)
    shot = line_up(after, after.characters[shooter.id], gun.weapon, target)
    return AimPlan((Acted(shooter.id, "aim"), aimed), replace(shot, struggle=_struggle(state, shooter)))


def shots_lined_up(state: State, shooter: Character) -> Iterator[ShotPlan]:
    """A shot at each enemy in arc, range and sight of a gun that is ready."""
    gun = state.gun_of(shooter)
    if gun is None or why_not_aim(shooter, gun):
        return
    struggle = _struggle(state, shooter)
    for target in targets(state, shooter):
        try:
            yield replace(line_up(state, shooter, gun.weapon, target), struggle=struggle)
        except IllegalCommandError:
            continue


def shooting_options(state: State, shooter: Character) -> Iterator[Fire | Aim]:
    """Shots that can hit, and aiming where that leads to one."""
    for shot in shots_lined_up(state, shooter):
        target = shot.target.id
        if shot.is_possible and not why_not_fire(shooter, gun_at_hand(state, shooter)):
            yield Fire(shooter.id, target)
        if firing.aim_at(shooter, target) < firing.MOST_AIM and _fully_aimed(state, shot).is_possible:
            yield Aim(shooter.id, target)


def gun_at_hand(state: State, character: Character) -> Gun:
    gun = state.gun_of(character)
    if gun is None:
        raise IllegalCommandError(f"{character.name} has no gun")
    return gun


def _fully_aimed(state: State, shot: ShotPlan) -> ShotPlan:
    more_aim = firing.MOST_AIM - firing.aim_at(shot.shooter, shot.target.id)
    steadying = 0 if shot.shooter.steadied else -state.figures.unaimed
    return replace(shot, roll=shot.roll.plus(Modifier(more_aim + steadying, "further aim")))


def _target(state: State, shooter: Character, key: str) -> Unit:
    target = find(state, key)
    if target.side == shooter.side:
        refuse(f"{target.name} is on the same side")
    if isinstance(target, Character) and target.aboard:
        refuse(f"{target.name} is aboard; shoot at '{target.aboard}'")
    if not state.in_action(target):
        refuse(f"{target.name} is out of action")
    return target


def _struggle(state: State, shooter: Character) -> Struggle | None:
    """Against the best of the able enemies in contact."""
    struggles = [
        Struggle(enemy, struggle_roll(shooter, state.figures), struggle_roll(enemy, state.figures))
        for enemy in enemies_within(state, shooter, 0)
        if is_able(enemy, state.clock)
    ]
    return min(struggles, key=lambda each: contest_chance(each.roll, each.against), default=None)
