"""What some moves would come to, each planned by the engine on the table as it should be by then."""

from collections.abc import Sequence

from msgspec import Struct

from game.engine.commands import MOST_PLOTTED, Drive, GiveOrder, PlottedMove
from game.engine.queries import DrivePlan, State, as_plotted, foreseen, plan_drive
from game.errors import IllegalCommandError
from game.plotting.courses import Courses
from game.plotting.timetable import Moment, move_after, next_move, starting_mph
from game.rules.chart import PHASES
from game.rules.units import Vehicle


class Leg(Struct, frozen=True):
    """One move of a route. `state` is the table as foreseen just before it."""

    moment: Moment
    state: State
    plan: DrivePlan
    move: PlottedMove

    @property
    def is_last(self) -> bool:
        """Whether what follows it cannot be foreseen, or the vehicle has stopped."""
        plan = self.plan
        return bool(plan.travel.crash or plan.travel.swept.leaves or plan.is_doomed or not plan.mph_after)


def forecast(state: State, vehicle: Vehicle, drives: Sequence[Drive]) -> list[Leg]:
    """The legs of some moves, supposing that no hazard roll fails.

    They end early after a collision or a stop, and before a move that would be illegal.
    """
    moment, mph = next_move(state, vehicle), starting_mph(state, vehicle)
    pose, legs = (vehicle.position, vehicle.heading), list[Leg]()
    others = Courses(state, vehicle.id, through=moment.clock + PHASES * 3)
    is_now = state.pending is not None and (state.pending.unit, state.pending.decision) == (
        vehicle.id,
        "drive",
    )
    for drive in drives[:MOST_PLOTTED] if mph else ():
        # Whoever goes first in the present phase has gone already.
        moved = {} if is_now and moment.clock == state.clock else others.when(moment.clock, pose, mph)
        then = foreseen(state, moment.clock, {**moved, vehicle.id: (pose, mph)})
        try:
            plan = plan_drive(then, drive)
        except IllegalCommandError:
            break
        if plan.begun and not moment.may_act:
            break
        legs.append(Leg(moment, then, plan, as_plotted(then, drive, plan)))
        if legs[-1].is_last:
            break
        pose, mph = plan.travel.swept.poses[-1], plan.mph_after
        moment = move_after(moment, mph, acted=bool(plan.begun))
    return legs


def order_for(vehicle: Vehicle, legs: Sequence[Leg]) -> GiveOrder:
    return GiveOrder(vehicle.id, "route", moves=tuple(leg.move for leg in legs))
