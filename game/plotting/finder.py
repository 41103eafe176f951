"""Finding the moves that take a vehicle to a spot, into an enemy, or safely on.

A narrow search is made at one speed after another, until one gives a route with no danger. Costs are whole
numbers, about a millimetre of travel each, so the same question always has the same answer.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from game.board.geometry import (
    CM,
    MM,
    Point,
    along_and_across,
    degrees_between,
    distance,
    heading_toward,
    offset,
)
from game.board.shapes import boxes_meet, grown
from game.engine.commands import MOST_PLOTTED, Drive
from game.engine.queries import State, as_drive
from game.plotting.branches import Branch
from game.plotting.forecast import Leg
from game.plotting.timetable import move_after
from game.rules import driving
from game.rules.chart import MOVE, MPH_PER_FACTOR
from game.rules.driving import Pose
from game.rules.units import Vehicle

_Found = TypeVar("_Found")
Search = Generator[None, None, _Found]  # it yields between steps, so that a window can stay alive

_KEPT, _MOST_PLANNED = 3, 8  # routes that are kept, and moves that are planned, at each step of a search
_MOST_MOVES = 12  # to one spot
_LOOK_AHEAD = 3  # moves past a route's end, so that it does not end in front of a wall
_ALIKE = 15 * MM  # of two routes that end this close, only the better is kept
_NEAR_ENOUGH = 12 * MM
_MOST_FASTER = 40  # mph, unless the player chooses a speed

_CRASH, _LOST, _PANIC, _MEETING = 5000, 1500, 400, 600
_ONLY_A_HAZARD = {"oil", "smoke", "sand", "debris"}  # these do no harm but by their rolls
_DARING = 4  # how many times less a roll then counts
_MISS = 4  # for each millimetre
_A_MOVE, _A_STEER, _A_STUNT, _OFF_THE_ROAD, _AN_MPH = 12, 5, 18, 25, 1
_A_DEGREE_OFF, _AN_MPH_TOO_FAST = 2, 4


@dataclass(frozen=True)
class _Aim:
    mph: int
    moves: int  # at most
    goal: Point | None = None  # with none, it makes all the moves
    target: str | None = None  # to be rammed
    is_daring: bool = False  # the player chose the speed, and so would rather roll than miss the spot


class _Route(NamedTuple):
    end: Branch
    cost: int = 0  # the danger included
    danger: int = 0


class Finder:
    """Keep one for as long as the state stands: what it has planned makes later questions quick."""

    def __init__(self, state: State, vehicle: Vehicle) -> None:
        self.state, self.vehicle = state, vehicle
        self.start = Branch.start(state, vehicle)
        own = (each for each in state.scenario.objectives if each.side == vehicle.side)
        zones = (zone for each in own if each.unit in (None, vehicle.id) for zone in each.zones)
        self._exits = [grown(zone.bounds, CM) for zone in zones]

    def to(
        self, goal: Point, mph: int | None = None, after: Branch | None = None, target: str | None = None
    ) -> Branch:
        """The route to a spot, or as near as it is sane to go; with a `target`, into it if that can be done.

        It goes on from the route `after`. With no `mph`, it speeds up for a spot that is beyond this turn's
        reach, and brakes only for danger.
        """
        return finish(self.searching(goal, mph, after, target))

    def searching(
        self, goal: Point, mph: int | None, after: Branch | None, target: str | None
    ) -> Search[Branch]:
        """The same as `to`, a step at a time."""
        start, (width, height) = after or self.start, self.state.board.size
        goal = max(0, min(width - 1, goal[0])), max(0, min(height - 1, goal[1]))
        moves = min(_MOST_MOVES, MOST_PLOTTED - len(start.legs))
        speeds = [mph] if mph is not None else self._speeds_from(self._speed_to(start, goal), start.mph)
        if target:
            for speed in speeds if mph is not None else dict.fromkeys((speeds[0], start.mph + _MOST_FASTER)):
                end = (yield from self._search(start, _Aim(speed, moves, goal, target))).end
                if end.legs and _rams(end.legs[-1], target):
                    return end
        return (yield from self._safest(start, moves, goal, speeds))

    def onward(self, mph: int | None = None) -> Branch:
        """The safest way on for the rest of the turn, keeping to the road and, if it can, to its speed."""
        start = self.start
        speeds = [mph] if mph is not None else [*self._speeds_from(start.mph, start.mph), 0]
        moves = min(MOST_PLOTTED, _moves_this_turn(start, speeds[0]) + _LOOK_AHEAD)
        legs = finish(self._safest(start, moves, None, speeds)).legs
        drives = [as_drive(start.key, leg.move) for leg in legs if leg.moment.turn == start.moment.turn]
        return self._followed(start, drives).end

    def _safest(self, start: Branch, moves: int, goal: Point | None, speeds: list[int]) -> Search[Branch]:
        tried: list[tuple[int, _Route]] = []
        for mph in speeds:
            route = yield from self._search(
                start, _Aim(mph, moves, goal, is_daring=bool(goal and not speeds[1:]))
            )
            danger, miss = route.danger, _miss(route.end.pose, goal)
            if goal and speeds[1:]:
                danger += (yield from self._search(route.end, _Aim(0, _LOOK_AHEAD - 1))).danger // 8
            tried.append((route.cost + 2 * danger + _MISS * miss + _AN_MPH * abs(speeds[0] - mph), route))
            is_out_of_moves = len(route.end.legs) - len(start.legs) == moves
            is_no_better = tried[-1][0] > min(cost for cost, _ in tried)
            if not danger and (miss * MM <= MOVE // 2 or is_out_of_moves or is_no_better):
                break
        route = min(tried, key=lambda each: each[0])[1]
        return (yield from self._braking_late(start, route)) if speeds[1:] else route.end

    def _braking_late(self, start: Branch, route: _Route) -> Search[Branch]:
        """The same way, with its braking put off for as long as that adds no danger."""
        while route.end.mph < start.mph and not route.end.is_over:
            drives = [as_drive(start.key, leg.move) for leg in route.end.legs[len(start.legs) :]]
            if drives[-1].mph is not None:
                break
            speeds = [None, *(each.mph for each in drives)]
            later = self._followed(start, [replace(a, mph=b) for a, b in zip(drives, speeds, strict=False)])
            is_the_same = (later.end.pose, later.end.mph) == (route.end.pose, route.end.mph)
            if not is_the_same or later.danger > route.danger or later.end is route.end:
                break
            route = later
            yield
        return route.end

    def _followed(self, start: Branch, drives: list[Drive]) -> _Route:
        """As far as the moves can be made."""
        route = _Route(start)
        for drive in drives:
            end = None if route.end.is_over else route.end.after(drive)
            if end is None:
                break
            route = _Route(end, danger=route.danger + self._danger(end.legs[-1], None))
        return route

    def _search(self, start: Branch, aim: _Aim) -> Search[_Route]:
        def worth(route: _Route) -> int:
            if aim.target and _rams(route.end.legs[-1], aim.target):
                return route.cost - _CRASH
            return route.cost + _MISS * _miss(route.end.pose, aim.goal)

        kept, ends = [] if start.is_over else [_Route(start)], list[_Route]()
        for _ in range(aim.moves):
            reached = self._step(kept, aim)
            kept = [each for each in reached if not each.end.is_over][:_KEPT]
            ends += [each for each in reached if aim.goal or each.end.is_over]
            if not kept or (aim.goal and _has_passed(start, min(ends, key=worth), kept, aim)):
                break
            yield
        return min([*ends, *kept], key=worth, default=_Route(start))

    def _step(self, kept: list[_Route], aim: _Aim) -> list[_Route]:
        """One more move, best first. Moves are planned by promise, until the rest cannot do better."""
        guesses = []
        for route in kept:
            for drive in route.end.drives(aim.mph, aim.target):
                pose = route.end.end_of(drive)
                cost = route.cost + self._effort(route.end, drive, pose, aim)
                guesses.append(
                    (0 if drive.target else cost + _to_go(pose, aim.goal), cost, route, drive, pose)
                )
        guesses.sort(key=lambda each: each[0])
        reached: list[tuple[int, _Route]] = []
        # A crash is slow to plan, so one into a wall is planned only if there is nothing else.
        open_ways = (each for each in guesses if not each[2].end.is_walled(each[4]))
        for guess, cost, route, drive, pose in _or_else(open_ways, guesses[:1]):
            if len(reached) >= _MOST_PLANNED or (len(reached) >= _KEPT and reached[_KEPT - 1][0] <= guess):
                break
            safe = (each.end.pose for _, each in reached if each.danger <= route.danger)
            if not drive.target and any(b == pose[1] and distance(a, pose[0]) < _ALIKE for a, b in safe):
                continue
            if end := route.end.after(drive):
                danger = self._danger(end.legs[-1], aim.target, aim.is_daring)
                reached.append((guess + danger, _Route(end, cost + danger, route.danger + danger)))
                reached.sort(key=lambda each: each[0])
        return [route for _, route in reached]

    def _effort(self, here: Branch, drive: Drive, pose: Pose, aim: _Aim) -> int:
        """What can be said against a move without planning it."""
        board, figures = self.state.board, self.state.figures
        cost = _A_MOVE + _A_STEER * abs(drive.steer) // 15
        if drive.manoeuvre or abs(drive.steer) > figures.steer_degrees:
            cost += _A_STUNT
        if drive.mph is None and here.mph != aim.mph:
            cost += _A_STUNT
        for hazard in driving.steering_hazards(drive.steer, drive.manoeuvre, figures):
            cost += (1 if aim.is_daring else _AN_MPH_TOO_FAST) * max(0, here.mph - hazard.safe_mph)
        keeps_to_the_road = board.on_road(aim.goal or self.vehicle.position)
        width, height = board.size
        for ahead in (0, MOVE * 3 // 4, MOVE * 3 // 2):
            x, y = offset(*pose, ahead)
            if keeps_to_the_road and 0 <= x < width and 0 <= y < height and not board.on_road((x, y)):
                cost += _OFF_THE_ROAD // 2 if ahead else _OFF_THE_ROAD
        return cost

    def _danger(self, leg: Leg, target: str | None, is_daring: bool = False) -> int:
        way = leg.plan.travel
        if target and _rams(leg, target):
            return 0
        if way.swept.leaves:
            base = way.swept.arrived(way.vehicle).base
            return 0 if any(boxes_meet(base.bounds, each) for each in self._exits) else 2 * _CRASH
        if way.crash:  # a later and a slower one leaves more hope
            return _CRASH + 10 * way.vehicle.mph - 100 * (leg.moment.clock - self.state.clock)
        danger = _MEETING * len({*leg.move.meets} - _ONLY_A_HAZARD)
        if leg.move.risk:
            risk = leg.plan.risk
            danger += int(_LOST * risk.lost + _PANIC * risk.panic) // (_DARING if is_daring else 1)
        return danger

    def _speed_to(self, start: Branch, goal: Point) -> int:
        """The least speed, from the present one up, that gets there this turn; or else the most."""
        needed = (distance(start.pose[0], goal) + MOVE // 2) // MOVE
        speeds = range(start.mph, start.mph + _MOST_FASTER + 1, MPH_PER_FACTOR)
        return next((mph for mph in speeds if _moves_this_turn(start, mph) >= needed), speeds[-1])

    def _speeds_from(self, first: int, present: int) -> list[int]:
        """Those to try: the first, the present one, and the next few at which a sharper turn is safe."""
        slower = [mph for mph in self.state.figures.safe_mph.turns if mph < present]
        return [*dict.fromkeys((first, present, *slower[:3]))]


def finish(search: Search[_Found]) -> _Found:
    """Runs a search to its end."""
    try:
        while True:
            next(search)
    except StopIteration as stop:
        return cast(_Found, stop.value)


def _or_else(items: Iterator[_Found], spare: list[_Found]) -> Iterator[_Found]:
    first = next(items, None)
    return iter(spare) if first is None else chain([first], items)


def _moves_this_turn(start: Branch, mph: int) -> int:
    moment, moves = start.moment, 0
    while moment.turn == start.moment.turn:
        moment, moves = move_after(moment, mph, acted=False), moves + 1
    return moves


def _rams(leg: Leg, target: str) -> bool:
    crash = leg.plan.travel.crash
    return crash is not None and crash.other is not None and crash.other.id == target


def _miss(pose: Pose, goal: Point | None) -> int:
    """In millimetres. Moves have one length, so half a move short or long is no miss."""
    if goal is None:
        return 0
    along, across = along_and_across(*pose, goal)
    return distance((0, 0), (max(0, abs(along) - MOVE // 2), across)) // MM


def _to_go(pose: Pose, goal: Point | None) -> int:
    if goal is None:
        return 0
    away = distance(pose[0], goal)
    if away <= MOVE // 2:
        return _miss(pose, goal) * _MISS
    return away // MM + _A_DEGREE_OFF * degrees_between(pose[1], heading_toward(pose[0], goal))


def _has_passed(start: Branch, best: _Route, kept: list[_Route], aim: _Aim) -> bool:
    """Whether going on is of no use: the best is there, or it is close and the others have gone by."""
    if aim.target:
        return _rams(best.end.legs[-1], aim.target)
    miss = _miss(best.end.pose, aim.goal) * MM
    behind = len(kept[0].end.legs) - len(best.end.legs)
    has_neared = miss < _miss(start.pose, aim.goal) * MM
    is_straying = has_neared and behind >= 2 and kept[0].danger > best.danger
    return (miss <= _NEAR_ENOUGH and not best.danger) or (miss <= MOVE and behind > 0) or is_straying
