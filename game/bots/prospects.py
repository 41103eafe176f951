"""What a vehicle's place and speed promise for its goal, beyond the moves that a driver has looked at."""

from game.board.geometry import CM, Point, distance, offset
from game.board.shapes import Shape, circle, crosses, overlaps
from game.bots.goals import Goal
from game.bots.roads import FAR, MOST_ROOM, Beeline, Field, roads_of
from game.bots.thinking import Thinking
from game.bots.traffic import Traffic
from game.rules.chart import MOVE, MOVE_CM, vehicle_factor
from game.rules.driving import Pose
from game.rules.units import Vehicle

_AHEAD = 6 * CM  # how far ahead it looks, to tell whether it faces the right way
_CLOSE_ENOUGH = 8 * CM  # to an enemy
_IN_THE_WAY = 10 * CM  # a smaller obstacle needs no thought until it is near
_ROOM_A_FACTOR = 6 * CM
_LEAST_ROOM = 18 * CM  # even a stopped car needs this to turn in
_PASSED = 12 * CM  # what a checkpoint is worth, beyond the road to it
_QUARRY_STEP = 4  # nodes; nearby quarries share one field


class Prospects:
    def __init__(self, thinking: Thinking, vehicle: Vehicle, goal: Goal, traffic: Traffic) -> None:
        self.weights, self.vehicle, self.goal, self.traffic = thinking.weights, vehicle, goal, traffic
        self.roads = roads_of(thinking.state.terrain)
        self.zones = [goal.zone, *goal.then[:1]] if goal.zone and not goal.foe else []
        self.is_last_zone = len(goal.then) < 2
        self.ways = [self._way_to(each) for each in self.zones]
        # The length of the road that is left after each zone.
        self.beyond = [self.ways[1].left(self.zones[0].centre) + _PASSED, 0] if self.zones[1:] else [0]
        self.detour = self._way_to_the_quarry() if goal.foe else None
        eagerness = 100 - self.weights.whim + thinking.whims.roll(2 * self.weights.whim + 1) - 1
        self.a_centimetre = (self.weights.chase_cm if goal.foe else self.weights.race_cm) * eagerness // 100

    def is_in(self, leg: int, pose: Pose) -> bool:
        """Whether the vehicle would be in the zone that it is making for."""
        if leg >= len(self.zones):
            return False
        zone, (x, y) = self.zones[leg], pose[0]
        left, top, right, bottom = zone.bounds
        is_near = left - MOVE < x < right + MOVE and top - MOVE < y < bottom + MOVE
        return is_near and overlaps(self.vehicle.base_at(*pose), zone)

    def of_the_place(self, leg: int, pose: Pose, clock: int) -> tuple[int, int, int]:
        """Its worth, how far it has to go, and the share of its speed that would take it there."""
        if self.goal.foe:
            way = self.detour or Beeline(self.traffic.place(self.goal.foe, clock + 1).pose[0])
            beyond = -_CLOSE_ENOUGH
        elif leg < len(self.ways):
            way, beyond = self.ways[leg], self.beyond[leg]
        else:
            return 0, 0, 100
        left = way.left(pose[0])
        reach = min(_AHEAD, left)
        gained = left - way.left(offset(*pose, reach))
        if gained > 3 * reach:  # that is beyond a wall
            gained = -reach
        gained = max(-reach, min(reach, gained))
        length = max(0, left + beyond) + (reach - gained) * self.weights.askew // 100
        return -length * self.a_centimetre // CM, left, max(0, 100 * gained // reach) if reach else 0

    def of_the_speed(self, mph: int, room: int, left: int, useful: int, braking: int) -> int:
        weights, goal, factor = self.weights, self.goal, vehicle_factor(mph)
        is_an_exit = bool(self.zones) and not (goal.stays or goal.then) and left <= room
        lacks = 0 if is_an_exit else max(0, max(_LEAST_ROOM, factor * _ROOM_A_FACTOR) - room)
        if goal.foe:
            return weights.hunting_speed * factor - weights.cramped * lacks // MOVE
        if goal.stays:
            lacks += max(0, (mph - 1) // braking * MOVE - left)
            factor = min(factor, left // MOVE)
        gain = self.a_centimetre * MOVE_CM * factor * weights.momentum * useful // 10_000
        return gain - weights.cramped * lacks // MOVE

    def _way_to(self, zone: Shape) -> Field | Beeline:
        field = self.roads.field(zone)
        return field if field.reaches(self.vehicle.position) else Beeline(zone.centre)

    def _way_to_the_quarry(self) -> Field | None:
        """None while the straight way will do."""
        assert self.goal.foe
        roads, here = self.roads, self.vehicle.position
        there = self.traffic.place(self.goal.foe, self.traffic.first + 3).pose[0]
        is_far = roads.is_large and distance(here, there) > 2 * MOST_ROOM
        if not (is_far or self._is_walled_off(here, there)):
            return None
        field = roads.field(
            circle(roads.point(roads.node(there, _QUARRY_STEP)), roads.side * _QUARRY_STEP // 2)
        )
        return field if field.reaches(here) and field.left(here) < FAR else None

    def _is_walled_off(self, here: Point, there: Point) -> bool:
        for each in self.roads.board.obstacles_in(Shape((here, there)).bounds):
            left, top, right, bottom = each.shape.bounds
            is_large = max(right - left, bottom - top) >= _IN_THE_WAY
            if is_large and not each.on_roof and crosses(each.shape, here, there):
                return True
        return False
