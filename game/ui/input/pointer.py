"""From where the pointer or the keyboard's cursor is to the command that is meant."""

from game.board.geometry import Point
from game.engine import commands as c
from game.engine.queries import speeds_offered
from game.rules.units import Unit, Vehicle
from game.ui.input.decision import Decision
from game.ui.kit.canvas import Canvas


class Pointing:
    def __init__(self) -> None:
        self._last: c.Command | None = None

    def command(
        self, canvas: Canvas, decision: Decision, point: Point, unit: Unit | None
    ) -> c.Command | None:
        """The command at a point. A long route is looked for only once the pointer has rested."""
        last, self._last = self._last, decision.command_at(point, unit)
        if isinstance(self._last, c.GiveOrder) and self._last != last and not decision.knows(self._last):
            canvas.is_rough = True
            return None
        return self._last


def steered(decision: Decision, cursor: Point | None, way: tuple[int, int]) -> Point | None:
    """The cursor after an arrow key: left and right change the spoke, up and down the speed."""
    vehicle = decision.unit
    assert isinstance(vehicle, Vehicle)
    handles = _handles(decision)
    steer = next((each for each, handle in handles.items() if handle == cursor), 0)
    speeds = sorted([*speeds_offered(decision.state, vehicle), vehicle.mph])
    place = speeds.index(vehicle.mph if decision.mph is None else decision.mph) - way[1]
    mph = speeds[max(0, min(len(speeds) - 1, place))]
    decision.mph = None if mph == vehicle.mph else mph
    handles = _handles(decision)
    further = [each for each in handles if (each - steer) * way[0] > 0] or handles
    return handles[min(further, key=lambda each: abs(each - steer))] if handles else None


def _handles(decision: Decision) -> dict[int, Point]:
    return {
        command.steer: (round(handle.x), round(handle.y)) for command, (handle, _) in decision.fan().items()
    }
