"""What the roles can do. Each costs an action and may be tried once a turn."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import CM, MM, centimetres
from game.board.shapes import boxes_meet, circle, gap, grown
from game.engine import events as e
from game.engine.actions.doors import check_doorway, find_door, sight_of
from game.engine.actions.markers import enemy_markers
from game.engine.combat.flushing import turn_over
from game.engine.combat.line_of_sight import look, within_reach
from game.engine.combat.wounds import free_spot
from game.engine.commands import Ability, UseAbility
from game.engine.core.checks import find, legal, refuse, spend
from game.engine.core.plans import TestPlan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare
from game.engine.core.state import State
from game.engine.turns.bystanders import bystanders, steer
from game.engine.turns.initiative import join_the_order
from game.errors import IllegalCommandError, suggest
from game.rules import wounds
from game.rules.actions import is_able, is_broken
from game.rules.catalogue import Attribute, Role
from game.rules.characters import (
    ABILITIES,
    GREATEST_FAME,
    WIDE_FAME,
    ability,
    ability_reach_cm,
    attribute_roll,
    has_fame,
)
from game.rules.chart import PHASES
from game.rules.rolls import MEDIUM, Modifier
from game.rules.units import Character, Unit, Vehicle
from game.rules.vehicles import worst_fault

_URGENT: tuple[Ability, ...] = ("rally", "film", "freeze", "jury_rig", "treat")
_REMINDED_UNTIL = 2  # the last phase of a turn in which any other ability stops the game
_IN_THE_PICTURE = 12 * CM  # from whoever a front-page Media films


class AbilityPlan(TestPlan, frozen=True, kw_only=True):
    command: UseAbility

    def succeed(self, referee: Referee, margin: int) -> None:
        for event in self.success:
            referee.emit(event)
        if outcome := _POWERS[self.command.ability].outcome:
            outcome(referee, self.command, margin)


class _Power(Struct, frozen=True):
    roles: tuple[Role, ...]
    attribute: Attribute
    check: Callable[[State, Character, AbilityPlan], AbilityPlan]  # refuses, or completes the plan
    outcome: Callable[[Referee, UseAbility, int], None] | None = None  # what the plan cannot know beforehand


def plan_ability(state: State, command: UseAbility) -> AbilityPlan:
    user, power = state.characters[command.unit], _POWERS[command.ability]
    role = user.sheet.profile.role
    if role is None or command.ability not in abilities_of(user):
        raise IllegalCommandError(f"that takes {' or '.join(ABILITIES[each] for each in power.roles)}")
    if user.used_ability:
        refuse(f"{user.name} has used {ABILITIES[role]} this turn")
    if user.favour_spent and command.ability in ("call_in", "tip_off"):
        refuse(f"{ABILITIES[role]} is used once a game")
    roll = attribute_roll(user, power.attribute, None, state.figures)
    roll = roll if role == "cop" else roll.plus(ability(user, role))  # Authority is in every Ego roll
    begun = spend(state, user, "ability"), e.AbilityUsed(user.id, command.ability, command.target)
    plan = AbilityPlan(begun, user.id, roll, needed=state.figures.ability_needs, command=command)
    return power.check(state, user, plan)


def abilities_of(character: Character) -> list[Ability]:
    role = character.sheet.profile.role
    names = [name for name, power in _POWERS.items() if role in power.roles]
    if role == "rocker" and has_fame(character, GREATEST_FAME):
        names.append("freeze")
    return names


def _usable(state: State, user: Character, names: Iterable[Ability]) -> Iterator[UseAbility]:
    if user.used_ability:
        return
    for name in names:
        commands = [UseAbility(user.id, name, key) for key in _candidates(state, user, name)]
        if name == "steer":
            commands = [UseAbility(user.id, name, at=state.unit_of(user).position)]
        yield from legal(state, plan_ability, commands)


def _offers(state: State, user: Character) -> Iterator[UseAbility]:
    return _usable(state, user, abilities_of(user))


def _has_a_use(state: State, user: Character) -> bool:
    if user.sheet.profile.role is None:
        return False
    names = (name for name in abilities_of(user) if name in _URGENT or state.phase <= _REMINDED_UNTIL)
    return any(_usable(state, user, names))


def crowd_of(state: State, rocker: Character) -> list[Character]:
    near = (one for one in bystanders(state) if _gap(state, rocker, one) <= _reach(state, rocker))
    return [one for one in near if is_able(one, state.clock) and look(state, rocker, one)]


def _candidates(state: State, user: Character, name: Ability) -> list[str | None]:
    if name == "call_in":
        return [*_favours(state, user)]
    if name in ("lock", "unlock"):
        return [*state.doors]
    if name in ("tip_off", "steer"):
        return [None]
    near = grown(state.unit_of(user).base.bounds, _reach(state, user))
    pieces: list[Unit] = [
        *state.characters.values(),
        *(state.vehicles.values() if name == "jury_rig" else ()),
    ]
    return [each.id for each in pieces if boxes_meet(near, state.unit_of(each).base.bounds)]


def _favours(state: State, user: Character) -> list[str]:
    """Those of the highest rung first."""
    catalogue, profile = state.scenario.catalogue, user.sheet.profile
    keys = catalogue.favours_of(profile.role, profile.level)
    return sorted(keys, key=lambda key: -catalogue.favours[key].levels[0])


def _reach(state: State, user: Character) -> int:
    return ability_reach_cm(user, state.figures) * CM


def _audience(state: State, user: Character, first: Character) -> list[Character]:
    """The others in action and within reach, whom a famous Rocker or Media may sway along with the first."""
    return [
        one
        for one in state.characters.values()
        if one.status == "active" and one.id != first.id and _gap(state, user, one) <= _reach(state, user)
    ]


def _gap(state: State, a: Character, b: Character) -> int:
    return gap(state.unit_of(a).base, state.unit_of(b).base)


def _subject(
    state: State, user: Character, plan: AbilityPlan, friend: bool, touch: bool = False
) -> Character:
    """Whom it is used on: a friend or an enemy, in sight and near enough."""
    other = state.character_of(find(state, plan.command.target or ""))
    if other.status in ("dead", "gone") or (other.is_down and plan.command.ability != "treat"):
        refuse(f"{other.name} is out of action")
    if other.is_marker or not (other.side == user.side if friend else state.is_foe(user, other)):
        refuse(f"{other.name} is not {'a friend' if friend else 'an enemy'} in plain view")
    if touch and (_gap(state, user, other) > state.figures.touching_mm * MM):
        refuse(f"{user.name} is not touching {other.name}")
    if touch and state.on_roof(user) != state.on_roof(other):
        refuse(f"{other.name} is at another height")
    if _gap(state, user, other) > _reach(state, user):
        refuse(f"{other.name} is not within {centimetres(_reach(state, user))}")
    if not (touch or look(state, user, other)):
        refuse(f"{other.name} is out of sight")
    return other


def _rally(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    friend = _subject(state, user, plan, friend=True)
    if is_able(friend, state.clock):
        refuse(f"{friend.name} is not stunned")
    rallied = [friend]
    if has_fame(user, WIDE_FAME):
        friends = (one for one in _audience(state, user, friend) if one.side == user.side)
        rallied += [one for one in friends if not is_able(one, state.clock)]
    return replace(plan, success=tuple(e.Rallied(one.id) for one in rallied))


def _steer(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    if plan.command.at is None or not state.board.holds(circle(plan.command.at, 0)):
        refuse("give a spot on the table to steer them toward")
    if not crowd_of(state, user):
        refuse(f"no bystander is in sight within {centimetres(_reach(state, user))}")
    return plan


def _steered(referee: Referee, command: UseAbility, margin: int) -> None:
    assert command.at
    steer(referee, crowd_of(referee.state, referee.state.characters[command.unit]), command.at)


def _call_in(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    catalogue, key = state.scenario.catalogue, plan.command.target or ""
    owed = _favours(state, user)
    if key not in owed:
        refuse(f"{user.name} cannot call in '{key}'; {suggest(key, owed)}")
    chassis = catalogue.vehicles.get(catalogue.favours[key].vehicle or "")
    if chassis and chassis.kind == "car" and state.is_firefight:
        refuse("no car can arrive in a firefight")
    return replace(plan, success=(e.FavourGranted(user.id, key),))


def _film(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    enemy = _subject(state, user, plan, friend=False)
    if enemy.on_camera:
        refuse(f"{enemy.name} is already on camera")
    against = attribute_roll(enemy, "ego", None, state.figures)
    others = []
    if has_fame(user, WIDE_FAME):
        others = [
            one for one in _audience(state, user, enemy) if state.is_foe(user, one) and not one.on_camera
        ]
    if not has_fame(user, GREATEST_FAME):
        others = [one for one in others if _gap(state, enemy, one) <= _IN_THE_PICTURE]
    filmed = tuple(e.Filmed(one.id) for one in (enemy, *others))
    return replace(plan, opponent=(enemy.id, "ability", against), success=filmed)


def _freeze(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    enemy = _subject(state, user, plan, friend=False)
    if enemy.aboard or enemy.frozen:
        refuse("no order stops a vehicle" if enemy.aboard else f"{enemy.name} is already frozen")
    against = attribute_roll(enemy, "ego", None, state.figures)
    frozen = [enemy]
    if has_fame(user, GREATEST_FAME):
        foes = (one for one in _audience(state, user, enemy) if state.is_foe(user, one))
        frozen += [one for one in foes if not (one.aboard or one.frozen)]
    success = tuple(e.Frozen(one.id) for one in frozen)
    return replace(plan, opponent=(enemy.id, "ability", against), success=success)


def _jury_rig(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    if vehicle := state.vehicles.get(plan.command.target or ""):
        if vehicle.wrecked or vehicle.gone or worst_fault(vehicle) is None:
            refuse(f"{vehicle.name} has no broken part that could be rigged")
        if vehicle.side != user.side and state.in_action(vehicle):
            refuse(f"{vehicle.name} is an enemy's")
        if user.aboard != vehicle.id and (vehicle.mph or not within_reach(state, user, vehicle.base)):
            refuse(f"{user.name} must be aboard {vehicle.name}, or beside it while it is stopped")
        return plan
    owner = _subject(state, user, plan, friend=True, touch=True)
    gun = state.gun_of(owner)
    if gun is None or not is_broken(gun, state.clock):
        refuse(f"{owner.name} has no broken gun in hand")
    return plan


def _rigged(referee: Referee, command: UseAbility, margin: int) -> None:
    """It fails at an upkeep, after the rest of this turn and so many whole ones."""
    state = referee.state
    faces = referee.dice.roll_many(state.characters[command.unit].sheet.profile.level, 6)
    turns_begun = (state.clock + PHASES - 1) // PHASES
    rigged, through = state.piece(command.target or ""), (turns_begun + sum(faces)) * PHASES
    if isinstance(rigged, Vehicle) and (place := worst_fault(rigged)) is not None:
        referee.emit(e.PartRigged(rigged.id, place, rigged.faults[place].name, faces, through))
    else:
        referee.emit(e.Rigged(rigged.id, faces, through))


def _treat(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    patient = _subject(state, user, plan, friend=True, touch=True)
    if not (patient.damage and patient.untreated):
        refuse(f"{patient.name} has no wound left to treat")
    return replace(plan, roll=plan.roll.plus(Modifier(user.sheet.profile.kit_level, "kit")), needed=MEDIUM)


def _treated(referee: Referee, command: UseAbility, margin: int) -> None:
    patient = referee.state.character_of(referee.state.piece(command.target or ""))
    referee.emit(e.Treated(patient.id, min(margin, patient.damage)))
    patient = referee.state.characters[patient.id]
    if patient.is_down and not wounds.is_out(patient):
        spot = patient.position if patient.aboard else free_spot(referee.state, patient, patient.position)
        referee.emit(e.Revived(patient.id, spot))
        join_the_order(referee, patient.id)


def _tip_off(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    if not enemy_markers(state, user):
        refuse("the enemy has no markers")
    return plan


def _tipped_off(referee: Referee, command: UseAbility, margin: int) -> None:
    for marker in enemy_markers(referee.state, referee.state.characters[command.unit]):
        turn_over(referee, marker, "spotted")


def _work_a_door(state: State, user: Character, plan: AbilityPlan) -> AbilityPlan:
    door, locking = find_door(state, plan.command.target), plan.command.ability == "lock"
    if not door.lock or door.damage >= state.figures.lock_hits:
        refuse(f"{door.name} has no working lock")
    if door.locked if locking else door.open:
        refuse(f"{door.name} is already {'locked' if locking else 'open'}")
    if gap(state.unit_of(user).base, door.shape) > state.figures.ability_cm * CM:
        refuse(f"{door.name} is not within {centimetres(state.figures.ability_cm * CM)}")
    sight_of(state, user, door)
    check_doorway(state, door)
    return replace(plan, success=(e.DoorChanged(door.id, "locked" if locking else "opened"),))


_POWERS: dict[Ability, _Power] = {
    "rally": _Power(("rocker",), "ego", _rally),
    "steer": _Power(("rocker",), "ego", _steer, _steered),
    "call_in": _Power(("nomad", "corporate", "fixer"), "wits", _call_in),
    "film": _Power(("media",), "wits", _film),
    "jury_rig": _Power(("techie",), "wits", _jury_rig, _rigged),
    "treat": _Power(("med_tech",), "wits", _treat, _treated),
    "freeze": _Power(("cop",), "ego", _freeze),
    "tip_off": _Power(("fixer",), "wits", _tip_off, _tipped_off),
    "lock": _Power(("netrunner",), "wits", _work_a_door),
    "unlock": _Power(("netrunner",), "wits", _work_a_door),
}


declare(Spec(UseAbility, plan_ability, _offers, _has_a_use))
