"""From a map and its folder of pieces to a scenario with a road, noting each piece that will not do."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from msgspec.structs import asdict
from msgspec.structs import replace as with_fields

from game.board.geometry import CM, centimetres
from game.board.terrain import ROAD, Board
from game.content.paths import as_in_pack
from game.content.properties import Properties
from game.content.road.folder import folder_of, marks_of, pieces_of
from game.content.survey import Survey
from game.content.tiled import MapObject, Problem, TiledMap
from game.engine.scenario.laying import check_road
from game.engine.scenario.model import Scenario, Things
from game.engine.scenario.pieces import EAST, LONGEST_CM, NORTH, SOUTH, WEST, Joint, Piece, Road, RoadScenario
from game.engine.scenario.setup import problems_of_a_part
from game.errors import BlacktopError
from game.rules.units import BYSTANDERS
from game.text import plain

LEFT_BEHIND_CM = 144  # six of Dark Future's straights
_NEAR_THE_EDGE = 2  # tiles

Reader = Callable[[TiledMap], tuple[Scenario, Survey]]  # gives what is drawn on a piece


def with_road(scenario: Scenario, survey: Survey, read: Reader) -> Scenario:
    """The scenario with its pieces, if its map names any and they join. Problems go in the survey."""
    try:
        if folder_of(survey.tiled) is None:
            return scenario
        given = Properties(survey.tiled.properties, (), strict=False)
        behind = given.whole_number("left_behind_cm", LEFT_BEHIND_CM, 0, LONGEST_CM)
        finish = given.whole_number("finish_cm", 0, 0, LONGEST_CM)
        maps = pieces_of(survey.tiled)
    except BlacktopError as error:
        survey.problems.append(Problem(f"map properties: {as_in_pack(str(error))}"))
        return scenario
    if not marks_of(survey.tiled, "exit"):
        survey.problems.append(Problem("the map has pieces but no exit; add an object of class 'exit'"))
    if survey.tile[0] != survey.tile[1]:
        survey.problems.append(
            Problem("a road's pieces are turned, so its tiles must be square; change them")
        )
    elif end := _joint(scenario.board, survey, "exit"):
        pieces = tuple(_pieces(maps, end, survey, read))
        road = Road(end, pieces, finish)
        return with_fields(RoadScenario(**asdict(scenario), road=road), left_behind_cm=behind)
    return scenario


def problems_of_laying(scenario: Scenario) -> Iterator[Problem]:
    if isinstance(scenario, RoadScenario):
        try:
            check_road(scenario)
        except BlacktopError as error:
            yield Problem(str(error))


def is_a_piece(tiled: TiledMap) -> bool:
    """Whether it is a length of road, and not a scenario."""
    return bool(marks_of(tiled, "entry") and marks_of(tiled, "exit")) and folder_of(tiled) is None


def piece_of(drawn: Scenario, survey: Survey) -> Piece:
    """What is drawn on a map, as a piece. Problems go in the survey."""
    entry, end = (_joint(drawn.board, survey, kind) for kind in ("entry", "exit"))
    if bool(marks_of(survey.tiled, "entry")) != bool(marks_of(survey.tiled, "exit")):
        text = "a piece of road needs an entry and an exit, and scenery neither; add an object of that class"
        survey.problems.append(Problem(text))
    if entry and end and (end.way - entry.way) % 4 == 2:
        survey.problems.append(Problem("its entry and its exit are on one edge; move one to another"))
    if entry and end and entry.width != end.width:
        text = f"its entry is {centimetres(entry.width)} wide and its exit {centimetres(end.width)}"
        survey.problems.append(Problem(f"{text}, so it cannot join; paint the road as wide at both"))
    sided = [each for each in drawn.units if each.side != BYSTANDERS]
    if sided or drawn.objectives or drawn.triggers or drawn.items or drawn.decoys or drawn.territories:
        text = "a piece has no sides' units, zones, decoys, objectives, items or triggers"
        survey.problems.append(Problem(f"{text}; move them to the scenario's map"))
    else:
        for at, text in problems_of_a_part(drawn):
            thing = survey.culprit(at, text)
            survey.problems.append(thing.problem(text) if thing else Problem(text))
    things = Things(drawn.units, doors=drawn.doors, patches=drawn.patches, finds=drawn.finds)
    return Piece(survey.tiled.name, drawn.board, things, entry, end)


def _pieces(maps: list[TiledMap], start: Joint, survey: Survey, read: Reader) -> Iterator[Piece]:
    """Those that are sound, and can join the start. What is wrong with the others goes in its survey."""
    names: set[str] = set()
    for tiled in maps:
        drawn, own = read(tiled)
        piece = piece_of(drawn, own)
        own.problems += map(Problem, _misfits(piece, own, start, survey))
        if piece.name in names:
            own.problems.append(Problem("another piece has its name; rename or remove one"))
        names.add(piece.name)
        survey.problems += (of_a_piece(tiled, each) for each in own.problems)
        survey.notes += (of_a_piece(tiled, each) for each in own.notes)
        if not own.problems:
            yield piece


def of_a_piece(tiled: TiledMap, problem: Problem) -> Problem:
    """A piece's problem as one of the scenario's map, whose layers and objects are others."""
    where = str(replace(problem, text="", position=None))
    return Problem(f"piece {plain(tiled.folder.name)}/{plain(tiled.file.name)}: {where}{problem.text}")


def _misfits(piece: Piece, own: Survey, start: Joint, survey: Survey) -> Iterator[str]:
    other = plain(survey.tiled.file.name)
    if own.tile != survey.tile or own.tiled.tile_size != survey.tiled.tile_size:
        sizes = [
            "{} by {} pixels and {}".format(*each.tiled.tile_size, centimetres(each.tile[0]))
            for each in (own, survey)
        ]
        yield f"it cannot join {other}: its tiles are {sizes[0]}, not {sizes[1]}; make them alike"
    elif piece.entry and piece.entry.width != start.width:
        yield (
            f"it cannot join {other}: the road is {centimetres(piece.entry.width)} wide at its entry, "
            f"and {centimetres(start.width)} at that map's exit; paint them as wide"
        )


def _joint(board: Board, survey: Survey, kind: str) -> Joint | None:
    marks = marks_of(survey.tiled, kind)
    survey.problems += (each.problem(f"this is a second {kind}; keep one") for each in marks[1:])
    for mark in marks[:1]:
        try:
            return _crossing(board, survey, mark, kind)
        except BlacktopError as error:
            survey.problems.append(mark.problem(str(error)))
    return None


def _crossing(board: Board, survey: Survey, mark: MapObject, kind: str) -> Joint:
    """The run of road cells along the map's edge, where a mark lies."""
    xs, ys = zip(*([mark.placed(each) for each in mark.points] or mark.corners), strict=True)
    x, y = survey.point(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
    (width, depth), tile = board.size, board.tile
    gaps = {WEST: x, EAST: width - x, NORTH: y, SOUTH: depth - y}
    edge = min(gaps, key=lambda each: abs(gaps[each]))
    if abs(gaps[edge]) > max(_NEAR_THE_EDGE * tile[0], 4 * CM):
        raise BlacktopError(f"the {kind} is not at an edge of the map; move it to where the road ends")
    if edge in (WEST, EAST):
        cells, side, at = "".join(row[0 if edge == WEST else -1] for row in board.ground), tile[1], y
    else:
        cells, side, at = board.ground[0 if edge == NORTH else -1], tile[0], x
    cell = max(0, min(len(cells) - 1, at // side))
    if cells[cell] != ROAD:
        raise BlacktopError(f"no road meets the map's edge at the {kind}; paint it up to the edge")
    first, last = len(cells[:cell].rstrip(ROAD)), len(cells) - len(cells[cell:].lstrip(ROAD))
    middle = (first + last) * side // 2
    position = {WEST: (0, middle), EAST: (width, middle), NORTH: (middle, 0), SOUTH: (middle, depth)}[edge]
    return Joint(position, edge if kind == "exit" else (edge + 2) % 4, (last - first) * side)
