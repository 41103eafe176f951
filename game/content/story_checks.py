"""What spoils a map that can still be played: blocked arrivals, and targets that never break."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.board.shapes import Shape, overlaps
from game.board.terrain import Board, Obstacle
from game.content.survey import Survey
from game.content.tiled import MapObject, Problem
from game.engine.scenario.model import Objective, Placement, Scenario, Trigger
from game.rules.breaking import can_break


def story_problems(scenario: Scenario, survey: Survey) -> Iterator[Problem]:
    lasting = lasting_board(scenario)
    flaws: list[tuple[Placement | int, str]] = []  # an objective is known by its number
    flaws += [each for trigger in scenario.triggers for each in _blocked(scenario, lasting, trigger)]
    for objective in (each for each in scenario.objectives if each.kind == "destroy"):
        if why := _why_it_never_breaks(scenario, objective):
            text = f"{objective.name} can never be gained, since {why}"
            flaws.append((scenario.objectives.index(objective), text))
    for culprit, text in flaws:
        sources = (part for part, made in survey.made.items() if culprit in made)
        thing = next((each for each in sources if isinstance(each, MapObject)), None)
        yield thing.problem(text) if thing else Problem(text)


def lasting_board(scenario: Scenario) -> Board:
    """The board without what a trigger removes or blows up."""
    gone = {key for each in scenario.triggers for key in each.explode}
    gone.update(piece.id for each in scenario.triggers for piece in each.remove.obstacles)
    return _with(scenario.board, (each for each in scenario.board.obstacles if each.id not in gone))


def unbreakable_board(scenario: Scenario) -> Board:
    """The board without all that could ever be got out of the way."""
    board = lasting_board(scenario)
    return _with(board, (each for each in board.obstacles if not _breaks(scenario, each)))


def _with(board: Board, obstacles: Iterable[Obstacle]) -> Board:
    kept = tuple(obstacles)
    return board if kept == board.obstacles else replace(board, obstacles=kept)


def _breaks(scenario: Scenario, obstacle: Obstacle) -> bool:
    catalogue = scenario.catalogue
    return can_break(obstacle, catalogue.materials[obstacle.material].points, catalogue.figures)


def _blocked(scenario: Scenario, lasting: Board, trigger: Trigger) -> Iterator[tuple[Placement, str]]:
    board = lasting.with_obstacles(trigger.show.obstacles)
    before: list[tuple[Placement, Shape]] = []
    for unit in trigger.show.units:
        crew, vehicle = unit.pieces(scenario.catalogue)
        base, on_roof = (vehicle or crew[0]).base, not vehicle and board.roof_under(unit.position) is not None
        blocked = f"the arrival of {unit.name}, by the trigger '{trigger.id}', is blocked"
        if not board.holds(base):
            yield unit, f"{blocked}: it is off the table; move it on"
        elif not board.has_room(base, on_roof):
            yield unit, f"{blocked}: it stands in cover, or over a roof's edge; move it clear"
        elif other := next((each for each, taken in before if overlaps(base, taken)), None):
            yield unit, f"{blocked}: it overlaps {other.name}; move them apart"
        else:
            before.append((unit, base))


def _why_it_never_breaks(scenario: Scenario, objective: Objective) -> str | None:
    key = objective.scenery or objective.unit
    if any(key in each.explode for each in scenario.triggers):
        return None
    pieces = [each for each in scenario.all.obstacles if key and each.id == key]
    empty = [each for each in scenario.all.units if each.id == key and each.empty]
    if not scenario.catalogue.figures.scenery_breaks and (pieces or empty):
        name = empty[0].name if empty else pieces[0].name
        return f"{name} cannot be shot by the rules '{scenario.rules}'; play by 'standard', or name an enemy"
    if pieces and not any(_breaks(scenario, each) for each in pieces):
        return f"{pieces[0].name} is a building or is set not to break; change it, or name another"
    return None
