"""From the pointer, the keyboard's cursor or a key to the command that is meant."""

from collections.abc import Iterable, Iterator

from game.board.geometry import Point
from game.engine import commands as c
from game.engine.queries import State, open_objectives
from game.rules.units import Unit, Vehicle
from game.ui.input.clicks import command_at
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering
from game.ui.kit.canvas import Canvas

_STEPS_A_FRAME = 6  # of the search for a route


class Pointing:
    def __init__(self) -> None:
        self._last: c.Command | None = None
        self._decision: Decision | None = None

    def command(
        self, canvas: Canvas, decision: Decision, point: Point, unit: Unit | None, once: bool = False
    ) -> c.Command | None:
        """The command at a point. Searches are slow, so they mostly wait for the pointer to rest."""
        if decision is not self._decision:
            self._decision, self._last = decision, None
        if isinstance(decision, Ordering) and decision.plotter and not unit:
            if decision.plotter.work_toward(point, decision.mph, _STEPS_A_FRAME):
                self._last = command_at(decision, point, unit, once)
                return self._last
            canvas.is_rough = True
            return self._last if decision.legs(self._last) else None  # or the route would flicker
        last, self._last = self._last, command_at(decision, point, unit, once)
        is_an_order = isinstance(self._last, c.GiveOrder | c.OrderGroup)
        if self._last and is_an_order and self._last != last and not decision.knows(self._last):
            canvas.is_rough = True
            return None
        return self._last


def change_speed(decision: Decision, step: int) -> None:
    """Picks the next speed up or down."""
    plotter = decision.plotter if isinstance(decision, Ordering) else None
    vehicle = plotter.vehicle if plotter else decision.unit
    if isinstance(vehicle, Vehicle) and (plotter or decision.has_a_fan):
        speeds = decision.speeds
        place = speeds.index(vehicle.mph if decision.mph is None else decision.mph) + step
        mph = speeds[max(0, min(len(speeds) - 1, place))]
        decision.mph = None if mph == vehicle.mph and not plotter else mph


def steered(decision: Decision, cursor: Point | None, way: tuple[int, int]) -> Point | None:
    """The cursor after an arrow key: left and right change the spoke, up and down the speed."""
    handles = _handles(decision)
    steer = next((each for each, handle in handles.items() if handle == cursor), 0)
    change_speed(decision, -way[1])
    handles = _handles(decision)
    further = [each for each in handles if (each - steer) * way[0] > 0] or handles
    return handles[min(further, key=lambda each: abs(each - steer))] if handles else None


def _handles(decision: Decision) -> dict[int, Point]:
    return {
        command.steer: (round(handle.x), round(handle.y)) for command, (handle, _) in decision.fan().items()
    }


def places_to_point_at(state: State, decision: Decision | None, units: Iterable[Point]) -> Iterator[Point]:
    """Where the key for the next thing takes the cursor: targets first, then `units`, then the rest."""
    foes: set[Point] = set()
    if state.pending:
        foes = {each.position for each in state.rivals_of(state.unit_of(state.piece(state.pending.unit)))}
    if decision:
        yield from (shot.carrier.position for shot, _ in decision.shots)
    if isinstance(decision, Ordering) and decision.may_select and (plotter := decision.plotter):
        for key, ghosts in plotter.courses(plotter.end_of_turn).items():
            yield from (each.pose[0] for each in ghosts if plotter.may_ram(state.vehicles[key]))
    yield from sorted(units, key=lambda each: each not in foes)
    yield from (door.shape.centre for door in state.doors.values())
    yield from (ladder.shape.centre for ladder in state.board.ladders)
    yield from (zone.centre for _, objective in open_objectives(state) for zone in objective.zones)
    yield from (each.shape.centre for each in state.terrain.targets)
    yield from (item.position for item in state.items.values() if not item.holder)


def command_for_key(decision: Decision, action: str) -> c.Command | None:
    match action:
        case "fire":
            return decision.best_shot
        case "obvious":
            return decision.default
        case "order":
            return decision.standing_order
        case "pass_phase":
            return c.PassPhase(decision.asked.side)
        case "pass_turn":
            return c.PassTurn(decision.asked.side)
    return None
