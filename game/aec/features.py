"""What a seat shows, as rows of numbers from -1 to 1. Each table's columns are named here, in order."""

from collections.abc import Iterable, Mapping, Sequence
from math import cos, sin, tau
from typing import Any, get_args

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from game.board.geometry import HEADINGS, Point
from game.bots import Seat
from game.engine import commands as c
from game.engine.events import Decision
from game.engine.queries import State, progress
from game.rules.catalogue import Location
from game.rules.chart import PHASES
from game.rules.driving import Manoeuvre
from game.rules.firing import MOST_AIM
from game.rules.units import BYSTANDERS, Character, Unit

Table = NDArray[np.float32]
Row = dict[str, float]

_FULL_SCALE = {"steer": 90, "mph": 200, "actions": 10, "rounds": 100}  # the value that counts as 1
_MOST_POINTS = 20
_FLAGS = ("burst", "reverse", "and_fire", "strike_back", "prone", "on")
_CHOICES = {"order": c.OrderKind, "manoeuvre": Manoeuvre, "ability": c.Ability, "location": Location}
_ODDS = (
    *("hit", "wound", "down", "kill", "success", "struck", "shot"),
    *("lose_control", "panic", "collision", "run_down"),
)

GAME_COLUMNS = (
    *("asked", "turn", "phase", "own_points", "enemy_points"),
    *(f"decision={each}" for each in get_args(Decision)),
)
UNIT_COLUMNS = (
    *("present", "own", "enemy", "deciding", "marker", "kind=pedestrian", "kind=bike", "kind=car"),
    *("x", "y", "cos", "sin", "mph", "hits", "standing", "aboard", "prone", "stunned", "aim", "rounds"),
    *("out_of_control", "has_order"),
)
OBJECTIVE_COLUMNS = ("own", "wins", "progress", "has_zone", "x", "y", "unit")
OPTION_COLUMNS = (
    *(f"kind={c.snake_case(kind.__name__)}" for kind in c.Command.__subclasses__()),
    *(f"{field}={each}" for field, choices in _CHOICES.items() for each in get_args(choices)),
    *("unit", "target", "has_place", "x", "y", *_FULL_SCALE, *_FLAGS, *_ODDS),
)


def table(rows: Iterable[Row], columns: Sequence[str], length: int) -> Table:
    """So many rows, of which the missing are all zeros. What has no column is left out."""
    places = {name: place for place, name in enumerate(columns)}
    values = np.zeros((length, len(columns)), np.float32)
    for line, row in zip(values, rows, strict=False):
        for name in row.keys() & places.keys():
            line[places[name]] = row[name]
    return values.clip(-1, 1)


def game_row(seat: Seat) -> Row:
    state = seat.view(None)
    theirs = [points for side, points in state.points.items() if side != seat.side]
    row = {
        "turn": state.turn / state.scenario.turn_limit,
        "phase": state.phase / PHASES,
        "own_points": state.points.get(seat.side, 0) / _MOST_POINTS,
        "enemy_points": max(theirs, default=0) / _MOST_POINTS,
    }
    if seat.pending:
        row |= {"asked": seat.pending.side == seat.side, f"decision={seat.pending.decision}": 1}
    return row


def unit_row(seat: Seat, key: str) -> Row:
    state = seat.view(seat.side)
    piece = state.piece(key)
    figure = state.unit_of(piece)
    row: Row = {
        "present": 1,
        "own": piece.side == seat.side,
        "enemy": piece.side not in (seat.side, BYSTANDERS),
        "deciding": seat.pending is not None and seat.pending.unit == key,
        "marker": piece.is_marker,
        f"kind={piece.kind}": 1,
        "cos": cos(tau * figure.heading / HEADINGS),
        "sin": sin(tau * figure.heading / HEADINGS),
        "standing": state.is_standing(piece),
        "has_order": key in state.orders,
    }
    row |= _place(state, figure.position)
    if key in state.hidden:
        return row | _condition(state, state.hidden[key])
    return row if piece.is_marker else row | _condition(state, piece)


def objective_rows(seat: Seat, pointers: Mapping[str, float]) -> list[Row]:
    """`pointers` gives the number that stands for each unit."""
    state, rows = seat.view(None), []
    for number, objective in enumerate(state.scenario.objectives):
        made = progress(state, number)
        row: Row = {
            "own": objective.side == seat.side,
            "wins": objective.is_decisive,
            "progress": made / objective.steps,
            "unit": pointers.get(objective.unit or "", 0),
        }
        if zones := objective.zones:
            zone = zones[min(made, len(zones) - 1) if objective.kind == "checkpoints" else 0]
            row |= {"has_zone": 1, **_place(state, zone.centre)}
        rows.append(row)
    return rows


def option_row(seat: Seat, command: c.Command, pointers: Mapping[str, float]) -> Row:
    """Commands are read by the names of their fields, so that a new kind needs nothing here."""
    state = seat.view(None)
    fields: dict[str, Any] = asdict(command)
    target = fields.get("target") or fields.get("vehicle") or next(iter(fields.get("targets", ())), "")
    row: Row = {
        f"kind={c.snake_case(type(command).__name__)}": 1,
        "unit": pointers.get(fields.get("unit", ""), 0),
        "target": pointers.get(target, 0),
    }
    row |= {f"{name}={fields[name]}": 1 for name in _CHOICES if name in fields}
    row |= {name: bool(fields.get(name)) for name in _FLAGS}
    row |= {name: (fields.get(name) or 0) / scale for name, scale in _FULL_SCALE.items()}
    if isinstance(command, c.Drive) and command.mph is None:
        row["mph"] = state.vehicles[command.unit].mph / _FULL_SCALE["mph"]
    place = fields.get("to") or fields.get("at")
    if place is None and target in pointers:
        place = state.unit_of(state.piece(target)).position
    if place is not None:
        row |= {"has_place": 1, **_place(state, place)}
    return row | seat.odds(command)


def _place(state: State, point: Point) -> Row:
    width, height = state.board.size
    return {"x": point[0] / width, "y": point[1] / height}


def _condition(state: State, piece: Unit) -> Row:
    if not isinstance(piece, Character):
        return {
            "mph": piece.mph / _FULL_SCALE["mph"],
            "hits": piece.hits / piece.chassis.hits,
            "out_of_control": piece.out_of_control,
        }
    gun = state.gun_of(piece)
    return {
        "hits": piece.hits / piece.sheet.profile.hits,
        "aboard": piece.aboard is not None,
        "prone": piece.prone,
        "stunned": 0 < state.clock <= piece.stunned_through,
        "aim": piece.aim / MOST_AIM,
        "rounds": gun.rounds / gun.weapon.magazine if gun else 0,
    }
