"""Driving: a few moves are sketched ahead, to know how to steer now and how fast the bends allow."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.board.geometry import (
    CM,
    DEGREES_PER_HEADING,
    HEADINGS,
    MM,
    Point,
    degrees_between,
    distance,
    heading_toward,
    offset,
)
from game.board.routes import STEP, Level
from game.board.shapes import Shape, circle, contains, gap, grown, overlaps
from game.board.terrain import DEBRIS, ROAD, SAND
from game.bots.goals import Goal
from game.bots.roads import roads_of
from game.engine.queries import State
from game.rules.chart import MOVE
from game.rules.driving import Pose
from game.rules.fixtures import Patch
from game.rules.units import Vehicle
from game.rules.vehicles import performance

_STEERS = (0, -15, 15, -30, 30, -45, 45)
_CRASH = 150 * CM  # as costly as this much further to drive
_PATCH = {"mines": 60 * CM, "spikes": 12 * CM, "oil": 8 * CM, "wire": 20 * CM}
_SLOWEST = 20  # mph; any less buys no more safety, and the same one move a turn


@dataclass(frozen=True)
class Sketch:
    steers: tuple[int, ...]
    pose: Pose
    cost: int  # so far
    mph: int  # the most that it may be doing after the first move
    total: int = 0  # with what is left
    arrived: bool = False
    crashes: bool = False


class Driver:
    def __init__(self, state: State, vehicle: Vehicle, goal: Goal, depth: int, daring: int) -> None:
        """`daring` is how far over a safe speed it will go."""
        self.state, self.vehicle, self.goal, self.depth, self.daring = state, vehicle, goal, depth, daring
        self.able, chassis = performance(vehicle, state.figures), vehicle.chassis
        self.half = chassis.width_mm * MM // 2
        self.nose = chassis.length_mm * MM // 2 - self.half // 2
        self.level, self.roads = (
            Level(state.board, self.half + 2 * MM, False),
            roads_of(state.terrain, 18 * MM),
        )
        area = grown(vehicle.base.bounds, (depth + 1) * MOVE)
        self.others = [
            (each, self._ahead_of_me(each)) for each in state.traffic_in(area) if each.id != vehicle.id
        ]
        self.people = [
            one
            for one in state.pedestrians_in(area)
            if not (state.is_foe(vehicle, one) or state.on_roof(one))
        ]
        self.patches = [each for each in state.patches if gap(each.shape, vehicle.base) < depth * MOVE]

    def sketches(self, steers: tuple[int, ...] = _STEERS, start: Pose | None = None) -> list[Sketch]:
        """The best that begins with each way of steering, best first."""
        origin = Sketch((), start or (self.vehicle.position, self.vehicle.heading), 0, self.able.top_mph)
        beam = [self._extended(origin, steer) for steer in steers if abs(steer) <= self.able.steering]
        for _ in range(self.depth - 1):
            beam.sort(key=lambda each: each.total)
            done = [each for each in beam if each.arrived or each.crashes]
            going = [each for each in beam if not (each.arrived or each.crashes)]
            # The best of each first move is kept, so that one blind alley cannot fill the beam.
            firsts = {each.steers[0]: each for each in reversed(going)}
            kept = dict.fromkeys([*going[:2], *sorted(firsts.values(), key=lambda each: each.total)[:4]])
            beam = done + [
                self._extended(each, steer)
                for each in kept
                for steer in _STEERS
                if abs(steer) <= self.able.steering
            ]
        best = {each.steers[0]: each for each in sorted(beam, key=lambda each: -each.total)}
        return sorted(best.values(), key=lambda each: (each.total, abs(each.steers[0])))

    def _extended(self, before: Sketch, steer: int) -> Sketch:
        (position, heading), vehicle, number = before.pose, self.vehicle, len(before.steers)
        arm, turned = vehicle.chassis.axle_mm * MM, (heading + steer // DEGREES_PER_HEADING) % HEADINGS
        pivoted = offset(offset(position, heading, -arm), turned, arm)
        end, track = (
            offset(pivoted, turned, MOVE),
            [offset(pivoted, turned, self.nose + MOVE * n // 4) for n in range(5)],
        )
        steers, zone = (*before.steers, steer), self.goal.zone
        arrived = bool(zone and not self.goal.stays and any(contains(zone, each) for each in track))
        inside = (
            track[: next(n for n, each in enumerate(track) if zone and contains(zone, each))]
            if arrived
            else track
        )
        if self._is_blocked(inside, number):
            cost = before.cost + _CRASH * (self.depth + 1 - number) // self.depth
            return Sketch(
                steers,
                before.pose,
                cost,
                _SLOWEST * (number > 1),
                cost + self._left(position, heading),
                crashes=True,
            )
        safe, cost = self._safe_mph(inside, steer), before.cost + MOVE + abs(steer) * 4
        slowest = max(_SLOWEST, vehicle.mph - self.able.braking * number)
        cost += max(0, slowest - safe - self.daring) * (50 if number else 90)
        cost += max(0, min(vehicle.mph, 70) - safe) * 6 + self._in_the_road(inside)
        mph = min(before.mph, safe + self.daring + self.able.braking * (number - 1)) if number else before.mph
        total = cost + (
            (self._onward(end, turned) - (self.depth - number) * MOVE)
            if arrived
            else self._left(end, turned) - (number + 1) * MOVE
        )
        return Sketch(steers, (end, turned), cost, mph, total, arrived)

    def _is_blocked(self, track: list[Point], number: int) -> bool:
        for x, y in track:
            if not self.level.is_free(((x + STEP // 2) // STEP * STEP, (y + STEP // 2) // STEP * STEP)):
                return True
        for other, pace in self.others if track else ():
            # One that keeps ahead will have moved on by then.
            base = other.base_at(offset(other.position, other.heading, pace * number), other.heading)
            if (not pace or number < 2) and overlaps(base, Shape((track[0], track[-1]), self.half + MM)):
                return True
        return False

    def _safe_mph(self, track: list[Point], steer: int) -> int:
        safe, board = self.state.figures.safe_mph, self.state.board
        limits = {ROAD: 999, SAND: safe.sand, DEBRIS: safe.debris}
        speeds = [
            limits.get(board.ground_at(each), safe.off_road)
            for each in track[::2]
            if board.holds(circle(each, 1))
        ]
        speeds += [safe.turns[abs(steer) // DEGREES_PER_HEADING - 1]] if steer else []
        return min(
            [*speeds, *(getattr(safe, each.kind, 999) for each in self._patches_on(track))], default=999
        )

    def _in_the_road(self, track: list[Point]) -> int:
        way = Shape((track[0], track[-1]), self.half) if track else None
        people = sum(overlaps(way, one.base) for one in self.people) if way else 0
        return 40 * CM * people + sum(_PATCH.get(each.kind, 0) for each in self._patches_on(track))

    def _patches_on(self, track: list[Point]) -> Iterator[Patch]:
        way = Shape((track[0], track[-1]), self.half) if track and self.patches else None
        return (each for each in self.patches if way and overlaps(way, each.shape))

    def _left(self, position: Point, heading: int) -> int:
        """From a little ahead, so that it pays to be facing the right way."""
        goal, away = self.goal, distance(position, self.goal.at)
        if goal.foe and away < 40 * CM:
            askew = degrees_between(heading, heading_toward(position, goal.at))
            return abs(away - 16 * CM) + askew * 14 + 16 * CM
        return (
            self.roads.left(offset(position, heading, min(away, 5 * CM)), goal.at, roughly=bool(goal.foe))
            + 5 * CM
        )

    def _onward(self, position: Point, heading: int) -> int:
        then = self.goal.then
        return degrees_between(heading, heading_toward(position, then)) * 8 if then else 0

    def _ahead_of_me(self, other: Vehicle) -> int:
        """How far it goes for each move of ours, if it is going our way."""
        same_way = degrees_between(other.heading, self.vehicle.heading) <= 45 and not other.reversing
        return (
            MOVE * min(other.mph, self.vehicle.mph) // max(1, self.vehicle.mph)
            if same_way and other.mph >= 40
            else 0
        )
