"""The orders that repeat one command until anything happens: cruise, run, reload, fire and watch.

Each reason for which one ends is written in the record, so none may be reworded.
"""

from collections.abc import Callable

from game.board.geometry import CM, MM, Point, offset
from game.board.paths import Path, path_length
from game.board.routes import Level, along
from game.board.shapes import gap, hull, overlaps
from game.engine import commands as c
from game.engine.actions.driving import plan_drive
from game.engine.actions.shooting import gun_at_hand, plan_shot
from game.engine.actions.walking import footing, plan_walk
from game.engine.combat.gun_choice import at_station
from game.engine.combat.line_of_sight import look
from game.engine.core.checks import on_foot, refuse
from game.engine.core.state import Order, State
from game.engine.events import Asked, Ordered
from game.errors import IllegalCommandError
from game.rules.chart import MOVE
from game.rules.firing import band_limits
from game.rules.units import Character, Unit, Vehicle

_LOOK_AHEAD = 3  # moves; a cruise ends while there is still room to brake
_LEAST_PROGRESS = 4 * MM


def ordered(state: State, command: c.GiveOrder) -> Ordered:
    unit, kind = state.piece(command.unit), command.order
    if (command.to is None) == (kind == "run") or (command.target is None) == (kind == "fire"):
        refuse("an order to run needs a point, one to fire needs a target, and no other takes either")
    if command.moves:
        refuse("only a route takes moves")
    if kind != "watch" and isinstance(unit, Vehicle) != (kind == "cruise"):
        refuse(
            "only a moving vehicle can cruise" if kind == "cruise" else f"a vehicle cannot be told to {kind}"
        )
    if unit.is_marker and kind not in ("run", "watch"):
        refuse(f"{unit.name} must be turned over first")
    return Ordered(unit.id, command, *(_noticed(state, unit) if kind in ("run", "watch") else ((), ())))


def answer(state: State, asked: Asked, order: Order) -> c.Command:
    unit, kind = state.piece(asked.unit), order.given.order
    if order.alarm and (order.alarm != "shot at" or kind in ("run", "watch")):
        refuse(f"it was {order.alarm}")
    if state.turn > state.last_asked.get(asked.side, 0) + 1:  # or the game could run to its end unattended
        refuse("a whole turn has gone by")
    if kind in ("run", "watch") and order.begun:
        seen, near = _noticed(state, unit)
        for keys, known, news in ((seen, order.seen, "is in sight"), (near, order.near, "is near")):
            for key in (each for each in keys if each not in known):
                refuse(f"{state.piece(key).name} {news}")
    return c.Declare(unit.id, 1) if asked.decision == "declare" else _ANSWERS[kind](state, asked, order)


def is_done(state: State, key: str, order: Order) -> bool:
    given, unit = order.given, state.piece(key)
    if given.order == "reload" and isinstance(unit, Character):
        gun = state.gun_of(unit)
        return not gun or gun.rounds == gun.weapon.magazine
    return unit.position == given.to or bool(
        given.target and not state.is_standing(state.piece(given.target))
    )


def route_of(state: State, runner: Character, goal: Point) -> Path:
    route = Level(state.board, runner.sheet.radius, state.on_roof(runner)).route(runner.position, goal)
    if route is None:
        raise IllegalCommandError("there is no way there without a door or a ladder")
    return route


def _cruise(state: State, asked: Asked, order: Order) -> c.Command:
    vehicle, board = state.vehicles[asked.unit], state.board
    if asked.decision != "drive":
        refuse("it has stopped")
    if not plan_drive(state, c.Drive(vehicle.id)).is_clear:
        refuse("the way ahead is not clear")
    if order.begun:
        spots = [
            offset(vehicle.position, vehicle.heading, MOVE * moves) for moves in range(1, _LOOK_AHEAD + 1)
        ]
        way = hull([*vehicle.base.points, *vehicle.base_at(spots[-1], vehicle.heading).points])
        if not board.has_room(way):
            refuse("the way ends ahead")
        if any(board.ground_at(spot) != board.ground_at(vehicle.position) for spot in spots):
            refuse(
                "the road bends or ends ahead" if board.on_road(vehicle.position) else "the ground changes"
            )
        for other in state.units_in(way.bounds):
            pulls_away = (
                isinstance(other, Vehicle) and other.heading == vehicle.heading and other.mph >= vehicle.mph
            )
            if other is not vehicle and not pulls_away and overlaps(way, other.base):
                refuse(f"{other.name} is in the way")
        for patch in (each for each in state.patches if overlaps(way, each.shape)):
            refuse(f"there is {patch.kind} ahead")
    return c.Drive(vehicle.id)


def _run(state: State, asked: Asked, order: Order) -> c.Command:
    runner, goal = on_foot(state, asked.unit), order.given.to
    assert goal
    if goal == runner.position:
        refuse(f"{runner.name} is already there")
    route, ground = route_of(state, runner, goal), footing(state, runner)
    if asked.decision == "act" or runner.frozen:
        return c.Wait(runner.id)
    lengths = range(min(path_length(route), ground.reach - 2), _LEAST_PROGRESS - 1, -CM // 2)
    for spot in (goal, *(along(route, length) for length in lengths)):
        if ground.path_to(spot):
            if plan_walk(state, c.Walk(runner.id, spot)).zone_crossings:
                refuse("the way is under fire")
            return c.Walk(runner.id, spot)
    raise IllegalCommandError("the way is blocked")


def _reload(state: State, asked: Asked, order: Order) -> c.Command:
    there = at_station(state, asked.unit, order.given.mount)
    gun = gun_at_hand(there, there.characters[asked.unit])
    if gun.rounds == gun.weapon.magazine:
        refuse(f"the {gun.name} is full")
    return c.Wait(asked.unit) if asked.decision == "walk" else c.Reload(asked.unit, order.given.mount)


def _fire(state: State, asked: Asked, order: Order) -> c.Command:
    given = order.given
    there, shot = (
        at_station(state, asked.unit, given.mount),
        c.Fire(asked.unit, given.target or "", given.burst, mount=given.mount),
    )
    ready_at = gun_at_hand(there, there.characters[asked.unit]).ready_at
    if ready_at > state.clock and order.begun:
        return c.Wait(asked.unit)
    plan = plan_shot(there, shot)
    if order.begun and plan.shot.sight.walls:
        refuse(f"{plan.shot.target.name} is out of sight")
    return c.Wait(asked.unit) if asked.decision == "walk" else shot


def _watch(state: State, asked: Asked, order: Order) -> c.Command:
    if asked.decision == "drive":
        refuse("a moving vehicle cannot wait")
    return c.Wait(asked.unit)


_ANSWERS: dict[c.OrderKind, Callable[[State, Asked, Order], c.Command]] = {
    "cruise": _cruise,
    "run": _run,
    "reload": _reload,
    "fire": _fire,
    "watch": _watch,
}


def _noticed(state: State, unit: Unit) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The enemies in sight, and those of them within two moves or within medium range."""
    gun = state.gun_of(unit) if isinstance(unit, Character) else None
    reach = max(2 * MOVE, band_limits(gun.weapon, state.figures)["medium"] if gun else 0)
    notice = state.figures.notice_cm
    rivals = state.rivals_of(unit, None if notice is None else notice * CM)
    seen = [each for each in rivals if state.is_foe(unit, each) and look(state, unit, each)]
    near = (each for each in seen if gap(state.unit_of(unit).base, each.base) <= reach)
    return tuple(each.id for each in seen), tuple(each.id for each in near)
