"""Where the moving vehicles are bound: along their routes, and then straight on."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import lead
from game.engine.commands import PlottedMove
from game.engine.queries import State
from game.plotting.timetable import Moment, move_after, next_move
from game.rules.driving import Pose, poses
from game.rules.units import Vehicle


class Ghost(Struct, frozen=True):
    """Where a move ends, and the speed after it."""

    moment: Moment
    pose: Pose
    mph: int
    is_plotted: bool


def course_of(state: State, vehicle: Vehicle, through: int) -> list[Ghost]:
    """Its moves up to the end of a clock phase, or until it would meet a wall or the table's edge."""
    ghosts: list[Ghost] = []
    if not vehicle.mph:
        return ghosts
    plotted, moment = _moves_left(state, vehicle), next_move(state, vehicle)
    while vehicle.mph and moment.clock <= through:
        move = next(plotted, None)
        steer, manoeuvre = (move.steer, move.manoeuvre) if move else (0, None)
        position, heading = poses(vehicle, steer, manoeuvre)[-1]
        if not state.board.has_room(vehicle.base_at(position, heading)):
            break
        mph = move.mph if move and move.mph is not None else vehicle.mph
        if vehicle.reversing or manoeuvre == "bootlegger":
            mph = 0
        ghosts.append(Ghost(moment, (position, heading), mph, move is not None))
        vehicle = replace(vehicle, position=position, heading=heading, mph=mph)
        moment = move_after(moment, mph, acted=False)
    return ghosts


class Courses:
    """The courses of all the moving vehicles but one, which is being plotted among them."""

    def __init__(self, state: State, but: str, through: int) -> None:
        self.vehicles = {each.id: each for each in state.traffic if each.mph and each.id != but}
        self.ghosts = {key: course_of(state, each, through) for key, each in self.vehicles.items()}

    def when(self, clock: int, pose: Pose, mph: int) -> dict[str, tuple[Pose, int]]:
        """The pose and speed of each, when a vehicle at a pose and a speed comes to move in a clock phase."""
        found = {}
        for key, vehicle in self.vehicles.items():
            there, speed = (vehicle.position, vehicle.heading), vehicle.mph
            for ghost in self.ghosts[key]:
                if ghost.moment.clock > clock or (
                    ghost.moment.clock == clock and not _goes_first(there, speed, pose, mph)
                ):
                    break
                there, speed = ghost.pose, ghost.mph
            found[key] = there, speed
        return found


def _goes_first(theirs: Pose, their_mph: int, mine: Pose, my_mph: int) -> bool:
    """The faster moves first, and then the one in front. Closer ties are not foreseen."""
    return their_mph > my_mph or (their_mph == my_mph and lead(theirs[0], mine[0], mine[1]) > 0)


def _moves_left(state: State, vehicle: Vehicle) -> Iterator[PlottedMove]:
    order = state.orders.get(vehicle.id)
    if order and not order.is_off_course:
        yield from order.given.moves[order.moves_made :]
