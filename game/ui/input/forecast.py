"""What a move would lead to: the shots from where it ends, and who could shoot at it there."""

from collections.abc import Iterator
from fractions import Fraction

from game.board.geometry import distance
from game.engine.queries import ShotSolution, State, at_station, shot_solutions, stations
from game.rules.units import Unit
from game.ui.kit.canvas import Canvas, Tip
from game.ui.scene.miniatures import people_of
from game.ui.tips import percent

Chance = tuple[ShotSolution, Fraction]

_EFFORT = 0.35  # for each enemy
_MOST_TOLD = 4


class Forecast:
    """The shots and threats after a move. Many enemies take several frames, nearest first."""

    def __init__(self, after: State, character: str) -> None:
        self.state, self.me = after, after.characters[character]
        self.unit = after.unit_of(self.me)
        foes = (each for each in after.rivals_of(self.unit) if after.is_foe(self.unit, each))
        self._to_come = sorted(foes, key=lambda each: -distance(each.position, self.unit.position))
        self.shots: list[Chance] = []
        self.threats: list[Chance] = []

    def go_on(self, canvas: Canvas) -> None:
        while self._to_come and canvas.affords(_EFFORT):
            foe = self._to_come.pop()
            self.shots += [each for each in _chances(shot_solutions(self.state, self.me, [foe])) if each[1]]
            threats = sorted((each for each in self._from(foe) if each[1]), key=lambda each: each[1])
            self.threats += threats[-1:]
        self.threats.sort(key=lambda each: -each[1])

    @property
    def worst(self) -> list[Chance]:
        return self.threats[:_MOST_TOLD]

    def told(self, tip: Tip) -> Tip:
        rows = [
            (f"{shot.state.unit_of(shot.shooter).name} could hit you", percent(chance))
            for shot, chance in self.worst
        ]
        if len(self.threats) > _MOST_TOLD:
            rows.append(("Others that could", str(len(self.threats) - _MOST_TOLD)))
        safe = "" if rows or self._to_come else "There, nobody has a shot at you as things stand."
        return Tip(tip.title, [*tip.rows, *rows], f"{tip.note} {safe}".strip(), tip.colour)

    def _from(self, foe: Unit) -> Iterator[Chance]:
        for one in (each for each in people_of(self.state, foe) if each.status == "active"):
            for station in stations(self.state, one):
                there = at_station(self.state, one.id, station)
                yield from _chances(shot_solutions(there, there.characters[one.id], [self.unit]))


def _chances(shots: Iterator[ShotSolution]) -> Iterator[Chance]:
    return ((shot, shot.chance) for shot in shots)
