"""Choosing a seed's road: which pieces, and where each lies. The odds are Dark Future's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import product

from msgspec.structs import replace

from game.board.geometry import CM, Point, distance
from game.board.shapes import Box, grown
from game.engine.scenario.model import LaidPiece, Scenario
from game.engine.scenario.pieces import LONGEST_CM, Joint, Piece, RoadScenario
from game.engine.scenario.placing import box_on, joint_on
from game.errors import BlacktopError
from game.rules.chart import MOVE, vehicle_factor

_FIRST_STRAIGHTS, _CURVE_ONE_IN, _HAZARD_ONE_IN, _MOST_ONE_WAY = 3, 3, 6, 2
_MOST_TRIES = 5000  # of pieces, before it is taken that no road can be laid
_MARGIN, _SCENERY_WITHIN = 32 * CM, 200 * CM
MOST_CELLS = 2_000_000
_MOST_PLACES = 80  # tried for scenery along one side of the table, unless that would leave gaps


class _Chance:
    """A stream of numbers that depends on the seed alone, and is not the dice's."""

    def __init__(self, seed: int) -> None:
        self.seed, self.used = seed, 0

    def below(self, limit: int) -> int:
        self.used += 1
        return int.from_bytes(sha256(f"road {self.seed}:{self.used}".encode()).digest(), "big") % limit


@dataclass(frozen=True)
class _Link:
    """A piece in its place, and the road so far."""

    laid: LaidPiece
    box: Box
    exit: Joint
    bounds: Box
    length: int = 0  # from joint to joint in straight lines, which no car can better by much
    is_curve: bool = False
    one_way: int = 0  # corners running, to the right if positive


def length_needed(scenario: Scenario) -> int:
    """How far the fastest vehicle could go before the turn limit."""
    vehicles = scenario.catalogue.vehicles
    speeds = [vehicles[each.profile].top_mph for each in scenario.all.units if each.profile in vehicles]
    return scenario.turn_limit * max(1, vehicle_factor(max(speeds, default=0))) * MOVE


def layout(scenario: RoadScenario, seed: int) -> tuple[tuple[LaidPiece, ...], Point]:
    """The scenario's own board, the road's pieces in order and then the scenery; and the table's size."""
    chance = _Chance(seed)
    links, table = _road_and_table(scenario, chance)
    left, top, right, bottom = table
    everything = [*(link.laid for link in links), *_scenery(scenario, links, table, chance)]
    laid = (replace(each, origin=(each.origin[0] - left, each.origin[1] - top)) for each in everything)
    return tuple(laid), (right - left, bottom - top)


def check_road(scenario: RoadScenario) -> None:
    """Raises if the road would be too long, or cannot be laid from its pieces."""
    _road_and_table(scenario, _Chance(0))


def _road_and_table(scenario: RoadScenario, chance: _Chance) -> tuple[list[_Link], Box]:
    needed = max(length_needed(scenario), scenario.road.finish_cm * CM)
    if needed > LONGEST_CM * CM:
        raise BlacktopError(
            f"the road would be {needed // CM:,} cm long, and the longest is {LONGEST_CM:,}; "
            "lower the turn limit"
        )
    links, tile = _road(scenario, needed, chance), scenario.board.tile[0]
    left, top, right, bottom = table = _table(scenario, links)
    if (right - left) // tile * ((bottom - top) // tile) > MOST_CELLS:
        raise BlacktopError(
            f"the road would need over {MOST_CELLS:,} tiles; lower the turn limit, or raise tile_cm"
        )
    return links, table


def _road(scenario: RoadScenario, needed: int, chance: _Chance) -> list[_Link]:
    """It goes on to the table's edge. Where nothing fits, it takes up the last piece and tries another."""
    start = (0, 0, *scenario.board.size)
    links = [_Link(LaidPiece("", (0, 0)), start, scenario.road.exit, start)]
    choices = [_choices(scenario, links, chance)]
    for _ in range(_MOST_TRIES):
        if link := next(choices[-1], None):
            links.append(link)
            if link.length >= needed and not link.is_curve and _ends_at_the_edge(link):
                return links
            choices.append(_choices(scenario, links, chance))
        elif len(links) > 1:
            del links[-1], choices[-1]
    raise BlacktopError("no road can be laid from these pieces; add a plain straight one")


