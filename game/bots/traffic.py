"""Who else is on the road while a driver looks ahead: where they will be, and what meeting them is worth."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import CM, Point, along_and_across, distance, lead, offset
from game.board.shapes import gap, grown, overlaps
from game.bots import perils
from game.bots.gunnery import Aspect, Gunnery, pace_of
from game.bots.roads import COVERED, HIDDEN, roads_of
from game.bots.thinking import Thinking
from game.bots.tracks import Track
from game.bots.worth import part
from game.plotting.courses import course_of
from game.rules.actions import is_able
from game.rules.characters import attribute_roll
from game.rules.chart import MOVE, vehicle_factor
from game.rules.collisions import is_alongside, kind_of
from game.rules.driving import LANE, Pose, dive_needed
from game.rules.estimates import WHOLE
from game.rules.units import BYSTANDERS, Character, Unit, Vehicle
from game.rules.vehicles import facing_toward

_MOST_OTHERS = 10
_LOOK_ROUND = 96 * CM
_WITHIN_TOUCH = 20 * CM  # of two centres, before a move
# The share of a foreseen collision that is counted, as the other has plotted that far or has not.
_PLOTTED, _GUESSED = 80, 45
_RUN_DOWN = 230  # thousandths of a pedestrian, for each speed factor
_SPARED = 150  # a share: friends and bystanders count for more than enemies


class Place(Struct, frozen=True, gc=False):
    """Where a unit will be after the moves of a phase."""

    pose: Pose
    pace: int
    certainty: int = 100  # a share


class Meeting(Struct, frozen=True):
    worth: int
    pose: Pose
    mph: int


# For each enemy with a sight line: both units' guns and aspects, its pace, and whether cover is between.
Fire = list[tuple[Gunnery, Aspect | None, Gunnery, Aspect | None, int, bool]]


class Traffic:
    def __init__(self, thinking: Thinking, vehicle: Vehicle, first: int, last: int) -> None:
        """For the clock phases from `first` to `last`."""
        self.thinking, self.vehicle, self.first = thinking, vehicle, first
        state, here = thinking.state, vehicle.position
        self.roads, area = roads_of(state.board), grown(vehicle.base.bounds, _LOOK_ROUND)
        near = (each for each in state.traffic_in(area) if each.id != vehicle.id)
        self.others = sorted(near, key=lambda each: distance(here, each.position))[:_MOST_OTHERS]
        self.people = [one for one in state.pedestrians_in(area) if not state.on_roof(one)]
        self._places = {each.id: self._course(each, last) for each in (*self.others, *thinking.foes)}
        self._collisions: dict[tuple[object, ...], tuple[int, int]] = {}
        self._people_by: dict[Point, list[Character]] = {}
        self._threats: dict[tuple[Pose, int], list[tuple[Vehicle, int, int]]] = {}
        self._movers: dict[int, list[tuple[Vehicle, Place, Place]]] = {}

    def place(self, unit: Unit, clock: int) -> Place:
        places = self._places.get(unit.id)
        if places is None:
            return Place((unit.position, unit.heading), pace_of(unit))
        return places[min(len(places) - 1, clock - self.first + 1)]

    def near(self, pose: Pose, mph: int, clock: int) -> list[tuple[Vehicle, Place]]:
        """The vehicles that a move from a pose could meet, each where it will be when that move is made."""
        (x, y), found = pose[0], []
        is_now = clock == self.thinking.state.clock and self.thinking.asked.decision == "drive"
        for other in self.others:
            place = self.place(other, clock - 1)
            is_ahead = place.pace == mph and lead(place.pose[0], *pose) > 0
            if not is_now and (place.pace > mph or is_ahead):
                place = self.place(other, clock)
            if abs(place.pose[0][0] - x) < _WITHIN_TOUCH and abs(place.pose[0][1] - y) < _WITHIN_TOUCH:
                found.append((other, place))
        return found

    def meeting(self, track: Track, mph: int, near: list[tuple[Vehicle, Place]]) -> Meeting | None:
        """The collision that would end a move."""
        for other, place in near:
            base = other.base_at(*place.pose)
            if track.covers(base):
                (end, heading), pose = track.end, track.end
                for back in range(MOVE, -1, -MOVE // 4):
                    pose = offset(end, heading, -back), heading
                    if overlaps(self.vehicle.base_at(offset(end, heading, MOVE // 4 - back), heading), base):
                        break
                worth, after = self._collision(_at(self.vehicle, pose, mph), _there(other, place))
                # A gain that may not come is discounted more than a loss.
                share = place.certainty if worth > 0 else (100 + place.certainty) // 2
                return Meeting(worth * share // 100, pose, after)
        return None

    def sideswipe(
        self, track: Track, mph: int, near: list[tuple[Vehicle, Place]]
    ) -> tuple[str, Meeting] | None:
        """The enemy that a straight move would end alongside, and what swiping it is worth."""
        state, vehicle = self.thinking.state, self.vehicle
        for other, place in near:
            along, across = along_and_across(*track.end, place.pose[0])
            is_close = abs(along) < MOVE and abs(across) < MOVE
            if not is_close or other.side == vehicle.side or (vehicle.kind, other.kind) == ("bike", "car"):
                continue
            mine, theirs = _at(vehicle, track.end, mph), _there(other, place)
            if state.in_action(other) and is_alongside(mine, theirs) and gap(mine.base, theirs.base) <= LANE:
                worth, after = self._collision(mine, theirs, meant=True)
                return other.id, Meeting(worth * place.certainty // 100, track.end, after)
        return None

    def being_struck(self, pose: Pose, mph: int, clock: int) -> int:
        """The cost of standing where another vehicle is about to be, or where an enemy could soon steer."""
        threats = self._threats.get((pose, clock))
        if threats is None:
            threats = self._threats[pose, clock] = list(self._threats_at(pose, clock))
        cost = 0
        for other, least, share in threats:
            worth, _ = self._collision(other, _at(self.vehicle, pose, mph))
            cost += max(least, -worth) * share // 100
        return cost

    def running_down(self, track: Track, mph: int) -> int:
        """The worth of those on foot in a move's path."""
        if track.start not in self._people_by:
            x, y = track.start
            self._people_by[track.start] = [
                one
                for one in self.people
                if abs(one.position[0] - x) + abs(one.position[1] - y) < _WITHIN_TOUCH
            ]
        worth = 0
        for one in self._people_by[track.start]:
            if track.covers(one.base):
                worth += self._run_down(one, mph)
        return worth

    def fire(self, pose: Pose, clock: int) -> Fire:
        """Who could shoot whom, with the vehicle at a pose when a phase's actions come."""
        fire, is_wary = [], self.thinking.weights.road_caution > 0
        for foe, giving, taking in self.thinking.duels:
            place = self.place(foe, clock)
            given = giving.aspect(pose, place.pose)
            taken = taking.aspect(place.pose, pose) if is_wary else None
            if (given or taken) and (view := self.roads.view(pose[0], place.pose[0], foe.kind)) != HIDDEN:
                fire.append((giving, given, taking, taken, place.pace, view == COVERED))
        return fire

    def _threats_at(self, pose: Pose, clock: int) -> Iterator[tuple[Vehicle, int, int]]:
        """Each vehicle as it would strike, with its least cost and the share that is counted."""
        if clock not in self._movers:
            places = ((each, self.place(each, clock - 1), self.place(each, clock)) for each in self.others)
            self._movers[clock] = [each for each in places if each[2].pace]
        (x, y), wariness = pose[0], self.thinking.weights.wariness
        for other, before, place in self._movers[clock]:
            dx, dy = abs(place.pose[0][0] - x), abs(place.pose[0][1] - y)
            if dx > 2 * MOVE or dy > 2 * MOVE:
                continue
            may_touch = dx < MOVE and dy < MOVE and before.pose != place.pose
            if may_touch and overlaps(self.vehicle.base_at(*pose), other.base_at(*place.pose)):
                behind = offset(*place.pose, -MOVE // 2), place.pose[1]
                yield _at(other, behind, before.pace), WHOLE // 10, place.certainty
            elif wariness and other.side not in (self.vehicle.side, BYSTANDERS):
                along, across = along_and_across(*place.pose, pose[0])
                if abs(across) < along:
                    yield _there(other, place), 0, wariness

    def _collision(self, vehicle: Vehicle, other: Vehicle, meant: bool = False) -> tuple[int, int]:
        how = kind_of(vehicle, other), facing_toward(other, vehicle.position, vehicle.chassis), meant
        key = vehicle.id, vehicle.mph, other.id, other.mph, how
        if key not in self._collisions:
            self._collisions[key] = perils.collision(self.thinking, vehicle, other, meant)
        return self._collisions[key]

    def _run_down(self, one: Character, mph: int) -> int:
        state, vehicle = self.thinking.state, replace(self.vehicle, mph=mph)
        harm = min(WHOLE, _RUN_DOWN * vehicle_factor(mph))
        if is_able(one, state.clock):
            dive = attribute_roll(one, "action", "dodge", state.figures)
            harm = part(1 - dive.chance(dive_needed(vehicle, state.figures)), harm)
        if state.is_foe(vehicle, one):
            return harm * self.thinking.prize(one) * _PLOTTED // 10_000
        return 0 if one.is_marker and one.side != vehicle.side else -(harm + WHOLE // 10) * _SPARED // 100

    def _course(self, unit: Unit, last: int) -> list[Place]:
        """Its place now, and after each phase."""
        places = [Place((unit.position, unit.heading), pace_of(unit))]
        if isinstance(unit, Vehicle) and unit.mph:
            ghosts = course_of(self.thinking.state, unit, last + 1)
            for clock in range(self.first, last + 2):
                ghost = next((each for each in reversed(ghosts) if each.moment.clock <= clock), None)
                if ghost:
                    places.append(Place(ghost.pose, ghost.mph, _PLOTTED if ghost.is_plotted else _GUESSED))
                else:
                    places.append(places[-1])
        return places


def _at(vehicle: Vehicle, pose: Pose, mph: int) -> Vehicle:
    return replace(vehicle, position=pose[0], heading=pose[1], mph=mph)


def _there(vehicle: Vehicle, place: Place) -> Vehicle:
    return _at(vehicle, place.pose, place.pace)
