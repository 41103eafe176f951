"""Moving a side's units about its zones before the game begins. The record holds only where they ended."""

from msgspec.structs import replace

from game.board.geometry import HEADINGS, Point
from game.board.shapes import contains
from game.engine.core.checks import refuse
from game.engine.scenario.model import Decoy, Placement, Scenario
from game.engine.scenario.setup import problems_of


def in_a_zone(scenario: Scenario, side: str, point: Point) -> bool:
    return any(zone.side == side and contains(zone.shape, point) for zone in scenario.territories)


def deployable(scenario: Scenario, side: str) -> list[Point]:
    """Where each unit or marker stands that may be moved; one that the map puts elsewhere stays there."""
    pieces: list[Placement | Decoy] = [*scenario.units, *scenario.decoys]
    return sorted(
        each.position for each in pieces if each.side == side and in_a_zone(scenario, side, each.position)
    )


def deployed(scenario: Scenario, side: str, start: Point, to: Point, heading: int) -> Scenario:
    """Whatever stands at `start` is moved, so that nobody need say whether a marker is real."""
    if start not in deployable(scenario, side):
        refuse("that cannot be moved")
    if not in_a_zone(scenario, side, to):
        refuse("that is outside your zone")
    moved = replace(
        scenario,
        units=tuple(
            replace(each, position=to, heading=heading % HEADINGS) if each.position == start else each
            for each in scenario.units
        ),
        decoys=tuple(
            replace(each, position=to) if each.position == start else each for each in scenario.decoys
        ),
    )
    if any(problems_of(moved)):
        refuse("there is no room there")
    return moved