def _choices(scenario: RoadScenario, links: list[_Link], chance: _Chance) -> Iterator[_Link]:
    """The pieces that may come next: first those of the sort that is rolled, and then the others."""
    last, is_early = links[-1], len(links) <= _FIRST_STRAIGHTS
    may_curve = not (is_early or last.is_curve)
    wants_curve = may_curve and chance.below(_CURVE_ONE_IN) == 0
    wants_hazard = not is_early and chance.below(_HAZARD_ONE_IN) == 0
    uses = Counter(link.laid.name for link in links)
    pieces = [each for each in scenario.road.pieces if each.entry and (may_curve or not each.is_curve)]
    ranked = sorted(
        product(pieces, (False, True)),
        key=lambda each: (
            each[0].is_curve != wants_curve,
            each[0].is_hazard != wants_hazard,
            uses[each[0].name],
            chance.below(2**32),
        ),
    )
    back = (scenario.road.exit.way + 2) % 4  # a road that never runs this way cannot shut itself in
    for piece, mirrored in ranked:
        link = _link(last, piece, _joined_to(last.exit, piece, mirrored))
        if link.exit.way == back or abs(link.one_way) > _MOST_ONE_WAY:
            continue
        if not any(_overlap(link.box, other.box) for other in links):
            yield link


def _joined_to(end: Joint, piece: Piece, mirrored: bool) -> LaidPiece:
    assert piece.entry
    laid = LaidPiece(piece.name, (0, 0), 0, mirrored)
    laid = replace(laid, quarters=(end.way - joint_on(laid, piece.entry).way) % 4)
    x, y = joint_on(laid, piece.entry).position
    return replace(laid, origin=(end.position[0] - x, end.position[1] - y))


def _link(last: _Link, piece: Piece, laid: LaidPiece) -> _Link:
    assert piece.exit
    box, end = box_on(laid, piece.board.size), joint_on(laid, piece.exit)
    turn, one_way = -piece.turn if laid.mirrored else piece.turn, last.one_way
    if turn:
        way = 1 if turn > 0 else -1
        one_way = one_way + way if one_way * way > 0 else way
    length = last.length + distance(last.exit.position, end.position)
    return _Link(laid, box, end, _box_round(last.bounds, box), length, piece.is_curve, one_way)


def _side_ahead(way: int) -> int:
    """Which of a box's four numbers is the side that lies that way."""
    return (way + 2) % 4


def _ends_at_the_edge(link: _Link) -> bool:
    side = _side_ahead(link.exit.way)
    return link.box[side] == link.bounds[side]


def _table(scenario: RoadScenario, links: list[_Link]) -> Box:
    """With a margin, but not where the road comes on or goes off."""
    tile, bounds = scenario.board.tile[0], links[-1].bounds
    sides = list(grown(bounds, _MARGIN // tile * tile))
    for side in (_side_ahead(links[0].exit.way + 2), _side_ahead(links[-1].exit.way)):
        sides[side] = bounds[side]
    return sides[0], sides[1], sides[2], sides[3]


def _scenery(scenario: RoadScenario, links: list[_Link], table: Box, chance: _Chance) -> Iterator[LaidPiece]:
    """Fills the ground near the road, row by row, with whatever fits; the larger is the likelier."""
    pieces = [each for each in scenario.road.pieces if not each.entry]
    if not pieces:
        return
    tile, (left, top, right, bottom) = scenario.board.tile[0], table
    free = _FreeGround(table, tile)
    for link in links:
        free.mark(grown(link.box, _SCENERY_WITHIN), True)
    for link in links:
        free.mark(link.box, False)
    smallest = min(min(each.board.size) for each in pieces)
    step = tile * max(1, min(smallest // 2, max(right - left, bottom - top) // _MOST_PLACES) // tile)
    for y, x in product(range(top, bottom, step), range(left, right, step)):
        if not free.holds((x, y, x + smallest, y + smallest)):
            continue
        quarters, mirrored = divmod(chance.below(8), 2)
        for piece in sorted(pieces, key=lambda each: -chance.below(each.board.size[0] * each.board.size[1])):
            laid = LaidPiece(piece.name, (0, 0), quarters, bool(mirrored))
            corner = box_on(laid, piece.board.size)
            laid = replace(laid, origin=(x - corner[0], y - corner[1]))
            if free.holds(box := box_on(laid, piece.board.size)):
                free.mark(box, False)
                yield laid
                break


class _FreeGround:
    """Which of the table's cells may still be built on, as a number for each row and a bit for each cell."""

    def __init__(self, table: Box, tile: int) -> None:
        self.table, self.tile = table, tile
        self.rows = [0] * ((table[3] - table[1]) // tile)

    def mark(self, box: Box, is_free: bool) -> None:
        rows, bits = self._cells(box)
        for y in rows:
            self.rows[y] = self.rows[y] | bits if is_free else self.rows[y] & ~bits

    def holds(self, box: Box) -> bool:
        if box[2] > self.table[2] or box[3] > self.table[3]:
            return False
        rows, bits = self._cells(box)
        return all(self.rows[y] & bits == bits for y in rows)

    def _cells(self, box: Box) -> tuple[range, int]:
        left, top, right, bottom = (max(0, box[n] - self.table[n % 2]) // self.tile for n in range(4))
        return range(top, min(bottom, len(self.rows))), (1 << right) - (1 << left)


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _box_round(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
