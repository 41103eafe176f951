"""A route while it is being plotted: the points set so far, and what one more would come to."""

from game.board.geometry import CM, Point, distance
from game.engine import commands as c
from game.engine.queries import State, speeds_offered
from game.plotting.branches import Branch
from game.plotting.courses import Ghost
from game.plotting.finder import Finder, Search
from game.plotting.forecast import order_for
from game.rules.chart import MPH_PER_FACTOR, PHASES
from game.rules.units import Vehicle
from game.rules.vehicles import performance

_GRID = CM // 2  # spots this close together have one route
_ON_A_GHOST = 12 * CM // 10


class Plotter:
    def __init__(self, state: State, vehicle: Vehicle) -> None:
        self.state, self.vehicle, self.finder = state, vehicle, Finder(state, vehicle)
        self.points: list[Branch] = []  # the route as far as each point that has been set
        self._routes: dict[object, Branch] = {}
        self._searching: tuple[object, Search[Branch]] | None = None

    @property
    def speeds(self) -> list[int]:
        """Those that a route can be asked to keep to."""
        top = performance(self.vehicle, self.state.figures).top_mph
        near = speeds_offered(self.state, self.vehicle) if self.vehicle.mph else []
        return sorted({*range(0, top, MPH_PER_FACTOR), top, *near, self.vehicle.mph})

    @property
    def end_of_turn(self) -> int:
        """The last clock phase of the turn in which it next moves."""
        return self.finder.start.moment.turn * PHASES

    def courses(self, through: int) -> dict[str, list[Ghost]]:
        """The other vehicles' moves, as far as a clock phase."""
        every = self.finder.start.others.ghosts
        return {
            key: [each for each in ghosts if each.moment.clock <= through] for key, ghosts in every.items()
        }

    def order_to(self, point: Point, mph: int | None) -> c.GiveOrder | None:
        return self._order(self._route_to(point, mph))

    def onward(self, mph: int | None) -> c.GiveOrder | None:
        """The route as far as it has been set; with no point set, safely on for the rest of the turn."""
        if self.points:
            return self._order(self.points[-1])
        if mph not in self._routes:
            self._routes[mph] = self.finder.onward(mph)
        return self._order(self._routes[mph])

    def add(self, point: Point, mph: int | None) -> None:
        route = self._route_to(point, mph)
        if route.legs and route not in self.points:
            self.points.append(route)

    def work_toward(self, point: Point, mph: int | None, steps: int) -> bool:
        """Takes some steps of the search for a route. Returns whether it has been found."""
        key = self._question(point, mph)
        if key not in self._routes:
            if self._searching is None or self._searching[0] != key:
                self._searching = key, self.finder.searching(*key)
            try:
                for _ in range(steps):
                    next(self._searching[1])
            except StopIteration as found:
                self._routes[key] = found.value
        return key in self._routes

    def _question(self, point: Point, mph: int | None) -> tuple[Point, int | None, Branch | None, str | None]:
        goal, target = self._aimed_at(point)
        return goal, mph, self.points[-1] if self.points else None, target

    def _route_to(self, point: Point, mph: int | None) -> Branch:
        key = self._question(point, mph)
        if key not in self._routes:
            self._routes[key] = self.finder.to(*key)
        return self._routes[key]

    def _aimed_at(self, point: Point) -> tuple[Point, str | None]:
        """The spot that is meant, and the enemy whose ghost is there."""
        for key, ghosts in self.courses(self.end_of_turn).items():
            if self.may_ram(self.state.vehicles[key]):
                for ghost in ghosts:
                    if distance(ghost.pose[0], point) <= _ON_A_GHOST:
                        return ghost.pose[0], key
        x, y = point
        return (x - x % _GRID, y - y % _GRID), None

    def may_ram(self, other: Vehicle) -> bool:
        is_too_light = (self.vehicle.kind, other.kind) == ("bike", "car")
        return self.state.is_foe(self.vehicle, other) and self.state.in_action(other) and not is_too_light

    def _order(self, route: Branch) -> c.GiveOrder | None:
        return order_for(self.vehicle, route.legs) if route.legs else None
