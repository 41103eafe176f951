"""Which command a click on the table stands for."""

from itertools import islice

from game.board.geometry import CM, Point, distance, toward
from game.engine import commands as c
from game.engine.queries import allowance, footing, open_objectives
from game.rules.units import BYSTANDERS, Character, Unit, Vehicle
from game.ui.input.attack_modes import CHARGE
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering, order_for
from game.ui.scene import fixtures
from game.ui.scene.scenery import target_at

_ON_A_SPOKE = 7 * CM // 10
_NEAR_A_SPOKE = 5 * CM
_NEAR_ENOUGH = 2 * CM  # a click this far past the reach still means "as far as I can"
_SHORTENING = CM // 4


def command_at(decision: Decision, point: Point, unit: Unit | None, once: bool = False) -> c.Command | None:
    """It may be illegal, so that the player can be told why. `once` asks for one shot and no order."""
    if isinstance(decision, Ordering):
        return _order_at(decision, point, unit, once)
    return _single_command_at(decision, point, unit)


def _order_at(decision: Ordering, point: Point, unit: Unit | None, once: bool) -> c.Command | None:
    standing = unit if unit and decision.state.in_action(unit) else None
    enemy = standing if standing and standing.side not in (decision.asked.side, BYSTANDERS) else None
    if not decision.may_select or (decision.asked.decision == "review" and not decision.selected):
        return None
    if enemy and decision.state.is_foe(decision.unit, enemy):
        if decision.mode == CHARGE and not decision.selected:
            return c.GiveOrder(decision.asked.unit, "charge", enemy.id)
        if decision.is_engaging and not (once and decision.may_act and not decision.selected):
            return _at(decision, enemy)
    if decision.plotter and not decision.owns(standing):
        return _spoke_at(decision, point, _ON_A_SPOKE) or decision.plotter.order_to(point, decision.mph)
    if decision.selected:
        return None if decision.owns(standing) else decision.for_the_selected("go", to=_rounded(point))
    command = _single_command_at(decision, point, unit)
    if decision.owns(standing) and not (
        decision.mode.at_the_ground or (command and decision.allows(command))
    ):
        return None  # the click selects it
    if (
        decision.may_run
        and not standing
        and not isinstance(command, c.ShootScenery | c.Fire)
        and not (command and decision.allows(command))
    ):
        go = _run_to(decision, point)
        return command if command and not decision.allows(go) else go
    return command


def _single_command_at(decision: Decision, point: Point, unit: Unit | None) -> c.Command | None:
    me, standing = decision.asked.unit, unit if unit and decision.state.in_action(unit) else None
    if decision.asked.decision == "drive":
        return _spoke_at(decision, point, _NEAR_A_SPOKE)
    spot = standing.position if standing else point
    match decision.mode.kind:
        case "suppress":
            return c.Suppress(me, spot, decision.width_m, decision.rounds, decision.station)
        case "throw":
            return c.Throw(me, decision.mode.grenade, spot)
        case "steer":
            return c.UseAbility(me, "steer", at=spot)
        case "scenery" if not standing:
            return c.Fire(me, unit.id, mount=decision.station) if unit else _shoot_scenery(decision, point)
        case "scenery":
            return None
    if standing and standing.side not in (decision.asked.side, BYSTANDERS):
        meant = _against(decision, standing)
    elif unit and _would_rather_wreck(decision, unit):
        meant = [decision.fire_at(unit.id)]
    elif isinstance(unit, Vehicle) and decision.may_act and not decision.character.aboard:
        meant = [c.GetIn(me, unit.id)]
    elif isinstance(unit, Character) and unit.side == decision.asked.side and unit.untreated:
        meant = _to_help(decision, unit)
    else:
        meant = [] if standing else _with_the_table(decision, point)
    return next(filter(decision.allows, meant), meant[0]) if meant[1:] else next(iter(meant), None)


def _at(decision: Ordering, enemy: Unit) -> c.Command:
    """To engage it. One on foot who cannot from here charges it or, with only a gun, closes in."""
    engage = decision.engage(enemy.id)
    walkers = [each for each in decision.commanded if isinstance(each, Character)]
    if not walkers or decision.allows(engage):
        return engage
    keys = [each.id for each in walkers]
    charge = order_for(keys, "charge", enemy.id)
    closing_in = order_for(keys, "go", to=enemy.position)
    has_blades = all(one.melee_weapon or one.sheet.implants or not one.gun for one in walkers)
    return next(filter(decision.allows, [charge, closing_in] if has_blades else [closing_in]), engage)


