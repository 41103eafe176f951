"""Joining a road's pieces into one ordinary scenario."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from msgspec.structs import asdict, replace

from game.board.geometry import CM, HEADINGS, Point, distance, divide
from game.board.terrain import Board
from game.engine.scenario.laying import MOST_CELLS, layout
from game.engine.scenario.model import LaidPiece, Objective, Placement, Scenario
from game.engine.scenario.pieces import AHEAD, Joint, RoadScenario
from game.engine.scenario.placing import box_on, joint_on, moved, point_on, rows_on, turned
from game.rules.fixtures import Door
from game.text import numbered, slug

_Named = TypeVar("_Named", Placement, Door)
_LEGS = 4  # of the centre line, through a curve


def for_seed(scenario: Scenario, seed: int) -> Scenario:
    """The scenario with that seed's road laid. One that has no pieces is returned as it is."""
    return _joined(scenario, *layout(scenario, seed)) if isinstance(scenario, RoadScenario) else scenario


def board_of(scenario: RoadScenario, laid: Sequence[LaidPiece], size: Point) -> Board | None:
    """The board of a road that was laid before. None if its pieces are gone, or no longer fit on it."""
    boards = {"": scenario.board} | {each.name: each.board for each in scenario.road.pieces}
    tile = scenario.board.tile[0]
    if any(each.name not in boards for each in laid) or (size[0] // tile) * (size[1] // tile) > MOST_CELLS:
        return None
    boxes = (box_on(each, boards[each.name].size) for each in laid)
    if any(
        min(box) < 0 or box[2] > size[0] or box[3] > size[1] or box[0] % tile or box[1] % tile
        for box in boxes
    ):
        return None
    return (
        _board([(each, boards[each.name]) for each in laid], size)
        if size[0] % tile == size[1] % tile == 0
        else None
    )


def _joined(scenario: RoadScenario, laid: tuple[LaidPiece, ...], size: Point) -> Scenario:
    by_name, start = {each.name: each for each in scenario.road.pieces}, laid[0]
    pieces = [(each, by_name[each.name]) for each in laid[1:]]
    things = [moved(each, piece.things) for each, piece in pieces]
    joints = [joint_on(start, scenario.road.exit)]
    joints += [joint_on(each, piece.exit) for each, piece in pieces if piece.exit]
    as_they_are = ("board", "catalogue", "road", "objectives")
    own = {name: moved(start, value) for name, value in asdict(scenario).items() if name not in as_they_are}
    taken = {each.id for each in scenario.all.units} | {each.id for each in scenario.all.doors}
    taken |= {each.id for each in scenario.all.items}
    units = (
        _in_its_lane(unit, each)
        for (each, _), there in zip(pieces, things, strict=True)
        for unit in there.units
    )
    own["units"] += tuple(_renamed(unit, taken) for unit in units)
    own["doors"] += tuple(_renamed(door, taken) for there in things for door in there.doors)
    own["finds"] += tuple(find for there in things for find in there.finds)
    own["patches"] += tuple(patch for there in things for patch in there.patches)
    own["centre_line"], own["laid"] = _centre_line(scenario, start, joints), laid
    return Scenario(
        board=_board([(start, scenario.board), *((each, piece.board) for each, piece in pieces)], size),
        catalogue=scenario.catalogue,
        objectives=tuple(_objective(scenario, each, start, joints) for each in scenario.objectives),
        **own,
    ).trimmed()


def _board(boards: Sequence[tuple[LaidPiece, Board]], size: Point) -> Board:
    """Between the pieces, the ground is that of the first board's top left corner."""
    start, first = boards[0]
    tile = first.tile[0]
    ground = [[first.ground[0][0]] * (size[0] // tile) for _ in range(size[1] // tile)]
    obstacles = list(moved(start, first.obstacles))
    for number, (each, board) in enumerate(boards):
        left, top, right, _ = (edge // tile for edge in box_on(each, board.size))
        for y, row in enumerate(rows_on(each, board.ground), start=top):
            ground[y][left:right] = row
        for one in moved(each, board.obstacles) if number else ():
            obstacles.append(replace(one, id=f"{one.id}.{number}") if one.id else one)
    ladders = tuple(ladder for each, board in boards for ladder in moved(each, board.ladders))
    return Board(first.tile, tuple(map("".join, ground)), tuple(obstacles), ladders)


def _in_its_lane(unit: Placement, laid: LaidPiece) -> Placement:
    """A mirror puts traffic on the wrong side of the road, so there it goes the other way."""
    if unit.traffic and laid.mirrored:
        return replace(unit, heading=(unit.heading + HEADINGS // 2) % HEADINGS)
    return unit


def _renamed(thing: _Named, taken: set[str]) -> _Named:
    name = next(each for each in numbered(thing.name) if (slug(each) or "unit") not in taken)
    taken.add(key := slug(name) or "unit")
    return replace(thing, id=key, name=name)


def _objective(
    scenario: RoadScenario, objective: Objective, start: LaidPiece, joints: list[Joint]
) -> Objective:
    """One that goes down the road goes to the joint that is nearest the finish."""
    road = scenario.road
    if not scenario.is_down_the_road(objective):
        return moved(start, objective)
    joint = joints[-1]
    if road.finish_cm and objective.kind != "escape":
        lengths = accumulate(distance(a.position, b.position) for a, b in pairwise(joints))
        misses = [abs(length - road.finish_cm * CM) for length in lengths]
        joint = joints[1 + misses.index(min(misses))]
    there = LaidPiece("", (0, 0), (joint.way - road.exit.way) % 4)
    x, y = turned(there, *road.exit.position)
    return moved(replace(there, origin=(joint.position[0] - x, joint.position[1] - y)), objective)


def _centre_line(scenario: RoadScenario, start: LaidPiece, joints: list[Joint]) -> tuple[Point, ...]:
    """From the far side of the scenario's own board, through every joint."""
    end = scenario.road.exit
    (x, y), (across, down), (width, depth) = end.position, AHEAD[end.way], scenario.board.size
    first = point_on(start, (x - across * width, y - down * depth))
    return (first, joints[0].position, *(point for a, b in pairwise(joints) for point in _between(a, b)))


def _between(a: Joint, b: Joint) -> Iterator[Point]:
    """A Bezier curve that leaves one joint and meets the next squarely. For a corner it is nearly an arc."""
    if a.way != b.way or a.position[1 - a.way % 2] != b.position[1 - a.way % 2]:
        reach = distance(a.position, b.position) * 2 // 5
        handles = [
            (start, start + reach * leaving, end - reach * meeting, end)
            for start, leaving, end, meeting in zip(
                a.position, AHEAD[a.way], b.position, AHEAD[b.way], strict=True
            )
        ]
        for done in range(1, _LEGS):
            rest = _LEGS - done
            weights = (rest**3, 3 * rest**2 * done, 3 * rest * done**2, done**3)
            x, y = (sum(w * at for w, at in zip(weights, each, strict=True)) for each in handles)
            yield divide(x, _LEGS**3), divide(y, _LEGS**3)
    yield b.position
