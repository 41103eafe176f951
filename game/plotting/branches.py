"""The moves that a vehicle could make one after another, each planned once and kept."""

from dataclasses import dataclass, field
from functools import cached_property

from game.board.geometry import distance
from game.engine.commands import Drive
from game.engine.queries import State, as_plotted, foreseen, plan_drive
from game.errors import IllegalCommandError
from game.plotting.courses import Courses
from game.plotting.forecast import Leg
from game.plotting.timetable import Moment, move_after, next_move, starting_mph
from game.rules import driving
from game.rules.actions import why_not_spend
from game.rules.chart import MOVE, PHASES
from game.rules.driving import Manoeuvre, Pose
from game.rules.units import Vehicle

_SWERVES: tuple[Manoeuvre, ...] = ("swerve_left", "swerve_right")


@dataclass
class Shared:
    """What all the branches of one vehicle have in common."""

    state: State
    key: str
    others: Courses
    shifts: dict[tuple[int, int, Manoeuvre | None], Pose] = field(default_factory=dict)


class Branch:
    """Where some moves leave a vehicle, supposing that no hazard roll fails."""

    def __init__(self, shared: Shared, legs: tuple[Leg, ...], moment: Moment, pose: Pose, mph: int) -> None:
        self.shared, self.state, self.key, self.others = shared, shared.state, shared.key, shared.others
        self.legs, self.pose, self.mph = legs, pose, mph
        self.moment = moment  # of the next move
        self._next: dict[Drive, Branch | None] = {}
        self._has_room: dict[Pose, bool] = {}

    @classmethod
    def start(cls, state: State, vehicle: Vehicle) -> "Branch":
        moment = next_move(state, vehicle)
        others = Courses(state, vehicle.id, through=moment.clock + PHASES * 3)
        pose = vehicle.position, vehicle.heading
        return cls(Shared(state, vehicle.id, others), (), moment, pose, starting_mph(state, vehicle))

    @property
    def is_over(self) -> bool:
        return self.legs[-1].is_last if self.legs else not self.mph

    @cached_property
    def table(self) -> State:
        """The table as foreseen just before the next move."""
        asked, clock = self.state.pending, self.moment.clock
        is_asked = asked is not None and (asked.unit, asked.decision) == (self.key, "drive")
        is_now = is_asked and clock == self.state.clock
        moved = {} if is_now else self.others.when(clock, self.pose, self.mph)
        return foreseen(self.state, clock, {**moved, self.key: (self.pose, self.mph)})

    @cached_property
    def vehicle(self) -> Vehicle:
        return self.table.vehicles[self.key]

    def drives(self, mph: int, target: str | None = None) -> list[Drive]:
        """The moves worth trying on the way to a speed. Some may prove illegal."""
        vehicle, figures, key = self.vehicle, self.state.figures, self.key
        angles = sorted(driving.steering_angles(vehicle, figures), key=abs)
        free = [steer for steer in angles if abs(steer) <= figures.steer_degrees]
        driver = self.table.driver_of(vehicle)
        if not (self.moment.may_act and driver) or why_not_spend(driver, "drive", self.moment.clock):
            return [Drive(key, steer) for steer in free]
        reach = driving.speed_range(vehicle, figures)
        nearest = max(reach[0], min(reach[-1], mph))
        change = None if nearest == self.mph else nearest
        drives = [Drive(key, steer, change) for steer in free]
        drives += [Drive(key, 0, change, drift) for drift in driving.DRIFTS]
        drives += [Drive(key, steer) for steer in angles if steer not in free]
        stunts = (*_SWERVES, *driving.U_TURNS) if self.mph <= driving.U_TURN_MPH else _SWERVES
        drives += [Drive(key, manoeuvre=stunt) for stunt in stunts]
        if target and distance(self.table.vehicles[target].position, self.pose[0]) <= 2 * MOVE:
            drives.append(Drive(key, manoeuvre="sideswipe", target=target))
        return drives

    def end_of(self, drive: Drive) -> Pose:
        """Where a move would end if nothing were in the way. It is far cheaper than planning it."""
        (x, y), heading = self.pose
        key = heading, drive.steer, drive.manoeuvre
        if key not in self.shared.shifts:
            (to_x, to_y), to_heading = driving.poses(self.vehicle, drive.steer, drive.manoeuvre)[-1]
            self.shared.shifts[key] = (to_x - x, to_y - y), to_heading
        (across, down), heading = self.shared.shifts[key]
        return (x + across, y + down), heading

    def is_walled(self, pose: Pose) -> bool:
        """Whether the vehicle would be in an obstacle there."""
        if pose not in self._has_room:
            self._has_room[pose] = not self.state.board.obstacle_under(self.vehicle.base_at(*pose))
        return not self._has_room[pose]

    def after(self, drive: Drive) -> "Branch | None":
        """None if the move is illegal."""
        if drive not in self._next:
            self._next[drive] = self._planned(drive)
        return self._next[drive]

    def _planned(self, drive: Drive) -> "Branch | None":
        try:
            plan = plan_drive(self.table, drive)
        except IllegalCommandError:
            return None
        leg = Leg(self.moment, self.table, plan, as_plotted(self.table, drive, plan))
        moment = move_after(self.moment, plan.mph_after, acted=bool(plan.begun))
        pose = plan.travel.swept.poses[-1]
        return Branch(self.shared, (*self.legs, leg), moment, pose, plan.mph_after)