def _spoke_at(decision: Decision, point: Point, within: int) -> c.Drive | None:
    fan = decision.fan() if decision.has_a_fan else {}
    reach = {command: handle.distance_to(point) for command, (handle, _) in fan.items()}
    nearest = min(reach, key=reach.__getitem__, default=None)
    return nearest if nearest and reach[nearest] <= within else None


def _against(decision: Decision, enemy: Unit) -> list[c.Command]:
    me = decision.asked.unit
    charge: list[c.Command] = [c.Charge(me, enemy.id)] if decision.may_walk else []
    if not decision.may_act:
        return charge
    if not decision.state.is_foe(decision.unit, enemy):
        return [c.Spot(me, enemy.id)]
    if decision.mode.kind not in ("single", "engage"):
        return [decision.fire_at(enemy.id)]
    if decision.allows(fight := c.Fight(me, enemy.id)) or not decision.gun:
        return [fight] if decision.allows(fight) else [*charge, fight]
    return [decision.fire_at(enemy.id), decision.aim_at(enemy.id), *charge]


def _would_rather_wreck(decision: Decision, unit: Unit) -> bool:
    """Whether a click on an empty vehicle is a shot, and not a way of getting in."""
    if not (decision.may_act and decision.state.is_abandoned(unit) and decision.mode.kind != "called"):
        return False
    goals = (each for _, each in open_objectives(decision.state) if each.side == decision.asked.side)
    return bool(decision.character.aboard) or any(
        each.kind == "destroy" and each.unit == unit.id for each in goals
    )


def _shoot_scenery(decision: Decision, point: Point) -> c.ShootScenery:
    target = target_at(decision.state, point)
    at = target.shape.centre if target else _rounded(point)
    return c.ShootScenery(decision.character.id, at, decision.station)


def _to_help(decision: Decision, friend: Character) -> list[c.Command]:
    me = decision.character
    if me.sheet.profile.role != "med_tech" or friend.status == "dead":
        return _with_the_table(decision, friend.position) if friend.is_down else []
    meant: list[c.Command] = [c.UseAbility(me.id, "treat", friend.id)] if decision.may_act else []
    if decision.may_walk and friend is not me:
        path = footing(decision.state, me).path_to_touch(friend.base)
        meant += [c.Walk(me.id, path[-1])] if path else _walk_toward(decision, friend.position)
    return meant


def _with_the_table(decision: Decision, point: Point) -> list[c.Command]:
    me, state = decision.asked.unit, decision.state
    meant: list[c.Command] = []
    if decision.may_act and (door := fixtures.door_at(state, point)):
        if door.locked and decision.character.sheet.profile.role == "netrunner":
            meant.append(c.UseAbility(me, "unlock", door.id))
        if door.locked:
            meant.append(c.ShootDoor(me, door.id))
        meant.append(c.UseDoor(me, door.id))
    if decision.may_act and decision.gun and target_at(state, point):
        meant.append(_shoot_scenery(decision, point))
    if decision.may_act and (weapon := fixtures.weapon_at(state, point)):
        meant.append(c.PickUp(me, weapon.id))
    if decision.may_walk and (ladder := fixtures.ladder_at(state, point)) is not None:
        meant.append(c.Climb(me, ladder))
    return meant + (_walk_toward(decision, point) if decision.may_walk else [])


def _walk_toward(decision: Decision, point: Point) -> list[c.Command]:
    """A walk to the point or as near as one may; if it is well out of reach, an order to run."""
    walker = decision.character
    reach, away = allowance(decision.state, walker), distance(walker.position, point)
    run = _run_to(decision, point)
    if away > reach + _NEAR_ENOUGH:
        return [run]
    if (
        away <= reach
        and not decision.allows(c.Walk(walker.id, point))
        and decision.reach.footing.is_free(point)
    ):
        return [run, c.Walk(walker.id, point)]  # the way round takes more than one move
    lengths = range(min(away, reach - 1), 0, -_SHORTENING)
    spots = (toward(walker.position, point, length) for length in lengths)
    walks = (c.Walk(walker.id, spot) for spot in spots if decision.reach.footing.is_free(spot))
    return [next(filter(decision.allows, islice(walks, 6)), c.Walk(walker.id, point))]


def _run_to(decision: Decision, point: Point) -> c.GiveOrder:
    return c.GiveOrder(
        decision.character.id, "go" if isinstance(decision, Ordering) else "run", to=_rounded(point)
    )


def _rounded(point: Point) -> Point:
    return round(point[0], -1), round(point[1], -1)
