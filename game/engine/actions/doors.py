"""Opening, shutting, forcing and shooting doors."""

from collections.abc import Iterator
from fractions import Fraction

from game.board.geometry import MM, centimetres, toward
from game.board.shapes import gap, nearest_on_outline, overlaps
from game.board.sight import Sight
from game.engine.actions.fighting import Struggle, struggle_of
from game.engine.actions.shooting import ready_gun
from game.engine.combat.line_of_sight import look_at, within_reach
from game.engine.commands import ShootDoor, UseDoor
from game.engine.core.checks import Payment, legal, on_foot, refuse, spend
from game.engine.core.plans import FixedPlan, Plan, TestPlan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare, if_legal
from game.engine.core.state import State
from game.engine.events import DoorChanged, DoorShot
from game.errors import IllegalCommandError, suggest
from game.rules import firing
from game.rules.characters import attribute_roll
from game.rules.dice import roll_damage
from game.rules.fixtures import Door
from game.rules.odds import chance_to_total
from game.rules.rolls import Modifier, Roll
from game.rules.units import Character


class BreachPlan(Plan, frozen=True):
    """There is no roll to hit: the damage is an Action roll and the weapon's dice, less the difficulty."""

    acted: Payment
    door: Door
    sight: Sight
    roll: Roll
    dice: str
    lock_hits: int
    door_hits: int
    struggle: Struggle

    @property
    def chance(self) -> Fraction:
        """The chance to break the lock, or, if that is not in the way, the door."""
        return self.chance_to_reach(self.lock_hits if self.door.locked else self.door_hits)

    def chance_to_reach(self, hits: int) -> Fraction:
        needed = hits - self.door.damage + self.door.difficulty
        return chance_to_total(self.roll, self.dice, needed) * self.struggle.chance

    def carry_out(self, referee: Referee) -> None:
        if not self.struggle.won_after(referee, self.acted):
            return
        door, rolled = self.door, self.roll.throw(referee.dice)
        faces, bonus = roll_damage(self.dice, referee.dice)
        terms = tuple(
            each
            for each in (Modifier(bonus, "weapon"), Modifier(-door.difficulty, "difficulty"))
            if each.value
        )
        damage = max(0, rolled.total + sum(faces) + sum(each.value for each in terms))
        referee.emit(DoorShot(self.acted.unit, door.id, rolled, faces, terms, damage))
        if door.damage + damage >= self.door_hits:
            referee.emit(DoorChanged(door.id, "destroyed"))
        elif door.lock and door.damage < self.lock_hits <= door.damage + damage:
            referee.emit(DoorChanged(door.id, "lock_broken"))


def find_door(state: State, key: str | None) -> Door:
    if key is None or key not in state.doors:
        raise IllegalCommandError(f"there is no door '{key}'; {suggest(key or '', state.doors)}")
    if state.doors[key].destroyed:
        refuse(f"{state.doors[key].name} is destroyed")
    return state.doors[key]


def sight_of(state: State, viewer: Character, door: Door) -> Sight:
    """The line of sight to a door. It ends just short of the face, since a door hides itself."""
    eye = state.unit_of(viewer).position
    sight = look_at(state, viewer, toward(nearest_on_outline(door.shape, eye), eye, 2 * MM))
    if sight is None:
        raise IllegalCommandError(f"{door.name} is out of sight")
    return sight


def check_doorway(state: State, door: Door) -> None:
    for unit in state.units:
        if overlaps(unit.base, door.shape):
            refuse(f"{unit.name} is in the doorway")


def plan_use_door(state: State, command: UseDoor) -> FixedPlan | TestPlan:
    character, door = on_foot(state, command.unit), find_door(state, command.door)
    if not within_reach(state, character, door.shape):
        refuse(f"{door.name} is not within reach")
    sight_of(state, character, door)
    acted, opened = spend(state, character, "door"), DoorChanged(door.id, "opened")
    if door.open:
        check_doorway(state, door)
        return FixedPlan((acted, DoorChanged(door.id, "shut")))
    if not door.locked:
        return FixedPlan((acted, opened))
    if character.is_marker:
        refuse(f"{door.name} is locked, and a marker cannot force it")
    roll = attribute_roll(character, "action", "strength", state.figures)
    if not roll.chance(door.lock):
        refuse(
            f"{door.name} cannot be forced: it takes {door.lock}, at best {max(roll.totals)}; shoot the lock"
        )
    return TestPlan((acted,), character.id, roll, "force", door.lock, success=(opened,))


def plan_breach(state: State, command: ShootDoor) -> BreachPlan:
    shooter, door, figures = on_foot(state, command.unit), find_door(state, command.door), state.figures
    weapon = ready_gun(state, shooter).weapon
    if door.open:
        refuse(f"{door.name} is open")
    if weapon.blast_m:
        refuse(f"the {weapon.name} cannot be fired at a lock")
    close = firing.band_limits(weapon, figures)["close"]
    if gap(shooter.base, door.shape) > close:
        refuse(f"a door is shot from close range, within {centimetres(close)}")
    return BreachPlan(
        spend(state, shooter, "breach"),
        door,
        sight_of(state, shooter, door),
        attribute_roll(shooter, "action", None, figures),
        firing.damage_at(weapon, "close"),
        figures.lock_hits,
        figures.lock_hits + state.material(door.obstacle).points,
        struggle_of(state, shooter),
    )


def _within_reach(state: State, character: Character) -> Iterator[Door]:
    return (door for door in state.doors.values() if within_reach(state, character, door.shape))


def _can_open_one(state: State, character: Character) -> bool:
    if not state.doors:
        return False
    shut = (UseDoor(character.id, door.id) for door in _within_reach(state, character) if not door.open)
    return any(legal(state, plan_use_door, shut))


def _can_shoot_a_lock(state: State, character: Character) -> bool:
    if not state.doors:
        return False
    locked = (ShootDoor(character.id, door.id) for door in _within_reach(state, character) if door.locked)
    return any(legal(state, plan_breach, locked))


def _to_use(state: State, character: Character) -> Iterator[UseDoor]:
    return (UseDoor(character.id, door.id) for door in _within_reach(state, character))


def _to_shoot(state: State, character: Character) -> Iterator[ShootDoor]:
    return (ShootDoor(character.id, door.id) for door in state.doors.values() if not door.open)


declare(
    Spec(
        UseDoor,
        plan_use_door,
        if_legal(plan_use_door, _to_use),
        _can_open_one,
        for_markers=True,
        aboard=False,
    ),
    Spec(ShootDoor, plan_breach, if_legal(plan_breach, _to_shoot), _can_shoot_a_lock, aboard=False),
)
