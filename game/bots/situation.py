"""One unit's situation: its goal, the enemies that matter to it, and the fire between them."""

from game.board.geometry import Point, distance
from game.board.shapes import circle
from game.bots.goals import Goal, foes_of, goal_of
from game.bots.gunnery import Gunnery, line_of_fire, pace_of
from game.bots.weights import Weights
from game.bots.worth import prize
from game.caching import cached
from game.engine.queries import State
from game.rules.units import Unit

_MOST_FOES = 3


class Situation:
    def __init__(self, state: State, key: str, weights: Weights) -> None:
        self.state = state
        self.me = state.character_of(state.piece(key))
        self.unit = state.unit_of(self.me)
        self.weights = _suited(weights, state, self.me.side)
        self._exchanges: dict[tuple[Point, bool], tuple[int, int]] = {}
        self._prizes: dict[str, int] = {}

    @cached
    def goal(self) -> Goal | None:
        return goal_of(self.state, self.unit, self.weights)

    @cached
    def foes(self) -> list[Unit]:
        """The one that it is after, and the few that are nearest for what they are worth."""
        state, unit = self.state, self.unit
        near = [each for each in foes_of(state, unit, 3 * _MOST_FOES) if state.is_foe(unit, each)]
        near.sort(key=lambda each: distance(unit.position, each.position) * 100 // max(1, self.prize(each)))
        quarry = self.goal.foe if self.goal else None
        if quarry and state.is_foe(unit, quarry):
            near = [quarry, *(each for each in near if each is not quarry)]
        return near[:_MOST_FOES]

    @cached
    def duels(self) -> list[tuple[Unit, Gunnery, Gunnery]]:
        """For each of those foes, this unit's guns against it, and its guns against this unit."""
        state, unit, own = self.state, self.unit, self.prize(self.unit)
        return [
            (foe, Gunnery(state, unit, foe, self.prize(foe)), Gunnery(state, foe, unit, own))
            for foe in self.foes
        ]

    @property
    def is_racing(self) -> bool:
        return bool(self.goal and not (self.goal.foe or self.goal.stays))

    def prize(self, unit: Unit) -> int:
        """An enemy's loss helps less where there are several enemy sides."""
        if unit.id not in self._prizes:
            sides = 1 if unit.side == self.unit.side else max(1, len(self.state.scenario.sides) - 1)
            self._prizes[unit.id] = prize(self.state, unit, self.weights) // sides
        return self._prizes[unit.id]

    def exchange_at(self, spot: Point, walked: bool) -> tuple[int, int]:
        """For one on foot at a spot: its best fire, and all the fire that it would draw, for each action."""
        if (spot, walked) not in self._exchanges:
            self._exchanges[spot, walked] = (0, 0) if self.me.is_marker else self._exchange_at(spot, walked)
        return self._exchanges[spot, walked]

    def _exchange_at(self, spot: Point, walked: bool) -> tuple[int, int]:
        state, pace = self.state, int(walked)
        base, mine, theirs = circle(spot, self.me.sheet.radius), 0, 0
        for foe, giving, taking in self.duels:
            here, there = (spot, 0), (foe.position, foe.heading)
            aspect = giving.aspect(here, there)
            if aspect and (sight := line_of_fire(state, base, foe.base)):
                is_covered = bool(sight.low_cover or sight.corner)
                mine = max(mine, giving.worth(aspect, pace, pace_of(foe), covered=is_covered))
            aspect = taking.aspect(there, here) if self.weights.caution else None
            if aspect and (sight := line_of_fire(state, foe.base, base)):
                is_covered = bool(sight.low_cover or sight.corner)
                theirs += taking.worth(aspect, pace_of(foe), pace, covered=is_covered)
        return mine, theirs

    def fire_from(self, foe: Unit) -> int:
        """What an enemy could do to it in an action as they stand, if it can see it."""
        taking = next((taking for each, _, taking in self.duels if each.id == foe.id), None)
        aspect = taking and taking.aspect(
            (foe.position, foe.heading), (self.unit.position, self.unit.heading)
        )
        return taking.worth(aspect, pace_of(foe), pace_of(self.unit)) if taking and aspect else 0

    def sees(self, foe: Unit) -> bool:
        return line_of_fire(self.state, self.unit.base, foe.base) is not None


def _suited(weights: Weights, state: State, side: str) -> Weights:
    """The weights for the kind of game that a side is in."""
    objectives = state.scenario.objectives
    if any(each.kind == "checkpoints" and each.side == side for each in objectives):
        return weights.for_a_race()
    if all(each.kind == "destroy" and not (each.unit or each.scenery) for each in objectives):
        return weights.for_a_plain_fight()
    return weights
