"""Checking a map together with its road's pieces."""

from contextlib import suppress

from game.content import checking
from game.content.ignored import ignored_in
from game.content.road.folder import folder_of, marks_of, pieces_of
from game.content.road.reading import is_a_piece, of_a_piece
from game.content.scenarios import NOTHING, Brought
from game.content.tiled import Problem, TiledMap
from game.errors import BlacktopError


def check(tiled: TiledMap, brought: Brought = NOTHING) -> checking.Report:
    """A map's own report, with what spoils the art of each piece, and what is ignored on it."""
    report = checking.check(tiled, brought)
    problems, notes = list(report.problems), report.notes
    with suppress(BlacktopError):  # pieces that cannot be read are in the report already
        if folder_of(tiled) or is_a_piece(tiled):
            notes = _but_for_its_marks(tiled, notes)
        for piece in pieces_of(tiled):
            problems += (of_a_piece(piece, each) for each in piece.art_problems)
            notes += (of_a_piece(piece, each) for each in _but_for_its_marks(piece, list(ignored_in(piece))))
    return checking.Report(problems, notes, report.digest)


def _but_for_its_marks(tiled: TiledMap, notes: list[Problem]) -> list[Problem]:
    """On any other map, `entry` and `exit` are classes of the designer's own."""
    marks = {each.id for kind in ("entry", "exit") for each in marks_of(tiled, kind) if each.id is not None}
    return [each for each in notes if each.object not in marks]
